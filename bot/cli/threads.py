"""`threadkeep threads`: the operator's view of conversations. `threadkeep graph` draws what runs them."""

import json
import sys
from contextlib import closing, nullcontext
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bot.cli.common import AsJson, ConfigFile, connection, for_reading, load, with_core
from bot.cli.output import one_line, print_block, print_json, print_table, short_time
from bot.cli.search import excerpt_record
from bot.errors import SetupError
from bot.wording import counted, iso_time

if TYPE_CHECKING:
    from bot.app.build import Core

ThreadId = Annotated[str, typer.Argument(metavar="THREAD", help="A thread's id, as `threads list` shows it.")]
Record = dict[str, Any]

PREVIEW = 40  # characters of a checkpoint's last message

app = typer.Typer(help="Look into conversations, and move or erase them.", no_args_is_help=True)


@app.command("list")
def list_(as_json: AsJson = False, config: ConfigFile = None) -> None:
    """List the conversations, the last used first. Only the JSON has those that are forgotten."""
    from bot.storage import threads
    from bot.storage.engine import describe

    loaded = load(config)
    with connection(loaded) as conn:
        records = [
            asdict(one) | {"last_use": iso_time(one.last_use) if one.last_use else None}
            for one in threads.overview(conn)
        ]
    rows = [
        [one["id"], one["name"], one["visibility"], one["messages"], short_time(one["last_use"])]
        for one in records
        if not one["forgotten"]
    ]
    if as_json:
        print_json(records)
    elif rows:
        print_table(["thread", "place", "visibility", "messages", "last use (UTC)"], rows)
    else:
        typer.echo(f"There are no threads in {describe(loaded.storage_url)} yet.")


@app.command()
def show(
    thread_id: ThreadId,
    at: Annotated[
        str | None,
        typer.Option(metavar="ID", help="A checkpoint from `threads history`. Default: the newest."),
    ] = None,
    as_json: AsJson = False,
    config: ConfigFile = None,
) -> None:
    """Show a conversation's state: its window, summary and checkpoint, and what each answer was given."""
    found = [each for each in _checkpoints(config, thread_id) if at in (None, each["checkpoint_id"])]
    if at is not None and not found:
        raise SetupError(
            f"{thread_id} has no checkpoint {at!r}: `threadkeep threads history` shows those that are kept."
        )
    from bot.operations.inspection import empty_checkpoint

    state = found[0] if found else empty_checkpoint(thread_id)
    if answers := [message for message in state["messages"] if message["type"] == "ai"]:
        with_core(load(config), lambda core: _add_why(core, thread_id, answers))
    if as_json:
        print_json(state)
    else:
        _print_state(state)


@app.command()
def history(thread_id: ThreadId, as_json: AsJson = False, config: ConfigFile = None) -> None:
    """List a conversation's checkpoints, the newest first."""
    states = _checkpoints(config, thread_id)
    if as_json:
        print_json([state | {"messages": len(state["messages"])} for state in states])
    elif states:
        headings = ["checkpoint", "time (UTC)", "step", "source", "next", "messages", "last message"]
        print_table(headings, [_row(state) for state in states])
    else:
        typer.echo(f"{thread_id} has no checkpoints.")


@app.command()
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


@app.command()
def export(thread_id: ThreadId, config: ConfigFile = None) -> None:
    """Print a conversation's history as JSON Lines."""
    from bot.operations.threads import known
    from bot.storage import history
    from bot.threads import transcripts

    with connection(load(config)) as conn:
        for message in history.of_thread(conn, known(conn, thread_id).id):
            typer.echo(transcripts.encode(json.dumps(transcripts.record_of(message), ensure_ascii=False)))


@app.command("import")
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


@app.command()
def forget(thread_id: ThreadId, config: ConfigFile = None) -> None:
    """Erase a conversation for good, with its checkpoints, history and archive. Safe beside a running bot."""
    from bot.app.build import open_operator
    from bot.operations import threads

    async def work(core: "Core") -> None:
        async with open_operator(core):
            await threads.forget(core.db, thread_id)

    with_core(for_reading(load(config)), work)
    typer.echo(f"Forgot {thread_id}.")


def graph(as_json: AsJson = False, config: ConfigFile = None) -> None:
    """Print the compiled graph as Mermaid."""
    load(config)

    from agent.conversation import Conversations

    drawing = Conversations().graph.get_graph()
    if as_json:
        print_json(drawing.to_json())
    else:
        typer.echo(drawing.draw_mermaid().rstrip())


def _checkpoints(file: Path | None, thread_id: str) -> list[Record]:
    from bot.operations.threads import known

    config = load(file)
    with connection(config) as conn:
        known(conn, thread_id)

    from bot.operations.inspection import checkpoints_of

    return with_core(config, lambda core: checkpoints_of(core.conversations, thread_id))


async def _add_why(core: "Core", thread_id: str, answers: list[Record]) -> None:
    from bot.storage.history import with_ids

    stored = await core.db.read(with_ids, thread_id, [answer["id"] for answer in answers])
    found = await core.explainer.for_operator(core.gate.operator(), stored)
    for answer in answers:
        why = found.get(answer["id"])
        answer["why"] = why and vars(why) | {
            "facts": [{"number": fact.number, "text": str(fact)} for fact in why.facts],
            "excerpts": [
                excerpt_record(one.excerpt)
                | {"number": one.number, "cited": one.cited, "changed": one.has_changed}
                for one in why.excerpts
            ],
        }


def _row(state: Record) -> list[Any]:
    metadata, messages = state["metadata"], state["messages"]
    last = one_line(messages[-1]["text"]) if messages else ""
    return [
        state["checkpoint_id"],
        short_time(state["time"]),
        metadata.get("step"),
        metadata.get("source"),
        ", ".join(state["next"]),
        len(messages),
        last if len(last) <= PREVIEW else f"{last[: PREVIEW - 1]}…",
    ]


def _print_state(state: Record) -> None:
    fields = {
        "Thread": state["thread_id"],
        "Checkpoint": state["checkpoint_id"],
        "Time (UTC)": short_time(state["time"]),
        "Next step": ", ".join(state["next"]),
        "Metadata": json.dumps(state["metadata"]),
    }
    for name, value in fields.items():
        typer.echo(f"{name:<12}{one_line(value or 'none')}")
    print_block("summary", state["summary"] or "(none)")
    for message in state["messages"]:
        calls = [f"calls {call['name']} {json.dumps(call['args'])}" for call in message["tool_calls"]]
        print_block(f"{message['type']}  {message['id']}", "\n".join(filter(None, [message["text"], *calls])))
        if why := message.get("why"):
            print_block("was given", "\n".join(map(one_line, _why_in_lines(why))))


def _why_in_lines(why: Record) -> list[str]:
    return [
        f"model: {why['model']}, {why['input_tokens']:,} tokens in, {why['output_tokens']:,} out",
        *(f"tool: {name}" for name in why["tools"]),
        *(f"fact {fact['number']}: {fact['text']}" for fact in why["facts"]),
        *(f"passage: {one['source']}  {one['link'] or one['thread']}" for one in why["excerpts"]),
        *(f"page: {url}" for url in why["pages"]),
    ]
