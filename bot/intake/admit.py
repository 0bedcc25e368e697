"""The one transaction that recognises a repeated message, applies the limits, and stores its job."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import structlog

from adapters.base import Adapter, Incoming, Posted
from bot import jobs
from bot.archive.capture import as_posted
from bot.commands.call import people_named
from bot.commands.run import Parsed, parse
from bot.config import access
from bot.config.settings import Settings
from bot.intake import immediate, notices
from bot.jobs import CommandJob, MessageJob, QuestionJob
from bot.privacy.keep import without_erased_quote, without_refused_title
from bot.storage import Connection, activity, inbox, seen, threads
from bot.storage.engine import lock
from bot.storage.moderation import standing
from bot.usage import limits

log = structlog.get_logger()

Archive = Callable[[Connection, Sequence[Posted]], None]
"""Keeps the messages that are in an archived place."""

QUEUE_FULL = (
    "I have too many messages waiting, so I will not answer this one. Please send it again in a moment."
)
NOT_ALLOWED = "You are not allowed to use this bot here."
PAUSED = "I am paused here. An admin can end that with `!resume`."
FORGET_IS_FOR_ADMINS = (
    "Only an admin can reset a channel's conversation. `!undo` takes back your last exchange, "
    "and `!forget me` erases all of your own."
)


class Admission:
    """Takes one message in. `served` is False for a stranger's, and None if that could not be checked."""

    def __init__(
        self, message: Incoming, settings: Settings, needs: str, may_have_gap: bool, served: bool | None
    ) -> None:
        self._served = served
        self._settings = settings
        self._needs = needs
        self._may_have_gap = may_have_gap and settings.limits.catch_up_hours > 0
        self._lane = message.place.thread_id
        self._parsed = parse(message.text, slash=message.address.token is not None)
        # A command is always meant for the bot.
        self._message = replace(message, unasked=False) if self._parsed else message
        self._command = self._parsed.command.name if self._parsed else None
        self._is_data_request = bool(self._parsed and self._parsed.is_data_request)
        self._is_admin = access.is_admin(message.author, settings.access)
        self._is_staffs_block = self._command in immediate.BLOCKING and access.is_staff(
            message.author, settings.access
        )
        self._targets: immediate.Targets = {}
        in_strangers_server = served is False and message.place.space is not None
        self._allowed = self._is_data_request or (
            access.is_allowed(message.author, message.place, settings.access) and not in_strangers_server
        )

    @property
    def is_ignored(self) -> bool:
        """Whether the sender is not allowed, and so gets no reply. A slash command must always have one."""
        return not (self._allowed or self._message.address.token)

    async def look_up(self, adapter: Callable[[str], Adapter]) -> None:
        """Ask the platform what `decide` will need to know. Staff may not block or unblock their own kind."""
        message, space = self._message, self._message.place.space
        if self._parsed and space and self._is_staffs_block and not self._is_admin:
            people = people_named(message, self._parsed.argument)
            self._targets = await adapter(space).members(people, space, paced=False)

    def decide(self, conn: Connection, archive: Archive) -> None:
        """Archive the message, and then turn it away, act on it at once, or queue its job."""
        lock(conn, self._lane)
        if (message := self._note_if_new(conn)) is None:
            return
        if self._served and message.address.message_id and not self._parsed:
            archive(conn, [as_posted(message)])
        if not self._allowed:
            self._tell(conn, NOT_ALLOWED)
        elif (sentence := self._held_back(conn, message)) is not None:
            self._tell(conn, sentence)
        elif self._command == "stop":
            self._stop(conn, message)
        elif self._parsed and self._command in immediate.MODERATING:
            self._moderate(conn, message, self._parsed)
        else:
            self._queue(conn, message)

    def _queue(self, conn: Connection, message: Incoming) -> None:
        job = CommandJob(message, self._parsed.command.uses_model) if self._parsed else QuestionJob(message)
        if (refusal := self._refusal(conn, job)) is not None:
            if message.unasked:
                cause = "Too many messages were waiting." if refusal == QUEUE_FULL else refusal
                activity.add_failure(conn, self._lane, f"A post went unanswered. {cause}")
            self._tell(conn, refusal)
            return
        if self._parsed and self._parsed.is_reset:
            job = immediate.reset(conn, message)
        # A data request must not wait behind messages that a failed look-up delays.
        lane = f"requests:{self._lane}" if self._is_data_request and self._served is None else self._lane
        inbox.add(conn, lane, job, rank=message.time, person=message.author.key, needs=self._needs)

    def _note_if_new(self, conn: Connection) -> Incoming | None:
        """Return the message as it may be stored, or None if it is a repeat."""
        message, place = self._message, self._message.place
        thread = threads.get(conn, self._lane)
        channel = threads.get(conn, place.parent) if place.parent else thread
        if thread and not message.address.message_id:
            # A slash command may be stamped by a clock that is behind the platform's.
            message = replace(message, time=max(message.time, thread.heard_at))
        elif channel and message.time <= channel.seen_until:
            return None
        if not seen.is_new(conn, place.channel, message.id, message.time):
            return None
        message = without_refused_title(conn, self._settings, message)
        thread = thread or threads.ensure(conn, message.place)
        threads.note_message(conn, thread, message, may_have_gap=self._may_have_gap)
        return without_erased_quote(conn, self._settings, message)

    def _held_back(self, conn: Connection, message: Incoming) -> str | None:
        """The reply to a message that a block or pause holds back. Empty if its author is not to be told."""
        now = standing(conn, message.author.key, message.place.space)
        is_slash, admin = bool(message.address.token), self._is_admin
        if self._is_data_request or (admin and self._command == "unblock"):
            return None
        if now.blocked or self._served is False:
            return NOT_ALLOWED if is_slash else ""
        is_admins_command = admin and self._parsed and not self._parsed.command.uses_model
        if now.paused and not (is_admins_command or self._is_staffs_block):
            return PAUSED if is_slash or admin else ""
        return None

    def _moderate(self, conn: Connection, message: Incoming, parsed: Parsed) -> None:
        is_trusted = self._is_admin or self._is_staffs_block
        if not is_trusted and (limited := limits.count_command(conn, message, self._settings.limits)):
            self._tell(conn, limited.reply_to(message))
        else:
            reply = immediate.moderate(conn, message, parsed, self._settings.access, self._targets)
            self._tell(conn, reply, own_reply=is_trusted)

    def _stop(self, conn: Connection, message: Incoming) -> None:
        refusal = immediate.stop(conn, message, self._is_admin)
        if refusal and (limited := limits.count_command(conn, message, self._settings.limits)):
            self._tell(conn, limited.reply_to(message))
        else:
            self._tell(conn, refusal or immediate.STOPPED)

    def _refusal(self, conn: Connection, job: MessageJob) -> str | None:
        """Why the job is not taken. Empty if its author has been told already."""
        message, bounds = job.message, self._settings.limits
        if self._is_full(conn, job):
            log.warning("queue_full", thread=self._lane)
            return QUEUE_FULL
        count = limits.count_question if jobs.is_turn(job) else limits.count_command
        limited = count(conn, message, bounds)
        if self._command == "export" and not limited:
            under_way = any(_is_export(entry) for entry in inbox.of_person(conn, message.author.key))
            limited = limits.check_export(conn, message.author.key, bounds, under_way=under_way)
        if limited:
            return limited.reply_to(message)
        rules = self._settings.access
        is_reset = self._parsed and self._parsed.is_reset
        if is_reset and access.is_kept_to_admins(rules.forget, message.author, message.place, rules):
            return FORGET_IS_FOR_ADMINS
        return None

    def _is_full(self, conn: Connection, job: MessageJob) -> bool:
        """Whether the queue has no room for the job. Waiting commands never take a question's place."""
        waiting, bounds = inbox.depths(conn, self._lane), self._settings.limits
        here, everywhere = waiting.questions_here, waiting.questions
        if isinstance(job, CommandJob):
            here, everywhere = here + waiting.commands_here, everywhere + waiting.commands
        if here < bounds.queue_per_thread and everywhere < bounds.queue_total:
            return False
        # A full queue still takes a `!forget`, and one request to export or erase from each person.
        theirs = [
            entry for entry in inbox.in_lane(conn, self._lane) if entry.person == job.message.author.key
        ]
        is_first = not any(isinstance(entry.job, CommandJob) for entry in theirs)
        return not (self._parsed and (self._parsed.is_reset or (self._is_data_request and is_first)))

    def _tell(self, conn: Connection, text: str, *, own_reply: bool = False) -> None:
        if text and not self._message.unasked:
            notices.queue(conn, self._message, text, self._needs, own_reply=own_reply)


def _is_export(entry: inbox.Entry) -> bool:
    parsed = parse(entry.job.message.text) if isinstance(entry.job, CommandJob) else None
    return bool(parsed and parsed.command.name == "export")
