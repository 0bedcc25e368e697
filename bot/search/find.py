"""Answers a question with the messages that bear on it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import islice

from bot.rooms import room_of, within_earshot
from bot.search import candidates, ranking
from bot.search.ranking import Message
from bot.search.scope import Scope
from bot.storage import Connection, history
from bot.storage.index import lookup, passages, state
from bot.storage.index.lookup import Indexed
from bot.storage.index.terms import ASKS, archive_lists, numbers, packed, question_words, terms
from bot.storage.index.words import words
from bot.storage.threads import Thread

READ, READ_WITH_ARCHIVES = 60, 100  # messages that are scored by their own words
HITS = 40  # the best of those, which are scored again with their neighbours
PASSAGES = 20  # that are ranked for their meaning
NEIGHBOURS = 2  # on each side
MAX_RESULTS = 1000
SMALL_HISTORY = 1000  # messages; among fewer, a shared word is seldom chance


@dataclass(frozen=True)
class Ranking:
    scored: list[tuple[Indexed, float]]  # the best first
    coverage: float = 0  # the most that one message holds of the question's words, by their weight


def in_thread(conn: Connection, thread: Thread, query: str, limit: int) -> list[history.Message]:
    """For the operator: single messages of a thread's own room, by their words, the best first."""
    rooms = within_earshot(room_of(thread.place))
    scope = Scope(rooms, frozenset(rooms))
    best = rank(conn, scope, query, limit=limit).scored[:limit]
    return history.with_seqs(conn, [message.seq for message, _ in best])


def rank(
    conn: Connection, scope: Scope, query: str, near: Mapping[int, float] | None = None, limit: int = HITS
) -> Ranking:
    """`near` has passages whose meaning is near the query's, the nearest first, each with its score."""
    language, near = state.get(conn).language, near or {}
    asked, limit = question_words(query, language), min(limit, MAX_RESULTS)
    matches = candidates.read(conn, scope, asked, limit)
    every_weight = candidates.weigh(matches, asked)
    weights = candidates.telling(matches, every_weight)
    wanted = max(READ_WITH_ARCHIVES if scope.archives else READ, limit)
    read = _admitted(conn, candidates.promising(matches, weights), scope, wanted)
    matched = {one.seq: one for one in _matched(read, weights, asked, language)}
    read.sort(key=lambda one: ranking.by_own_words(matched[one.seq], weights), reverse=True)
    hits = read[: max(HITS, limit)]

    runs = lookup.around(conn, [hit.seq for hit in hits], NEIGHBOURS, NEIGHBOURS)
    seqs = {seq for run in runs for seq in run if seq}
    seqs.update(passages.members(conn, list(islice(near, PASSAGES))) if near else ())
    others = scope.load(conn, list(seqs.difference(matched)))
    matched |= {one.seq: one for one in _matched(others, weights, asked, language)}
    found = {one.seq: one for one in [*read, *others] if one.seq in seqs}

    messages = [matched[seq] for seq in found]
    meanings = {seq: near.get(one.passage or 0, 0) for seq, one in found.items()}
    scores = ranking.blend(ranking.by_words(messages, runs, weights), meanings)
    best_first = sorted(found.values(), key=lambda one: (scores[one.seq], one.time, one.seq), reverse=True)
    is_small = bool(hits) and sum(one.size for one in matches) < SMALL_HISTORY
    coverage = 1 if is_small else ranking.coverage(messages, every_weight)
    return Ranking([(one, scores[one.seq]) for one in distinct(best_first)], coverage)


def distinct(messages: Sequence[Indexed]) -> list[Indexed]:
    """A message can be in both a conversation and the archive. Its first copy stays."""
    first: dict[object, Indexed] = {}
    for message in messages:
        first.setdefault(message.identity, message)
    return list(first.values())


def _admitted(conn: Connection, seqs: Sequence[int], scope: Scope, wanted: int) -> list[Indexed]:
    """Filtered before the best are taken, so that a message which may not be returned displaces none."""
    rest, admitted = (seq for seq in seqs if seq not in scope.skip), list[Indexed]()
    while len(admitted) < wanted and (page := list(islice(rest, wanted))):
        found = {one.seq: one for one in scope.load(conn, page)}
        admitted += (found[seq] for seq in page if seq in found)
    return admitted[:wanted]


@lru_cache(maxsize=4096)
def _name_words(author: str, language: str) -> frozenset[str]:
    return frozenset(words(author, language))


def _matched(
    found: Collection[Indexed], scored: Collection[str], asked: Collection[str], language: str
) -> list[Message]:
    @cache
    def by_number(lists: str) -> dict[int, str]:
        wanted = [ASKS, *scored]
        return dict(zip(numbers(packed(" ".join(terms(lists, wanted)))), wanted, strict=True))

    def message(one: Indexed) -> Message:
        wanted, own = by_number(archive_lists(one.room) if one.is_shared else one.room), numbers(one.terms)
        held = [wanted[number] for number in wanted.keys() & own]
        return Message(
            one.seq,
            words=[word for word in held if word != ASKS],
            length=len(own),
            asks=ASKS in held,
            by_named_speaker=not _name_words(one.author, language).isdisjoint(asked),
        )

    return list(map(message, found))
