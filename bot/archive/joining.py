"""Joining the public channels that are to be archived, and saying how many are not covered."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import structlog

from adapters.base import Joinable, Place, PlatformError, Refused, Visibility
from bot.archive.planning import RETRY_SECONDS
from bot.background import RetryIn, Signal
from bot.config import access
from bot.config.settings import Settings
from bot.storage import Connection, archives, meta
from bot.storage.database import Database
from bot.wording import counted

log = structlog.get_logger()

MOST_NAMED = 5


@dataclass(frozen=True)
class Coverage:
    """The public channels of a workspace that have no archive."""

    unjoined: list[Place]  # they are to be archived, but the bot is not in them
    unwanted: int

    def __str__(self) -> str:
        sentences = []
        if self.unjoined:
            names = [f"#{one.name}" for one in self.unjoined[:MOST_NAMED]]
            listed = ", ".join(names) + (" and more" if len(self.unjoined) > MOST_NAMED else "")
            sentences.append(f"{_not_covered(len(self.unjoined))}, as the bot has not joined: {listed}.")
        if self.unwanted:
            sentences.append(f"{_not_covered(self.unwanted)}, as archiving is off there.")
        return " ".join(sentences) or "Every public channel is covered."


async def coverage(adapter: Joinable, settings: Settings, choices: Mapping[str, bool]) -> Coverage:
    listed = await adapter.public_channels()
    wanted = [one for one in listed if access.is_archived(one, settings, choices.get(one.thread_id))]
    return Coverage([one for one in wanted if not listed[one]], len(listed) - len(wanted))


def last_coverage(conn: Connection, platform: str) -> str | None:
    """How many public channels are joined, in words, as a running bot last found it."""
    return meta.get(conn, f"coverage:{platform}")


class Joiner:
    """Joins public channels. It runs apart from the planner, since a join may wait long for a rate limit."""

    def __init__(
        self, db: Database, adapter: Joinable, settings: Callable[[], Settings], joined: Signal
    ) -> None:
        self._db = db
        self._adapter = adapter
        self._settings = settings
        self._on_joined = joined
        self._joined: set[str] = set()

    async def cover(self) -> None:
        settings, platform = self._settings(), self._adapter.platform
        choices = await self._db.read(archives.choices)
        try:
            found = (
                await coverage(self._adapter, settings, choices)
                if access.archives_any(settings, choices)
                else None
            )
            await self._db.write(meta.put, f"coverage:{platform}", str(found or ""))
            if found and access.joins_channels(platform, settings):
                await self._join(found.unjoined, settings)
        except PlatformError as error:
            log.warning("channels_unjoined", platform=platform, cause=str(error))
            if not isinstance(error, Refused):
                raise RetryIn(RETRY_SECONDS) from None

    async def _join(self, channels: list[Place], settings: Settings) -> None:
        known = await self._db.read(archives.of_platform, self._adapter.platform)
        # It was in these before, so someone has removed it.
        removed = self._joined.union(one.channel for one in known if one.announced)
        wanted = [one for one in channels if one.thread_id not in removed and _may_join(one, settings)]
        if wanted and (lacking := await self._adapter.lacks_to_join()):
            raise Refused(lacking)
        for channel in wanted:
            if self._settings() is not settings:  # new settings bring a new round
                return
            try:
                await self._adapter.join(channel)
            except Refused as error:
                log.warning("channel_unjoined", thread=channel.thread_id, cause=str(error))
                continue
            log.info("channel_joined", thread=channel.thread_id)
            self._joined.add(channel.thread_id)
            self._on_joined.send()


def _may_join(channel: Place, settings: Settings) -> bool:
    """Another organisation could use the bot in a shared channel, so `places` must name that one itself."""
    entry = access.entry_for(channel.thread_id, settings)
    return channel.visibility is Visibility.OPEN or bool(entry and entry.archive)


def _not_covered(channels: int) -> str:
    return f"{counted(channels, 'public channel')} {'is' if channels == 1 else 'are'} not covered"
