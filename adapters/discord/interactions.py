"""Acknowledges a slash command or a click, and turns it into the command that could have been typed."""

from collections.abc import Awaitable
from dataclasses import replace

import structlog
from discord import InteractionResponseType, InteractionType, MessageFlags
from tenacity import AsyncRetrying, retry_if_exception_type, stop_after_attempt, wait_exponential

from adapters import ids
from adapters.addressing import Cues, is_addressed
from adapters.base import Address, Incoming, PlatformError, Refused, Sink, Unavailable
from adapters.discord import buttons, slash
from adapters.discord.account import Account
from adapters.discord.click_reply import ClickOutlet
from adapters.discord.directory import Directory, Site
from adapters.discord.messages import MessageParser, time_of
from adapters.discord.rest import Json
from adapters.discord.slash_reply import SlashOutlet, pack_token

log = structlog.get_logger()

SWITCHED_OFF = "I am switched off here, so try another channel."
CANNOT_SEE = "I cannot see this place: give me access to it, or mention me if it is a private thread."
TRY_AGAIN = "Discord did not tell me where this is, so try again in a moment."
TRIES = 4  # at a look-up; few, as the sender is watching


class Interactions:
    def __init__(self, account: Account, directory: Directory, sink: Sink) -> None:
        self._account = account
        self._directory = directory
        self._sink = sink

    @staticmethod
    def is_ours(raw: Json) -> bool:
        if _is_click(raw):
            return bool(raw["data"]["custom_id"].startswith(buttons.PREFIX))
        is_command = raw["type"] == InteractionType.application_command.value
        return bool(is_command and raw["data"]["name"] == slash.NAME)

    async def defer(self, raw: Json) -> None:
        """Acknowledge it, which is due in three seconds. If that fails, `SlashOutlet` falls back."""
        body: Json = {"type": InteractionResponseType.deferred_message_update.value}
        if not _is_click(raw):
            flags = 0 if self._is_public(raw) else MessageFlags(ephemeral=True).value
            body = {"type": InteractionResponseType.deferred_channel_message.value, "data": {"flags": flags}}
        try:
            path = "/interactions/{webhook_id}/{webhook_token}/callback"
            await self._account.rest.call(
                "POST", path, body, webhook_id=raw["id"], webhook_token=raw["token"]
            )
        except PlatformError as error:
            log.info("slash_command_not_deferred", platform="discord", reason=str(error))

    async def read(self, raw: Json, deferred: Awaitable[None]) -> Incoming | None:
        address, message = self._address(raw), _as_message(raw)
        try:
            site: Site = await _backoff()(self._site, raw, message)
        except PlatformError as error:
            log.info("look_up_failed", platform="discord", reason=str(error))
            await deferred
            await self._decline(raw, address, CANNOT_SEE if isinstance(error, Refused) else TRY_AGAIN)
            return None
        reader, place = MessageParser(self._account.me, site.guild), site.place
        text = message["content"] if _is_click(raw) else reader.text(message)
        await deferred
        if is_addressed(Cues(text, calls_bot=True, calls_others=False), place, self._sink.manners(place)):
            author = reader.author(_sender(raw), raw.get("member"))
            return Incoming(
                raw["id"], place, author, text, address.time, address, mentions=reader.mentions(message)
            )
        await self._decline(raw, address, SWITCHED_OFF)
        return None

    async def _site(self, raw: Json, message: Json) -> Site:
        site = await self._directory.site(raw.get("guild_id"), raw["channel"]["id"])
        await self._directory.learn_channels(site.guild, message)
        return site

    def _address(self, raw: Json) -> Address:
        thread_id = ids.discord_thread(raw.get("guild_id"), raw["channel"]["id"])
        address = Address(thread_id, time_of(raw["id"]), token=pack_token(_sender(raw)["id"], raw["token"]))
        if _is_click(raw):
            click = buttons.Click(raw["id"], raw["message"]["id"], raw["data"]["custom_id"])
            is_private = raw["message"].get("flags", 0) & MessageFlags(ephemeral=True).value
            return replace(address, clicked=click.pack(), public=not is_private)
        return replace(address, public=self._is_public(raw))

    async def _decline(self, raw: Json, address: Address, sentence: str) -> None:
        if _is_click(raw):
            await ClickOutlet(self._account, replace(address, public=False), raw["id"]).post(0, sentence)
        else:
            await SlashOutlet(self._account, address, raw["id"]).post(0, sentence)

    def _is_public(self, raw: Json) -> bool:
        """A command that we no longer have is answered in private."""
        name = slash.subcommand(raw["data"])["name"]
        return any(command.public and command.name == name for command in self._sink.commands)


def _backoff() -> AsyncRetrying:
    return AsyncRetrying(
        retry=retry_if_exception_type(Unavailable),
        wait=wait_exponential(multiplier=0.05),
        stop=stop_after_attempt(TRIES),
        reraise=True,
    )


def _is_click(raw: Json) -> bool:
    return bool(raw["type"] == InteractionType.component.value)


def _sender(raw: Json) -> Json:
    return dict((raw.get("member") or raw)["user"])


def _as_message(raw: Json) -> Json:
    data = raw["data"]
    text = data["custom_id"].removeprefix(buttons.PREFIX) if _is_click(raw) else slash.as_typed(data)
    mentions = list(data.get("resolved", {}).get("users", {}).values())
    return {"content": text, "mentions": mentions, "channel_id": raw["channel"]["id"]}
