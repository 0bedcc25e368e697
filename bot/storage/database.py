"""Running transactions without holding up the event loop. One function is one transaction."""

import asyncio
import os
import sqlite3
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from contextvars import ContextVar
from typing import Concatenate, ParamSpec, TypeVar

import structlog
from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError, OperationalError
from tenacity import AsyncRetrying, retry_if_exception, wait_exponential

from bot.storage.engine import BUSY_SECONDS, MEMORY, begin_writing, is_postgres, open_engine, sqlite_path
from bot.storage.wakeups import Wakeup, Wakeups, collect

log = structlog.get_logger()

P = ParamSpec("P")
T = TypeVar("T")

SQLITE_THREADS, POSTGRES_THREADS = 4, 8
BULK_REST = 0.5  # after a batch of bulk work, the database is left alone for this share of the batch's time

SQLITE_OUTAGES = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_PROTOCOL,  # a race for the write-ahead log's lock
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
}
POSTGRES_OUTAGES = (  # SQLSTATE codes, and their classes
    "08",  # the connection failed
    "25006",  # read-only, as during a failover
    "25P03",  # the session was ended for idling in a transaction
    "40",  # a deadlock, or a conflict with another transaction
    "53",  # out of disk, memory or connections
    "55P03",  # a lock is taken
    "57",  # cancelled, shutting down or starting up
    "58",  # the server's own I/O failed
)

fence: ContextVar[Callable[[Connection], None] | None] = ContextVar("fence", default=None)
"""Set while a job runs on a shared database. It raises if another process has taken the job over."""


def is_outage(error: BaseException) -> bool:
    """Whether the database is down, locked or full, so that the same statement may work later.

    The class does not tell: both drivers also raise `OperationalError` for statements that can never work.
    """
    cause = error.orig if isinstance(error, DBAPIError) else error
    if isinstance(cause, sqlite3.Error):
        return getattr(cause, "sqlite_errorcode", 0) & 0xFF in SQLITE_OUTAGES  # the rest is a subcode
    if state := getattr(cause, "sqlstate", None):
        return bool(state.startswith(POSTGRES_OUTAGES))
    # PostgreSQL gave no answer. Unless the connection failed, psycopg itself has refused the statement.
    if isinstance(error, DBAPIError) and error.statement:
        return error.connection_invalidated
    return any(kind.__name__ == "OperationalError" for kind in type(cause).__mro__)  # psycopg is optional


