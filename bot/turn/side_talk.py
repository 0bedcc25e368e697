"""What was said around a message, as far as the bot may read it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import structlog

from adapters.base import Adapter, Attachment, Incoming, PlatformError, Said, Visibility
from agent.prompt.lines import Permitted
from bot.config.settings import Settings
from bot.privacy.audience import InPlace
from bot.privacy.keep import keepable_talk
from bot.search.sources import unstored
from bot.storage import Connection, history, seen, threads
from bot.storage.database import Database
from bot.storage.history import Message
from bot.threads import attachments

log = structlog.get_logger()

THREAD_START = 100  # the replies so far that a native thread starts out with
CHANNEL_COUNTED, THREAD_COUNTED = 100, 500  # messages that are read, to tell how many are left out


@dataclass(frozen=True)
class SideTalk:
    lines: Sequence[Permitted[Message]] = ()  # not yet in this thread's history
    replies_to: Permitted[Message] | None = None
    files: Mapping[str, Sequence[Attachment]] = field(default_factory=dict)  # by the message that has them
    other_files: Mapping[str, Sequence[Attachment]] = field(default_factory=dict)  # of lines not pointed at
    left_out: str = ""  # how many messages before `lines` are not shown, in words

    @property
    def all_files(self) -> dict[str, Sequence[Attachment]]:
        return {**self.other_files, **self.files}


async def read(
    db: Database, adapter: Adapter, audience: InPlace, message: Incoming, thread: threads.Thread
) -> SideTalk:
    """Fetch the messages since the thread's last turn, and keep those that the gate allows."""
    settings, quote = audience.settings, message.replies_to
    shown = _how_many_are_shown(message, thread, settings.conversation.context_messages)
    counted = shown and max(shown + 1, THREAD_COUNTED if shown == THREAD_START else CHANNEL_COUNTED)
    said = [] if counted is None else await _fetch(adapter, message, thread, counted)
    replies = [one for one in said if not one.opening]
    surplus = {one.id for one in replies[: max(0, len(replies) - (shown or 0))]}
    if quote and all(other.id != quote.id for other in said):
        said.insert(0, quote)
    if not (said := [one for one in said if one.id != message.id]):
        return SideTalk()

    found, stored = await db.read(_found, settings, message, said)
    permitted = {line.found.id: line for line in await audience.permit(found)}
    pointed_at = {one.id for one in said if one.opening or (quote and one.id == quote.id)}
    new = {post: line for post, line in permitted.items() if line.id not in stored}
    lines = {post: line for post, line in new.items() if post not in surplus or post in pointed_at}
    cut = len(new) - len(lines)
    return SideTalk(
        list(lines.values()),
        permitted.get(quote.id) if quote else None,
        {permitted[one.id].id: one.attachments for one in said if one.id in pointed_at & permitted.keys()},
        {one.id: one.attachments for one in said if one.attachments and one.id in lines.keys() - pointed_at},
        f"{'at least ' if len(replies) == counted else ''}{cut}" if cut else "",
    )


def _how_many_are_shown(message: Incoming, thread: threads.Thread, limit: int) -> int | None:
    """How many messages to show besides a thread's opening, or None if the platform need not be read."""
    if message.place.parent is not None and thread.talk_id is None and not message.address.home:
        return THREAD_START if limit else 0
    nothing_between = message.follows is not None and message.follows == thread.talk_id
    return None if not limit or nothing_between or message.place.visibility is Visibility.DM else limit


async def _fetch(adapter: Adapter, message: Incoming, thread: threads.Thread, limit: int) -> list[Said]:
    try:
        return await adapter.recent(message, thread.talk_id, limit)
    except PlatformError as error:
        log.warning("talk_unread", cause=str(error))
        return []


def _found(
    conn: Connection, settings: Settings, message: Incoming, said: Sequence[Said]
) -> tuple[list[Message], set[str | None]]:
    """The messages that may join the conversation, and the post ids of those that it holds already."""
    place, found = message.place, list[Message]()
    for one in keepable_talk(conn, settings, message, said):
        if one.own:  # the history knows whose erasure must take the bot's words
            copies = seen.copies_of_post(conn, place.channel, one.id)
            found += [replace(copy, id=one.id, thread_id=place.thread_id) for copy in copies[:1]]
        elif text := one.text + attachments.mention(one.attachments):
            talk = history.NewMessage(one.id, "talk", one.author.key, one.author.name, text, one.time, one.id)
            found.append(unstored(talk, place))
    copies = history.posted_in(conn, place.channel, [str(one.post_id) for one in found])
    return found, {copy.post_id for copy in copies if copy.thread_id == place.thread_id}
