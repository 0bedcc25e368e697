"""The state of the knowledge sources."""

from dataclasses import dataclass

from bot.config.settings import Settings
from bot.storage import Connection, documents

ONE_PAGE = (
    "This site gives only one page. Set url to the address that its pages are under, or to its sitemap;"
    " if one page is meant, set max_pages: 1."
)


@dataclass(frozen=True)
class Overview:
    name: str
    location: str
    documents: int  # that can be found
    read_at: float  # 0 before its first reading ends, and during each later one
    problem: str | None  # of the source as a whole
    skipped: list[str]  # a sentence for each document that could not be read in full
    warning: str | None = None  # of something that may be meant


def overviews(conn: Connection, settings: Settings) -> list[Overview]:
    known, found = documents.all_sources(conn), []
    for name, source in settings.knowledge.items():
        state = known.get(name) or documents.Source(name, source.location, 0, None)
        inside = documents.of_source(conn, name).values()
        readable, skipped = (
            sum(bool(one.digest) for one in inside),
            [one.problem for one in inside if one.problem],
        )
        warning = (
            ONE_PAGE if source.url and source.max_pages > 1 and readable == 1 and state.read_at else None
        )
        found.append(
            Overview(name, source.location, readable, state.read_at, state.problem, skipped, warning)
        )
    return found
