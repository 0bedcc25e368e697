"""The state of the knowledge sources."""

from dataclasses import dataclass

from bot.config.settings import Settings
from bot.storage import Connection, documents
from bot.storage.documents import PICTURE
from bot.wording import counted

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
    skipped: list[str]  # a sentence for each document that was not read in full, and one for all pictures
    warning: str | None = None  # of something that may be meant


def overviews(conn: Connection, settings: Settings) -> list[Overview]:
    known, found = documents.all_sources(conn), []
    for name, source in settings.knowledge.items():
        state = known.get(name) or documents.SourceState(name, source.location, 0, None)
        inside = documents.of_source(conn, name).values()
        readable = sum(bool(one.digest) for one in inside)
        problems = [one.problem for one in inside if one.problem]
        skipped = [problem for problem in problems if not problem.endswith(PICTURE)]
        if pictures := len(problems) - len(skipped):
            skipped.append(f"Skipped {counted(pictures, 'picture')}: text in pictures is not read.")
        warning = (
            ONE_PAGE if source.url and source.max_pages > 1 and readable == 1 and state.read_at else None
        )
        found.append(
            Overview(name, source.location, readable, state.read_at, state.problem, skipped, warning)
        )
    return found
