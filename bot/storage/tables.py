"""The schema, the same on SQLite and PostgreSQL. Times are Unix seconds."""

from collections.abc import Callable
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Double,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    exists,
    literal_column,
    or_,
    text,
)

from bot.storage.kinds import KINDS, Traits

metadata = MetaData()

_SERIAL = BigInteger().with_variant(Integer, "sqlite")
_SPOKEN = "hidden_at IS NULL AND kind IN ('question', 'answer', 'talk')"
IS_QUESTION = text("kind = 'question'")


def _count(name: str) -> Column[int]:
    return Column(name, BigInteger, nullable=False, server_default="0")


def _time(name: str) -> Column[Any]:
    return Column(name, Double, nullable=False, server_default="0")


def _flag(name: str) -> Column[bool]:
    return Column(name, Boolean, nullable=False, server_default=text("false"))


def _partial_index(name: str, *columns: str, where: str) -> Index:
    return Index(name, *columns, sqlite_where=text(where), postgresql_where=text(where))


threads = Table(
    "threads",
    metadata,
    Column("id", Text, primary_key=True),
    Column("platform", Text, nullable=False),
    Column("space", Text),
    Column("parent", Text, index=True),
    Column("name", Text, nullable=False),
    Column("titled_by", Text),  # the person who wrote the name
    _flag("title_erased"),  # the name is not taken from the platform again
    Column("visibility", Text, nullable=False),
    _flag("private_thread"),
    Column("heard_id", Text),  # the newest message taken in
    _time("heard_at"),
    Column("gap_id", Text),  # messages after this one may have been missed
    _count("gaps"),  # tells one lost connection from the next
    Column("talk_id", Text),  # side talk is read from here on
    _time("forgotten_at"),  # nothing older is recalled or read back
    _time("erased_at"),  # how far `!restore` can move `forgotten_at` back
    _time("expired_until"),  # retention has erased everything up to here, so none of it is read back
    _time("seen_until"),  # a message up to here is a repeat, though its id has left `seen`
    _count("epoch"),  # rises when the past changes, which voids a summary under way
    Column("model", Text),
    Column("persona", Text),
    Column("persona_by", Text),
    Column("deleted_at", Double),  # on the platform
    Column("left_at", Double),  # the bot was removed from its server or workspace
    _flag("group_dm"),
    _time("archive_erased_at"),  # nothing older is archived again
    _count("unchecked"),  # the gaps since its window was last compared with the platform
    Column("skipped_gap_id", Text),  # a `gap_id` that could not be read, and no longer holds up new messages
    _count("last_source"),  # the highest number that a source has had in its conversation
)

archives = Table(  # a row for each room that has archived or imported messages, or may come to
    "archives",
    metadata,
    Column("channel", Text, primary_key=True),
    Column("choice", Boolean),  # by `!archive`; NULL leaves it to the settings
    _flag("active"),  # it is on, and reading its past has begun
    _time("since"),  # how far back its past is read
    _flag("announced"),
    _time("erasure_asked_at"),
    _time("sweep_due"),
    _time("swept_at"),  # when a sweep last finished; 0 if none has since it was turned on
    Column("sweep_problem", Text),  # why the latest sweep left a part unread
    _flag("files_announced"),  # the channel has been told that the text of its files is kept
)

sweeps = Table(  # the stretches that are still to be read
    "sweeps",
    metadata,
    Column("id", _SERIAL, primary_key=True),
    Column("channel", Text, nullable=False, index=True),
    Column("thread_id", Text, nullable=False),
    Column("kind", Text, nullable=False),  # see `sweeps.Kind`
    _time("since"),
    _time("until"),  # moves back as messages are read; once it meets `since`, a channel's threads are listed
    _count("failures"),
    _time("not_before"),
    Column("problem", Text),
    sqlite_autoincrement=True,
)

meta = Table("meta", metadata, Column("name", Text, primary_key=True), Column("value", Text, nullable=False))

people = Table(
    "people",
    metadata,
    Column("key", Text, primary_key=True),
    _flag("memory_off"),
    _flag("has_facts"),  # or had; most people have none, and their turns skip the store
    _time("erasure_asked_at"),
    _time("erased_at"),  # nothing older of theirs is read back
    _time("minute_start"),  # of the rate limit's current window
    _count("minute_count"),
    _time("command_minute_start"),
    _count("command_minute_count"),
    _time("exported_at"),
    _time("told_until"),  # they know of the limit that lifts then
    _count("reminders_set"),
    Column("memory_switched", JSON, nullable=False, server_default="[]"),  # each time `memory_off` changed
)

