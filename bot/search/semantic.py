"""Semantic search: finds passages by their embeddings. Whenever that cannot be done, words serve alone."""

import asyncio
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import structlog

from agent.models.embeddings import Embedder, EmbedderUnavailable
from bot.search.retrieve import FEW
from bot.search.scope import Scope
from bot.storage.database import Database

if TYPE_CHECKING:
    from bot.search.vectors import Vector

log = structlog.get_logger()

LOAD_PATIENCE = 30  # seconds that a question waits for the embedder
FLOOR = 0.7  # of `min_similarity`: a passage below this has no score at all


@dataclass(frozen=True)
class Neighbours:
    """The passages nearest to a question. It is empty if no embeddings could be compared."""

    scores: dict[int, float] = field(default_factory=dict)  # by passage, the nearest first
    near: Collection[int] = ()  # the passages that reach `min_similarity`
    verified: Sequence[int] = ()  # the nearest verified answers among those, however many others are nearer
    best: float | None = None  # the highest cosine, near or not


class SemanticSearch:
    def __init__(self, db: Database, embedder: Embedder | None) -> None:
        self.embedder = embedder
        self._db = db
        self._index = None
        if embedder:
            from bot.search.vectors import VectorIndex  # numpy is loaded only where it is used

            self._index = VectorIndex(embedder.name)

    async def embed(self, question: str, scope: Scope) -> "Vector | None":
        """Embed a question, unless the scope has no vector to compare it with: the model stays unloaded."""
        if not (self.embedder and self._index and question.strip()):
            return None
        if not await self._db.read(self._index.has_any, scope):
            return None
        try:
            async with asyncio.timeout(LOAD_PATIENCE):
                return await self.embedder.question(question)
        except (EmbedderUnavailable, TimeoutError) as error:
            log.warning("embedder_unavailable", cause=str(error) or "it is still loading")
            return None

    async def neighbours(self, question: "Vector | None", scope: Scope, min_similarity: float) -> Neighbours:
        if question is None or self._index is None:
            return Neighbours()
        cosines, verified = await self._db.read(self._index.nearest, question, scope), {}
        if scope.verified:
            verified = await self._db.read(self._index.nearest, question, scope.only(scope.verified))
        cosines |= verified
        floor = FLOOR * min_similarity
        return Neighbours(
            {passage: cosine - floor for passage, cosine in cosines.items() if cosine > floor},
            {passage for passage, cosine in cosines.items() if cosine >= min_similarity},
            [passage for passage, cosine in verified.items() if cosine >= min_similarity][:FEW],
            max(cosines.values(), default=None),
        )

    async def drop_erased(self) -> None:
        """Drop erased vectors from memory. Searches skip them anyway, as the database has lost them."""
        if self._index:
            await self._db.read(self._index.drop_deleted)
