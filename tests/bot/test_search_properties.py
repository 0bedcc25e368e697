"""What holds for any talk, on random samples: how it is split into sittings, cut short, and packed."""

import random
from dataclasses import dataclass
from itertools import accumulate, count, pairwise

import pytest

from agent.memory.citations import Citations
from agent.memory.provenance import PostRef
from agent.memory.recall import Excerpt
from agent.prompt import tokens
from agent.prompt.lines import Permitted
from bot.search import rank
from bot.search.discussions import LONGEST_SITTING, PATIENCE, PAUSE, Discussion, _sittings
from bot.search.excerpts import Packer, matching_part
from bot.storage.index.lookup import Indexed

ROOM = "terminal:general"
WEIGHTS = {"zebra": 1.0}
PHRASES = {
    "english": ["the build", "went well.", "see you", "at noon,", "why not?", "a\nb", "x" * 90],
    "russian": ["сборка", "прошла хорошо.", "увидимся", "в полдень,"],
    "chinese": ["构建很顺利。", "中午见", "为什么不呢"],
    "unbroken": ["сборка прошла", "构建很顺利"],
}


@dataclass(frozen=True, kw_only=True)
class Allowed(Permitted):
    message: Indexed

    @property
    def found(self):
        return self.message


def prose(rng, size, script="english"):
    return " ".join(rng.choices(PHRASES[script], k=size))


def talk(rng, seqs, size, pauses):
    """So many messages in order, now and then the bot's own."""
    return [
        Indexed(
            str(seq := next(seqs)),
            "answer" if rng.random() < 0.1 else "talk",
            None,
            rng.choice(["Ann", "Bob", "Bartholomew Featherstonehaugh"]),
            prose(rng, rng.choice([1, 1, 3, 10, 120])),
            time,
            seq=seq,
            thread_id=ROOM,
            room=ROOM,
            hidden_at=None,
            terms=b"",
            passage=None,
        )
        for time in accumulate(rng.choices(pauses, k=size))
    ]


@pytest.mark.parametrize("script", PHRASES)
def test_a_long_text_is_cut_to_its_budget_and_keeps_the_word_that_matches(script):
    rng = random.Random(script)
    for _ in range(100):
        text = f"{prose(rng, rng.randrange(150), script)} zebra {prose(rng, rng.randrange(150), script)}"
        budget = rng.choice([20, 80, 140, 400])
        part = matching_part(text, WEIGHTS, "english", budget)
        assert tokens.count(part) <= budget
        assert part == text if tokens.count(text) <= budget else tokens.CUT in part
        assert all(piece.strip() in text for piece in part.split(tokens.CUT))
        assert "zebra" in part or budget < 80


def test_sittings_hold_each_message_once_and_end_only_at_a_silence_or_for_their_length():
    rng = random.Random(1)
    for _ in range(200):
        pauses = rng.choice([[0], [5, 60], [5, 60, 60, PAUSE, PAUSE + 1, PATIENCE, PATIENCE + 1]])
        messages = {one.seq: one for one in talk(rng, count(), rng.randint(1, 90), pauses)}
        run = [(one.time * 1000, one.seq) for one in messages.values()]
        known = {seq: one for seq, one in messages.items() if rng.random() < 0.8}
        sittings = [[messages[seq] for _, seq in part] for part in _sittings(run, known)]

        assert [one for sitting in sittings for one in sitting] == list(messages.values())
        for sitting in sittings:
            assert 0 < len(sitting) <= LONGEST_SITTING
            assert all(later.time - earlier.time <= PATIENCE for earlier, later in pairwise(sitting))
        for earlier, later in pairwise(sittings):
            assert later[0].time - earlier[-1].time > PAUSE or len(messages) > LONGEST_SITTING


def packings():
    """Each is a budget, the ranked discussions, the lines that the gate let through, and the pieces."""
    rng = random.Random(2)
    for _ in range(120):
        seqs, ordered, lines = count(), [], {}
        for _ in range(rng.randint(1, 6)):
            said = talk(rng, seqs, rng.choice([1, 3, 12, 30]), rng.choice([[60], [60, 7200, 300_000]]))
            read = {one.seq: one for one in said if one is said[0] or rng.random() < 0.9}
            ordered.append(one := Discussion([one.seq for one in said], read, rng.random() < 0.5))
            one.match = {seq: rng.random() for seq in read}
            one.value = rank.values(one)
            lines |= {
                seq: Allowed(one.id, None, one.author, one.text, one.time, one.is_own, message=one)
                for seq, one in read.items()
                if rng.random() < 0.95
            }
        budget = rng.choice([0, 30, 100, 450, 3000])
        repeats = {seq: 400 for seq, line in lines.items() if not line.own and rng.random() < 0.02}
        packer = Packer(lines, budget, WEIGHTS, "english", repeats)
        yield budget, ordered, lines, packer.pack(ordered, [ordered[0], rng.choice(ordered)])


def test_what_the_model_reads_is_never_over_the_budget():
    for budget, _, _, pieces in packings():
        excerpts = [
            Excerpt("#general", ROOM, None, one.lines, PostRef(ROOM, (), None), 0, one.gaps, one.repeats)
            for one in pieces
        ]
        assert tokens.count(Citations().offer(excerpts)) <= budget


def test_what_is_shown_and_what_is_counted_add_up_to_the_discussion():
    for budget, ordered, lines, pieces in packings():
        shown = [line.found.seq for piece in pieces for line in piece.lines]
        assert len(shown) == len(set(shown) & lines.keys())
        assert ordered[0].best.seq in shown or ordered[0].best.seq not in lines or budget < 100
        for piece in pieces:
            seqs = [line.found.seq for line in piece.lines]
            [outline] = [one.outline for one in ordered if set(seqs) <= set(one.outline)]
            assert seqs == sorted(seqs)
            if not piece.lines[0].own:
                assert len(set(shown) & set(outline)) + sum(piece.gaps.values()) == len(outline)
