"""The `web_search` and `read_page` tools. Their artifact lists the sources to print under the answer."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import aiohttp
from langchain_core.tools import BaseTool, ToolException, tool

from adapters.text import storable
from agent.tools.pages import fetch_page
from agent.tools.search import Engine
from agent.tools.settings import ToolSettings

Sourced = tuple[str, dict[str, list[dict[str, str]]]]


@asynccontextmanager
async def web_tools(settings: ToolSettings, tavily_key: str | None) -> AsyncIterator[list[BaseTool]]:
    # A cookie would let the search service link one person's query to the next.
    async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as session:
        tools = []
        if settings.searxng_url or tavily_key:
            tools.append(_search_tool(Engine(session, settings, tavily_key)))
        if settings.read_pages:
            tools.append(_page_tool(settings))
        yield tools


def _search_tool(engine: Engine) -> BaseTool:
    @tool(response_format="content_and_artifact")
    async def web_search(query: str) -> Sourced:
        """Search the web."""
        if not (query := storable(query).strip()):
            raise ToolException("Give some words to search for.")
        hits = await engine.search(query)
        text = "\n\n".join(f"{hit.title}\n{hit.url}\n{hit.snippet}".strip() for hit in hits)
        sources = [{"title": hit.title, "url": hit.url} for hit in hits]
        return text or "Nothing was found.", {"sources": sources}

    return web_search


def _page_tool(settings: ToolSettings) -> BaseTool:
    @tool(response_format="content_and_artifact")
    async def read_page(url: str) -> Sourced:
        """Read a web page or PDF. Copy its url exactly."""
        found_at, page = await fetch_page(url, settings)
        title = page.title or str(found_at)
        heading = f"{title} (only {page.cut_to})" if page.cut_to else title
        heading += f" (left out: {'; '.join(page.left_out)})" if page.left_out else ""
        return f"{heading}\n\n{page.text}", {"sources": [{"title": title, "url": str(found_at)}]}

    return read_page
