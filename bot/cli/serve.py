"""The commands that run until they are stopped: `threadkeep chat`, `run`, `worker` and `console`."""

import getpass
import sys
from collections.abc import Coroutine
from pathlib import Path
from typing import Annotated, Any

import typer

from bot.cli.common import ConfigFile, load
from bot.errors import SetupError


def chat(
    name: Annotated[
        str | None, typer.Option("--as", metavar="NAME", help="Who you are. Default: your login.")
    ] = None,
    channel: Annotated[
        str | None, typer.Option(metavar="NAME", help="A channel to talk in. Default: your DM.")
    ] = None,
    config: ConfigFile = None,
) -> None:
    """Talk in the terminal. With piped input: one message a line, and only the answers on stdout."""
    # On a screen, a log line would smear the prompt, and the person is told of a failure anyway.
    loaded = load(config, "error" if sys.stdin.isatty() and sys.stderr.isatty() else "warning")
    for flag, value in (("--as", name), ("--channel", channel)):
        if value is not None and not (
            value.strip() and value.isprintable() and len(value) <= 100 and ":" not in value
        ):
            raise SetupError(f"{flag} needs a name of 1 to 100 printable characters, without a colon.")

    from bot.app import serve

    _until_signal(serve.chat(loaded, name or getpass.getuser(), channel))


def run(
    no_worker: Annotated[
        bool,
        typer.Option("--no-worker", help="Only take messages in; workers answer them. Needs PostgreSQL."),
    ] = False,
    config: ConfigFile = None,
) -> None:
    """Connect to every platform that has tokens, and answer."""
    _serve(config, listen=True, work=not no_worker)


def worker(config: ConfigFile = None) -> None:
    """Answer the messages that `run` takes in, on any machine. Needs PostgreSQL."""
    _serve(config, listen=False, work=True)


def _serve(file: Path | None, *, listen: bool, work: bool) -> None:
    from bot.app import telemetry
    from bot.config import load as config

    loaded, metrics = config.load(file), telemetry.Metrics()
    telemetry.configure(loaded.settings.log, metrics)

    from bot.app.serve import serve

    _until_signal(serve(loaded, metrics, listen=listen, work=work))


def console(
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="By default, any free one.")] = 0,
    config: ConfigFile = None,
) -> None:
    """Serve the operator's web pages on this machine, and print a link that signs in once.

    It needs no bot and no model, and is safe beside a running bot.
    """
    from bot.app.console import alone

    def announce(link: str) -> None:
        typer.echo(f"Open {link}\nThe link works once. Ctrl-C stops the console.")

    _until_signal(alone(load(config), port, announce))


def _until_signal(work: Coroutine[Any, Any, None]) -> None:
    """Run `work` until SIGTERM or Ctrl-C cancels it, and let it wind down in order."""
    import asyncio
    import signal

    import uvloop

    async def main() -> None:
        task = asyncio.create_task(work)
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, lambda: task.cancelling() or task.cancel())
        await asyncio.wait([task])
        if not task.cancelled():
            task.result()

    uvloop.run(main())
