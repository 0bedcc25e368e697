"""`threadkeep run`, `worker` and `chat`: the parts, started in order and stopped in reverse."""

import asyncio
import gc
import signal
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import (
    AbstractAsyncContextManager,
    AsyncExitStack,
    asynccontextmanager,
    contextmanager,
    suppress,
)
from functools import partial

import structlog

from adapters import ids
from adapters.base import Adapter, Joinable, Refused
from adapters.terminal.adapter import TerminalAdapter
from bot.app import platforms
from bot.app.build import Core, Worker, open_core, open_worker, typed_lines
from bot.app.telemetry import Metrics
from bot.archive.checking import Checker
from bot.archive.files import FileArchiver, drop_if_off
from bot.archive.joining import Joiner
from bot.archive.planning import Planner
from bot.archive.sweep import Sweeper
from bot.background import Signal, every, poll_while, running
from bot.config.load import Config, console_password
from bot.config.names import warn_of_names
from bot.config.settings import DEFAULT_MODEL
from bot.errors import SetupError
from bot.jobs import PurgeJob, ScrubJob, UpkeepJob, WipeJob
from bot.schedule.clock import Clock
from bot.schedule.scheduler import Scheduler
from bot.storage import inbox, meta
from bot.storage.database import Database, is_outage
from bot.storage.engine import is_postgres, only_server
from bot.storage.wakeups import Topic
from bot.threads.retention import request_upkeep

log = structlog.get_logger()

GRACE_SECONDS = 10
UPKEEP_SECONDS = 600
PLAN_SECONDS = 600
KNOWLEDGE_SECONDS = 30
POLL_SECONDS = 1  # for work that no signal announces: another process has added it, or its time has come
SERVER = "run:"
ALREADY_SERVED = (
    "Another `threadkeep run` or `copy` is already using {}, and two servers would answer twice: "
    "stop it first, or move to PostgreSQL."
)


async def serve(config: Config, metrics: Metrics, *, listen: bool, work: bool) -> None:
    if not (listen and work) and not is_postgres(config.storage_url):
        raise SetupError("Separate workers need PostgreSQL: set storage.url, or use plain `threadkeep run`.")
    adapters = platforms.configured(config.settings, listening=listen)
    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        hangup = stack.enter_context(_hangups())
        core = await enter(open_core(config, SERVER))
        warn_of_names(config.settings)
        if not core.db.shared:
            stack.enter_context(only_server(core.db.path, ALREADY_SERVED.format(core.db.path)))
            await core.db.write(inbox.expire_leases, SERVER)
        stack.push_async_callback(_hand_over, core)
        worker = await enter(open_worker(core, config)) if work else None
        if config.settings.http.port:
            await enter(_serving_http(core, config, worker, adapters, metrics, listening=listen))
        sessions = await enter(AsyncExitStack())  # replies need them until the last job has ended
        await enter(_sharing_lanes(core, worker))
        if worker:
            await enter(_working(core, worker))
        await enter(running(every(None, partial(_reload, core), hangup)))
        await enter(
            running(
                every(UPKEEP_SECONDS, lambda: drop_if_off(core.db, core.settings()), core.settings_loaded)
            )
        )
        # Most of a turn's objects die with it, so collecting garbage less often than that saves work.
        gc.set_threshold(20_000, 3, 3)
        log.info("started", platforms=[adapter.platform for adapter in adapters], worker=work)
        connections = (_connect(core, adapter, sessions, listen=listen) for adapter in adapters)
        reasons = await asyncio.gather(*await enter(running(*connections)))
        if worker:  # a workspace that has revoked the tokens may be due for erasure
            await _await_upkeep(core.db, GRACE_SECONDS)
    raise SetupError(" ".join(map(str, reasons)))


async def chat(config: Config, name: str, channel: str | None) -> None:
    async with open_core(config, inbox.LOCAL_PROCESS) as core, open_worker(core, config) as worker:
        db, thread_id = core.db, ids.terminal_thread(name, channel)
        answered = partial(
            poll_while, partial(db.read, inbox.has_jobs_for, {core.process.name, thread_id}, thread_id)
        )
        terminal = TerminalAdapter(name, channel, typed_lines(db.path, ids.terminal_person(name)), answered)
        core.process.opened(terminal, only_thread=thread_id)
        scheduler = Scheduler(db, thread_id)
        try:
            await core.indexer.adopt(config.settings)
            if folders := [name for name, source in config.settings.knowledge.items() if source.path]:
                await core.library.refresh(config.settings, folders)  # so that the first question finds them
            async with running(worker.dispatcher.take_every_lane()), _working(core, worker):
                await scheduler.fire_due()
                await answered()
                async with running(every(POLL_SECONDS, scheduler.fire_due)):
                    await terminal.listen(core.intake)
                if not worker.models[DEFAULT_MODEL].embedded:  # that one would take minutes
                    await worker.summariser.wait(GRACE_SECONDS)
                    await answered()
        except Refused as refusal:
            raise SetupError(str(refusal)) from None
        finally:
            await db.write(inbox.abandon, core.process.name)


