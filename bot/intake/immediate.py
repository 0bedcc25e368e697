"""The commands that act at intake, so that no queue or running turn holds them up.

They are `!block`, `!unblock`, `!pause`, `!resume`, `!stop`, and the first half of `!forget`.
"""

from collections.abc import Mapping

from adapters.base import Author, Incoming
from bot import jobs
from bot.commands.call import people_named
from bot.commands.run import Parsed
from bot.config import access
from bot.config.settings import AccessSettings
from bot.jobs import CommandJob, MessageJob
from bot.storage import Connection, history, inbox, moderation
from bot.wording import as_text

STOPPED = "Stopped. Send me `!retry` to ask again."
BLOCKING = ("block", "unblock")
MODERATING = (*BLOCKING, "pause", "resume")
MOST_LISTED = 50

Targets = Mapping[str, Author | None]
"""Those whom a command names, as `Adapter.members` describes them."""


def moderate(
    conn: Connection, message: Incoming, parsed: Parsed, rules: AccessSettings, targets: Targets
) -> str:
    """Carry out `!block`, `!unblock`, `!pause` or `!resume`, and return the reply."""
    command, argument = parsed.command.name, parsed.argument
    if (space := message.place.space) is None:
        return f"`!{command}` is for one server, so send it to me there."
    if refusal := parsed.command.refusal(message.author, rules):
        return refusal
    if command not in BLOCKING:
        if argument:
            return f"I did nothing, as that is not how it goes. Type `!{command}`."
        return _set_paused(conn, space, command == "pause")
    if people := people_named(message, argument):
        return " ".join(
            _out_of_reach(conn, message, one, rules, targets)
            or _set_blocked(conn, message, space, one, command == "block", rules)
            for one in people
        )
    blocked = [f"{_name(conn, one)} (`{one}`)" for one in moderation.blocked_in(conn, space)]
    more = f", and {len(blocked) - MOST_LISTED:,} more" if len(blocked) > MOST_LISTED else ""
    return (
        f"Mention someone or give their id, as in `!{command} @person`. "
        f"Blocked now: {', '.join(blocked[:MOST_LISTED]) or 'nobody'}{more}."
    )


def _set_paused(conn: Connection, space: str, paused: bool) -> str:
    changed = moderation.set_paused(conn, space, paused)
    if paused:
        return (
            "I am paused in this whole community: I answer no questions, and hold back reminders and tasks. "
            "An admin ends that with `!resume`."
        )
    return "I am answering again." if changed else "I was not paused."


def _out_of_reach(
    conn: Connection, message: Incoming, person: str, rules: AccessSettings, targets: Targets
) -> str | None:
    """Why staff may not block or unblock someone."""
    if access.is_admin(message.author, rules) or person == message.author.key:
        return None
    if access.is_staff(targets.get(person) or Author(person, ""), rules):
        return f"{_name(conn, person)} is staff or an admin, so that takes an admin."
    if person not in targets:
        return f"I could not check whether `{person}` is staff, so I did nothing. Try again, or ask an admin."
    return None


def _set_blocked(
    conn: Connection, message: Incoming, space: str, person: str, blocked: bool, rules: AccessSettings
) -> str:
    name = _name(conn, person)
    if not blocked:
        was_blocked = moderation.set_blocked(conn, person, space, False)
        return f"{name} is no longer blocked." if was_blocked else f"{name} was not blocked."
    if person == message.author.key:
        return "You cannot block yourself."
    if access.is_admin(Author(person, ""), rules):
        return f"{name} is an admin by this bot's settings, so only its operator can shut them out."
    moderation.set_blocked(conn, person, space, True)
    return (
        f"{name} is blocked in this community: I ignore them, and their reminders and tasks do not run. "
        "They can still export and erase their data. `!unblock` ends that."
    )


def _name(conn: Connection, person: str) -> str:
    return as_text(history.last_name(conn, person) or "That person")


def stop(conn: Connection, message: Incoming, admin: bool) -> str | None:
    """Cancel the first turn that its author may, or return why there is none."""
    turns = [entry for entry in _turns_before(conn, message) if not entry.cancel]
    for entry in turns:
        if admin or entry.person == message.author.key:
            inbox.cancel(conn, entry, "stop")
            return None
    return "Only the person who asked, or an admin, can stop this." if turns else "There is nothing to stop."


def reset(conn: Connection, message: Incoming) -> CommandJob:
    """Withdraw every question before a `!forget`, and return its job, which cleans up after them."""
    turns = [(one, one.job) for one in _turns_before(conn, message) if isinstance(one.job, MessageJob)]
    for entry, _ in turns:
        inbox.withdraw(conn, entry)
    ids, authors = [job.message.id for _, job in turns], {job.message.author.key for _, job in turns}
    return CommandJob(message, cancelled=tuple(ids), cancelled_people=tuple(authors))


def _turns_before(conn: Connection, message: Incoming) -> list[inbox.Entry]:
    return [
        entry
        for entry in inbox.in_lane(conn, message.place.thread_id)
        if jobs.is_turn(entry.job) and (entry.started or entry.rank <= message.time)
    ]
