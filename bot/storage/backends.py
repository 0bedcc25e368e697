"""Opening LangGraph's saver and store on each kind of database."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from functools import partial

import aiosqlite
from filelock import AsyncFileLock
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver
from langgraph.store.memory import InMemoryStore
from langgraph.store.sqlite.aio import AsyncSqliteStore

from bot.storage.checkpoints import GraphStorage, serializer
from bot.storage.database import Database
from bot.storage.engine import BUSY_SECONDS, SQLITE_PRAGMAS
from bot.storage.langgraph_internals import prune_memory, prune_sqlite, replace_lock


def open_graph_storage(db: Database) -> AbstractAsyncContextManager[GraphStorage]:
    if db.shared:
        from bot.storage.postgres import open_postgres  # needs the extra `postgres`

        return open_postgres(db)
    return _open_sqlite(db) if db.path else _open_memory()


@asynccontextmanager
async def _open_sqlite(db: Database) -> AsyncIterator[GraphStorage]:
    assert db.path
    # In autocommit, a task that is cancelled in the middle of a write leaves no transaction open.
    async with aiosqlite.connect(db.path, timeout=BUSY_SECONDS, isolation_level=None) as connection:
        for pragma in SQLITE_PRAGMAS:
            await connection.execute_fetchall(f"PRAGMA {pragma}")
        saver, store = AsyncSqliteSaver(connection, serde=serializer()), AsyncSqliteStore(connection)
        replace_lock(saver, db.lock)
        replace_lock(store, db.lock)
        async with AsyncFileLock(f"{db.path}.setup", timeout=BUSY_SECONDS):  # two first starts would collide
            await saver.setup()
            await store.setup()
        facts = asyncio.Lock()
        yield GraphStorage(saver, store, prune_sqlite, lambda _: facts)


@asynccontextmanager
async def _open_memory() -> AsyncIterator[GraphStorage]:
    saver, facts = InMemorySaver(serde=serializer()), asyncio.Lock()
    yield GraphStorage(saver, InMemoryStore(), partial(prune_memory, saver), lambda _: facts)
