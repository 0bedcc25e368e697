"""The settings of a running process, and reading them again."""

from functools import reduce
from typing import Any, TypeVar

import structlog
from pydantic import BaseModel

from adapters.registry import HOSTED
from bot.background import Signal
from bot.config.load import Config, read_again
from bot.config.names import warn_of_names
from bot.config.settings import Settings
from bot.errors import SetupError

log = structlog.get_logger()

S = TypeVar("S", bound=BaseModel)

# What is built from these is built once, at the start...
AT_START = (
    *("model", "models", "transcription", "tools", "search.embeddings"),
    *("storage.url", "limits.model_calls", "log", "http", "console.https"),
    *(platform.name for platform in HOSTED),
)
# ...but these keys of theirs are read each time.
LIVE = {
    *("timeout", "max_result_chars", "approval_minutes", "min_similarity"),
    *("replies", "follow_threads", "join_public_channels"),
}
_WHOLLY_AT_START = ("model", "transcription")  # which have a `timeout` too


class LiveConfig:
    def __init__(self, config: Config) -> None:
        self._file = config.file
        self._settings = config.settings
        self.loaded = Signal()  # sent at the start, and after each reload
        self.loaded.send()

    def settings(self) -> Settings:
        return self._settings

    def reload(self) -> None:
        """Read the file again. What needs a restart keeps its old value, so that all parts agree."""
        try:
            new = read_again(self._file)
        except SetupError as error:
            log.error("reload_failed", cause=str(error), effect="the old settings stay")
            return
        waiting = [name for name in _fixed_names(new) if _value(new, name) != _value(self._settings, name)]
        for name in waiting:
            new = _with(new, name, _value(self._settings, name))
        self._settings = new
        self.loaded.send()
        warn_of_names(new)
        if waiting:
            log.warning("restart_needed", settings=waiting)
        log.info("reloaded")


def _fixed_names(settings: Settings) -> list[str]:
    names = []
    for name in AT_START:
        if isinstance(section := _value(settings, name), BaseModel):
            keys = type(section).model_fields
            names += [f"{name}.{key}" for key in keys if key not in LIVE or name in _WHOLLY_AT_START]
        else:
            names.append(name)
    return names


def _value(settings: Settings, name: str) -> Any:
    return reduce(getattr, name.split("."), settings)


def _with(section: S, name: str, value: Any) -> S:
    key, _, rest = name.partition(".")
    return section.model_copy(update={key: _with(getattr(section, key), rest, value) if rest else value})
