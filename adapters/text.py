"""What the adapters share with the agent, so it imports nothing of ours: chiefly the one text cleaner."""

from typing import Any

ANSWER_FILE = "answer.md"  # holds an answer that is too long to post


def storable(text: str) -> str:
    """Drop NUL and replace lone surrogates, which databases and providers reject.

    A surrogate pair that a stream cut across two chunks is joined.
    """
    return text.replace("\0", "").encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def storable_json(value: Any) -> Any:
    """The same for every string in a JSON value."""
    if isinstance(value, dict):
        return {storable(key): storable_json(item) for key, item in value.items()}
    if isinstance(value, list):
        return [storable_json(item) for item in value]
    return storable(value) if isinstance(value, str) else value
