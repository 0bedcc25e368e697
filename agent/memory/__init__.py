"""What the agent remembers, and who may hear it."""
