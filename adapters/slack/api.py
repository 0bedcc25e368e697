"""Slack's Web API, with every failure turned into `Refused` or `Unavailable`."""

import asyncio
import json
import logging
import math
import urllib.request
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from typing import Any, TypeVar

import aiohttp
import structlog
from slack_sdk.errors import SlackApiError
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse
from tenacity import AsyncRetrying, RetryCallState, retry_if_exception_type
from yarl import URL

from adapters.base import Guard, Refused, Unavailable
from adapters.slack.internals import set_proxy

log = structlog.get_logger()

Json = dict[str, Any]
T = TypeVar("T")
Turn = Callable[[], Awaitable[None]]
"""A wait for the rate limit. A paced call awaits it before each request, repeats included."""

_TIMEOUT = aiohttp.ClientTimeout(total=120, sock_connect=10, sock_read=30)
_CLOSING_SECONDS = 0.5
_RATE_LIMITED = {"rate_limited", "ratelimited"}  # these can come with status 200
_TRANSIENT = {
    "fatal_error",
    "internal_error",
    "org_login_required",  # this and the next: the workspace is moving into an Enterprise organisation
    "team_added_to_org",
    "request_timeout",
    "service_unavailable",
}
_DEAD_TOKEN = {"account_inactive", "invalid_auth", "not_authed", "token_expired", "token_revoked"}


class SlackRefused(Refused):
    """A refusal, with Slack's own `error` in `code`."""

    def __init__(self, method: str, code: str, needed: str | None) -> None:
        self.code: str = code
        fix = ""
        if code == "missing_scope":
            fix = f": add the {needed} scope under OAuth & Permissions and reinstall the app"
        elif code in _DEAD_TOKEN:
            fix = ": check SLACK_BOT_TOKEN"
        elif code == "not_in_channel":
            fix = ": invite the bot to the channel"
        elif code == "channel_not_found":  # also the answer for a private channel that the bot is not in
            fix = ": if the channel still exists, invite the bot to it"
        super().__init__(f"Slack refused {method} ({code}){fix}.")


class RateLimited(Unavailable):
    def __init__(self, method: str, seconds: float) -> None:
        self.seconds = seconds
        super().__init__(f"Slack's rate limit for {method} lifts in {seconds:g} seconds.")


