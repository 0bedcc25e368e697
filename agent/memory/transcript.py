"""What the model is given when it reads a range of time, in one place or in every archived channel."""

from collections.abc import Sequence
from dataclasses import dataclass

from agent.memory.recall import Excerpt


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
