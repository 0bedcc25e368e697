import asyncio
import gzip
import json
import socket

import pytest
from aiohttp import web
from langchain_core.tools import ToolException
from langchain_core.utils.function_calling import convert_to_openai_tool

from agent.settings import ToolSettings
from agent.tools.web import web_tools
from tests.agent.samples import pdf
from tests.servers.search import RESULTS, Searxng, Tavily
from tests.servers.web import Site


@pytest.fixture
async def site():
    async with Site() as site:
        yield site


async def call(name, arguments, key=None, **settings):
    async with web_tools(ToolSettings(**settings), key) as tools:
        (tool,) = (tool for tool in tools if tool.name == name)
        return await tool.ainvoke({"type": "tool_call", "id": "1", "name": name, "args": arguments})


async def read(url, allowed=("127.0.0.1",), **settings):
    return await call("read_page", {"url": url}, allowed_addresses=allowed, **settings)


async def search(server, query="tides", key=Tavily.key, **settings):
    address = {"tavily_url" if isinstance(server, Tavily) else "searxng_url": server.url}
    return await call("web_search", {"query": query}, key, **address, **settings)


@pytest.mark.parametrize(
    ("settings", "key", "names"),
    [
        ({}, None, ["read_page"]),
        ({"read_pages": False}, "", []),
        ({}, "key", ["web_search", "read_page"]),
        ({"searxng_url": "http://127.0.0.1/", "read_pages": False}, None, ["web_search"]),
    ],
)
async def test_only_configured_tools_are_offered_with_short_schemas(settings, key, names):
    async with web_tools(ToolSettings(**settings), key) as tools:
        assert [tool.name for tool in tools] == names
        assert all(len(json.dumps(convert_to_openai_tool(tool))) < 250 for tool in tools)


@pytest.mark.parametrize("service", [Tavily, Searxng])
async def test_a_search_gives_text_and_sources(service):
    async with service() as server:
        result = await search(server, "marés & c++ #1", search_results=1)
    assert server.queries == ["marés & c++ #1"]
    assert result.content == "Tides in Porto\nhttps://tides.example/porto\nHigh tide is at 14:05."
    assert result.artifact == {"sources": [{"title": "Tides in Porto", "url": RESULTS[0]["url"]}]}


async def test_odd_results_are_tidied_or_dropped():
    odd = [{"url": "magnet:?xt=1"}, {"url": None}, {"url": "https://a.example/b c", "title": "A\n\0\ud800"}]
    async with Searxng(odd) as server:
        result = await search(server)
    assert result.artifact == {"sources": [{"title": "A \ufffd", "url": "https://a.example/b%20c"}]}


@pytest.mark.parametrize(
    ("service", "state", "said"),
    [
        (Tavily, {"key": "another"}, "TAVILY_API_KEY"),
        (Tavily, {"fail_with": 429}, "too many requests"),
        (Tavily, {"fail_with": 432}, "used up"),
        (Tavily, {"fail_with": 433}, "pay-as-you-go"),
        (Tavily, {"fail_with": 500}, "status 500"),
        (Searxng, {"formats": ["html"]}, "search.formats"),
        (Searxng, {"fail_with": 429}, "limiter"),
        (Searxng, {"results": [], "unresponsive_engines": [["brave", "CAPTCHA"]]}, "did not answer"),
    ],
)
async def test_a_failed_search_names_its_cause(service, state, said):
    async with service() as server:
        vars(server).update(state)
        with pytest.raises(ToolException, match=said):
            await search(server)


async def test_finding_nothing_is_no_failure():
    async with Tavily([]) as server:
        assert (await search(server)).content == "Nothing was found."


async def test_an_address_that_is_not_a_search_service_is_never_sent_the_tavily_key(site):
    site.page("/search", b"<h1>Welcome</h1>")
    with pytest.raises(ToolException, match="check the service's address"):
        await search(site)
    assert "Authorization" not in site.requests[0].headers


async def test_a_page_is_read_without_its_furniture_and_cited_where_it_was_found(site):
    text = "A maré sobe às 14:05, and the harbour stays open until the evening. " * 5
    url = site.article("/tides", "Tides &amp; times", text)
    result = await read(site.redirect("/old", "tides"))
    assert result.content == f"Tides & times\n\n{text.strip()}"
    assert result.artifact == {"sources": [{"title": "Tides & times", "url": url}]}