inbox = Table(
    "inbox",
    metadata,
    Column("id", _SERIAL, primary_key=True),
    Column("lane", Text, nullable=False, index=True),  # jobs of one lane, usually a thread, run in order
    Column("rank", Double, nullable=False),  # their order: a message's time on the platform
    Column("kind", Text, nullable=False),
    Column("payload", Text, nullable=False),
    Column("person", Text),
    Column("needs", Text),  # the platform, or one terminal's process, without which it cannot run
    Column("owner", Text, index=True),  # the process that runs it
    _time("lease"),  # until when that process, or the terminal, counts as alive
    _count("attempts"),  # also the fencing token
    _count("crashes"),
    _count("strikes"),  # failures: crashes while it ran alone, and errors of our own
    _time("paused_at"),  # it waits for its next attempt from this time...
    _time("not_before"),  # ...to this one
    Column("cancel", Text),
    Column("memo", Text),  # the result of its one step that must not be repeated
    sqlite_autoincrement=True,
)

seen = Table(  # platform message ids, without text
    "seen",
    metadata,
    Column("channel", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    _time("time"),
    _flag("erased"),
    Column("part_of", Text),  # for a later part of an answer, its first part
    sqlite_with_rowid=False,
)

history = Table(
    "history",
    metadata,
    Column("seq", _SERIAL, primary_key=True),  # the order of a thread
    Column("thread_id", Text, nullable=False),
    Column("room", Text, nullable=False),  # what searches as one: the channel, or a private thread
    Column("id", Text, nullable=False),
    Column("post_id", Text, index=True),  # its id on the platform
    Column("answers", Text),
    Column("kind", Text, nullable=False),
    Column("person", Text, index=True),  # who wrote it, or whom the bot answered
    Column("author", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("time", Double, nullable=False),
    Column("hidden_at", Double),  # by a `!forget` that can still be restored; 0 if it is being deleted
    Column("extra", JSON(none_as_null=True)),
    Column("title", Text),  # a document's, with its heading; a verified answer's question
    Column("part_of", BigInteger),  # for a chunk of a shared file, the seq of its message
    Column("files_due", Double),  # for an archived message with unread documents, when they can be read
    Index("history_id", "thread_id", "id", unique=True),
    Index("history_order", "thread_id", "seq"),
    _partial_index("history_hidden", "hidden_at", where="hidden_at IS NOT NULL"),
    # A turn finds its thread's last messages without passing over any number of hidden or archived ones.
    _partial_index("history_spoken", "thread_id", "seq", where=_SPOKEN),
    _partial_index("history_archive", "room", "seq", where="kind IN ('archived', 'imported', 'asked')"),
    _partial_index("history_questions", "seq", where=IS_QUESTION.text),
    _partial_index("history_verified", "room", where="kind = 'verified'"),
    _partial_index("history_parts", "part_of", where="part_of IS NOT NULL"),
    _partial_index("history_files_due", "files_due", where="files_due IS NOT NULL"),
    Index("history_time", "thread_id", "time", "seq"),
    sqlite_autoincrement=True,
)

answer_sources = Table(
    "answer_sources",
    metadata,
    Column("answer", BigInteger, primary_key=True),  # its seq in `history`
    Column("position", BigInteger, primary_key=True),
    Column("number", BigInteger),  # under which the model could cite it
    Column("ref", Text, nullable=False),  # a `SourceRef`, as JSON
    _flag("cited"),
    Column("cited_channel", Text),  # of cited messages, to find the answer when one of them is deleted
    _partial_index("answer_sources_cited", "cited_channel", where="cited_channel IS NOT NULL"),
    sqlite_with_rowid=False,
)

votes = Table(  # a row for each 👍 or 👎 that stands on a part of an answer
    "votes",
    metadata,
    Column("channel", Text, primary_key=True),
    Column("post_id", Text, primary_key=True),
    Column("person", Text, primary_key=True, index=True),
    Column("emoji", Text, primary_key=True),
    Column("answer", BigInteger, index=True),  # its seq in `history`; NULL while it is being written
    _time("time"),
)

resets = Table(  # each `!forget`; the messages to the bot that it took are not archived again
    "resets",
    metadata,
    Column("thread_id", Text, primary_key=True),
    Column("person", Text, primary_key=True),  # whose it took: its sender's, or if empty, everyone's
    Column("time", Double, primary_key=True),
)

removals = Table(  # messages that count as hidden or deleted, but whose rows are not all changed yet
    "removals",
    metadata,
    Column("id", _SERIAL, primary_key=True),
    Column("thread_id", Text),  # each of these three is NULL for "any"
    Column("person", Text),
    Column("older_than", Double),
    Column("after_seq", BigInteger, nullable=False),  # moves on with each batch
    Column("upto_seq", BigInteger, nullable=False),
    Column("hide_at", Double),  # NULL: they are deleted
    Column("part", Text),  # a `removals.Part`, or NULL for all
    sqlite_autoincrement=True,
)


usage = Table(
    "usage",
    metadata,
    Column("day", Text, primary_key=True),  # ISO date, UTC
    Column("person", Text, primary_key=True),
    Column("thread_id", Text, primary_key=True),
    Column("model", Text, primary_key=True),
    Column("space", Text),
    _count("input_tokens"),
    _count("output_tokens"),
    _count("cached_tokens"),  # of the input
    _count("reasoning_tokens"),  # of the output
    _count("cache_write_tokens"),  # of the input
    sqlite_with_rowid=False,
)

reminders = Table(
    "reminders",
    metadata,
    Column("person", Text, primary_key=True),
    Column("number", BigInteger, primary_key=True),
    Column("place", JSON, nullable=False),  # as it was when the reminder was set
    Column("thread_id", Text, nullable=False),
    Column("source", Text, nullable=False),  # the message that asked for it
    Column("text", Text, nullable=False),
    Column("due", Double, nullable=False, index=True),
    Column("cron", Text),
    Column("zone", Text, nullable=False),
    Column("kind", Text, nullable=False, server_default="reminder"),  # or "task": the model acts on its text
    Column("author", Text, nullable=False, server_default=""),  # the person's name
    _count("failures"),  # of a task, in a row
)

blocks = Table(
    "blocks", metadata, Column("person", Text, primary_key=True), Column("space", Text, primary_key=True)
)

pauses = Table("pauses", metadata, Column("space", Text, primary_key=True))

sources = Table(  # of knowledge
    "sources",
    metadata,
    Column("name", Text, primary_key=True),
    Column("location", Text, nullable=False),  # the path or address that the settings gave
    _time("read_at"),  # 0 while it is being read
    Column("problem", Text),
)

documents = Table(
    "documents",
    metadata,
    Column("id", _SERIAL, primary_key=True),
    Column("source", Text, nullable=False),
    Column("address", Text, nullable=False),
    Column("stamp", Text, nullable=False, server_default=""),  # changes when the file or page may have
    Column("digest", Text, nullable=False, server_default=""),  # of its chunks; empty unless all are stored
    Column("problem", Text),
    Index("documents_address", "source", "address", unique=True),
    sqlite_autoincrement=True,
)

approvals = Table(
    "approvals",
    metadata,
    Column("id", _SERIAL, primary_key=True),
    Column("thread_id", Text, nullable=False, index=True),
    Column("person", Text, nullable=False),
    Column("source", Text, nullable=False),  # the message that led to it
    Column("tool", Text, nullable=False),
    Column("arguments", JSON, nullable=False),
    Column("expires", Double, nullable=False),
    Column("decided_by", Text),  # the `!approve` or `!deny` message; set before the tool runs
    Column("result", Text),
    sqlite_autoincrement=True,
)

turn_times = Table(
    "turn_times",
    metadata,
    Column("day", Text, primary_key=True),
    Column("milliseconds", BigInteger, primary_key=True),
    _count("turns"),
    sqlite_with_rowid=False,
)

failures = Table(
    "failures",
    metadata,
    Column("id", _SERIAL, primary_key=True),
    Column("time", Double, nullable=False),
    Column("thread_id", Text, nullable=False),  # or another lane
    Column("cause", Text, nullable=False),
    sqlite_autoincrement=True,
)


def _kinds(where: Callable[[Traits], bool]) -> ColumnElement[bool]:
    """Selects rows by kind, with literals, so that the planner can match it with a partial index."""
    return history.c.kind.in_([literal_column(f"'{kind}'") for kind, it in KINDS.items() if where(it)])


IS_SPOKEN = _kinds(lambda it: it.spoken)
IN_ARCHIVE = _kinds(lambda it: it.in_archive)
FROM_PLATFORM = _kinds(lambda it: it.from_platform)
IN_CONVERSATION = _kinds(lambda it: not it.outlasts_forget)
IS_ANSWER = history.c.kind == literal_column("'answer'")  # a parameter makes SQLite plan each run anew
IS_VERIFIED = history.c.kind == literal_column("'verified'")
IS_FILE = history.c.part_of.is_not(None)

_IN_ITS_THREAD = removals.c.thread_id.is_(None) | (removals.c.thread_id == history.c.thread_id)
_BEING_REMOVED = (
    exists()
    .where(
        or_(
            removals.c.part.is_(None) & _IN_ITS_THREAD,
            (removals.c.part == "conversation") & _IN_ITS_THREAD & IN_CONVERSATION,
            (removals.c.part == "spoken") & _IN_ITS_THREAD & IS_SPOKEN,
            (removals.c.part == "archive")
            & (removals.c.thread_id == history.c.room)
            & (IN_ARCHIVE | IS_FILE),
        ),
        removals.c.person.is_(None) | (removals.c.person == history.c.person),
        removals.c.older_than.is_(None) | ((removals.c.older_than > history.c.time) & ~IS_VERIFIED),
        removals.c.after_seq < history.c.seq,
        removals.c.upto_seq >= history.c.seq,
    )
    .correlate(history)
)

# Conditions on a row of `history`.
VISIBLE = history.c.hidden_at.is_(None) & ~_BEING_REMOVED
BEING_HIDDEN = _BEING_REMOVED.where(removals.c.hide_at.is_not(None))
NOT_BEING_ERASED = ~_BEING_REMOVED.where(removals.c.hide_at.is_(None))
