"""`threadkeep search` and `threadkeep index`."""

import os
from collections.abc import Iterator, Sequence
from contextlib import AsyncExitStack
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bot.cli.common import AsJson, AskedIn, Asker, ConfigFile, for_reading, load, with_core
from bot.cli.output import one_line, print_block, print_json, progress
from bot.errors import SetupError
from bot.wording import counted, iso_time

if TYPE_CHECKING:
    from agent.memory.recall import Excerpt
    from bot.app.build import Core


def search(
    query: Annotated[
        str, typer.Argument(metavar="QUERY", help="A question or words, with any of `!search`'s filters.")
    ],
    thread_id: AskedIn,
    person: Asker = None,
    as_json: AsJson = False,
    config: ConfigFile = None,
) -> None:
    """Print what recall would give the model in a place. The platform is asked who can read what."""
    from adapters.text import printable
    from agent.memory.citations import Citations
    from bot.app import platforms
    from bot.operations.view_as import check_ids

    def show_similarity(best: float) -> None:
        least = loaded.settings.search.embeddings.min_similarity
        typer.echo(f"Best similarity: {best:.2f} (search.embeddings.min_similarity is {least:g}).", err=True)

    async def work(core: "Core") -> "Sequence[Excerpt]":
        async with AsyncExitStack() as sessions:
            check_ids(thread_id, person)
            if warning := await platforms.open_for_reading(
                thread_id, core.settings(), core.process, sessions
            ):
                typer.echo(f"{warning} So only this place's own messages are searched.", err=True)
            audience = await core.view_as.audience(thread_id, person)
            return await core.typed_search.run(
                audience, printable(query), is_recall=True, on_similarity=show_similarity
            )

    loaded = for_reading(load(config))
    found = with_core(loaded, work)
    if as_json:
        print_json([excerpt_record(excerpt) for excerpt in found])
        return
    citations = Citations()
    for excerpt in found:
        print_block(f"{citations.heading(excerpt)}  {excerpt.link or ''}".strip(), excerpt.spoken())
    if not found:
        typer.echo("Nothing is near, so recall would give nothing.")


def index(config: ConfigFile = None) -> None:
    """Bring knowledge, the word index and the vectors up to date, and exit. Safe beside a running bot.

    It exits with 1 if a knowledge source could not be read in full.
    """
    from agent.models.embeddings import EmbedderUnavailable
    from bot.storage.index import passages

    incomplete: list[str] = []

    async def work(core: "Core") -> str:
        await core.indexer.adopt(core.settings())
        incomplete.extend(await _read_knowledge(core))
        total = await core.db.read(core.indexer.backlog)
        with progress("Indexing", total) as show:
            while await core.indexer.step(cores=os.cpu_count() or 1):
                show(total - await core.db.read(core.indexer.backlog))
        if core.semantic.embedder:
            return f"The index is up to date, with {counted(await core.db.read(passages.count), 'passage')}."
        if core.settings().search.embeddings.enabled:
            return 'The word index is up to date. For semantic search too, run pip install ".[semantic]".'
        return "The word index is up to date. Semantic search is turned off in search.embeddings."

    try:
        typer.echo(with_core(load(config, "error"), work))
    except EmbedderUnavailable as error:
        raise SetupError(f"The vectors are not up to date, so words serve alone. {error}") from None
    if incomplete:
        typer.echo(
            f"Not read in full: {', '.join(incomplete)}. Mend what is named above, and repeat this.", err=True
        )
        raise typer.Exit(1)


async def _read_knowledge(core: "Core") -> list[str]:
    """Read every knowledge source, print its state, and return the names of those that have a problem."""
    from bot.operations import source_status

    def track(name: str, addresses: list[str]) -> Iterator[str]:
        with progress(f"Reading {name}", len(addresses)) as show:
            for done, address in enumerate(addresses, 1):
                yield address
                show(done)

    await core.library.refresh(core.settings(), core.settings().knowledge, track)
    sources = await core.db.read(source_status.of_knowledge, core.settings())
    for source in sources:
        typer.echo(f"{source.name} has {counted(source.documents, 'document')}.")
        for problem in filter(None, [source.problem, source.warning, *source.skipped]):
            typer.echo(f"  {one_line(problem)}")
    return [source.name for source in sources if source.problem]


def excerpt_record(excerpt: "Excerpt") -> dict[str, Any]:
    messages = [
        {
            "id": one.id,
            "time": iso_time(one.time),
            "author": excerpt.source if excerpt.is_document else one.author,
            "person": one.person,
            "text": one.text,
        }
        for one in excerpt.lines
        if one.text
    ]
    return {"thread": excerpt.thread_id, "source": excerpt.source, "link": excerpt.link, "messages": messages}
