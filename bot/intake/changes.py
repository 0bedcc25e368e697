"""Edits and deletions on the platform. They reach the inbox at once, and history before the next turn."""

import time
from dataclasses import replace

from adapters.base import Changed, Incoming, Presence
from adapters.ids import platform_of
from bot.archive import keeping, planning
from bot.commands.run import parse
from bot.jobs import ChangeJob, MessageJob, QuestionJob
from bot.storage import Connection, answer_sources, archives, history, inbox, seen, threads, verified
from bot.storage.engine import lock
from bot.threads import attachments
from bot.threads.retraction import change_questions, retract


def apply(conn: Connection, change: Changed) -> None:
    """Queue the change in each lane that holds one of the messages, or may be reading it."""
    thread = threads.get(conn, change.channel)
    channel = thread.place.channel if thread else change.channel
    ids = seen.first_parts(conn, channel, change.ids)
    copies, files = history.posted_in(conn, change.channel, ids), tuple(one.ref for one in change.attachments)
    lanes = {copy.thread_id for copy in copies}
    lanes.update(threads.busy_in(conn, change.channel))
    for lane in sorted(lanes):
        lock(conn, lane)
        for entry in inbox.in_lane(conn, lane):
            if isinstance(entry.job, MessageJob):
                _change_waiting(conn, entry, entry.job, change)
        inbox.add(
            conn,
            lane,
            ChangeJob(tuple(ids), change.text, change.live, files),
            rank=inbox.FRONT,
            needs=platform_of(lane),
        )
    loses_document = any(
        attachments.documents(attachments.removed(copy.extra, change.attachments))
        for copy in (*copies, *archives.copies(conn, channel, ids))
        if copy.kind != "imported"
    )
    keeping.apply_change(conn, channel, change)
    if change.text is None or loses_document:  # an answer that cites the message may have opened its file
        retract(conn, answer_sources.citing_posts(conn, channel, ids, but_files=files))
    if change.text is not None:
        _edit_verified(conn, [channel, change.channel], ids, change.text)
    change_questions(conn, [channel, change.channel], ids, change.text)
    planning.recheck_edit(conn, channel, change)


def apply_absence(conn: Connection, absence: Presence) -> None:
    """The messages of a deleted channel or thread are deleted with it, though no event says so."""
    threads.note_presence(conn, absence, time.time())
    retract(conn, answer_sources.citing_place(conn, absence.where))


def _edit_verified(conn: Connection, rooms: list[str], ids: list[str], text: str) -> None:
    """A verified answer follows an edit by the person who verified it. Anyone else's edit takes it back."""
    parsed = parse(text)
    words = (parsed.argument if parsed and parsed.command.name == "verify" else text).strip()
    for answer in verified.quoting_posts(conn, rooms, ids):
        if answer.details.get("post") in ids and words != answer.text.strip():
            if words and "written_by" not in answer.details:
                history.edit(conn, answer.seq, words)
            else:
                retract(conn, [answer.seq])


def _change_waiting(conn: Connection, entry: inbox.Entry, job: MessageJob, change: Changed) -> None:
    message = _with_changed_quote(job.message, change)
    if message.id in change.ids and not entry.running and _passes_on_text(job):
        if change.text is None or _command_name(change.text) != _command_name(message.text):
            inbox.withdraw(conn, entry)
            seen.erase(conn, message.place.channel, [message.id], message.time)
            return
        message = replace(message, text=change.text, attachments=change.attachments)
    if message != job.message:
        inbox.rewrite(conn, entry, replace(job, message=message))


def _with_changed_quote(message: Incoming, change: Changed) -> Incoming:
    quote = message.replies_to
    if quote is None or quote.id not in change.ids:
        return message
    if change.text is None:
        return replace(message, replies_to=None)
    return replace(message, replies_to=replace(quote, text=change.text, attachments=change.attachments))


def _passes_on_text(job: MessageJob) -> bool:
    """Whether a waiting job follows its message's edits. A `!forget` that is deleted must still forget."""
    parsed = parse(job.message.text)
    return isinstance(job, QuestionJob) or bool(parsed and "TEXT" in parsed.command.takes)


def _command_name(text: str) -> str | None:
    parsed = parse(text)
    return parsed.command.name if parsed else None
