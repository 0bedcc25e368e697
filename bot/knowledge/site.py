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
from agent.files.documents import BadContent, read_links, read_sitemap
from agent.settings import ToolSettings
from agent.tools import pages
from agent.tools.pages import Download
from bot.config.settings import KnowledgeSource
from bot.knowledge.formats import TooMuchMarkup, markdown_links
from bot.knowledge.reading import Down, Listing, Revision, Skipped, read_page
from bot.wording import counted

AGENT = "Threadkeep"
MOST_SITEMAPS = 20  # or more, if `max_pages` is raised:
PAGES_PER_SITEMAP = 25
LOOKED_AT = 10  # listed addresses for each of `max_pages`, since robots.txt may forbid many
MAX_ROBOTS_BYTES = 512_000  # as RFC 9309 allows
LONGEST_PAUSE = 60  # seconds, whatever Crawl-delay asks for
GONE = (404, 410)
LIST_ENDINGS = (".xml", ".xml.gz", ".rss", ".atom", "/sitemap.txt", "/llms.txt")

_SIGN_IN_PATH = re.compile(r"\b(?:(?:log|sign)[-_]?[io]n|sso|saml2?|o?auth2?|authorize)\b", re.IGNORECASE)
_PASSWORD_FIELD = re.compile(rb"""type=["']?password""", re.IGNORECASE)

LONGEST_ADDRESS = 2000

_INDEX = re.compile(r"/index\.html?$")
_VERSION = re.compile(r"/(?:latest|stable|master|main|dev|v?\d[^/]*)/$")
_NOT_A_PAGE = re.compile(
    r"\.(?:png|jpe?g|gif|webp|svg|ico|mp[34]|webm|mov|wav|ogg|zip|t?gz|bz2|xz|whl|exe|dmg|epub|css|js|xml|rss|atom)$"
    r"|/_(?:sources|static|images|modules)/|/(?:genindex|py-modindex|search|print)\.html$"  # generated copies
    r"|/llms(?:-full)?\.txt$",
    re.IGNORECASE,
)


