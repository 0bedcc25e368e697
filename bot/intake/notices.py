"""Fixed replies from intake. They have a lane of their own, so that they do not wait behind turns."""

from dataclasses import replace

from adapters.base import Incoming
from bot.jobs import NoticeJob, reply_key
from bot.queue.attempt import Attempt
from bot.storage import Connection, inbox
from bot.wording import counted

MOST_SEPARATE = 5  # waiting for one thread; past that, one notice covers many
MOST_FOR_SLASH = 100  # a slash command needs a reply of its own; a flood past this goes without


def queue(conn: Connection, message: Incoming, text: str, needs: str, *, own_reply: bool = False) -> None:
    """Queue a reply to a message. With `own_reply`, it is never merged into another notice."""
    lane = f"notices:{message.place.thread_id}"
    waiting = inbox.in_lane(conn, lane)
    if message.address.token and len(waiting) >= MOST_FOR_SLASH:
        return
    if own_reply or message.address.token or len(waiting) < MOST_SEPARATE or not _add_to_last(conn, waiting):
        inbox.add(
            conn, lane, NoticeJob(message.address, reply_key(message), text), rank=message.time, needs=needs
        )


async def deliver(attempt: Attempt, job: NoticeJob) -> None:
    others = (
        f" I also had to turn away {counted(job.others, 'more message')} here:"
        " if yours gets no answer, please send it again in a moment."
    )
    await attempt.say(job.text + (others if job.others else ""))


def _add_to_last(conn: Connection, waiting: list[inbox.Entry]) -> bool:
    for entry in reversed(waiting):
        if isinstance(entry.job, NoticeJob) and not entry.job.address.token:
            return inbox.rewrite_unstarted(conn, entry, replace(entry.job, others=entry.job.others + 1))
    return False
