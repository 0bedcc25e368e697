"""Opening a file of this conversation or its sources, or a later part of a long one."""

import asyncio

from langchain_core.tools import ToolException, tool

from agent.context import Turn, current_turn
from agent.files.attachments import Document, Reading
from agent.files.documents import Position, one_line
from agent.tools import vouching

DIRECTIONS_CHARS = 80  # of a result, kept free for the line that says how to read on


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
