"""Whether a message may be stored. What may not be stored is not read back from the platform either."""

import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from adapters import ids
from adapters.base import Author, Incoming, Place, Posted, Said
from adapters.registry import platform_for
from bot.command_syntax import is_command
from bot.config import access
from bot.config.settings import Settings
from bot.privacy.records import Records
from bot.storage import Connection, resets, seen

DAY = 86_400


@dataclass(frozen=True)
class ForArchive:
    """Storing in a channel's archive, which holds neither commands nor the bot's posts."""


@dataclass(frozen=True)
class ForImport:
    """Storing by the operator's `threads import`, which may refill an erased archive."""


@dataclass(frozen=True)
class ForConversation:
    """Storing in a conversation, as side talk before a question."""

    question: Incoming


Purpose = ForArchive | ForImport | ForConversation


class Exclusion(Enum):
    """Why a message may not be stored."""

    ERASED = auto()  # by itself, with its author, or with its archive
    EXPIRED = auto()
    FORGOTTEN = auto()
    DENIED = auto()
    BLOCKED = auto()
    MEMORY_OFF = auto()
    NOT_TALK = auto()  # a command, a post of the bot, or a question that has a turn of its own


@dataclass(frozen=True)
class ChannelRecords:
    """What is on record about one channel with its threads, and about some messages there."""

    records: Records
    erased: Mapping[str, bool]  # for each message that was for the bot, or was erased by itself
    resets: Sequence[resets.Reset]


def keepable(
    conn: Connection, settings: Settings, messages: Sequence[Posted], purpose: Purpose
) -> list[Posted]:
    """The messages that may be stored. All must be from one channel and its threads."""
    if not messages:
        return []
    channel_id = messages[0].place.channel
    places = {channel_id, *(one.place.thread_id for one in messages)}
    channel = ChannelRecords(
        Records.load(conn, places, {one.said.author.key for one in messages}),
        seen.erased_flags(conn, channel_id, [one.said.id for one in messages]),
        resets.in_threads(conn, {thread_id for one in messages for thread_id in _conversations(one)}),
    )
    # Only intake knows of some that were for the bot, as under `respond: always`.
    marked = (replace(one, to_bot=True) if one.said.id in channel.erased else one for one in messages)
    return [one for one in marked if refusal(one, purpose, channel, settings) is None]


def refusal(
    posted: Posted, purpose: Purpose, channel: ChannelRecords, settings: Settings
) -> Exclusion | None:
    """Why a message may not be stored, or None if it may."""
    said, records, key = posted.said, channel.records, posted.said.author.key
    if channel.erased.get(said.id):
        return Exclusion.ERASED
    for limit, reason in _time_limits(posted, purpose, channel, settings):
        if limit and said.time <= limit:
            return reason
    if access.is_denied(said.author, settings.access) or access.is_denied_place(posted.place, settings):
        return Exclusion.DENIED
    if (key, posted.place.space) in records.blocks:
        return Exclusion.BLOCKED
    is_asker = isinstance(purpose, ForConversation) and key == purpose.question.author.key
    if (records.has_memory_off(key) or records.had_memory_off(key, said.time)) and not is_asker:
        return Exclusion.MEMORY_OFF
    return None if _is_talk(posted, purpose) else Exclusion.NOT_TALK


def title_refusal(conn: Connection, settings: Settings, place: Place, titler: Author) -> Exclusion | None:
    """Why a thread's title may not be stored. It is the words of `titler`, who started the thread."""
    records = Records.load(conn, [place.thread_id], [titler.key])
    thread, person = records.threads.get(place.thread_id), records.people.get(titler.key)
    if (thread and thread.title_erased) or (person and place.titled_at <= person.erased_at):
        return Exclusion.ERASED
    if access.is_denied(titler, settings.access):
        return Exclusion.DENIED
    if (titler.key, place.space) in records.blocks:
        return Exclusion.BLOCKED
    # A rename has no date, so it may be from any time since the thread began.
    if person and (person.memory_off or any(moment > place.titled_at for moment in person.memory_switched)):
        return Exclusion.MEMORY_OFF
    return None


