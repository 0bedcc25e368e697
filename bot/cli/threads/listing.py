"""`threadkeep threads list`, and finding a thread by the id that it shows."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from bot.cli.common import AsJson, ConfigFile, connection, load
from bot.cli.output import iso_time, print_json, print_table, short_time
from bot.errors import SetupError

if TYPE_CHECKING:
    from sqlalchemy import Connection

    from bot.storage.threads import Thread

ThreadId = Annotated[str, typer.Argument(metavar="THREAD", help="A thread's id, as `threads list` shows it.")]


def known(conn: "Connection", thread_id: str) -> "Thread":
    from adapters.base import storable
    from bot.storage import threads

    if (thread := threads.get(conn, storable(thread_id))) is None:
        raise SetupError(
            f"There is no thread {thread_id!r}: `threadkeep threads list` shows those there are."
        )
    return thread


def list_(as_json: AsJson = False, config: ConfigFile = None) -> None:
    """List the conversations, the last used first."""
    from bot.storage.engine import describe

    loaded = load(config)
    with connection(loaded) as conn:
        records = _records(conn)
    if as_json:
        print_json(records)
    elif records:
        print_table(
            ["thread", "place", "visibility", "messages", "last use (UTC)"],
            [
                [r["id"], r["name"], r["visibility"], r["messages"], short_time(r["last_use"])]
                for r in records
            ],
        )
    else:
        typer.echo(f"There are no threads in {describe(loaded.storage_url)} yet.")


def _records(conn: "Connection") -> list[dict[str, Any]]:
    from bot.storage.overview import every_thread

    return [
        row._asdict() | {"last_use": iso_time(row.last_use) if row.last_use else None}
        for row in every_thread(conn)
    ]
