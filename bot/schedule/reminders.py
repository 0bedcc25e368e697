"""Setting, listing and cancelling reminders and tasks. A task is a reminder that the model acts on."""

import time
from dataclasses import dataclass

from langchain_core.tools import ToolException

from adapters.base import Incoming, Visibility
from bot.config import access
from bot.privacy.audience import InPlace
from bot.rooms import room_of
from bot.schedule import times
from bot.storage import Connection, people, reminders
from bot.storage.database import Database
from bot.storage.reminders import Kind, Reminder
from bot.wording import counted

LONGEST_TEXT = {"reminder": 500, "task": 2000}
TASKS_ARE_FOR_ADMINS = "Only an admin can have a task in a channel."


@dataclass(frozen=True)
class Reminders:
    """The reminders of a message's author, as far as they may be shown where it was written."""

    db: Database
    audience: InPlace
    message: Incoming
    source: str | None = None  # the question that asks for new ones, if that is not this message

    async def create(self, kind: Kind, text: str, when: str, zone: str) -> str:
        """Set a reminder or task for a span, a time or a cron line, and return the confirmation."""
        due, cron = times.resolve(when, zone, time.time())
        return await self.db.write(self.add, kind, text, due, cron, zone)

    def add(self, conn: Connection, kind: Kind, text: str, due: float, cron: str | None, zone: str) -> str:
        """Store a reminder or task and return the confirmation. A refusal is a `ToolException`."""
        author, place, limits = self.message.author, self.message.place, self.audience.settings.limits
        text = " ".join(text.split())
        if refusal := self._refusal(kind, text, cron, zone):
            raise ToolException(refusal)
        number = people.lock(conn, author.key).reminders_set + 1
        most = limits.tasks_per_person if kind == "task" else limits.reminders_per_person
        if sum(one.kind == kind for one in reminders.of_person(conn, author.key)) >= most:
            raise ToolException(
                f"A person can have at most {counted(most, kind)}; `!{kind}s cancel N` makes room."
            )
        people.update(conn, author.key, reminders_set=number)
        where = (room_of(place), place.thread_id, self.source or self.message.id)
        reminders.add(conn, Reminder(author.key, number, *where, text, due, cron, zone, kind, author.name))
        return f"{kind.title()} {number} is set for {times.in_words(due, cron, zone)}"

    async def describe(self, kind: Kind | None = None) -> str:
        shown = await self.shown(kind)
        lines = [describe(one, "a task, " * (kind is None and one.kind == "task")) for one in shown]
        return "\n".join(lines) or f"You have no {kind or 'reminder'}s that I can show here."

    async def cancel(self, number: int, kind: Kind | None = None) -> str:
        for one in await self.shown(kind):
            if one.number == number:
                await self.db.write(reminders.delete, one.person, number)
                return f"{one.kind.title()} {number} is cancelled."
        kind = kind or "reminder"
        raise ToolException(f"There is no {kind} {number} here. `!{kind}s` lists them.")

    async def shown(self, kind: Kind | None) -> list[Reminder]:
        stored = await self.db.read(reminders.of_person, self.message.author.key)
        return await self.audience.personal([one for one in stored if kind in (None, one.kind)])

    def _refusal(self, kind: Kind, text: str, cron: str | None, zone: str) -> str | None:
        author, place = self.message.author, self.message.place
        rules, limits = self.audience.settings.access, self.audience.settings.limits
        if kind == "task" and access.is_kept_to_admins(rules.tasks, author, place, rules):
            return TASKS_ARE_FOR_ADMINS
        if not 0 < len(text) <= LONGEST_TEXT[kind]:
            return f"A {kind} needs a text of at most {LONGEST_TEXT[kind]:,} characters."
        for_reminders = 0 if place.visibility is Visibility.DM else limits.reminder_minutes
        minutes = limits.task_minutes if kind == "task" else for_reminders
        if cron and minutes and times.shortest_interval(cron, zone, time.time()) < 60 * minutes:
            return f"Here, a {kind} can repeat at most every {counted(minutes, 'minute')}."
        return None


def describe(one: Reminder, label: str = "") -> str:
    """A reminder or task as an item of a list."""
    failed = f" (its last {counted(one.failures, 'run')} failed)" if one.failures else ""
    return f"- **{one.number}** {label}{times.in_words(one.due, one.cron, one.zone)}{failed}: {one.text}"
