"""How often a real model, with the default tools, gives a reply that a team could rely on."""
