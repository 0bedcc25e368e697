"""The gateway connection. discord.py sends heartbeats and resumes sessions; we parse the events."""

import asyncio
import logging
import time

import discord
import structlog

from adapters.base import PlatformError, Refused, Unavailable
from adapters.discord.internals import Handler, RawEventClient, resumed_shard
from adapters.discord.rest import BAD_SIGN_IN, INTENT_FIX, BotAccount, Json, Rest
from adapters.discord.settings import DiscordSettings

log = structlog.get_logger()

IDENTIFY_RESERVE = 50  # daily IDENTIFY calls left unused: Discord resets the token of a bot that runs out
_BAD_SHARDS = "Discord refused the shards: raise discord.shard_count, or leave it unset."
_FATAL_CLOSE_CODES = {4004: BAD_SIGN_IN, 4010: _BAD_SHARDS, 4011: _BAD_SHARDS}


class Gateway:
    def __init__(self, settings: DiscordSettings, token: str) -> None:
        self._settings = settings
        self._token = token
        self._client: _Client | None = None

    @property
    def ready(self) -> bool:
        return self._client is not None and self._client.all_live

    async def run(self, account: BotAccount, handle: Handler) -> None:
        content = account.reads_content
        while True:
            if not content:
                log.warning(
                    "message_content_intent_off", effect="only mentions and DMs are read", fix=INTENT_FIX
                )
            try:
                await self._connect(await self._wait_for_identifies(account.rest), handle, content=content)
            except discord.PrivilegedIntentsRequired:
                content = False
            except discord.ConnectionClosed as closed:
                if closed.code in _FATAL_CLOSE_CODES:
                    raise Refused(_FATAL_CLOSE_CODES[closed.code]) from None
                raise Unavailable(f"Discord closed the gateway with code {closed.code}.") from None

    async def _wait_for_identifies(self, rest: Rest) -> Json:
        """Wait until enough of the daily IDENTIFY quota is left. Discord counts it, across restarts."""
        while True:
            info: Json = await rest.call("GET", "/gateway/bot")
            limit, shards = info["session_start_limit"], self._shards(info)[1]
            if limit["remaining"] >= min(len(shards) + IDENTIFY_RESERVE, limit["total"]):
                return info
            seconds = limit["reset_after"] / 1000
            log.warning("identifies_low", remaining=limit["remaining"], waiting_seconds=round(seconds))
            await asyncio.sleep(seconds + 0.1)

    def _shards(self, info: Json) -> tuple[int, list[int]]:
        count = self._settings.shard_count or info["shards"]
        return count, sorted(set(self._settings.shard_ids or range(count)))

    async def _connect(self, info: Json, handle: Handler, *, content: bool) -> None:
        """Stay connected. Returns when a shard needs a new session and the IDENTIFY quota is low."""
        pause = 5 / info["session_start_limit"]["max_concurrency"]
        rest = Rest(self._settings)  # a session of its own, because closing the client closes it
        client = self._client = _Client(rest, handle, *self._shards(info), pause, content=content)
        try:
            await client.serve(self._token)
        finally:
            self._client = None


class _Client(RawEventClient):
    def __init__(
        self, rest: Rest, handle: Handler, count: int, shards: list[int], pause: float, *, content: bool
    ) -> None:
        logging.getLogger("discord.gateway").setLevel(logging.WARNING)  # its debug log holds every message
        intents = discord.Intents(guilds=True, messages=True, reactions=True, message_content=content)
        super().__init__(
            rest.http, self._receive, intents=intents, shard_count=count, shard_ids=shards, max_messages=None
        )
        self._rest = rest
        self._handle = handle
        self._down = set(shards)
        self._pause = pause
        self._next_identify = 0.0
        self._ended = asyncio.Event()

    @property
    def all_live(self) -> bool:
        return not self._down

    async def serve(self, token: str) -> None:
        # In a task of its own, because the SDK swallows a cancellation that arrives while it reconnects.
        async with self:
            await self._rest.sign_in(token)
            connection = asyncio.create_task(self.connect())
            connection.add_done_callback(lambda _: self._ended.set())
            try:
                await self._ended.wait()
                if connection.done():
                    connection.result()
                    raise Unavailable("Discord closed the gateway.")
            finally:
                connection.cancel()
                await self.close()
                await asyncio.gather(connection, return_exceptions=True)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """Wait only as long as Discord asks, where the SDK would always wait five seconds."""
        if not initial:
            await asyncio.sleep(self._next_identify - time.monotonic())
            if not await self._may_identify():
                self._ended.set()
                await asyncio.Future()  # until `serve` cancels the connection
        self._next_identify = time.monotonic() + self._pause

    async def _may_identify(self) -> bool:
        try:
            info = await self._rest.call("GET", "/gateway/bot")
        except PlatformError:
            return False
        return bool(info["session_start_limit"]["remaining"] > IDENTIFY_RESERVE)

    async def on_shard_disconnect(self, shard: int) -> None:
        self._down.add(shard)

    def _receive(self, event: str, raw: Json) -> None:
        if event in {"READY", "RESUMED"}:
            shard = raw["shard"][0] if event == "READY" else resumed_shard(raw)
            self._down.discard(shard)
            log.info("connected", platform="discord", shard=shard, resumed=event == "RESUMED")
        try:
            self._handle(event, raw)
        except Exception:  # if it escaped, the SDK would close every shard
            log.exception("event_unreadable", platform="discord", kind=event)
