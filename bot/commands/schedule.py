"""`!remind`, `!reminders` and `!tasks`."""

from dataclasses import dataclass

from langchain_core.tools import ToolException

from agent.memory.facts import Facts, zone_of
from bot.commands.call import Invocation, Misuse, number, people_named
from bot.rooms import room_of
from bot.schedule import times
from bot.schedule.reminders import Reminders, describe
from bot.storage import Connection, history, reminders
from bot.storage.database import Database
from bot.storage.reminders import Kind, Reminder
from bot.threads.context import notebook_for
from bot.wording import as_text, counted

MOST_LISTED = 50  # of other people's
EXAMPLES = "Try `!remind in 10m Tea`, `!remind 09:30 Tea` or `!remind 2030-01-31 09:00 Tea`."


@dataclass(frozen=True)
class ScheduleCommands:
    db: Database
    facts: Facts

    async def remind(self, call: Invocation) -> str:
        message, theirs = call.message, self._of_caller(call)
        facts = await notebook_for(message, self.facts, call.audience).usable()
        zone = zone_of(facts, message.author.zone, call.settings.conversation.timezone)
        try:
            if (typed := times.typed(call.argument, zone, message.time)) is None:
                raise Misuse(EXAMPLES)
            due, text = typed
            confirmation = await call.attempt.once(theirs.add, "reminder", text, due, None, zone)
        except ToolException as refusal:
            return str(refusal)
        return f"{confirmation}: {' '.join(text.split())}"

    async def reminders(self, call: Invocation) -> str:
        return await self._list_or_cancel(call, "reminder")

    async def tasks(self, call: Invocation) -> str:
        return await self._list_or_cancel(call, "task")

    async def _list_or_cancel(self, call: Invocation, kind: Kind) -> str:
        own = self._of_caller(call)
        here = await self.db.read(reminders.in_room, room_of(call.message.place)) if call.admin else []
        here = [one for one in here if one.kind == kind]
        match call.words:
            case [] | ["list"]:
                others = [one for one in here if one.person != call.person]
                return await own.describe(kind) + await self.db.read(_listed, others, kind)
            case ["cancel", which]:
                wanted = None if which == "all" else number(which)
                if wanted is None and call.admin and not call.in_dm:
                    return await call.attempt.once(_cancel, here, kind)
                if wanted is None:
                    return await call.attempt.once(_cancel, await own.shown(kind), kind)
                theirs = [one for one in here if one.number == wanted]
                if not theirs or any(one.number == wanted for one in await own.shown(kind)):
                    try:
                        return await own.cancel(wanted, kind)
                    except ToolException as refusal:
                        return str(refusal)
                if len(theirs) > 1:
                    return f"Several people have a {kind} {wanted} here: add a mention of its owner."
                return await call.attempt.once(_cancel, theirs, kind)
            case ["cancel", which, *_] if people := people_named(
                call.message, call.argument.split(None, 2)[2]
            ):
                if not call.admin:
                    return f"Only an admin can cancel someone else's {kind}."
                theirs = [one for one in here if one.person in people]
                chosen = [one for one in theirs if which == "all" or one.number == number(which)]
                return await call.attempt.once(_cancel, chosen, kind)
        raise Misuse

    def _of_caller(self, call: Invocation) -> Reminders:
        return Reminders(self.db, call.audience, call.message)


def _listed(conn: Connection, others: list[Reminder], kind: Kind) -> str:
    if not others:
        return ""
    lines = [describe(one, f"{_owner(conn, one)}, ") for one in others[:MOST_LISTED]]
    lines += [f"- and {len(others) - MOST_LISTED:,} more"] * (len(others) > MOST_LISTED)
    how = f"`!{kind}s cancel N @person` cancels one, and `all` in place of N cancels all of theirs."
    return "\n".join([f"\n\nOther people's {kind}s here:", *lines, f"\n{how}"])


def _owner(conn: Connection, one: Reminder) -> str:
    return as_text(one.author or history.last_name(conn, one.person) or one.person)


def _cancel(conn: Connection, chosen: list[Reminder], kind: Kind) -> str:
    for one in chosen:
        reminders.delete(conn, one.person, one.number)
    if len(chosen) == 1:
        return f"{kind.title()} {chosen[0].number} of {_owner(conn, chosen[0])} is cancelled."
    return f"I have cancelled {counted(len(chosen), kind)}." if chosen else f"There is no such {kind} here."