class Database:
    def __init__(self, url: str) -> None:
        self.url = url
        self.shared = is_postgres(url)
        self.path = sqlite_path(url)
        self.engine = open_engine(url)
        self.lock = asyncio.Lock()  # SQLite's one writer: LangGraph's saver and store take it too
        self.wakeups = Wakeups()
        self.stalled = 0  # writes that are waiting for an outage to end
        self._bulk = asyncio.Lock()
        self._on_loop = _never_waiting(self.engine) if self.path else None
        threads = POSTGRES_THREADS if self.shared else SQLITE_THREADS
        self._threads = None if url == MEMORY else ThreadPoolExecutor(threads, "database")

    def close(self) -> None:
        if self._on_loop:
            self._on_loop.close()
        if self._threads:
            self._threads.shutdown()
        self.engine.dispose()

    async def read(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        def run() -> T:
            with self.engine.connect() as conn:
                return query(conn, *args, **kwargs)

        return await self._off_loop(run)

    async def read_inline(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Like `read`, for a few small statements: on SQLite a change of thread costs more than they do."""
        if conn := self._on_loop:
            with conn.begin():
                return query(conn, *args, **kwargs)
        return await self.read(query, *args, **kwargs)

    async def write(
        self, change: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        check, pending = fence.get(), list[Wakeup]()

        def run() -> T:
            with self.engine.begin() as conn:
                begin_writing(conn)
                collect(conn, pending)
                if check:
                    check(conn)
                return change(conn, *args, **kwargs)

        async with self._writer():
            result = await self._off_loop(run)
        self.wakeups.wake(pending)
        return result

    async def write_inline(
        self, change: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Like `write`, for a few small statements, as `read_inline` is like `read`."""
        if conn := self._on_loop:
            async with self.lock:
                with conn.begin():
                    if _begun_at_once(conn):
                        collect(conn, pending := list[Wakeup]())
                        result = change(conn, *args, **kwargs)
                        self.wakeups.wake(pending)  # no woken task runs before the commit
                        return result
        return await self.write(change, *args, **kwargs)

    async def bulk(
        self, batch: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Like `write`, for one batch of long work. Batches go one at a time, with a rest after each.

        SQLite's lock has no queue: without the rest, a writer in another process would never get it.
        """
        async with self._bulk:
            started = time.monotonic()
            result = await self.write(batch, *args, **kwargs)
            await asyncio.sleep(min((time.monotonic() - started) * BULK_REST, 1))
            return result

    async def despite_outage(self, work: Callable[[], Awaitable[T]]) -> T:
        """Repeat work until the database is back, for what would otherwise be lost."""
        try:
            return await work()
        except Exception as error:
            if not is_outage(error):
                raise
            log.warning("database_unavailable", exc_info=error)
        self.stalled += 1
        try:
            retrying = AsyncRetrying(retry=retry_if_exception(is_outage), wait=wait_exponential(0.1, max=1))
            async for attempt in retrying:
                with attempt:
                    result = await work()
            return result
        finally:
            self.stalled -= 1

    async def guard(self) -> None:
        """Raise if another process has taken the running job over. Call it before any outside effect."""
        if check := fence.get():
            await self.read(check)

    async def flush(self) -> None:
        """Make what is committed survive a power cut, without holding up the writer as FULL would."""
        if self.path:
            await self._off_loop(self._sync_log)

    async def empty_log(self) -> bool:
        """Fold SQLite's write-ahead log into the file. Return False if a reader still needs the log."""
        if not self.path:
            return True
        await self.read(_checkpoint, "PASSIVE")  # the bulk of the copying, while others can still write
        async with self.lock:
            return await self.read(_checkpoint, "TRUNCATE")

    def _writer(self) -> AbstractAsyncContextManager[None]:
        return nullcontext() if self.shared else self.lock

    def _sync_log(self) -> None:
        with suppress(FileNotFoundError), open(f"{self.path}-wal", "rb") as file:  # noqa: PTH123
            os.fsync(file.fileno())

    async def _off_loop(self, run: Callable[[], T]) -> T:
        if self._threads is None:
            return run()
        done = asyncio.get_running_loop().run_in_executor(self._threads, run)
        try:
            return await asyncio.shield(done)
        except asyncio.CancelledError:
            await asyncio.wait([done])  # a thread cannot be cancelled, and nothing may overtake its write
            raise


def _never_waiting(engine: Engine) -> Connection:
    """A connection for the event loop. It waits for no lock, and leaves checkpoints to other connections."""
    conn = engine.connect()
    with conn.begin():
        for pragma in ("busy_timeout=0", "wal_autocheckpoint=0"):
            conn.exec_driver_sql(f"PRAGMA {pragma}")
    return conn


def _begun_at_once(conn: Connection) -> bool:
    try:
        begin_writing(conn)
    except OperationalError:
        return False
    return True


def _checkpoint(conn: Connection, mode: str) -> bool:
    """Run a WAL checkpoint. It gives up on readers almost at once, since writers wait for it meanwhile."""
    conn.exec_driver_sql("PRAGMA busy_timeout=30")
    try:
        return not conn.exec_driver_sql(f"PRAGMA wal_checkpoint({mode})").scalar()
    finally:
        conn.exec_driver_sql(f"PRAGMA busy_timeout={BUSY_SECONDS * 1000}")
