"""`/threadkeep [more] <name> [text]`: registering it, and turning a use of it into `!name text`."""

from collections.abc import Sequence

import structlog
from discord import AppCommandOptionType

from adapters.base import PlatformError, SlashCommand
from adapters.discord.account import Account
from adapters.discord.rest import Json

log = structlog.get_logger()

NAME = "threadkeep"
GROUP = "more"  # a command may have 25 options, and a group among them 25 of its own


def definition(commands: Sequence[SlashCommand]) -> Json:
    subcommands = [_option(command) for command in commands if not command.grouped]
    if grouped := [_option(command) for command in commands if command.grouped]:
        kind = AppCommandOptionType.subcommand_group.value
        subcommands.append({"type": kind, "name": GROUP, "description": "More commands", "options": grouped})
    where = {"contexts": [0, 1], "integration_types": [0]}  # servers and the bot's DMs; installed to a server
    return {"name": NAME, "description": "Manage the assistant", "options": subcommands} | where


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


async def register(account: Account, commands: Sequence[SlashCommand]) -> None:
    """A POST replaces this command alone, where a sync would remove the application's others."""
    try:
        path = "/applications/{id}/commands"
        await account.rest.call("POST", path, definition(commands), id=account.application_id)
    except PlatformError as error:
        log.warning("slash_command_not_registered", platform="discord", reason=str(error))


def subcommand(data: Json) -> Json:
    chosen = dict(next(iter(data.get("options", ())), {"name": "help"}))
    return subcommand(chosen) if chosen["name"] == GROUP else chosen


def as_typed(data: Json) -> str:
    chosen = subcommand(data)
    return " ".join([f"!{chosen['name']}", *(str(option["value"]) for option in chosen.get("options", ()))])
