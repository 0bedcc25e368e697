"""Everything said in each thread. Changes go through here or `removals`, to keep the word index in step."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from sqlalchemy import ColumnElement, Connection, Executable, bindparam, exists, func, select, tuple_

from bot.rooms import VERIFIED
from bot.storage import index
from bot.storage.engine import upsert
from bot.storage.kinds import KINDS
from bot.storage.kinds import Kind as Kind
from bot.storage.tables import (
    FROM_PLATFORM,
    IN_ARCHIVE,
    IN_CONVERSATION,
    IS_FILE,
    IS_SPOKEN,
    NOT_BEING_ERASED,
    VISIBLE,
    answer_sources,
    history,
    threads,
    votes,
)

Extra = dict[str, Any]

BATCH = 250  # rows that bulk work changes in one transaction

_c = history.c
_twin = history.alias().c
_DOUBLE = FROM_PLATFORM & exists().where(  # an archived copy of a message that the conversation has
    _twin.thread_id == _c.thread_id, _twin.id == _c.post_id, _twin.hidden_at.is_(None)
)
_LISTED = VISIBLE & ~_DOUBLE & ~IS_FILE  # each message of a thread, once
_SPOKEN = VISIBLE & IS_SPOKEN  # what a window or a summary is made of
_IN_THREAD = _c.thread_id == bindparam("thread")
_THE_MESSAGE = _IN_THREAD & (_c.id == bindparam("message"))

_LATEST = (
    select(_c.seq, _c.extra, VISIBLE.label("visible"))
    .where(_IN_THREAD, _c.hidden_at.is_(None), IS_SPOKEN)
    .order_by(_c.seq.desc())
    .limit(bindparam("most"))
)
_SET_POST = history.update().where(_THE_MESSAGE)
_POSITION = select(_c.seq).where(_THE_MESSAGE).correlate(None).scalar_subquery()
_FROM_ON = select(_c.seq, _c.post_id).where(_IN_THREAD, _SPOKEN, _c.seq >= _POSITION)
_WITH_IDS = select(history).where(_IN_THREAD, _c.id.in_(bindparam("ids", expanding=True)))
_BY_SEQ = select(history).where(_c.seq.in_(bindparam("seqs", expanding=True)))


@dataclass(frozen=True)
class NewMessage:
    id: str
    kind: Kind
    person: str | None
    author: str
    text: str
    time: float
    post_id: str | None = None
    answers: str | None = None
    extra: Extra | None = None
    title: str | None = None
    part_of: int | None = None
    files_due: float | None = field(default=None, compare=False)


@dataclass(frozen=True, kw_only=True)
class Message(NewMessage):
    seq: int
    thread_id: str
    room: str
    hidden_at: float | None

    @property
    def in_archive(self) -> bool:
        return KINDS[self.kind].in_archive

    @property
    def is_spoken(self) -> bool:
        return KINDS[self.kind].spoken

    @property
    def link(self) -> str | None:
        """Where a document is published, or the message that a verified answer was made of."""
        return self.details.get("link") if self.is_document or self.is_verified else None

    @property
    def details(self) -> Extra:
        return self.extra or {}

    @property
    def home(self) -> str:
        """The room where it was said, which for a verified answer is not the one that it is kept in."""
        return self.room.removeprefix(VERIFIED)

    @property
    def is_verified(self) -> bool:
        return self.kind == "verified"

    @property
    def is_file(self) -> bool:
        """Whether it is a chunk of a shared file. Its details are then a `FileDetails`."""
        return self.part_of is not None

    @property
    def post(self) -> str | None:
        """The platform's id of the message, or of the one that a file was shared in."""
        return self.details["post"] if self.is_file else self.post_id

    def with_bases(self) -> list[Self]:
        """The message, and stand-ins for a file's message or for a verified answer's people and sources.

        `rests_on` holds the fields in which each differs from the answer: where it lies, and whose it is.
        """
        if self.is_file:
            kind: Kind = "asked" if self.kind == "asked_file" else "archived"
            return [self, replace(self, kind=kind, post_id=self.post, part_of=None)]
        bases = self.details.get("rests_on", ()) if self.is_verified else ()
        return [self, *(replace(self, **{"person": None, "extra": None} | basis) for basis in bases)]

    @property
    def declined(self) -> str | None:
        """Why the bot left a question unanswered that did not address it."""
        return self.details.get("declined") if self.kind == "question" else None

    @property
    def is_chunk(self) -> bool:
        """Whether it is a part of a document or of a shared file."""
        return self.is_document or self.is_file

    @property
    def is_document(self) -> bool:
        return self.kind == "document"

    @property
    def is_own(self) -> bool:
        """Whether the bot wrote it, here or where it was exported from."""
        return self.kind == "answer" or (self.kind == "imported" and bool(self.details.get("bot")))


