"""The text of files that were shared in archived messages, and which are still to be read."""

from collections.abc import Collection, Sequence
from typing import TypedDict

from sqlalchemy import Connection, select

from adapters.base import Attachment
from bot.storage import history as messages
from bot.storage.documents import Chunk
from bot.storage.history import Message
from bot.storage.tables import IS_FILE, VISIBLE, archives, history, threads

_a, _h, _t = archives.c, history.c, threads.c
_ACTIVE = (
    select(_a.channel)
    .join(threads, _t.id == _a.channel)
    .where(_a.active, _t.deleted_at.is_(None), _t.left_at.is_(None))
)


class FileDetails(TypedDict):
    """The `extra` of a file's chunk."""

    post: str | None  # its message's id on the platform
    file: str  # as in `Attachment.ref`
    name: str


def unannounced(conn: Connection, platform: str) -> list[str]:
    """The channels that have been told of their archive, and not yet that it keeps files."""
    return list(conn.scalars(_ACTIVE.where(_t.platform == platform, _a.announced, ~_a.files_announced)))


def next_due(conn: Connection, platform: str, now: float) -> Message | None:
    """The newest message with unread files, of the channels that have been told."""
    told = _h.room.concat("").in_(_ACTIVE.where(_t.platform == platform, _a.files_announced))
    query = select(history).where(_h.files_due <= now, told, VISIBLE).order_by(_h.files_due.desc())
    return next(iter(messages.fetch(conn, query.limit(1))), None)


def set_due(conn: Connection, message: int, due: float | None) -> None:
    conn.execute(history.update().where(_h.seq == message).values(files_due=due))


def lock_message(conn: Connection, seq: int) -> Message | None:
    """Get a visible message, which then stays as it is until the transaction ends."""
    query = select(history).where(_h.seq == seq, VISIBLE).with_for_update(of=history)
    return next(iter(messages.fetch(conn, query)), None)


def add(conn: Connection, message: Message, file: Attachment, chunks: Sequence[Chunk]) -> None:
    details = FileDetails(post=message.post_id, file=file.ref, name=file.name)
    rows = [
        messages.NewMessage(
            f"file:{message.post_id}:{file.ref}:{number}",
            "asked_file" if message.kind == "asked" else "file",
            message.person,
            message.author,
            chunk.text,
            message.time,
            extra=dict(details),
            title=chunk.title,
            part_of=message.seq,
        )
        for number, chunk in enumerate(chunks)
    ]
    messages.add(conn, message.thread_id, message.room, rows)


def chunks_in(conn: Connection, seqs: Collection[int]) -> list[Message]:
    """The visible chunks of these messages' files, in order."""
    chunks = messages.fetch(conn, select(history).where(_h.part_of.in_(seqs), VISIBLE)) if seqs else []
    return sorted(chunks, key=lambda chunk: chunk.seq)


def keep_only(conn: Connection, message: int, refs: Collection[str]) -> None:
    """Delete the text of a message's other files."""
    rows = conn.execute(select(_h.seq, _h.extra).where(_h.part_of == message)).all()
    messages.delete(conn, [row.seq for row in rows if row.extra["file"] not in refs])


def any_trace(conn: Connection) -> bool:
    """Whether any text is kept, or any channel was told that it would be."""
    traces = select(_h.part_of).where(IS_FILE), select(_a.channel).where(_a.files_announced)
    return any(conn.scalar(select(query.exists())) for query in traces)


def drop_batch(conn: Connection) -> bool:
    """Delete a batch of chunks, and return whether there were any.

    Their files are marked as unread, and every channel as not yet told that files are kept.
    """
    conn.execute(archives.update().where(_a.files_announced).values(files_announced=False))
    rows = conn.execute(select(_h.seq, _h.part_of).where(IS_FILE).limit(messages.BATCH)).all()
    conn.execute(history.update().where(_h.seq.in_({row.part_of for row in rows})).values(files_due=0))
    messages.delete(conn, [row.seq for row in rows])
    return bool(rows)
