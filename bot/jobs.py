"""Everything that can wait in the inbox.

A job is stored as JSON under its `kind`. Both are a storage format: a kind never changes, and a new field
needs a default.
"""

from dataclasses import dataclass
from functools import cache
from typing import ClassVar, get_args

from pydantic import TypeAdapter, ValidationError

from adapters.base import Address, Author, Incoming


def reply_key(message: Incoming) -> str:
    """The key that identifies the reply to a message, in every process and after any restart."""
    return f"{message.place.thread_id}/{message.id}"


@dataclass(frozen=True)
class _FromMessage:
    message: Incoming

    @property
    def address(self) -> Address:
        return self.message.address

    @property
    def key(self) -> str:
        return reply_key(self.message)


@dataclass(frozen=True)
class QuestionJob(_FromMessage):
    """A message for the model to answer."""

    kind: ClassVar[str] = "Ask"


@dataclass(frozen=True)
class CommandJob(_FromMessage):
    """A chat command."""

    kind: ClassVar[str] = "Order"
    uses_model: bool = False
    cancelled: tuple[str, ...] = ()  # the messages that a `!forget` overtook...
    cancelled_people: tuple[str, ...] = ()  # ...and who wrote them


@dataclass(frozen=True)
class NoticeJob:
    """A fixed reply. An empty one removes what was posted under its key."""

    kind: ClassVar[str] = "Notice"
    address: Address
    key: str
    text: str
    others: int = 0  # later messages that were turned away too, and get no notice of their own


@dataclass(frozen=True)
class ReminderJob:
    kind: ClassVar[str] = "Remind"
    address: Address
    key: str
    text: str


@dataclass(frozen=True)
class TaskJob:
    """One run of a scheduled task."""

    kind: ClassVar[str] = "Task"
    address: Address
    key: str
    owner: Author
    number: int
    text: str
    repeats: bool
    late: str = ""  # a sentence that says so, if the run is late


@dataclass(frozen=True)
class ChangeJob:
    """Applies the platform's edit of some messages, or their deletion if there is no text."""

    kind: ClassVar[str] = "Change"
    ids: tuple[str, ...]
    text: str | None
    live: bool = True  # False if a check found the change, which then bars nothing from coming back
    files: tuple[str, ...] | None = None  # the refs of the files that an edit left, if known


@dataclass(frozen=True)
class SummaryJob:
    """A summary that has been written, to be put into the thread's state."""

    kind: ClassVar[str] = "Summary"
    text: str
    after: int  # it adds the history from this position...
    upto: int  # ...to this one
    epoch: int
    payer: str = ""  # the person whose budget the next part counts against


@dataclass(frozen=True)
class EraseJob:
    """Erases a person from one thread."""

    kind: ClassVar[str] = "Erase"
    person: str


@dataclass(frozen=True)
class RetractJob:
    """Deletes answers of one thread that cited what is now deleted or erased."""

    kind: ClassVar[str] = "Retract"
    seqs: tuple[int, ...]


@dataclass(frozen=True)
class FinishErasureJob:
    """Waits until a person is erased from every thread, and then confirms it."""

    kind: ClassVar[str] = "FinishErasure"
    person: str
    before: float
    address: Address | None
    key: str


@dataclass(frozen=True)
class ExpireJob:
    """Applies the retention limit to one thread."""

    kind: ClassVar[str] = "Expire"
    before: float


@dataclass(frozen=True)
class WipeJob:
    """Deletes a thread's history for the operator, or `wholly`, all of a place that is gone."""

    kind: ClassVar[str] = "Wipe"
    time: float
    wholly: bool = False


@dataclass(frozen=True)
class PurgeJob:
    """Carries out a thread's pending removals."""

    kind: ClassVar[str] = "Purge"
    thread_id: str


@dataclass(frozen=True)
class UpkeepJob:
    """One round of erasing what has expired by `now`."""

    kind: ClassVar[str] = "Upkeep"
    now: float


@dataclass(frozen=True)
class ScrubJob:
    """Makes deleted text leave the database's files."""

    kind: ClassVar[str] = "Scrub"


MessageJob = QuestionJob | CommandJob  # only these count against the queue's bounds
ReplyingJob = MessageJob | NoticeJob | ReminderJob | TaskJob | FinishErasureJob
# The most urgent first.
BackgroundJob = EraseJob | RetractJob | PurgeJob | UpkeepJob | WipeJob | ExpireJob | ScrubJob
Job = ReplyingJob | ChangeJob | SummaryJob | BackgroundJob

_BY_KIND = {job.kind: job for job in get_args(Job)}


def is_turn(job: Job | None) -> bool:
    return isinstance(job, QuestionJob | TaskJob) or (isinstance(job, CommandJob) and job.uses_model)


def name_of(kind: str) -> str:
    """A kind's name for people. It comes from the class, since a stored kind can never be renamed."""
    return _BY_KIND[kind].__name__.removesuffix("Job") if kind in _BY_KIND else kind


def dump(job: Job) -> str:
    return _codec(job.kind).dump_json(job).decode()


def parse(kind: str, payload: str) -> Job | None:
    """Read a stored job. Return None if this release cannot, as for a job from a newer release."""
    try:
        return _codec(kind).validate_json(payload) if kind in _BY_KIND else None
    except ValidationError:
        return None


@cache
def _codec(kind: str) -> TypeAdapter[Job]:
    return TypeAdapter(_BY_KIND[kind])
