"""The speaker's reminders and scheduled tasks."""

from typing import Literal

from langchain_core.tools import tool

from agent.context import current_turn
from agent.tools.clock import zone_named


@tool
async def set_reminder(text: str, when: str, timezone: str | None = None) -> str:
    """Set a reminder, when asked to. when: "in" and a span in m, h or d; a local time as HH:MM or \
YYYY-MM-DDTHH:MM; or a five-field cron line, to repeat."""
    return await _schedule("reminder", text, when, timezone)


@tool
async def set_task(instructions: str, when: str, timezone: str | None = None) -> str:
    """Have yourself follow instructions later, with tools, and post the result here. when is as for \
set_reminder."""
    return await _schedule("task", instructions, when, timezone)


@tool
async def list_reminders() -> str:
    """List the speaker's reminders and tasks."""
    return await current_turn().host.list_reminders()


@tool
async def cancel_reminder(number: int) -> str:
    """Cancel one of the speaker's reminders or tasks."""
    turn = current_turn()
    confirmation = await turn.host.cancel_reminder(number)
    turn.outcome.note_action(confirmation)
    return confirmation


async def _schedule(kind: Literal["reminder", "task"], text: str, when: str, timezone: str | None) -> str:
    turn = current_turn()
    confirmation = await turn.host.schedule(kind, text, when, zone_named(timezone or turn.outcome.zone).key)
    turn.outcome.note_action(confirmation, " ".join(text.split()))
    return confirmation
