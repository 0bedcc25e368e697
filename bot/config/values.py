"""Reading settings as people write them: `${VAR}` is filled in, and a choice may be in any letter case."""

import os
import re
from collections.abc import Iterator
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import yaml
from pydantic import BaseModel

from agent.settings import McpServer
from bot.errors import SetupError

_VARIABLE = re.compile(r"\$(\$?)\{(\w+)\}")
_NUMBER_OR_FLAG = re.compile(r"-?(0|[1-9]\d*)(\.\d+)?|true|false")
_FILLED_AT_CONNECTION = ("env", "url", "headers")  # of an MCP server, whose faults must not stop the bot


def interpret(value: Any, annotation: Any, path: tuple[str, ...] = ()) -> Any:
    """`value` as the setting at `path`, of the type `annotation`, means it. Validation comes afterwards."""
    kinds = list(_alternatives(annotation))
    if isinstance(value, str):
        return _text(value, kinds, path)
    if isinstance(value, list):
        return [interpret(item, _item_type(kinds, list), path) for item in value]
    if not isinstance(value, dict):
        return value
    for kind in kinds:
        if isinstance(kind, type) and issubclass(kind, BaseModel):
            return {key: _field(item, kind, (*path, key)) for key, item in value.items()}
    item_type = _item_type(kinds, dict)
    return {_fill(key, path): interpret(item, item_type, (*path, key)) for key, item in value.items()}


def _field(value: Any, section: type[BaseModel], path: tuple[str, ...]) -> Any:
    name = path[-1].replace("mcpServers", "mcp_servers")
    as_typed = name == "system_prompt" or (section is McpServer and name in _FILLED_AT_CONNECTION)
    field = section.model_fields.get(name)
    return value if as_typed or field is None else interpret(value, field.annotation, path)


def _text(written: str, kinds: list[Any], path: tuple[str, ...]) -> Any:
    text = _fill(written, path)
    if Any in kinds and text != written and _NUMBER_OR_FLAG.fullmatch(text):
        return yaml.safe_load(text)  # as in `extra_body`, where no type would make a number of it
    choices = [choice for kind in kinds if get_origin(kind) is Literal for choice in get_args(kind)]
    return next((choice for choice in choices if str(choice).lower() == text.lower()), text)


def _fill(text: str, path: tuple[str, ...]) -> str:
    def value_of(match: re.Match[str]) -> str:
        escaped, name = match.groups()
        if escaped:
            return match[0][1:]
        if value := os.environ.get(name, "").strip():
            return value
        raise SetupError(
            f"{'.'.join(path)} uses {name}, which is not set: put it in .env or the environment."
        )

    return _VARIABLE.sub(value_of, text)


def _alternatives(annotation: Any) -> Iterator[Any]:
    if get_origin(annotation) is Annotated:
        yield from _alternatives(get_args(annotation)[0])
    elif get_origin(annotation) in (Union, UnionType):
        for member in get_args(annotation):
            yield from _alternatives(member)
    else:
        yield annotation


def _item_type(kinds: list[Any], container: type) -> Any:
    return next((get_args(kind)[-1] for kind in kinds if get_origin(kind) is container), Any)
