"""The state of what the bot answers from: the channels' archives and the knowledge sources."""

import time
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from adapters.base import Place
from adapters.registry import HOSTED, platform_for
from bot.archive import joining, switch
from bot.config.settings import Settings
from bot.storage import Connection, archives, browsing, documents, sweeps, threads
from bot.storage.documents import PICTURE
from bot.wording import counted

ONE_PAGE = (
    "This site gives only one page. Set url to the address that its pages are under, or to its sitemap;"
    " if one page is meant, set max_pages: 1."
)


@dataclass(frozen=True)
class ArchiveStatus:
    channel: str
    is_on: bool
    messages: int
    progress: list[str]  # in sentences, with any problem
    has_problems: bool
    oldest: float | None = None  # the time of its first message; only `of_archive` fills it in


def of_archive(conn: Connection, settings: Settings, place: Place) -> ArchiveStatus:
    size = archives.size(conn, place.channel)
    return replace(_archive_status(conn, settings, place, size.messages), oldest=size.oldest)


def of_archives(conn: Connection, settings: Settings, part: browsing.Slice) -> list[ArchiveStatus]:
    sizes = browsing.archive_sizes(conn, part)
    channels = threads.among(conn, sizes)
    return [_archive_status(conn, settings, channels[one].place, size) for one, size in sizes.items()]


def coverage(conn: Connection) -> list[str]:
    """How many public channels are not covered, for each platform where the bot must join them."""
    return [f"{one.title}: {words}" for one in HOSTED if (words := joining.last_coverage(conn, one.name))]


def _archive_status(conn: Connection, settings: Settings, place: Place, messages: int) -> ArchiveStatus:
    progress, problems = ["I have not begun to read its past yet."], []
    if (archive := archives.get(conn, place.channel)) and archive.active:
        unread, state = sweeps.of_channel(conn, place.channel), archives.sweep_state(conn, place.channel)
        problems = sorted(filter(None, {state.problem, *(one.problem for one in unread)}))[:3]
        if platform_for(place.channel).local:
            progress = ["I have read its past."]  # it has none but what is stored
        else:
            progress = _progress(archive, state, unread) or progress
    progress += [f"I cannot read all of it now, and will try again. {problem}" for problem in problems]
    return ArchiveStatus(
        place.channel, switch.is_on(conn, settings, place), messages, progress, bool(problems)
    )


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


@dataclass(frozen=True)
class KnowledgeStatus:
    name: str
    location: str
    documents: int  # that can be found
    read_at: float  # 0 before its first reading ends, and during each later one
    problem: str | None  # of the source as a whole
    skipped: list[str]  # a sentence for each document that was not read in full, and one for all pictures
    warning: str | None = None  # about something odd that the operator may have intended


def of_knowledge(conn: Connection, settings: Settings) -> list[KnowledgeStatus]:
    known, found = documents.all_sources(conn), []
    for name, source in settings.knowledge.items():
        state = known.get(name) or documents.SourceState(name, source.location, 0, None)
        inside = documents.of_source(conn, name).values()
        readable = sum(bool(one.digest) for one in inside)
        problems = [one.problem for one in inside if one.problem]
        skipped = [problem for problem in problems if not problem.endswith(PICTURE)]
        if pictures := len(problems) - len(skipped):
            skipped.append(f"Skipped {counted(pictures, 'picture')}: text in pictures is not read.")
        warning = (
            ONE_PAGE if source.url and source.max_pages > 1 and readable == 1 and state.read_at else None
        )
        found.append(
            KnowledgeStatus(name, source.location, readable, state.read_at, state.problem, skipped, warning)
        )
    return found