def add(
    conn: Connection, thread_id: str, room: str, messages: Sequence[NewMessage], *, searchable: bool = True
) -> int:
    """Append the messages whose ids are new in the thread, and return how many that was."""
    rows = [{"thread_id": thread_id, "room": room, **vars(message)} for message in messages]
    seqs = conn.scalars(upsert(conn, history), rows).all() if rows else []
    index.add(conn, seqs if searchable else ())
    return len(seqs)


def index_latest(conn: Connection, thread_id: str, most: int) -> None:
    """Index a thread's latest messages, for those that were added with `searchable` off."""
    index.add(conn, list(conn.scalars(_LATEST, {"thread": thread_id, "most": most})))


def set_post(conn: Connection, thread_id: str, message_id: str, post_id: str) -> None:
    conn.execute(_SET_POST, {"thread": thread_id, "message": message_id, "post_id": post_id})


def edit(conn: Connection, seq: int, text: str) -> None:
    index.remove(conn, [seq])
    conn.execute(history.update().where(_c.seq == seq).values(text=text))
    index.add(conn, [seq])


def delete(conn: Connection, seqs: Sequence[int]) -> None:
    """Delete a few messages, with the text of their files. `removals` takes any number."""
    if seqs:
        if parts := list(conn.scalars(select(_c.seq).where(_c.part_of.in_(seqs)))):
            index.remove(conn, parts)
            conn.execute(history.delete().where(_c.part_of.in_(seqs)))
        index.remove(conn, seqs)
        conn.execute(answer_sources.delete().where(answer_sources.c.answer.in_(seqs)))
        conn.execute(votes.delete().where(votes.c.answer.in_(seqs)))
        conn.execute(history.delete().where(_c.seq.in_(seqs)))


def hide_for_good(conn: Connection, seqs: Sequence[int]) -> None:
    """Take messages out of every reader's sight, ahead of their deletion."""
    conn.execute(history.update().where(_c.seq.in_(seqs)).values(hidden_at=0))


def fetch(conn: Connection, query: Executable, parameters: dict[str, Any] | None = None) -> list[Message]:
    """Run a query for whole rows of `history`."""
    return [Message(**row._asdict()) for row in conn.execute(query, parameters)]


def get(conn: Connection, thread_id: str, message_id: str) -> Message | None:
    return _newest(conn, thread_id, VISIBLE, _c.id == message_id)


def get_post(conn: Connection, thread_id: str, post_id: str) -> Message | None:
    posted = fetch(conn, select(history).where(_c.post_id == post_id, VISIBLE, ~FROM_PLATFORM))
    return next((message for message in posted if message.thread_id == thread_id), None)


def last_question(conn: Connection, thread_id: str) -> Message | None:
    return _newest(conn, thread_id, _SPOKEN, _c.kind == "question")


def last_answer(conn: Connection, thread_id: str) -> Message | None:
    """A thread's latest answer to a question. A reminder does not count."""
    return _newest(conn, thread_id, _SPOKEN, _c.kind == "answer", _c.answers.is_not(None))


