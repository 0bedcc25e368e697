"""Downloads a web page, guarding against SSRF: anyone who talks to the model can choose the address."""

import asyncio
import socket
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import quote

import aiohttp
from aiohttp.abc import AbstractResolver, ResolveResult
from langchain_core.tools import ToolException
from yarl import URL

from adapters.text import storable
from agent.files.documents import BadContent, Extract, one_line, read_html, read_pdf, read_text, size_in_words
from agent.settings import ToolSettings

HEADERS = {
    "User-Agent": "Mozilla/5.0 (compatible; Threadkeep)",
    "Accept": "text/html, application/pdf, text/*;q=0.9, */*;q=0.1",
}
REDIRECTS = {301, 302, 303, 307, 308}
HTML_TYPES = {"text/html", "application/xhtml+xml"}

GLOBAL_UNICAST = ip_network("2000::/3")
NAT64 = ip_network("64:ff9b::/96")
# Not public, though `is_global` says so in some or all versions of Python.
ALSO_PRIVATE = (
    ip_network("168.63.129.16/32"),  # Azure's host services
    ip_network("192.0.0.0/24"),
    ip_network("192.88.99.0/24"),
    ip_network("3fff::/20"),
)


@dataclass(frozen=True)
class Download:
    url: URL
    media_type: str
    charset: str | None
    body: bytes


class SiteUnreachable(ToolException):
    """No answer came from the site."""


class TooLarge(ToolException):
    """The page is over `page_max_bytes`."""


class BadStatus(ToolException):
    def __init__(self, status: int) -> None:
        super().__init__(f"The site answered with HTTP status {status}.")
        self.status = status


async def fetch_page(address: str, settings: ToolSettings) -> tuple[URL, Extract]:
    """Return a page's final address and its text. Raises ToolException with a sentence for the model."""
    async with _explaining(settings):
        page = await _download(address, settings, lambda _: None, any_type=False)
        return page.url, await _extract(page, settings)


async def download(address: str, settings: ToolSettings, before_each: Callable[[URL], None]) -> Download:
    """Download a file of any type. `before_each` sees each address before it is requested, and may raise."""
    async with _explaining(settings):
        return await _download(address, settings, before_each, any_type=True)


def as_link(url: str) -> str:
    """Escape whatever in an address could end a Markdown link."""
    return quote(storable(url), safe="%/:?=&#+,;@~!$'*")


@asynccontextmanager
async def _explaining(settings: ToolSettings) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(settings.page_timeout):
            yield
    except BadContent as error:
        raise ToolException(f"The page {error}.") from None
    except TimeoutError:
        raise SiteUnreachable(f"The page took over {settings.page_timeout:g} seconds to read.") from None
    except aiohttp.ClientSSLError:
        raise SiteUnreachable("The site's certificate or TLS set-up is not valid.") from None
    except aiohttp.ClientError:
        raise SiteUnreachable("The site could not be reached, or its reply was broken.") from None


def web_url(address: str, base: URL | None = None) -> URL:
    try:
        url = base.join(URL(address)) if base else URL(address.strip())
        is_web = url.scheme in ("http", "https") and url.host
    except ValueError:
        is_web = False
    if not is_web:
        raise ToolException("Only a full http:// or https:// address can be read.")
    if url.user or url.password:
        raise ToolException("An address with a user name or password in it cannot be read.")
    return url


async def _download(
    address: str, settings: ToolSettings, before_each: Callable[[URL], None], *, any_type: bool
) -> Download:
    url = web_url(address)
    for _ in range(settings.page_max_redirects + 1):
        before_each(url)
        # A session for each hop, so that neither a connection nor a cookie outlives the check of its address.
        connector = aiohttp.TCPConnector(resolver=_Pinned(await _resolve(url, settings.allowed_addresses)))
        async with (
            aiohttp.ClientSession(connector=connector, headers=HEADERS, trust_env=False) as session,
            session.get(url, allow_redirects=False) as response,
        ):
            if response.status not in REDIRECTS or "Location" not in response.headers:
                body = await read_body(response, settings.page_max_bytes, any_type=any_type)
                return Download(url, response.content_type, response.charset, body)
            url = web_url(response.headers["Location"], base=url)
    raise ToolException(f"The page redirects more than {settings.page_max_redirects} times.")


