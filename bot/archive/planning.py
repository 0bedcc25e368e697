"""Keeping a platform's archives in step with the settings, and noting the gaps that downtime leaves."""

import time
from collections.abc import Awaitable, Callable, Sequence

import structlog

from adapters.base import Adapter, Changed, Deleted, Place, PlatformError, Posted, Presence, Refused, Renamed
from adapters.ids import platform_of
from bot.archive import switch
from bot.archive.checking import PassOn
from bot.background import RetryIn, Signal
from bot.config import access
from bot.config.settings import Settings
from bot.privacy.audience import file_under_channel
from bot.privacy.keep import DAY
from bot.storage import Connection, archives, meta, sweeps
from bot.storage.database import Database

log = structlog.get_logger()

READY_SECONDS = 0.1  # between looks at a connection that is still loading its servers, or is down
RETRY_SECONDS = 10
SILENT_SECONDS = 120  # for which a dead socket may still seem connected


class Planner:
    def __init__(
        self,
        db: Database,
        adapter: Adapter,
        settings: Callable[[], Settings],
        pass_on: PassOn,
        served_among: Callable[[Sequence[Place]], Awaitable[list[Place]]],
    ) -> None:
        self._served_among = served_among
        self._db = db
        self._adapter = adapter
        self._settings = settings
        self._pass_on = pass_on
        self._located: set[str] = set()
        self.planned = Signal()  # sent after each round

    async def plan(self) -> None:
        """Start and stop archives, as the settings and the channels that the bot is in now call for."""
        settings, platform = self._settings(), self._adapter.platform
        if not self._adapter.ready:
            raise RetryIn(READY_SECONDS)
        was_live = time.time() - SILENT_SECONDS
        known = await self._db.read(archives.of_platform, platform)
        if any(one.active or one.choice for one in known) or any(
            one.archive for one in settings.places.values()
        ):
            try:
                channels = await self._adapter.channels()
                await self._follow_names(known, channels)
                await self._ask_about_unlisted(known, channels)
            except PlatformError as error:
                log.warning("archives_unplanned", platform=platform, cause=str(error))
                raise RetryIn(RETRY_SECONDS) from None
            await self._db.write(_deactivate_others, settings, platform, channels)
            choices = await self._db.read(archives.choices)
            announced = {one.channel for one in known if one.active and one.announced}
            for channel in await self._served_among(channels):
                wanted = access.is_archived(channel, settings, choices.get(channel.thread_id))
                if wanted and channel.thread_id not in announced:
                    await self._db.bulk(_activate, settings, channel, platform)
        await self._db.write(_note_listening, platform, was_live)
        self.planned.send()

    async def _follow_names(self, known: Sequence[archives.Archive], listed: Sequence[Place]) -> None:
        """Apply the renames that no event told of."""
        names = {one.channel: one.name for one in known}
        for channel in listed:
            if names.get(channel.thread_id, channel.name) != channel.name:
                await self._pass_on(Renamed(channel))

    async def _ask_about_unlisted(self, known: Sequence[archives.Archive], listed: Sequence[Place]) -> None:
        """Ask whether each archived channel that is no longer listed was deleted, or is only hidden."""
        for channel in {one.channel for one in known if one.active} - {one.thread_id for one in listed}:
            try:
                await self._adapter.place(channel)
            except Deleted:
                await self._pass_on(Presence(channel, present=False))
            except Refused:
                continue

    async def locate_imports(self) -> None:
        """Ask once where each imported id belongs. A search does so for any that it comes upon first."""
        for archive in await self._db.read(archives.of_platform, self._adapter.platform):
            if archive.is_unplaced and archive.channel not in self._located:
                self._located.add(archive.channel)
                try:
                    await file_under_channel(self._db, await self._adapter.place(archive.channel))
                except PlatformError as error:
                    log.info("import_unplaced", thread=archive.channel, cause=str(error))


def _note_listening(conn: Connection, platform: str, moment: float) -> None:
    if moment > (listened_at(conn, platform) or 0):
        meta.put(conn, f"listened:{platform}", str(moment))


def listened_at(conn: Connection, platform: str) -> float | None:
    """When a connection was last known to be live. None before the first."""
    noted = meta.get(conn, f"listened:{platform}")
    return float(noted) if noted else None


def open_gaps(conn: Connection, where: str) -> None:
    """Sweep the archives of a platform, space or channel: at once from a day before the gap, then in full."""
    now, platform = time.time(), platform_of(where)
    since = min(listened_at(conn, platform) or now, now) - DAY
    for archive in archives.of_platform(conn, platform):
        if archive.active and where in (platform, archive.space, archive.channel):
            archives.lock(conn, archive.channel)
            sweeps.add(conn, archive.channel, [archive.channel], max(since, archive.since), now + DAY, "gap")
            sweeps.request(conn, [archive.channel])
    if where == platform:
        meta.put(conn, f"listened:{platform}", str(now))


def recheck_late(conn: Connection, messages: Sequence[Posted]) -> None:
    """Read late messages again from the platform, since Slack redelivers one without its later edits."""
    oldest = {one.place: one.said.time for one in sorted(messages, key=lambda one: -one.said.time)}
    for place, sent in oldest.items():
        is_late = sent < (listened_at(conn, platform_of(place.channel)) or 0)
        if is_late and (archive := archives.get(conn, place.channel)) and archive.active:
            sweeps.add(conn, place.channel, [place.thread_id], sent - 1, time.time() + DAY, "gap")


def recheck_edit(conn: Connection, channel: str, change: Changed) -> None:
    """Ask for another sweep if the running one may be about to store this message as it was before."""
    is_being_read = change.text is not None and sweeps.any_left(conn, channel, ["gap", "first", "again"])
    if is_being_read and not archives.copies(conn, channel, change.ids):
        sweeps.request(conn, [channel])


def _activate(conn: Connection, settings: Settings, channel: Place, platform: str) -> None:
    if switch.is_on(conn, settings, channel):
        archive = switch.activate(conn, settings, channel)
        # Nothing can be posted in a forum itself, so its next post gets the announcement.
        if not channel.forum:
            switch.announce(conn, archive, channel.thread_id, platform)


def _deactivate_others(
    conn: Connection, settings: Settings, platform: str, channels: Sequence[Place]
) -> None:
    joined = {channel.thread_id for channel in channels}
    for archive in archives.of_platform(conn, platform):
        is_on = access.is_archived(archive.place, settings, archive.choice)
        if archive.active and not (is_on and archive.channel in joined):
            switch.deactivate(conn, archive.channel, announce_again=not is_on)
