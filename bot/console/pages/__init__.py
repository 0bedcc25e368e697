"""The console's routes, by section."""
