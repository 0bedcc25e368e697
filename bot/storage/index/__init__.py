"""The search index over history. Every function runs inside the caller's transaction.

`words` splits text, `terms` gives words their stored form, and `entries` keeps `postings` in step with
history. `passages` holds the vectors, `state` says how all these were made, and `lookup` reads what is found.
"""

from bot.storage.index.entries import add, remove
from bot.storage.index.passages import regroup

__all__ = ["add", "regroup", "remove"]
