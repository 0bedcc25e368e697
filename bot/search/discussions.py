"""Widens hits to their discussions: a native thread, a sitting in a channel, or a section of a document."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, takewhile
from typing import Self

from bot.search.question import asks
from bot.search.scope import Scope
from bot.storage import Connection, shared_files
from bot.storage.index import lookup
from bot.storage.index.lookup import Indexed, Outline

PAUSE = 30 * 60  # seconds of silence that end a sitting...
PATIENCE = 16 * 3600  # ...unless a question is open, which waits so long for its answer
LONGEST_SITTING = 30  # messages; a longer one is cut at its longest pause
LONGEST_THREAD = 5000
BEFORE, AFTER = 2, 6  # messages beside a hit that are ranked with it
BEST, AFTER_BEST = 10, 14  # the first so many seeds are ranked with so many messages after them
SHORT, ENDING = 16, 4  # messages of a discussion that is read whole, and of the end of a longer one


@dataclass(eq=False)
class Discussion:
    """A thread, a sitting or a section, which is ranked and shown as one source."""

    outline: list[int]  # the seqs of all its messages, in order
    messages: dict[int, Indexed]  # those that have been read
    is_thread: bool
    match: dict[int, float] = field(default_factory=dict)  # how well each matches the question
    value: dict[int, float] = field(default_factory=dict)  # how likely each is to hold the answer
    pinned: set[int] = field(default_factory=set)  # those with a rare name, or that a follow-up keeps

    @classmethod
    def of_one(cls, message: Indexed, score: float = 0) -> Self:
        return cls([message.seq], {message.seq: message}, False, {message.seq: score})

    @cached_property
    def best(self) -> Indexed:
        """The message that matches best. Ask only once the messages have been scored."""
        return self.messages[max(self.match, key=self.match.__getitem__)]

    @property
    def score(self) -> float:
        return self.match[self.best.seq]

    def in_order(self) -> list[Indexed]:
        return [self.messages[seq] for seq in self.outline if seq in self.messages]


def around(
    conn: Connection, scope: Scope, seeds: Sequence[Indexed], hits: Sequence[Indexed]
) -> list[Discussion]:
    """The discussions of the seeds, each with the messages next to them and any other hits in it.

    Each verified answer among the hits is a discussion by itself.
    """
    verified = [Discussion.of_one(one) for one in hits if one.is_verified]
    sections = _file_sections(conn, seeds, hits)
    seeds = [one for one in seeds if not (one.is_verified or one.is_file)]
    # The asker's own thread is a conversation, which may run for months: it has sittings, as a channel does.
    threads = {
        one.thread_id: one for one in seeds if one.thread_id not in (one.room, scope.vantage.thread_id)
    }
    others = [one for one in seeds if one.thread_id not in threads]
    outlines = lookup.outlines(conn, [one.seq for one in threads.values()], LONGEST_THREAD, scope.vantage)
    outlines |= lookup.outlines(conn, [one.seq for one in others], LONGEST_SITTING, scope.vantage)

    runs: dict[str, list[Outline]] = defaultdict(list)
    for seed in (*threads.values(), *others):
        runs[seed.thread_id].append(outlines.get(seed.seq, []))
    stretches = [
        (thread_id, [pair for pair in run if pair[1] not in scope.skip])
        for thread_id in runs
        for run in _joined(runs[thread_id])
    ]
    seeded = {seed.seq: AFTER_BEST if place < BEST else AFTER for place, seed in enumerate(seeds)}
    known = {hit.seq: hit for hit in hits}
    near = {
        seq
        for _, run in stretches
        for at, (_, seed) in enumerate(run)
        if seed in seeded
        for _, seq in run[max(0, at - BEFORE) : at + seeded[seed] + 1]
    }
    known |= {one.seq: one for one in scope.load(conn, near.difference(known))}
    talks = [
        Discussion(seqs, {seq: known[seq] for seq in seqs if seq in known}, thread_id in threads)
        for thread_id, run in stretches
        for part in ([run] if thread_id in threads else _sittings(run, known))
        if not seeded.keys().isdisjoint(seqs := [seq for _, seq in part])
    ]
    return [*verified, *sections, *talks]


def complete(conn: Connection, scope: Scope, discussions: Sequence[Discussion], whole: int = SHORT) -> None:
    """Read the rest of each short discussion, and the opening and the end of each long one."""
    wanted = {
        seq: one
        for one in discussions
        for seq in (one.outline if len(one.outline) <= whole else [one.outline[0], *one.outline[-ENDING:]])
        if seq not in one.messages
    }
    for message in scope.load(conn, wanted):
        wanted[message.seq].messages[message.seq] = message


def addresses(reply: Indexed, earlier: Indexed) -> bool:
    return f"@{earlier.author}" in reply.text


def _file_sections(conn: Connection, seeds: Sequence[Indexed], hits: Sequence[Indexed]) -> list[Discussion]:
    """The sections of shared files that hold a seed, each with its hits."""
    seeded, known = {one.seq for one in seeds}, {one.seq: one for one in (*hits, *seeds)}
    chunks = shared_files.chunks_in(conn, {one.part_of for one in seeds if one.part_of})
    return [
        Discussion(seqs, {seq: known[seq] for seq in seqs if seq in known}, True)
        for _, section in groupby(chunks, lambda one: (one.part_of, one.details["file"], one.title))
        if not seeded.isdisjoint(seqs := [one.seq for one in section])
    ]


def _joined(runs: Sequence[Outline]) -> list[Outline]:
    """Join the runs of one thread that overlap."""
    joined: list[Outline] = []
    for run in sorted(filter(None, runs)):
        if joined and run[0] <= joined[-1][-1]:
            joined[-1] += [pair for pair in run if pair > joined[-1][-1]]
        else:
            joined.append(list(run))
    return joined


def _sittings(run: Outline, known: Mapping[int, Indexed]) -> Iterator[Outline]:
    """Split a channel's messages at long silences."""
    start = 0
    for at in range(1, len(run)):
        pause = (run[at][0] - run[at - 1][0]) / 1000
        if pause <= PAUSE:
            continue
        before = [known[seq] for _, seq in run[max(start, at - ENDING) : at] if seq in known]
        if pause > PATIENCE or not _goes_on(before, known.get(run[at][1])):
            yield from _cut(run[start:at])
            start = at
    yield from _cut(run[start:])


def _goes_on(before: Sequence[Indexed], after: Indexed | None) -> bool:
    """Whether the last speaker has asked something, or the next one addresses one of the last few."""
    its_end = takewhile(lambda one: one.author == before[-1].author and not one.is_own, reversed(before))
    return any(asks(one.text) for one in its_end) or any(after and addresses(after, one) for one in before)


def _cut(sitting: Outline) -> Iterator[Outline]:
    if len(sitting) <= LONGEST_SITTING:
        yield sitting
        return
    middle = range(len(sitting) // 4, len(sitting) * 3 // 4)
    at = max(middle, key=lambda at: sitting[at][0] - sitting[at - 1][0])
    yield from _cut(sitting[:at])
    yield from _cut(sitting[at:])
