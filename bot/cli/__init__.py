"""The `threadkeep` command. Each command's file imports what is slow only when it runs."""

import sys
from typing import Annotated

import typer

from bot.cli import ask, database, importing, init, search, serve, threads, usage, users
from bot.cli.doctor import command as doctor
from bot.errors import SetupError

app = typer.Typer(
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"max_content_width": 110},
)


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


app.command()(init.init)
app.command()(doctor.doctor)
app.command()(serve.chat)
app.command()(serve.run)
app.command()(serve.worker)
app.command()(serve.console)
app.command()(search.index)
app.command()(search.search)
app.command()(ask.ask)
app.command()(usage.usage)
app.command()(threads.graph)
app.command()(database.backup)
app.command()(database.copy)
app.command("import")(importing.import_)
app.add_typer(threads.app, name="threads")
app.add_typer(users.app, name="users")


def main() -> None:
    """Run a command, and say in a sentence what went wrong. Typer handles Ctrl-C and a closed pipe."""
    try:
        app(prog_name="threadkeep")
    except Exception as error:
        if (sentence := _for_the_operator(error)) is None:
            raise
        typer.echo(sentence, err=True)
        sys.exit(2)


def _for_the_operator(error: Exception) -> str | None:
    """A sentence for an error that the operator can mend, or None for a bug, which needs its traceback."""
    if isinstance(error, SetupError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        culprit = f"use {error.filename}" if error.filename else "read or write"
        return f"Cannot {culprit} ({error.strerror}): check the permissions and the free disk space."
    if type(error).__name__ in ("DatabaseError", "OperationalError", "InterfaceError"):  # PEP 249's names
        cause = str(getattr(error, "orig", error)).partition("\n")[0]
        return f"The database failed ({cause}): check that it is up, whole and writable, and try again."
    return None
