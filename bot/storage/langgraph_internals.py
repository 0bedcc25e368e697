"""Every use of LangGraph's storage that its public interface does not offer.

pyproject.toml caps the minor versions, and tests/bot/test_langgraph_internals.py shows a change.
"""

from contextlib import AbstractAsyncContextManager
from typing import Any

from langgraph.checkpoint.memory import InMemorySaver
from sqlalchemy import Connection, text

_NEWEST = "SELECT checkpoint_id FROM checkpoints WHERE thread_id = ?1 ORDER BY checkpoint_id DESC LIMIT ?2"
_PRUNE_POSTGRES = (
    """DELETE FROM checkpoints WHERE thread_id = :thread AND checkpoint_id NOT IN
    (SELECT checkpoint_id FROM checkpoints WHERE thread_id = :thread
    ORDER BY checkpoint_id DESC LIMIT :keep)""",
    """DELETE FROM checkpoint_writes WHERE thread_id = :thread AND checkpoint_id NOT IN
    (SELECT checkpoint_id FROM checkpoints WHERE thread_id = :thread)""",
    """DELETE FROM checkpoint_blobs b WHERE thread_id = :thread AND NOT EXISTS (SELECT FROM checkpoints c
    WHERE c.thread_id = :thread AND c.checkpoint -> 'channel_versions' ->> b.channel = b.version)""",
)
_THREADS = text("SELECT DISTINCT thread_id FROM checkpoints WHERE thread_id > :after ORDER BY 1 LIMIT :limit")


def replace_lock(saver_or_store: Any, lock: AbstractAsyncContextManager[object]) -> None:
    """Replace the lock that each makes itself. SQLite's writers must share one, and a pool needs none."""
    assert hasattr(saver_or_store, "lock")
    saver_or_store.lock = lock


def threads_after(conn: Connection, after: str, limit: int) -> list[str]:
    """A page of the threads with checkpoints. A saver cannot list them without loading every checkpoint."""
    return list(conn.scalars(_THREADS, {"after": after, "limit": limit}))


# No saver can keep a thread's newest few checkpoints, or prune within a transaction of ours.


def prune_sqlite(conn: Connection, thread_id: str, keep: int) -> None:
    for table in ("writes", "checkpoints"):
        delete = f"DELETE FROM {table} WHERE thread_id = ?1 AND checkpoint_id NOT IN ({_NEWEST})"  # noqa: S608
        conn.exec_driver_sql(delete, (thread_id, keep))


def prune_postgres(conn: Connection, thread_id: str, keep: int) -> None:
    for statement in _PRUNE_POSTGRES:
        conn.execute(text(statement), {"thread": thread_id, "keep": keep})


def prune_memory(saver: InMemorySaver, _: Connection, thread_id: str, keep: int) -> None:
    saved = saver.storage[thread_id][""]
    versions = {key: set(saver.serde.loads_typed(saved[key][0])["channel_versions"].items()) for key in saved}
    newest = sorted(saved, reverse=True)
    in_use = set().union(*(versions[key] for key in newest[:keep]))
    for key in newest[keep:]:
        del saved[key]
        saver.writes.pop((thread_id, "", key), None)
        for channel, version in versions[key] - in_use:
            saver.blobs.pop((thread_id, "", channel, version), None)
