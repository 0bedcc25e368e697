"""Orders messages by how well they answer a question. Pure, and the same for both databases."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

NEARBY = {-2: 0.25, -1: 0.5, 1: 0.3, 2: 0.15}
SATURATION = 1.2
SPEAKER = 1.5


@dataclass(frozen=True, slots=True)
class Message:
    seq: int
    thread_id: str
    time: float
    words: list[str]  # those of the question that it holds
    length: int
    by_named_speaker: bool


def rank(
    messages: Mapping[int, Message], passages: Sequence[Sequence[int | None]], weights: Mapping[str, float]
) -> list[int]:
    counts: dict[int, dict[str, float]] = {seq: dict.fromkeys(m.words, 1.0) for seq, m in messages.items()}
    for passage in passages:
        hit = messages.get(passage[2] or 0)
        for offset, share in NEARBY.items():
            if hit and (near := counts.get(passage[2 - offset] or 0)) is not None:
                for word in hit.words:
                    near[word] = near.get(word, 0) + share
    scores = {
        seq: sum(weights[word] * count / (count + SATURATION) for word, count in held.items())
        * (SPEAKER if messages[seq].by_named_speaker else 1)
        for seq, held in counts.items()
    }
    return sorted(scores, key=lambda seq: (scores[seq], seq), reverse=True)
