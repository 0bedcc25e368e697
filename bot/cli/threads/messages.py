"""`threadkeep threads search`, `export`, `import` and `forget`: a conversation's messages."""

import json
import sys
from contextlib import closing, nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.common import AsJson, ConfigFile, connection, for_reading, load, with_core
from bot.cli.threads.listing import ThreadId
from bot.errors import SetupError
from bot.wording import counted

if TYPE_CHECKING:
    from bot.app.build import Core


def search(
    thread_id: ThreadId,
    query: Annotated[
        str, typer.Argument(metavar="QUERY", help="Plain words, or - for one query a line on stdin.")
    ],
    limit: Annotated[int, typer.Option(min=1, max=1000, metavar="N", help="The most messages to show.")] = 10,
    as_json: AsJson = False,
    config: ConfigFile = None,
) -> None:
    """Search a conversation's own messages by their words, best first."""
    from adapters.text import printable
    from bot.operations.threads import known
    from bot.search.pipeline import in_thread
    from bot.threads import transcripts

    with connection(load(config)) as conn:
        thread = known(conn, thread_id)
        queries = (
            (line.decode("utf-8-sig", "replace") for line in sys.stdin.buffer) if query == "-" else [query]
        )
        for words in queries:
            found = list(map(transcripts.record_of, in_thread(conn, thread, printable(words), limit)))
            lines = [
                printable(f"{hit['time'][:10]}  {hit['author']}: {' '.join(hit['text'].split())}")
                for hit in found
            ]
            typer.echo(json.dumps(found) if as_json else "\n".join(lines) or "Nothing was found.")


def export(thread_id: ThreadId, config: ConfigFile = None) -> None:
    """Print a conversation's history as JSON Lines."""
    from bot.operations.threads import known
    from bot.storage import history
    from bot.threads import transcripts

    with connection(load(config)) as conn:
        for message in history.of_thread(conn, known(conn, thread_id).id):
            typer.echo(transcripts.encode(json.dumps(transcripts.record_of(message), ensure_ascii=False)))


def import_(
    thread_id: ThreadId,
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="JSON Lines of {id, time, author, text}; - for stdin.")
    ],
    config: ConfigFile = None,
) -> None:
    """Add messages to a conversation's history, for search. Those already there are skipped."""
    import asyncio

    from bot.operations.threads import import_messages
    from bot.storage.database import Database
    from bot.threads import transcripts

    loaded = load(config)
    transcripts.place_named(thread_id)
    try:
        with nullcontext(sys.stdin.buffer) if str(file) == "-" else file.open("rb") as stream:
            lines = iter(partial(stream.readline, transcripts.MAX_LINE + 1), b"")
            entries = transcripts.parse(lines, thread_id)
    except OSError as error:
        raise SetupError(f"Cannot read {file} ({error.strerror}): check the path.") from None
    with closing(Database(loaded.storage_url)) as db:
        added = asyncio.run(import_messages(db, loaded.settings, thread_id, entries))
    skipped = (
        f"; skipped {len(entries) - added}, already there, erased, or by people who are left out"
        if added < len(entries)
        else ""
    )
    typer.echo(f"Imported {counted(added, 'message')} into {thread_id}{skipped}.")


def forget(thread_id: ThreadId, config: ConfigFile = None) -> None:
    """Erase a conversation for good, with its checkpoints, history and archive. Safe beside a running bot."""
    from bot.app.build import open_operator
    from bot.operations import threads

    async def work(core: "Core") -> None:
        async with open_operator(core):
            await threads.forget(core.db, core.wakeups, thread_id)

    with_core(for_reading(load(config)), work)
    typer.echo(f"Forgot {thread_id}.")
