"""Checking a platform: its tokens, its servers, its archived channels, and whom `escalate` pings."""

import asyncio
import time
from collections.abc import Mapping
from functools import partial

from adapters.base import Adapter, Finding, Installable, Joinable, Place, PlatformError
from adapters.platform import Platform
from bot.app.platforms import make_adapter, tokens_of
from bot.archive.joining import coverage
from bot.cli.common import connection
from bot.cli.doctor.findings import failed, failure
from bot.config import access
from bot.config.load import Config
from bot.config.settings import Settings
from bot.storage import meta
from bot.wording import counted

MOST_TRIED = 20  # channels; history reads are rate-limited
ARCHIVE_FIX = "Give the bot what is missing, or turn that archive off."
JOINS_ITSELF = "A running bot joins them. Invite it to any that is shared, or that it was removed from."


async def check_platform(
    platform: Platform, config: Config, choices: Mapping[str, bool] | None
) -> list[Finding]:
    """Run a platform's checks. `choices` are those made with `!archive`, or None without a database."""
    if not tokens_of(platform):
        return []
    settings = config.settings
    new_adapter = partial(make_adapter, platform, settings)
    findings = await new_adapter().check()
    if choices is not None and not failed(findings):
        findings += await _servers(new_adapter(), config)
        findings += await _coverage(new_adapter(), settings, choices)
    if not failed(findings):
        findings += await _escalation(new_adapter(), settings)
    archived = await _archives(new_adapter(), settings, choices or {})
    return [*findings, *(one for one in archived if one.status != "ok" or not failed(findings))]


async def _archives(adapter: Adapter, settings: Settings, choices: Mapping[str, bool]) -> list[Finding]:
    """Check that the channels which are to be archived can be read."""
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
        return [failure(name, str(error), ARCHIVE_FIX)]
    if not wanted:
        return [Finding(name, "ok", "None of the channels that the bot is in is archived.")]
    tried = f"the first {MOST_TRIED}" if len(wanted) > MOST_TRIED else "each"
    return problems or [Finding(name, "ok", f"{counted(len(wanted), 'channel')}; {tried} can be read.")]


async def _coverage(adapter: Adapter, settings: Settings, choices: Mapping[str, bool]) -> list[Finding]:
    """Count the public channels that are not covered, where the bot must join one to read it."""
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
        return failure(f"Archive of #{channel.name}", str(error), ARCHIVE_FIX)
    return None


async def _escalation(adapter: Adapter, settings: Settings) -> list[Finding]:
    """Check that the role or person in each place's `escalate` would be notified there."""
    if not any(entry.escalate for entry in settings.places.values()):
        return []
    try:
        async with adapter.open():
            channels = [one for one in await adapter.channels() if _is_meant_to_escalate(one, settings)]
            return [await _ping(adapter, one, settings) for one in channels[:MOST_TRIED]]
    except PlatformError as error:
        return [failure(f"{adapter.platform.title()} escalation", str(error), "Try again in a moment.")]


def _is_meant_to_escalate(channel: Place, settings: Settings) -> bool:
    """A server's `escalate` is meant only for those of its channels that have `respond: first`."""
    own, here = access.entry_for(channel.thread_id, settings), access.overrides(channel, settings)
    return bool((own and own.escalate) or (here.escalate and here.respond == "first"))


async def _ping(adapter: Adapter, channel: Place, settings: Settings) -> Finding:
    name, here = f"Escalation in #{channel.name}", access.overrides(channel, settings)
    if problem := (await adapter.find_ping(str(here.escalate), channel)).problem:
        return failure(name, problem, "Correct `escalate` under `places`.")
    if here.respond != "first":
        return Finding(name, "warning", "The model is not told to decline there.", "Set `respond: first`.")
    return Finding(name, "ok", f"{here.escalate} can be pinged.")


async def _servers(adapter: Adapter, config: Config) -> list[Finding]:
    """Warn of the servers that the bot is in, but does not serve."""
    if not isinstance(adapter, Installable):
        return []
    name, rules = f"{adapter.platform.title()} servers", config.settings.access
    try:
        async with adapter.open():
            joined = await adapter.installs().spaces()
            unlisted = [space for space in joined if access.is_server_allowed(space, rules) is None]
            new = await asyncio.to_thread(_never_served, config, unlisted)
            unserved = [space for space in new if not await adapter.installs().is_approved(space)]
    except PlatformError as error:
        return [failure(name, str(error), "Try again in a moment.")]
    detail = f"Not served, as the app is public and none of its owners is there: {', '.join(unserved)}."
    fix = (
        "To serve one, join it, or list all of your servers under access.allow.servers. "
        "To silence this, list it under access.deny.servers."
    )
    return [Finding(name, "warning", detail, fix)] if unserved else []


def _never_served(config: Config, among: list[str]) -> list[str]:
    with connection(config) as conn:
        return [space for space in among if not meta.is_served(conn, space)]
