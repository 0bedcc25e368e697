"""`threadkeep import`."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.common import ConfigFile, load
from bot.cli.output import one_line, progress
from bot.errors import SetupError
from bot.wording import counted

if TYPE_CHECKING:
    from bot.archive.imports import OpenedExport, Report
    from bot.config.settings import Settings
    from bot.storage.database import Database


def import_(
    path: Annotated[
        Path,
        typer.Argument(
            metavar="PATH", help="Slack's zip or its folder; DiscordChatExporter's JSON file or a folder."
        ),
    ],
    team: Annotated[
        str | None, typer.Option(metavar="ID", help="The Slack workspace's id. Default: the export's.")
    ] = None,
    bot: Annotated[
        str | None,
        typer.Option(metavar="KEY", help="The bot's own key, if it has not run on that platform yet."),
    ] = None,
    config: ConfigFile = None,
) -> None:
    """Add a Slack or Discord export to the archive. Safe to repeat, and beside a running bot."""
    import asyncio

    from adapters.ids import platform_of
    from adapters.registry import is_person_key
    from bot.archive import imports
    from bot.storage.database import Database

    loaded = load(config)
    with imports.open_export(path, team) as source:
        if bot and not (is_person_key(bot) and platform_of(bot) == source.platform.name):
            raise SetupError(
                f"--bot must be a key on {source.platform.title}; keys are like discord:12 or slack:T01:U02."
            )
        with closing(Database(loaded.storage_url)) as db:
            report = asyncio.run(_run(db, loaded.settings, source, bot))
    for problem in report.problems:
        typer.echo(f"{one_line(problem)}.", err=True)
    if report.problems:
        bad = counted(len(report.problems), "file")
        typer.echo(f"{bad} could not be read in full: repair or export again, then repeat this.", err=True)
    if left_out := source.export.left_out:
        typer.echo(f"Not everything was imported. {one_line(left_out)}", err=True)
    if report.problems or left_out:
        raise typer.Exit(1)


async def _run(db: "Database", settings: "Settings", source: "OpenedExport", bot: str | None) -> "Report":
    from bot.archive import imports
    from bot.search import indexer
    from bot.storage import archives, meta

    await db.write(indexer.adopt_settings, settings)
    bot = bot or await db.read(meta.get, f"me:{source.platform.name}")
    if not bot:
        typer.echo(
            f"The bot has not run on {source.platform.title} yet, so any posts of its own in the export are "
            "taken like another bot's. To leave them out, give its key with --bot.",
            err=True,
        )
    with progress("Importing", sum(file.size for file in source.files)) as show:
        report = await imports.store(db, settings, source, bot=bot, show_progress=show)
    for line in (
        *_summary(report, settings, source),
        *_advice(report, settings, await db.read(archives.choices)),
    ):
        typer.echo(one_line(line))
    return report


def _summary(report: "Report", settings: "Settings", source: "OpenedExport") -> Iterator[str]:
    rest = report.read - report.added - report.expired - report.blank
    channels = f" from {counted(len(report.channels), 'channel')}" if report.channels else ""
    others = f"; {rest:,} already there or left out (erased, the bot's own, or commands)" if rest else ""
    yield f"Added {counted(report.added, 'message')}{channels}{others}."
    if report.blank:
        why = f" {source.export.why_blank}" if report.blank * 2 >= report.read - report.expired else ""
        yield f"Left out {counted(report.blank, 'blank message')}, with no text and no file.{why}"
    if report.skipped:
        kinds = ", ".join(counted(number, why) for why, number in Counter(report.skipped.values()).items())
        yield f"Skipped {kinds}: those are never archived."
    if days := settings.storage.retention_days:
        if report.expired:
            old = counted(report.expired, "message")
            yield f"Left out {old} older than storage.retention_days ({days:g}): raise it to import them."
        if report.added:
            yield f"storage.retention_days will erase each message when it is {counted(days, 'day')} old."


def _advice(report: "Report", settings: "Settings", choices: dict[str, bool]) -> Iterator[str]:
    """Say which channels are not archived. An import turns no archive on: that is an admin's decision."""
    from dataclasses import replace

    from bot.config.access import is_archived

    closed = {
        channel: place.channel_name if place.parent else place.name
        for channel, place in report.channels.items()
        if not is_archived(replace(place, thread_id=channel, parent=None), settings, choices.get(channel))
    }
    if closed:
        yield (
            "These channels are not archived yet, so each is searched only from itself. To search one from "
            "elsewhere, type `!archive on` there, or give it `archive: true` under `places`:"
        )
    for channel, name in closed.items():
        note = "  (turned off there, so only `!archive on` helps)" if choices.get(channel) is False else ""
        yield f"  {channel}  #{name}{note}"
