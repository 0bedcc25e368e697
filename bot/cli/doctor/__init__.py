"""Checking an installation without changing it. `command` is the entry, and `checks` runs every check."""