def with_ids(conn: Connection, thread_id: str, ids: Collection[str]) -> list[Message]:
    """A thread's messages with these ids, hidden ones included."""
    return fetch(conn, _WITH_IDS, {"thread": thread_id, "ids": list(ids)})


def with_seqs(conn: Connection, seqs: Sequence[int]) -> list[Message]:
    """The messages with these seqs, in the order given."""
    found = {one.seq: one for one in fetch(conn, _BY_SEQ, {"seqs": seqs})}
    return [found[seq] for seq in seqs if seq in found]


def known_as(conn: Connection, thread_id: str, ids: Collection[str]) -> list[Message]:
    """The visible messages of a thread with these ids, and those of any thread with these post ids."""
    by_id, by_post = (_c.thread_id == thread_id) & _c.id.in_(ids), _c.post_id.in_(ids)
    return [one for way in (by_id, by_post) for one in fetch(conn, select(history).where(way, VISIBLE))]


def posted_in(
    conn: Connection, channel: str, post_ids: Collection[str], *, only_visible: bool = False
) -> list[Message]:
    """Every copy of these platform messages in a channel and its threads, but for the archive's."""
    query = select(history, threads.c.parent).join(threads, threads.c.id == _c.thread_id)
    query = query.where(~FROM_PLATFORM, _c.post_id.in_(post_ids))
    rows = conn.execute(query.where(VISIBLE) if only_visible else query)
    return [
        Message(**{name: getattr(row, name) for name in _c.keys()})  # noqa: SIM118 (not a dict)
        for row in rows
        if channel in (row.thread_id, row.parent)  # in SQL, this would make the planner scan the channel
    ]


def newest_spoken(conn: Connection, thread_id: str, after: int, limit: int) -> list[Message]:
    """A thread's spoken messages after a position, the newest first."""
    query = select(history).where(_c.thread_id == thread_id, _SPOKEN, _c.seq > after)
    return fetch(conn, query.order_by(_c.seq.desc()).limit(limit))


def spoken_between(
    conn: Connection, thread_id: str, after: int, before_ids: Collection[str], limit: int
) -> list[Message]:
    """The spoken messages from a position up to the first of some ids, or to the end if none follows."""
    ends = [message.seq for message in with_ids(conn, thread_id, before_ids) if message.seq > after]
    query = select(history).where(_c.thread_id == thread_id, _SPOKEN, _c.seq > after)
    query = query.where(_c.seq < min(ends)) if ends else query
    return fetch(conn, query.order_by(_c.seq).limit(limit))


def spoken_from(conn: Connection, thread_id: str, message_id: str) -> dict[int, str | None]:
    """The post ids, by position, of a message and of all that was spoken after it."""
    return {
        row.seq: row.post_id for row in conn.execute(_FROM_ON, {"thread": thread_id, "message": message_id})
    }


def latest_extras(conn: Connection, thread_id: str, limit: int) -> list[Extra]:
    """The `extra` of each of a thread's latest messages, the newest first."""
    rows = conn.execute(_LATEST, {"thread": thread_id, "most": limit})
    return [(row.visible and row.extra) or {} for row in rows]


def with_files(conn: Connection, thread_id: str) -> list[Message]:
    """A thread's spoken messages that carry files, the newest first."""
    has_files = _c.extra["files"].as_string().is_not(None)
    query = select(history).where(_c.thread_id == thread_id, _SPOKEN, has_files)
    return fetch(conn, query.order_by(_c.seq.desc()))


def set_extra(conn: Connection, seq: int, extra: Extra) -> None:
    conn.execute(history.update().where(_c.seq == seq).values(extra=extra))


def of_thread(conn: Connection, thread_id: str) -> Iterator[Message]:
    return _by_pages(conn, _c.thread_id == thread_id, _LISTED)


