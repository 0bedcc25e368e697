"""Orders messages by how well they answer a question. Pure, and the same for both databases."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter

# The share of a hit's words that counts for the message so many places on. An answer often names nothing
# that the message before it has named.
ECHO = {-2: 0.1, -1: 0.25, 1: 0.5, 2: 0.25}
SATURATION = 1.2  # BM25's k1
LONG = 100  # terms; a paste with more holds many words by chance
SITTING = 0.3  # the worth of a word said anywhere in the same sitting
PAUSE = 30 * 60  # seconds that end a sitting
NAMED_SPEAKER = 1.5


@dataclass(slots=True)
class Message:
    seq: int
    thread_id: str
    time: float
    words: Sequence[str]  # those of the question that it holds
    length: int
    by_named_speaker: bool


# A hit's seq, and for each place in ECHO the seq of the message there, if its thread has one.
Passage = Sequence[int | None]


def rank(messages: Sequence[Message], passages: Iterable[Passage], weights: Mapping[str, float]) -> list[int]:
    """The seqs of the messages, best first; among equals, the newest."""
    counts = _word_counts(messages, passages)
    scored = []
    for sitting in _sittings(messages):
        said = {word for message in sitting for word in message.words}
        lift = SITTING * sum(weight for word, weight in weights.items() if word in said)
        for message in sitting:
            score = _bm25(counts[message.seq], message.length, weights) + lift
            scored.append((score * (NAMED_SPEAKER if message.by_named_speaker else 1), message.seq))
    return [seq for _, seq in sorted(scored, reverse=True)]


def _word_counts(messages: Sequence[Message], passages: Iterable[Passage]) -> dict[int, dict[str, float]]:
    """How often each message holds each word: its own once, and a share of those of the hits around it."""
    own = {message.seq: message.words for message in messages}
    counts = {seq: dict.fromkeys(words, 1.0) for seq, words in own.items()}
    for hit, *neighbours in passages:
        for seq, share in zip(neighbours, ECHO.values(), strict=True):
            if hit in own and seq in counts:
                held = counts[seq]
                for word in own[hit]:
                    held[word] = held.get(word, 0) + share
    return counts


def _bm25(counts: Mapping[str, float], length: int, weights: Mapping[str, float]) -> float:
    damping = SATURATION * max(1, length / LONG)
    return sum([weights[word] * count / (count + damping) for word, count in counts.items()])


def _sittings(messages: Iterable[Message]) -> Iterator[list[Message]]:
    sitting: list[Message] = []
    for message in sorted(messages, key=attrgetter("thread_id", "time")):
        if sitting and (
            message.thread_id != sitting[-1].thread_id or message.time > sitting[-1].time + PAUSE
        ):
            yield sitting
            sitting = []
        sitting.append(message)
    yield sitting
