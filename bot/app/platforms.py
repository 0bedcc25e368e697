"""Making each platform's adapter, and keeping it connected whatever becomes of the others."""

import asyncio
import time
from contextlib import AsyncExitStack
from functools import partial

import structlog
from tenacity import AsyncRetrying, RetryCallState, retry_if_exception, wait_exponential

from adapters.base import Adapter, PlatformError, Refused, Sink
from adapters.platform import Platform
from adapters.registry import HOSTED, platform_for
from adapters.terminal.adapter import TerminalAdapter
from bot.config.load import secret
from bot.config.settings import Settings
from bot.errors import SetupError
from bot.queue.process import Process

log = structlog.get_logger()

LONGEST_PAUSE = 120.0
ALL_TOKENS = ", or ".join(" and ".join(setup.tokens) for setup in HOSTED.values())


def tokens_of(platform: Platform) -> dict[str, str]:
    """The platform's tokens that are set, by the names of their variables."""
    return {name: value for name in HOSTED[platform].tokens if (value := secret(name))}


def make_adapter(platform: Platform, settings: Settings) -> Adapter:
    return HOSTED[platform].adapter(getattr(settings, platform.name), tokens_of(platform))


def configured(settings: Settings, *, listening: bool = True) -> list[Adapter]:
    """An adapter for each platform that has its tokens."""
    adapters, incomplete = [], {}
    for platform, setup in HOSTED.items():
        if tokens := tokens_of(platform):
            needed = setup.tokens if listening else setup.tokens[:1]
            if missing := [name for name in needed if name not in tokens]:
                incomplete[platform.name] = f"{platform.title} also needs {missing[0]}: add it to .env."
            else:
                adapters.append(make_adapter(platform, settings))
    if not adapters:
        none = f"No platform has tokens: put {ALL_TOKENS}, in .env; `threadkeep init` guides you through it."
        raise SetupError(" ".join(incomplete.values()) or none)
    for name, cause in incomplete.items():
        log.error("platform_failed", platform=name, cause=cause)
    return adapters


async def open_session(adapter: Adapter, sessions: AsyncExitStack) -> None:
    """Open an adapter's session, and keep trying unless the platform refuses for good."""
    async for attempt in _retrying(adapter.platform):
        with attempt:
            await sessions.enter_async_context(adapter.open())


def empty_adapter() -> Adapter:
    """A terminal at which nobody sits. It has no messages and no files to read."""
    return TerminalAdapter("", None, None, partial(asyncio.sleep, 0))


async def open_for_reading(
    thread_id: str, settings: Settings, process: Process, sessions: AsyncExitStack
) -> str | None:
    """Let an operator's command ask a place's platform, but not post there. Return why it cannot, if so."""
    platform = platform_for(thread_id)
    if process.reaches(thread_id):
        return None
    if platform.local:
        process.may_ask(empty_adapter())
        return None
    if (token := HOSTED[platform].tokens[0]) not in tokens_of(platform):
        return f"Without {token}, {platform.title} cannot be asked who can read what."
    adapter = make_adapter(platform, settings)
    try:
        await sessions.enter_async_context(adapter.open())
    except PlatformError as error:
        return str(error)
    process.may_ask(adapter)
    return None


async def keep_listening(adapter: Adapter, sink: Sink) -> None:
    """Reconnect until the platform refuses for good. A connection that lasted resets the backoff."""
    while True:
        await _retrying(adapter.platform)(_listen, adapter, sink)
        await asyncio.sleep(1)


async def _listen(adapter: Adapter, sink: Sink) -> None:
    started = time.monotonic()
    try:
        await adapter.listen(sink)
    except Exception as error:
        if not _is_transient(error) or time.monotonic() - started < LONGEST_PAUSE:
            raise
        log.warning("platform_unavailable", platform=adapter.platform, retry_in=1, exc_info=error)


def _retrying(platform: str) -> AsyncRetrying:
    def note(state: RetryCallState) -> None:
        error = state.outcome.exception() if state.outcome else None
        log.warning("platform_unavailable", platform=platform, retry_in=state.upcoming_sleep, exc_info=error)

    backoff = wait_exponential(2, max=LONGEST_PAUSE)
    return AsyncRetrying(retry=retry_if_exception(_is_transient), wait=backoff, before_sleep=note)


def _is_transient(error: BaseException) -> bool:
    return isinstance(error, Exception) and not isinstance(error, Refused)
