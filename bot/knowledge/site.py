"""A web site, read politely: a page at a time, by its robots.txt, through `read_page`'s address guard."""

import asyncio
import hashlib
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from langchain_core.tools import ToolException
from protego import Protego
from yarl import URL

from agent.files.attachments import File
from agent.files.documents import BadContent, read_sitemap
from agent.tools import pages
from agent.tools.pages import Download
from agent.tools.settings import ToolSettings
from bot.config.settings import KnowledgeSource
from bot.knowledge import markup
from bot.knowledge.reading import Down, Found, Listing, Skipped, read_page

AGENT = "Threadkeep"
MOST_SITEMAPS = 20  # or more, if `max_pages` is raised:
PAGES_PER_SITEMAP = 25
LOOKED_AT = 10  # listed addresses for each of `max_pages`, since robots.txt may forbid many
MAX_ROBOTS_BYTES = 512_000  # as RFC 9309 allows
LONGEST_PAUSE = 60  # seconds, whatever Crawl-delay asks for
LONGEST_ADDRESS = 2000
GONE = (404, 410)

_SIGN_IN_PATH = re.compile(r"\b(?:(?:log|sign)[-_]?[io]n|sso|saml2?|o?auth2?|authorize)\b", re.IGNORECASE)
_PASSWORD_FIELD = re.compile(rb"""type=["']?password""", re.IGNORECASE)


