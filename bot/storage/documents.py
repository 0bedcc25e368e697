"""The knowledge sources and their documents.

A document's text is kept in `history`, so that one index and one ranking serve it and the messages. A source
is a room there, a section is a thread, and each row has the document's `post_id`.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TypedDict, Unpack

from sqlalchemy import ColumnElement, Connection, select

from bot.config.knowledge import Origin
from bot.rooms import knowledge_room
from bot.storage import history as messages
from bot.storage.tables import documents, history, sources
from bot.storage.upsert import upsert

PICTURE = "is a picture."  # ends a document's problem; these are counted, not named

_c = documents.c


@dataclass(frozen=True)
class SourceState:
    """A row of `tables.sources`, which explains the fields."""

    name: str
    location: str
    read_at: float
    problem: str | None


@dataclass(frozen=True)
class Document:
    """A row of `tables.documents`, which explains the fields."""

    id: int
    source: str
    address: str
    stamp: str
    digest: str
    problem: str | None

    @property
    def post_id(self) -> str:
        return f"document:{self.id}"


@dataclass(frozen=True)
class Chunk:
    """A part of a document that is short enough to be recalled whole."""

    section: int
    title: str  # of the page and the heading
    link: str | None
    text: str


@dataclass(frozen=True)
class Filled:
    """A document that has been read, with what is to be stored of it."""

    document: Document
    chunks: Sequence[Chunk]
    stamp: str
    digest: str


class Changes(TypedDict, total=False):
    stamp: str
    digest: str
    problem: str | None


def all_sources(conn: Connection) -> dict[str, SourceState]:
    return {row.name: SourceState(*row) for row in conn.execute(select(sources))}


def save_source(conn: Connection, source: SourceState) -> None:
    conn.execute(upsert(conn, sources, replace=("location", "read_at", "problem")), vars(source))


def delete_source(conn: Connection, name: str) -> None:
    conn.execute(sources.delete().where(sources.c.name == name))


def of_source(conn: Connection, source: str) -> dict[str, Document]:
    """By address."""
    rows = conn.execute(select(documents).where(_c.source == source).order_by(_c.address))
    return {row.address: Document(*row) for row in rows}


def sources_stamped_otherwise(conn: Connection, prefix: str) -> set[str]:
    """Those with a document whose stamp does not start so."""
    return set(conn.scalars(select(_c.source).distinct().where(_c.stamp != "", ~_c.stamp.startswith(prefix))))


def origins(conn: Connection, post_ids: Collection[str]) -> dict[str, Origin]:
    """By the `post_id` of a document's chunks. A document that has been dropped is left out."""
    if not post_ids:
        return {}
    asked = _c.id.in_([int(post_id.removeprefix("document:")) for post_id in post_ids])
    found = [Document(*row) for row in conn.execute(select(documents).where(asked))]
    known = all_sources(conn)
    same_address = (_c.source.in_(known), _c.address.in_({one.address for one in found}))
    listed = {tuple(row) for row in conn.execute(select(_c.source, _c.address).where(*same_address))}
    return {
        one.post_id: Origin(
            one.source,
            known[one.source].location,
            one.address,
            [name for name in known if (name, one.address) in listed],
        )
        for one in found
        if one.source in known
    }


def ensure(conn: Connection, source: str, address: str) -> Document:
    conn.execute(upsert(conn, documents), {"source": source, "address": address})
    return Document(*conn.execute(select(documents).where(_c.source == source, _c.address == address)).one())


def update(conn: Connection, document: Document, **changes: Unpack[Changes]) -> None:
    conn.execute(documents.update().where(_c.id == document.id).values(changes))


def delete(conn: Connection, document: Document) -> None:
    """Once `remove_chunks` has left nothing of it."""
    conn.execute(documents.delete().where(_c.id == document.id))


def add_chunks(conn: Connection, document: Document, numbered: Sequence[tuple[int, Chunk]]) -> None:
    room = knowledge_room(document.source)
    for section, chunks in groupby(numbered, lambda pair: pair[1].section):
        rows = [
            messages.NewMessage(
                str(number),
                "document",
                None,
                "",
                one.text,
                0,
                document.post_id,
                extra={"link": one.link},
                title=one.title,
            )
            for number, one in chunks
        ]
        messages.add(conn, f"{room}:{document.id}.{section}", room, rows)


def fill(conn: Connection, new: Sequence[Filled]) -> None:
    """Store the first whole copy of some documents. Whatever a kill has left of them is removed first."""
    for one in new:
        while remove_chunks(conn, one.document):
            pass
        add_chunks(conn, one.document, list(enumerate(one.chunks)))
        update(conn, one.document, stamp=one.stamp, digest=one.digest)


def begin_replacing(conn: Connection, document: Document) -> int:
    """Return the last seq of the old copy, or 0. That copy is to be removed once the new one is whole."""
    update(conn, document, stamp="", digest=document.digest and "mixed")  # after a kill, it is read again
    return max(conn.scalars(select(history.c.seq).where(*_rows_of(document))), default=0)


def _rows_of(document: Document) -> list[ColumnElement[bool]]:
    return [history.c.post_id == document.post_id, history.c.kind == "document"]


def remove_chunks(conn: Connection, document: Document, up_to: int | None = None) -> bool:
    """Remove one batch, of all or of those up to a seq, and return whether more may remain."""
    its_rows = _rows_of(document)
    if up_to is None:
        update(conn, document, stamp="", digest="")  # so that after a kill, it is read again
    else:
        its_rows.append(history.c.seq <= up_to)
    seqs = list(conn.scalars(select(history.c.seq).where(*its_rows).limit(messages.BATCH)))
    messages.delete(conn, seqs)
    return len(seqs) == messages.BATCH
