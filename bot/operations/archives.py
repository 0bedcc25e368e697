"""The state of a channel's archive."""

import time
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from adapters.base import Place
from adapters.registry import HOSTED, platform_for
from bot.archive import joining, switch
from bot.config.settings import Settings
from bot.storage import Connection, archives, browsing, sweeps, threads
from bot.wording import counted


@dataclass(frozen=True)
class Overview:
    channel: str
    is_on: bool
    messages: int
    progress: list[str]  # in sentences, with any problem
    has_problems: bool
    oldest: float | None = None  # its first message's time, which a list leaves out


def of_channel(conn: Connection, settings: Settings, place: Place) -> Overview:
    size = archives.size(conn, place.channel)
    return replace(_overview(conn, settings, place, size.messages), oldest=size.oldest)


def listed(conn: Connection, settings: Settings, part: browsing.Slice) -> list[Overview]:
    sizes = browsing.archive_sizes(conn, part)
    channels = threads.among(conn, sizes)
    return [_overview(conn, settings, channels[one].place, size) for one, size in sizes.items()]


def coverage(conn: Connection) -> list[str]:
    """How many public channels are not covered, for each platform where the bot must join them."""
    return [f"{one.title}: {words}" for one in HOSTED if (words := joining.last_coverage(conn, one.name))]


def _overview(conn: Connection, settings: Settings, place: Place, messages: int) -> Overview:
    progress, problems = ["I have not begun to read its past yet."], []
    if (archive := archives.get(conn, place.channel)) and archive.active:
        unread, state = sweeps.of_channel(conn, place.channel), archives.sweep_state(conn, place.channel)
        problems = sorted(filter(None, {state.problem, *(one.problem for one in unread)}))[:3]
        if platform_for(place.channel).local:
            progress = ["I have read its past."]  # it has none but what is stored
        else:
            progress = _progress(archive, state, unread) or progress
    progress += [f"I cannot read all of it now, and will try again. {problem}" for problem in problems]
    return Overview(place.channel, switch.is_on(conn, settings, place), messages, progress, bool(problems))


def _progress(
    archive: archives.Archive, state: archives.SweepState, unread: list[sweeps.Stretch]
) -> list[str]:
    whole = [one for one in unread if one.kind != "gap"]
    reading = "I am reading it again for changes" if state.swept_at else "I am reading its past"
    sentences = []
    if channel := next((one for one in whole if one.thread_id == one.channel), None):
        reached = f"have reached {_utc(min(channel.until, time.time())):%Y-%m-%d}"
        doing = reached if channel.until > channel.since else "am listing its threads"
        sentences.append(f"{reading}, newest first, and {doing}.")
    elif whole:
        sentences.append(f"{reading}, with {counted(len(whole), 'thread')} to go.")
    if len(whole) < len(unread):
        sentences.append("I am checking what I missed while I could not listen.")
    if not state.swept_at:
        return sentences
    finished = f"{_utc(state.swept_at):%Y-%m-%d %H:%M} UTC"
    if unread or state.problem or state.due <= time.time():
        return [*sentences, f"I last finished reading it on {finished}."]
    reach = f" since {_utc(archive.since):%Y-%m-%d}" if archive.since else ""
    title = platform_for(archive.channel).title
    return [f"I have read its past{reach}. I last finished on {finished}, with all that {title} showed me."]


def _utc(moment: float) -> datetime:
    return datetime.fromtimestamp(moment, UTC)
