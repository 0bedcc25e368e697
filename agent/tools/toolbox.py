"""Every configured tool, and which of them a turn is offered."""

import re
from collections.abc import AsyncIterator, Collection, Iterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from langchain_core.tools import BaseTool
from langchain_core.utils.function_calling import convert_to_openai_tool

from agent.context import Offer, Turn
from agent.memory.provenance import FileRef
from agent.prompt.layout import Prompt
from agent.settings import ToolSettings, ToolSetupError
from agent.tools import builtin
from agent.tools.builtin import forget_fact, open_file
from agent.tools.history import read_channel, search_history
from agent.tools.mcp import ToolsByServer, mcp_tools
from agent.tools.own import load_tools
from agent.tools.web import web_tools

_ADDRESS = re.compile(r"://|\.(?<=\w\.)[a-z]{2,}\b")  # led by punctuation, so that the search skips words


class Toolbox:
    def __init__(
        self, ours: Sequence[BaseTool], own: Sequence[BaseTool], mcp: ToolsByServer, settings: ToolSettings
    ) -> None:
        names = [tool.name for tool in (*ours, *own)]
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise ToolSetupError(f"Two tools are named {twice}: rename the one in tools.own.")
        self._ours, self._own, self._mcp, self._settings = ours, own, mcp, settings
        self._offers: dict[str, Offer] = {}

    def offer(self, allowed: Collection[str] | None, *, facts: bool) -> dict[str, Offer]:
        """Return the tools for one turn. `allowed` names tools or MCP servers; None allows all."""
        offers: dict[str, Offer] = {}
        for tool, names, built_in in self._all():
            if (allowed is None or not names.isdisjoint(allowed)) and (
                facts or tool.name not in builtin.FACTS
            ):
                offers.setdefault(tool.name, self._offer(tool, names, built_in=built_in))
        return offers

    def needs_admin(self, tool: str) -> bool:
        """Whether only an admin may approve a tool. One whose server is away may be listed, so it counts."""
        offer = self.offer(None, facts=True).get(tool)
        return offer.needs_admin if offer else bool(self._settings.admin_approval)

    def _all(self) -> Iterator[tuple[BaseTool, set[str], bool]]:
        yield from ((tool, {tool.name}, True) for tool in self._ours)
        yield from ((tool, {tool.name}, False) for tool in self._own)
        for server, tools in self._mcp().items():
            yield from ((tool, {tool.name, server}, False) for tool in tools)

    def _offer(self, tool: BaseTool, names: set[str], *, built_in: bool) -> Offer:
        """Return a tool's offer, which is cached because making a schema is slow."""
        known = self._offers.get(tool.name)
        if known is None or known.tool is not tool:
            schema = _shortened(convert_to_openai_tool(tool)) if built_in else convert_to_openai_tool(tool)
            needs_admin = not names.isdisjoint(self._settings.admin_approval)
            trusted = not needs_admin and (built_in or not names.isdisjoint(self._settings.trusted))
            known = self._offers[tool.name] = Offer(tool, schema, trusted, needs_admin)
        return known


def _shortened(schema: dict[str, Any]) -> dict[str, Any]:
    """Drop each optional parameter's default and null type from a schema, to save tokens."""
    for parameter in schema["function"]["parameters"]["properties"].values():
        parameter.pop("default", None)
        parameter.update(parameter.pop("anyOf", [{}])[0])
    return schema


@asynccontextmanager
async def open_toolbox(
    settings: ToolSettings, tavily_key: str | None, folder: Path
) -> AsyncIterator[Toolbox]:
    own = load_tools(settings.own, folder)
    async with web_tools(settings, tavily_key) as web, mcp_tools(settings.mcp_servers, folder) as by_server:
        yield Toolbox([*builtin.TOOLS, *web], own, by_server, settings)


async def useful_tools(turn: Turn, prompt: Prompt) -> set[str]:
    """Choose which tools the model is told of, since their schemas are most of a small request.

    They are those that can do something now, and those that the conversation has been offered already.
    A provider caches a prompt from its tools on, so the list only grows until the window is next cut.
    """
    if turn.offers_all:
        return set(turn.tools)
    names = set(turn.tools).difference(turn.idle)
    if not (unknown := names - turn.outcome.offered):
        return names | turn.outcome.offered
    texts = [
        prompt.summary,
        prompt.sources,
        *prompt.notes,
        *(one.text for one in (*prompt.window, prompt.question, *prompt.steps)),
    ]
    has_past = search_history.name not in unknown or await turn.host.can_search(prompt.window_start)
    shows_file = any(isinstance(parts[0].ref, FileRef) for parts in turn.outcome.citations.given.values())
    can_act = {
        search_history.name: has_past,
        read_channel.name: has_past or bool(turn.place),
        forget_fact.name: bool(turn.outcome.facts),
        open_file.name: shows_file or any("[Attached" in text for text in texts),
        "read_page": "read_page" in unknown and any(map(_ADDRESS.search, texts)),
    }
    return {name for name in names if can_act.get(name, True)} | turn.outcome.offered
