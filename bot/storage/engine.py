"""Opening and migrating a database, and the few statements that differ between SQLite and PostgreSQL."""

import importlib.util
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import filelock
from sqlalchemy import (
    Connection,
    Engine,
    Insert,
    Table,
    create_engine,
    event,
    func,
    inspect,
    make_url,
    select,
    text,
)
from sqlalchemy.exc import ArgumentError, DBAPIError, OperationalError
from sqlalchemy.pool import StaticPool

from bot.errors import ServiceDown, SetupError

MEMORY = "memory://"
REVISION = "0016"
BUSY_SECONDS = 60
SQLITE_PRAGMAS = ("secure_delete=ON", "synchronous=NORMAL", "journal_size_limit=4194304")
# A stalled process must not keep its row locks past the time when its jobs are taken over.
# Compiling a search's query just in time would take longer than running it.
POSTGRES_OPTIONS = {"options": "-c idle_in_transaction_session_timeout=15s -c jit=off", "connect_timeout": 5}


def is_postgres(url: str) -> bool:
    return url.startswith("postgresql://")


def sqlite_path(url: str) -> Path | None:
    return Path(url.removeprefix("sqlite:///")) if url.startswith("sqlite:///") else None


def describe(url: str) -> str:
    """The database's name for messages, without a password."""
    return str(sqlite_path(url) or make_url(url).set(query={}).render_as_string(hide_password=True))


def open_engine(url: str, on_migrated: Callable[[str], None] = lambda _: None) -> Engine:
    """Connect, and bring the schema up to date. `on_migrated` is given the older one, if there was any."""
    try:
        engine = _postgres(url) if is_postgres(url) else _sqlite(sqlite_path(url))
        try:
            found = _migrate(engine, url)
        except BaseException:
            engine.dispose()
            raise
    except (OSError, DBAPIError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else str(getattr(error, "orig", error))
        fix = "check the server" if is_postgres(url) else "make its folder writable"
        if "not a database" in str(cause) or "malformed" in str(cause):
            fix = "restore it from a backup"
        first_line = str(cause).partition("\n")[0]
        may_pass = is_postgres(url) and isinstance(error, OperationalError)  # unlike a refused migration
        raise (ServiceDown if may_pass else SetupError)(
            f"Cannot open the database {describe(url)} ({first_line}): {fix}, or change storage.url."
        ) from None
    if found and found != REVISION:
        on_migrated(found)
    return engine


@contextmanager
def only_server(path: Path | None, refusal: str) -> Iterator[None]:
    """Hold the lock that one process at a time has on an SQLite file. It goes when the process dies."""
    with ExitStack() as stack:
        try:
            if path:
                stack.enter_context(filelock.FileLock(f"{path.resolve()}.lock", blocking=False))
        except filelock.Timeout:
            raise SetupError(refusal) from None
        yield


def begin_writing(conn: Connection) -> None:
    """Take SQLite's write lock now: a read that later turns into a write would not wait for it."""
    if conn.dialect.name == "sqlite":
        conn.exec_driver_sql("BEGIN IMMEDIATE")


def lock(conn: Connection, name: str) -> None:
    """Keep other transactions that lock `name` waiting. SQLite has one writer anyway."""
    if conn.dialect.name == "postgresql":
        conn.execute(select(func.pg_advisory_xact_lock(func.hashtextextended(name, 0))))


def upsert(
    conn: Connection, table: Table, *, replace: tuple[str, ...] = (), add: tuple[str, ...] = ()
) -> Insert:
    """INSERT ... ON CONFLICT, which SQLAlchemy offers only by dialect.

    An existing row has some columns replaced, and some added to. With neither, it is left alone.
    """
    statement: Insert = _upsert(conn.dialect.name, table, replace, add)
    return statement


@cache
def _upsert(dialect: str, table: Table, replace: tuple[str, ...], add: tuple[str, ...]) -> Any:
    insert = import_module(f"sqlalchemy.dialects.{dialect}").insert(table)
    changes = {name: insert.excluded[name] + table.c[name] for name in add}
    changes |= {name: insert.excluded[name] for name in replace}
    if not changes:
        return insert.on_conflict_do_nothing().returning(*table.primary_key)
    return insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=changes)


def _sqlite(path: Path | None) -> Engine:
    options = {"check_same_thread": False, "timeout": BUSY_SECONDS, "isolation_level": None}
    if path:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)
    url = make_url("sqlite://").set(database=str(path) if path else None)
    pool = {"pool_use_lifo": True} if path else {"poolclass": StaticPool}
    engine = create_engine(url, connect_args=options, hide_parameters=True, **pool)
    event.listen(engine, "connect", _configure)
    return engine


def _configure(connection: sqlite3.Connection, _: Any) -> None:
    for pragma in SQLITE_PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def _postgres(url: str) -> Engine:
    if not importlib.util.find_spec("procrastinate"):
        raise SetupError(
            'PostgreSQL needs the extra `postgres`: run pip install ".[postgres]" in the checkout.'
        )
    try:
        address = make_url(url).set(drivername="postgresql+psycopg")
    except (ValueError, ArgumentError):  # its own words can quote a password
        raise SetupError(
            "The database's address is not valid: write storage.url as "
            "postgresql://USER:PASSWORD@HOST:5432/NAME, with special characters percent-encoded."
        ) from None
    return create_engine(
        address,
        connect_args=POSTGRES_OPTIONS,
        hide_parameters=True,
        pool_pre_ping=True,
    )


def _migrate(engine: Engine, url: str) -> str | None:
    """Bring the schema up to date, and return the revision that was found."""
    with engine.connect() as conn:
        found: str | None = None
        if inspect(conn).has_table("alembic_version"):
            found = conn.scalar(text("SELECT version_num FROM alembic_version"))
        if found is not None and not (found.isdigit() and found <= REVISION):
            raise SetupError(
                f"The database {describe(url)} was written by a newer Threadkeep (schema {found}, "
                f"this release knows {REVISION}) and was left untouched: upgrade Threadkeep."
            )
        if conn.dialect.name == "sqlite":
            conn.exec_driver_sql("PRAGMA journal_mode=WAL")
        if found != REVISION:
            _upgrade(conn)
    return found


def _upgrade(conn: Connection) -> None:
    from alembic import command  # slow to import, and seldom needed
    from alembic.config import Config

    config = Config(attributes={"connection": conn})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    begin_writing(conn)
    lock(conn, "migrations")
    command.upgrade(config, REVISION)
    conn.commit()
