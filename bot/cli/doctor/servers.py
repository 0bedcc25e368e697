"""Whether the bot is in servers that it does not serve."""

import asyncio

from adapters.base import Adapter, Finding, Installable, PlatformError
from bot.cli.common import connection
from bot.cli.doctor.findings import failure
from bot.config import access
from bot.config.load import Config
from bot.storage import meta


async def check_servers(adapter: Adapter, config: Config) -> list[Finding]:
    if not isinstance(adapter, Installable):
        return []
    name, rules = f"{adapter.platform.title()} servers", config.settings.access
    try:
        async with adapter.open():
            joined = await adapter.installs().spaces()
            unlisted = [space for space in joined if access.is_server_allowed(space, rules) is None]
            new = await asyncio.to_thread(_unknown, config, unlisted)
            unserved = [space for space in new if not await adapter.installs().is_approved(space)]
    except PlatformError as error:
        return [failure(name, str(error), "Try again in a moment.")]
    detail = f"Not served, as the app is public and none of its owners is there: {', '.join(unserved)}."
    fix = (
        "To serve one, join it, or list all of your servers under access.allow.servers. "
        "To silence this, list it under access.deny.servers."
    )
    return [Finding(name, "warning", detail, fix)] if unserved else []


def _unknown(config: Config, among: list[str]) -> list[str]:
    with connection(config) as conn:
        return [space for space in among if not meta.is_served(conn, space)]
