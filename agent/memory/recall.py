"""The facts and old messages that a turn is given, within its token budgets."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime
from math import inf
from textwrap import indent

from agent.memory.facts import Fact
from agent.memory.provenance import ChunkRef, PostRef
from agent.prompt.lines import Line, Permitted, pause_between
from agent.prompt.tokens import clip, count
from agent.settings import check_zone

LINE_TOKENS = 150  # so that one long message cannot crowd out the rest
HEADING_TOKENS = 8


@dataclass(frozen=True)
class Query:
    text: str
    tokens: int  # room for what is found
    is_recall: bool = False  # nobody asked for a search, so only what is near is wanted
    window_start: str | None = None  # the model has this message already, all after it, and...
    shown: Sequence[str] = ()  # ...these, by their ids on the platform
    channel: str = ""  # by name
    person: str = ""
    since: float = 0
    until: float = inf


@dataclass(frozen=True)
class Excerpt:
    """A piece of a conversation, or of a document, that a search has found."""

    source: str  # as in "#general"
    thread_id: str
    link: str | None
    lines: Sequence[Permitted[object]]  # in order
    ref: PostRef | ChunkRef
    best: int = 0  # the line that matches best, to which the link goes

    @property
    def is_document(self) -> bool:
        """Then the source is its page and heading, and it has no speakers or date."""
        return isinstance(self.ref, ChunkRef)

    @property
    def day(self) -> date:
        return datetime.fromtimestamp(self.lines[0].time, UTC).date()

    @property
    def title(self) -> str:
        return self.source if self.is_document else f"{self.source}, {self.day}"

    def spoken(self, budget: int) -> str:
        if self.is_document:  # indented, so that no line can pass for another excerpt's title
            return indent("\n".join(_clipped(line.text, budget) for line in self.lines), "  ")
        lines: list[str] = []
        earlier = self.lines[0].time
        for line in self.lines:
            lines += filter(None, [pause_between(earlier, line.time), _shown(line, budget)])
            earlier = line.time
        return "\n".join(lines)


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


def line_tokens(line: Line, budget: int) -> int:
    """What a recalled message takes of the budget."""
    return count(_shown(line, budget)) + 1


def _shown(line: Line, budget: int) -> str:
    return _clipped(line.spoken(), budget)


def _clipped(text: str, budget: int) -> str:
    return clip(text, min(LINE_TOKENS, budget // 2))


def _shingles(text: str) -> set[str]:
    """Character n-grams, which unlike whole words also match inflections and scripts without spaces."""
    return {
        word[start : start + size]
        for word in text.casefold().split()
        for size in [4 if word.isascii() else 2]
        for start in range(len(word) - size + 1)
    }
