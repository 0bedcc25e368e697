"""`threadkeep usage`."""

from dataclasses import asdict
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from bot.cli.common import AsJson, ConfigFile, connection, load
from bot.cli.output import print_json, print_table

if TYPE_CHECKING:
    from bot.operations.usage import Row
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
    from bot.operations.places import labels
    from bot.operations.usage import report

    loaded = load(config)
    since = (datetime.now(UTC).date() - timedelta(days - 1)).isoformat() if days else ""
    groups: list[Grouping] = [by] if by else ["day", "person", "place", "model"]
    if not as_json:  # people read threads added up under their channel; programs get each by itself
        groups = ["channel" if group == "place" else group for group in groups]
    with connection(loaded) as conn:
        found = report(conn, loaded.settings, groups, since)
        channels = labels(conn, [row.key for row in found.tables.get("channel", ())], dm_titles=True)
    tables = {str(group): [_record(group, row) for row in rows] for group, rows in found.tables.items()}
    for record in tables.get("channel", ()):
        record["name"] = str(label) if (label := channels[record["place"]]).is_known else None
    total, unpriced = found.total, found.unpriced
    if as_json:
        print_json({**tables, "total": asdict(total), "unpriced": unpriced})
    elif any(tables.values()):
        _print(tables, asdict(total), unpriced)
    else:
        typer.echo("No tokens have been used" + (" in that time." if days else " yet."))


def _record(group: str, row: "Row") -> Record:
    return {
        "place" if group == "channel" else group: row.key,
        **({"name": row.name} if group in ("person", "place", "channel") else {}),
        **asdict(row.total),
    }


def _print(tables: dict[str, list[Record]], total: Record, unpriced: list[str]) -> None:
    priced = total["cost"] is not None
    for records in [*tables.values(), [{"total": "all", **total}]]:
        keys = [key for key in records[0] if priced or key != "cost"]
        print_table([key.replace("_", " ") for key in keys], [[row[key] for key in keys] for row in records])
        typer.echo()
    if unpriced:
        typer.echo(f"No cost is counted for {', '.join(unpriced)}: set the model's `price` in the settings.")
