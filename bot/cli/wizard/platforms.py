"""Each platform's links, and its tokens, checked as they are pasted."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

import typer

from adapters.base import PlatformError
from adapters.platform import Platform
from adapters.registry import HOSTED
from bot.app.platforms import tokens_of
from bot.cli.wizard.draft import SetupDraft
from bot.config.load import secret
from bot.errors import SetupError

T = TypeVar("T")

SECONDS = 30


def wanted(draft: SetupDraft, platform: Platform, flag: bool | None) -> bool:
    if flag is not None:
        return flag
    has_tokens = bool(tokens_of(platform))
    return typer.confirm(f"Connect to {platform.title}?", has_tokens) if draft.asking else has_tokens


def set_up(draft: SetupDraft, platform: Platform) -> None:
    setup, settings = HOSTED[platform], getattr(draft.config().settings, platform.name)
    typer.secho(f"\n{platform.title}", bold=True)
    typer.echo(setup.instructions)
    for name in setup.tokens:
        if next_step := _take(draft, name, partial(setup.check_token, settings, name)):
            typer.echo(next_step)
    if setup.last_step:
        typer.echo(setup.last_step)


def _take(draft: SetupDraft, name: str, check: Callable[[str], Awaitable[T]]) -> T | None:
    """Take a token from the environment, or ask for one until it works. Return what its check gave."""
    token = secret(name)
    if token and draft.asking and not typer.confirm(f"{name} is set already. Use it?", default=True):
        token = None
    while True:
        draft.keep(name, token or _ask(draft, name))
        try:
            return _check(name, check) if draft.checking else None
        except (PlatformError, SetupError) as error:
            if not draft.asking:
                raise SetupError(f"{error} Nothing was written.") from None
            typer.secho(error, fg="red")
            token = None


def _ask(draft: SetupDraft, name: str) -> str:
    if not draft.asking:
        raise SetupError(f"{name} is not set: put it in the environment, or run this in a terminal.")
    return str(typer.prompt(f"Paste {name} (it stays hidden)", hide_input=True)).strip()


def _check(name: str, check: Callable[[str], Awaitable[T]]) -> T:
    try:
        result = asyncio.run(asyncio.wait_for(check(secret(name) or ""), SECONDS))
    except TimeoutError:
        raise SetupError(f"{name} could not be checked within {SECONDS} s: check the network.") from None
    typer.secho(f"{name} works.", fg="green")
    return result