class Site:
    """For one visit."""

    def __init__(self, source: KnowledgeSource, settings: ToolSettings) -> None:
        self._url = URL(str(source.url)).with_fragment(None)
        self._most = source.max_pages
        self._pause = source.pause_seconds
        self._settings = settings
        self._robots: Protego | None = None
        self._cuts: list[str] = []  # why a list was not read to its end
        self._refusals: list[
            str
        ] = []  # of lists that may not exist: some hosts answer 403 for any missing file

    async def listing(self, known: Collection[str]) -> Listing:
        robots = await self._optional(self._url.join(URL("/robots.txt")))
        rules = robots.body[:MAX_ROBOTS_BYTES].decode("utf-8-sig", "replace") if robots else ""
        self._robots = await asyncio.to_thread(Protego.parse, rules)
        self._pause = max(self._pause, min(self._robots.crawl_delay(AGENT) or 0, LONGEST_PAUSE))
        listed = await self._listed(self._robots.sitemaps)
        # A page that is newly forbidden stays listed, so that it keeps its copy and is named.
        allowed = (one for one in listed if one in known or self._is_allowed(URL(one)))
        found = await asyncio.to_thread(list, islice(allowed, self._most + 1))
        if len(found) > self._most or len(listed) > LOOKED_AT * self._most:
            self._cuts.append(
                f"It lists more than {self._most:,} pages, so the rest are left out: raise max_pages."
            )
        if not found:
            why = " ".join(self._refusals) or "No sitemap or llms.txt lists its pages."
            return Listing([str(self._url)], self._cuts, why)
        doubt = " ".join(self._refusals) or ("Its list is not whole." if self._cuts else None)
        return Listing(found[: self._most], self._cuts, doubt)

    async def find(self, address: str) -> Found | None:
        try:
            page = await self._get(URL(address))
        except ToolException as error:
            if _is_gone(error):
                return None
            raise (Down if _is_outage(error) else Skipped)(f"{address}: {error}") from None
        if _is_sign_in(URL(address), page):
            raise Skipped(f"{address} leads to a page for signing in.")

        async def fetch(_limit: int) -> bytes:
            return page.body

        file = File(page.url.path.strip("/") or str(page.url.host), page.media_type, len(page.body), fetch)
        read = partial(read_page, file, None, pages.as_link(str(page.url)), page.charset)
        return Found(hashlib.sha256(page.body).hexdigest(), read)

    async def _listed(self, announced: Iterable[str]) -> list[str]:
        """From the first list that has pages under the address. An address may also be that of a list."""
        if self._url.name.endswith((".xml", ".xml.gz")) or self._url.name == "llms.txt":
            return await self._pages_in([self._url], under=self._url.origin())
        folders = dict.fromkeys([self._url.with_query(None), self._url.origin()])
        usual = ([folder / name] for name in ("sitemap.xml", "llms.txt") for folder in folders)
        for lists in (list(self._on_site(announced, self._url)), *usual):
            if found := await self._pages_in(lists, under=self._url):
                return found
        return []

    async def _pages_in(self, lists: list[URL], under: URL) -> list[str]:
        found: dict[str, None] = {}
        start, enough = under.path.rstrip("/") + "/", LOOKED_AT * self._most + 1
        most = max(MOST_SITEMAPS, self._most // PAGES_PER_SITEMAP)
        for number, url in enumerate(lists):  # which grows as indexes are read
            if number == most:
                self._cuts.append(
                    f"It has more than {most} sitemaps, so the rest are left out: raise max_pages."
                )
            if number == most or len(found) >= enough:
                break
            if listed := await self._optional(url):
                links, sitemaps = await self._links(listed)
                further = await asyncio.to_thread(list, islice(self._on_site(sitemaps, listed.url), most + 1))
                lists += [one for one in dict.fromkeys(further) if one not in lists]
                inside = (
                    str(one) for one in self._on_site(links, listed.url) if f"{one.path}/".startswith(start)
                )
                found |= dict.fromkeys(await asyncio.to_thread(list, islice(inside, enough)))
            if len(lists) > 1 and (listed is None or listed.media_type in pages.HTML_TYPES):
                self._refusals.append(f"Its sitemap {url} could not be read.")
        return list(found)

    async def _links(self, listed: Download) -> tuple[list[str], list[str]]:
        """The pages, and the further sitemaps. Many sites answer any address with their home page."""
        if listed.media_type in pages.HTML_TYPES:
            return [], []
        try:
            if listed.url.name == "llms.txt":
                return await asyncio.to_thread(
                    list, markup.links(listed.body.decode("utf-8-sig", "replace"))
                ), []
            return await read_sitemap(listed.body, seconds=self._settings.page_timeout)
        except (BadContent, markup.TooMuchMarkup, TimeoutError) as error:
            raise Down(f"{listed.url} {str(error) or 'took too long to read'}.") from None

    def _on_site(self, links: Iterable[str], base: URL) -> Iterator[URL]:
        for link in links:
            with suppress(ToolException):
                url = pages.web_url(link.strip(), base).with_fragment(None)
                if url.host == self._url.host and len(str(url)) <= LONGEST_ADDRESS:
                    yield url

    async def _optional(self, url: URL) -> Download | None:
        """A file that a site need not have. If the site cannot tell whether it has it, it is down."""
        try:
            return await self._get(url)
        except ToolException as error:
            if _is_outage(error):
                raise Down(f"{url}: {error}") from None
            if isinstance(error, pages.TooLarge):
                self._cuts.append(f"{url}: {error} Raise tools.page_max_bytes.")
            elif not _is_gone(error):
                self._refusals.append(f"{url}: {error}")
        return None

    async def _get(self, url: URL) -> Download:
        if self._robots:
            await asyncio.sleep(self._pause)
        return await pages.download(str(url), self._settings, self._check)

    def _check(self, url: URL) -> None:
        """Also where a redirect leads. Only robots.txt itself may be on another host."""
        if self._robots and url.host != self._url.host:
            raise ToolException(f"It leads to another site, {url.host}: name that one in the settings.")
        if not self._is_allowed(url):
            raise ToolException("The site's robots.txt does not allow reading it.")

    def _is_allowed(self, url: URL) -> bool:
        return self._robots is None or self._robots.can_fetch(str(url), AGENT)


def _is_gone(error: ToolException) -> bool:
    return isinstance(error, pages.BadStatus) and error.status in GONE


def _is_outage(error: ToolException) -> bool:
    is_overloaded = isinstance(error, pages.BadStatus) and (error.status >= 500 or error.status == 429)
    return is_overloaded or isinstance(error, pages.Unreachable)


def _is_sign_in(asked: URL, page: Download) -> bool:
    """Whether a redirect led to a sign-in, and not to a page that has moved."""
    if page.url.path.rstrip("/") == asked.path.rstrip("/"):
        return False
    is_named_so = _SIGN_IN_PATH.search(page.url.path) and not _SIGN_IN_PATH.search(asked.path)
    leads_back = asked.path != "/" and any(value.endswith(asked.path) for value in page.url.query.values())
    return bool(is_named_so or leads_back or _PASSWORD_FIELD.search(page.body))
