"""The time in a named zone."""

from datetime import datetime
from zoneinfo import ZoneInfo

from langchain_core.tools import ToolException, tool

from agent.settings import check_zone


def zone_named(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(check_zone(name))
    except ValueError as error:
        raise ToolException(f"{name!r}: {error}.") from None


@tool
async def current_time(timezone: str) -> str:
    """The time in another IANA time zone than the speaker's."""
    return f"{datetime.now(zone_named(timezone)):%A %Y-%m-%d %H:%M:%S %z} ({timezone})"
