"""What the commands share: `--config`, other options, and two ways to open the database."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

if TYPE_CHECKING:
    from bot.app.build import Core
    from bot.config.load import Config
    from bot.storage import Connection

T = TypeVar("T")

ConfigFile = Annotated[
    Path | None,
    typer.Option("--config", metavar="FILE", help="The settings file. Default: ./config.yaml, if any."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
AskedIn = Annotated[str, typer.Option("--in", metavar="THREAD", help="Where it is asked.")]
Asker = Annotated[
    str | None, typer.Option("--as", metavar="KEY", help="Who asks. A DM needs it; elsewhere it is optional.")
]


def load(file: Path | None, level: str = "warning") -> "Config":
    """Load the settings, and keep the log to warnings so that it does not drown a command's output."""
    from bot.app import telemetry
    from bot.config import load as config

    loaded = config.load(file)
    telemetry.configure(loaded.settings.log.model_copy(update={"level": level}))
    return loaded


def for_reading(config: "Config") -> "Config":
    """Where there is no database yet, an empty one in memory stands in, so that reading makes none.

    Use it only in a command that exits at once: one that stays would never see the real database appear.
    """
    from bot.config.settings import StorageSettings
    from bot.storage.engine import MEMORY, sqlite_path

    path = sqlite_path(config.storage_url)
    if path is None or path.exists():
        return config
    return replace(
        config, settings=config.settings.model_copy(update={"storage": StorageSettings(url=MEMORY)})
    )


@contextmanager
def connection(config: "Config") -> Iterator["Connection"]:
    """Connect to read our own tables. This starts far more quickly than `with_core`."""
    from bot.storage.engine import open_engine

    engine = open_engine(for_reading(config).storage_url)
    try:
        with engine.connect() as conn:
            yield conn
    finally:
        engine.dispose()


def with_core(config: "Config", work: Callable[["Core"], Awaitable[T]]) -> T:
    """Run `work` with the checkpoints, facts and jobs open. This needs no model and no platform."""
    import asyncio

    from bot.app.build import open_core

    async def main() -> T:
        async with open_core(config, "operator:") as core:
            return await work(core)

    return asyncio.run(main())
