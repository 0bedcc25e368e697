"""LangGraph's saver and store on each kind of database, and the pruning that they lack."""

import asyncio
import sys
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager
from dataclasses import dataclass
from types import ModuleType
from typing import Any, cast

import aiosqlite
from filelock import AsyncFileLock
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver
from langgraph.store.base import BaseStore
from langgraph.store.memory import InMemoryStore
from sqlalchemy import Connection

from bot.storage.database import Database
from bot.storage.engine import BUSY_SECONDS, SQLITE_PRAGMAS

_NEWEST = "SELECT checkpoint_id FROM checkpoints WHERE thread_id = ?1 ORDER BY checkpoint_id DESC LIMIT ?2"


@dataclass(frozen=True)
class GraphStorage:
    saver: BaseCheckpointSaver[Any]
    store: BaseStore
    prune: Callable[[Connection, str, int], None]  # keeps a thread's newest checkpoints, in our transaction
    lock_person: Callable[[str], AbstractAsyncContextManager[object]]  # around a change to their facts


def serializer() -> JsonPlusSerializer:
    """Without this argument, a checkpoint could name any class to build."""
    return JsonPlusSerializer(allowed_msgpack_modules=None)


def open_graph_storage(db: Database) -> AbstractAsyncContextManager[GraphStorage]:
    if db.shared:
        from bot.storage.postgres import open_postgres

        return open_postgres(db)
    return _open_sqlite(db) if db.path else _open_memory()


@asynccontextmanager
async def _open_sqlite(db: Database) -> AsyncIterator[GraphStorage]:
    with _hidden("numpy"):  # 11 MB, for a vector index that we do not use
        from langgraph.store.sqlite.aio import AsyncSqliteStore

    assert db.path
    # In autocommit, a task that is cancelled in the middle of a write leaves no transaction open.
    async with aiosqlite.connect(db.path, timeout=BUSY_SECONDS, isolation_level=None) as connection:
        for pragma in SQLITE_PRAGMAS:
            await connection.execute_fetchall(f"PRAGMA {pragma}")
        saver, store = AsyncSqliteSaver(connection, serde=serializer()), AsyncSqliteStore(connection)
        saver.lock = store.lock = db.lock
        async with AsyncFileLock(f"{db.path}.setup", timeout=BUSY_SECONDS):  # two first starts would collide
            await saver.setup()
            await store.setup()
        facts = asyncio.Lock()
        yield GraphStorage(saver, store, _prune_sqlite, lambda _: facts)


@contextmanager
def _hidden(module: str) -> Iterator[None]:
    """Make an optional import fail, unless it has happened already."""
    sys.modules.setdefault(module, cast("ModuleType", None))
    try:
        yield
    finally:
        if sys.modules[module] is None:
            del sys.modules[module]


def _prune_sqlite(conn: Connection, thread_id: str, keep: int) -> None:
    for table in ("writes", "checkpoints"):
        delete = f"DELETE FROM {table} WHERE thread_id = ?1 AND checkpoint_id NOT IN ({_NEWEST})"  # noqa: S608
        conn.exec_driver_sql(delete, (thread_id, keep))


@asynccontextmanager
async def _open_memory() -> AsyncIterator[GraphStorage]:
    saver, facts = InMemorySaver(serde=serializer()), asyncio.Lock()

    def prune(_: Connection, thread_id: str, keep: int) -> None:
        saved = saver.storage[thread_id][""]
        versions = {
            key: set(saver.serde.loads_typed(saved[key][0])["channel_versions"].items()) for key in saved
        }
        newest = sorted(saved, reverse=True)
        in_use = set().union(*(versions[key] for key in newest[:keep]))
        for key in newest[keep:]:
            del saved[key]
            saver.writes.pop((thread_id, "", key), None)
            for channel, version in versions[key] - in_use:
                saver.blobs.pop((thread_id, "", channel, version), None)

    yield GraphStorage(saver, InMemoryStore(), prune, lambda _: facts)
