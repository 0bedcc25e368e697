"""Showing, exporting and erasing all that is kept about a person."""

import asyncio
import json
import time
from dataclasses import asdict, dataclass
from typing import Any

from adapters.ids import platform_of
from agent.memory.facts import Facts
from bot.background import poll_while
from bot.errors import SetupError
from bot.jobs import FinishErasureJob
from bot.operations import places
from bot.privacy.audience import Operator, Requester
from bot.storage import (
    Connection,
    approvals,
    browsing,
    history,
    inbox,
    moderation,
    people,
    reminders,
    threads,
    usage,
    verified,
    votes,
)
from bot.storage.database import Database
from bot.threads.erasure import Eraser, erasure_lane
from bot.threads.transcripts import encode, record_of
from bot.wording import iso_time

EXPORT_BATCH = 2000
ANSWERS_LEFT_OUT = (
    "the bot's answers in places whose past you cannot read now, or where the platform did not say; "
    "they can repeat other people"
)

# The other lists of an export that hold words, and where each item names its thread.
_THREAD_KEYS = {
    "reminders": "thread",
    "tasks": "thread",
    "approvals": "thread_id",
    "personas": "id",
    "quoted_in_verified_answers": "thread",
    "votes": "thread",
}


@dataclass(frozen=True)
class Erased:
    """What was kept about a person when their erasure began."""

    known: bool  # the key had been seen at all
    messages: int
    facts: int
    reminders: int


@dataclass(frozen=True)
class Profile:
    key: str
    label: places.Label
    messages: int
    memory_off: bool
    spaces: dict[str, str]  # the names of the servers on their platform, by id
    blocked_in: list[str]
    reminders: list[reminders.Reminder]


def profile(conn: Connection, key: str) -> Profile:
    person, blocked_in = people.get(conn, key), moderation.spaces_blocking(conn, key)
    spaces = [*browsing.spaces(conn, platform_of(key)), *blocked_in]
    return Profile(
        key,
        places.people(conn, [key])[key],
        history.count_of_person(conn, key),
        bool(person and person.memory_off),
        {space: places.server_name(conn, space) for space in spaces},
        blocked_in,
        reminders.of_person(conn, key),
    )


async def export(db: Database, facts: Facts, audience: Operator | Requester, person: str) -> bytes:
    """All that is kept about a person, as JSON. Facts and DMs are left out if the operator hides them."""
    learned = [
        {"number": fact.number, "field": fact.field, "text": fact.text, "time": iso_time(fact.time)}
        | {"learned_in": fact.origin.id, "visibility": fact.origin.visibility, "shared": fact.shared}
        for fact in await facts.of(person)
    ]
    everything: dict[str, Any] = {"person": person, "facts": learned} | await db.read(_stored_about, person)
    stored = await db.read(lambda conn: list(history.of_person(conn, person)))
    for start in range(0, len(stored), EXPORT_BATCH):
        permitted = await audience.permit(stored[start : start + EXPORT_BATCH])
        everything["messages"] += (
            record_of(one.found) | {"thread": one.found.thread_id} for one in permitted
        )
    if isinstance(audience, Requester) and len(everything["messages"]) < len(stored):
        everything["left_out"] = ANSWERS_LEFT_OUT
    if isinstance(audience, Operator) and not audience.sees_private:
        everything = await db.read(_without_private, everything)
    return encode(await asyncio.to_thread(json.dumps, everything, indent=2, ensure_ascii=False))


async def erase(db: Database, facts: Facts, eraser: Eraser, person: str) -> Erased:
    """Erase a person, and wait until this process or a running bot has finished that."""
    held = await db.read(_held, person, len(await facts.of(person)))
    job = FinishErasureJob(person, time.time(), None, "")
    trace = await eraser.latest_trace(person)
    await db.write(eraser.begin, job, trace)
    await eraser.proceed(person)
    await poll_while(lambda: db.read(_is_being_erased, person))
    if not await eraser.is_complete(person, max(job.before, trace)):
        raise SetupError(
            f"Some of {person}'s messages could not be erased: see the errors above, and try again."
        )
    return held


def _is_being_erased(conn: Connection, person: str) -> bool:
    jobs = (entry.job for entry in inbox.in_lane(conn, erasure_lane(person)))
    return any(isinstance(job, FinishErasureJob) and job.address is None for job in jobs)


def _held(conn: Connection, key: str, facts: int) -> Erased:
    messages, set_reminders = history.count_of_person(conn, key), len(reminders.of_person(conn, key))
    others = (
        inbox.of_person,
        approvals.of_person,
        threads.with_persona_by,
        verified.quoting_person,
        usage.of_person,
        votes.of_person,
    )
    known = any((messages, facts, set_reminders)) or any(find(conn, key) for find in others)
    return Erased(known, messages, facts, set_reminders)


def _stored_about(conn: Connection, key: str) -> dict[str, Any]:
    person = people.get(conn, key)
    return {
        "memory": "off" if person and person.memory_off else "on",
        "messages": [],
        "reminders": _scheduled(conn, key, "reminder"),
        "tasks": _scheduled(conn, key, "task"),
        "blocked_in": moderation.spaces_blocking(conn, key),
        "approvals": [
            {"thread_id": one.thread_id, "tool": one.tool, "arguments": one.arguments, "result": one.result}
            for one in approvals.of_person(conn, key)
        ],
        "personas": [{"id": one.id, "persona": one.persona} for one in threads.with_persona_by(conn, key)],
        "votes": [
            {"thread": one.thread_id, "post": one.post_id, "vote": "up" if one.is_up else "down"}
            | {"time": iso_time(one.time)}
            for one in votes.of_person(conn, key)
        ],
        "quoted_in_verified_answers": [
            {"thread": one.thread_id, "time": iso_time(one.time)}
            | ({"question": one.title} if one.details.get("asked_by") == key else {})
            | ({"text": one.text} if one.details.get("written_by") == key else {})
            for one in verified.quoting_person(conn, key)
        ],
        "usage": [asdict(one) for one in usage.of_person(conn, key)],
    }


def _without_private(conn: Connection, everything: dict[str, Any]) -> dict[str, Any]:
    kept: dict[str, Any] = everything | {"facts": [], "left_out": "facts, and all that is from a DM"}
    for name, key in _THREAD_KEYS.items():
        labels = places.labels(conn, {one[key] for one in kept[name]}, dm_titles=False)
        kept[name] = [one for one in kept[name] if not labels[one[key]].is_dm]
    # A tool's arguments and result may hold facts.
    kept["approvals"] = [one | {"arguments": None, "result": None} for one in kept["approvals"]]
    return kept


def _scheduled(conn: Connection, key: str, kind: reminders.Kind) -> list[dict[str, Any]]:
    return [
        {"number": one.number, "thread": one.thread_id, "text": one.text, "due": iso_time(one.due)}
        | {"cron": one.cron, "zone": one.zone}
        for one in reminders.of_person(conn, key)
        if one.kind == kind
    ]
