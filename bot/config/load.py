"""Reading config.yaml, .env and the environment, and saying in a sentence what is wrong with them."""

import difflib
import os
import typing
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import dotenv
import yaml
from pydantic import BaseModel, ValidationError, model_validator
from pydantic_settings import SettingsError

from bot.config.settings import Settings
from bot.config.values import interpret
from bot.errors import SetupError

DEFAULT_FILE = Path("config.yaml")
PREFIX = "THREADKEEP_"
SHORTEST_PASSWORD = 12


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
    def _interpret(cls, values: Any) -> Any:
        """Here the file's values and the THREADKEEP_ variables have been merged."""
        return interpret(values, Settings)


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
    """Only the default file may be missing. `.env` is read from the same folder."""
    path = (file or DEFAULT_FILE).expanduser()
    return build(_read_yaml(path) if file or path.exists() else {}, path)


def again(file: Path) -> Settings:
    """For a reload, which leaves the environment as it is. A file that has gone is an error."""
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
    """Others may use the prefix too: Kubernetes sets THREADKEEP_PORT."""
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
        """A repeated key would silently replace the first; one with nothing after it is left out."""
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
            section = section_of(field.annotation) or section
    return section.model_fields


def section_of(annotation: Any) -> type[BaseModel] | None:
    """The section that a setting holds: directly, as one of a union, or by name in a mapping."""
    kinds = (annotation, *typing.get_args(annotation))
    return next((kind for kind in kinds if isinstance(kind, type) and issubclass(kind, BaseModel)), None)


def _suggest(key: str, known: Collection[str]) -> str:
    if key.lower().endswith(("key", "token", "secret")) and f"{key}s" not in known:
        return "tokens and keys go in .env; see .env.example for their names."
    if near := difflib.get_close_matches(key.lower(), known, n=1):
        return f"did you mean {near[0]}?"
    return f"the keys there are {', '.join(known)}."
