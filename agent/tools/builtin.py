"""The tools that need no set-up. Whose facts and reminders they reach is never an argument."""

import asyncio
from datetime import datetime
from typing import Literal
from zoneinfo import ZoneInfo

from langchain_core.tools import ToolException, tool

from agent.context import Turn, current_turn
from agent.files.attachments import Document, Reading
from agent.files.documents import Position, one_line
from agent.memory.facts import FactError, Notebook, ProfileField
from agent.settings import check_zone
from agent.tools import vouching
from agent.tools.history import read_channel, search_history

DIRECTIONS_CHARS = 80  # of a result, kept free for the line that says how to read on


def _zone_named(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(check_zone(name))
    except ValueError as error:
        raise ToolException(f"{name!r}: {error}.") from None


@tool
async def current_time(timezone: str) -> str:
    """The time in another IANA time zone than the speaker's."""
    return f"{datetime.now(_zone_named(timezone)):%A %Y-%m-%d %H:%M:%S %z} ({timezone})"


@tool
async def remember(text: str, field: ProfileField | None = None, replaces: int | None = None) -> str:
    """Save a lasting fact that the speaker has just told you about themselves. Never save a question or \
an answer. For their name, language or IANA timezone, set field and give only the value. \
replaces: the number of a fact to correct."""
    try:
        fact = await _notebook().save(text, field, replaces)
    except FactError as error:
        current_turn().outcome.note(str(error))
        raise
    if replaces not in (None, fact.number):
        current_turn().outcome.note_action(f"Removed fact {replaces}.")
    current_turn().outcome.note_action(f"Saved as fact {fact.number}", str(fact))
    return f"Saved as fact {fact.number}."


@tool
async def forget_fact(number: int) -> str:
    """Remove one of the speaker's saved facts."""
    await _notebook().delete(number)
    current_turn().outcome.note_action(f"Removed fact {number}.")
    return "Removed."


def _notebook() -> Notebook:
    notebook = current_turn().notebook
    assert notebook, "these tools are not offered to someone whose memory is off"
    return notebook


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
    confirmation = await turn.host.schedule(kind, text, when, _zone_named(timezone or turn.outcome.zone).key)
    turn.outcome.note_action(confirmation, " ".join(text.split()))
    return confirmation


@tool
async def open_file(name: str, page: int = 1, start: int = 0) -> str:
    """Read a file attached here or in a source, from a PDF's `page` and `start` characters on."""
    turn, position = current_turn(), Position(max(page, 1), max(start, 0))
    reading = await _open(turn, name, position)
    if reading.images:
        turn.outcome.images += [image for image in reading.images if image not in turn.outcome.images]
        return "The picture is now shown with the new message."
    if not reading.documents:
        turn.outcome.note(reading.problems[0])
        raise ToolException(reading.problems[0])
    (document,) = reading.documents
    turn.outcome.addresses |= vouching.in_document(document)
    if position != Position():
        _correct_how_much_was_read(turn, document)
    return f"{document.text}\n{how_to_read_on(document.rest) if document.rest else '[End of the file]'}"


def how_to_read_on(rest: Position) -> str:
    return f"[There is more: call {open_file.name} with page={rest.page}, start={rest.start}]"


async def _open(turn: Turn, name: str, position: Position) -> Reading:
    limits = turn.settings.tools
    room = max(limits.max_result_chars - DIRECTIONS_CHARS, 1)
    try:
        # Each limit is a little shorter than the one around it, so that the person hears of the cause.
        async with asyncio.timeout(limits.timeout * 0.95):
            return await turn.host.open_file(name, position, room, limits.timeout * 0.9)
    except TimeoutError:
        return Reading(problems=(f"{one_line(name, 100)} took too long to open.",))


def _correct_how_much_was_read(turn: Turn, document: Document) -> None:
    for line in list(turn.outcome.footer):
        if line.startswith(f"{document.name} is long, "):
            del turn.outcome.footer[line]
            turn.outcome.note(f"{document.name} is long, so I read it in parts, and maybe not all of them.")


TOOLS = (
    current_time,
    remember,
    forget_fact,
    search_history,
    read_channel,
    open_file,
    set_reminder,
    set_task,
    list_reminders,
    cancel_reminder,
)

FACTS = frozenset({remember.name, forget_fact.name})

ERRANDS = FACTS | {tool.name for tool in (set_reminder, set_task, list_reminders, cancel_reminder)}

SAVING = frozenset({remember.name, set_reminder.name, set_task.name})
LOOKING = frozenset({search_history.name, read_channel.name, current_time.name})  # these change nothing

READ_ONLY = LOOKING | {open_file.name, list_reminders.name, "web_search", "read_page"}

OWN_BUDGET = frozenset({read_channel.name})  # `tools.max_result_chars` does not cut these

# These can return one person's or another thread's data, so their calls leave the window after the turn.
PRIVATE = frozenset(tool.name for tool in TOOLS if tool is not current_time)
