"""Tool names that every provider accepts."""

import re
from hashlib import sha256

LONGEST = 64
FORBIDDEN = re.compile(r"[^A-Za-z0-9_-]")


def is_valid(name: str) -> bool:
    return 0 < len(name) <= LONGEST and not FORBIDDEN.search(name)


def qualified(server: str, tool: str) -> str:
    """Name a tool `server__tool`, ending in a digest if that would be invalid or could be another's name.

    It depends on no other tool, so a name that was trusted or approved never comes to mean something else.
    """
    name = f"{server}__{tool}"
    if is_valid(name) and name.index("__") == len(server):
        return name
    digest = sha256(ascii((server, tool)).encode()).hexdigest()[:8]
    # With no double underscore left, this cannot equal a plain name.
    readable = re.sub(r"[^A-Za-z0-9-]+", "_", name)[: LONGEST - len(digest) - 1].rstrip("_")
    return f"{readable}_{digest}"
