"""Storing messages in an archive. Every message passes through here, wherever it comes from."""

import time
from collections import defaultdict
from collections.abc import Callable, Sequence

from adapters import ids
from adapters.base import Changed, Place, Posted
from bot.config import access
from bot.config.settings import Settings
from bot.privacy.keep import ForArchive, keepable
from bot.rooms import room_of
from bot.storage import Connection, archives, history, seen, threads
from bot.threads import attachments

IsCommand = Callable[[str], bool]


def keep(conn: Connection, settings: Settings, messages: Sequence[Posted], is_command: IsCommand) -> int:
    """Store those that may be kept and are new, and return how many that was."""
    by_room: dict[str, list[Posted]] = defaultdict(list)
    for posted in messages:
        by_room[posted.place.channel].append(posted)
    added = 0
    for room, inside in sorted(by_room.items()):
        archives.lock(conn, room)
        wanted = [one for one in inside if one.said.text.strip() or one.said.attachments or _title(one)]
        allowed = [one for one in wanted if not access.why_never_archived(one.place, settings)]
        added += _store(conn, room, keepable(conn, settings, allowed, ForArchive(is_command)))
    return added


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