def _serving_http(
    core: Core,
    config: Config,
    worker: Worker | None,
    adapters: Sequence[Adapter],
    metrics: Metrics,
    *,
    listening: bool,
) -> AbstractAsyncContextManager[int]:
    from bot.app import http  # aiohttp's server is loaded only if it is used, and so is the console

    health, pages = http.Health(core.db, core.process, adapters, metrics, listening), None
    if console_password():
        from bot.app import console

        pages = console.in_bot(core, config, health, worker.models if worker else None)
    host, port = config.settings.http.host, config.settings.http.port or 0
    return http.serving(host, port, health.routes(), pages, "change http.port or http.host")


@contextmanager
def _hangups() -> Iterator[Signal]:
    """Turn SIGHUP into a signal. This comes first, since a SIGHUP that nobody handles ends the process."""
    loop, arrived = asyncio.get_running_loop(), Signal()
    loop.add_signal_handler(signal.SIGHUP, arrived.send)
    try:
        yield arrived
    finally:
        loop.remove_signal_handler(signal.SIGHUP)


async def _reload(core: Core) -> None:
    core.reload()
    await core.indexer.adopt(core.settings())


@asynccontextmanager
async def _sharing_lanes(core: Core, worker: Worker | None) -> AsyncIterator[None]:
    """Get each lane that is woken to a dispatcher: on SQLite to this process's, and on PostgreSQL to any."""
    if not core.db.shared:
        assert worker
        async with running(worker.dispatcher.take_every_lane()):
            yield
        return
    from bot.queue import workers  # needs the extra `postgres`

    model_calls = core.settings().limits.model_calls
    async with workers.announcing(core.db.url, core.db.wakeups) as app:
        taking = (
            [workers.Worker(app, worker.dispatcher, core.db.wakeups, model_calls).run()] if worker else []
        )
        async with running(*taking):
            yield


@asynccontextmanager
async def _working(core: Core, worker: Worker) -> AsyncIterator[None]:
    """Run jobs, and a round of upkeep now and at intervals, and keep the index up to date."""
    clock = Clock()

    async def upkeep() -> None:
        now = time.time()
        if clock.is_steady():  # since the last round
            await core.db.write(request_upkeep, now)

    await upkeep()
    await core.indexer.adopt(core.settings())
    async with (
        worker.dispatcher.running(GRACE_SECONDS),
        running(
            every(UPKEEP_SECONDS, upkeep),
            every(POLL_SECONDS, core.indexer.keep_up),  # not sooner, so that messages gather into passages
            every(KNOWLEDGE_SECONDS, lambda: core.library.keep_up(core.settings()), core.settings_loaded),
            every(UPKEEP_SECONDS, core.semantic.drop_erased),
        ),
    ):
        await _await_upkeep(core.db, 1)  # a small round is over before the first message
        yield


async def _hand_over(core: Core) -> None:
    """Let another process go on with this one's background work at once, and not when its leases run out."""
    if core.db.shared:
        try:
            await core.db.write(meta.release_leases, core.process.name)
        except Exception as error:
            if not is_outage(error):
                raise


async def _await_upkeep(db: Database, seconds: float) -> None:
    kinds = (UpkeepJob.kind, WipeJob.kind, PurgeJob.kind, ScrubJob.kind)
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await poll_while(partial(db.read, inbox.has_kind, *kinds))


async def _connect(core: Core, adapter: Adapter, sessions: AsyncExitStack, *, listen: bool) -> str:
    """Run until the platform refuses us for good, and return why."""
    try:
        await platforms.open_session(adapter, sessions)
        core.process.opened(adapter)
        async with running(every(POLL_SECONDS, Scheduler(core.db, adapter.platform).fire_due)):
            await (_listen(core, adapter) if listen else asyncio.Event().wait())
    except Refused as refusal:
        log.error("platform_failed", platform=adapter.platform, cause=str(refusal))
        return str(refusal)
    return f"The connection to {adapter.platform} ended."


async def _listen(core: Core, adapter: Adapter) -> None:
    """Take events in, and keep the platform's archives."""
    db, intake = core.db, core.intake
    planner = Planner(db, adapter, core.settings, intake.receive, intake.strangers.served_among)
    connected, joined = intake.catch_up.connected[adapter.platform], Signal()
    unread = db.wakeups.topics[Topic.ARCHIVES]
    checkers = [Checker(db, adapter, intake.receive, paced=True, slow=slow) for slow in (False, True)]
    sweepers = [Sweeper(db, adapter, core.process.name, core.settings, one) for one in checkers]
    files = FileArchiver(db, adapter, core.process.name, core.settings)
    joiners = [Joiner(db, adapter, core.settings, joined)] if isinstance(adapter, Joinable) else []

    async def plan() -> None:
        await intake.catch_up.open_gaps()  # first, since planning notes that nothing has been missed
        await planner.plan()

    await db.despite_outage(partial(db.write, meta.put, f"me:{adapter.platform}", adapter.me))
    async with running(
        intake.capture.run(),
        intake.catch_up.run(adapter.platform),
        every(PLAN_SECONDS, plan, connected, joined, core.settings_loaded),
        *(every(None, joiner.cover, planner.planned) for joiner in joiners),
        *(every(POLL_SECONDS, sweeper.read_all, unread) for sweeper in sweepers),
        every(POLL_SECONDS, files.keep_up, unread, planner.planned),
        every(60, planner.locate_imports),
    ):
        await platforms.keep_listening(adapter, intake)
