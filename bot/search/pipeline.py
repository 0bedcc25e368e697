"""The one search behind recall, the model's tools, `!search` and `threadkeep search`."""

from asyncio import create_task, gather
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import chain, islice

from agent.memory.provenance import StoredRef
from agent.memory.recall import Excerpt, Query
from bot.privacy.audience import InPlace
from bot.rooms import room_of, within_earshot
from bot.search import discussions, rank, retrieve, sources
from bot.search.discussions import Discussion
from bot.search.excerpts import Packer
from bot.search.question import Question, wants_nothing
from bot.search.rank import Ranker
from bot.search.retrieve import Matches
from bot.search.scope import Scope, scope_of
from bot.search.semantic import Neighbours, SemanticSearch
from bot.search.sources import Sources
from bot.storage import Connection, history
from bot.storage.database import Database
from bot.storage.index import passages, state
from bot.storage.index.lookup import Vantage
from bot.storage.threads import Thread

SEEDS, SHOWN = 20, 14  # discussions that are ranked, and the most that are shown
PASSAGES = 20  # the messages of so many of the nearest passages are hits
OPEN_ROUNDS, MOST_ROUNDS = 3, 8  # searches that may bring up rooms that nobody has asked about, and in all
MOST_OPENED = 400  # messages of a source that is opened


@dataclass(frozen=True)
class Finder:
    """Searches for an audience, and returns only what the gate permits."""

    db: Database
    sources: Sources
    semantic: SemanticSearch

    async def search(
        self, audience: InPlace, query: Query, on_similarity: Callable[[float], None] | None = None
    ) -> list[Excerpt]:
        """Find the discussions and documents that the audience may have, the best first.

        `on_similarity` is given the highest cosine. It has not passed the gate: show only the operator.
        """
        if query.is_recall and wants_nothing(query):
            return []
        if (scope := await self.db.read_inline(scope_of, audience, query)) is None:
            return []
        settings = audience.settings.search
        question = Question.of(query, settings.language)
        if not (question.shares or question.kept or query.is_filtered):
            return []
        embedding = create_task(self.semantic.embed(question.text, scope))

        async def nearest(scope: Scope) -> Neighbours:
            return await self.semantic.neighbours(await embedding, scope, settings.embeddings.min_similarity)

        allowed = {*audience.rooms, *audience.knowledge_rooms}
        for round_number in range(1, MOST_ROUNDS + 1):
            matches, neighbours = await gather(
                self.db.read(retrieve.by_words, scope, question), nearest(scope)
            )
            ordered, leaders = await self.db.read(
                _ranking, scope, question, matches, neighbours, only_near=query.is_recall
            )
            found = [message for one in ordered for message in one.messages.values()]
            refused_before = len(audience.refused)
            lines = {line.found.seq: line for line in await audience.permit(found)}
            # Whatever the platform has just refused took the place of something, so search again without it.
            if len(audience.refused) == refused_before or round_number == MOST_ROUNDS:
                break
            allowed.update(line.found.room for line in lines.values())
            rest = {*scope.rooms, *scope.shared} if round_number < OPEN_ROUNDS else allowed
            scope = scope.only(rest.difference(audience.refused))
        if on_similarity and neighbours.best is not None:
            on_similarity(neighbours.best)
        packer = Packer(lines, query.tokens, matches.weights, question.language, matches.repeats)
        return await self.sources.excerpts(packer.pack(ordered, leaders))

    async def open(self, audience: InPlace, ref: StoredRef, tokens: int) -> list[Excerpt]:
        """Show all of a source's discussion or section, as far as it fits."""
        whole = await self.db.read(_whole, audience, ref)
        lines = {line.found.seq: line for one in whole for line in await audience.permit(one.in_order())}
        packer = Packer(lines, tokens, {}, audience.settings.search.language, {}, line_tokens=tokens)
        return await self.sources.excerpts(packer.pack(whole, whole))


def _ranking(
    conn: Connection,
    scope: Scope,
    question: Question,
    matches: Matches,
    neighbours: Neighbours,
    *,
    only_near: bool,
) -> tuple[list[Discussion], list[Discussion]]:
    """Join the hits, collapse floods and widen to discussions. Return those in order, and their leaders."""
    kept = [[one.seq for one in sources.stored(conn, ref)[0]] for ref in question.kept]
    matches.pinned += filter(None, kept)
    nearest = passages.members(conn, [*islice(neighbours.scores, PASSAGES), *neighbours.verified])
    more = {*nearest, *chain(*kept)}
    hits = {hit.seq: hit for hit in matches.hits}
    hits |= {one.seq: one for one in scope.admit(conn, more - hits.keys())}

    matches.repeats, repeated = retrieve.collapse(list(hits.values()), matches.pinned)
    matches.hits = [hit for hit in hits.values() if hit.seq not in repeated]
    ranker = Ranker(question, matches, neighbours.scores)
    if only_near and not (matches.pinned or any(hit.passage in neighbours.near for hit in matches.hits)):
        are_far = neighbours.best is not None and all(hit.passage for hit in matches.hits)
        if not ranker.is_near(matches.hits, embeddings_are_far=are_far):
            return [], []

    scope = replace(scope, skip={*scope.skip, *repeated})
    ordered, leaders = ranker.rank(discussions.around(conn, scope, ranker.seeds(SEEDS), matches.hits))
    ordered, first = ranker.verified_first(ordered, neighbours.near)
    leaders = [*first, *(one for one in leaders if one in ordered)]
    ordered = [one for place, one in enumerate(ordered) if place < SHOWN or one in leaders]
    discussions.complete(conn, scope, ordered)
    for one in ordered:
        one.value = rank.values(one)
    return ordered, leaders


def in_thread(conn: Connection, thread: Thread, text: str, limit: int) -> list[history.Message]:
    """Find single messages of a thread's own room for the operator, by their words, the best first."""
    rooms = within_earshot(room_of(thread.place))
    scope = Scope(Vantage(rooms), rooms, dict.fromkeys(rooms, ""))
    question = Question.of(Query(text, 0), state.get(conn).language)
    if not question.shares:
        return []
    matches = retrieve.by_words(conn, scope, question, max(limit, retrieve.HITS))
    ranker = Ranker(question, matches, {})
    older = set(sorted(retrieve.collapse(matches.hits)[1])[:-limit])  # of a flood, the newest are enough
    hits = [hit for hit in matches.hits if hit.seq not in older]
    ordered, _ = ranker.rank(discussions.around(conn, scope, hits, hits))
    scored = [(one.match[seq], message) for one in ordered for seq, message in one.messages.items()]
    scored.sort(key=lambda pair: (pair[0], pair[1].time, pair[1].seq), reverse=True)
    return [message for _, message in scored[:limit]]


def _whole(conn: Connection, audience: InPlace, ref: StoredRef) -> list[Discussion]:
    """Read the whole discussion that a source was taken from."""
    if not (shown := sources.stored(conn, ref)[0]):
        return []
    vantage = Vantage(audience.rooms, audience.place.thread_id)
    scope = Scope(vantage, audience.rooms, {shown[0].room: ""})
    seeds = scope.load(conn, [one.seq for one in shown])
    whole = discussions.around(conn, scope, seeds, seeds)
    discussions.complete(conn, scope, whole, MOST_OPENED)
    seen = {seed.seq for seed in seeds}
    for one in whole:  # if not all fits, what was not shown before comes first
        one.match = {seq: float(seq == shown[0].seq) for seq in one.messages}
        one.value = {seq: 1 if seq in seen else 2 for seq in one.messages}
    return whole
