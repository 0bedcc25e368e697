"""Where a search looks, and the conditions on what it returns."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import inf

from agent.memory.recall import Query
from bot.privacy.audience import InPlace
from bot.rooms import VERIFIED, verified_room
from bot.storage import Connection, archives, history, threads
from bot.storage.index import lookup, postings
from bot.storage.index.lookup import Indexed, Vantage
from bot.storage.index.terms import EVERY_MESSAGE, salt_of, term_of

Sift = Callable[[Connection, Sequence[Indexed]], list[Indexed]]


@dataclass(frozen=True)
class Scope:
    """The rooms that a search reads, with its filters. No filter ever adds a message."""

    vantage: Vantage
    rooms: Collection[str]  # whose conversations are searched
    shared: Mapping[
        str, str
    ]  # the rooms, with names, whose archive, documents or verified answers are searched
    skip: Collection[int] = ()  # the seqs of what the model has already
    author: str = ""  # their key, or a part of their name in lower case
    since: float = 0
    until: float = inf
    sift: Sift = lambda _, found: list(found)  # drops early what the gate would refuse

    def load(self, conn: Connection, seqs: Iterable[int]) -> list[Indexed]:
        """Load the messages that are in scope, in order. The index holds checksums, which can collide."""
        wanted = [seq for seq in seqs if seq not in self.skip]
        found = {
            one.seq: one
            for one in lookup.indexed(conn, wanted, self.vantage)
            if one.room in (self.rooms if one.is_spoken else self.shared)
            and (self.author in one.author.casefold() or self.author == (one.person or "").casefold())
            and self.since <= max(one.time, 0) < self.until
            and not (one.is_own and self.vantage.thread_id not in (None, one.thread_id))
        }
        return [found[seq] for seq in wanted if seq in found]

    def admit(self, conn: Connection, seqs: Iterable[int]) -> list[Indexed]:
        """Load hits, less those that the gate is known to refuse, which must not displace others."""
        found = self.load(conn, seqs)
        return self.sift(conn, found) if found else []

    @property
    def verified(self) -> set[str]:
        """The scope's rooms of verified answers."""
        return {room for room in self.shared if room.startswith(VERIFIED)}

    def only(self, rooms: Collection[str]) -> "Scope":
        shared = {room: name for room, name in self.shared.items() if room in rooms}
        return replace(self, rooms=[room for room in self.rooms if room in rooms], shared=shared)


def scope_of(conn: Connection, audience: InPlace, query: Query) -> Scope | None:
    """Work out where a search looks. Return None if nowhere, as when the model has all that was said."""
    known, thread_id, own = audience.candidates(conn), audience.place.thread_id, audience.rooms
    shared = dict.fromkeys(audience.knowledge_rooms, "") | {room: one.name for room, one in known.items()}
    homes = audience.verified_homes(conn)
    shared |= dict.fromkeys(map(verified_room, homes), "")
    window = history.spoken_from(conn, thread_id, query.window_start) if query.window_start else {}
    if not shared and _has_only(conn, own, window):
        return None
    skip = {*window, *lookup.copies(conn, own[0], [*query.shown, *filter(None, window.values())])}
    author = query.person.strip().lstrip("@").casefold()
    scope = Scope(Vantage(own, thread_id), own, shared, skip, author, query.since, query.until, audience.sift)
    if not query.channel:
        return scope
    return scope.only(
        {*named(audience, known, query.channel), *map(verified_room, named(audience, homes, query.channel))}
    )


def named(audience: InPlace, known: Mapping[str, archives.Archive | threads.Thread], name: str) -> set[str]:
    """The rooms that a name or an id may mean, among the audience's own and the `known` ones."""
    wanted, here = name.strip().strip("<#>").casefold(), audience.place
    names = {room: archive.name for room, archive in known.items()}
    names |= dict.fromkeys(audience.rooms, here.channel_name if here.parent else here.name)
    return {
        room
        for room, label in names.items()
        if wanted in (label.casefold(), room.rpartition(":")[2].casefold())
    }


def _has_only(conn: Connection, rooms: Collection[str], seqs: Collection[int]) -> bool:
    """Whether the conversations of these rooms hold no other messages."""
    terms = [term_of(salt_of(room, spoken=True), EVERY_MESSAGE) for room in rooms]
    lists = postings.newest(conn, terms, rooms, (0, inf), len(seqs) + 1)
    return all(seq in seqs for found in lists.values() for seq in found.seqs)
