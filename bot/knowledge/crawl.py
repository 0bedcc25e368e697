"""Which addresses of a site are pages, and which links lead to new ones. Pure."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from langchain_core.tools import ToolException
from yarl import URL

from agent.tools.pages import web_url

LONGEST_ADDRESS = 2000

_INDEX = re.compile(r"/index\.html?$")
_VERSION = re.compile(r"/(?:latest|stable|master|main|dev|v?\d[^/]*)/$")
_NOT_A_PAGE = re.compile(
    r"\.(?:png|jpe?g|gif|webp|svg|ico|mp[34]|webm|mov|wav|ogg|zip|t?gz|bz2|xz|whl|exe|dmg|epub|css|js|xml|rss|atom)$"
    r"|/_(?:sources|static|images|modules)/|/(?:genindex|py-modindex|search|print)\.html$"  # generated copies
    r"|/llms(?:-full)?\.txt$",
    re.IGNORECASE,
)


def page_key(url: URL) -> str:
    """The same for `/a`, `/a/` and `/a/index.html`."""
    return _INDEX.sub("", url.path).rstrip("/") + "/"


def is_under(page: URL, folder: URL) -> bool:
    return page_key(page).startswith(page_key(folder))


def folder_of(url: URL) -> URL:
    return url.with_path(page_key(url))


def on_host(links: Iterable[str], base: URL, host: str | None) -> Iterator[URL]:
    for link in links:
        with suppress(ToolException):
            url = web_url(link.strip(), base).with_fragment(None)
            if url.host == host and len(str(url)) <= LONGEST_ADDRESS:
                yield url


def are_versions(listed: list[URL]) -> bool:
    """Whether a sitemap has only the home page of each version, as Read the Docs writes it."""
    is_flat = len({len(one.parts) for one in listed}) == 1 and all(one.path.endswith("/") for one in listed)
    return is_flat and any(_VERSION.search(one.path) for one in listed)


def linked_pages(links: Iterable[str], base: URL, folders: list[URL]) -> Iterator[URL]:
    """Without their queries, by which a calendar or a search makes endless addresses."""
    for url in on_host(links, base, base.host):
        is_inside = url.host_port_subcomponent == base.host_port_subcomponent and any(
            is_under(url, folder) for folder in folders
        )
        if is_inside and not _NOT_A_PAGE.search(url.path):
            yield url.with_query(None)
