"""A reply in a channel, a thread or a DM."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from hashlib import blake2b

from adapters.base import Address, Buttons, PlatformError, Refused, suppress_codes
from adapters.discord import parts
from adapters.discord.ids import channel_of, snowflake_at, user_of
from adapters.discord.messages import is_chat_message
from adapters.discord.rest import (
    MESSAGE,
    MESSAGES,
    UNKNOWN_MESSAGE,
    BotAccount,
    DiscordRefused,
    Json,
)
from adapters.streaming import ButtonOutlet

PACE = 1.1  # Discord allows a channel about five edits in five seconds
TYPING_AFTER = 0.25  # seconds; a typing indicator that arrives after a quick answer would linger
TYPING_LASTS = 8
MAX_SCANNED = 1000  # messages searched for the parts of a reply

_NO_HISTORY = 160002  # Discord's code for a reply without the Read Message History permission


class ChannelOutlet(ButtonOutlet):
    """Posts a reply as ordinary messages."""

    pace = PACE

    def __init__(self, account: BotAccount, address: Address, key: str) -> None:
        self._rest, self._me = account.rest, account.me
        self._address = address
        self._key = key
        self._question = address.message_id
        self._ping = user_of(address.ping) if address.ping else None
        self._channel = channel_of(address.home or address.thread_id)
        self._first_part = ""
        self._deletions = 0
        self._first_id = 0  # of the first part, once that is known

    def render(self, markdown: str) -> list[str]:
        rendered = parts.render(markdown, self._ping)
        self._first_part = rendered[0] if rendered else ""
        return rendered

    @asynccontextmanager
    async def alive(self) -> AsyncIterator[None]:
        typing = asyncio.create_task(self._type())
        try:
            yield
        finally:
            typing.cancel()

    async def find(self) -> list[str]:
        found = await self._search()
        self._first_id = int(found[0]) if found else self._first_id
        return found

    async def post_with_buttons(self, number: int, part: str, buttons: Buttons) -> str:
        sent = await self._send(number, part, buttons)
        # If Discord knew the nonce, it returned the earlier message.
        if sent["content"] != part.strip() or (buttons and not sent.get("components")):
            try:
                await self.edit_with_buttons(sent["id"], part, buttons)
            except DiscordRefused as error:
                if error.code != UNKNOWN_MESSAGE:
                    raise
                self._deletions += 1
                return await self.post_with_buttons(number, part, buttons)
        self._first_id = self._first_id if number else int(sent["id"])
        return str(sent["id"])

    async def edit_with_buttons(self, post_id: str, part: str, buttons: Buttons) -> None:
        body = parts.message_body(part) | parts.components(buttons)
        await self._rest.call("PATCH", MESSAGE, body, channel_id=self._channel, id=post_id)

    async def attach(self, name: str, content: bytes, *, resumed: bool) -> str | None:
        if resumed:
            later = [raw for raw in await self._own_posts(self._channel) if int(raw["id"]) > self._first_id]
            if found := parts.file_named(name, later):
                return found
        body = parts.message_body("") | self._nonce("file")
        return str((await self._rest.upload(MESSAGES, body, name, content, channel_id=self._channel))["id"])

    async def delete(self, post_id: str) -> None:
        self._deletions += 1  # changes the nonce, or posting the part again would return the deleted one
        with suppress_codes(UNKNOWN_MESSAGE):
            await self._rest.call("DELETE", MESSAGE, channel_id=self._channel, id=post_id)

    async def _search(self) -> list[str]:
        own = parts.without_files(await self._own_posts(self._channel))
        if self._question:
            return parts.answer_to(self._question, own)
        return parts.starting_with(self._first_part, own)

    def _nonce(self, what: str) -> Json:
        """Given a nonce again within a few minutes, Discord returns the first message and posts no other."""
        nonce = blake2b(f"{self._key}:{what}".encode(), digest_size=12).hexdigest()
        return {"nonce": nonce, "enforce_nonce": True}

    async def _send(self, number: int, part: str, buttons: Buttons) -> Json:
        body = parts.message_body(part, None if number else self._ping) | parts.components(buttons)
        body |= self._nonce(f"{number}:{self._deletions}")
        if self._question and number == 0:
            reference = {"message_id": self._question, "fail_if_not_exists": False}
            with suppress_codes(_NO_HISTORY):
                return await self._create(body | {"message_reference": reference})
        return await self._create(body)

    async def _create(self, body: Json) -> Json:
        return dict(await self._rest.call("POST", MESSAGES, body, channel_id=self._channel))

    async def _own_posts(self, channel: str) -> list[Json]:
        own, left = [], MAX_SCANNED
        async for raw in self._rest.messages_after(channel, snowflake_at(self._address.time)):
            if raw["author"]["id"] == self._me and is_chat_message(raw) and "webhook_id" not in raw:
                own.append(raw)
            if not (left := left - 1):
                break
        return own

    async def _type(self) -> None:
        await asyncio.sleep(TYPING_AFTER)
        with suppress(PlatformError):
            while True:
                await self._rest.call("POST", "/channels/{channel_id}/typing", channel_id=self._channel)
                await asyncio.sleep(TYPING_LASTS)


class NewThreadOutlet(ChannelOutlet):
    """Replies in a new thread on the question, or in the channel if the bot may not create one."""

    def __init__(self, account: BotAccount, address: Address, key: str) -> None:
        super().__init__(account, address, key)
        self._home, self._thread = self._channel, channel_of(address.thread_id)

    async def _search(self) -> list[str]:
        with suppress(Refused):
            own = parts.without_files(await self._own_posts(self._thread))
            found = parts.starting_with(self._first_part, own) if self._ping else parts.opening_answer(own)
            if found:
                self._move(self._thread)
                return found
        return await super()._search() if self._channel == self._home else []

    async def post_with_buttons(self, number: int, part: str, buttons: Buttons) -> str:
        if number == 0:
            with suppress(Refused):  # the thread may exist already, so try to post in it anyway
                await self._open_thread()
            try:
                self._move(self._thread)
                return await super().post_with_buttons(number, part, buttons)
            except Refused:
                self._move(self._home)
        return await super().post_with_buttons(number, part, buttons)

    def _move(self, channel: str) -> None:
        self._channel = channel
        self._question = self._address.message_id if channel == self._home else None

    async def _open_thread(self) -> None:
        question = await self._rest.message(self._home, self._thread)
        if "thread" not in question:
            body = {"name": _thread_name(question["content"])}
            await self._rest.call("POST", MESSAGE + "/threads", body, channel_id=self._home, id=self._thread)


def _thread_name(question: str) -> str:
    words = " ".join(re.sub(r"<[@#][!&]?\d+>", " ", question).split())
    return (words if len(words) <= 60 else words[:59].rstrip() + "…") or "Conversation"
