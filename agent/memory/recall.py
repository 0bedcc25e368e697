"""The facts and old messages that a turn is given, within its token budgets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from itertools import pairwise
from math import inf
from textwrap import indent
from typing import Self
from zoneinfo import ZoneInfo

from agent.memory.facts import Fact
from agent.memory.provenance import ChunkRef, FileRef, StoredRef
from agent.prompt.lines import Permitted, pause_between
from agent.prompt.tokens import count
from agent.settings import check_zone


@dataclass(frozen=True)
class Query:
    text: str
    tokens: int  # room for what is found
    is_recall: bool = False  # nobody asked for a search, so only what is near is wanted
    # Filters
    channel: str = ""  # by name
    person: str = ""  # by key, or by a part of their name
    since: float = 0
    until: float = inf
    # The conversation that the text is part of
    window_start: str | None = None  # the model has this message already, all after it, and...
    shown: Sequence[str] = ()  # ...these, by their ids on the platform
    about: Sequence[str] = ()  # a new post's title, and the error lines of its files
    follows: Sequence[str] = ()  # what people said just before, the newest first
    is_reply: bool = False  # to the first of those, or to the bot's answer to it
    cited: Sequence[StoredRef] = ()  # by the last answers

    @property
    def is_filtered(self) -> bool:
        return bool(self.channel or self.person or self.since or self.until < inf)


@dataclass(frozen=True)
class Excerpt:
    """What is shown of a discussion, or of a section of a document."""

    source: str  # as in "#general"
    thread_id: str
    link: str | None
    lines: Sequence[Permitted[object]]  # in order
    ref: StoredRef
    best: int = 0  # the line that matches best, to which the link goes
    gaps: Mapping[int, int] = field(default_factory=dict)  # how many messages are left out before a line
    repeats: Mapping[int, int] = field(default_factory=dict)  # how many that are like a line are left out
    zone: str = "UTC"  # of its date

    @property
    def is_document(self) -> bool:
        """Then the source is its page and heading, and it has no speakers."""
        return isinstance(self.ref, ChunkRef | FileRef)

    @property
    def is_own(self) -> bool:
        """Whether the bot wrote all of it, which makes it no source."""
        return all(line.own for line in self.lines)

    @property
    def day(self) -> date:
        return datetime.fromtimestamp(self.lines[0].time, ZoneInfo(self.zone)).date()

    @property
    def title(self) -> str:
        return self.source if isinstance(self.ref, ChunkRef) else f"{self.source}, {self.day}"

    def dated_in(self, zone: str) -> Self:
        return replace(self, zone=zone)

    def spoken(self) -> str:
        shown: list[str | None] = []
        for at, (earlier, line) in enumerate(pairwise([self.lines[0], *self.lines])):
            # A document is indented, so that none of its lines can pass for another excerpt's title.
            text = indent(line.text, "  ") if self.is_document else line.spoken()
            shown += [
                self.left_out(self.gaps.get(at, 0)),
                pause_between(earlier.time, line.time),
                text,
                self.repeated(at),
            ]
        return "\n".join(filter(None, [*shown, self.left_out(self.gaps.get(len(self.lines), 0))]))

    def left_out(self, size: int) -> str | None:
        what = "part" if self.is_document else "message"
        return f"[{size} {what}{'s' * (size > 1)} left out]" if size else None

    def repeated(self, at: int) -> str | None:
        size = self.repeats.get(at)
        return f"[At least {size} more messages like this one are left out]" if size else None


def profile_of(facts: Sequence[Fact]) -> dict[str, Fact]:
    """The newest value of each field."""
    return {fact.field: fact for fact in facts if fact.field}


def choose_facts(facts: Sequence[Fact], question: str, budget: int) -> list[Fact]:
    """The profile, then the notes most like the question, the newest first among equals."""
    notes = [fact for fact in reversed(facts) if not fact.field]
    if len(notes) > 1:
        asked = _shingles(question[:2000])
        notes.sort(key=lambda note: -len(asked & _shingles(note.text)))
    chosen = []
    for fact in [*profile_of(facts).values(), *notes]:
        if (cost := count(numbered(fact)) + 1) <= budget:
            chosen.append(fact)
            budget -= cost
    return chosen


def numbered(fact: Fact) -> str:
    return f"{fact.number}. {fact}"


def zone_of(facts: Sequence[Fact], on_platform: str | None, default: str) -> str:
    """A person's time zone: the one that they saved, or else the one in their profile on the platform."""
    if saved := profile_of(facts).get("timezone"):
        return saved.text
    try:
        return check_zone(on_platform or default)
    except ValueError:  # a name that this machine does not know
        return default


def _shingles(text: str) -> set[str]:
    """Character n-grams, which unlike whole words also match inflections and scripts without spaces."""
    return {
        word[start : start + size]
        for word in text.casefold().split()
        for size in [4 if word.isascii() else 2]
        for start in range(len(word) - size + 1)
    }
