"""Reads history: the messages before a question, and those missed while the bot was offline."""

import asyncio
from collections.abc import AsyncIterator
from functools import partial
from typing import Any

from adapters.base import Incoming, Place, Said, Sink, Visibility, suppress_codes
from adapters.slack.api import Api, Json, Turn
from adapters.slack.ids import locate
from adapters.slack.inbound import SlackInbound
from adapters.slack.messages import is_chat_message, may_be_from_person, thread_of
from adapters.slack.threads import FetchedThread
from adapters.slack.workspace import Workspace

_PAGE = 200
_THREADS_A_CHANNEL = 20  # each costs a call, and Slack allows about 50 a minute
_RECENT_MAX_WAIT = 3  # seconds of 429s; these messages are only context, and someone is waiting
_VISIBILITY_SECONDS = 70  # long enough for a rate limit to lift


async def recent(workspace: Workspace, message: Incoming, after: str | None, limit: int) -> list[Said]:
    channel, root = locate(message.address.home or message.place.thread_id)
    span: Json = {"oldest": after, "latest": f"{message.time:.6f}", "max_wait": _RECENT_MAX_WAIT}
    if root:
        thread = await read_thread(workspace.api, channel, root, **span)
        replies = [reply for reply in thread if reply["ts"] != root and is_chat_message(reply)]
        first = [] if after else thread[:1]
        opening = [said for said in first if said["ts"] == root and is_chat_message(said)]
        talk = opening + replies[max(0, len(replies) - limit) :]
    else:
        talk = await _latest_messages(workspace.api, channel, limit, span)
    return await asyncio.gather(
        *(workspace.parser.said(channel, said, opening=said["ts"] == root) for said in talk)
    )


async def missed(
    workspace: Workspace, place: Place, after: str, oldest: float, sink: Sink, awaited: asyncio.Event | None
) -> AsyncIterator[Incoming]:
    channel, root = locate(place.thread_id)
    since = max(float(after), oldest)
    turn = partial(workspace.budget.take, awaited)
    top, roots = ([], [root]) if root else await _channel_since(workspace.api, channel, since, turn)
    # A thread where the bot has spoken is caught up by itself too, so nobody need wait for it here.
    known = {said["ts"] for said in top if workspace.me.user in said.get("reply_users", ())}
    threads = {
        ts: await read_thread(workspace.api, channel, ts, turn=turn)
        for ts in roots
        if not (ts in known and awaited and awaited.is_set())
    }
    replies = [reply for thread in threads.values() for reply in thread if thread_of(reply)]
    # A reply that was also sent to the channel is in both lists.
    new = {
        said["ts"]: said for said in top + replies if float(said["ts"]) > since and may_be_from_person(said)
    }
    if not new:
        return
    visibility = await _visibility_in_gap(workspace, channel, place.visibility)
    inbound = SlackInbound(workspace, sink)
    for ts in sorted(new, key=float):
        workspace.clock.observe(ts)
        history = FetchedThread(threads.get(thread_of(new[ts]) or "", []))
        if incoming := await inbound.message(channel, visibility, new[ts], history):
            yield incoming


async def read_thread(api: Api, channel: str, root: str, **arguments: Any) -> list[Json]:
    """A thread, oldest first. Slack puts the root on every page, whatever the bounds."""
    pages = api.messages("conversations.replies", channel=channel, ts=root, limit=_PAGE, **arguments)
    with suppress_codes("thread_not_found"):
        return list({message["ts"]: message async for page in pages for message in page}.values())
    return []


async def _latest_messages(api: Api, channel: str, limit: int, span: Json) -> list[Json]:
    if limit <= 0:
        return []
    talk: list[Json] = []
    async for page in api.messages("conversations.history", channel=channel, limit=min(limit, _PAGE), **span):
        talk += filter(is_chat_message, page)
        if len(talk) >= limit:
            break
    return talk[:limit][::-1]


async def _channel_since(api: Api, channel: str, since: float, turn: Turn) -> tuple[list[Json], list[str]]:
    """A channel's messages back to the page that passes `since`, and their threads with later replies."""
    messages: list[Json] = []
    async for page in api.messages("conversations.history", channel=channel, limit=_PAGE, turn=turn):
        messages += page
        if page and float(page[-1]["ts"]) <= since:
            break
    last_reply = {message["ts"]: float(message.get("latest_reply", 0)) for message in messages}
    active = sorted((ts for ts in last_reply if last_reply[ts] > since), key=last_reply.__getitem__)
    return messages, active[-_THREADS_A_CHANNEL:]


async def _visibility_in_gap(workspace: Workspace, channel: str, before: Visibility) -> Visibility:
    """Missed messages count as open only if the channel was open before the outage and is open now."""
    if before is Visibility.DM:
        return before
    now = await workspace.directory.visibility(channel, _VISIBILITY_SECONDS)
    return before if now is Visibility.OPEN else now
