"""Searching and reading what was said, here and in the archived channels that may be used here."""

import re
from dataclasses import replace
from datetime import date, datetime, timedelta
from math import inf
from zoneinfo import ZoneInfo

from langchain_core.tools import ToolException, tool

from agent.context import Outcome, Turn, current_turn
from agent.memory.citations import HOW_TO_CITE
from agent.memory.recall import Digest, Query, Transcript
from agent.models.call import NOTHING_FOUND
from agent.prompt import tokens
from agent.prompt.lines import without_id

RESULT_TOKENS = 2000
QUOTING_TOKENS = 17  # the line that marks a result as quoted data; each line under it takes half a token more
MOST_NAMED = 8  # channels, in a line under the answer
OUTSIDE_FILTERS = "[Nothing was found within those filters. What follows lies outside them.]"
NOTHING_SAID = "Nothing was said there in that time."
UNREADABLE = "That is not this place, nor an archived channel that everyone here can read."
NO_ARCHIVES = "No archived channel can be read here. Leave out `where` to read this place."
CHANNELS_LEFT_OUT = "I did not get to every channel, and left out the quieter ones. Ask for one by its name."

_SOURCE_NUMBER = re.compile(r"(?:source )?\[?([0-9]{1,7})\]?", re.IGNORECASE)


@tool
async def search_history(
    query: str, channel: str = "", person: str = "", since: str = "", until: str = ""
) -> str:
    """Search the team's older messages and documents, if the sources do not hold the answer. \
Give only query, unless the person names a channel, an author or dates (YYYY-MM-DD)."""
    return await search(current_turn(), query, channel, person, since, until)


async def search(
    turn: Turn, query: str, channel: str = "", person: str = "", since: str = "", until: str = ""
) -> str:
    """Search what the gate allows in this turn, and number the results so that the answer can cite them."""
    start, end = _range(since, until, ZoneInfo(turn.outcome.zone))
    wide = Query(query, RESULT_TOKENS, shown=[turn.question.id])
    narrow = replace(wide, channel=channel, person=without_id(person), since=start or 0, until=end or inf)
    notes, found = [HOW_TO_CITE], await turn.host.search(narrow)
    if narrow.is_filtered and not found:
        notes, found = [OUTSIDE_FILTERS, HOW_TO_CITE], await turn.host.search(wide)
    if not found:
        return NOTHING_FOUND
    return "\n".join([*notes, turn.outcome.citations.offer(one.dated_in(turn.outcome.zone) for one in found)])


@tool
async def read_channel(where: str = "", since: str = "", until: str = "") -> str:
    """Read all that was said, to summarise or catch up. where: a #channel, "all" channels, a link, \
a source's number, or empty for here. since, until: YYYY-MM-DD or YYYY-MM-DDTHH:MM."""
    turn = current_turn()
    zone = ZoneInfo(turn.outcome.zone)
    if (number := _SOURCE_NUMBER.fullmatch(where.strip())) and (
        opened := await _opened(turn, int(number[1]))
    ):
        return opened
    read = await turn.host.read(where.strip(), *_range(since, until, zone))
    if read is None:
        raise ToolException(UNREADABLE)
    if isinstance(read, Transcript):
        return _transcript(read, turn.outcome, zone)
    text = _digest(read, turn.outcome, zone)
    # The reader keeps to the budget by estimate. This holds even where the notes alone would pass it.
    return tokens.clip(text, turn.settings.memory.read_tokens - QUOTING_TOKENS - text.count("\n") // 2)


async def _opened(turn: Turn, number: int) -> str | None:
    citations = turn.outcome.citations
    source = citations.given[number][0] if number in citations.given else await turn.host.source(number)
    room = turn.settings.memory.read_tokens * 9 // 10  # the rest is for the notes and quotation marks
    if not (source and (whole := await turn.host.open_source(source, room))):
        return None
    citations.given.setdefault(number, [source.dated_in(turn.outcome.zone)])
    return f"{HOW_TO_CITE}\n{citations.offer(one.dated_in(turn.outcome.zone) for one in whole)}"


def _transcript(transcript: Transcript, outcome: Outcome, zone: ZoneInfo) -> str:
    left_out = []
    if transcript.cut_at is not None:
        cut_at = f"{_local(transcript.cut_at, zone)} {zone}"
        left_out.append(
            f"There was too much in {transcript.source}, so I left out what is older than {cut_at}."
        )
    if transcript.threads_left_out:
        left_out.append(f"I left out some of the threads in {transcript.source}.")
    for sentence in left_out:
        outcome.note(sentence)
    lines = _numbered(transcript, outcome, zone)
    said = [HOW_TO_CITE, f"{transcript.source}, in {zone} time:", *lines] if lines else [NOTHING_SAID]
    return "\n".join([*(f"[{sentence}]" for sentence in left_out), *said])


def _digest(digest: Digest, outcome: Outcome, zone: ZoneInfo) -> str:
    def named(one: Transcript) -> str:
        return one.source if one.cut_at is None else f"{one.source} (cut at {_local(one.cut_at, zone)})"

    notes = []
    if digest.channels_left_out:
        outcome.note(CHANNELS_LEFT_OUT)
        notes.append(f"[{CHANNELS_LEFT_OUT}]")
    if not digest.channels:
        return "\n".join(notes) or NO_ARCHIVES
    if cut := [f"`{one.source.replace('`', '')}`" for one in digest.channels if one.cut_at is not None]:
        more = f" and {len(cut) - MOST_NAMED} more" * (len(cut) > MOST_NAMED)
        outcome.note(
            f"There was too much, so I left out older messages in {', '.join(cut[:MOST_NAMED])}{more}."
        )
        notes.append(
            "[There was too much, so I left out what is older than a cut. Read a #channel for more.]"
        )
    mentions = _numbered(digest.mentions, outcome, zone)
    said = [line for channel in digest.channels for line in _numbered(channel, outcome, zone)]
    if mentions:
        said = [f"{named(digest.mentions)}:", *mentions, *(["Other messages:", *said] if said else [])]
    channels = ", ".join(map(named, digest.channels))
    notes.append(f"Archived channels, since {_local(digest.since, zone)} in {zone} time: {channels}")
    return "\n".join([*notes, *([HOW_TO_CITE, *said] if said else [] if cut else [NOTHING_SAID])])


def _numbered(transcript: Transcript, outcome: Outcome, zone: ZoneInfo) -> list[str]:
    lines = []
    for excerpt in transcript.excerpts:
        lines.append(outcome.citations.heading(excerpt.dated_in(outcome.zone)))
        lines += (f"{_local(line.time, zone)} {line.spoken()}" for line in excerpt.lines)
    return lines


def _range(since: str, until: str, zone: ZoneInfo) -> tuple[float | None, float | None]:
    """Parse a range of time into timestamps. A day that ends the range is a part of it."""
    try:
        return _moment(since.strip(), zone, timedelta()), _moment(until.strip(), zone, timedelta(days=1))
    except (ValueError, OverflowError):
        raise ToolException("`since` and `until` must be YYYY-MM-DD or YYYY-MM-DDTHH:MM.") from None


def _moment(text: str, zone: ZoneInfo, after_a_day: timedelta) -> float | None:
    if not text:
        return None
    moment = datetime.fromisoformat(text)
    moment += after_a_day if len(text) <= len(date.max.isoformat()) else timedelta()
    return max(moment.replace(tzinfo=moment.tzinfo or zone).timestamp(), 1)


def _local(time: float, zone: ZoneInfo) -> str:
    return f"{datetime.fromtimestamp(time, zone):%Y-%m-%d %H:%M}"
