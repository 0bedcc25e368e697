"""`threadkeep ask`."""

import json
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bot.cli.common import AsJson, AskedIn, Asker, ConfigFile, load, with_core
from bot.cli.output import one_line, print_block
from bot.errors import SetupError

if TYPE_CHECKING:
    from agent.context import Outcome
    from bot.app.build import Core
    from bot.config.load import Config
    from bot.turn.trial import Trial


def ask(
    question: Annotated[
        str, typer.Argument(metavar="QUESTION", help="The question, or - for one a line on stdin.")
    ],
    thread_id: AskedIn,
    person: Asker = None,
    model: Annotated[
        str | None, typer.Option(metavar="NAME", help="An entry of `models`, or `default`. Else the place's.")
    ] = None,
    as_json: AsJson = False,
    config: ConfigFile = None,
) -> None:
    """Answer as the bot would in a place, with read-only tools. It posts nothing, and stores only its usage.

    It exits with 1 if the model failed on a question.
    """
    from adapters.base import PlatformError
    from bot.config.settings import DEFAULT_MODEL
    from bot.operations.view_as import check_ids

    check_ids(thread_id, person)
    loaded = load(config)
    if model is not None and model not in (names := [DEFAULT_MODEL, *loaded.settings.models]):
        raise SetupError(f"No model is named {model!r}: choose from {', '.join(names)}, or add it to models.")
    questions = _questions(question)

    async def work(core: "Core") -> bool:
        has_failed = False
        async with _open_trial(core, loaded, thread_id, person, model) as trial:
            for text in questions:
                outcome = await trial.answer(text)
                _print(text, outcome, as_json=as_json, is_one_of_many=question == "-")
                has_failed |= outcome.answer is None
        return has_failed

    try:
        if with_core(loaded, work):
            raise typer.Exit(1)
    except PlatformError as error:
        raise SetupError(str(error)) from None


def _questions(argument: str) -> list[str]:
    from adapters.text import printable
    from agent.files.documents import BadContent, read_text

    lines = [argument]
    if argument == "-":
        try:
            lines = read_text(sys.stdin.buffer.read(), max_chars=sys.maxsize).text.split("\n")
        except BadContent as error:
            raise SetupError(f"The list of questions {error}.") from None
    # Files that were joined with `cat` each bring a byte order mark.
    if questions := [text for line in lines if (text := printable(line).lstrip("\ufeff").strip())]:
        return questions
    raise SetupError("The question is empty.")


@asynccontextmanager
async def _open_trial(
    core: "Core", config: "Config", thread_id: str, person: str | None, model: str | None
) -> AsyncIterator["Trial"]:
    from bot.app import platforms
    from bot.app.build import open_worker
    from bot.operations import source_status
    from bot.turn.trial import Trial

    settings, process = config.settings, core.process
    async with AsyncExitStack() as stack:
        if problem := await platforms.open_for_reading(thread_id, settings, process, stack):
            typer.echo(f"{problem} So only what is stored of this place is used.", err=True)
        audience = await core.view_as.audience(thread_id, person, must_exist=True)
        for source in await core.db.read(source_status.of_knowledge, settings):
            if not (source.read_at or source.documents):
                typer.echo(
                    f"{source.name} has not been read yet: run `threadkeep index` to use it.", err=True
                )
        # The operator's own tools and MCP servers may have effects, so they are not even started.
        tools = settings.tools.model_copy(update={"own": [], "mcp_servers": {}})
        config = replace(config, settings=settings.model_copy(update={"tools": tools}))
        worker = await stack.enter_async_context(open_worker(core, config))
        adapter = platforms.empty_adapter() if problem else process.adapter(thread_id)
        yield Trial(core.db, core.conversations, worker.builder, adapter, audience, model)


def _print(question: str, outcome: "Outcome", *, as_json: bool, is_one_of_many: bool) -> None:
    from adapters.text import printable
    from agent.models.faults import without_retry_hint

    error = outcome.failure and without_retry_hint(outcome.failure)
    if as_json:
        typer.echo(json.dumps({"question": question, **_record(outcome), "error": error}))
    elif is_one_of_many:
        print_block(question, outcome.text("(No answer.)" if error else None))
    elif not error:
        typer.echo(printable(outcome.text()))
    if error:
        typer.echo(one_line(error), err=True)


def _record(outcome: "Outcome") -> dict[str, Any]:
    from agent.memory.citations import title_of

    citations, calls = outcome.citations, outcome.usage
    cited = {source.number for source in citations.sources_of(outcome.answer or "") if source.cited}
    sources = [
        {"number": number, "title": title_of(first), "link": first.link, "cited": number in cited}
        for number, (first, *_) in sorted(citations.given.items())
    ]
    pages = [
        {"number": None, "title": title, "link": url, "cited": True} for url, title in outcome.sources.items()
    ]
    kinds = ("input", "output", "cached", "reasoning")
    return {
        "answer": outcome.answer,
        "sources": sources + pages,
        "tokens": {kind: sum(getattr(call, f"{kind}_tokens") for call in calls) for kind in kinds},
        "model": calls[-1].model if calls else None,
        "tools": outcome.tools_run,
    }
