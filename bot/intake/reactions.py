"""Recording 👍 and 👎 on the bot's answers. They need no job."""

import time

from adapters.base import Reacted, Unreacted
from bot.config import access
from bot.config.settings import Settings
from bot.storage import Connection, history, moderation, seen, threads, votes


def apply(conn: Connection, settings: Settings, event: Reacted | Unreacted) -> None:
    """Store or remove a vote. Anyone can take one back, even if they may no longer give one."""
    thread = threads.get(conn, event.channel)
    channel = thread.place.channel if thread else event.channel
    if isinstance(event, Unreacted):
        votes.remove(conn, channel, event)
        return
    votes.lock_post(conn, event.post_id)
    first_part = seen.first_parts(conn, channel, [event.post_id])
    copies = history.posted_in(conn, event.channel, first_part, only_visible=True)
    answer = next((copy for copy in copies if copy.answers), None)
    # An answer's posts are recorded only when it is finished, so an unknown post may be a draft.
    lanes = [answer.thread_id] if answer else threads.busy_in(conn, event.channel)
    if not (lanes and (where := threads.get(conn, lanes[0]))):
        return
    is_blocked = moderation.standing(conn, event.person.key, where.place.space).blocked
    if access.is_allowed(event.person, where.place, settings.access) and not is_blocked:
        votes.add(conn, channel, event, answer.seq if answer else None, time.time())
