"""The search index over history. Every function runs inside the caller's transaction.

`words` splits text, `terms` gives words their stored form, and `postings` is the index of those.
`passages` holds the vectors, `state` says how all these were made, and `lookup` reads what is found.
"""

from bot.storage.index.passages import regroup
from bot.storage.index.postings import add, remove

__all__ = ["add", "regroup", "remove"]