def without_refused_title(conn: Connection, settings: Settings, message: Incoming) -> Incoming:
    """Drop a thread's title if its author's words may not be kept. Every message comes with the title."""
    place = message.place
    reason = place.titled_by and title_refusal(conn, settings, place, Author(place.titled_by, ""))
    if reason is Exclusion.ERASED:
        return untitled(message)
    # `titled_by` stays, so that a later erasure finds a title that was stored before.
    is_withheld = reason and place.titled_by != message.author.key
    return replace(message, place=replace(place, name="")) if is_withheld else message


def untitled(message: Incoming) -> Incoming:
    return replace(message, place=replace(message.place, name="", titled_by=None))


def without_erased_quote(conn: Connection, settings: Settings, message: Incoming) -> Incoming:
    """Blank the quote in a reply if it may not be kept: erased text must not reach even the inbox."""
    quote = message.replies_to
    if quote is None or (not quote.own and keepable_talk(conn, settings, message, [quote])):
        return message
    nameless = replace(quote.author, name="")  # the bot's own words are read from its history
    return replace(message, replies_to=replace(quote, author=nameless, text="", attachments=()))


def keepable_talk(
    conn: Connection, settings: Settings, message: Incoming, said: Sequence[Said]
) -> list[Said]:
    posted = [Posted(message.place, one) for one in said]
    return [one.said for one in keepable(conn, settings, posted, ForConversation(message))]


def retention_limit(settings: Settings) -> float:
    """The time before which nothing is kept; 0 if messages are kept for ever."""
    days = settings.storage.retention_days
    return time.time() - days * DAY if days else 0


def _time_limits(
    posted: Posted, purpose: Purpose, channel: ChannelRecords, settings: Settings
) -> Iterator[tuple[float, Exclusion]]:
    """The times up to which a message is refused. An erasure leaves only its time, and no ids."""
    place, key, known = posted.place, posted.said.author.key, channel.records.threads
    if author := channel.records.people.get(key):
        yield author.erased_at, Exclusion.ERASED
    places = [known[one] for one in (place.thread_id, place.channel) if one in known]
    yield from ((thread.expired_until, Exclusion.EXPIRED) for thread in places)
    match purpose:
        case ForConversation(question):
            in_channel = posted.said.opening or question.address.home
            forgetting = (thread for thread in places if in_channel or thread.id == place.thread_id)
            yield from ((thread.forgotten_at, Exclusion.FORGOTTEN) for thread in forgetting)
        case ForArchive():
            yield retention_limit(settings), Exclusion.EXPIRED
            yield from ((thread.archive_erased_at, Exclusion.ERASED) for thread in places)
            for reset in channel.resets:
                if reset.thread_id in _conversations(posted) and reset.covers(key) and posted.to_bot:
                    yield reset.time, Exclusion.FORGOTTEN


def _conversations(posted: Posted) -> set[str]:
    """The conversations that a message may belong to. A thread's opening may also be the channel's."""
    place, posts = posted.place, platform_for(posted.place.channel).posts
    if place.parent:
        opens = posted.said.id == ids.opening_id(place.thread_id)
        return {place.thread_id, place.parent} if opens else {place.thread_id}
    return (
        {place.thread_id, posts.thread_under(place.channel, posted.said.id)} if posts else {place.thread_id}
    )


def _is_talk(posted: Posted, purpose: Purpose) -> bool:
    said = posted.said
    match purpose:
        case ForArchive():
            return not (said.own or is_command(said.text))
        case ForConversation(question):
            is_quoted = question.replies_to is not None and question.replies_to.id == said.id
            return said.opening or is_quoted or not (said.own or posted.to_bot)
    return True
