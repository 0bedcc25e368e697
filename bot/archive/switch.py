"""Turning a channel's archive on and off, and erasing it."""

import time

from adapters.base import Address, Place
from bot.config import access
from bot.config.settings import Settings
from bot.jobs import NoticeJob
from bot.privacy.keep import DAY, retention_limit
from bot.storage import Connection, archives, inbox, sweeps, threads
from bot.storage.wakeups import Topic, notify

ANNOUNCEMENT = (
    "I now keep an archive of this channel and its threads, past messages included. I use it to answer "
    "questions here, and elsewhere only where everyone could read this channel anyway. To keep your own "
    "messages out of it, send me `!memory off`; to erase them, `!forget me`."
)


def is_on(conn: Connection, settings: Settings, place: Place) -> bool:
    return access.is_archived(place, settings, archives.choice(conn, place.channel))


def activate(conn: Connection, settings: Settings, place: Place) -> archives.Archive | None:
    """Start a channel's archive, and make its first sweep due, once. None if the place is gone."""
    archives.lock(conn, place.channel)
    archive = archives.get(conn, place.channel)
    if not (archive and archive.active):
        _, channel = threads.note_place(conn, place)
        now, days = time.time(), settings.archive.backfill_days
        since = max(
            0 if days is None else now - days * DAY, retention_limit(settings), channel.archive_erased_at
        )
        archives.update(conn, channel.id, active=True, since=since, sweep_due=0, swept_at=0)
        notify(conn, Topic.ARCHIVES)
        archive = archives.get(conn, channel.id)
    return archive


def announce(conn: Connection, archive: archives.Archive | None, thread_id: str, needs: str) -> None:
    """Say once, in the channel or one of its threads, that it is archived."""
    if archive is None or archive.announced:
        return
    now = time.time()
    archives.update(conn, archive.channel, announced=True)
    job = NoticeJob(Address(thread_id, now), f"archive:{archive.channel}:{now:.0f}", ANNOUNCEMENT)
    inbox.add(conn, thread_id, job, rank=inbox.FRONT, needs=needs)


def deactivate(conn: Connection, channel: str, *, announce_again: bool = True) -> None:
    """Stop archiving. If it is turned on again, the past is read again, with what was said meanwhile."""
    archives.lock(conn, channel)
    archives.update(conn, channel, active=False)
    if announce_again:
        archives.update(conn, channel, announced=False, files_announced=False)
    sweeps.cancel(conn, channel)
