"""A reply to a slash command or a click: by its token, or as a plain message once that expires."""

from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from dataclasses import replace
from typing import Any

from discord import MessageFlags

from adapters import ids
from adapters.base import Address, Buttons, Refused
from adapters.discord import parts
from adapters.discord.ids import channel_of
from adapters.discord.parts import Click
from adapters.discord.reply import PACE, ChannelOutlet
from adapters.discord.rest import MESSAGE, UNKNOWN_MESSAGE, BotAccount, DiscordRefused, Json, Rest
from adapters.streaming import ButtonOutlet

_INVALID_TOKEN = {10015, 50027}  # never deferred; older than fifteen minutes
WEBHOOK = "/webhooks/{webhook_id}/{webhook_token}"
ORIGINAL = "/messages/@original"


def pack_token(user: str, token: str) -> str:
    """Store the sender with the token, so that a private reply can go by DM after the token expires."""
    return f"{user}:{token}"


def _unpack_token(address: Address) -> tuple[str, str]:
    user, _, token = (address.token or "").partition(":")
    return user, token


class SlashOutlet(ButtonOutlet):
    """Posts through the interaction's webhook, and hands over to a `ChannelOutlet` if that is invalid."""

    pace = PACE
    fills_original = True  # the deferral left a placeholder for the first part

    def __init__(self, account: BotAccount, address: Address, key: str) -> None:
        self._account = account
        self._address = address
        self._key = key
        self._user, self._token = _unpack_token(address)
        self._markdown = ""
        self._fallback: ChannelOutlet | None = None

    def render(self, markdown: str) -> list[str]:
        self._markdown = markdown
        return (self._fallback or parts).render(markdown)

    def alive(self) -> AbstractAsyncContextManager[object]:
        return nullcontext()  # the deferral already says "thinking"

    async def find(self) -> list[str]:
        posts = await self._posted()
        if self._fallback:
            return await self._fallback.find()
        return [raw["id"] for raw in parts.without_files(posts)]

    async def post_with_buttons(self, number: int, part: str, buttons: Buttons) -> str:
        body, sent = parts.message_body(part) | parts.components(buttons), None
        if self.fills_original and not number:
            sent = await self._webhook("PATCH", ORIGINAL, body, missing_ok=True)  # it may have been deleted
        sent = sent or await self._webhook("POST", "", self._for_audience(body))
        if self._fallback:
            return await self._fallback.post_with_buttons(number, part, buttons)
        return str(sent["id"])

    async def edit_with_buttons(self, post_id: str, part: str, buttons: Buttons) -> None:
        body = parts.message_body(part) | parts.components(buttons)
        await self._webhook("PATCH", "/messages/{id}", body, id=post_id)
        if self._fallback:
            await self._fallback.edit_with_buttons(post_id, part, buttons)

    async def attach(self, name: str, content: bytes, *, resumed: bool) -> str | None:
        if resumed and (found := parts.file_named(name, await self._posted())):
            return found
        body = self._for_audience(parts.message_body(""))
        sent = await self._webhook("POST", "", body, file=(name, content))
        if self._fallback:
            return await self._fallback.attach(name, content, resumed=resumed)
        return str(sent["id"])

    async def delete(self, post_id: str) -> None:
        await self._webhook("DELETE", "/messages/{id}", missing_ok=True, id=post_id)
        if self._fallback:
            await self._fallback.delete(post_id)

    def _for_audience(self, body: Json) -> Json:
        return body | {"flags": body["flags"] | MessageFlags(ephemeral=not self._address.public).value}

    async def _webhook(
        self,
        method: str,
        path: str,
        body: Json | None = None,
        *,
        missing_ok: bool = False,
        file: tuple[str, bytes] | None = None,
        **more: str,
    ) -> Any:
        """Call the interaction's webhook. If the token is invalid, set `_fallback` and return None."""
        if self._fallback:
            return None
        webhook = {"webhook_id": self._account.application_id, "webhook_token": self._token}
        try:
            if file:
                return await self._account.rest.upload(WEBHOOK + path, body or {}, *file, **webhook)
            return await self._account.rest.call(method, WEBHOOK + path, body, **webhook, **more)
        except DiscordRefused as error:
            if error.code in _INVALID_TOKEN:
                await self._fall_back()
            elif not (missing_ok and error.code == UNKNOWN_MESSAGE):
                raise
        return None

    async def _fall_back(self) -> None:
        """A public reply goes to the channel, and a private one to a DM."""
        address = self._address
        if not address.public:
            dm = await self._account.rest.open_dm(self._user)
            address = replace(address, thread_id=ids.discord_thread(None, dm))
        self._fallback = ChannelOutlet(self._account, address, self._key)
        self._fallback.render(self._markdown)  # it finds its parts by their text

    async def _posted(self) -> list[Json]:
        """The messages that were posted through the token, or none once it has expired."""
        original = await self._webhook("GET", ORIGINAL, missing_ok=True)
        return [] if self._fallback else await self._parts(original)

    async def _parts(self, original: Json | None) -> list[Json]:
        if not original or original["flags"] & MessageFlags(loading=True).value:
            return []
        cause = original["interaction_metadata"]["id"]
        return [original, *await self._follow_ups(cause, after=original["id"])]

    async def _follow_ups(self, cause: str, after: str) -> list[Json]:
        """Ephemeral follow-ups cannot be listed, nor can any in a place that the bot may not read."""
        if not self._address.public:
            return []
        later = self._account.rest.messages_after(channel_of(self._address.thread_id), int(after))
        try:
            return [raw async for raw in later if raw.get("interaction_metadata", {}).get("id") == cause]
        except DiscordRefused:
            return []


class ClickOutlet(SlashOutlet):
    """A click's "original" message is the one with the button, so every part is a follow-up."""

    fills_original = False

    async def _parts(self, original: Json | None) -> list[Json]:
        cause = Click.unpack(self._address.clicked or "").interaction
        return await self._follow_ups(cause, after=cause)


async def remove_buttons(account: BotAccount, address: Address) -> None:
    """The click's token reaches even an ephemeral message. After it expires, the bot's reaches the rest."""
    if not address.clicked:
        return
    click, (_, token) = Click.unpack(address.clicked), _unpack_token(address)
    try:
        webhook = {"webhook_id": account.application_id, "webhook_token": token}
        await _remove_row(account.rest, click, WEBHOOK + ORIGINAL, **webhook)
    except Refused:
        with suppress(Refused):  # deleted, or out of the bot's reach
            channel = channel_of(address.thread_id)
            await _remove_row(account.rest, click, MESSAGE, channel_id=channel, id=click.message)


async def _remove_row(rest: Rest, click: Click, path: str, **path_ids: str) -> None:
    if edit := parts.without_row(await rest.call("GET", path, **path_ids), click.custom_id):
        await rest.call("PATCH", path, edit, **path_ids)
