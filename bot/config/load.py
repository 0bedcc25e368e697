"""Reading config.yaml, .env and the environment, and saying in a sentence what is wrong with them."""

import difflib
import os
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import dotenv
import yaml
from pydantic import BaseModel, ValidationError, model_validator
from pydantic_settings import SettingsError

from agent.settings import McpServer
from bot.config.settings import Settings
from bot.errors import SetupError

DEFAULT_FILE = Path("config.yaml")
PREFIX = "THREADKEEP_"
SHORTEST_PASSWORD = 12

_VARIABLE = re.compile(r"\$(\$?)\{(\w+)\}")
_NUMBER_OR_FLAG = re.compile(r"-?(0|[1-9]\d*)(\.\d+)?|true|false")
_FILLED_AT_CONNECTION = ("env", "url", "headers")  # of an MCP server, whose faults must not stop the bot


@dataclass(frozen=True)
class Config:
    settings: Settings
    file: Path  # that the settings were read from, if it exists

    @property
    def folder(self) -> Path:
        """Where relative paths start."""
        return self.file.parent

    def path(self, path: Path | str) -> Path:
        return self.folder / Path(path).expanduser()

    @property
    def storage_url(self) -> str:
        return self.absolute(self.settings.storage.url)

    def absolute(self, url: str) -> str:
        file = url.removeprefix("sqlite:///")
        return url if file == url else f"sqlite:///{self.path(file)}"


class _WrittenSettings(Settings):
    @model_validator(mode="before")
    @classmethod
    def _fill_in(cls, values: Any) -> Any:
        """Fill in `${VAR}`, once the file's values and the THREADKEEP_ variables have been merged."""
        return _interpret(values, Settings)


def secret(name: str) -> str | None:
    value = os.environ.get(name, "").strip()
    if not (value.isascii() and value.isprintable()):
        raise SetupError(
            f"{name} holds a character that no token has: paste it again, with plain quotes or none."
        )
    return value or None


def console_password() -> str | None:
    value = os.environ.get("CONSOLE_PASSWORD", "").strip()
    if 0 < len(value) < SHORTEST_PASSWORD:
        raise SetupError(f"CONSOLE_PASSWORD is too short: give it at least {SHORTEST_PASSWORD} characters.")
    return value or None


def load(file: Path | None) -> Config:
    """Read a settings file, and the `.env` beside it. Only the default file may be missing."""
    path = (file or DEFAULT_FILE).expanduser()
    return build(_read_yaml(path) if file or path.exists() else {}, path)


def read_again(file: Path) -> Settings:
    """Read the settings for a reload, leaving the environment as it is. A missing file is an error."""
    return _validated(_read_yaml(file), file)


def build(values: dict[str, Any], path: Path) -> Config:
    """The settings that a file at `path` would give if it held `values`."""
    _read_env_file(path.absolute().parent / ".env")
    for name in filter(lambda name: name.upper().startswith(PREFIX), os.environ):
        _check_variable(name)
    return Config(_validated(values, path), path.absolute())


def _validated(values: dict[str, Any], path: Path) -> Settings:
    try:
        settings = _WrittenSettings(**values)
    except ValidationError as error:
        raise SetupError(_explain(error, path)) from None
    except SettingsError as error:
        section = PREFIX + str(error).split('"')[1].upper()
        names = " or ".join(name for name in os.environ if name.upper().startswith(section))
        raise SetupError(f'{names} has a wrong value: write a list as JSON, like ["a", "b"].') from None
    for source in settings.knowledge.values():
        source.resolve_path(path.parent)
    return settings


def _check_variable(name: str) -> None:
    """Refuse a misspelt setting. Other names with our prefix pass: Kubernetes sets THREADKEEP_PORT."""
    rest = name.lower().removeprefix(PREFIX.lower())
    section, _, key = rest.partition("__" if "__" in rest else "_")
    if "__" in rest and section not in Settings.model_fields:
        raise SetupError(f"{name} names no setting: {_suggest(section, Settings.model_fields)}")
    if "__" not in rest and section in Settings.model_fields and key in _keys_under([section]):
        raise SetupError(f"{name} names no setting: did you mean {PREFIX}{section.upper()}__{key.upper()}?")


def _read_env_file(path: Path) -> None:
    try:
        values = dotenv.dotenv_values(path, encoding="utf-8-sig")
    except UnicodeError:
        raise SetupError(f"{path} is not UTF-8 text: save it as UTF-8.") from None
    except OSError as error:
        raise SetupError(f"Cannot read {path} ({error.strerror}): check its permissions.") from None
    for name, value in values.items():
        for spelling in (name, name.upper()):
            if value and not os.environ.get(spelling):
                os.environ[spelling] = value  # LangSmith and MCP servers read the environment itself


