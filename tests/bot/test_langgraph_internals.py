"""Each use of LangGraph's storage beyond its public interface still does what we need."""

import asyncio
from contextlib import closing

import pytest

from agent.conversation import Conversations, config_for
from agent.prompt.lines import Line
from bot.storage.backends import open_graph_storage
from bot.storage.database import Database
from bot.storage.langgraph_internals import threads_after


@pytest.fixture(params=["sqlite", "memory", "postgres"])
def db(request, tmp_path):
    urls = {"sqlite": f"sqlite:///{tmp_path}/threadkeep.db", "memory": "memory://"}
    with closing(Database(urls.get(request.param) or request.getfixturevalue("postgres_url"))) as db:
        yield db


async def test_pruning_keeps_the_newest_checkpoints_whole_and_other_threads_alone(db):
    async with open_graph_storage(db) as storage:
        conversations = Conversations(storage.saver, storage.store)

        async def sizes(thread_id):
            states = conversations.graph.aget_state_history(config_for(thread_id))
            return [len(state.values["messages"]) async for state in states]

        for thread_id in "ab":
            for number in range(4):
                await conversations.add(thread_id, Line(str(number), None, "Ann", "Hello", 0), 1000)
        await db.write(storage.prune, "a", 2)
        assert (await sizes("a"), await sizes("b")) == ([4, 3], [4, 3, 2, 1])
        if db.url != "memory://":
            assert await db.read(threads_after, "a", 10) == ["b"]


@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
async def test_the_saver_and_the_store_take_our_write_lock(db):
    async with open_graph_storage(db) as storage:
        await db.lock.acquire()
        writes = [
            asyncio.create_task(storage.saver.adelete_thread("a")),
            asyncio.create_task(storage.store.aput(("users", "ann"), "notes", {})),
        ]
        done, _ = await asyncio.wait(writes, timeout=0.1)
        db.lock.release()
        await asyncio.gather(*writes)
        assert not done
