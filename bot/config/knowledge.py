"""Where a knowledge source's documents may be heard. Pure.

`outsiders` says whether a guest, or someone of another organisation, can read the place.
"""

from collections.abc import Collection
from dataclasses import dataclass
from urllib.parse import unquote

from yarl import URL

from adapters.base import Place
from bot.config.access import is_listed, scopes
from bot.config.settings import KnowledgeSource, Settings


@dataclass(frozen=True)
class Origin:
    """Where a stored document came from."""

    source: str
    location: str  # the source's path or URL when it was read
    address: str  # a page's URL, or a file's percent-encoded path inside the folder
    listed_by: Collection[str] = ()  # every source that has a document at this address


def sources_heard(place: Place, settings: Settings, *, outsiders: bool) -> list[str]:
    """The sources that are worth searching there. Each document must still pass `may_hear`."""
    return [name for name, source in settings.knowledge.items() if _admits(source, place, outsiders)]


def may_hear(origin: Origin, link: str | None, place: Place, settings: Settings, *, outsiders: bool) -> bool:
    """Whether every source that a document lies under allows it. `link` is where a page's address led."""
    own = settings.knowledge.get(origin.source)
    if own is None or own.location != origin.location or not _admits(own, place, outsiders):
        return False
    closed = {name: one for name, one in settings.knowledge.items() if not _admits(one, place, outsiders)}
    if own.path:
        file = own.root / unquote(origin.address, errors="surrogateescape")
        return not any(one.path and file.is_relative_to(one.root) for one in closed.values())
    pages = [URL(address) for address in (origin.address, link) if address]
    return not any(
        one.url and (name in origin.listed_by or any(_is_under(page, URL(one.url)) for page in pages))
        for name, one in closed.items()
    )


def _is_under(page: URL, site: URL) -> bool:
    """Whether a page is at a site's address or below it, by HTTP or HTTPS."""
    is_same_site = page.host_port_subcomponent == site.host_port_subcomponent
    return is_same_site and f"{page.path}/".startswith(site.path.rstrip("/") + "/")


def _admits(source: KnowledgeSource, place: Place, outsiders: bool) -> bool:
    if outsiders and not source.guests:
        return is_listed([place.thread_id, place.parent], source.places or ())
    return source.places is None or is_listed(scopes(place), source.places)
