"""`threadkeep usage`."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from bot.cli.common import AsJson, ConfigFile, connection, load
from bot.cli.output import print_json, print_table

if TYPE_CHECKING:
    from bot.config.settings import Settings
    from bot.storage import Connection
    from bot.storage.usage import Grouping

Record = dict[str, Any]


def usage(
    by: Annotated[
        Literal["day", "person", "place", "model"] | None,
        typer.Option(help="Only this table. Default: all four."),
    ] = None,
    days: Annotated[
        int | None,
        typer.Option(min=1, max=36500, metavar="N", help="Only the last N UTC days. Default: all."),
    ] = None,
    as_json: AsJson = False,
    config: ConfigFile = None,
) -> None:
    """Show tokens and cost by day, person, place and model."""
    from bot.operations.activity import days_ago, total_usage

    loaded, since = load(config), days_ago(days - 1) if days else ""
    groups: list[Grouping] = [by] if by else ["day", "person", "place", "model"]
    if not as_json:  # people read threads added up under their channel; programs get each by itself
        groups = ["channel" if group == "place" else group for group in groups]
    with connection(loaded) as conn:
        tables = {str(group): _records(conn, loaded.settings, group, since) for group in groups}
        total, unpriced = total_usage(conn, loaded.settings, since)
    if as_json:
        print_json({**tables, "total": asdict(total), "unpriced": unpriced})
    elif any(tables.values()):
        _print(tables, asdict(total), unpriced)
    else:
        typer.echo("No tokens have been used" + (" in that time." if days else " yet."))


def _records(conn: "Connection", settings: "Settings", by: "Grouping", since: str) -> list[Record]:
    from bot.operations.activity import NOBODYS_NAME, usage_table
    from bot.operations.places import labels
    from bot.storage import history, threads
    from bot.storage.usage import NOBODY

    rows = usage_table(conn, settings, by, since)
    channels = labels(conn, [key for key, _ in rows if by == "channel"], dm_titles=True)

    def heading(key: str) -> Record:
        match by:
            case "person":
                return {by: key, "name": NOBODYS_NAME if key == NOBODY else history.last_name(conn, key)}
            case "place":
                return {by: key, "name": (thread := threads.get(conn, key)) and thread.name}
            case "channel":
                return {"place": key, "name": str(channels[key]) if channels[key].is_known else None}
        return {by: key}

    return [heading(key) | asdict(total) for key, total in rows]


def _print(tables: dict[str, list[Record]], total: Record, unpriced: list[str]) -> None:
    priced = total["cost"] is not None
    for records in [*tables.values(), [{"total": "all", **total}]]:
        keys = [key for key in records[0] if priced or key != "cost"]
        print_table([key.replace("_", " ") for key in keys], [[row[key] for key in keys] for row in records])
        typer.echo()
    if unpriced:
        typer.echo(f"No cost is counted for {', '.join(unpriced)}: set the model's `price` in the settings.")
