"""The language and the embedding model with which the index is made."""

from dataclasses import dataclass

from sqlalchemy import Connection, func, select

from bot.storage.index.tables import entries, passages, state

_GET = select(state)
_LOCK = _GET.with_for_update()


@dataclass(frozen=True)
class IndexState:
    """The row of `tables.state`, which explains the fields."""

    language: str
    reindex_from: int
    model: str
    first_passage: int


def get(conn: Connection) -> IndexState:
    return IndexState(*conn.execute(_GET).one())


def lock(conn: Connection) -> IndexState:
    """Read the state, and keep others from changing it until the transaction ends."""
    return IndexState(*conn.execute(_LOCK).one())


def set_language(conn: Connection, language: str) -> None:
    newest = select(func.coalesce(func.max(entries.c.seq), 0)).scalar_subquery()
    changed = state.update().where(state.c.language != language)
    conn.execute(changed.values(language=language, reindex_from=newest))


def set_model(conn: Connection, model: str) -> None:
    if lock(conn).model != model:
        following = select(func.coalesce(func.max(passages.c.id), 0) + 1).scalar_subquery()
        conn.execute(state.update().values(model=model, first_passage=following))


def set_reindex_from(conn: Connection, seq: int) -> None:
    conn.execute(state.update().values(reindex_from=seq))
