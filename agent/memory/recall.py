"""What a search is asked, and what the model is shown of the results or of a range of time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from itertools import pairwise
from math import inf
from textwrap import indent
from typing import Self
from zoneinfo import ZoneInfo

from agent.memory.provenance import ChunkRef, FileRef, StoredRef
from agent.prompt.lines import Permitted, pause_between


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
    window_start: str | None = None  # the model already has this message, and all after it
    shown: Sequence[str] = ()  # other messages that it has, by their ids on the platform
    about: Sequence[str] = ()  # a new post's title, and the error lines of its files
    follows: Sequence[str] = ()  # what people said just before, the newest first
    is_reply: bool = False  # the text replies to `follows[0]`, or to the bot's answer to that
    cited: Sequence[StoredRef] = ()  # the sources that the last answers cited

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
    repeats: Mapping[int, int] = field(default_factory=dict)  # how many near copies of a line are left out
    zone: str = "UTC"  # the time zone in which its date is shown

    @property
    def is_document(self) -> bool:
        """Whether this is from a document, which has no speakers, and a page and heading as `source`."""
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


@dataclass(frozen=True)
class Transcript:
    """A channel or thread over a range of time."""

    source: str
    excerpts: Sequence[Excerpt]  # one for each thread or sitting, in order
    cut_at: float | None = None  # what is older did not fit
    threads_left_out: bool = False


@dataclass(frozen=True)
class Digest:
    """The archived channels that may be heard in a place, over a range of time."""

    since: float
    mentions: Transcript  # the messages that mention the person who asks
    channels: Sequence[Transcript]  # all other messages; a quiet channel has no excerpts
    channels_left_out: bool  # there were too many, or the platform was too slow to say who can read them
