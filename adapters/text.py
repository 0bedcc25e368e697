"""Text made safe to store and to print. The agent imports this too, so it imports nothing of ours."""

import re
from typing import Any

ANSWER_FILE = "answer.md"  # holds an answer that is too long to post

_CONTROLS = re.compile(
    r"\x1b\[[0-?]*[ -/]*[@-~]"  # colours and cursor moves
    r"|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)"  # titles, links and the clipboard
    r"|[\x00-\x08\x0b-\x1f\x7f-\x9f]"  # whatever could start any other sequence
)


def storable(text: str) -> str:
    """Drop NUL and replace lone surrogates, which databases and providers reject.

    A surrogate pair that a stream cut across two chunks is joined.
    """
    return text.replace("\0", "").encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def storable_json(value: Any) -> Any:
    """Apply `storable` to every string in a JSON value."""
    if isinstance(value, dict):
        return {storable(key): storable_json(item) for key, item in value.items()}
    if isinstance(value, list):
        return [storable_json(item) for item in value]
    return storable(value) if isinstance(value, str) else value


def printable(text: str) -> str:
    """Remove escape sequences and control characters."""
    return _CONTROLS.sub("", storable(text))
