"""Slack's side of one answer: to a message, or to a slash command or a click under one."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from hashlib import sha256
from typing import Any

import structlog

from adapters.base import Address, Buttons, Guard, PlatformError, Refused, Unavailable, suppress_codes
from adapters.slack import forms
from adapters.slack.api import Json, SlackRefused
from adapters.slack.files import open_dm, send_file, upload
from adapters.slack.history import read_thread
from adapters.slack.ids import locate, user_of
from adapters.slack.interactions import ResponseUrl
from adapters.slack.rendering import render
from adapters.slack.workspace import Workspace
from adapters.streaming import ButtonOutlet, StreamedReply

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


class SlackOutlet(ButtonOutlet):
    """Posts a reply. A post's metadata holds the reply's key and part, so that any process can find it."""

    def __init__(self, workspace: Workspace, address: Address, key: str, guard: Guard) -> None:
        self._api = workspace.api
        self._me = workspace.me
        self._pacing = workspace.pacing
        self._address = address
        self._guard = guard
        self._channel, self._root = locate(address.thread_id)
        self._key = sha256(key.encode()).hexdigest()[:32]  # hashed, as the workspace can read metadata
        self._ping = user_of(address.ping) if address.ping else None
        self._reacted = False

    @contextmanager
    def in_use(self, *, resumed: bool) -> Iterator[None]:
        try:
            yield
        finally:
            self._pacing.streams.discard(self)
            if resumed and not self._reacted:  # the process that died may have left its reaction
                self._api.spawn(self._react("reactions.remove"))

    @property
    def pace(self) -> float:
        return self._pacing.pace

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

    async def post_with_buttons(self, number: int, part: str, buttons: Buttons) -> str:
        self._pacing.streams.add(self)
        fields = {"thread_ts": self._root, "metadata": self._metadata(number), **forms.NO_PREVIEWS}
        return str((await self._show("chat.postMessage", part, buttons, **fields))["ts"])

    async def edit_with_buttons(self, post_id: str, part: str, buttons: Buttons) -> None:
        self._pacing.streams.add(self)
        self._pacing.count_edit()
        await self._show("chat.update", part, buttons, ts=post_id)

    async def delete(self, post_id: str) -> None:
        with suppress_codes("message_not_found"):
            await self._send("chat.delete", ts=post_id)

    async def attach(self, name: str, content: bytes, *, resumed: bool) -> str | None:
        """An upload has no metadata, so it is known by its name and size. Slack posts it a moment later."""
        for post in await self._posts() if resumed else ():
            shared = [(file.get("name"), file.get("size")) for file in post.get("files", ())]
            if self._me.wrote(post) and (name, len(content)) in shared:
                return str(post["ts"])
        await upload(self._api, name, content, self._guard, channel_id=self._channel, thread_ts=self._root)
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

    async def _posted_parts(self) -> list[tuple[int, str]]:
        """The number and the id of each part that is already posted."""
        own = filter(self._me.wrote, await self._posts())
        marked = ((post.get("metadata", {}).get("event_payload", {}), post["ts"]) for post in own)
        return [(mark["part"], ts) for mark, ts in marked if mark.get("key") == self._key]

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


class UnstreamedReply(StreamedReply):
    """Shows no drafts: a response URL's five uses are kept for the final text."""

    def update(self, text: str) -> None:
        pass

    def status(self, line: str | None) -> None:
        pass


class CommandOutlet(SlackOutlet):
    """Answers through the response URL, or failing that in the channel, ephemerally, or by DM."""

    def __init__(self, workspace: Workspace, address: Address, key: str, guard: Guard) -> None:
        super().__init__(workspace, address, key, guard)
        self._response_url = ResponseUrl.parse(address.token or "")
        self._url_works = True
        self._sent: dict[int, str] = {}

    async def find(self) -> list[str]:
        """Only public parts can be read back, and only where the bot is a member."""
        posted: dict[int, str] = {}
        if self._address.public:
            with suppress(Refused):
                posted = dict(await self._posted_parts())
        return [post_id for _, post_id in sorted((posted | self._sent).items())]

    async def post_with_buttons(self, number: int, part: str, buttons: Buttons) -> str:
        post_id = None
        if not await self._respond(number, part, buttons):
            if self._address.public:
                with suppress(Refused):
                    post_id = await super().post_with_buttons(number, part, buttons)
            if not post_id:
                await self._send_privately(part, buttons)
        # Slack gives the other kinds of message no id that can be used.
        self._sent[number] = post_id or f"response-{self._key}-{number}"
        return self._sent[number]

    async def edit_with_buttons(self, post_id: str, part: str, buttons: Buttons) -> None:
        with suppress(Refused):  # a part found after a crash is already final text, so it can stay
            await super().edit_with_buttons(post_id, part, buttons)

    async def attach(self, name: str, content: bytes, *, resumed: bool) -> str | None:
        """Send the file, by DM if need be: in a channel everyone sees it, and the bot must be a member."""
        if self._address.public:
            with suppress(Refused):
                return await super().attach(name, content, resumed=resumed)
        note = "The whole answer to your command."
        await send_file(self._api, self._response_url.user, name, content, note)
        return None

    async def _respond(self, number: int, part: str, buttons: Buttons) -> bool:
        """Try the response URL, unless it has failed this reply before."""
        if not self._url_works:
            return False
        message = {**forms.for_response_url(part, buttons), "replace_original": False}
        if self._address.public:
            message |= {"response_type": "in_channel", "metadata": self._metadata(number)}
        else:
            message |= {"response_type": "ephemeral"}
        try:
            self._url_works = await self._response_url.send(self._api, message, self._guard)
        except Unavailable:
            self._url_works = False
            if self._address.public:  # it may have arrived: the next try looks for it first
                raise
        return self._url_works

    async def _send_privately(self, part: str, buttons: Buttons) -> None:
        user = self._response_url.user
        try:
            await self._show("chat.postEphemeral", part, buttons, user=user, **forms.NO_PREVIEWS)
        except Refused:
            dm = await open_dm(self._api, user)
            await self._show("chat.postMessage", part, buttons, channel=dm, **forms.NO_PREVIEWS)
