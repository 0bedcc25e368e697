"""Where every event arrives. It is stored before any work is done on it, and before it is acknowledged."""

import time
from collections.abc import Callable, Sequence
from functools import partial

import structlog

from adapters.base import (
    Author,
    Changed,
    Event,
    Incoming,
    Manners,
    Place,
    PlatformError,
    Posted,
    Reacted,
    Renamed,
    SlashCommand,
    Unreacted,
)
from adapters.registry import platform_for
from bot.archive import keeping, switch
from bot.archive.capture import Capture, as_posted
from bot.commands.table import SLASH
from bot.config import access
from bot.config.settings import Settings
from bot.intake import changes, reactions
from bot.intake.admit import Admission
from bot.intake.catch_up import CatchUp
from bot.intake.strangers import Strangers
from bot.queue.process import Process
from bot.storage import threads
from bot.storage.database import Database, is_outage

log = structlog.get_logger()


class Intake:
    """Stores the events of every adapter, as their `Sink`."""

    def __init__(self, db: Database, process: Process, settings: Callable[[], Settings]) -> None:
        self._db = db
        self._process = process
        self._settings = settings
        self.strangers = Strangers(db, process, settings)
        self.capture = Capture(db, process, settings)
        self.catch_up = CatchUp(db, process, settings, self, self._admit)

    @property
    def commands(self) -> Sequence[SlashCommand]:
        return SLASH

    def manners(self, place: Place) -> Manners:
        return access.manners(place, self._settings())

    def connected(self, platform: str) -> None:
        self.catch_up.note_connection(platform)

    async def archives(self, place: Place) -> bool:
        try:
            is_on = await self._db.read(switch.is_on, self._settings(), place)
        except Exception as error:
            if not is_outage(error):
                raise
            is_on = True  # it is asked again when the message is stored
        return is_on and bool(await self.strangers.verdict(place))

    async def receive(self, event: Event) -> None:
        """Store an event. It waits in memory while the database is down, since it may never be sent again."""
        is_local = isinstance(event, Incoming) and platform_for(event.place.thread_id).local
        if is_local or self._db.stalled >= self._settings().limits.queue_total:
            await self._store(event)
        else:
            await self._db.despite_outage(partial(self._store, event))

    async def _store(self, event: Event) -> None:
        await self.catch_up.open_gaps()
        if isinstance(event, Posted):
            await self.capture.add(event)
            return
        await self.capture.flush()  # a question may be about those messages, and an edit of one of them
        if isinstance(event, Incoming):
            # An earlier message may have gone to another process, which died with it.
            await self._admit(event, self._db.shared and platform_for(event.place.thread_id).splits_events)
        elif isinstance(event, Changed):
            await self._db.write(changes.apply, event)
            await self._db.flush()
        elif isinstance(event, Reacted | Unreacted):
            await self._db.write(reactions.apply, self._settings(), event)
        elif isinstance(event, Renamed):
            titler = await self._titler(event.place)
            await self._db.write(keeping.apply_rename, self._settings(), event.place, titler)
        elif not event.present:
            await self._db.write(changes.apply_absence, event)
            await self._db.flush()
        elif await self._db.write(threads.note_presence, event, time.time()):
            self.catch_up.note_connection(event.where)  # the bot was added back

    async def _titler(self, place: Place) -> Author | None:
        """Who wrote a thread's title, with their roles if any is denied. None if that is not known."""
        if not (place.titled_by and place.space):
            return None
        if not self._settings().access.deny.roles:
            return Author(place.titled_by, "")
        try:
            roles = await self._process.adapter(place.thread_id).roles(place.titled_by, place.space)
        except PlatformError:
            return None
        return Author(place.titled_by, "", roles)

    async def _admit(self, message: Incoming, may_have_gap: bool) -> None:
        needs = self._process.needed_for_reply(message.place.thread_id)
        served = await self.strangers.verdict(message.place, message.author.key)
        admission = Admission(message, self._settings(), needs, may_have_gap, served)
        if admission.is_ignored:
            log.info("message_denied", thread=message.place.thread_id)
            if served:  # its author may merely not be on an allow list
                await self.capture.add(as_posted(message))
        else:
            await admission.look_up(self._process.adapter)
            await self._db.write_inline(admission.decide, self.capture.store)
            await self._db.flush()