class Site:
    """One visit to a site, which remembers what it has queued and read."""

    def __init__(self, source: KnowledgeSource, settings: ToolSettings) -> None:
        self._url = URL(str(source.url)).with_fragment(None)
        self._most = source.max_pages
        self._pause = source.pause_seconds
        self._settings = settings
        self._robots: Protego | None = None
        self._cuts: list[str] = []  # why a list was not read to its end
        # Of lists that may not exist: some hosts answer 403 for any missing file.
        self._refusals: list[str] = []
        self._known: Collection[str] = ()
        self._addresses: list[str] = []  # grows as links are followed
        self._crawled: list[URL] = []  # the folders that have no list, whose links are followed
        self._queued: set[str] = set()  # by `_page_key`, as is the next
        self._visited: set[str] = set()
        self._home: Download | None = None  # the page at `url`, if it was needed to find a list

    async def listing(self, known: Collection[str]) -> Listing:
        robots = await self._optional(self._url.join(URL("/robots.txt")))
        rules = robots.body[:MAX_ROBOTS_BYTES].decode("utf-8-sig", "replace") if robots else ""
        self._robots = await asyncio.to_thread(Protego.parse, rules)
        self._pause = max(self._pause, min(self._robots.crawl_delay(AGENT) or 0, LONGEST_PAUSE))
        self._known = known
        listed = await self._listed(self._robots.sitemaps)
        await asyncio.to_thread(self._queue, listed)
        if len(listed) > LOOKED_AT * self._most:
            self._note_cut()
        if not self._addresses:  # so that the visit says why it cannot be read
            self._addresses.append(str(self._url))
        doubt = " ".join(self._refusals) or ("Its list is not whole." if self._cuts else None)
        if self._crawled or not listed:  # a page that no link leads to today may still be there
            doubt = doubt or "No sitemap or llms.txt lists its pages."
        return Listing(self._addresses, self._cuts, doubt)

    async def find(self, address: str) -> Revision | None:
        url = URL(address)
        is_crawled = any(_is_under(url, folder) for folder in self._crawled)
        if is_crawled and not url.query and _page_key(url) in self._visited:
            return None  # read already, under another address
        try:
            page = self._home if self._home and url == self._url else await self._get(url)
        except ToolException as error:
            if _is_gone(error):
                return None
            raise (Down if _is_outage(error) else Skipped)(f"{address}: {error}") from None
        if _is_sign_in(url, page):
            raise Skipped(f"{address} leads to a page for signing in.")
        if is_crawled and not await self._follow(url, page):
            return None

        async def fetch(_limit: int) -> bytes:
            return page.body

        file = File(page.url.path.strip("/") or str(page.url.host), page.media_type, len(page.body), fetch)
        read = partial(read_page, file, None, pages.as_link(str(page.url)), page.charset)
        return Revision(hashlib.sha256(page.body).hexdigest(), read)

    def _queue(self, urls: Iterable[URL]) -> None:
        """Add allowed pages to the listing. A newly forbidden one stays, to keep its copy and be named."""
        for url in urls:
            if str(url) in self._known or self._is_allowed(url):
                if len(self._addresses) == self._most:
                    self._note_cut()
                    return
                self._addresses.append(str(url))
                self._queued.add(_page_key(url))

    def _note_cut(self) -> None:
        cut = f"It has more than {counted(self._most, 'page')}, so the rest are left out: raise max_pages."
        if cut not in self._cuts:
            self._cuts.append(cut)

    async def _follow(self, asked: URL, page: Download) -> bool:
        """Queue a page's links, even if its text is unchanged. Return False if the page is a duplicate."""
        key = _page_key(page.url)
        if asked != self._url and not _is_under(page.url, self._url):
            raise Skipped(f"{asked} leads to {page.url}, which is not under the source's url.")
        if key in self._visited and key != _page_key(asked):
            if key == _page_key(self._url) and str(asked) in self._known:  # as during maintenance
                raise Skipped(f"{asked} leads to the home page.")
            return False
        self._visited.add(key)
        if page.media_type in pages.HTML_TYPES and self._most > 1:
            try:
                base, links = await read_links(page.body, page.charset, seconds=self._settings.page_timeout)
            except (BadContent, TimeoutError):
                raise Skipped(f"The links of {asked} could not be read.") from None
            linked = _linked_pages(
                links, next(_on_host([base], page.url, page.url.host), page.url), self._crawled
            )
            new = (
                one
                for one in linked
                if _page_key(one) not in self._queued and _page_key(one) not in self._visited
            )
            await asyncio.to_thread(self._queue, new)
        return True

    async def _listed(self, announced: Iterable[str]) -> list[URL]:
        """The pages that the site lists, or else those from which its links are followed."""
        if self._url.path.endswith(LIST_ENDINGS):
            return await self._pages_in([self._url], under=self._url.origin())
        own = _folder_of(self._url)
        folders = [
            own.with_path("/".join(["", *own.parts[1:n], ""])) for n in range(len(own.parts) - 1, 0, -1)
        ]
        listed = await self._first_list(folders, list(_on_host(announced, own, own.host)))
        if len(listed) > 1 and not _are_versions(listed):
            return listed
        self._home = await self._optional(self._url)
        home = self._home.url if self._home else self._url
        if len(listed) > 1:  # of many versions, the one that `url` leads to
            starts = [one for one in listed if _is_under(home, one)] or listed
        else:
            starts = [home if home.path.endswith("/") and _is_under(home, own) else self._url]
        found = []
        for start in starts[:MOST_SITEMAPS]:
            folder = _folder_of(start)
            inside = [] if folder == own else await self._first_list([folder], [])
            if len(inside) <= 1:
                self._crawled.append(folder if len(listed) > 1 else own)
                inside = [start if len(listed) > 1 else self._url]
            found += inside
        if len(starts) > MOST_SITEMAPS:
            self._cuts.append(f"It has more than {MOST_SITEMAPS} versions: give the url of one.")
        keys = {_page_key(one) for one in found}
        rest = (one for one in listed if len(listed) == 1 or str(one) in self._known)
        return found + [one for one in rest if _page_key(one) not in keys]

    async def _first_list(self, folders: list[URL], announced: list[URL]) -> list[URL]:
        """The pages under the first folder, from the first list that has more than one of them."""
        usual = (folder / name for name in ("sitemap.xml", "llms.txt") for folder in folders)
        lone: list[URL] = []
        for lists in (list(announced), *([url] for url in usual if url not in announced)):
            found = await self._pages_in(lists, under=folders[0])
            if len(found) > 1:
                return found
            lone = lone or found
        return lone

    async def _pages_in(self, lists: list[URL], under: URL) -> list[URL]:
        found: dict[URL, None] = {}
        host, enough = self._url.host, LOOKED_AT * self._most + 1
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
                further = await asyncio.to_thread(
                    list, islice(_on_host(sitemaps, listed.url, host), most + 1)
                )
                lists += [one for one in dict.fromkeys(further) if one not in lists]
                inside = (one for one in _on_host(links, listed.url, host) if _is_under(one, under))
                found |= dict.fromkeys(await asyncio.to_thread(list, islice(inside, enough)))
            if len(lists) > 1 and (listed is None or listed.media_type in pages.HTML_TYPES):
                self._refusals.append(f"Its sitemap {url} could not be read.")
        return list(found)

    async def _links(self, listed: Download) -> tuple[list[str], list[str]]:
        """The pages and further sitemaps in a list. HTML is none: many sites answer anything with a page."""
        if listed.media_type in pages.HTML_TYPES:
            return [], []
        try:
            if listed.url.name != "llms.txt":
                return await read_sitemap(listed.body, seconds=self._settings.page_timeout)
            links = await asyncio.to_thread(list, markdown_links(listed.body.decode("utf-8-sig", "replace")))
        except (BadContent, TooMuchMarkup, TimeoutError) as error:
            raise Down(f"{listed.url} {str(error) or 'took too long to read'}.") from None
        # llms-full.txt repeats all the pages in one file.
        single = [one for one in links if not one.endswith(("llms.txt", "llms-full.txt"))]
        further = [one for one in links if one.endswith("llms.txt")]
        return single if single or further else links, further

    async def _optional(self, url: URL) -> Download | None:
        """Fetch a file that a site need not have. A site that cannot tell whether it has it is down."""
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
        """Refuse an address or redirect that is forbidden or on another host, as only robots.txt may be."""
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
    return is_overloaded or isinstance(error, pages.SiteUnreachable)