async def _resolve(url: URL, allowed: list[str]) -> list[ResolveResult]:
    """The host's permitted addresses. The system also resolves each spelling of an IP address, like 127.1."""
    assert url.raw_host
    try:
        found = await aiohttp.ThreadedResolver().resolve(url.raw_host, url.port or 0, socket.AF_UNSPEC)
    except (OSError, ValueError):
        raise SiteUnreachable("No site was found at that address.") from None
    permitted = [result for result in found if may_reach(url.raw_host, result["host"], allowed)]
    if not permitted:
        raise SiteUnreachable("That address is not on the public internet, so it may not be read.")
    return permitted


@dataclass
class _Pinned(AbstractResolver):
    """Answers with the addresses that were checked, which prevents DNS rebinding."""

    addresses: list[ResolveResult]

    async def resolve(self, host: str, port: int = 0, family: int = 0) -> list[ResolveResult]:
        return self.addresses

    async def close(self) -> None:
        """Do nothing: this resolver holds no resources."""


async def read_body(response: aiohttp.ClientResponse, limit: int, *, any_type: bool) -> bytes:
    if response.status >= 300:
        raise BadStatus(response.status)
    if not (any_type or _may_hold_text(response.content_type)):
        raise BadContent(f"is {one_line(response.content_type, 80)}, not HTML, text or a PDF")
    too_large = TooLarge(f"The page is over the limit of {size_in_words(limit)}.")
    if (response.content_length or 0) > limit:
        raise too_large
    body = bytearray()
    async for chunk in response.content.iter_any():  # decompressed a piece at a time
        body += chunk
        if len(body) > limit:
            raise too_large
    return bytes(body)


def _may_hold_text(media_type: str) -> bool:
    return media_type.startswith("text/") or media_type.endswith(
        ("/pdf", "json", "/xml", "+xml", "yaml", "javascript", "/octet-stream")
    )


async def _extract(download: Download, settings: ToolSettings) -> Extract:
    body, max_chars, seconds = download.body, settings.max_result_chars, settings.page_timeout
    if download.media_type == "application/pdf" or body.startswith(b"%PDF-"):
        max_pages = settings.page_max_pdf_pages
        return await read_pdf(body, max_pages=max_pages, max_chars=max_chars, seconds=seconds)
    if download.media_type in HTML_TYPES:
        return await read_html(body, charset=download.charset, max_chars=max_chars, seconds=seconds)
    return read_text(body, max_chars=max_chars, charset=download.charset)


def may_reach(host: str, resolved: str, allowed: Iterable[str]) -> bool:
    """Whether to connect to `resolved`, an IP address of `host`. `allowed` holds host names and networks."""
    address = ip_address(resolved)
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or address
    return _is_public(address) or any(_covers(entry, host, address) for entry in allowed)


def _is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv6Address):
        if carried := _tunnelled(address):
            return _is_public(carried)
        if address not in GLOBAL_UNICAST:
            return False
    return address.is_global and not address.is_multicast and not any(address in net for net in ALSO_PRIVATE)


def _tunnelled(address: IPv6Address) -> IPv4Address | None:
    """The IPv4 address to which a gateway would pass the connection on."""
    return IPv4Address(address.packed[-4:]) if address in NAT64 else address.sixtofour


def _covers(entry: str, host: str, address: IPv4Address | IPv6Address) -> bool:
    try:
        return address in ip_network(entry, strict=False)
    except ValueError:
        return entry.lower().rstrip(".") == host.lower().rstrip(".")