@pytest.mark.parametrize(
    ("media_type", "body", "text"),
    [
        ("text/plain; charset=latin-1", "café".encode("latin-1"), "café"),
        ("application/json", b'{"a": 1}', '{"a": 1}'),
        (
            "text/html",
            "<html><meta charset=gbk><body><p>我的猫叫豆豆</p></body></html>".encode("gbk"),
            "豆豆",
        ),
        ("application/octet-stream", pdf("One", "Two", title="Plan"), "Plan (only the first 1 of 2 pages)"),
    ],
    ids=["text", "json", "meta charset", "pdf"],
)
async def test_kinds_of_page(site, media_type, body, text):
    assert text in (await read(site.page("/", body, media_type), page_max_pdf_pages=1)).content


@pytest.mark.parametrize(
    ("page", "said"),
    [
        ({"status": 404}, "status 404"),
        ({"status": 302}, "status 302"),
        ({"status": 302, "Location": "/"}, "more than 5 times"),
        ({"status": 302, "Location": "data:text/plain,hello"}, "Only a full http"),
        ({"media_type": "video/mp4"}, "is video/mp4"),
        ({"body": b"<html><body><script>app()</script></body></html>"}, "need a browser"),
        ({"body": b"x" * 2001}, "limit of 2 kB"),
        ({"body": gzip.compress(b"x" * 1_000_000), "Content-Encoding": "gzip"}, "limit of 2 kB"),
        ({"body": b"not gzip", "Content-Encoding": "gzip"}, "broken"),
    ],
)
async def test_pages_that_cannot_be_read(site, page, said):
    with pytest.raises(ToolException, match=said):
        await read(site.page("/", **page), page_max_bytes=2000)


async def test_a_page_that_never_ends(site):
    async def stall(request):
        await web.StreamResponse().prepare(request)
        await asyncio.Event().wait()

    site.handlers["/"] = stall
    with pytest.raises(ToolException, match="took over"):
        await read(site.url, page_timeout=0.05)


@pytest.mark.parametrize("url", ["", "/page", "ftp://{}/", "http://", "http://[{}", "http://me:pw@{}/"])
async def test_addresses_that_are_not_pages(site, url):
    with pytest.raises(ToolException, match="be read"):
        await read(url.format(f"127.0.0.1:{site.port}"))
    assert not site.requests


@pytest.mark.parametrize(
    "host", ["127.0.0.1", "localhost", "127.1", "2130706433", "0x7f.0.0.1", "0177.0.0.1", "[::ffff:7f00:1]"]
)
async def test_our_own_server_is_refused_however_it_is_spelt(site, host):
    with pytest.raises(ToolException, match="not on the public internet"):
        await read(f"http://{host}:{site.port}/", allowed=[])
    assert not site.requests


async def test_a_listed_host_cannot_redirect_to_an_unlisted_one(site):
    site.redirect("/", site.page("/admin", b"secret", "text/plain"))
    with pytest.raises(ToolException, match="not on the public internet"):
        await read(f"http://localhost:{site.port}/", allowed=["localhost"])
    assert [request.path for request in site.requests] == ["/"]


async def test_a_host_is_looked_up_once_so_it_cannot_change_after_the_check(site, monkeypatch):
    asked, look_up = [], socket.getaddrinfo

    def our_name_server(host, *args, **options):
        asked.append(host)
        return look_up("127.0.0.1", *args, **options)

    monkeypatch.setattr(socket, "getaddrinfo", our_name_server)
    site.page("/", b"hello", "text/plain")
    await read(f"http://wiki.test:{site.port}/")
    assert asked == ["wiki.test"]
    assert site.requests[0].host == f"wiki.test:{site.port}"


async def test_no_proxy_and_no_cookie_is_used(site, monkeypatch):
    site.redirect("/", "/next", **{"Set-Cookie": "seen=1"})
    site.page("/next", b"hello", "text/plain")
    async with Site() as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        monkeypatch.setenv("no_proxy", "")
        await read(f"http://localhost:{site.port}/")
    assert not proxy.requests
    assert "Cookie" not in site.requests[1].headers
