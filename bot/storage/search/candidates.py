"""Picks the messages worth ranking, reading a bounded number of postings however long the history is."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import log

from sqlalchemy import Connection

from bot.storage.search.index import postings
from bot.storage.search.terms import EVERY_MESSAGE, room_key, terms

GLANCE = 64  # postings read for every word, newest first
BUDGET = 8000  # further postings, spent on the rarest words
COMMON = 0.2  # a word in more than this share of a room tells too little to be read further


@dataclass(frozen=True, slots=True)
class Matches:
    """What one room holds of a question's words. Counts beyond what was read are estimates."""

    size: float
    counts: dict[str, float]
    seqs: dict[str, list[int]]


def read(conn: Connection, room: str, asked: Sequence[str]) -> Matches:
    lists, key = postings(conn), room_key(room)
    everyone, *wanted = terms(room, [EVERY_MESSAGE, *asked])
    latest, *glanced = lists.newest(conn, key, [everyone, *wanted], GLANCE)
    seqs = {word: found for word, found in zip(asked, glanced, strict=True) if found}
    if len(latest) < GLANCE or not seqs:
        return Matches(len(latest), {word: len(found) for word, found in seqs.items()}, seqs)

    span = range(lists.oldest(conn, key, everyone) or 0, max(latest) + 1)
    size = estimate(latest, GLANCE, span)
    counts = {word: estimate(found, GLANCE, span) for word, found in seqs.items()}
    if deeper := worth_reading({word: counts[word] for word in seqs if len(seqs[word]) == GLANCE}, size):
        depth = BUDGET // len(deeper)
        for word, found in zip(deeper, lists.newest(conn, key, terms(room, deeper), depth), strict=True):
            seqs[word], counts[word] = found, estimate(found, depth, span)
    return Matches(size, counts, seqs)


def estimate(newest: Sequence[int], depth: int, span: range) -> float:
    """How long a posting list is, if it is as dense over the room's whole span as in the part that was read."""
    if len(newest) < depth:
        return len(newest)
    return depth * max(1, len(span) / max(1, span.stop - min(newest)))


def worth_reading(counts: Mapping[str, float], size: float) -> list[str]:
    return sorted((word for word in counts if counts[word] <= COMMON * size), key=counts.__getitem__)[:4]


def weigh(rooms: Sequence[Matches]) -> dict[str, float]:
    """BM25's inverse document frequency, for each word that was found."""
    size = sum(room.size for room in rooms)
    counts = {word: sum(r.counts.get(word, 0) for r in rooms) for room in rooms for word in room.counts}
    return {word: log(1 + (max(0, size - count) + 0.5) / (count + 0.5)) for word, count in counts.items()}


def promising(rooms: Iterable[Matches], weights: Mapping[str, float]) -> list[int]:
    """Every message seen, by the weight of the words that it was seen to hold; then the newest first."""
    totals: dict[int, float] = {}
    for room in rooms:
        for word, seqs in room.seqs.items():
            weight = weights[word]
            for seq in seqs:
                totals[seq] = totals.get(seq, 0) + weight
    return sorted(sorted(totals, reverse=True), key=totals.__getitem__, reverse=True)
