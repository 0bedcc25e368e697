"""Reading a channel's past and listing its threads, for the archive."""

import math
import time
from collections.abc import AsyncIterator, Sequence

from adapters.addressing import is_dialogue
from adapters.base import Place, Posted, suppress_codes
from adapters.slack.api import Json
from adapters.slack.history import read_thread
from adapters.slack.ids import locate, thread_in
from adapters.slack.inbound import is_to_bot
from adapters.slack.messages import is_chat_message, speaker_of, thread_of
from adapters.slack.workspace import Workspace

_PAGE, _LARGEST_PAGE = 200, 999
_DAY = 24 * 60 * 60
_ROOT_AGE = 7 * _DAY  # Slack lists no threads, so a quick look for replies goes back this far
_MAX_WAIT = 30  # seconds of 429s, while someone is waiting
_AUTHOR_SECONDS = 70  # a name that is stored is worth waiting for until a rate limit lifts

_Messages = AsyncIterator[tuple[Json, bool]]  # each with whether it replies to the bot


class SlackArchive:
    """Reads one place's past. `Adapter.history` explains `paced` and `slow`."""

    def __init__(self, workspace: Workspace, place: Place, *, paced: bool, slow: bool) -> None:
        self._api = workspace.api
        self._me = workspace.me
        self._directory = workspace.directory
        self._parser = workspace.parser
        self._place = place
        self._channel, self._root = locate(place.thread_id)
        self._paced = paced
        self._in_channel: Json = {
            "channel": self._channel,
            "turn": workspace.budget.turn(paced=paced, slow=slow),
            "max_wait": math.inf if paced else _MAX_WAIT,
        }

    async def history(self, since: float, until: float) -> AsyncIterator[Posted]:
        if since >= until:
            return
        messages = self._in_thread(self._root, until) if self._root else self._at_top_level(since, until)
        async for message, replies_to_bot in messages:
            if since <= float(message["ts"]) < until and is_chat_message(message):
                if self._paced:
                    await self._directory.wait_for_author(message, _AUTHOR_SECONDS)
                opening = message["ts"] == self._root
                said = await self._parser.archived(self._channel, message, opening=opening)
                to_bot = not said.own and is_to_bot(message, self._place, self._me.user, replies_to_bot)
                yield Posted(self._place, said, to_bot, edited="edited" in message)

    async def threads(self, since: float, *, any_age: bool) -> AsyncIterator[Place]:
        begun, page_size = (0, _LARGEST_PAGE) if any_age else (since - _ROOT_AGE, _PAGE)
        async for message, _ in self._at_top_level(begun, math.inf, page_size):
            if message.get("reply_count") and float(message.get("latest_reply", math.inf)) >= since:
                yield thread_in(self._place, message["ts"])

    async def deleted(self, post_ids: Sequence[str]) -> AsyncIterator[str]:
        """A message that a plan or a policy hides is not found either, so an older one must still show."""
        oldest_shown = math.inf
        for ts in sorted(post_ids, key=float, reverse=True):
            if oldest_shown > float(ts):
                oldest_shown = await self._shown_up_to(ts)
            if oldest_shown > float(ts):
                return
            if await self._is_missing(ts):
                yield ts

    async def _shown_up_to(self, ts: str) -> float:
        """The time of some message or notice that is no newer than `ts`; infinity if Slack shows none."""
        async for page in self._pages(latest=ts, limit=_PAGE):
            if page:
                return float(page[-1]["ts"])
        return math.inf

    async def _is_missing(self, ts: str) -> bool:
        """`conversations.replies` takes any message's id. A deleted root with replies leaves a tombstone."""
        with suppress_codes("thread_not_found"):
            page = await self._api.call("conversations.replies", ts=ts, limit=1, **self._in_channel)
            return any(one["ts"] == ts and one.get("subtype") == "tombstone" for one in page["messages"])
        return True

    async def _at_top_level(self, since: float, until: float, page_size: int = _PAGE) -> _Messages:
        """Yield a channel's messages, newest first. Outside a thread, nothing is a reply to the bot."""
        oldest = _bound(since) if since >= 1 else None
        async for page in self._pages(oldest=oldest, latest=_bound(until), limit=page_size):
            for message in page:
                if not thread_of(message):  # a reply that was also sent to the channel is listed here too
                    yield message, False

    async def _in_thread(self, root: str, until: float) -> _Messages:
        """Yield a thread's messages, newest first.

        Slack pages a thread from its start, and earlier speakers decide whom a reply is for, so all is read.
        """
        span: Json = {"latest": _bound(until), "inclusive": True}
        thread = await read_thread(self._api, root=root, **span, **self._in_channel)
        speakers: set[str] = set()
        bot, marked = self._me.user, []
        for message in sorted(filter(is_chat_message, thread), key=lambda message: float(message["ts"])):
            if (thread_of(message) or message["ts"]) == root:
                speaker = bot if self._me.wrote(message) else speaker_of(message)
                marked.append((message, len(speakers) <= 2 and is_dialogue(speakers, bot, speaker)))
                speakers.add(speaker)
        for each in reversed(marked):
            yield each

    def _pages(self, **span: object) -> AsyncIterator[list[Json]]:
        return self._api.messages("conversations.history", inclusive=True, **span, **self._in_channel)


def _bound(moment: float) -> str:
    """A finite time as a bound: given `oldest` with no `latest`, Slack starts from the old end."""
    return f"{min(moment, time.time() + 365 * _DAY):.6f}"
