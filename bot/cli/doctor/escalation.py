"""Whether the role or person in each place's `escalate` would be notified there."""

from adapters.base import Adapter, Finding, Place, PlatformError
from bot.cli.doctor.archives import MOST_TRIED
from bot.cli.doctor.findings import failure
from bot.config import access
from bot.config.settings import Settings

FIX = "Correct `escalate` under `places`."


async def check_escalation(adapter: Adapter, settings: Settings) -> list[Finding]:
    if not any(entry.escalate for entry in settings.places.values()):
        return []
    try:
        async with adapter.open():
            channels = [one for one in await adapter.channels() if _is_meant_to_escalate(one, settings)]
            return [await _check(adapter, one, settings) for one in channels[:MOST_TRIED]]
    except PlatformError as error:
        return [failure(f"{adapter.platform.title()} escalation", str(error), "Try again in a moment.")]


def _is_meant_to_escalate(channel: Place, settings: Settings) -> bool:
    """A server's `escalate` is meant only for those of its channels that have `respond: first`."""
    own, here = access.entry_for(channel.thread_id, settings), access.overrides(channel, settings)
    return bool((own and own.escalate) or (here.escalate and here.respond == "first"))


async def _check(adapter: Adapter, channel: Place, settings: Settings) -> Finding:
    name, here = f"Escalation in #{channel.name}", access.overrides(channel, settings)
    if problem := (await adapter.find_ping(str(here.escalate), channel)).problem:
        return failure(name, problem, FIX)
    if here.respond != "first":
        return Finding(name, "warning", "The model is not told to decline there.", "Set `respond: first`.")
    return Finding(name, "ok", f"{here.escalate} can be pinged.")
