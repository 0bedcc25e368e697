"""`threadkeep backup`."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.common import ConfigFile, load


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The file to make. It must not exist yet.")],
    config: ConfigFile = None,
) -> None:
    """Back up the SQLite database. Safe beside a running bot."""
    from rich.filesize import decimal

    from bot.storage.backup import back_up

    back_up(load(config).storage_url, file)
    typer.echo(f"Backed up to {file} ({decimal(file.stat().st_size)}).")
