"""Keeping the bot from serving strangers: servers that its operator did not choose, and their people's DMs.

Intake asks first. If the platform does not answer, the message is stored all the same, and its job waits.
"""

import asyncio
import time
from collections.abc import Callable, Sequence
from typing import get_args

import structlog
from cachetools import LRUCache

from adapters.base import Author, Installable, Installs, Place, PlatformError, Unavailable
from adapters.registry import platform_for
from bot.commands.run import parse
from bot.config import access
from bot.config.settings import Settings
from bot.intake.admit import NOT_ALLOWED
from bot.jobs import MessageJob, QuestionJob, ReminderJob, TaskJob
from bot.queue.attempt import Attempt
from bot.queue.process import Process
from bot.queue.runner import Handler
from bot.storage import meta, moderation
from bot.storage.database import Database

log = structlog.get_logger()

Guarded = MessageJob | TaskJob | ReminderJob
GUARDED_KINDS = [job.kind for job in get_args(Guarded)]

INTAKE_SECONDS = 2  # how long an event that is not stored yet waits for a look-up
LONGEST_DELAY = 86_400
CACHE_SIZE = 20_000
UNCHECKED = (
    "For a day I could not check whether I may serve you here, so I have given up on your {}. "
    "Please try again later."
)


class Strangers:
    def __init__(self, db: Database, process: Process, settings: Callable[[], Settings]) -> None:
        self._db = db
        self._process = process
        self._settings = settings
        self._known: set[str] = set()  # a server that has been served stays so
        self._last_space: LRUCache[str, str] = LRUCache(CACHE_SIZE)  # by person: the server to try first

    async def verdict(self, place: Place, person: str | None = None) -> bool | None:
        """Whether a place is served, or None if the platform does not say in time. A DM needs its person."""
        try:
            async with asyncio.timeout(INTAKE_SECONDS):
                return await self._serves(place, person)
        except (PlatformError, TimeoutError) as error:
            log.warning("server_unchecked", thread=place.thread_id, cause=str(error) or "It took too long.")
            return None

    async def served_among(self, channels: Sequence[Place]) -> list[Place]:
        one_of_each = {channel.space: channel for channel in channels}
        served = {space for space, channel in one_of_each.items() if await self.verdict(channel)}
        return [channel for channel in channels if channel.space in served]

    def guarding(self, handler: Handler) -> Handler:
        """Wrap a handler, so that it runs only for someone who is served there now."""

        async def guarded(attempt: Attempt, job: Guarded) -> None:
            thread_id, (person, noun) = job.address.thread_id, _sender(job)
            place = platform_for(thread_id).place_from_id(thread_id)
            try:
                served = _is_data_request(job) or await self._serves(place, person)
            except PlatformError as error:
                if time.time() - job.address.time < LONGEST_DELAY:
                    raise Unavailable(f"It waits until its server can be checked. {error}") from None
                if not (isinstance(job, QuestionJob) and job.message.unasked):
                    await attempt.say(UNCHECKED.format(noun))
                return
            if served:
                await handler(attempt, job)
                return
            log.info("stranger_denied")
            if job.address.token:
                await attempt.say(NOT_ALLOWED)

        return guarded

    async def _serves(self, place: Place, person: str | None) -> bool:
        adapter = self._process.adapter(place.thread_id)
        if not isinstance(adapter, Installable):
            return True
        if place.space is None:
            return person is not None and await self._serves_dm(adapter.installs(), person)
        served = await self._serves_space(adapter.installs(), place.space)
        if served and person:
            self._last_space[person] = place.space
        return served or bool(self._settings().access.allow.servers)  # then the access rules decide

    async def _serves_space(self, installs: Installs, space: str) -> bool:
        listed = access.is_server_allowed(space, self._settings().access)
        if listed is False:
            return False
        if space not in self._known:
            if not await self._db.read(meta.is_served, space):
                if not (listed or await installs.is_approved(space)):
                    return False
                await self._db.write(meta.note_served, space)
            self._known.add(space)
        return True

    async def _serves_dm(self, installs: Installs, person: str) -> bool:
        """Whether a person is in any served server. A failed look-up matters only if no other finds them."""
        blocking = await self._db.read(moderation.spaces_blocking, person)

        async def vouches(space: str) -> bool:
            is_open = space not in blocking and await self._serves_space(installs, space)
            if not (is_open and await installs.is_member(person, space)):
                return False
            rules = self._settings().access
            roles = await self._process.adapter(space).roles(person, space) if rules.deny.roles else ()
            return not access.is_denied(Author(person, "", roles), rules)

        last, failure = self._last_space.get(person), None
        for space in dict.fromkeys(filter(None, (last, *await installs.spaces()))):
            try:
                if await vouches(space):
                    self._last_space[person] = space
                    return True
            except PlatformError as error:
                failure = error
        if failure:
            raise failure
        return False


def _sender(job: Guarded) -> tuple[str | None, str]:
    """The key of the person whose job it is, and the noun by which they would know the job."""
    if isinstance(job, TaskJob):
        return job.owner.key, f"task {job.number} this time"
    if isinstance(job, ReminderJob):
        return job.address.ping, "reminder"
    return job.message.author.key, "message"


def _is_data_request(job: Guarded) -> bool:
    parsed = parse(job.message.text) if isinstance(job, MessageJob) else None
    return bool(parsed and parsed.is_data_request)
