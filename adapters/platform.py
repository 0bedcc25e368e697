"""What the application knows about a kind of platform, before any adapter is made. No SDK is imported."""

from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any, Literal, Protocol

from pydantic import BaseModel, ConfigDict

from adapters import ids
from adapters.base import Adapter, Place, Posted

MAX_MESSAGE_CHARS = 250_000  # of an imported message; Slack's longest text has 40,000


class BadExport(Exception):
    """A file of an export is malformed. `problem` is the rest of a sentence that its path begins."""

    def __init__(self, file: "ExportFile", problem: str) -> None:
        super().__init__(f"{file.path} {problem}")


class ExportFile(Protocol):
    """A JSON file in a folder or a zip. Reading it may raise `BadExport`."""

    @property
    def path(self) -> PurePosixPath: ...

    def is_array(self) -> bool: ...

    def items(self, prefix: str) -> Iterator[Any]:
        """The values at one of ijson's prefixes, as a stream. Each call starts at the top."""


class Export(Protocol):
    """A platform's exported history."""

    left_out: str | None  # how to import the parts that `files` lacks, if there are any
    why_blank: str  # advice for when most of its messages have no content

    @property
    def files(self) -> Sequence[ExportFile]:
        """The files that hold messages, in the order to read them."""

    def place(self, file: ExportFile) -> Place:
        """The channel, DM or thread that a file is of."""

    def messages(self, file: ExportFile, place: Place, bot: str | None) -> Iterator[Posted | None]:
        """Yield each message but joins and other notices, or None for a bad one. `bot` is the bot's key."""


class PlatformSettings(BaseModel):
    """What every hosted platform's section of config.yaml has."""

    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True)

    replies: Literal["channel", "thread"] = "channel"
    """Whether a mention in a channel is answered there or in a new thread."""

    follow_threads: bool = True
    """Answer without a mention in a thread where the bot and one person are the only speakers."""


@dataclass(frozen=True)
class Setup:
    """How to connect to a hosted platform. `Any` stands for its own section of the settings."""

    settings: type[PlatformSettings]  # its section of config.yaml
    tokens: tuple[str, ...]  # environment variables; a worker, which only replies, needs just the first
    adapter: Callable[[Any, Mapping[str, str]], Adapter]
    instructions: str  # how to get the tokens
    check_token: Callable[[Any, str, str], Awaitable[str | None]]  # by name and value; gives the next step
    id_pattern: str  # of the ids that it shows for people, roles and places
    finding_ids: str  # a sentence on where it shows them
    last_step: str = ""


@dataclass(frozen=True)
class PostIds:
    """What can be worked out from a message's id, with no request."""

    time_of: Callable[[str], float]
    thread_under: Callable[[str, str], str]  # the id of the thread that it would open, given its channel
    link: Callable[[str, str], str | None]  # given its thread; for a process that has no adapter


@dataclass(frozen=True)
class Platform:
    """An entry in the registry."""

    name: str  # starts its thread ids and people's keys, and names its section of the settings
    place_from_id: Callable[[str], Place]  # as much as a thread id tells
    setup: Setup | None = None
    is_thread_id: Callable[[str], bool] = ids.is_thread_id  # the defaults know the platforms in `ids`
    is_person_key: Callable[[str], bool] = ids.is_person_key
    local: bool = False  # one process is the whole platform: only it can reply, and it misses nothing
    splits_events: bool = False  # each event goes to only one of the connected processes
    ids_tell_dms: bool = False  # `place_from_id` knows every DM for one
    posts: PostIds | None = None
    key_from_name: Callable[[str], str] | None = None  # where a person's name is their identity
    # Opens an export, given its files and any workspace id. It returns None for another platform's files.
    export: Callable[[Sequence[ExportFile], str | None], Export | None] | None = None

    @property
    def title(self) -> str:
        return self.name.title()
