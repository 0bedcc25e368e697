"""What operators, their scripts and people in a chat rely on, read from outside as sets of names."""

import json
import re

import aiohttp
import typer

from bot.cli import app
from tests.released.cast import TERMINAL_CHANNEL
from tests.released.commands import threadkeep
from tests.stage import ROOT

ROUTES = ("/healthz", "/readyz", "/metrics")
NOT_OUR_KEYS = ("metadata", "data", "args", "arguments")  # LangGraph or a tool decides what is under these


def command_line():
    """Like `threads search`, `threads search <argument 1>`, `usage --by` and `usage --by=day`."""
    return set(_commands("threadkeep", typer.main.get_command(app)))


def _commands(path, command):
    yield path
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    yield from (f"{path} <argument {number + 1}>" for number in range(len(arguments)))
    for option in (each for each in command.params if each not in arguments):
        for flag in (*option.opts, *option.secondary_opts):
            yield f"{path} {flag}"
            yield from (f"{path} {flag}={choice}" for choice in _choices(command, option))
    for name, subcommand in getattr(command, "commands", {}).items():
        yield from _commands(f"{path} {name}", subcommand)


def _choices(command, option):
    spelling, _ = option.get_help_record(typer.Context(command)) or ("", "")  # like `--by <day|person>`
    return re.findall(r"[\w-]+(?=\|)|(?<=\|)[\w-]+", spelling)


def settings():
    """Like `log.level`, `log.level=debug` and `places.*.model`."""
    schema = json.loads((ROOT / "config.schema.json").read_bytes())
    return {name.removeprefix(".") for name in _settings("", schema, schema["$defs"])}


def _settings(path, schema, definitions):
    if path.endswith(".fallback.fallback"):  # they nest without end
        return
    if "$ref" in schema:
        schema = definitions[schema["$ref"].rpartition("/")[2]]
    yield from (f"{path}={value}" for value in schema.get("enum", ()))
    for choice in schema.get("anyOf", ()):
        yield from _settings(path, choice, definitions)
    for key, inner in schema.get("properties", {}).items():
        yield f"{path}.{key}"
        yield from _settings(f"{path}.{key}", inner, definitions)
    if isinstance(named := schema.get("additionalProperties"), dict):
        yield from _settings(f"{path}.*", named, definitions)


async def chat_commands(stage):
    """Like `!memory` and `!memory delete`, from the reply to `!help`."""
    reply = await stage.ask(stage.discord.lobby, stage.discord.ada, "!help")
    return {
        f"{command} {word}".strip()
        for command, words in re.findall(r"`(![a-z]+)([^`]*)`", reply)
        for word in ("", *re.findall(r"\b[a-z]+\b", words))
    }


async def routes(stage):
    """Those that answer 200."""
    return {route for route in ROUTES if (await _get(stage, route))[0] == 200}


async def metrics(stage):
    """Like `threadkeep_queue_depth gauge`."""
    _, text = await _get(stage, "/metrics")
    declared = re.findall(r"(?m)^# TYPE (.+)$", text)
    return {metric for metric in declared if "_created " not in metric}  # the client library adds those


async def _get(stage, route):
    url = f"http://127.0.0.1:{stage.settings['http']['port']}{route}"
    async with aiohttp.request("GET", url) as response:
        return response.status, await response.text()


async def json_keys(stage):
    """Like `usage: .total.cost`, from every command that prints JSON, run on a released database."""
    commands = {
        "doctor": ["--json"],
        "graph": ["--json"],
        "usage": ["--json"],
        "search": ["microscope", "--in", stage.discord.lab.thread_id, "--json"],
        "threads list": ["--json"],
        "threads show": [TERMINAL_CHANNEL, "--json"],
        "threads history": [TERMINAL_CHANNEL, "--json"],
        "threads search": [TERMINAL_CHANNEL, "quinces", "--json"],
        "users export": [stage.discord.ann.key],
    }
    printed = {
        command: [await threadkeep(stage, *command.split(), *arguments)]
        for command, arguments in commands.items()
    }
    printed["threads export"] = (await threadkeep(stage, "threads", "export", TERMINAL_CHANNEL)).splitlines()
    _, readiness = await _get(stage, "/readyz")
    printed["/readyz"] = [readiness]
    return {
        f"{source}: {key}"
        for source, documents in printed.items()
        for document in documents
        for key in _keys("", json.loads(document))
    }


def _keys(path, value):
    if isinstance(value, list):
        for item in value:
            yield from _keys(f"{path}[]", item)
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}"
            if key not in NOT_OUR_KEYS:
                yield from _keys(f"{path}.{key}", inner)
