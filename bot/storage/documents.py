"""The knowledge sources and their documents.

A document's text is kept in `history`, so that one index and one ranking serve it and the messages. A source
is a room there, a section is a thread, and each row has the document's `post_id`.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TypedDict, Unpack

from sqlalchemy import ColumnElement, Connection, func, select

from bot.config.knowledge import Origin
from bot.rooms import knowledge_room
from bot.storage import history as messages
from bot.storage.engine import upsert
from bot.storage.tables import documents, history, sources

PICTURE = "is a picture."  # ends a document's problem; these are counted, not named

_c, _h = documents.c, history.c


@dataclass(frozen=True)
class SourceState:
    """A row of `tables.sources`, which explains the fields."""

    name: str
    location: str
    read_at: float
    problem: str | None


@dataclass(frozen=True)
class StoredDocument:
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
class NewCopy:
    """What has been read of a document, to take the place of its stored copy if it has one."""

    document: StoredDocument
    chunks: Sequence[Chunk]
    stamp: str
    digest: str


class DocumentChanges(TypedDict, total=False):
    stamp: str
    digest: str
    problem: str | None


def all_sources(conn: Connection) -> dict[str, SourceState]:
    return {row.name: SourceState(*row) for row in conn.execute(select(sources))}


def save_source(conn: Connection, source: SourceState) -> None:
    conn.execute(upsert(conn, sources, replace=("location", "read_at", "problem")), vars(source))


def delete_source(conn: Connection, name: str) -> None:
    conn.execute(sources.delete().where(sources.c.name == name))


def of_source(conn: Connection, source: str) -> dict[str, StoredDocument]:
    """A source's documents, by address."""
    rows = conn.execute(select(documents).where(_c.source == source).order_by(_c.address))
    return {row.address: StoredDocument(*row) for row in rows}


def sources_stamped_otherwise(conn: Connection, prefix: str) -> set[str]:
    """The sources that have a document whose stamp does not start with `prefix`."""
    return set(conn.scalars(select(_c.source).distinct().where(_c.stamp != "", ~_c.stamp.startswith(prefix))))


def origins(conn: Connection, post_ids: Collection[str]) -> dict[str, Origin]:
    """Each document's origin, by the `post_id` of its chunks. A dropped document is left out."""
    if not post_ids:
        return {}
    asked = _c.id.in_([int(post_id.removeprefix("document:")) for post_id in post_ids])
    found = [StoredDocument(*row) for row in conn.execute(select(documents).where(asked))]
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


def ensure(conn: Connection, source: str, address: str) -> StoredDocument:
    conn.execute(upsert(conn, documents), {"source": source, "address": address})
    return StoredDocument(
        *conn.execute(select(documents).where(_c.source == source, _c.address == address)).one()
    )


def update(conn: Connection, document: StoredDocument, **changes: Unpack[DocumentChanges]) -> None:
    conn.execute(documents.update().where(_c.id == document.id).values(changes))


def delete(conn: Connection, document: StoredDocument) -> None:
    """Delete a document's row. Call it once `remove_chunks` has left nothing of it."""
    conn.execute(documents.delete().where(_c.id == document.id))


def begin_replacing(conn: Connection, copies: Sequence[NewCopy]) -> list[int]:
    """Return the last seq of each old copy, or 0. That copy is to be removed once the new one is whole."""
    old = [copy.document for copy in copies]
    for document in old:  # so that after a kill, it is read again
        update(conn, document, stamp="", digest=document.digest and "mixed")
    query = select(_h.post_id, func.max(_h.seq)).where(_rows_of(old)).group_by(_h.post_id)
    last_seqs = dict(conn.execute(query).all())
    return [last_seqs.get(document.post_id, 0) for document in old]


def add_chunks(conn: Connection, chunks: Sequence[tuple[StoredDocument, int, Chunk]]) -> None:
    """Store some chunks, each given with its document and its id."""
    for (document, section), run in groupby(chunks, lambda one: (one[0], one[2].section)):
        room, post_id = knowledge_room(document.source), document.post_id
        rows = [
            messages.NewMessage(
                str(number),
                "document",
                None,
                "",
                one.text,
                0,
                post_id,
                extra={"link": one.link},
                title=one.title,
            )
            for _, number, one in run
        ]
        messages.add(conn, f"{room}:{document.id}.{section}", room, rows)


def finish_replacing(conn: Connection, copies: Sequence[NewCopy]) -> None:
    for copy in copies:
        update(conn, copy.document, stamp=copy.stamp, digest=copy.digest)


def remove_chunks(conn: Connection, of: Sequence[StoredDocument], up_to: int | None = None) -> bool:
    """Remove a batch of some documents' chunks, up to a seq if given. Return whether more may remain."""
    query = select(_h.seq).where(_rows_of(of)).limit(messages.BATCH)
    if up_to is None:
        for document in of:  # so that after a kill, it is read again
            update(conn, document, stamp="", digest="")
    else:
        query = query.where(_h.seq <= up_to)
    seqs = list(conn.scalars(query))
    messages.delete(conn, seqs)
    return len(seqs) == messages.BATCH


def _rows_of(some: Sequence[StoredDocument]) -> ColumnElement[bool]:
    return _h.post_id.in_([document.post_id for document in some]) & (_h.kind == "document")
