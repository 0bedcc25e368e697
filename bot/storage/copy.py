"""Copying everything to an empty database of either kind, and checking that it all arrived.

Each part is copied in batches by a generator, which yields how many rows each batch held.
"""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractContextManager, asynccontextmanager, closing
from dataclasses import dataclass
from functools import partial
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver, CheckpointTuple
from langgraph.store.base import BaseStore, PutOp
from sqlalchemy import Connection, RowMapping, Table, func, select, table, text, tuple_

from bot.errors import SetupError
from bot.storage import index, tables
from bot.storage.backends import open_graph_storage
from bot.storage.database import Database
from bot.storage.engine import MEMORY, describe, only_server, sqlite_path
from bot.storage.langgraph_internals import threads_after

Counts = dict[str, int]
Progress = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]
"""Given a part's name and size, it lasts while the part is copied, and is told of each batch."""

BATCH = 500


@dataclass(frozen=True)
class Side:
    db: Database
    saver: BaseCheckpointSaver[Any]
    store: BaseStore


async def copy(source_url: str, target_url: str, progress: Progress) -> Counts:
    _check(source_url, target_url)
    busy = f"A bot is serving {describe(source_url)}, and the copy would miss what it writes: stop it first."
    with only_server(sqlite_path(source_url), busy):
        async with _open(Database(source_url)) as source, _open(_target(target_url)) as target:
            if any((await target.db.read(_count)).values()):
                raise _not_empty(target_url)
            try:
                await _copy_parts(source, target, progress)
                return await _compare(source, target)
            except (Exception, asyncio.CancelledError) as error:
                raise _unfinished(error, target_url) from None


def _check(source_url: str, target_url: str) -> None:
    if MEMORY in (source_url, target_url):
        raise SetupError("memory:// keeps nothing between runs: copy between SQLite and PostgreSQL.")
    if source_url == target_url:
        raise SetupError("That is the database in storage.url, which is the source: name the new one.")
    if (source := sqlite_path(source_url)) and not source.exists():
        raise SetupError(f"There is no database at {source} to copy: check --config and storage.url.")
    # Opening it would add our tables to a file that may be someone else's.
    if (target := sqlite_path(target_url)) and target.is_file() and target.stat().st_size:
        raise _not_empty(target_url)


def _target(url: str) -> Database:
    try:
        return Database(url)
    except SetupError as error:
        raise SetupError(str(error).replace("storage.url", "the URL")) from None


@asynccontextmanager
async def _open(db: Database) -> AsyncIterator[Side]:
    with closing(db):
        async with open_graph_storage(db) as graph:
            yield Side(db, graph.saver, graph.store)


async def _copy_parts(source: Side, target: Side, progress: Progress) -> None:
    for name, size in (await source.db.read(_count)).items():
        with progress(name, size) as advance:
            async for copied in PARTS[name](source, target):
                advance(copied)


async def _compare(source: Side, target: Side) -> Counts:
    """Check that the counts match. The source's are fresh, which shows a process that went on writing."""
    wanted, found = await source.db.read(_count), await target.db.read(_count)
    for name in wanted:
        if wanted[name] != found[name]:
            raise SetupError(f"{name}: {wanted[name]} in the source, {found[name]} in the target")
    await target.db.flush()
    return found


def _count(conn: Connection) -> Counts:
    return {name: conn.scalar(select(func.count()).select_from(table(name))) or 0 for name in PARTS}


def _not_empty(url: str) -> SetupError:
    return SetupError(f"{describe(url)} is not empty, and nothing was copied: name a new database.")


def _unfinished(error: BaseException, url: str) -> SetupError:
    # A driver's own words may quote a row.
    cause = str(error) if isinstance(error, SetupError) else type(getattr(error, "orig", error)).__name__
    ending = "was interrupted" if isinstance(error, asyncio.CancelledError) else f"failed ({cause})"
    clear = f"delete {describe(url)}" if sqlite_path(url) else f"drop and create {describe(url)}"
    return SetupError(
        f"The copy {ending}, and the source is unchanged: {clear}, "
        "check that it has room and that nothing else uses either database, and copy again."
    )


