"""What an archive may hold, and storing it. Every message passes through here, wherever it comes from."""

import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from adapters import ids
from adapters.base import Changed, Place, Posted
from bot.config import access
from bot.config.settings import Settings
from bot.rooms import room_of
from bot.storage import Connection, archives, history, moderation, people, seen, threads
from bot.threads import attachments

IsCommand = Callable[[str], bool]

DAY = 86_400


def keep(conn: Connection, settings: Settings, messages: Sequence[Posted], is_command: IsCommand) -> int:
    """Store those that may be kept and are new, and return how many that was."""
    by_room: dict[str, list[Posted]] = defaultdict(list)
    for posted in messages:
        by_room[posted.place.channel].append(posted)
    added = 0
    for room, inside in sorted(by_room.items()):
        archives.lock(conn, room)
        barred = {
            place for place in {one.place for one in inside} if access.why_never_archived(place, settings)
        }
        allowed = [one for one in inside if one.place not in barred]
        added += _store(conn, room, admissible(conn, settings, allowed, is_command))
    return added


def admissible(
    conn: Connection, settings: Settings, messages: Sequence[Posted], is_command: IsCommand
) -> list[Posted]:
    """Of one channel and its threads: all but the bot's own, and what people have withheld or erased."""
    if not messages:
        return []
    channel_id = messages[0].place.channel
    known = threads.among(conn, {channel_id, *(one.place.thread_id for one in messages)})
    authors = people.among(conn, {one.said.author.key for one in messages})
    blocked = moderation.blocked_among(
        conn, messages[0].place.space, {one.said.author.key for one in messages}
    )
    erased = seen.erased_flags(conn, channel_id, [one.said.id for one in messages])

    def marked(posted: Posted) -> Posted:
        """Only intake knows of some that were for the bot, as under `respond: always`."""
        return replace(posted, to_bot=True) if posted.said.id in erased else posted

    def floor(posted: Posted) -> float:
        author = authors.get(posted.said.author.key)
        floors = [retention_limit(settings), author.erased_at if author else 0]
        for thread in filter(None, map(known.get, (channel_id, posted.place.thread_id))):
            floors += [thread.expired_until, thread.archive_erased_at]
            floors += [thread.forgotten_at] if posted.to_bot else []
        return max(floors)

    def is_withheld(posted: Posted) -> bool:
        author = authors.get(posted.said.author.key)
        return (
            bool(author and author.memory_off)
            or posted.said.author.key in blocked
            or access.is_denied(posted.said.author, settings.access)
            or access.is_denied_place(posted.place, settings)
        )

    return [
        one
        for one in map(marked, messages)
        if (one.said.text.strip() or one.said.attachments or _title(one))
        and not (one.said.own or is_command(one.said.text) or erased.get(one.said.id) or is_withheld(one))
        and one.said.time > floor(one)
    ]


def retention_limit(settings: Settings) -> float:
    days = settings.storage.retention_days
    return time.time() - days * DAY if days else 0


def message_of(posted: Posted) -> history.NewMessage:
    """An edit replaces only what was typed, so what stands around that is kept apart too."""
    said = posted.said
    around = {"before": _title(posted), "after": attachments.mention(said.attachments)}
    extra = {side: text for side, text in around.items() if text}
    kind: history.Kind = "asked" if posted.to_bot else "archived"
    author, text = said.author, text_with(said.text, extra)
    return history.NewMessage(
        f"archived:{said.id}", kind, author.key, author.name, text, said.time, said.id, extra=extra or None
    )


def text_with(typed: str, extra: history.Extra | None) -> str:
    around = extra or {}
    return f"{around.get('before', '')}{typed}{around.get('after', '')}".strip()


def apply_change(conn: Connection, channel: str, change: Changed) -> None:
    """To the archive's copies. A deletion that was seen is remembered, or an import could undo it."""
    archives.lock(conn, channel)
    copies = [copy for copy in archives.copies(conn, channel, change.ids) if copy.kind != "imported"]
    if change.text is None:
        history.delete(conn, [copy.seq for copy in copies])
        if change.live and archives.exists(conn, channel):
            seen.erase(conn, channel, change.ids, time.time())
        return
    for copy in copies:
        if (text := text_with(change.text, copy.extra)) != copy.text:
            history.edit(conn, copy.seq, text)


def _store(conn: Connection, room: str, messages: Sequence[Posted]) -> int:
    stored = {copy.post_id for copy in archives.copies(conn, room, [one.said.id for one in messages])}
    places: dict[str, Place] = {one.place.thread_id: one.place for one in messages}
    new = {one.said.id: one for one in messages if one.said.id not in stored}
    for place in places.values():
        threads.note_place(conn, place)
    if places:
        archives.ensure(conn, room)
    by_thread: dict[str, list[history.NewMessage]] = defaultdict(list)
    for posted in new.values():
        by_thread[posted.place.thread_id].append(message_of(posted))
    added = sum(
        history.add(conn, thread, room_of(places[thread]).id, rows) for thread, rows in by_thread.items()
    )
    archives.move_openings(conn, room, {ids.opening_id(one): one for one in places if one != room})
    return added


def _title(posted: Posted) -> str:
    """A forum post's title is a part of its first message."""
    place, said = posted.place, posted.said
    opens = place.parent and said.id == ids.opening_id(place.thread_id)
    is_theirs = opens and place.name and place.titled_by == said.author.key
    return f"{place.name}\n" if is_theirs and not said.text.startswith(place.name) else ""
