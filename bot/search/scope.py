"""Where a search looks, and the conditions on what it returns."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from math import inf

from bot.storage import Connection
from bot.storage.index import lookup
from bot.storage.index.lookup import Indexed

Sift = Callable[[Connection, Sequence[Indexed]], list[Indexed]]


@dataclass(frozen=True)
class Scope:
    rooms: tuple[str, ...]  # all that is kept of these is searched...
    archives: frozenset[str] = frozenset()  # ...and of these rooms, their archive or their documents
    skip: Collection[int] = ()  # seqs
    author: str = ""  # a part of their name, in lower case
    since: float = 0
    until: float = inf
    sift: Sift = lambda _, found: list(found)  # drops early what the gate would refuse

    def load(self, conn: Connection, seqs: Sequence[int]) -> list[Indexed]:
        """Those of the messages that are in it. The index holds checksums, which can collide."""
        found = [
            one
            for one in lookup.indexed(conn, [seq for seq in seqs if seq not in self.skip])
            if one.room in (self.archives if one.is_shared else self.rooms)
            and self.author in one.author.casefold()
            and self.since <= max(one.time, 0) < self.until
        ]
        return self.sift(conn, found) if found else []
