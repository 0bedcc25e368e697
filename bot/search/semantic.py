"""Finding passages by their meaning. Whenever that cannot be done, words serve alone."""

import asyncio
from dataclasses import dataclass
from typing import TYPE_CHECKING

import structlog

from agent.models.embeddings import Embedder, EmbedderUnavailable, EmbeddingSettings
from bot.search.retrieve import FEW
from bot.search.scope import Scope
from bot.storage import Connection
from bot.storage.database import Database

if TYPE_CHECKING:
    from bot.search.vectors import Vector, VectorIndex

log = structlog.get_logger()

LOAD_PATIENCE = 30  # seconds that a question waits for the embedder
FLOOR = 0.7  # of `min_similarity`: a passage below this has no score at all


@dataclass(frozen=True)
class Near:
    scores: dict[int, float]  # by passage, the nearest first
    enough: set[int]  # the passages that reach `min_similarity`
    verified: list[int]  # the nearest of those that are verified answers, however many others are nearer
    best: float | None  # the highest cosine, near or not


@dataclass(frozen=True)
class Embedding:
    """A question's vector, with the index to compare it against."""

    index: "VectorIndex"
    vector: "Vector"
    min_similarity: float

    def nearest(self, conn: Connection, scope: Scope) -> Near:
        cosines, floor = self.index.nearest(conn, self.vector, scope), FLOOR * self.min_similarity
        verified = self.index.nearest(conn, self.vector, scope.only(scope.verified)) if scope.verified else {}
        cosines |= verified
        return Near(
            {passage: cosine - floor for passage, cosine in cosines.items() if cosine > floor},
            {passage for passage, cosine in cosines.items() if cosine >= self.min_similarity},
            [passage for passage, cosine in verified.items() if cosine >= self.min_similarity][:FEW],
            max(cosines.values(), default=None),
        )


class SemanticSearch:
    def __init__(self, db: Database, embedder: Embedder | None) -> None:
        self.embedder = embedder
        self._db = db
        self._index = None
        if embedder:
            from bot.search.vectors import VectorIndex  # numpy is loaded only where it is used

            self._index = VectorIndex(embedder.name)

    async def embed(self, question: str, scope: Scope, settings: EmbeddingSettings) -> Embedding | None:
        """Embed a question. None if there is no vector to compare it with, which spares loading the model."""
        if not (self.embedder and self._index and question.strip()):
            return None
        if not await self._db.read(self._index.has_any, scope):
            return None
        try:
            async with asyncio.timeout(LOAD_PATIENCE):
                return Embedding(self._index, await self.embedder.question(question), settings.min_similarity)
        except (EmbedderUnavailable, TimeoutError) as error:
            log.warning("embedder_unavailable", cause=str(error) or "it is still loading")
            return None

    async def drop_erased(self) -> None:
        """Drop erased vectors from memory. Searches skip them anyway, as the database has lost them."""
        if self._index:
            await self._db.read(self._index.drop_deleted)
