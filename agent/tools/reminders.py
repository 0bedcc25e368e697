"""The speaker's reminders."""

from langchain_core.tools import tool

from agent.context import current_turn
from agent.tools.clock import zone_named


@tool
async def set_reminder(text: str, when: str, timezone: str | None = None) -> str:
    """Remind the speaker here. when is a local ISO time (2030-01-31T09:00), or a five-field cron line to \
repeat. timezone defaults to theirs."""
    turn = current_turn()
    confirmation = await turn.host.set_reminder(text, when, zone_named(timezone or turn.outcome.zone).key)
    turn.outcome.note(confirmation, " ".join(text.split()))
    return confirmation


@tool
async def list_reminders() -> str:
    """List the speaker's reminders."""
    return await current_turn().host.list_reminders()


@tool
async def cancel_reminder(number: int) -> str:
    """Cancel one of the speaker's reminders."""
    return await current_turn().host.cancel_reminder(number)
