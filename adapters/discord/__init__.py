"""Discord, through discord.py. Nothing is imported here, so that reading the settings stays quick."""
