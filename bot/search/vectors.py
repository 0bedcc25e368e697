"""Nearest neighbours without a database extension.

Memory holds one bit for each dimension of each passage: its sign. Those pick a few hundred passages, whose
8-bit vectors are then read from the database and compared exactly.
"""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, fields
from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.search.scope import Scope
from bot.storage import Connection
from bot.storage.index import passages, state

Vector = NDArray[np.float32]

RESCORED = 300
_PAGE = 5000


def quantised(vector: Vector) -> bytes:
    """Turn a vector into its stored form. Only its direction matters, so it is scaled to fill a byte."""
    return bytes(np.round(vector * 127 / (np.abs(vector).max() or 1)).astype(np.int8))


@dataclass(frozen=True)
class _Table:
    """What memory holds of the passages. The last axis of each array has an item for each."""

    ids: NDArray[np.int64]
    sources: NDArray[np.int32]
    times: NDArray[np.float64]
    signs: NDArray[np.uint64]

    def arrays(self) -> list[NDArray[Any]]:
        return [getattr(self, field.name) for field in fields(self)]


class VectorIndex:
    """One model's vectors, in memory. Its methods run in the database's threads."""

    def __init__(self, model: str) -> None:
        self._model = model
        self._changing = threading.Lock()
        self._table: _Table | None = None
        self._first = self._last = 0  # the passages that have been read
        # A number for each room's conversations, and one for its archive.
        self._sources: dict[tuple[str, bool], int] = {}

    def has_any(self, conn: Connection, scope: Scope) -> bool:
        self._read_new(conn)
        return bool(self._numbers(scope))

    def nearest(self, conn: Connection, question: Vector, scope: Scope) -> dict[int, float]:
        """The cosines of the scope's nearest passages, by id, the nearest first."""
        table, signs = self._table, _signs(question[np.newaxis])
        if table is None or not len(table.ids) or len(signs) != len(table.signs):
            return {}
        is_wanted = np.zeros(len(self._sources), np.bool_)
        is_wanted[self._numbers(scope)] = True
        wanted = is_wanted.take(table.sources)
        if scope.since or scope.until < inf:
            wanted &= (table.times >= scope.since) & (table.times < scope.until)
        distances = np.where(wanted, _differing_bits(table.signs, signs), np.iinfo(np.uint16).max)
        last = min(RESCORED, len(distances) - 1)
        nearest = np.flatnonzero(wanted & (distances <= np.partition(distances, last)[last]))
        ids = table.ids[nearest[np.argsort(distances[nearest])[:RESCORED]]]
        if not (stored := passages.vectors(conn, ids.tolist())):
            return {}
        matrix = _matrix(list(stored.values())).astype(np.float32)
        cosines = matrix @ question / np.linalg.norm(matrix, axis=1)
        return dict(sorted(zip(stored, cosines.tolist(), strict=True), key=lambda pair: -pair[1]))

    def drop_deleted(self, conn: Connection) -> None:
        with self._changing:
            if self._table:
                kept = np.isin(self._table.ids, passages.all_ids(conn))
                self._table = _Table(*(array[..., kept] for array in self._table.arrays()))

    def _numbers(self, scope: Scope) -> list[int]:
        wanted = [*((room, False) for room in scope.rooms), *((room, True) for room in scope.shared)]
        return [number for source in wanted if (number := self._sources.get(source)) is not None]

    def _read_new(self, conn: Connection) -> None:
        with self._changing:
            made = state.get(conn)
            if made.model != self._model or made.first_passage != self._first:
                self._table, self._sources = None, {}
                self._first, self._last = made.first_passage, made.first_passage - 1
            parts, last = [self._table] if self._table else [], self._last
            while made.model == self._model and (page := passages.after(conn, last, _PAGE)):
                last = page[-1].id
                if meaningful := [one for one in page if one.vector]:
                    parts.append(self._as_table(meaningful))
            if last > self._last and parts:
                columns = zip(*(part.arrays() for part in parts), strict=True)
                self._table = _Table(*(np.concatenate(column, axis=-1) for column in columns))
            self._last = last

    def _as_table(self, page: Sequence[passages.Passage]) -> _Table:
        sources = [self._sources.setdefault((one.room, one.in_archive), len(self._sources)) for one in page]
        return _Table(
            np.array([one.id for one in page], np.int64),
            np.array(sources, np.int32),
            np.array([one.time for one in page]),
            _signs(_matrix([one.vector for one in page])),
        )


def _matrix(stored: Sequence[bytes]) -> NDArray[np.int8]:
    return np.frombuffer(b"".join(stored), np.int8).reshape(len(stored), -1)


def _signs(vectors: NDArray[Any]) -> NDArray[np.uint64]:
    """Pack the vectors' signs into a row for every 64 dimensions, and a column for each vector."""
    positive = np.pad(vectors > 0, [(0, 0), (0, -vectors.shape[1] % 64)])
    return np.packbits(positive, axis=1).view(np.uint64).T.copy()


def _differing_bits(signs: NDArray[np.uint64], question: NDArray[np.uint64]) -> NDArray[np.uint16]:
    distances = np.zeros(signs.shape[1], np.uint16)
    for row, asked in zip(signs, question, strict=True):
        distances += np.bitwise_count(row ^ asked)
    return distances