class Api:
    """One token's session, and the background work that uses it."""

    def __init__(self, session: aiohttp.ClientSession, url: str, token: str) -> None:
        self.session = session
        self.url = URL(url)
        self.token = token
        # No retry handlers: the SDK's own would send a post again after a dropped connection.
        self.client = AsyncWebClient(token, url, session=session, retry_handlers=[], logger=sdk_logger())
        set_proxy(self.client, proxy_for(self.url))
        self._background: set[asyncio.Task[Any]] = set()

    async def call(
        self,
        method: str,
        *,
        max_wait: float = math.inf,
        guard: Guard | None = None,
        turn: Turn | None = None,
        **arguments: Any,
    ) -> Json:
        """Call a Web API method, waiting out 429s as `rate_limit_retries` describes."""

        async def attempt() -> AsyncSlackResponse:
            if turn:
                await turn()
            return await self.request(method, arguments)

        response: AsyncSlackResponse = await rate_limit_retries(max_wait, guard)(attempt)
        assert isinstance(response.data, dict)
        return response.data

    async def pages(self, method: str, **arguments: Any) -> AsyncIterator[Json]:
        cursor = None
        while True:
            yield (page := await self.call(method, cursor=cursor, **arguments))
            if not (cursor := page.get("response_metadata", {}).get("next_cursor")):
                return

    async def messages(self, method: str, **arguments: Any) -> AsyncIterator[list[Json]]:
        """A history method's messages, a page at a time.

        A page may be short or empty before the end. An empty one that claims to be the last is asked again.
        """
        was_empty = False
        while True:
            page = await self.call(method, **arguments)
            yield (found := [modernised(message) for message in page["messages"]])
            if cursor := page.get("response_metadata", {}).get("next_cursor"):
                arguments["cursor"] = cursor
            elif found and page.get("has_more"):
                bound = "oldest" if method == "conversations.replies" else "latest"
                arguments |= {"cursor": None, "inclusive": False, bound: found[-1]["ts"]}
            elif found or was_empty or page.get("is_limited"):  # the plan hides all that is older
                return
            was_empty = not (found or cursor)

    async def request(self, method: str, arguments: Json) -> AsyncSlackResponse:
        # Every method takes a form; only some take JSON.
        form = {k: v if isinstance(v, str) else json.dumps(v) for k, v in arguments.items() if v is not None}
        with network_errors():
            try:
                return await self.client.api_call(method, data=form)
            except SlackApiError as error:
                raise _failure(method, error.response) from None

    def spawn(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """Start a background task, which is cancelled when the session closes."""
        task = asyncio.create_task(work)
        self._background.add(task)
        task.add_done_callback(self._background.discard)
        return task

    async def stop_tasks(self) -> None:
        if self._background:
            await asyncio.wait(self._background, timeout=_CLOSING_SECONDS)
        for task in self._background:
            task.cancel()
        await asyncio.gather(*self._background, return_exceptions=True)


@asynccontextmanager
async def connect(url: str, token: str) -> AsyncIterator[Api]:
    async with aiohttp.ClientSession(timeout=_TIMEOUT, cookie_jar=aiohttp.DummyCookieJar()) as session:
        api = Api(session, url, token)
        try:
            yield api
        finally:
            await api.stop_tasks()


@contextmanager
def network_errors() -> Iterator[None]:
    try:
        yield
    except (aiohttp.ClientError, OSError) as error:
        # The error's own text can hold a signed URL.
        raise Unavailable(f"Slack could not be reached ({type(error).__name__}).") from None


def rate_limited(method: str, headers: Mapping[str, str]) -> RateLimited:
    try:
        seconds = float(headers["Retry-After"])
    except (KeyError, ValueError):
        seconds = 1
    log.warning("rate_limited", platform="slack", method=method, retry_after=seconds)
    return RateLimited(method, seconds)


def retry_after(state: RetryCallState) -> float:
    """The seconds that Slack asked us to wait when it refused the last attempt, or 0."""
    error = state.outcome.exception() if state.outcome else None
    return error.seconds if isinstance(error, RateLimited) else 0


def rate_limit_retries(max_wait: float = math.inf, guard: Guard | None = None) -> AsyncRetrying:
    """Wait out 429s for at most `max_wait` seconds in all, and check `guard` again after each wait."""

    async def sleep(seconds: float) -> None:
        await asyncio.sleep(seconds)
        if guard:
            await guard()

    return AsyncRetrying(
        retry=retry_if_exception_type(RateLimited),
        wait=retry_after,
        stop=lambda state: state.idle_for + state.upcoming_sleep > max_wait,
        sleep=sleep,
        reraise=True,
    )


def proxy_for(url: URL) -> str | None:
    """The environment's proxy. The SDK would ignore NO_PROXY, and send even loopback through it."""
    if url.host in ("localhost", "127.0.0.1", "::1") or urllib.request.proxy_bypass(url.host or ""):
        return None
    return urllib.request.getproxies().get("https" if url.scheme in ("https", "wss") else "http")


def sdk_logger() -> logging.Logger:
    """A silent logger: the SDK's lines hold message text and socket tickets."""
    return logging.Logger("slack_sdk", logging.CRITICAL)


def _failure(method: str, response: object) -> Refused | Unavailable:
    if not isinstance(response, AsyncSlackResponse):
        return Unavailable(f"Slack's answer to {method} was cut short.")
    body = response.data if isinstance(response.data, dict) else {}
    code = body.get("error") or f"HTTP {response.status_code}"
    if response.status_code == 429 or code in _RATE_LIMITED:
        return rate_limited(method, response.headers)
    if response.status_code >= 500 or code in _TRANSIENT:
        return Unavailable(f"Slack failed to handle {method} ({code}).")
    if "error" not in body:
        return Unavailable(f"The answer to {method} is not Slack's ({code}): check slack.api_url.")
    return SlackRefused(method, code, body.get("needed"))


def modernised(message: Json) -> Json:
    """A message in today's shape. Until 2018 one had a single `file`, and a comment on it had no `user`."""
    kind, file, comment = message.get("subtype"), message.get("file"), message.get("comment")
    if kind == "file_share" and file:
        return {"files": [file]} | message
    if kind == "file_comment":
        comment = comment if isinstance(comment, dict) else {}
        text, words = message.get("text") or "", comment.get("comment") or ""
        if user := comment.get("user") or message.get("user"):
            # The text is usually a whole sentence: who commented on which file, and the comment.
            whole = text if words in text else f"{text}\n{words}".strip()
            return message | {"subtype": None, "user": user, "text": whole}
    return message
