"""The gateway: sessions, intents, shards, resuming and the daily count of identifies."""

import asyncio
import secrets
import time
from collections import deque
from contextlib import suppress

import orjson
from aiohttp import WSMsgType, web

from tests.servers.discord import payloads, world

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
DAY = 86_400


class Link:
    """One socket. Frames are queued, so that a slow or vanished client holds nobody up."""

    def __init__(self, socket, transport):
        self.socket, self.transport = socket, transport
        self.session = None
        self._frames = asyncio.Queue()

    def send(self, frame):
        self._frames.put_nowait(frame)

    async def pump(self):
        with suppress(ConnectionError):
            while True:
                await self.socket.send_frame(orjson.dumps(await self._frames.get()), WSMsgType.TEXT)


class Session:
    def __init__(self, link, intents, shard):
        self.id = secrets.token_hex(8)
        self.link, self.intents, self.shard = link, intents, shard
        self.sequence = 0
        self.backlog = deque(maxlen=200)

    def covers(self, guild):
        number, count = self.shard
        return number == ((int(guild.id) >> 22) % count if guild else 0)

    def dispatch(self, event, data):
        self.sequence += 1
        self.backlog.append({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        if self.link:
            self.link.send(self.backlog[-1])


class Gateway:
    def __init__(self, server):
        self.server = server
        self.links, self.sessions = set(), {}
        self.identifies = 0
        self.ration(1000, DAY)

    def ration(self, identifies, seconds):
        """Leave this many identifies until the count is reset, so many seconds from now."""
        self._remaining, self._reset_at = identifies, time.time() + seconds

    def start_limit(self):
        if time.time() >= self._reset_at:
            self.ration(1000, DAY)
        reset_after = int((self._reset_at - time.time()) * 1000) + 1
        return {
            "total": 1000,
            "remaining": self._remaining,
            "reset_after": reset_after,
            "max_concurrency": 16,
        }

    def emit(self, event, guild, data, intent=world.GUILDS):
        """Send to every session that should see it. `data` may be a function of the session's intents."""
        if guild and not (guild.joined and guild.available):
            return
        for session in self.sessions.values():
            if session.intents & intent == intent and session.covers(guild):
                session.dispatch(event, data(session.intents) if callable(data) else data)

    def cut(self, *, resumable):
        for session in self.sessions.values():
            session.link = None
        if not resumable:
            self.sessions.clear()
        for link in self.links:
            link.transport.abort()

    async def close(self, code):
        await asyncio.gather(*(link.socket.close(code=code) for link in self.links))

    async def serve(self, request):
        socket = web.WebSocketResponse(compress=False, timeout=1)
        with suppress(ConnectionError):
            await socket.prepare(request)
            await self._talk(Link(socket, request.transport))
        return socket

    async def _talk(self, link):
        self.links.add(link)
        pump = asyncio.create_task(link.pump())
        link.send({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
        try:
            async for frame in link.socket:
                if frame.type is WSMsgType.TEXT:
                    await self._answer(link, orjson.loads(frame.data))
        finally:
            pump.cancel()
            self.links.discard(link)
            if link.session and link.session.link is link:
                del self.sessions[link.session.id]

    async def _answer(self, link, frame):
        if frame["op"] == HEARTBEAT:
            # discord.py notes the time of a beat after sending it, and takes an instant ack for a long lag.
            asyncio.get_running_loop().call_later(0.05, link.send, {"op": HEARTBEAT_ACK})
        elif frame["op"] == RESUME:
            self._resume(link, frame["d"])
        elif frame["op"] == IDENTIFY:
            self.identifies += 1
            self._remaining -= 1
            if code := self._objection(frame["d"]):
                await link.socket.close(code=code)
            else:
                self._identify(link, frame["d"])

    def _objection(self, data):
        if data["token"] != self.server.token:
            return 4004
        if data["intents"] & world.MESSAGE_CONTENT and not self.server.content_intent:
            return 4014
        number, count = data.get("shard", (0, 1))
        return None if 0 <= number < count else 4010

    def _identify(self, link, data):
        server = self.server
        session = link.session = Session(link, data["intents"], data.get("shard", [0, 1]))
        self.sessions[session.id] = session
        guilds = [guild for guild in server.guilds.values() if guild.joined and session.covers(guild)]
        ready = {
            "v": 10,
            "user": payloads.user(server.me),
            "session_id": session.id,
            "resume_gateway_url": server.settings["gateway_url"],
            "guilds": [{"id": guild.id, "unavailable": True} for guild in guilds],
            "shard": session.shard,
            "application": payloads.application(server),
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            if guild.available:
                session.dispatch("GUILD_CREATE", payloads.whole_guild(server, guild) | {"unavailable": False})

    def _resume(self, link, data):
        session = self.sessions.get(data["session_id"])
        if session is None or session.backlog[0]["s"] > (data["seq"] or 0) + 1:
            self.sessions.pop(data["session_id"], None)
            link.send({"op": INVALID_SESSION, "d": False})
            return
        link.session, session.link = session, link
        for frame in session.backlog:
            if frame["s"] > (data["seq"] or 0):
                link.send(frame)
        session.dispatch("RESUMED", {})
