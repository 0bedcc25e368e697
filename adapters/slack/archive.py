"""Reading a channel's past and listing its threads, for the archive."""

import math
import time
from collections.abc import AsyncIterator, Sequence

from adapters.addressing import is_dialogue
from adapters.base import Place, Posted
from adapters.slack.api import Json, SlackRefused
from adapters.slack.history import read_thread
from adapters.slack.inbound import is_to_bot
from adapters.slack.messages import is_chat_message, speaker_of, thread_of
from adapters.slack.places import thread_in
from adapters.slack.workspace import Workspace, locate

_PAGE, _LARGEST_PAGE = 200, 999
_DAY = 24 * 60 * 60
_ROOT_AGE = 7 * _DAY  # Slack lists no threads, so a quick look for replies goes back this far
_MAX_WAIT = 30  # seconds of 429s, while someone is waiting
_AUTHOR_SECONDS = 70  # a name that is stored is worth waiting for until a rate limit lifts


async def history(
    workspace: Workspace, place: Place, since: float, until: float, *, paced: bool, slow: bool
) -> AsyncIterator[Posted]:
    channel, root = locate(place.thread_id)
    pacing = _pacing(workspace, paced, slow)
    if since >= until:
        return
    if root:
        messages = _in_thread(workspace, channel, root, until, pacing)
    else:
        messages = _at_top_level(workspace, channel, since, until, pacing)
    async for message, replies_to_bot in messages:
        if since <= float(message["ts"]) < until and is_chat_message(message):
            if paced:
                await workspace.directory.wait_for_author(message, _AUTHOR_SECONDS)
            said = await workspace.reader.archived(channel, message, opening=message["ts"] == root)
            to_bot = not said.own and is_to_bot(message, place, workspace.me.user, replies_to_bot)
            yield Posted(place, said, to_bot, edited="edited" in message)


async def threads(
    workspace: Workspace, place: Place, since: float, *, paced: bool, slow: bool, any_age: bool
) -> AsyncIterator[Place]:
    channel, begun = locate(place.thread_id)[0], 0 if any_age else since - _ROOT_AGE
    options = _pacing(workspace, paced, slow) | ({"limit": _LARGEST_PAGE} if any_age else {})
    async for message, _ in _at_top_level(workspace, channel, begun, math.inf, options):
        if message.get("reply_count") and float(message.get("latest_reply", math.inf)) >= since:
            yield thread_in(place, message["ts"])


async def deleted(
    workspace: Workspace, place: Place, post_ids: Sequence[str], *, paced: bool, slow: bool
) -> AsyncIterator[str]:
    """A message that a plan or a policy hides is not found either, so an older one must still show."""
    channel, pacing = locate(place.thread_id)[0], _pacing(workspace, paced, slow)
    oldest_shown = math.inf
    for ts in sorted(post_ids, key=float, reverse=True):
        if oldest_shown > float(ts):
            oldest_shown = await _shown_up_to(workspace, channel, ts, pacing)
        if oldest_shown > float(ts):
            return
        if await _is_missing(workspace, channel, ts, pacing):
            yield ts


async def _shown_up_to(workspace: Workspace, channel: str, ts: str, pacing: Json) -> float:
    """The time of some message or notice that is no newer than `ts`; infinity if Slack shows none."""
    async for page in workspace.api.messages(
        "conversations.history", channel=channel, limit=_PAGE, latest=ts, inclusive=True, **pacing
    ):
        if page:
            return float(page[-1]["ts"])
    return math.inf


async def _is_missing(workspace: Workspace, channel: str, ts: str, pacing: Json) -> bool:
    """`conversations.replies` takes any message's id. A deleted root with replies leaves a tombstone."""
    try:
        page = await workspace.api.call("conversations.replies", channel=channel, ts=ts, limit=1, **pacing)
    except SlackRefused as refusal:
        if refusal.code == "thread_not_found":
            return True
        raise
    return any(one["ts"] == ts and one.get("subtype") == "tombstone" for one in page["messages"])


async def _at_top_level(
    workspace: Workspace, channel: str, since: float, until: float, options: Json
) -> AsyncIterator[tuple[Json, bool]]:
    """Newest first, a page at a time. Outside a thread, nothing is a reply to the bot."""
    span = {"oldest": _bound(since) if since >= 1 else None, "latest": _bound(until), "inclusive": True}
    async for page in workspace.api.messages(
        "conversations.history", channel=channel, **span, **{"limit": _PAGE} | options
    ):
        for message in page:
            if not thread_of(message):  # a reply that was also sent to the channel is listed here too
                yield message, False


async def _in_thread(
    workspace: Workspace, channel: str, root: str, until: float, pacing: Json
) -> AsyncIterator[tuple[Json, bool]]:
    """Newest first, each with whether it replies to the bot.

    Slack pages a thread from its start, and who spoke earlier decides whom a reply is for, so all is read.
    """
    bot = workspace.me.user
    thread = await read_thread(workspace.api, channel, root, latest=_bound(until), inclusive=True, **pacing)
    speakers: set[str] = set()
    marked = []
    for message in sorted(filter(is_chat_message, thread), key=lambda message: float(message["ts"])):
        if (thread_of(message) or message["ts"]) == root:
            speaker = bot if workspace.me.wrote(message) else speaker_of(message)
            marked.append((message, len(speakers) <= 2 and is_dialogue(speakers, bot, speaker)))
            speakers.add(speaker)
    for each in reversed(marked):
        yield each


def _bound(moment: float) -> str:
    """Always a finite time: given `oldest` with no `latest`, Slack starts from the old end."""
    return f"{min(moment, time.time() + 365 * _DAY):.6f}"


def _pacing(workspace: Workspace, paced: bool, slow: bool) -> Json:
    return {
        "turn": workspace.budget.turn(paced=paced, slow=slow),
        "max_wait": math.inf if paced else _MAX_WAIT,
    }
