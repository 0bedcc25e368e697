import asyncio
from contextlib import closing, contextmanager

import pytest

from bot.errors import SetupError
from bot.storage import tables
from bot.storage.backends import open_graph_storage
from bot.storage.copy import copy
from bot.storage.database import Database
from tests.stage import Stage


async def contents(url):
    """Everything in a database, in a form that is the same for both kinds."""
    with closing(Database(url)) as db:
        async with open_graph_storage(db) as graph:
            with db.engine.connect() as conn:
                rows = {
                    table.name: sorted(map(str, conn.execute(table.select())))
                    for table in tables.metadata.sorted_tables
                }
            items = await graph.store.asearch((), limit=100)
            return rows | {
                "checkpoints": [tuple(saved) async for saved in graph.saver.alist(None)],
                "store": {(item.namespace, item.key): item.value for item in items},
            }


def during(part, action):
    """Progress that does something once a part has been copied."""

    @contextmanager
    def progress(name, size):
        yield lambda _: None
        if name == part:
            action()

    return progress


@pytest.fixture
async def talked(stage, discord, slack):
    """A stopped bot that has met three people."""
    await stage.start()
    for platform, name in ((discord, "Ann"), (discord, "Bob"), (slack, "Cy")):
        person = platform.person(name)
        for words in (f"!remember {name} keeps bees", "The password is heron", "Oops", "!undo"):
            await stage.ask(platform.dm(person), person, words)
    await stage.stop()
    return stage


async def test_a_conversation_goes_on_after_a_copy_to_postgres_and_back(
    threadkeep, stage, model, discord, postgres_url
):
    ann = discord.person("Ann")
    room = discord.dm(ann)
    await stage.start()
    for words in ("!remember I keep bees", "The password is heron", "Oops", "!undo"):
        await stage.ask(room, ann, words)
    await stage.stop()

    source, said = stage.url, ["I keep bees", "heron"]
    for target in (postgres_url, f"sqlite:///{stage.folder}/back.db"):
        result = await threadkeep("copy", target)
        assert ("counts match" in result.out, "checkpoints" in result.err) == (True, True), result.err
        assert await contents(target) == await contents(source)

        moved = Stage(stage.folder, model, stage.platforms, target)
        try:
            await moved.start()
            said.append(f"Move {len(said)}")
            assert await moved.ask(room, ann, said[-1]) == f"Re: {said[-1]}"
            assert all(words in model.requests[-1].text for words in said)
            assert moved.messages()[-1].seq == 2 * len(said)  # none is used twice
        finally:
            await moved.close()
        assert "heron" in (await threadkeep("threads", "search", room.thread_id, "password")).out
        assert (await threadkeep("threads", "list", "--json")).json[0]["messages"] == 2 * len(said) - 2
        assert (await threadkeep("usage", "--json")).json["total"]["output_tokens"] > 0
        source = target

    assert "not empty" in (await threadkeep("copy", postgres_url)).refusal


@pytest.mark.slow
async def test_everything_arrives_in_small_batches_and_hidden_rows_stay_unsearchable(
    threadkeep, talked, monkeypatch
):
    monkeypatch.setattr("bot.storage.copy.BATCH", 2)
    hidden, shown, _ = sorted({message.thread_id for message in talked.messages()})
    talked.set_time("message hidden", 1, thread_id=hidden)
    with closing(Database(talked.url)) as db:
        async with open_graph_storage(db) as graph:
            saved = await graph.saver.aget_tuple({"configurable": {"thread_id": shown}})
            await graph.saver.aput_writes(saved.config, [("summary", "pending")], "task")

    target = f"sqlite:///{talked.folder}/new.db"
    counts = await copy(talked.url, target, during(None, None))
    assert (counts["history"], counts["store"]) == (6, 6)
    assert await contents(target) == await contents(talked.url)
    talked.configure(storage={"url": target})
    found = [await threadkeep("threads", "search", thread, "heron", "--json") for thread in (hidden, shown)]
    assert [len(result.json) for result in found] == [0, 2]


@pytest.mark.slow
async def test_a_failure_leaves_the_source_whole_and_says_what_to_do_with_the_target(talked):
    before = await contents(talked.url)

    def fill_the_disk():
        raise OSError(28, "No space left on device")

    for name, action in (("full", fill_the_disk), ("interrupted", lambda: asyncio.current_task().cancel())):
        copying = copy(talked.url, f"sqlite:///{talked.folder}/{name}.db", during("history", action))
        with pytest.raises(SetupError, match=rf"source is unchanged: delete \S+{name}\.db"):
            await asyncio.create_task(copying)
    assert await contents(talked.url) == before


async def test_a_source_that_grew_meanwhile_fails_the_count(stage):
    stage.open_database()
    grow = during("people", lambda: stage.add_person("terminal:late"))
    with pytest.raises(SetupError, match="people: 1 in the source, 0 in the target"):
        await copy(stage.url, f"sqlite:///{stage.folder}/new.db", grow)


@pytest.mark.slow
async def test_a_copy_that_would_go_wrong_is_refused(threadkeep, stage):
    assert "There is no database" in (await threadkeep("copy", "sqlite:///new.db")).refusal
    await stage.start()
    (stage.folder / "other.db").write_text("someone else's")
    for url, words in {
        "sqlite:///new.db": "stop it first",
        "sqlite:///other.db": "not empty",
        "sqlite:///data/threadkeep.db": "the source",
        "memory://": "keeps nothing",
        "new.db": "sqlite:///PATH",
    }.items():
        assert words in (await threadkeep("copy", url)).refusal
    await stage.stop()
    for url in ("postgresql://bot:hunter2@127.0.0.1:1/bot", "postgresql://bot:hunter2@127.0.0.1:port/bot"):
        assert "hunter2" not in (await threadkeep("copy", url)).refusal
    assert sorted(path.name for path in stage.folder.iterdir()) == ["config.yaml", "data", "other.db"]
