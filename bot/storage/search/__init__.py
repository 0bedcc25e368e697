"""Full-text search over history. Every function runs inside the caller's transaction.

`words` splits text, `terms` gives words their stored form, and `index` keeps those in step with history.
`query` answers a question: `candidates` picks a few messages and `ranking` orders them. Only `fts5` and
`postgres`, which list the messages that hold a term, differ between the databases.
"""

from bot.storage.search.index import add, remove, scrub
from bot.storage.search.query import find

__all__ = ["add", "find", "remove", "scrub"]
