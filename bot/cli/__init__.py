"""The `threadkeep` command. Each command's file imports what is slow only when it runs."""

import sys
from typing import Annotated

import typer

from bot.cli import chat, run, threads, users
from bot.errors import SetupError

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"threadkeep {version('threadkeep')}")
        raise typer.Exit


@app.callback()
def threadkeep(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """A self-hosted Discord and Slack assistant that remembers, and knows who is listening."""


app.command()(chat.chat)
app.command()(run.run)
app.command()(run.worker)
app.add_typer(threads.app, name="threads")
app.add_typer(users.app, name="users")


def main() -> None:
    try:
        app(prog_name="threadkeep")
    except SetupError as error:
        typer.echo(error, err=True)
        sys.exit(2)
