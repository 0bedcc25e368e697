"""`threadkeep threads show` and `history`: a conversation's LangGraph checkpoints."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bot.cli.common import AsJson, ConfigFile, connection, load, with_core
from bot.cli.output import one_line, print_block, print_json, print_table, short_time
from bot.cli.search import excerpt_record
from bot.cli.threads.listing import ThreadId
from bot.errors import SetupError

if TYPE_CHECKING:
    from bot.app.build import Core

Record = dict[str, Any]

PREVIEW = 40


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


def _checkpoints(file: Path | None, thread_id: str) -> list[Record]:
    from bot.operations.threads import known

    config = load(file)
    with connection(config) as conn:
        known(conn, thread_id)

    from bot.operations.inspection import checkpoints_of

    return with_core(config, lambda core: checkpoints_of(core.conversations, thread_id))


async def _add_why(core: "Core", thread_id: str, answers: list[Record]) -> None:
    from bot.storage import history

    stored = await core.db.read(history.with_ids, thread_id, [answer["id"] for answer in answers])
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
