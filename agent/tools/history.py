"""Searching and reading what was said, here and in the archived channels that may be used here."""

from datetime import date, datetime, timedelta
from math import inf
from zoneinfo import ZoneInfo

from langchain_core.tools import ToolException, tool

from agent.context import current_turn
from agent.memory.citations import HOW_TO_CITE
from agent.memory.recall import Query

RESULT_TOKENS = 1500
NOTHING_SAID = "Nothing was said there in that time."
UNREADABLE = "That is not this place, nor an archived channel that everyone here can read."


@tool
async def search_history(
    query: str, channel: str = "", person: str = "", since: str = "", until: str = ""
) -> str:
    """Search documents and older messages, here and in archived channels. Names and ISO dates narrow it."""
    turn = current_turn()
    start, end = _range(since, until, ZoneInfo(turn.outcome.zone))
    narrowed = Query(query, RESULT_TOKENS, channel=channel, person=person, since=start or 0, until=end or inf)
    if found := await turn.host.search(narrowed):
        return f"{HOW_TO_CITE}\n{turn.outcome.citations.offer(found, RESULT_TOKENS)}"
    return "Nothing was found."


@tool
async def read_channel(where: str = "", since: str = "", until: str = "") -> str:
    """Read all that was said between two ISO times, to summarise or catch up.

    `where` is a channel's name or a message's link; without it, this channel or thread is read.
    """
    turn = current_turn()
    zone = ZoneInfo(turn.outcome.zone)
    if (transcript := await turn.host.read(where.strip(), *_range(since, until, zone))) is None:
        raise ToolException(UNREADABLE)
    left_out = []
    if transcript.cut_at is not None:
        cut_at = f"{_local(transcript.cut_at, zone)} {zone}"
        left_out.append(
            f"There was too much in {transcript.source}, so I left out what is older than {cut_at}."
        )
    if transcript.threads_left_out:
        left_out.append(f"I left out some of the threads in {transcript.source}.")
    for sentence in left_out:
        turn.outcome.note(sentence)
    lines = []
    for excerpt in transcript.excerpts:
        lines.append(turn.outcome.citations.heading(excerpt))
        lines += (f"{_local(line.time, zone)} {line.spoken()}" for line in excerpt.lines)
    said = [HOW_TO_CITE, f"{transcript.source}, in {zone} time:", *lines] if lines else [NOTHING_SAID]
    return "\n".join([*(f"[{sentence}]" for sentence in left_out), *said])


def _range(since: str, until: str, zone: ZoneInfo) -> tuple[float | None, float | None]:
    """A day that ends the range is a part of it."""
    try:
        return _moment(since.strip(), zone, timedelta()), _moment(until.strip(), zone, timedelta(days=1))
    except (ValueError, OverflowError):
        raise ToolException("`since` and `until` must be like 2030-01-31 or 2030-01-31T09:00.") from None


def _moment(text: str, zone: ZoneInfo, after_a_day: timedelta) -> float | None:
    if not text:
        return None
    moment = datetime.fromisoformat(text)
    moment += after_a_day if len(text) <= len(date.max.isoformat()) else timedelta()
    return max(moment.replace(tzinfo=moment.tzinfo or zone).timestamp(), 1)


def _local(time: float, zone: ZoneInfo) -> str:
    return f"{datetime.fromtimestamp(time, zone):%Y-%m-%d %H:%M}"
