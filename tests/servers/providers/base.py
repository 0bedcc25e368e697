"""What the providers' servers share: the script, the key, and the pairing of calls with results."""

import asyncio
import json
import re
import uuid
from collections import deque
from dataclasses import dataclass, field, replace

from aiohttp import web

from tests.servers.model import Call, Fail, Say

KEY = "the-right-key"
INPUT, CACHED, OUTPUT, REASONING = 9000, 600, 50, 20  # the tokens that every answer reports
WRITTEN = 4000  # of the input, to the cache
THOUGHT = "Private musings."


class Invalid(Exception):
    """The provider would answer 400."""


def require(condition, problem):
    if not condition:
        raise Invalid(problem)


def only(fields, allowed):
    extra = set(fields) - set(allowed.split())
    require(not extra, f"Unknown fields: {sorted(extra)}")


@dataclass
class Request:
    """With what the server found in it."""

    body: dict
    headers: dict
    images: list = field(default_factory=list)  # each in base64
    results: list = field(default_factory=list)  # of tools, as text
    waiting: list = field(default_factory=list)  # calls with no result yet

    def answer(self, call, result):
        require(call in self.waiting, "A result has no call.")
        self.waiting.remove(call)
        self.results.append(result if isinstance(result, str) else json.dumps(result))

    def require_results(self):
        require(not self.waiting, "A call has no result.")


class ProviderServer:
    """A subclass gives `read(request)`, which raises Invalid, and `events(words, calls, finish)`."""

    path: str
    options: dict  # the model settings that choose this protocol
    base = ""
    auth = {"Authorization": f"Bearer {KEY}"}  # any one of these headers will do
    query = ()

    def __init__(self):
        self.script, self.requests, self.invalid = deque(), [], []
        self.signatures = {}  # of the tool steps that this server gave, by their first call

    def will(self, *replies):
        """Each is a text, a Say, a Call, a list of Calls, or a Fail."""
        self.script.extend(replies)

    @property
    def settings(self):
        return {"base_url": self.url, "api_key_env": "PROVIDER_KEY", "name": None, **self.options}

    async def __aenter__(self):
        application = web.Application(client_max_size=2**26)
        application.router.add_post(self.path, self._complete)
        application.router.add_get("/v1/models", self._list)
        self._runner = web.AppRunner(
            application, access_log=None, handler_cancellation=True, shutdown_timeout=0.1
        )
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}{self.base}"
        return self

    async def __aexit__(self, *error):
        await self._runner.cleanup()

    def error(self, fail):
        return {"error": {"message": fail.message, "code": fail.code, "type": "invalid_request_error"}}

    def sign(self, calls):
        signature = uuid.uuid4().hex
        if calls:
            self.signatures[self.identify(calls[0])] = signature
        return signature

    def identify(self, call):
        return call.id

    async def _list(self, _):
        return web.json_response({"object": "list", "data": [{"id": "loopback", "object": "model"}]})

    def _reply(self, http, request):
        if not any(http.headers.get(name) == value for name, value in self.auth.items()):
            return Fail(401, "Invalid API key.")
        self.requests.append(request)
        try:
            require(dict(http.query) == dict(self.query), f"Wrong query: {http.query_string}")
            self.read(request)
            request.require_results()
        except Invalid as problem:
            self.invalid.append(str(problem))
            return Fail(400, str(problem))
        return self.script.popleft() if self.script else "Unscripted."

    async def _complete(self, http):
        reply = self._reply(http, Request(await http.json(), http.headers))
        if isinstance(reply, Fail):
            return web.json_response(self.error(reply), status=reply.status, headers=reply.headers)
        calls = [reply] if isinstance(reply, Call) else reply if isinstance(reply, list) else []
        calls = [replace(call, id=call.id or f"call_{uuid.uuid4().hex}") for call in calls]
        say = Say([]) if calls else Say(reply) if isinstance(reply, str) else reply
        words = re.findall(r"\S+\s*|\s+", say.text) if isinstance(say.text, str) else say.text
        await asyncio.sleep(say.delay)
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(http)
        for event in self.events(words, calls, say.finish):
            data = json.dumps(event)
            if say.gate and json.dumps(words[say.before_gate]) in data:
                await say.gate.wait()
            name = f"event: {event['type']}\n" if "type" in event else ""
            await response.write(f"{name}data: {data}\n\n".encode())
        return response
