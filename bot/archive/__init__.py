"""Keeping every message of a channel.

`keeping` decides what may be kept, whether it comes from `capture`, `sweep` or `imports`. `checking` finds
the edits and deletions that no event told of. `switch` turns an archive on and off, and `planning` does so by
the settings. `reading` gives the model a part of a channel.
"""
