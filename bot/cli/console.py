"""`threadkeep console`."""

from typing import Annotated

import typer

from bot.cli.common import ConfigFile, load, until_signal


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

    until_signal(alone(load(config), port, announce))
