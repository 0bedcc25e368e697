"""Building the console: inside a running bot, or by itself."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from functools import partial

from aiohttp import web

from adapters.registry import HOSTED, platform_for
from bot.app import http, platforms
from bot.app.build import Core, make_eraser, open_core, open_operator
from bot.app.models import Models, uses_embedded
from bot.config.load import Config, console_password
from bot.config.settings import DEFAULT_MODEL
from bot.console import application, signin
from bot.console.backend import NOT_SET_UP, Backend, Status
from bot.console.rendering import path

LOOPBACK = "127.0.0.1"


def in_bot(core: Core, config: Config, health: http.Health, models: Models | None) -> web.Application:
    """Build the console for a running bot. `models` is None in a process that answers nothing."""

    def platform_states() -> list[Status]:
        states = health.platforms().items()
        return [Status(name.title(), "connected" if up else "not connected", up) for name, up in states]

    async def reach(thread_id: str) -> str | None:
        if core.process.reaches(thread_id) or platform_for(thread_id).local:
            return await platforms.open_for_reading(
                thread_id, core.settings(), core.process, AsyncExitStack()
            )
        return "This process is not connected to that platform."

    model_states = partial(_running_models, models) if models else partial(_configured_models, config)
    backend = _backend(core, platform_states, model_states, reach)
    return application.make(backend, signin.Authenticator(console_password()))


async def alone(config: Config, port: int, announce: Callable[[str], None]) -> None:
    """Serve the console on loopback until cancelled. `announce` is given the link that signs in."""
    auth = signin.Authenticator(console_password(), secrets.token_urlsafe())
    async with open_core(config, "console:") as core, open_operator(core), AsyncExitStack() as sessions:

        async def reach(thread_id: str) -> str | None:
            return await platforms.open_for_reading(thread_id, core.settings(), core.process, sessions)

        backend = _backend(core, _configured_platforms, partial(_configured_models, config), reach)
        pages = application.make(backend, auth)
        async with http.serving(LOOPBACK, port, (), pages, "choose another with --port") as chosen:
            announce(f"http://{LOOPBACK}:{chosen}{path('login', token=auth.link_token)}")
            await asyncio.Event().wait()


def _backend(
    core: Core,
    platform_states: Callable[[], list[Status]],
    model_states: Callable[[], list[Status]],
    reach: Callable[[str], Awaitable[str | None]],
) -> Backend:
    parts = (
        core.settings,
        core.db,
        core.conversations,
        core.facts,
        core.gate,
        core.typed_search,
        core.view_as,
        core.explainer,
        core.sources,
        make_eraser(core),
    )
    return Backend(*parts, platform_states, model_states, reach)


def _configured_platforms() -> list[Status]:
    return [Status(one.title, "has its tokens" if platforms.tokens_of(one) else NOT_SET_UP) for one in HOSTED]


def _configured_models(config: Config) -> list[Status]:
    named = {DEFAULT_MODEL: config.settings.model, **config.settings.models}
    names = {name: one.known_name for name, one in named.items()}
    names |= {DEFAULT_MODEL: "the embedded model"} if uses_embedded(config) else {}
    return [Status(name, known or "its server's only model") for name, known in names.items()]


def _running_models(models: Models) -> list[Status]:
    states = []
    for name, model in models.items():
        lately = " and ".join(model.limitations.in_words())
        state = (model.name or "not reached yet") + (f", which lately {lately}" if lately else "")
        states.append(Status(name, state, bool(model.name) and not lately))
    return states
