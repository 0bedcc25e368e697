"""What an answer was given. It holds references and no text, so that erasing a source leaves nothing here."""

import hashlib
from dataclasses import dataclass

from pydantic import TypeAdapter


@dataclass(frozen=True)
class PostRef:
    """Messages of one channel or thread, by their ids on the platform. The first is the one linked to."""

    thread_id: str
    ids: tuple[str, ...]
    parent: str | None = None  # a thread's channel
    authors: tuple[str, ...] = ()  # their keys, kept only if the answer cites them
    live: bool = False  # they were read from the platform, and may never have been stored

    @property
    def channel(self) -> str:
        return self.parent or self.thread_id


@dataclass(frozen=True, kw_only=True)
class FileRef(PostRef):
    """Parts of a file in the one message of `ids`. `title` and `texts` are as in `ChunkRef`."""

    file: str  # the platform's id for it
    title: str
    texts: tuple[str, ...]


@dataclass(frozen=True)
class ChunkRef:
    """Parts of one section of a document, identified by the digests of its title and of their texts."""

    document: str
    title: str
    texts: tuple[str, ...]


@dataclass(frozen=True)
class VerifiedRef:
    """A verified answer, identified by the room where it was saved and the number that people see."""

    room: str
    number: int


@dataclass(frozen=True)
class PageRef:
    url: str


StoredRef = FileRef | PostRef | ChunkRef | VerifiedRef
SourceRef = StoredRef | PageRef
"""No part of one is an index's or a row's number, so it survives a re-index."""


@dataclass(frozen=True)
class AnswerSource:
    number: int | None  # a web page has none
    ref: SourceRef
    cited: bool


@dataclass(frozen=True)
class Provenance:
    model: str
    input_tokens: int
    output_tokens: int
    tools: tuple[str, ...] = ()
    facts: tuple[tuple[int, float], ...] = ()  # a number and a time, since new words can take a fact's number
    sources: tuple[AnswerSource, ...] = ()


AS_JSON = TypeAdapter(Provenance)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def is_same_source(one: SourceRef, other: SourceRef) -> bool:
    """Whether both are parts of one discussion or of one section, or the same verified answer."""
    if isinstance(one, FileRef) and isinstance(other, FileRef):
        return (one.ids, one.file, one.title) == (other.ids, other.file, other.title)
    if type(one) is PostRef and type(other) is PostRef:
        return one.thread_id == other.thread_id and not set(one.ids).isdisjoint(other.ids)
    if isinstance(one, ChunkRef) and isinstance(other, ChunkRef):
        return (one.document, one.title) == (other.document, other.title)
    return isinstance(one, VerifiedRef) and one == other
