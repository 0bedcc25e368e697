"""The one search behind recall, the model's tools, `!search` and `threadkeep search`."""

from asyncio import create_task, gather
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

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
from bot.search.semantic import Embedding, Near, SemanticSearch
from bot.search.sources import Sources
from bot.storage import Connection, history
from bot.storage.database import Database
from bot.storage.index import passages, state
from bot.storage.index.lookup import Vantage
from bot.storage.threads import Thread

SEEDS, SHOWN = 20, 14  # discussions that are ranked, and the most that are shown
PASSAGES = 20  # the nearest in meaning, whose messages are hits
OPEN_ROUNDS, MOST_ROUNDS = 3, 8  # searches that may bring up rooms that nobody has asked about, and in all
MOST_OPENED = 400  # messages of a source that is opened


@dataclass(frozen=True)
class Ranking:
    ordered: Sequence[Discussion] = ()
    leaders: Sequence[Discussion] = ()


@dataclass(frozen=True)
class Finder:
    db: Database
    sources: Sources
    semantic: SemanticSearch

    async def search(
        self, audience: InPlace, query: Query, on_similarity: Callable[[float], None] | None = None
    ) -> list[Excerpt]:
        """The discussions and documents that the audience may have, the best first.

        `on_similarity` is given the highest cosine. It has not passed the gate: show only the operator.
        """
        if query.is_recall and wants_nothing(query):
            return []
        if (scope := await self.db.read_inline(scope_of, audience, query)) is None:
            return []
        question = Question.of(query, audience.settings.search.language)
        if not (question.shares or question.kept or query.is_filtered):
            return []
        embedding = create_task(
            self.semantic.embed(question.text, scope, audience.settings.search.embeddings)
        )
        allowed = {*audience.rooms, *audience.knowledge_rooms}
        for round_number in range(1, MOST_ROUNDS + 1):
            matches, near = await gather(
                self.db.read(retrieve.by_words, scope, question), self._by_meaning(embedding, scope)
            )
            ranking = await self.db.read(
                ranking_of, scope, question, matches, near, only_near=query.is_recall
            )
            found = [message for one in ranking.ordered for message in one.messages.values()]
            refused_before = len(audience.refused)
            lines = {line.found.seq: line for line in await audience.permit(found)}
            # Whatever the platform has just refused took the place of something, so search again without it.
            if len(audience.refused) == refused_before or round_number == MOST_ROUNDS:
                break
            allowed.update(line.found.room for line in lines.values())
            rest = {*scope.rooms, *scope.shared} if round_number < OPEN_ROUNDS else allowed
            scope = scope.only(rest.difference(audience.refused))
        if on_similarity and near and near.best is not None:
            on_similarity(near.best)
        packer = Packer(lines, query.tokens, matches.weights, question.language, matches.repeats)
        return await self.sources.excerpts(packer.pack(ranking.ordered, ranking.leaders))

    async def open(self, audience: InPlace, ref: StoredRef, tokens: int) -> list[Excerpt]:
        """All of a source's discussion or section, as far as it fits."""
        whole = await self.db.read(_whole, audience, ref)
        lines = {line.found.seq: line for one in whole for line in await audience.permit(one.in_order())}
        packer = Packer(lines, tokens, {}, audience.settings.search.language, {}, line_tokens=tokens)
        return await self.sources.excerpts(packer.pack(whole, whole))

    async def _by_meaning(self, embedding: Awaitable[Embedding | None], scope: Scope) -> Near | None:
        question = await embedding
        return await self.db.read(question.nearest, scope) if question else None


def ranking_of(
    conn: Connection,
    scope: Scope,
    question: Question,
    matches: Matches,
    near: Near | None,
    *,
    only_near: bool,
) -> Ranking:
    """Join the hits, collapse floods, widen to discussions, and rank those."""
    similarity = near.scores if near else {}
    kept = [[one.seq for one in sources.stored(conn, ref)[0]] for ref in question.kept]
    matches.vital += filter(None, kept)
    more = {
        *passages.members(conn, [*islice(similarity, PASSAGES), *(near.verified if near else ())]),
        *(seq for seqs in kept for seq in seqs),
    }
    hits = {hit.seq: hit for hit in matches.hits}
    hits |= {one.seq: one for one in scope.admit(conn, more - hits.keys())}

    matches.repeats, repeated = retrieve.collapse(list(hits.values()), matches.vital)
    matches.hits = [hit for hit in hits.values() if hit.seq not in repeated]
    ranker = Ranker(question, matches, similarity)
    by_meaning = near and any(hit.passage in near.enough for hit in matches.hits)
    are_far = bool(near) and all(hit.passage for hit in matches.hits)
    if only_near and not (by_meaning or ranker.is_near(meanings_are_far=are_far)):
        return Ranking()

    scope = replace(scope, skip={*scope.skip, *repeated})
    ordered, leaders = ranker.rank(discussions.around(conn, scope, ranker.seeds(SEEDS), matches.hits))
    ordered, first = ranker.verified_first(ordered, near.enough if near else ())
    leaders = [*first, *(one for one in leaders if one in ordered)]
    ordered = [one for place, one in enumerate(ordered) if place < SHOWN or one in leaders]
    discussions.complete(conn, scope, ordered)
    for one in ordered:
        one.value = rank.values(one)
    return Ranking(ordered, leaders)


def in_thread(conn: Connection, thread: Thread, text: str, limit: int) -> list[history.Message]:
    """For the operator: single messages of a thread's own room, by their words, the best first."""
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
    if not (shown := sources.stored(conn, ref)[0]):
        return []
    vantage = Vantage(audience.rooms, audience.place.thread_id)
    scope = Scope(vantage, audience.rooms, {shown[0].room: ""})
    seeds = scope.load(conn, [one.seq for one in shown])
    whole = discussions.around(conn, scope, seeds, seeds)
    discussions.complete(conn, scope, whole, MOST_OPENED)
    for one in whole:  # if not all fits, what was not shown before comes first
        one.match = {seq: float(seq == shown[0].seq) for seq in one.messages}
        one.value = dict.fromkeys(one.messages, 2.0) | {
            seed.seq: 1 for seed in seeds if seed.seq in one.messages
        }
    return whole
