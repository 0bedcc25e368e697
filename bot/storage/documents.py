"""The knowledge sources and their documents.

A document's text is kept in `history`, so that one index and one ranking serve it and the messages. A source
is a room there, a section is a thread, and each row has the document's `post_id`.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TypedDict, Unpack

from sqlalchemy import Connection, select

from bot.config.knowledge import Origin
from bot.rooms import knowledge_room
from bot.storage import history as messages
from bot.storage.tables import documents, history, sources
from bot.storage.upsert import upsert

_c = documents.c


@dataclass(frozen=True)
class Source:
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


class Changes(TypedDict, total=False):
    stamp: str
    digest: str
    problem: str | None


def all_sources(conn: Connection) -> dict[str, Source]:
    return {row.name: Source(*row) for row in conn.execute(select(sources))}


def save_source(conn: Connection, source: Source) -> None:
    conn.execute(upsert(conn, sources, replace=("location", "read_at", "problem")), vars(source))


def delete_source(conn: Connection, name: str) -> None:
    conn.execute(sources.delete().where(sources.c.name == name))


def of_source(conn: Connection, source: str) -> dict[str, Document]:
    """By address."""
    rows = conn.execute(select(documents).where(_c.source == source).order_by(_c.address))
    return {row.address: Document(*row) for row in rows}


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


def remove_chunks(conn: Connection, document: Document) -> bool:
    """Remove one batch, and return whether more may remain."""
    update(conn, document, stamp="", digest="")  # so that after a kill, it is read again
    its_rows = (history.c.post_id == document.post_id, history.c.kind == "document")
    seqs = list(conn.scalars(select(history.c.seq).where(*its_rows).limit(messages.BATCH)))
    messages.delete(conn, seqs)
    return len(seqs) == messages.BATCH
