"""One connection to an MCP server. Only this file uses the `mcp` extra, and it is imported on demand."""

import json
import logging
import math
import os
import re
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import anyio
import httpx2
from langchain_core.tools import ToolException
from mcp import Client, MCPError, StdioServerParameters, stdio_client, types
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.exceptions import ConnectionClosedError, SessionNotFoundError

from adapters.text import storable
from agent.settings import McpServer, ToolSetupError

ANSWER_SECONDS = 60.0  # npx and uvx download a server when they first start it
HEARTBEAT_SECONDS = 60.0
_VARIABLE = re.compile(r"\$\{(\w+)\}")


@dataclass(frozen=True)
class ToolSpec:
    name: str
    description: str
    schema: dict[str, Any]


class Connection:
    def __init__(self, server: McpServer, folder: Path) -> None:
        self._server = server
        self._folder = folder
        self._client: Client | None = None
        self._calls = 0
        self._http_status = 0
        self._refresh = anyio.Event()
        # Task.cancel() would interrupt the SDK while it ends the child process; a cancel scope does not.
        self._lifetime = anyio.CancelScope()

    async def run(self, on_tools: Callable[[list[ToolSpec]], None]) -> None:
        """Stay connected until `close`, passing on each list of tools. A failure raises ToolSetupError."""
        _quiet_libraries()
        try:
            with self._lifetime, anyio.fail_after(ANSWER_SECONDS) as timeout:
                async with self._connect() as self._client:
                    while True:
                        on_tools(await _list_tools(self._client))
                        timeout.deadline = math.inf
                        await self._wait_for_refresh()
                        timeout.deadline = anyio.current_time() + ANSWER_SECONDS
        except Exception as error:
            raise ToolSetupError(_explain(error, self._server, self._http_status)) from None

    def close(self) -> None:
        self._lifetime.cancel()

    async def call(self, tool: str, arguments: dict[str, Any]) -> str:
        assert self._client
        self._calls += 1
        try:
            # The session's call, unlike the client's, is never resent.
            result = await self._client.session.call_tool(tool, arguments)
        except (ConnectionClosedError, SessionNotFoundError):
            self._refresh.set()
            raise ToolException(
                "The connection to the tool's server was lost. The call may have run, so do not repeat it."
            ) from None
        except MCPError as error:
            self._refresh.set()
            raise ToolException(_refusal(error, self._server)) from None
        finally:
            self._calls -= 1
        if result.is_error:
            raise ToolException(_text(result))
        return _text(result)

    async def _wait_for_refresh(self) -> None:
        """Wait until the tool list may have changed, or a heartbeat is due.

        Heartbeats are skipped during a call, because a busy server may be unable to answer.
        """
        while True:
            with anyio.move_on_after(HEARTBEAT_SECONDS):
                await self._refresh.wait()
            if self._refresh.is_set() or not self._calls:
                self._refresh = anyio.Event()
                return

    @asynccontextmanager
    async def _connect(self) -> AsyncIterator[Client]:
        async with AsyncExitStack() as stack:
            try:
                client = await stack.enter_async_context(self._new_client("auto"))
            except* MCPError:
                if self._server.url:
                    raise
                # Servers on early SDKs exit at `server/discover`, so start again with `initialize`.
                client = await stack.enter_async_context(self._new_client("legacy"))
            tasks = await stack.enter_async_context(anyio.create_task_group())
            tasks.start_soon(self._subscribe, client)
            yield client
            tasks.cancel_scope.cancel()

    def _new_client(self, mode: str) -> Client:
        transport = self._http() if self._server.url else self._stdio()
        return Client(
            transport, mode=mode, cache=None, message_handler=self._notified, validate_tool_results=False
        )

    async def _notified(self, message: object) -> None:
        if isinstance(message, types.ToolListChangedNotification):
            self._refresh.set()

    async def _subscribe(self, client: Client) -> None:
        """Ask to hear of changes to the tools, as newer servers need. Older ones refuse, but tell anyway."""
        with suppress(MCPError, RuntimeError):
            async with client.listen(tools_list_changed=True) as changes:
                self._refresh.set()
                async for _ in changes:
                    self._refresh.set()
        self._refresh.set()

    @asynccontextmanager
    async def _stdio(self) -> AsyncIterator[Any]:
        # The SDK adds only harmless variables, such as PATH and HOME, to those given here.
        program = StdioServerParameters(
            command=str(self._server.command),
            args=self._server.args,
            env={name: _expand(value) for name, value in self._server.env.items()},
            cwd=self._folder / (self._server.cwd or ""),
        )
        sink, source = anyio.create_memory_object_stream[Any]()
        # A server's stderr can hold its keys and people's messages.
        with Path(os.devnull).open("w") as nowhere, sink, source:  # noqa: ASYNC230
            async with stdio_client(program, nowhere) as (read, write), anyio.create_task_group() as tasks:
                tasks.start_soon(self._relay, read, sink)
                yield source, write
                tasks.cancel_scope.cancel()

    async def _relay(self, read: Any, sink: Any) -> None:
        """Pass on the child's output and notice its end, since the SDK is silent when an idle child exits."""
        with sink, suppress(anyio.BrokenResourceError):
            async for message in read:
                await sink.send(message)
        self._refresh.set()

    @asynccontextmanager
    async def _http(self) -> AsyncIterator[Any]:
        url = _expand(str(self._server.url))
        http = httpx2.AsyncClient(
            headers={name: _expand(value) for name, value in self._server.headers.items()},
            timeout=httpx2.Timeout(ANSWER_SECONDS, read=None),  # a stream of announcements is mostly silent
            event_hooks={"response": [self._note_status]},
        )
        transport = streamable_http_client(url, http_client=http, keep_open_on_network_error=True)
        async with http, transport as streams:
            yield streams

    async def _note_status(self, response: httpx2.Response) -> None:
        """Keep the last HTTP status, since the SDK's errors do not tell a wrong key from a wrong address."""
        if response.request.method == "POST":
            self._http_status = response.status_code


