"""`threadkeep users`: data requests."""

import json
import time
from typing import TYPE_CHECKING, Annotated

import typer

from adapters.ids import is_person_key
from bot.cli.common import ConfigFile, load, with_bot
from bot.errors import SetupError

if TYPE_CHECKING:
    from bot.services import Bot

app = typer.Typer(help="Export or erase what is kept about a person.", no_args_is_help=True)


def _checked(key: str) -> str:
    if not is_person_key(key):
        raise SetupError(
            f"{key!r} is no person's key; those are discord:USER, slack:TEAM:USER or terminal:NAME."
        )
    return key


Key = Annotated[
    str,
    typer.Argument(metavar="KEY", callback=_checked, help="discord:USER, slack:TEAM:USER or terminal:NAME."),
]


@app.command()
def export(key: Key, config: ConfigFile = None) -> None:
    """Print all that is kept about a person, as JSON."""
    from bot import erasure

    typer.echo(
        json.dumps(with_bot(load(config), lambda bot: erasure.export(bot, key)), indent=2, ensure_ascii=False)
    )


@app.command()
def erase(key: Key, config: ConfigFile = None) -> None:
    """Erase a person everywhere, for good. Safe beside a running bot."""
    from bot import erasure
    from bot.app import carry_out
    from bot.jobs import FinishErasure

    async def work(bot: "Bot") -> str:
        kept, job = await erasure.export(bot, key), FinishErasure(key, time.time(), None, "")
        await carry_out(bot, lambda conn: erasure.begin(bot, conn, job))
        if not await erasure.is_complete(bot, job):
            raise SetupError(
                f"Some of {key}'s messages could not be erased: see the errors above, and try again."
            )
        return ", ".join(f"{len(kept[kind])} {kind}" for kind in ("messages", "facts", "reminders"))

    typer.echo(f"Erased {key}: {with_bot(load(config), work)}.")
