"""Tools from MCP servers: keeps each server connected, and offers its tools while it is."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any

import structlog
from langchain_core.tools import BaseTool, ToolException
from langchain_core.utils.function_calling import convert_to_openai_tool
from tenacity import AsyncRetrying, retry_if_result, wait_exponential

from agent.settings import McpServer, ToolSetupError
from agent.tools.names import qualified

if TYPE_CHECKING:
    from agent.tools.mcp_client import Connection, ToolSpec

log = structlog.get_logger()

START_SECONDS = 5.0  # a slower server joins when it is ready
FIRST_RETRY_SECONDS = 0.5
LAST_RETRY_SECONDS = 60.0  # the longest pause; a connection that lasts longer resets the backoff

ToolsByServer = Callable[[], Mapping[str, list[BaseTool]]]


class McpTool(BaseTool):
    """A tool of an MCP server. A StructuredTool would not pass on an argument called `config`."""

    send: Callable[[dict[str, Any]], Awaitable[str]]

    async def _arun(self, /, **arguments: Any) -> str:
        return await self.send(arguments)

    def _run(self, /, **arguments: Any) -> str:
        raise NotImplementedError("MCP tools are async: use ainvoke")


class _Link:
    """Keeps one server connected, and holds its tools across connections."""

    def __init__(self, name: str, server: McpServer, folder: Path) -> None:
        self.name = name
        self.tools: list[BaseTool] = []
        self.is_up = False
        self.tried = asyncio.Event()
        self._new_connection = partial(_connection, server, folder)
        self._connection = self._new_connection()
        self._specs: list[ToolSpec] = []
        self._logged: set[str] = set()  # errors already logged during this outage
        self._stopped = asyncio.Event()

    async def keep_connected(self) -> None:
        retrying = AsyncRetrying(
            retry=retry_if_result(lambda uptime: uptime <= LAST_RETRY_SECONDS and not self._stopped.is_set()),
            wait=wait_exponential(FIRST_RETRY_SECONDS, max=LAST_RETRY_SECONDS),
            sleep=self._pause,
        )
        while not self._stopped.is_set():
            await retrying(self._connect_once)
            await self._pause(FIRST_RETRY_SECONDS)

    def stop(self) -> None:
        self._stopped.set()
        self._connection.close()

    async def _pause(self, seconds: float) -> None:
        await _wait_for([self._stopped], seconds)

    async def _connect_once(self) -> float:
        """Stay connected for as long as possible, and return how many seconds that was."""
        if self._stopped.is_set():
            return 0
        began = monotonic()
        try:
            await self._connection.run(self._on_tools)
        except ToolSetupError as error:
            if str(error) not in self._logged:
                self._logged.add(str(error))
                log.warning("mcp_server_down", server=self.name, reason=str(error))
        finally:
            self.is_up = False
            self.tried.set()
        self._connection = self._new_connection()  # each can run only once
        return monotonic() - began

    def _on_tools(self, specs: list["ToolSpec"]) -> None:
        if specs != self._specs:
            self._specs = specs
            self.tools = [tool for spec in specs if (tool := self._tool(spec))]
        if not self.is_up:
            log.info("mcp_server_up", server=self.name, tools=len(self.tools))
        self.is_up = True
        self._logged.clear()
        self.tried.set()

    def _tool(self, spec: "ToolSpec") -> BaseTool | None:
        tool = McpTool(
            name=qualified(self.name, spec.name),
            description=spec.description,
            args_schema={"type": "object", "properties": {}, **spec.schema},
            send=partial(self._call, spec.name),
        )
        try:
            convert_to_openai_tool(tool)
        except Exception:  # offered to the model, it would fail every turn
            log.warning("mcp_tool_schema_invalid", server=self.name, tool=tool.name)
            return None
        return tool

    async def _call(self, tool: str, arguments: dict[str, Any]) -> str:
        if not self.is_up:
            raise ToolException(f"The {self.name} server is not connected, so the call was not sent.")
        return await self._connection.call(tool, arguments)


@asynccontextmanager
async def mcp_tools(servers: Mapping[str, McpServer], folder: Path) -> AsyncIterator[ToolsByServer]:
    """Keep the servers connected, and yield a function that lists the tools of those that are up.

    The tools stay the same objects until a server's list changes.
    """
    links = [_Link(name, server, folder) for name, server in servers.items()]
    # Not a TaskGroup, which would wrap the caller's own exceptions in a group.
    tasks = [asyncio.create_task(link.keep_connected()) for link in links]
    try:
        await _wait_for([link.tried for link in links], START_SECONDS)
        for link in links:
            if not link.tried.is_set():
                log.warning("mcp_server_slow", server=link.name)
        yield lambda: {link.name: link.tools for link in links if link.is_up}
    finally:
        for link in links:
            link.stop()
        await asyncio.gather(*tasks)


async def check_server(server: McpServer, folder: Path) -> int:
    """Connect once, and count the server's tools. Raises ToolSetupError."""
    connection = _connection(server, folder)
    found: list[ToolSpec] = []

    def on_tools(specs: list["ToolSpec"]) -> None:
        found[:] = specs
        connection.close()

    await connection.run(on_tools)
    return len(found)


def _connection(server: McpServer, folder: Path) -> "Connection":
    try:
        from agent.tools.mcp_client import Connection
    except ImportError as error:
        raise ToolSetupError(
            'MCP servers need an extra: run pip install ".[mcp]" in the checkout.'
        ) from error
    return Connection(server, folder)


async def _wait_for(events: list[asyncio.Event], seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            for event in events:
                await event.wait()
