"""Slack's side of one answer."""

import asyncio
import hashlib
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any

import structlog

from adapters.base import Address, Buttons, Guard, PlatformError
from adapters.slack import files, forms
from adapters.slack.api import Json, SlackRefused
from adapters.slack.history import read_thread
from adapters.slack.rendering import render
from adapters.slack.workspace import Workspace, locate

log = structlog.get_logger()

_EVENT_TYPE = "threadkeep_reply"
_REACTION = "eyes"
_CLOCK_SKEW = 60  # seconds; a reminder's time is from the host's clock, and a post's from Slack's
# Refusals of the place or the sender. Slack's list is open-ended, so any other may be about the content.
_NOT_ABOUT_CONTENT = (
    *("account_inactive", "cant_update_message", "channel_not_found", "edit_window_closed", "invalid_auth"),
    *("is_archived", "message_not_found", "missing_scope", "not_in_channel", "restricted_action", "token_"),
    "user_not_in_channel",
)


class SlackOutlet:
    """Each post's metadata holds the reply's key and part number, so that any process can find it."""

    def __init__(self, workspace: Workspace, address: Address, key: str, guard: Guard) -> None:
        self._workspace = workspace
        self._api = workspace.api
        self._address = address
        self._guard = guard
        self._channel, self._root = locate(address.thread_id)
        self._key = hashlib.sha256(key.encode()).hexdigest()[
            :32
        ]  # hashed, as the workspace can read metadata
        self._ping = address.ping.rpartition(":")[2] if address.ping else None
        self._reacted = False

    @contextmanager
    def in_use(self, *, resumed: bool) -> Iterator[None]:
        try:
            yield
        finally:
            self._workspace.pacing.streams.discard(self)
            if resumed and not self._reacted:  # the process that died may have left its reaction
                self._api.spawn(self._react("reactions.remove"))

    @property
    def pace(self) -> float:
        return self._workspace.pacing.pace

    def render(self, markdown: str) -> list[str]:
        return render(markdown, self._ping)

    @asynccontextmanager
    async def alive(self) -> AsyncIterator[None]:
        self._reacted, done = True, asyncio.Event()
        self._api.spawn(self._react_until(done))
        try:
            yield
        finally:
            done.set()

    async def find(self) -> list[str]:
        return [ts for _, ts in sorted(await self._posted_parts())]

    async def post(self, number: int, part: str) -> str:
        return await self.post_with_buttons(number, part, ())

    async def edit(self, post_id: str, part: str) -> None:
        await self.edit_with_buttons(post_id, part, ())

    async def post_with_buttons(self, number: int, part: str, buttons: Buttons) -> str:
        self._workspace.pacing.streams.add(self)
        fields = {"thread_ts": self._root, "metadata": self._metadata(number), **forms.NO_PREVIEWS}
        return str((await self._show("chat.postMessage", part, buttons, **fields))["ts"])

    async def edit_with_buttons(self, post_id: str, part: str, buttons: Buttons) -> None:
        self._workspace.pacing.streams.add(self)
        self._workspace.pacing.count_edit()
        await self._show("chat.update", part, buttons, ts=post_id)

    async def delete(self, post_id: str) -> None:
        try:
            await self._send("chat.delete", ts=post_id)
        except SlackRefused as refusal:
            if refusal.code != "message_not_found":
                raise

    async def attach(self, name: str, content: bytes, *, resumed: bool) -> str | None:
        """An upload has no metadata, so it is known by its name and size. Slack posts it a moment later."""
        for post in await self._posts() if resumed else ():
            shared = [(file.get("name"), file.get("size")) for file in post.get("files", ())]
            if self._workspace.me.wrote(post) and (name, len(content)) in shared:
                return str(post["ts"])
        await files.upload(
            self._api, name, content, self._guard, channel_id=self._channel, thread_ts=self._root
        )
        return None

    async def _show(self, method: str, part: str, buttons: Buttons, **arguments: Any) -> Json:
        """Send a part, in a plainer form each time that Slack refuses its content."""
        *richer, plainest = forms.for_api(part, buttons, self._ping, editing="ts" in arguments)
        for form in richer:
            try:
                return await self._send(method, **form, **arguments)
            except SlackRefused as refusal:
                if refusal.code.startswith(_NOT_ABOUT_CONTENT):
                    raise
                log.info("content_refused", platform="slack", code=refusal.code)
        return await self._send(method, **plainest, **arguments)

    async def _send(self, method: str, **arguments: Any) -> Json:
        return await self._api.call(method, guard=self._guard, **{"channel": self._channel, **arguments})

    def _metadata(self, number: int) -> Json:
        return {"event_type": _EVENT_TYPE, "event_payload": {"key": self._key, "part": number}}

    def _metadata_of(self, post: Json) -> Json | None:
        metadata: Json = post.get("metadata", {}).get("event_payload", {})
        return metadata if self._workspace.me.wrote(post) and metadata.get("key") == self._key else None

    async def _posted_parts(self) -> list[tuple[int, str]]:
        return [
            (metadata["part"], post["ts"])
            for post in await self._posts()
            if (metadata := self._metadata_of(post))
        ]

    async def _posts(self) -> list[Json]:
        oldest = self._address.message_id or f"{max(0, self._address.time - _CLOCK_SKEW):.6f}"
        span: Json = {"oldest": oldest, "include_all_metadata": True}
        if self._root:
            return await read_thread(self._api, self._channel, self._root, **span)
        pages = self._api.messages("conversations.history", channel=self._channel, limit=200, **span)
        return [post async for page in pages for post in page]

    async def _react_until(self, done: asyncio.Event) -> None:
        """Add and remove the reaction in one background task, so that they stay in order."""
        await self._react("reactions.add", max_wait=0)
        await done.wait()
        await self._react("reactions.remove")

    async def _react(self, method: str, max_wait: float = 120) -> None:
        if ts := self._address.message_id:
            with suppress(PlatformError):  # the answer does not depend on it
                await self._api.call(
                    method, max_wait=max_wait, channel=self._channel, timestamp=ts, name=_REACTION
                )
