"""Listing and deleting verified answers, for `!answers` and the console."""

from dataclasses import dataclass

from bot.privacy.audience import InPlace
from bot.privacy.permit import Audience
from bot.storage import Connection, history, verified
from bot.storage.database import Database
from bot.threads import purging
from bot.threads.retraction import citing_verified, retract


@dataclass(frozen=True)
class VerifiedAnswer:
    number: int
    question: str | None
    text: str
    author: str  # the name of the person who verified it, and their key
    person: str | None
    time: float
    link: str | None
    thread_id: str


async def listing(db: Database, audience: Audience) -> list[VerifiedAnswer]:
    """Those that an audience may have, the newest first."""
    rooms = await db.read(audience.verified_homes) if isinstance(audience, InPlace) else None
    permitted = await audience.permit(await db.read(verified.newest_first, rooms))
    return [
        VerifiedAnswer(
            one.details["number"],
            one.title,
            one.text,
            one.author,
            one.person,
            one.time,
            one.link,
            one.thread_id,
        )
        for one in (line.found for line in permitted)
    ]


async def delete(db: Database, number: int) -> bool:
    """With the bot's answers that cite it. Return whether there was one."""
    was_there = await db.write(_delete, number)
    await purging.start_scrub(db)
    return was_there


def _delete(conn: Connection, number: int) -> bool:
    found = verified.numbered(conn, number)
    retract(conn, citing_verified(conn, found))
    history.delete(conn, [one.seq for one in found])
    return bool(found)
