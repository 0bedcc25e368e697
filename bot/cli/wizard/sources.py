"""Offering what the bot can answer from: the archive, and knowledge."""

from collections.abc import Sequence
from pathlib import Path

import typer

from bot.cli.wizard.draft import SetupDraft
from bot.config.settings import check_site
from bot.errors import SetupError

ARCHIVE = """\
With the archive on, the bot keeps every message in the channels that it is in, past and private ones too, and
says so in each. It uses them only where everyone listening could read them. Check that your platform's terms
allow it. To choose channels one by one, say no, and send `!archive on` in each."""
KNOWLEDGE = "Everyone who can use the bot can be answered from its knowledge: a folder, a file or a site."
LATER = "The bot has nothing to answer from yet: send `!archive on` in a channel, or set `knowledge`."


def set_up_sources(draft: SetupDraft, platforms: Sequence[str], archive: bool | None) -> None:
    typer.secho("\nWhat to answer from", bold=True)
    if archive and not platforms:
        raise SetupError("--archive needs a platform, so nothing was written: add --discord or --slack.")
    knowledge = draft.values["knowledge"]
    try:
        if draft.asking and platforms and archive is None:
            typer.echo(ARCHIVE)
            archive = typer.confirm("Archive every channel?")
        if draft.asking and not knowledge["docs"]:
            typer.echo(KNOWLEDGE)
            knowledge["docs"] = _ask_knowledge()
    except typer.Abort as abort:
        if not isinstance(abort.__context__, EOFError):  # both are optional, so the input may end here
            raise
    if archive:
        draft.values["places"] = {name: {"archive": True} for name in platforms}
    elif not knowledge["docs"]:
        typer.echo(LATER)


def _ask_knowledge() -> dict[str, str]:
    while True:
        try:
            return knowledge_source(
                typer.prompt("Its path or address (Enter for none)", "", show_default=False)
            )
        except SetupError as error:
            typer.secho(error, fg="red")


def knowledge_source(answer: str) -> dict[str, str]:
    """Make an entry of `knowledge`. A path is made absolute, as the settings may be in another folder."""
    if not (answer := answer.strip()):
        return {}
    try:
        if "://" in answer:
            return {"url": check_site(answer)}
        return {"path": str(Path(answer).expanduser().resolve(strict=True))}
    except (OSError, RuntimeError, ValueError):
        raise SetupError(
            "For knowledge, give a folder or file that exists, or an https:// address with no password."
        ) from None
