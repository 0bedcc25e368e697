"""What surrounds a scheduled task's turn: checking its owner and place first, and counting its failures."""

from contextlib import suppress
from dataclasses import dataclass, replace

import structlog

from adapters.base import Address, Incoming, Place, PlatformError, Refused, Visibility
from adapters.registry import platform_for
from agent.prompt.lines import Line
from agent.tools.vouching import TASK_LABEL
from bot.config import access
from bot.config.settings import Settings
from bot.jobs import NoticeJob, TaskJob
from bot.privacy.keep import without_refused_title
from bot.queue.attempt import Attempt
from bot.queue.process import Process
from bot.schedule.reminders import TASKS_ARE_FOR_ADMINS
from bot.schedule.scheduler import is_shut_out
from bot.storage import Connection, activity, inbox, moderation, reminders
from bot.storage.database import Database
from bot.threads.rewrite import Rewriter
from bot.turn.answer import TaskFailed, Turns
from bot.turn.declining import NOTHING
from bot.turn.exchange import TurnRequest
from bot.turn.side_talk import SideTalk
from bot.usage import limits
from bot.wording import as_text

log = structlog.get_logger()

MOST_FAILURES = 3  # in a row
OWNER_GONE = "Its owner has left, or can no longer see its place."
INSTRUCTIONS = (
    "[The new message is a task that its writer scheduled earlier. It is due, so do it now: your reply is "
    f"posted here. If there is nothing worth posting, reply with just {NOTHING}.]"
)


@dataclass(frozen=True)
class Tasks:
    db: Database
    process: Process
    rewriter: Rewriter
    turns: Turns

    async def run(self, attempt: Attempt, job: TaskJob) -> None:
        try:
            if request := await self._request(attempt, job):
                await self.turns.take(attempt, request)
        except (TaskFailed, Refused) as error:
            await self._fail(attempt, job, error)

    async def set_aside(self, attempt: Attempt, job: TaskJob) -> None:
        await self.rewriter.rebuild(attempt, None)
        await self._fail(attempt, job, TaskFailed("I broke down on it several times."))

    async def _request(self, attempt: Attempt, job: TaskJob) -> TurnRequest | None:
        """Make the task's turn, with its owner and place as they are now. Return None to skip this run."""
        adapter = self.process.adapter(attempt.thread_id)
        place = await adapter.place(attempt.thread_id)
        if (speaker := await adapter.speaker(job.owner.key, place)) is None:
            await self._end_without_owner(attempt, job, place)
            return None
        owner = replace(speaker, name=speaker.name or job.owner.name, zone=job.owner.zone)
        message = Incoming(job.key, place, owner, job.text, job.address.time, job.address)
        checked = await self.db.read(_checked, attempt.settings, job, message, attempt.is_replay)
        if checked is None:
            log.info("task_skipped")
            return None
        question = Line(job.key, owner.key, owner.name, f"{TASK_LABEL} {job.text}", message.time)
        return TurnRequest(checked, question, side_talk=SideTalk(), instructions=[INSTRUCTIONS], task=job)

    async def _fail(self, attempt: Attempt, job: TaskJob, error: Exception) -> None:
        log.warning("task_failed", cause=str(error))
        await self.db.write(activity.add_failure, attempt.thread_id, f"A task failed. {error}")
        if not await attempt.once(_count_failure, job):
            return
        ending = f"failed {MOST_FAILURES} times in a row, so I have stopped it" if job.repeats else "failed"
        text = f"Your task {job.number} {ending}. {error} To have it back, ask me to set it again."
        if isinstance(error, Refused):  # the owner would not see a post there
            await self._tell_owner(attempt, job, text)
        else:
            await _tell_place(attempt, job, replace(job.address, ping=job.owner.key), text)

    async def _end_without_owner(self, attempt: Attempt, job: TaskJob, place: Place) -> None:
        """Stop a task whose owner has left or cannot see its place, and tell those who read its posts."""
        log.warning("task_failed", cause=OWNER_GONE)
        owner, adapter = job.owner, self.process.adapter(attempt.thread_id)
        if not await attempt.once(_end, attempt.settings, job, place):
            return
        if place.space and (await adapter.members([owner.key], place.space, paced=False)).get(owner.key):
            with suppress(PlatformError):  # their DMs may be closed
                text = f"I have stopped your task {job.number}, as you can no longer see where you set it."
                await self._tell_owner(attempt, job, text)
            if place.private_thread:  # whoever removed them wants no more of their words there
                return
        if place.visibility is not Visibility.DM:
            text = (
                f"I have stopped task {job.number}, as {as_text(owner.name)}, who set it, is no longer here. "
                "To have it back, ask me to set it again."
            )
            await _tell_place(attempt, job, job.address, text)

    async def _tell_owner(self, attempt: Attempt, job: TaskJob, text: str) -> None:
        adapter = self.process.adapter(attempt.thread_id)
        await adapter.send_file(job.owner.key, f"task-{job.number}.txt", job.text.encode(), text)


async def _tell_place(attempt: Attempt, job: TaskJob, address: Address, text: str) -> None:
    """Queue a notice that the task has stopped, and finish the job."""
    platform = platform_for(attempt.thread_id)
    notice = NoticeJob(address, f"{job.key}:stopped", f"{text} It was: {as_text(job.text)}")
    needs = attempt.thread_id if platform.local else platform.name
    await attempt.finish(inbox.add, attempt.thread_id, notice, person=job.owner.key, needs=needs)


def _end(conn: Connection, settings: Settings, job: TaskJob, place: Place) -> bool:
    """Delete a task, and return whether to say so: not if it was cancelled, or is blocked or denied."""
    if job.repeats and reminders.get(conn, job.owner.key, job.number) is None:
        return False
    reminders.delete(conn, job.owner.key, job.number)
    activity.add_failure(conn, place.thread_id, f"A task was stopped. {OWNER_GONE}")
    blocked = moderation.standing(conn, job.owner.key, place.space).blocked
    return not (
        blocked or access.is_denied(job.owner, settings.access) or access.is_denied_place(place, settings)
    )


def _checked(
    conn: Connection, settings: Settings, job: TaskJob, message: Incoming, is_replay: bool
) -> Incoming | None:
    """Return the message if the task is to run. Raise `TaskFailed` for a cause that its owner should know."""
    owner, place = message.author, message.place
    is_cancelled = job.repeats and reminders.get(conn, owner.key, job.number) is None
    if is_cancelled or is_shut_out(conn, settings, owner, place):
        return None
    if access.is_kept_to_admins(settings.access.tasks, owner, place, settings.access):
        raise TaskFailed(TASKS_ARE_FOR_ADMINS)
    if not is_replay and (spent := limits.spent_budget(conn, owner.key, place.space, settings.limits)):
        raise TaskFailed(spent)
    return without_refused_title(conn, settings, message)


def _count_failure(conn: Connection, job: TaskJob) -> bool:
    """Count a failed run, and return whether that ends the task."""
    if (task := reminders.get(conn, job.owner.key, job.number)) is None:
        return not job.repeats
    if task.failures + 1 < MOST_FAILURES:
        reminders.set_failures(conn, task.person, task.number, task.failures + 1)
        return False
    reminders.delete(conn, task.person, task.number)
    return True
