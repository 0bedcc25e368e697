"""What came before a message in its native thread, as far as addressing needs to know."""

import asyncio
from collections.abc import Sequence
from typing import Protocol

from cachetools import LRUCache

from adapters.base import Refused, Unavailable
from adapters.slack.api import Api, Json
from adapters.slack.cache import CACHE_SIZE, WAIT_SECONDS, Cache
from adapters.slack.messages import is_chat_message, speaker_of
from adapters.slack.tokens import Identity


class ThreadHistory(Protocol):
    async def answered_by(self, channel: str, reply: Json) -> Json | None:
        """The root, if this is the first reply under it: Slack has no other way to reply to a message."""

    async def speakers(self, channel: str, reply: Json) -> set[str]:
        """Who spoke before the reply. With more than two of them, some may be left out."""


def _speakers_before(ts: str, messages: Sequence[Json]) -> set[str]:
    earlier = (one for one in messages if is_chat_message(one) and float(one["ts"]) < float(ts))
    return set(map(speaker_of, earlier))


class FetchedThread:
    """A thread's history, from messages that were already fetched."""

    def __init__(self, messages: Sequence[Json]) -> None:
        self._messages = messages

    async def answered_by(self, channel: str, reply: Json) -> Json | None:
        return _root_for(reply, self._messages)

    async def speakers(self, channel: str, reply: Json) -> set[str]:
        return _speakers_before(reply["ts"], self._messages)


class LiveThreads:
    """Any thread's history, fetched on demand.

    Speakers cannot be tracked from events: a restart misses some, and a second process receives a share.
    So only what later messages cannot change is cached: a thread's first two messages, and that more than
    one person has spoken in it.
    """

    def __init__(self, api: Api, me: Identity) -> None:
        self._api = api
        self._me = me
        self._beginnings = Cache(api, self._load_beginning)
        self._group_threads: LRUCache[tuple[str, str], tuple[float, set[str]]] = LRUCache(CACHE_SIZE)

    async def answered_by(self, channel: str, reply: Json) -> Json | None:
        return _root_for(reply, await self._beginnings.get((channel, reply["thread_ts"])) or [])

    async def speakers(self, channel: str, reply: Json) -> set[str]:
        opener = reply.get("parent_user_id")
        if opener not in (None, self._me.user, reply["user"]):
            return {opener}
        since, people = self._group_threads.get((channel, reply["thread_ts"]), (0, set()))
        if people and since <= float(reply["ts"]):
            return people
        try:
            async with asyncio.timeout(WAIT_SECONDS):
                return await self._read_speakers(channel, reply)
        except Refused:
            return set()
        except TimeoutError:
            raise Unavailable("Slack was too slow to list a thread's replies.") from None

    async def _read_speakers(self, channel: str, reply: Json) -> set[str]:
        speakers: set[str] = set()
        thread = {"channel": channel, "ts": reply["thread_ts"], "latest": reply["ts"]}
        async for page in self._api.messages("conversations.replies", limit=200, **thread):
            speakers |= _speakers_before(reply["ts"], page)
            if len(people := speakers - {self._me.user} | {reply["user"]}) > 1:
                self._group_threads[channel, reply["thread_ts"]] = (float(reply["ts"]), people)
                break
        return speakers

    async def _load_beginning(self, thread: tuple[str, str]) -> list[Json]:
        page = await self._api.call("conversations.replies", channel=thread[0], ts=thread[1], limit=2)
        return list(page["messages"][:2])


def _root_for(reply: Json, thread: Sequence[Json]) -> Json | None:
    first = len(thread) > 1 and thread[1]["ts"] == reply["ts"]
    return thread[0] if first and is_chat_message(thread[0]) else None
