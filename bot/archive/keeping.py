"""Storing messages in an archive. Every message passes through here, wherever it comes from."""

import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from adapters import ids
from adapters.base import Attachment, Author, Changed, Place, Posted
from bot.archive import switch
from bot.config import access
from bot.config.settings import Settings
from bot.privacy.keep import ForArchive, keepable
from bot.rooms import room_of
from bot.storage import Connection, archives, history, seen, shared_files, threads
from bot.storage.wakeups import Topic, notify
from bot.threads import attachments, titles


def keep(conn: Connection, settings: Settings, messages: Sequence[Posted]) -> int:
    """Archive the messages that are new and may be kept, and return their number."""
    by_room: dict[str, list[Posted]] = defaultdict(list)
    for posted in messages:
        by_room[posted.place.channel].append(posted)
    added = 0
    for room, inside in sorted(by_room.items()):
        archives.lock(conn, room)
        wanted = [one for one in inside if one.said.text.strip() or one.said.attachments or _heading(one)]
        allowed = [one for one in wanted if not access.why_never_archived(one.place, settings)]
        kept = keepable(conn, settings, allowed, ForArchive())
        added += _store(conn, room, kept)
        _add_titles(conn, settings, room, kept)
    return added


def message_of(posted: Posted) -> history.NewMessage:
    """A post as a row of history. Its title and files are also kept apart, since an edit leaves them."""
    said = posted.said
    around = _heading(posted) | {"after": attachments.mention(said.attachments)}
    extra = {side: text for side, text in around.items() if text} | attachments.to_extra(said.attachments)
    kind: history.Kind = "asked" if posted.to_bot else "archived"
    author, text = said.author, text_with(said.text, extra)
    return history.NewMessage(
        f"archived:{said.id}",
        kind,
        author.key,
        author.name,
        text,
        said.time,
        said.id,
        extra=extra or None,
        files_due=_due(said.attachments, said.time),
    )


def text_with(typed: str, extra: history.Extra | None) -> str:
    around = extra or {}
    return f"{around.get('before', '')}{typed}{around.get('after', '')}".strip()


def apply_change(conn: Connection, channel: str, change: Changed) -> None:
    """Edit or delete archived copies. A live deletion is remembered, or an import could undo it."""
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
        set_files(conn, copy.seq, change.attachments)


def set_files(conn: Connection, seq: int, files: Sequence[Attachment]) -> None:
    """Give an archived message the files that it has on the platform now. The text of any other goes.

    Earlier releases kept only the names of files, so this is also how their messages get the references.
    """
    for copy in history.with_seqs(conn, [seq]):
        refs, after = [file.ref for file in files], attachments.mention(files)
        if refs == [file.ref for file in attachments.from_extra(copy.extra)]:
            continue
        history.set_extra(
            conn, seq, attachments.with_only(copy.extra, ()) | attachments.to_extra(files) | {"after": after}
        )
        text = f"\n{copy.text}".removesuffix(copy.details.get("after", "")) + after
        if text.strip() != copy.text:
            history.edit(conn, seq, text.strip())
        shared_files.keep_only(conn, seq, refs)
        shared_files.set_due(conn, seq, _due(files, copy.time))


def apply_rename(conn: Connection, settings: Settings, place: Place, titler: Author | None) -> None:
    """Rename a known channel, or retitle a thread's opening message. `titler` is as for `titles.update`."""
    if place.parent is None:
        if threads.get(conn, place.thread_id):
            threads.note_place(conn, place)
        return
    archives.lock(conn, place.channel)
    for opening in _openings(conn, place.channel, [place]):
        if titles.is_outdated(opening, place) and (
            titles.stored(opening) or switch.is_on(conn, settings, place)
        ):
            threads.note_place(conn, unnamed(place))
            archives.move_openings(conn, place.channel, {ids.opening_id(place.thread_id): place.thread_id})
            titles.update(conn, settings, opening, place, titler)


def unnamed(place: Place) -> Place:
    """A place without its names. An export or a long read may bring old ones, and must not undo a rename."""
    return replace(place, name="", channel_name="")


def _due(files: Sequence[Attachment], posted_at: float) -> float | None:
    """When a message's documents can be read: at once, even if the platform's clock is ahead."""
    return min(posted_at, time.time()) if attachments.documents(files) else None


def _store(conn: Connection, room: str, messages: Sequence[Posted]) -> int:
    stored = {copy.post_id for copy in archives.copies(conn, room, [one.said.id for one in messages])}
    places: dict[str, Place] = {one.place.thread_id: one.place for one in messages}
    new = {one.said.id: one for one in messages if one.said.id not in stored}
    follows_renames = (archive := archives.get(conn, room)) and archive.active and archive.name
    for place in places.values():
        threads.note_place(conn, unnamed(place) if follows_renames else place)
    if places:
        archives.ensure(conn, room)
    by_thread: dict[str, list[history.NewMessage]] = defaultdict(list)
    for posted in new.values():
        by_thread[posted.place.thread_id].append(message_of(posted))
    added = sum(
        history.add(conn, thread, room_of(places[thread]).id, rows) for thread, rows in by_thread.items()
    )
    if any(attachments.documents(posted.said.attachments) for posted in new.values()):
        notify(conn, Topic.ARCHIVES)
    archives.move_openings(conn, room, {ids.opening_id(one): one for one in places if one != room})
    return added


def _add_titles(conn: Connection, settings: Settings, room: str, messages: Sequence[Posted]) -> None:
    """Title the opening messages that have none. Only a `Renamed` replaces a title: these may be stale."""
    titled = {ids.opening_id(one.place.thread_id): one.place for one in messages if one.place.titled_by}
    authors = {one.said.author.key: one.said.author for one in messages}
    for opening in _openings(conn, room, list(titled.values())) if titled else ():
        place = titled[opening.post_id or ""]
        if place.titled_by and not titles.stored(opening):
            without_roles = None if settings.access.deny.roles else Author(place.titled_by, "")
            titles.update(conn, settings, opening, place, authors.get(place.titled_by, without_roles))


def _openings(conn: Connection, room: str, places: Sequence[Place]) -> list[history.Message]:
    copies = archives.copies(conn, room, [ids.opening_id(one.thread_id) for one in places])
    return [copy for copy in copies if copy.kind != "imported"]


def _heading(posted: Posted) -> history.Extra:
    """The heading of a thread's opening message, with the title only if the same person wrote both."""
    place, key = posted.place, posted.said.author.key
    if not titles.opens(place, posted.said.id):
        return {}
    return titles.heading(place, key, posted.said.text, with_title=place.titled_by == key)
