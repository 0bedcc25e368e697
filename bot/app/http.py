"""The HTTP server, and its routes /healthz, /readyz and /metrics."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from adapters.base import Adapter
from bot.app.telemetry import Metrics
from bot.errors import SetupError
from bot.queue.process import Process
from bot.storage import inbox
from bot.storage.database import Database

DATABASE_SECONDS = 3
CONSOLE = "/console"


@asynccontextmanager
async def serving(
    host: str, port: int, routes: Iterable[web.AbstractRouteDef], console: web.Application | None, fix: str
) -> AsyncIterator[int]:
    """Serve HTTP, and yield the port, which the system chooses for 0. `fix` is the advice if it is taken."""
    application = web.Application()
    application.add_routes(routes)
    if console is not None:
        application.router.add_get(CONSOLE, _to_console)
        application.add_subapp(CONSOLE, console)
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise SetupError(f"Cannot listen on {host}:{port} ({error.strerror}): {fix}.") from None
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()


async def _to_console(_: web.Request) -> web.Response:
    raise web.HTTPFound(f"{CONSOLE}/")


@dataclass(frozen=True)
class Health:
    db: Database
    process: Process
    adapters: Sequence[Adapter]
    metrics: Metrics
    listening: bool

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/healthz", self._alive),
            web.get("/readyz", self._ready),
            web.get("/metrics", self._scrape),
        ]

    def platforms(self) -> dict[str, bool]:
        """Whether each platform is connected, by its name."""
        return {
            adapter.platform: adapter.ready if self.listening else self.process.reaches(adapter.platform)
            for adapter in self.adapters
        }

    async def _alive(self, _: web.Request) -> web.Response:
        return web.Response(text="ok\n")

    async def _ready(self, _: web.Request) -> web.Response:
        parts = self.platforms()
        # A full disk can still be read.
        parts["database"] = await self._measure_queue() and not self.db.stalled
        states = {name: "up" if up else "down" for name, up in parts.items()}
        return web.json_response(states, status=200 if all(parts.values()) else 503)

    async def _scrape(self, _: web.Request) -> web.Response:
        await self._measure_queue()
        body = generate_latest(self.metrics.registry)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

    async def _measure_queue(self) -> bool:
        """Update the queue's metrics, and return whether the database answered in time."""
        reading = asyncio.create_task(self.db.read(inbox.size))
        reading.add_done_callback(lambda task: task.cancelled() or task.exception())
        await asyncio.wait([reading], timeout=DATABASE_SECONDS)
        if not reading.done() or reading.exception():
            return False
        self.metrics.queue.set(reading.result())
        return True
