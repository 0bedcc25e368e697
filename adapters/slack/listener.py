"""The Socket Mode connection."""

import asyncio
import time
from typing import Any

import structlog
from slack_bolt import BoltResponse
from slack_bolt.async_app import AsyncApp
from tenacity import AsyncRetrying, retry_if_exception_type, retry_if_result, wait_exponential
from yarl import URL

from adapters.base import PlatformError, Presence, Sink, Unavailable
from adapters.slack.api import Json, proxy_for, retry_after, sdk_logger
from adapters.slack.checks import STRAY_FIX
from adapters.slack.events import SocketEvents
from adapters.slack.internals import SocketConnection
from adapters.slack.tokens import socket_url
from adapters.slack.workspace import Workspace

log = structlog.get_logger()

_HELLO_SECONDS = 10
_WATCH_SECONDS = 0.05
_HEALTHY_SECONDS = 1  # a connection that lasted longer is replaced at once, and resets the backoff
_BACKOFF = wait_exponential(multiplier=0.05, max=30)


class Listener:
    """Stays connected. The SDK's own reconnecting takes ten seconds, and retries a bad token for ever."""

    def __init__(self, workspace: Workspace, app_token: str, sink: Sink) -> None:
        self.ready = False
        self._me = workspace.me
        self._api_url = str(workspace.api.url)
        self._app_token = app_token
        self._sink = sink
        self._events = SocketEvents(workspace, sink)
        self._connected_before = False
        self._handling: set[asyncio.Task[Any] | None] = set()
        # Bolt's listeners run after the acknowledgement and never see the bot's own events, and
        # SLACK_CLIENT_ID turns its authorisation into OAuth. This hook comes before all of that.
        self._app = AsyncApp(
            name="threadkeep", client=workspace.api.client, before_authorize=self._handle, logger=sdk_logger()
        )

    async def run(self) -> None:
        # Sent before connecting, so that it cannot arrive after an `app_uninstalled` event and undo it.
        await self._sink.receive(Presence(self._me.space, present=True, name=self._me.team_name))
        try:
            await self._stay_connected()
        finally:
            unfinished = [task for task in self._handling if task and task.cancel()]
            await asyncio.gather(*unfinished, return_exceptions=True)

    async def _stay_connected(self) -> None:
        retrying = AsyncRetrying(
            retry=retry_if_exception_type(Unavailable)
            | retry_if_result(lambda uptime: uptime <= _HEALTHY_SECONDS),
            wait=lambda state: max(_BACKOFF(state), retry_after(state)),
        )
        while True:
            await retrying(self._connect_once)

    async def _connect_once(self) -> float:
        """Return the seconds that the connection lasted."""
        began = time.monotonic()
        try:
            await self._hold(await socket_url(self._api_url, self._app_token))
        except Unavailable as error:
            log.warning("connect_failed", platform="slack", error=str(error))
            raise
        log.info("disconnected", platform="slack")
        return time.monotonic() - began

    async def _hold(self, url: str) -> None:
        """Connect, and return when the connection is lost."""
        socket = SocketConnection(self._app, self._app_token, url, proxy_for(URL(url)), self._on_hello)
        try:
            async with asyncio.timeout(_HELLO_SECONDS):
                await socket.connect()
            while await socket.is_connected():  # noqa: ASYNC110 (the SDK has no callback for a cut socket)
                await asyncio.sleep(_WATCH_SECONDS)
        except TimeoutError:
            raise Unavailable("Slack's Socket Mode address could not be reached.") from None
        finally:
            self.ready = False
            await asyncio.shield(socket.close())  # a shutdown at this moment would leave it half open

    def _on_hello(self, frame: Json) -> None:
        self._sink.connected("slack")
        log.info("connected", platform="slack")
        # After a reconnection, Slack's count may include the connection that this one replaces.
        if not self._connected_before and (others := frame.get("num_connections", 1) - 1):
            log.warning("stray_connections", platform="slack", others=others, fix=STRAY_FIX)
        self.ready = self._connected_before = True

    async def _handle(self, body: Json) -> BoltResponse:
        """Any status but 200 withholds the acknowledgement, and Slack sends the event again."""
        self._handling.add(task := asyncio.current_task())
        try:
            await self._events.deliver(body)
        except PlatformError as error:
            log.warning("event_not_taken", platform="slack", error=str(error))
        except Exception as error:  # its text may quote the message
            log.error("event_not_taken", platform="slack", error=type(error).__name__)
        else:
            return BoltResponse(status=200)
        finally:
            self._handling.discard(task)
        return BoltResponse(status=500)
