"""Telling a chat command from other text. `commands/table.py` says what each command does."""

import difflib
import re

# Discord allows 25 subcommands. These have theirs, and the last is a group for every other command.
UNGROUPED = (
    "approve archive block deny export forget help memory model pause persona remember remind reminders "
    "restore resume retry search status stop tasks unblock undo why"
)
NAMES = frozenset([*UNGROUPED.split(), "answers", "verify"])

_COMMAND = re.compile(r"\s*!([a-z]+)(\s.*)?", re.IGNORECASE | re.DOTALL)
_IN_BACKTICKS = re.compile(r"\s*`(![^`]+)`\s*")  # as copied from one of the bot's messages


def split(text: str) -> tuple[str, str]:
    """Split a command into its name and the words after it. Both are empty for other text."""
    if copied := _IN_BACKTICKS.fullmatch(text):
        text = copied[1]
    found = _COMMAND.fullmatch(text) if text.lstrip().startswith("!") else None
    return (found[1].lower(), (found[2] or "").strip()) if found else ("", "")


def nearest(name: str) -> str:
    """The command that a name is, or is a misspelling of. Empty if there is none."""
    return name and "".join(difflib.get_close_matches(name[:20], NAMES, n=1, cutoff=0.75))


def is_command(text: str) -> bool:
    return bool(nearest(split(text)[0]))