def _is_sign_in(asked: URL, page: Download) -> bool:
    """Whether a redirect led to a sign-in, and not to a page that has moved."""
    if page.url.path.rstrip("/") == asked.path.rstrip("/"):
        return False
    is_named_so = _SIGN_IN_PATH.search(page.url.path) and not _SIGN_IN_PATH.search(asked.path)
    leads_back = asked.path != "/" and any(value.endswith(asked.path) for value in page.url.query.values())
    return bool(is_named_so or leads_back or _PASSWORD_FIELD.search(page.body))


def _page_key(url: URL) -> str:
    """A key that is the same for `/a`, `/a/` and `/a/index.html`."""
    return _INDEX.sub("", url.path).rstrip("/") + "/"


def _is_under(page: URL, folder: URL) -> bool:
    return _page_key(page).startswith(_page_key(folder))


def _folder_of(url: URL) -> URL:
    return url.with_path(_page_key(url))


def _on_host(links: Iterable[str], base: URL, host: str | None) -> Iterator[URL]:
    for link in links:
        with suppress(ToolException):
            url = pages.web_url(link.strip(), base).with_fragment(None)
            if url.host == host and len(str(url)) <= LONGEST_ADDRESS:
                yield url


def _are_versions(listed: list[URL]) -> bool:
    """Whether a sitemap has only the home page of each version, as Read the Docs writes it."""
    is_flat = len({len(one.parts) for one in listed}) == 1 and all(one.path.endswith("/") for one in listed)
    return is_flat and any(_VERSION.search(one.path) for one in listed)


def _linked_pages(links: Iterable[str], base: URL, folders: list[URL]) -> Iterator[URL]:
    """The linked pages under some folders, without queries, of which a calendar makes endless ones."""
    for url in _on_host(links, base, base.host):
        is_inside = url.host_port_subcomponent == base.host_port_subcomponent and any(
            _is_under(url, folder) for folder in folders
        )
        if is_inside and not _NOT_A_PAGE.search(url.path):
            yield url.with_query(None)