def page_before(conn: Connection, thread_id: str, seq: int, limit: int) -> list[Message]:
    """The page before a message, the newest first; or the last page, if there is no such message."""
    query = select(history).where(_c.thread_id == thread_id, _LISTED)
    for message in with_seqs(conn, [seq]):
        query = query.where(tuple_(_c.time, _c.seq) < (message.time, message.seq))
    return fetch(conn, query.order_by(_c.time.desc(), _c.seq.desc()).limit(limit))


def of_person(conn: Connection, person: str) -> Iterator[Message]:
    """A person's messages and the answers to them, with what `!forget` has hidden but could bring back."""
    return _by_pages(conn, _c.person == person, NOT_BEING_ERASED, ~_DOUBLE)


def count(conn: Connection, thread_id: str) -> int:
    return conn.scalar(select(func.count()).where(_c.thread_id == thread_id, _LISTED)) or 0


def count_of_person(conn: Connection, person: str, until: float | None = None) -> int:
    """How many of a person's messages are stored, visible or not. An archive's copy does not count again."""
    query = select(_c.room, func.coalesce(_c.post_id, _c.id)).where(_c.person == person, ~IS_FILE).distinct()
    query = query if until is None else query.where(_c.time <= until)
    return conn.scalar(select(func.count()).select_from(query.subquery())) or 0


def first_in_conversation(conn: Connection, thread_id: str, person: str) -> int | None:
    """The first seq of a thread's spoken messages and of the archive's copies of a person's questions."""
    theirs = IN_CONVERSATION & (IS_SPOKEN | (_c.person == person))
    query = select(_c.seq).where(_c.thread_id == thread_id, VISIBLE, theirs)
    return conn.scalars(query.order_by(_c.seq).limit(1)).first()


def opened_by(conn: Connection, thread_id: str) -> str | None:
    """Who wrote a thread's first stored message."""
    return conn.scalars(select(_c.person).where(_c.thread_id == thread_id).order_by(_c.time).limit(1)).first()


def has_archived(conn: Connection, thread_id: str) -> bool:
    return _newest(conn, thread_id, VISIBLE, IN_ARCHIVE) is not None


def has_others_than(conn: Connection, thread_id: str, person: str) -> bool:
    """Whether a thread's conversation holds anyone else's messages."""
    return _newest(conn, thread_id, _SPOKEN, _c.person.is_distinct_from(person)) is not None


def last_written(conn: Connection, person: str) -> float:
    """The platform's time of a person's newest message."""
    theirs = (_c.person == person, _c.kind.in_(("question", "talk", "archived", "asked", "verified")))
    return conn.scalar(select(func.max(_c.time)).where(*theirs)) or 0


def last_name(conn: Connection, person: str) -> str | None:
    written = select(_c.author).where(_c.person == person, _c.kind != "answer")
    return conn.scalars(written.order_by(_c.seq.desc()).limit(1)).first()


def threads_of_person(conn: Connection, person: str) -> list[str]:
    return list(conn.scalars(select(_c.thread_id).where(_c.person == person).distinct()))


def threads_older_than(conn: Connection, time: float) -> list[str]:
    """The threads that hold a message from before a time."""
    old = (_c.time < time, _c.kind.not_in(("document", "verified")), NOT_BEING_ERASED)
    return list(conn.scalars(select(_c.thread_id).where(*old).distinct()))


def _newest(conn: Connection, thread_id: str, *conditions: ColumnElement[bool]) -> Message | None:
    query = select(history).where(_c.thread_id == thread_id, *conditions)
    return next(iter(fetch(conn, query.order_by(_c.seq.desc()).limit(1))), None)


def _by_pages(conn: Connection, *conditions: ColumnElement[bool]) -> Iterator[Message]:
    """No cursor or transaction stays open while the caller waits: that would keep deleted text on disk."""
    after, query = 0, select(history).where(*conditions).order_by(_c.seq).limit(BATCH)
    while page := fetch(conn, query.where(_c.seq > after)):
        conn.rollback()
        yield from page
        after = page[-1].seq