async def _table(table: Table, source: Side, target: Side) -> AsyncIterator[int]:
    rows: Sequence[RowMapping] = []
    while rows := await source.db.read(_rows_after, table, rows[-1] if rows else None):
        await target.db.write(_insert, table, rows)
        yield len(rows)
    # Deleted rows may have had the highest numbers, and a summary still counts from them.
    if table.kwargs.get("sqlite_autoincrement") and (last := await source.db.read(_last_number, table)):
        await target.db.write(_set_last_number, table, last)


def _rows_after(conn: Connection, table: Table, last: RowMapping | None) -> Sequence[RowMapping]:
    key = table.primary_key.columns
    query = select(table).order_by(*key).limit(BATCH)
    if last:
        query = query.where(tuple_(*key) > tuple(last[column.name] for column in key))
    return conn.execute(query).mappings().all()


def _insert(conn: Connection, table: Table, rows: Sequence[RowMapping]) -> None:
    conn.execute(table.insert(), [dict(row) for row in rows])
    if table is tables.history:
        index.add(conn, [row["seq"] for row in rows])


def _last_number(conn: Connection, table: Table) -> Any:
    if conn.dialect.name == "sqlite":
        return conn.scalar(text("SELECT seq FROM sqlite_sequence WHERE name = :name"), {"name": table.name})
    return conn.scalar(select(func.pg_sequence_last_value(_sequence(table))))


def _set_last_number(conn: Connection, table: Table, last: int) -> None:
    if conn.dialect.name == "sqlite":
        conn.exec_driver_sql("DELETE FROM sqlite_sequence WHERE name = ?", (table.name,))
        conn.exec_driver_sql("INSERT INTO sqlite_sequence (name, seq) VALUES (?, ?)", (table.name, last))
    else:
        conn.execute(select(func.setval(_sequence(table), last)))


def _sequence(table: Table) -> Any:
    return func.pg_get_serial_sequence(table.name, table.primary_key.columns[0].name)


async def _checkpoints(source: Side, target: Side) -> AsyncIterator[int]:
    """Copy checkpoints thread by thread: asked for everything, PostgreSQL's saver loads it all at once."""
    threads = [""]
    while threads := await source.db.read(threads_after, threads[-1], BATCH):
        for thread_id in threads:
            saved = [each async for each in source.saver.alist({"configurable": {"thread_id": thread_id}})]
            for each in reversed(saved):
                await _put_checkpoint(target.saver, each)
            yield len(saved)


async def _put_checkpoint(saver: BaseCheckpointSaver[Any], saved: CheckpointTuple) -> None:
    first: RunnableConfig = {"configurable": saved.config["configurable"] | {"checkpoint_id": None}}
    versions = saved.checkpoint["channel_versions"]
    config = await saver.aput(saved.parent_config or first, saved.checkpoint, saved.metadata, versions)
    by_task = defaultdict(list)
    for task, channel, value in saved.pending_writes or ():
        by_task[task].append((channel, value))
    for task, writes in by_task.items():
        await saver.aput_writes(config, writes, task)


async def _store(source: Side, target: Side) -> AsyncIterator[int]:
    """Copy facts by namespace, one a person: a search of the whole store has no stable order to page by."""
    offset = 0
    while namespaces := await source.store.alist_namespaces(limit=BATCH, offset=offset):
        offset += len(namespaces)
        items = [item for each in namespaces for item in await source.store.asearch(each, limit=BATCH)]
        await target.store.abatch(PutOp(item.namespace, item.key, item.value) for item in items)
        yield len(items)


PARTS: dict[str, Callable[[Side, Side], AsyncIterator[int]]] = {
    **{table.name: partial(_table, table) for table in tables.metadata.sorted_tables},
    "checkpoints": _checkpoints,
    "store": _store,
}
"""By the name of the table that holds each, which is the same in both databases."""
