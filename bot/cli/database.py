"""`threadkeep backup` and `threadkeep copy`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.common import ConfigFile, load
from bot.errors import SetupError
from bot.wording import counted


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The file to make. It must not exist yet.")],
    config: ConfigFile = None,
) -> None:
    """Back up the SQLite database. Safe beside a running bot."""
    from rich.filesize import decimal

    from bot.storage.backup import back_up

    back_up(load(config).storage_url, file)
    typer.echo(f"Backed up to {file} ({decimal(file.stat().st_size)}).")


def copy(
    url: Annotated[
        str,
        typer.Argument(metavar="URL", help="The new, empty database: postgresql://... or sqlite:///PATH."),
    ],
    config: ConfigFile = None,
) -> None:
    """Copy everything to another database. Stop the bot first."""
    import asyncio

    from bot.config.settings import check_storage_url

    loaded = load(config)
    try:
        target = loaded.absolute(check_storage_url(url))
    except ValueError:
        raise SetupError(
            "That is no database's URL: write sqlite:///PATH or postgresql://HOST/NAME."
        ) from None

    from bot.storage import copy as copying
    from bot.storage.engine import describe

    counts = asyncio.run(copying.copy(loaded.storage_url, target, _progress))
    typer.echo(
        f"Copied {counted(sum(counts.values()), 'row')} to {describe(target)}, and the counts match. "
        "Set storage.url to the new database, then start the bot."
    )


@contextmanager
def _progress(name: str, size: int) -> Iterator[Callable[[int], None]]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    with Progress(f"{name:<12}", BarColumn(), MofNCompleteColumn(), console=Console(stderr=True)) as bar:
        yield partial(bar.advance, bar.add_task(name, total=size))
