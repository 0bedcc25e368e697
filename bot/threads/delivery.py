"""What follows when the bot has said something in a thread."""

import time
from collections.abc import Awaitable, Sequence
from dataclasses import dataclass

import structlog

from adapters.base import Place, Refused
from agent.conversation import Conversations
from agent.prompt.lines import ASSISTANT, Line
from bot.queue.attempt import Attempt
from bot.rooms import room_of
from bot.storage import Connection, history, seen, threads, votes
from bot.storage.checkpoints import Prune
from bot.storage.database import Database
from bot.threads.context import message_of

log = structlog.get_logger()


async def posts_of(sending: Awaitable[tuple[str, ...]]) -> tuple[str, ...]:
    """Send a reply and return the ids of its posts, or none if the platform refuses it for good."""
    try:
        return await sending
    except Refused as refusal:
        log.warning("send_refused", cause=str(refusal))
        return ()


def note_posts(conn: Connection, place: Place, message_id: str, posts: Sequence[str]) -> None:
    """Record where a stored message of the bot was posted, so that deletions and votes find it."""
    if posts:
        history.set_post(conn, place.thread_id, message_id, posts[0])
        seen.note_parts(conn, place.channel, posts, time.time())
        votes.attach(conn, place.channel, posts, place.thread_id, message_id)


@dataclass(frozen=True)
class Announcer:
    """Says something that no model wrote, and keeps it like an answer."""

    db: Database
    conversations: Conversations
    prune: Prune

    async def announce(self, attempt: Attempt, message_id: str, person: str | None, text: str) -> None:
        """Store and post a text, and finish the job. `person` is the one whose erasure takes the words."""
        if (thread := await self.db.read(threads.get, attempt.thread_id)) is None:
            return
        settings = attempt.settings.conversation
        line = Line(message_id, person, ASSISTANT, text, time.time(), own=True)
        await self.conversations.add(thread.id, line, settings.window_tokens)
        await self.db.write(
            history.add, thread.id, room_of(thread.place).id, [message_of(line, posted=False)]
        )
        posts = await posts_of(attempt.say(text))
        await attempt.finish(self._record, thread, message_id, posts, settings.keep_checkpoints)

    def _record(
        self, conn: Connection, thread: threads.Thread, message_id: str, posts: Sequence[str], keep: int
    ) -> None:
        note_posts(conn, thread.place, message_id, posts)
        self.prune(conn, thread.id, keep)
