"""LangGraph's own saver and store on PostgreSQL."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, nullcontext
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
from langgraph.store.postgres.aio import AsyncPostgresStore
from psycopg import AsyncConnection
from psycopg.rows import DictRow, dict_row
from psycopg_pool import AsyncConnectionPool

from bot.storage.checkpoints import GraphStorage, serializer
from bot.storage.database import Database
from bot.storage.engine import POSTGRES_OPTIONS
from bot.storage.langgraph_internals import prune_postgres, replace_lock

Pool = AsyncConnectionPool[AsyncConnection[DictRow]]


class _FencedSaver(AsyncPostgresSaver):
    """A saver that keeps a stalled worker from writing over the checkpoint of the one that took over."""

    def __init__(self, pool: Pool, guard: Callable[[], Awaitable[None]]) -> None:
        super().__init__(pool, serde=serializer())
        replace_lock(self, nullcontext())
        self._guard = guard

    async def aput(self, *args: Any, **kwargs: Any) -> RunnableConfig:
        await self._guard()
        return await super().aput(*args, **kwargs)

    async def aput_writes(self, *args: Any, **kwargs: Any) -> None:
        await self._guard()
        await super().aput_writes(*args, **kwargs)


@asynccontextmanager
async def open_postgres(db: Database) -> AsyncIterator[GraphStorage]:
    options = {"autocommit": True, "row_factory": dict_row, **POSTGRES_OPTIONS}
    pool: Pool = AsyncConnectionPool(
        db.url, kwargs=options, min_size=1, max_size=8, open=False, check=AsyncConnectionPool.check_connection
    )
    one_at_a_time = asyncio.Lock()  # or waiters could take every connection from the holder

    @asynccontextmanager
    async def lock_person(person: str) -> AsyncIterator[None]:
        async with one_at_a_time, pool.connection() as connection, connection.transaction():
            await connection.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 1))", [person])
            await db.guard()
            yield

    async with pool:
        saver, store = _FencedSaver(pool, db.guard), AsyncPostgresStore(pool)
        async with setting_up(db.url):
            await saver.setup()
            await store.setup()
        yield GraphStorage(saver, store, prune_postgres, lock_person)


@asynccontextmanager
async def setting_up(url: str) -> AsyncIterator[None]:
    """Let one process at a time make tables. Others poll: CREATE INDEX CONCURRENTLY would wait for them."""
    async with await AsyncConnection.connect(url, autocommit=True) as connection:
        while await (await connection.execute("SELECT pg_try_advisory_lock(1)")).fetchone() != (True,):  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        yield
