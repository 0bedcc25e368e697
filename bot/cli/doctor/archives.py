"""Whether the channels that are to be archived can be read, and how many public ones are not covered."""

import time
from collections.abc import Mapping

from adapters.base import Adapter, Finding, Joinable, Place, PlatformError
from bot.archive.joining import coverage
from bot.cli.common import connection
from bot.cli.doctor.findings import failure
from bot.config import access
from bot.config.load import Config
from bot.config.settings import Settings
from bot.storage import archives
from bot.wording import counted

MOST_TRIED = 20  # channels; history reads are rate-limited
FIX = "Give the bot what is missing, or turn that archive off."
JOINS_ITSELF = "A running bot joins them. Invite it to any that is shared, or that it was removed from."


async def check_archives(adapter: Adapter, settings: Settings, choices: Mapping[str, bool]) -> list[Finding]:
    if not access.archives_any(settings, choices):
        return []
    name = f"{adapter.platform.title()} archives"
    try:
        async with adapter.open():
            channels = await adapter.channels()
            wanted = [
                one for one in channels if access.is_archived(one, settings, choices.get(one.thread_id))
            ]
            problems = [
                problem for one in wanted[:MOST_TRIED] if (problem := await _try_reading(adapter, one))
            ]
    except PlatformError as error:
        return [failure(name, str(error), FIX)]
    if not wanted:
        return [Finding(name, "ok", "None of the channels that the bot is in is archived.")]
    tried = f"the first {MOST_TRIED}" if len(wanted) > MOST_TRIED else "each"
    return problems or [Finding(name, "ok", f"{counted(len(wanted), 'channel')}; {tried} can be read.")]


async def check_coverage(adapter: Adapter, settings: Settings, choices: Mapping[str, bool]) -> list[Finding]:
    joins, keeps_any = (
        access.joins_channels(adapter.platform, settings),
        access.archives_any(settings, choices),
    )
    if not (isinstance(adapter, Joinable) and (joins or keeps_any)):
        return []
    name = f"{adapter.platform.title()} public channels"
    try:
        async with adapter.open():
            found, lacking = await coverage(adapter, settings, choices), await adapter.lacks_to_join()
    except PlatformError as error:
        return [Finding(name, "warning", f"They could not be counted. {error}", "Try again later.")]
    if joins and lacking:
        return [Finding(name, "warning", str(found), lacking)]
    if joins and not keeps_any:
        fix = f"Only those are joined that are to be archived: set places.{adapter.platform}.archive to true."
        return [Finding(name, "warning", str(found), fix)]
    if not found.unjoined:
        return [Finding(name, "ok", str(found))]
    by_hand = f"Invite the bot, or set {adapter.platform}.join_public_channels to true. {lacking or ''}"
    return [Finding(name, "warning", str(found), JOINS_ITSELF if joins else by_hand.strip())]


async def _try_reading(adapter: Adapter, channel: Place) -> Finding | None:
    now = time.time()
    try:
        await anext(adapter.history(channel, now - 1, now, paced=False), None)
    except PlatformError as error:
        return failure(f"Archive of #{channel.name}", str(error), FIX)
    return None


def archive_choices(config: Config) -> dict[str, bool]:
    """What `!archive` has made of each channel."""
    with connection(config) as conn:
        return archives.choices(conn)
