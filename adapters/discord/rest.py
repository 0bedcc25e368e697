"""Discord's REST API, with discord.py's rate limiting and our errors.

Payloads stay JSON. The SDK's models need a gateway cache, which a worker does not have.
"""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from copy import copy
from dataclasses import dataclass
from io import BytesIO
from typing import Any, Self

import aiohttp
import discord
import structlog

from adapters.base import Refused, Unavailable
from adapters.discord.internals import HttpClient
from adapters.discord.settings import DiscordSettings

log = structlog.get_logger()

Json = dict[str, Any]

BAD_SIGN_IN = "Discord refused DISCORD_BOT_TOKEN: copy a new one from the Bot page of the developer portal."
TIMEOUT = aiohttp.ClientTimeout(total=30)
PAGE = 100  # the most messages that one request gives

MESSAGES = "/channels/{channel_id}/messages"
MESSAGE = "/channels/{channel_id}/messages/{id}"

# Discord's error codes. Someone who has left is an unknown member, and a webhook is an unknown user.
UNKNOWN_CHANNEL, UNKNOWN_GUILD, UNKNOWN_MESSAGE = 10003, 10004, 10008
UNKNOWN_MEMBER, UNKNOWN_USER = 10007, 10013

INTENT_FIX = "Turn on Bot > Message Content Intent in Discord's developer portal, then restart."

_CONTENT_FLAGS = discord.ApplicationFlags(gateway_message_content=True, gateway_message_content_limited=True)


class DiscordRefused(Refused):
    """A refusal with Discord's code for it."""

    def __init__(self, error: discord.HTTPException) -> None:
        super().__init__(f"Discord refused the request: {error.text or error.status} (code {error.code}).")
        self.code: int = error.code


@contextmanager
def platform_errors() -> Iterator[None]:
    """Raise the SDK's errors as ours, unchained: they can hold a URL with an interaction's token."""
    try:
        yield
    except discord.LoginFailure:
        raise Refused(BAD_SIGN_IN) from None
    except discord.HTTPException as error:
        if error.status >= 500 or error.status == 429:
            raise Unavailable(f"Discord answered with status {error.status}.") from None
        raise (
            Refused(BAD_SIGN_IN) if (error.status, error.code) == (401, 0) else DiscordRefused(error)
        ) from None
    except (aiohttp.ClientError, OSError) as error:
        raise Unavailable(f"Discord could not be reached ({type(error).__name__}).") from None


class Rest:
    """One HTTP session, which `sign_in` opens."""

    def __init__(self, settings: DiscordSettings) -> None:
        trace = aiohttp.TraceConfig()
        trace.on_request_end.append(_note_rate_limit)
        self.http = HttpClient(settings.api_url, settings.gateway_url, TIMEOUT, trace)
        # The SDK's log holds message text and interaction tokens.
        logging.getLogger("discord.http").setLevel(logging.ERROR)
        self._before_call: Callable[[], Awaitable[None]] | None = None

    def paced(self, wait: Callable[[], Awaitable[None]]) -> Self:
        """A copy that shares this session, and awaits `wait` before each request."""
        paced = copy(self)
        paced._before_call = wait
        return paced

    async def sign_in(self, token: str) -> str:
        """Open the session, and return the bot's user id."""
        if not (token.isascii() and token.isprintable()):
            raise Refused(BAD_SIGN_IN)
        with platform_errors():
            return await self.http.log_in(token)

    async def call(self, method: str, path: str, options: Json | None = None, /, **ids: str) -> Any:
        """`options` is the query of a GET and the body of any other request.

        The ids are kept out of `path` because the SDK picks a request's rate-limit bucket by them.
        """
        if self._before_call:
            await self._before_call()
        sent = {} if options is None else {"params" if method == "GET" else "json": options}
        with platform_errors():
            return await self.http.call(method, path, ids, **sent)

    async def application(self) -> Json:
        return dict(await self.call("GET", "/oauth2/applications/@me"))

    async def guild(self, guild: str) -> Json:
        return dict(await self.call("GET", "/guilds/{guild_id}", guild_id=guild))

    async def channels(self, guild: str) -> list[Json]:
        return list(await self.call("GET", "/guilds/{guild_id}/channels", guild_id=guild))

    async def active_threads(self, guild: str) -> list[Json]:
        return list((await self.call("GET", "/guilds/{guild_id}/threads/active", guild_id=guild))["threads"])

    async def member(self, guild: str, user: str) -> Json:
        """Fetch a member. Someone who is not in the guild raises `Refused`."""
        return dict(await self.call("GET", "/guilds/{guild_id}/members/{user}", guild_id=guild, user=user))

    async def message(self, channel: str, message_id: str) -> Json:
        return dict(await self.call("GET", MESSAGE, channel_id=channel, id=message_id))

    async def guilds(self, *, with_counts: bool = False) -> list[Json]:
        """The servers that the bot is in, with its permissions in each."""
        found: list[Json] = []
        query: Json = {"with_counts": "true"} if with_counts else {}
        while page := await self.call("GET", "/users/@me/guilds", query):
            found += page
            query |= {"after": page[-1]["id"]}
        return found

    def messages_after(self, channel: str, after: int) -> AsyncIterator[Json]:
        """Yield the later messages, oldest first."""
        return self._messages(channel, "after", after, PAGE)

    def messages_before(self, channel: str, before: int, size: int = PAGE) -> AsyncIterator[Json]:
        """Yield the earlier messages, newest first. `size` is how many the caller expects to need."""
        return self._messages(channel, "before", before, min(size, PAGE))

    async def _messages(self, channel: str, side: str, mark: int, size: int) -> AsyncIterator[Json]:
        """Discord does not say if more follow: the end is an empty page after a short or empty one."""
        was_short = False
        while True:
            page = await self.call("GET", MESSAGES, {side: mark, "limit": size}, channel_id=channel)
            if was_short and not page:
                return
            was_short, size = len(page) < size, PAGE
            for message in sorted(page, key=lambda message: int(message["id"]), reverse=side == "before"):
                mark = int(message["id"])
                yield message

    async def open_dm(self, user: str) -> str:
        return str((await self.call("POST", "/users/@me/channels", {"recipient_id": user}))["id"])

    async def upload(self, path: str, body: Json, name: str, content: bytes, /, **ids: str) -> Any:
        """Post a message with a file."""
        with platform_errors():
            return await self.http.upload(path, ids, body, discord.File(BytesIO(content), name))

    async def close(self) -> None:
        await self.http.close()


async def _note_rate_limit(_session: object, _context: object, end: aiohttp.TraceRequestEndParams) -> None:
    if end.response.status == 429:
        log.info("rate_limited", platform="discord")


@dataclass(frozen=True)
class BotAccount:
    """A signed-in session, with the bot and the application that its token belongs to."""

    rest: Rest
    me: str  # the bot's user id
    application: Json

    @property
    def application_id(self) -> str:
        return str(self.application["id"])

    @property
    def reads_content(self) -> bool:
        return has_content_intent(self.application)


def has_content_intent(application: Json) -> bool:
    return bool(application.get("flags", 0) & _CONTENT_FLAGS.value)


@asynccontextmanager
async def sign_in(settings: DiscordSettings, token: str) -> AsyncIterator[BotAccount]:
    rest = Rest(settings)
    try:
        me = await rest.sign_in(token)
        yield BotAccount(rest, me, await rest.application())
    finally:
        await rest.close()
