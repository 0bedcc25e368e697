"""Keeping the text of documents that are shared in archived channels, while `archive.files` is on.

A channel is told first. Its files are then read in the background, one at a time and the newest first.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import structlog

from adapters.base import Adapter, Address, Attachment, Author, PlatformError, Posted, Said, Unavailable
from agent.files.attachments import File, Unreadable, read_files
from agent.settings import FileSettings
from bot.archive import switch
from bot.archive.sweep import with_roles
from bot.config.settings import Settings
from bot.knowledge.formats import TooMuchMarkup, page_of
from bot.knowledge.sections import chunks_of
from bot.privacy.keep import DAY, ForArchive, keepable
from bot.storage import Connection, archives, history, inbox, meta, shared_files, threads
from bot.storage.database import Database
from bot.storage.documents import Chunk
from bot.threads import attachments, purging

log = structlog.get_logger()

ANNOUNCEMENT = (
    "I now also keep the text of documents that are shared in this channel and its threads, past files "
    "included. A file is used only where its message may be, and its text goes when that message is deleted. "
    "To keep your own files out of the archive, send me `!memory off`; to erase them, `!forget me`."
)
REST_SECONDS = 0.2
LONGEST_PAUSE = 300  # seconds between two tries to tell a channel


@dataclass
class FileArchiver:
    db: Database
    adapter: Adapter
    process: str
    settings: Callable[[], Settings]
    _failures: Counter[str | int] = field(default_factory=Counter)  # in a row, by channel or message
    _not_before: dict[str, float] = field(default_factory=dict)  # for channels that could not be told

    async def keep_up(self) -> None:
        """Do all that is due, with a rest after each message."""
        while await self._step():
            await drop_if_off(self.db, self.settings())  # it may have been turned off during the step
            await asyncio.sleep(REST_SECONDS)

    async def _step(self) -> bool:
        """Tell one channel, and read one message's files. Return whether there was anything to do."""
        settings, platform, now = self.settings(), self.adapter.platform, time.time()
        if not (settings.archive.files and settings.files.max_count and self.adapter.ready):
            return False
        untold = await self.db.read(shared_files.unannounced, platform)
        channel = next((one for one in untold if self._not_before.get(one, 0) <= now), None)
        message = await self.db.read(shared_files.next_due, platform, now)
        if not (channel or message):
            return False
        if self.db.shared and not await self.db.write(meta.take_lease, f"files:{platform}", self.process):
            return False
        if channel:
            try:
                await self._announce(channel)
            except PlatformError as error:
                self._not_before[channel] = self._put_off(channel, channel, error, LONGEST_PAUSE)
        if message:
            try:
                await self._archive(message, settings)
            except PlatformError as error:
                later = self._put_off(message.seq, message.thread_id, error, DAY)
                await self.db.write(shared_files.set_due, message.seq, later)
        return True

    async def _announce(self, channel: str) -> None:
        """Say that shared files are kept. A channel counts as told once the platform has taken the post."""
        now, where = time.time(), channel
        self._not_before[channel] = now + 1
        if await self.db.read(inbox.in_lane, channel):  # the archive's own announcement comes first
            return
        if (await self.adapter.place(channel)).forum:  # nothing can be posted in a forum itself
            if not (newest := await self.db.read(archives.newest, channel, None, 0, now + DAY, 1)):
                return
            where = newest[0].thread_id
        key = f"files:{channel}:{now:.0f}"
        async with self.adapter.reply(Address(where, now), key, resumed=False, guard=_unguarded) as reply:
            await reply.finish(ANNOUNCEMENT)
        await self.db.write(lambda conn: archives.update(conn, channel, files_announced=True))

    async def _archive(self, message: history.Message, settings: Settings) -> None:
        """Store a message's files. If one cannot be fetched, raise its error after storing the rest."""
        if not await self._may_read(message, settings):
            await self.db.write(shared_files.set_due, message.seq, time.time() + DAY)
            return
        done = {one.details["file"] for one in await self.db.read(shared_files.chunks_in, [message.seq])}
        files = attachments.documents(attachments.from_extra(message.extra))[: settings.files.max_count]
        failure = None
        for file in (one for one in files if one.ref not in done):
            try:
                await self.db.bulk(_store, message, file, await self._read(file, settings.files))
            except PlatformError as error:
                failure = error
        if failure:
            raise failure
        await self.db.write(_finish, message)
        self._failures.pop(message.seq, None)

    async def _may_read(self, message: history.Message, settings: Settings) -> bool:
        """Whether the message would still be archived if it came now."""
        thread = await self.db.read(threads.get, message.thread_id)
        if not thread or thread.deleted_at or not await self.db.read(switch.is_on, settings, thread.place):
            return False
        said = Said(message.post_id or "", Author(message.person or "", message.author), "", message.time)
        posted = Posted(thread.place, said, to_bot=message.kind == "asked")
        if settings.access.deny.roles:
            posted = await with_roles(self.adapter, posted)
        return bool(await self.db.read(keepable, settings, [posted], ForArchive()))

    async def _read(self, file: Attachment, limits: FileSettings) -> list[Chunk]:
        """A file's chunks, or none if it is unreadable. Raises `PlatformError` if it did not arrive."""
        failure: PlatformError | None = None

        async def fetch(limit: int) -> bytes:
            nonlocal failure
            failure = Unavailable("The download took too long.")
            try:
                data = await self.adapter.download(file, limit)
            except PlatformError as error:
                failure = error
                raise Unreadable from None
            failure = None
            return data

        reading = await read_files([File(file.name, file.media_type, file.size, fetch)], limits, vision=False)
        if failure:
            raise failure
        try:
            pages = map(page_of, reading.documents)
            chunks = await asyncio.to_thread(lambda: [chunk for page in pages for chunk in chunks_of(page)])
        except TooMuchMarkup:
            return []
        left_out = [replace(last, text=f"[{one}]") for last in chunks[-1:] for one in reading.problems]
        return chunks + left_out

    def _put_off(self, work: str | int, thread_id: str, error: PlatformError, longest: float) -> float:
        """The time of the next try. The error's words are not logged, since they may name the file."""
        if not self._failures[work]:
            event = "files_unannounced" if isinstance(work, str) else "file_not_fetched"
            log.warning(event, thread=thread_id, error=type(error).__name__)
        self._failures[work] += 1
        return time.time() + min(2.0 ** min(self._failures[work], 20), longest)


async def drop_if_off(db: Database, settings: Settings) -> None:
    """If `archive.files` is off, delete the text of every shared file, and scrub it from the database."""
    if not settings.archive.files and await db.read(shared_files.any_trace):
        while await db.bulk(shared_files.drop_batch):
            pass
        await purging.start_scrub(db)


def _store(conn: Connection, message: history.Message, file: Attachment, chunks: Sequence[Chunk]) -> None:
    """Store a file's text, unless the message, or the file in it, has gone while it was read."""
    archives.lock(conn, message.room)
    current = shared_files.lock_message(conn, message.seq)
    if current and file in attachments.from_extra(current.extra):
        shared_files.add(conn, current, file, chunks)


def _finish(conn: Connection, message: history.Message) -> None:
    """Mark a message's files as read, unless it was hidden or got other files meanwhile."""
    current = shared_files.lock_message(conn, message.seq)
    if current and attachments.from_extra(current.extra) == attachments.from_extra(message.extra):
        shared_files.set_due(conn, message.seq, None)


async def _unguarded() -> None:
    """The announcement belongs to no job, so no other process can take it over."""
