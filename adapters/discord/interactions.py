"""Slash commands and clicks: each is acknowledged, and becomes the command that could have been typed.

`/threadkeep [more] <name> [text]` becomes `!name text`.
"""

from collections.abc import Awaitable, Sequence
from dataclasses import replace

import structlog
from discord import AppCommandOptionType, InteractionResponseType, InteractionType, MessageFlags
from tenacity import AsyncRetrying, retry_if_exception_type, stop_after_attempt, wait_exponential

from adapters import ids
from adapters.addressing import Cues, is_addressed
from adapters.base import Address, Incoming, PlatformError, Refused, Sink, SlashCommand, Unavailable
from adapters.discord.directory import Directory, Location
from adapters.discord.ids import time_of
from adapters.discord.interaction_reply import ClickOutlet, SlashOutlet, pack_token
from adapters.discord.messages import DiscordParser
from adapters.discord.parts import BUTTON_PREFIX, Click
from adapters.discord.rest import BotAccount, Json

log = structlog.get_logger()

SWITCHED_OFF = "I am switched off here, so try another channel."
CANNOT_SEE = "I cannot see this place: give me access to it, or mention me if it is a private thread."
TRY_AGAIN = "Discord did not tell me where this is, so try again in a moment."
TRIES = 4  # at a look-up; few, as the sender is watching

_NAME = "threadkeep"
_GROUP = "more"  # a command may have 25 options, and a group among them 25 of its own


class Interactions:
    def __init__(self, account: BotAccount, directory: Directory, sink: Sink) -> None:
        self._account = account
        self._rest = account.rest
        self._directory = directory
        self._sink = sink

    @staticmethod
    def is_ours(raw: Json) -> bool:
        if _is_click(raw):
            return bool(raw["data"]["custom_id"].startswith(BUTTON_PREFIX))
        is_command = raw["type"] == InteractionType.application_command.value
        return bool(is_command and raw["data"]["name"] == _NAME)

    async def defer(self, raw: Json) -> None:
        """Acknowledge an interaction, as is due in three seconds. If that fails, `SlashOutlet` falls back."""
        body: Json = {"type": InteractionResponseType.deferred_message_update.value}
        if not _is_click(raw):
            flags = 0 if self._is_public(raw) else MessageFlags(ephemeral=True).value
            body = {"type": InteractionResponseType.deferred_channel_message.value, "data": {"flags": flags}}
        path = "/interactions/{webhook_id}/{webhook_token}/callback"
        try:
            await self._rest.call("POST", path, body, webhook_id=raw["id"], webhook_token=raw["token"])
        except PlatformError as error:
            log.info("slash_command_not_deferred", platform="discord", reason=str(error))

    async def read(self, raw: Json, deferred: Awaitable[None]) -> Incoming | None:
        address, message = self._address(raw), _as_message(raw)
        try:
            location: Location = await _backoff()(self._location, raw, message)
        except PlatformError as error:
            log.info("look_up_failed", platform="discord", reason=str(error))
            await deferred
            await self._decline(raw, address, CANNOT_SEE if isinstance(error, Refused) else TRY_AGAIN)
            return None
        parser, place = DiscordParser(self._account.me, location.guild), location.place
        text = message["content"] if _is_click(raw) else parser.text(message)
        await deferred
        if is_addressed(Cues(text, calls_bot=True, calls_others=False), place, self._sink.manners(place)):
            author = parser.author(_sender(raw), raw.get("member"))
            return Incoming(
                raw["id"], place, author, text, address.time, address, mentions=parser.mentions(message)
            )
        await self._decline(raw, address, SWITCHED_OFF)
        return None

    async def _location(self, raw: Json, message: Json) -> Location:
        location = await self._directory.location(raw.get("guild_id"), raw["channel"]["id"])
        await self._directory.learn_channels(location.guild, message)
        return location

    def _address(self, raw: Json) -> Address:
        thread_id = ids.discord_thread(raw.get("guild_id"), raw["channel"]["id"])
        address = Address(thread_id, time_of(raw["id"]), token=pack_token(_sender(raw)["id"], raw["token"]))
        if _is_click(raw):
            click = Click(raw["id"], raw["message"]["id"], raw["data"]["custom_id"])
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
        name = _subcommand(raw["data"])["name"]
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
    text = data["custom_id"].removeprefix(BUTTON_PREFIX) if _is_click(raw) else _as_typed(data)
    mentions = list(data.get("resolved", {}).get("users", {}).values())
    return {"content": text, "mentions": mentions, "channel_id": raw["channel"]["id"]}


def _definition(commands: Sequence[SlashCommand]) -> Json:
    subcommands = [_option(command) for command in commands if not command.grouped]
    if grouped := [_option(command) for command in commands if command.grouped]:
        kind = AppCommandOptionType.subcommand_group.value
        subcommands.append({"type": kind, "name": _GROUP, "description": "More commands", "options": grouped})
    where = {"contexts": [0, 1], "integration_types": [0]}  # servers and the bot's DMs; installed to a server
    return {"name": _NAME, "description": "Manage the assistant", "options": subcommands} | where


def _option(command: SlashCommand) -> Json:
    text = {
        "type": AppCommandOptionType.string.value,
        "name": "text",
        "description": "The rest of the command",
    }
    return {
        "type": AppCommandOptionType.subcommand.value,
        "name": command.name,
        "description": command.help[:100],
        "options": [text] if command.takes_text else [],
    }


async def register_commands(account: BotAccount, commands: Sequence[SlashCommand]) -> None:
    """A POST replaces this command alone, where a sync would remove the application's others."""
    try:
        path = "/applications/{id}/commands"
        await account.rest.call("POST", path, _definition(commands), id=account.application_id)
    except PlatformError as error:
        log.warning("slash_command_not_registered", platform="discord", reason=str(error))


def _subcommand(data: Json) -> Json:
    chosen = dict(next(iter(data.get("options", ())), {"name": "help"}))
    return _subcommand(chosen) if chosen["name"] == _GROUP else chosen


def _as_typed(data: Json) -> str:
    chosen = _subcommand(data)
    return " ".join([f"!{chosen['name']}", *(str(option["value"]) for option in chosen.get("options", ()))])
