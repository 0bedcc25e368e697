"""`threadkeep users`: data requests."""

from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.common import ConfigFile, for_reading, load, with_core
from bot.errors import SetupError
from bot.wording import counted

if TYPE_CHECKING:
    from bot.app.build import Core
    from bot.operations.people import Erased

app = typer.Typer(help="Export or erase what is kept about a person.", no_args_is_help=True)


def _checked(key: str) -> str:
    from adapters.registry import is_person_key

    if not is_person_key(key) or not key.isprintable():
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
    from bot.operations import people

    loaded = load(config)
    if (readable := for_reading(loaded)) is not loaded:
        typer.echo("There is no database here, so this export is empty: check the folder.", err=True)
    typer.echo(
        with_core(readable, lambda core: people.export(core.db, core.facts, core.gate.operator(), key))
    )


@app.command()
def erase(key: Key, config: ConfigFile = None) -> None:
    """Erase a person everywhere, for good. Safe beside a running bot."""
    from bot.app.build import open_operator
    from bot.operations import people

    async def work(core: "Core") -> "Erased":
        async with open_operator(core) as eraser:
            return await people.erase(core.db, core.facts, eraser, key)

    erased = with_core(load(config), work)
    if erased.known:
        counts = {"message": erased.messages, "fact": erased.facts, "reminder": erased.reminders}
        typer.echo(f"Erased {key}: {', '.join(counted(count, noun) for noun, count in counts.items())}.")
    else:
        typer.echo(
            f"Threadkeep held nothing of {key}: check the key. The erasure is recorded all the same, "
            "so nothing that they wrote before now will be read from a platform or an import."
        )
