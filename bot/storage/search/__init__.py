"""Full-text search over history. Every function runs inside the caller's transaction.

`words` splits text, `terms` gives words their stored form, and `index` keeps those in step with history.
`query` answers a question: `candidates` picks a few messages, `passages` adds their neighbours and `ranking`
orders them. `fts5` and `postgres` each keep, in their own way, the lists of the messages that hold a term.
"""

from bot.storage.search.index import add, remove, scrub
from bot.storage.search.query import find

__all__ = ["add", "find", "remove", "scrub"]
