"""Comparing stored messages with their platform, for the edits and deletions that no event told of.

Absence is no proof: a message counts as deleted only if the platform, asked for that one id, says so.
"""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from adapters import ids
from adapters.base import Adapter, Changed, Deleted, Place, Posted, Presence, Renamed
from adapters.registry import platform_for
from bot.archive import keeping
from bot.storage import history, threads
from bot.storage.database import Database
from bot.threads import attachments, titles

PassOn = Callable[[Changed | Presence | Renamed], Awaitable[None]]
"""Takes an event as if the platform had just sent it."""

WINDOW_MESSAGES = 200
ONE_READ = 100  # messages; what lies between the stored ones is skipped
_APPROVAL = "(Approves running "  # the line for `!approve`: a click has an id like a message's, but is none


@dataclass(frozen=True)
class Checker:
    db: Database
    adapter: Adapter
    pass_on: PassOn
    paced: bool
    slow: bool = False

    async def compare(self, place: Place, copies: Sequence[history.Message], shown: Sequence[Posted]) -> None:
        """Pass on edits and deletions. The stored `copies` must be read before the platform's `shown`."""
        posts = {posted.said.id: posted for posted in shown}
        for copy in copies:
            if not (posted := posts.get(copy.post_id or "")):
                continue
            changes, files = list(_changes(copy, posted)), posted.said.attachments
            lacks_files = copy.in_archive and len(files) > len(attachments.from_extra(copy.extra))
            # A live edit or rename since then is newer than what was read.
            if (changes or lacks_files) and await self.db.read(history.with_seqs, [copy.seq]) == [copy]:
                for change in changes:
                    await self.pass_on(change)
                if lacks_files:
                    await self.db.write(keeping.set_files, copy.seq, files)
        if absent := [copy.post_id for copy in copies if copy.post_id and copy.post_id not in posts]:
            async for post_id in self.adapter.deleted(place, absent, paced=self.paced, slow=self.slow):
                await self.pass_on(Changed(place.channel, (post_id,), None, live=False))

    async def check_window(self, thread: threads.Thread) -> None:
        """Compare a conversation's latest messages with the platform's."""
        latest = await self.db.read(history.newest_spoken, thread.id, 0, WINDOW_MESSAGES)
        copies = sorted(filter(_is_post, latest), key=lambda copy: -copy.time)
        if thread.parent and (channel := await self.db.read(threads.get, thread.parent)):
            # A thread that the bot opened starts with talk from its channel.
            opened = _time_of(thread.id, ids.opening_id(thread.id)) or 0
            await self._check(channel.place, [copy for copy in copies if copy.time < opened])
            copies = [copy for copy in copies if copy.time >= opened]
        await self._check(thread.place, copies)

    async def note_deleted(self, thread: threads.Thread) -> None:
        """Mark a place that the platform does not know as deleted, unless it is a thread yet to be opened."""
        if thread.parent and thread.heard_id == ids.opening_id(thread.id) and not thread.titled_by:
            answer = await self.db.read(history.last_answer, thread.id)
            channel = await self.db.read(threads.get, thread.parent)
            if not (answer and answer.post_id and channel):
                return
            with suppress(Deleted):
                if not await anext(
                    self.adapter.deleted(channel.place, [answer.post_id], paced=self.paced), None
                ):
                    return  # it answered in the channel instead
        await self.pass_on(Presence(thread.id, present=False))

    async def _check(self, place: Place, copies: Sequence[history.Message]) -> None:
        """Compare stored messages, which come newest first, with the same span of the platform's history."""
        while copies:
            shown: list[Posted] = []
            span = copies[-1].time - 0.001, copies[0].time + 0.001
            async for posted in self.adapter.history(place, *span, paced=self.paced):
                shown.append(posted)
                if len(shown) == ONE_READ:
                    break
            reached = min(shown[-1].said.time, copies[0].time) if len(shown) == ONE_READ else 0
            await self.compare(place, [copy for copy in copies if copy.time >= reached], shown)
            copies = [copy for copy in copies if copy.time < reached]


def _is_post(copy: history.Message) -> bool:
    """Whether it is a person's message on the platform, and not a task's or a button's line."""
    has_id = _time_of(copy.thread_id, copy.post_id or "") is not None
    return has_id and copy.kind != "answer" and not copy.text.startswith(_APPROVAL)


def _time_of(thread_id: str, post_id: str) -> float | None:
    posts = platform_for(thread_id).posts
    return posts.time_of(post_id) if posts and post_id.replace(".", "", 1).isdecimal() else None


def _changes(copy: history.Message, posted: Posted) -> Iterator[Changed | Renamed]:
    place = posted.place
    if _differs(copy, posted):
        yield Changed(
            place.channel,
            (posted.said.id,),
            posted.said.text,
            live=False,
            attachments=posted.said.attachments,
        )
    if copy.in_archive and titles.opens(place, copy.post_id) and titles.is_outdated(copy, place):
        yield Renamed(place)


def _differs(copy: history.Message, posted: Posted) -> bool:
    if attachments.removed(copy.extra, posted.said.attachments):
        return True
    if copy.in_archive:
        return keeping.text_with(posted.said.text, copy.extra) != copy.text
    # A conversation words a message in its own way, so only the platform's mark tells of an edit.
    files, findings = attachments.from_extra(copy.extra), attachments.findings_in(copy.extra)
    return posted.edited and attachments.text_with(posted.said.text, files, findings) != copy.text
