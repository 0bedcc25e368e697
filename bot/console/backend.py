"""What the pages are given to work with."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Coroutine
from dataclasses import dataclass, field
from typing import Any, TypeVar

import structlog
from aiohttp import web

from agent.conversation import Conversations
from agent.memory.facts import Facts
from bot.config.settings import Settings
from bot.operations import places
from bot.operations.inspection import Explainer
from bot.operations.search import TypedSearch
from bot.operations.view_as import ViewAs
from bot.privacy.audience import Gate, Operator
from bot.search.sources import Sources
from bot.storage.database import Database
from bot.threads.erasure import Eraser

log = structlog.get_logger()

T = TypeVar("T")

NOT_SET_UP = "not set up"  # the state of a platform without tokens
PATIENCE = 5  # seconds that a page waits for an erasure


@dataclass(frozen=True)
class Status:
    """The state of a platform or a model, in words."""

    name: str
    state: str
    is_well: bool | None = None  # None: not known in this process


@dataclass(frozen=True)
class Backend:
    settings: Callable[[], Settings]
    db: Database
    conversations: Conversations
    facts: Facts
    gate: Gate
    typed_search: TypedSearch
    view_as: ViewAs
    explainer: Explainer
    sources: Sources
    eraser: Eraser
    platforms: Callable[[], list[Status]]
    models: Callable[[], list[Status]]
    reach: Callable[[str], Awaitable[str | None]]  # opens a thread's platform, or returns why it cannot
    _erasing: set[asyncio.Task[Any]] = field(default_factory=set)

    @property
    def shows_private(self) -> bool:
        return self.settings().console.show_private

    @property
    def operator(self) -> Operator:
        return self.gate.operator(sees_private=self.shows_private)

    async def labels(self, thread_ids: Collection[str]) -> dict[str, places.Label]:
        return await self.db.read(places.labels, thread_ids, dm_titles=self.shows_private)

    def hides(self, place: places.Label) -> bool:
        return place.is_dm and not self.shows_private

    async def start_erasure(self, erasure: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """Wait a few seconds for an erasure. A longer one goes on after its page has been sent."""
        task = asyncio.create_task(erasure)
        self._erasing.add(task)
        task.add_done_callback(self._forget)
        await asyncio.wait([task], timeout=PATIENCE)
        if task.done():
            task.result()
        return task

    def _forget(self, task: asyncio.Task[Any]) -> None:
        self._erasing.discard(task)
        if not task.cancelled() and task.exception():
            log.error("erasure_failed", exc_info=task.exception())


BACKEND = web.AppKey("backend", Backend)


def backend_of(request: web.Request) -> Backend:
    return request.config_dict[BACKEND]
