"""The one search behind recall, the model's tool, `!search` and `threadkeep search`."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from agent.memory.recall import Excerpt, Query
from bot.privacy.audience import InPlace
from bot.search import candidates, excerpts, find
from bot.search.excerpts import Piece
from bot.search.meanings import Meaning, Meanings
from bot.search.scope import Scope
from bot.search.small_talk import is_small_talk
from bot.search.sources import Sources
from bot.storage import Connection, archives, history
from bot.storage.database import Database
from bot.storage.index.lookup import Indexed

OPEN_ROUNDS = 3  # searches that may bring up new rooms; after them, only rooms known to be allowed count
MOST_ROUNDS = 8
NEAR_COVERAGE = 0.35  # of a question's words, by their weight, for a message to count as near
SURE_COVERAGE = 0.6  # the same, for a message whose meaning is known not to be near


@dataclass(frozen=True)
class Finder:
    db: Database
    sources: Sources
    meanings: Meanings

    async def search(self, audience: InPlace, query: Query) -> list[Excerpt]:
        """Pieces of conversation that the audience may have, the best first."""
        if query.is_recall and is_small_talk(query.text):
            return []
        if (scope := await self.db.peek(_scope, audience, query)) is None:
            return []
        meaning = await self.meanings.of(
            query.text, scope, audience.settings.search.embeddings.min_similarity
        )
        allowed = {*audience.rooms, *audience.knowledge_rooms}
        for round_number in range(1, MOST_ROUNDS + 1):
            pieces = await self.db.read(_pieces, scope, query, meaning)
            found = [message for _, piece in pieces for message in piece]
            permitted = {line.found.seq: line for line in await audience.permit(found)}
            if len(permitted) == len(found):
                return await self.sources.excerpts(
                    [([permitted[one.seq] for one in piece], piece.index(best)) for best, piece in pieces]
                )
            allowed.update(line.found.room for line in permitted.values())
            rest = scope.archives if round_number < OPEN_ROUNDS else scope.archives & allowed
            scope = replace(scope, archives=rest.difference(audience.refused))
        return []


def named(audience: InPlace, known: Mapping[str, archives.Archive], name: str) -> set[str]:
    """The rooms that a name or an id may mean, among the audience's own and the `known` archives."""
    wanted, here = name.strip().strip("<#>").casefold(), audience.place
    names = {room: archive.name for room, archive in known.items()}
    names |= dict.fromkeys(audience.rooms, here.channel_name if here.parent else here.name)
    return {
        room
        for room, label in names.items()
        if wanted in (label.casefold(), room.rpartition(":")[2].casefold())
    }


def _scope(conn: Connection, audience: InPlace, query: Query) -> Scope | None:
    """None if there is nothing in it."""
    known, thread_id = audience.candidates(conn), audience.place.thread_id
    own, shared = audience.rooms, audience.knowledge_rooms.union(known)
    window = history.spoken_from(conn, thread_id, query.window_start) if query.window_start else {}
    skip = set(window)
    if own[0] in shared:
        shown = [*query.shown, *filter(None, window.values())]
        skip.update(copy.seq for copy in archives.copies(conn, own[0], shown))
    if query.channel:
        rooms = named(audience, known, query.channel)
        own, shared = tuple(room for room in own if room in rooms), shared & rooms
    author = query.person.strip().lstrip("@").casefold()
    scope = Scope(own, shared, skip, author, query.since, query.until, audience.sift)
    return None if candidates.are_none(conn, scope) else scope


def _pieces(
    conn: Connection, scope: Scope, query: Query, meaning: Meaning | None
) -> list[tuple[Indexed, Piece]]:
    near = meaning.near(conn, scope) if meaning else None
    ranking = find.rank(conn, scope, f"{query.text} {scope.author}", near.scores if near else None)
    meanings_are_known = near and all(one.passage for one, _ in ranking.scored)
    enough = SURE_COVERAGE if meanings_are_known else NEAR_COVERAGE
    by_words = ranking.coverage >= enough or (ranking.coverage > 0 and not query.is_recall)
    by_meaning = near and any(one.passage in near.nearest for one, _ in ranking.scored)
    return excerpts.choose(conn, scope, ranking.scored, query.tokens) if by_words or by_meaning else []
