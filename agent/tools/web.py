"""The `web_search` tool, through Tavily or SearXNG, and the `read_page` tool.

A result's artifact lists the sources to print under the answer.
"""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any

import aiohttp
import structlog
from langchain_core.tools import BaseTool, ToolException, tool
from yarl import URL

from adapters.text import storable
from agent.files.documents import one_line
from agent.models.call import NOTHING_FOUND
from agent.settings import ToolSettings
from agent.tools.pages import TooLarge, fetch_page, read_body, web_url

log = structlog.get_logger()

TAVILY_REFUSALS = {
    400: "Tavily refused the query, so try a shorter one.",
    401: "Tavily refused the key. The operator must check TAVILY_API_KEY.",
    429: "Tavily is getting too many requests, so try again in a minute.",
    432: "The Tavily plan's searches are used up. The operator must raise the limit.",
    433: "Tavily's pay-as-you-go limit is reached. The operator must raise it.",
}
SEARXNG_REFUSALS = {
    403: "SearXNG refuses JSON. The operator must add json to search.formats in its settings.yml.",
    429: "SearXNG's limiter refused the search. The operator must turn it off or let the bot's address pass.",
}

Sourced = tuple[str, dict[str, list[dict[str, str]]]]


@dataclass(frozen=True)
class Hit:
    title: str
    url: str
    snippet: str


@dataclass(frozen=True)
class SearchEngine:
    """Searches with Tavily or SearXNG. Their answers have one shape, so only the requests differ."""

    session: aiohttp.ClientSession
    settings: ToolSettings
    tavily_key: str | None = field(repr=False)

    async def search(self, query: str) -> list[Hit]:
        reply = await (self._searxng(query) if self.settings.searxng_url else self._tavily(query))
        hits = [hit for result in reply["results"] if (hit := _hit(result))]
        if not hits and reply.get("unresponsive_engines"):  # SearXNG answers 200 even when all have failed
            raise _failure(
                "Nothing was found, but some of SearXNG's engines did not answer. Try again later."
            )
        return hits[: self.settings.search_results]

    async def _tavily(self, query: str) -> dict[str, Any]:
        return await self._ask(
            "POST",
            self.settings.tavily_url,
            TAVILY_REFUSALS,
            json={"query": query, "max_results": self.settings.search_results},
            headers={"Authorization": f"Bearer {self.tavily_key}"},
        )

    async def _searxng(self, query: str) -> dict[str, Any]:
        assert self.settings.searxng_url
        params = {"q": query, "format": "json"}
        return await self._ask("GET", self.settings.searxng_url, SEARXNG_REFUSALS, params=params)

    async def _ask(self, method: str, base: str, refusals: dict[int, str], **request: Any) -> dict[str, Any]:
        url = URL(base.removesuffix("/search")) / "search"
        try:
            # SearXNG answers a query like "!!w cats" with a redirect to another site.
            async with self.session.request(method, url, allow_redirects=False, **request) as response:
                if response.status != 200:
                    other = f"The search service answered with HTTP status {response.status}."
                    raise _failure(refusals.get(response.status, other))
                reply = json.loads(await read_body(response, self.settings.page_max_bytes, any_type=True))
        except (ValueError, RecursionError, TooLarge):
            reply = None
        except (aiohttp.ClientError, TimeoutError):
            raise _failure("The search service could not be reached.") from None
        if not isinstance(reply, dict) or not isinstance(reply.get("results"), list):
            raise _failure(
                "The reply holds no search results. The operator must check the service's address."
            )
        return reply


def _hit(result: dict[str, Any]) -> Hit | None:
    try:
        url = str(web_url(result.get("url") or ""))
    except ToolException:  # a magnet link, or an answer with no page
        return None
    return Hit(one_line(result.get("title") or url, 200), url, one_line(result.get("content") or "", 1000))


def _failure(sentence: str) -> ToolException:
    """Make the error for the model, and log it, because the operator is seldom in the conversation."""
    log.warning("search_failed", reason=sentence)
    return ToolException(sentence)


@asynccontextmanager
async def web_tools(settings: ToolSettings, tavily_key: str | None) -> AsyncIterator[list[BaseTool]]:
    # A cookie would let the search service link one person's query to the next.
    async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as session:
        tools = []
        if settings.searxng_url or tavily_key:
            tools.append(_search_tool(SearchEngine(session, settings, tavily_key)))
        if settings.read_pages:
            tools.append(_page_tool(settings))
        yield tools


def _search_tool(engine: SearchEngine) -> BaseTool:
    @tool(response_format="content_and_artifact")
    async def web_search(query: str) -> Sourced:
        """Search the web."""
        if not (query := storable(query).strip()):
            raise ToolException("Give some words to search for.")
        hits = await engine.search(query)
        text = "\n\n".join(f"{hit.title}\n{hit.url}\n{hit.snippet}".strip() for hit in hits)
        sources = [{"title": hit.title, "url": hit.url} for hit in hits]
        return text or NOTHING_FOUND, {"sources": sources}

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
