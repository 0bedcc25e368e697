"""What the commands share: `--config`, signals, and two ways to open the database."""

from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

if TYPE_CHECKING:
    from sqlalchemy import Connection

    from bot.config import Config
    from bot.services import Bot

T = TypeVar("T")

ConfigFile = Annotated[
    Path | None,
    typer.Option("--config", metavar="FILE", help="The settings file. Default: ./config.yaml, if any."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def load(file: Path | None) -> "Config":
    """The settings, with logs kept to warnings so that they do not drown a command's output."""
    from bot import config, telemetry

    loaded = config.load(file)
    telemetry.configure(loaded.settings.log.model_copy(update={"level": "warning"}))
    return loaded


def until_signal(work: Coroutine[Any, Any, None]) -> None:
    """SIGTERM and Ctrl-C cancel `work`, which then winds down in order."""
    import asyncio
    import signal

    async def main() -> None:
        task = asyncio.create_task(work)
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, lambda: task.cancelling() or task.cancel())
        await asyncio.wait([task])
        if not task.cancelled():
            task.result()

    asyncio.run(main())


@contextmanager
def connection(config: "Config") -> Iterator["Connection"]:
    """For reading our own tables. It is quick to start, and makes no database where there is none."""
    from bot.storage.engine import MEMORY, open_engine, sqlite_path

    path = sqlite_path(config.storage_url)
    engine = open_engine(MEMORY if path and not path.exists() else config.storage_url)
    try:
        with engine.connect() as conn:
            yield conn
    finally:
        engine.dispose()


def with_bot(config: "Config", work: Callable[["Bot"], Awaitable[T]]) -> T:
    """For checkpoints, facts and jobs. It needs no model and no platform."""
    import asyncio

    from bot.app import open_bot

    async def main() -> T:
        async with open_bot(config, "operator") as (bot, _):
            return await work(bot)

    return asyncio.run(main())