class _Loader(yaml.SafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        """Refuse a repeated key, which would silently replace the first. Drop a key without a value."""
        names = [key.value for key, _ in node.value]
        for index, (key, _) in enumerate(node.value):
            if key.value in names[:index]:
                raise yaml.MarkedYAMLError(
                    problem=f"{key.value!r} is there twice", problem_mark=key.start_mark
                )
        pairs = super().construct_mapping(node, deep).items()
        return {str(key): value for key, value in pairs if value is not None}


# No setting is a date.
yaml.add_constructor("tag:yaml.org,2002:timestamp", lambda _, node: node.value, _Loader)


def _read_yaml(path: Path) -> dict[str, Any]:
    try:
        values = yaml.load(path.read_bytes(), _Loader)  # noqa: S506 (it is a SafeLoader)
    except OSError as error:
        raise SetupError(
            f"Cannot read {path} ({error.strerror}): check the path given to --config."
        ) from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise SetupError(
            f"{path} is not valid YAML at line {line} ({error.problem}): "
            "check the keys, indentation and quotes there."
        ) from None
    except yaml.YAMLError:
        raise SetupError(f"{path} is not UTF-8 text: save it as UTF-8.") from None
    if not isinstance(values, dict | None):
        raise SetupError(f"{path} must hold sections such as `model:`, each with its keys indented below it.")
    for key in values or {}:
        if key not in Settings.model_fields:
            raise SetupError(f"{path} has an unknown setting {key}: {_suggest(key, Settings.model_fields)}")
    return values or {}


def _explain(error: ValidationError, path: Path) -> str:
    problem = max(error.errors(), key=lambda found: (found["type"] == "extra_forbidden", len(found["loc"])))
    # The name of a union's member is no part of the key.
    keys = [str(part) for part in problem["loc"] if part != "str" and "ModelSettings" not in str(part)]
    name, variable = ".".join(keys), PREFIX + "__".join(keys).upper()
    source = variable if variable in map(str.upper, os.environ) else path
    if problem["type"] == "extra_forbidden":
        return f"{source} has an unknown setting {name}: {_suggest(keys[-1], _keys_under(keys[:-1]))}"
    if problem["type"] in ("model_type", "dict_type"):
        return f"{source} has a wrong value for {name}: it is a section, so indent its keys below it."
    reason = problem["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    return f"{source} has a wrong value{f' for {name}' if name else ''}: {reason}."


def _keys_under(path: Sequence[str]) -> Collection[str]:
    section: type[BaseModel] = Settings
    for key in path:
        if (field := section.model_fields.get(key.replace("mcpServers", "mcp_servers"))) is not None:
            section = _section_of(field.annotation) or section
    return section.model_fields


def _section_of(annotation: Any) -> type[BaseModel] | None:
    """The section that a setting holds: directly, as one of a union, or by name in a mapping."""
    kinds = (annotation, *get_args(annotation))
    return next((kind for kind in kinds if isinstance(kind, type) and issubclass(kind, BaseModel)), None)


def _suggest(key: str, known: Collection[str]) -> str:
    if key.lower().endswith(("key", "token", "secret")) and f"{key}s" not in known:
        return "tokens and keys go in .env; see .env.example for their names."
    if near := difflib.get_close_matches(key.lower(), known, n=1):
        return f"did you mean {near[0]}?"
    return f"the keys there are {', '.join(known)}."


def _interpret(value: Any, annotation: Any, path: tuple[str, ...] = ()) -> Any:
    """Read a setting as people write it, before validation: fill in `${VAR}`, and ignore a choice's case."""
    kinds = list(_alternatives(annotation))
    if isinstance(value, str):
        return _interpret_text(value, kinds, path)
    if isinstance(value, list):
        return [_interpret(item, _item_type(kinds, list), path) for item in value]
    if not isinstance(value, dict):
        return value
    for kind in kinds:
        if isinstance(kind, type) and issubclass(kind, BaseModel):
            return {key: _interpret_field(item, kind, (*path, key)) for key, item in value.items()}
    item_type = _item_type(kinds, dict)
    return {_fill(key, path): _interpret(item, item_type, (*path, key)) for key, item in value.items()}


def _interpret_field(value: Any, section: type[BaseModel], path: tuple[str, ...]) -> Any:
    name = path[-1].replace("mcpServers", "mcp_servers")
    as_typed = name == "system_prompt" or (section is McpServer and name in _FILLED_AT_CONNECTION)
    field = section.model_fields.get(name)
    return value if as_typed or field is None else _interpret(value, field.annotation, path)


def _interpret_text(written: str, kinds: list[Any], path: tuple[str, ...]) -> Any:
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