async def _list_tools(client: Client) -> list[ToolSpec]:
    page = await client.list_tools()
    tools = list(page.tools)
    while page.next_cursor:
        page = await client.list_tools(cursor=page.next_cursor)
        tools += page.tools
    by_name = {tool.name: tool for tool in tools}
    return [
        ToolSpec(name, tool.description or "", tool.input_schema) for name, tool in sorted(by_name.items())
    ]


def _text(result: types.CallToolResult) -> str:
    texts, structure = [_block_text(block) for block in result.content], result.structured_content
    if structure is not None and not _says_the_same(texts, structure):
        texts.append(json.dumps(structure, ensure_ascii=False))
    return storable("\n".join(texts)) or "The tool gave no text."


def _says_the_same(texts: list[str], structure: object) -> bool:
    """Whether the texts only repeat the structure. The SDK's servers put a value or list under `result`."""
    parsed = [_parsed(text) for text in texts]
    readings = [*texts, *parsed, texts, parsed] if texts else []
    return any(structure in (reading, {"result": reading}) for reading in readings)


def _parsed(text: str) -> object:
    try:
        return json.loads(text)
    except ValueError:
        return text


def _refusal(error: MCPError, server: McpServer) -> str:
    """Give the model the server's reason, so it can correct its call, with addresses and keys hidden."""
    details = "" if error.data in (None, "") else json.dumps(error.data, ensure_ascii=False)
    reason = f"{error.message} {details}".strip()
    for secret in sorted(_secrets(server), key=len, reverse=True):
        reason = reason.replace(secret, "[hidden]")
    return storable(f"The tool's server refused the call with error {error.code}: {reason}")


def _secrets(server: McpServer) -> set[str]:
    """Collect what may be secret: variables' values, and each longer word of the server's settings."""
    written = [server.url or "", *server.headers.values(), *server.env.values()]
    filled = {os.environ[name] for text in written for name in _VARIABLE.findall(text)}
    given = [*map(_expand, written), *server.args]
    words = {word for text in given for word in (text, *re.split(r"[\s/?&=:@]", text))}
    return {text for text in filled if len(text) >= 4} | {word for word in words if len(word) >= 8}


def _block_text(block: types.ContentBlock) -> str:
    match block:
        case types.TextContent():
            return block.text
        case types.EmbeddedResource(resource=types.TextResourceContents() as resource):
            return resource.text
        case types.ResourceLink():
            return f"{block.name}: {block.uri}"
    return f"[{block.type} left out]"


def _expand(text: str) -> str:
    try:
        return _VARIABLE.sub(lambda match: os.environ[match[1]], text)
    except KeyError as error:
        raise ToolSetupError(f"{error.args[0]} is not set. Add it to .env or the environment.") from None


def _explain(error: BaseException, server: McpServer, http_status: int) -> str:
    """State a failure's cause and fix. An SDK error's own text is left out, since it can quote a secret."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error, ToolSetupError):
        return str(error)
    if server.url:
        return _explain_http(error, http_status)
    if isinstance(error, TimeoutError):
        return "The server does not answer. Check that its command starts an MCP server on stdio."
    if isinstance(error, OSError):
        return f"The server cannot be started ({error.strerror}). Check its command and cwd, and the PATH."
    return "The server exited or failed to list its tools. Run its command in a terminal to see why."


def _explain_http(error: BaseException, status: int) -> str:
    if status in (401, 403):
        return f"The server refuses access (HTTP {status}). Check the key in its headers."
    if status >= 300:
        return f"The server answers HTTP {status}. Check that url is its streamable HTTP address, often /mcp."
    cause = type(error.__cause__ or error).__name__
    return f"No MCP server answers at its url ({cause}). Check the address, and that the server is running."


def _quiet_libraries() -> None:
    """Silence loggers that print whole messages, and URLs that can hold keys, on every retry."""
    for name in ("mcp", "client"):  # the second is the SDK's session
        logging.getLogger(name).setLevel(logging.CRITICAL)
    logging.getLogger("httpx2").setLevel(logging.WARNING)
