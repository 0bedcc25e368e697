"""What the two kinds of source have in common: their interface, and turning bytes into a page."""

from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Protocol

from agent.files import documents
from agent.files.attachments import TOO_SLOW, File, read_files
from agent.files.documents import BadContent
from agent.files.kinds import kind_of
from agent.files.transcription import Transcriber
from agent.tools.pages import HTML_TYPES
from agent.tools.settings import FileSettings
from bot.knowledge.sections import Page

LIMITS = FileSettings(max_bytes=50_000_000, max_pages=2000, max_chars=2_000_000, timeout=300)
_WITH_HEADINGS = {"", ".md", ".markdown", ".mdx", ".txt", ".rst", ".docx", ".xlsx", ".xlsm", ".pptx"}


class Down(Exception):
    """A source, or one document, cannot be reached now. Its last copy is kept."""


class Skipped(Exception):
    """A document cannot or may not be read, as the message says. Its last copy is kept."""


@dataclass(frozen=True)
class Listing:
    addresses: list[str]  # a site adds to these, and to the problems, as `find` follows its links
    problems: list[str] = field(default_factory=list)
    doubt: str | None = None  # why what is not listed may still be there


@dataclass(frozen=True)
class Found:
    """A document that is there. While its `stamp` stays the same, it is not read again."""

    stamp: str
    read: Callable[[], Awaitable[tuple[Page, str | None]]]  # the page, and a sentence if it was cut short


class Source(Protocol):
    async def listing(self, known: Collection[str]) -> Listing:
        """`known` has the addresses of which there is a copy. Raises `Down`."""

    async def find(self, address: str) -> Found | None:
        """None if it is gone. Raises `Down` or `Skipped`."""


async def read_page(
    file: File, transcriber: Transcriber | None, link: str | None = None, charset: str | None = None
) -> tuple[Page, str | None]:
    """Raises `Skipped`."""
    ending = PurePosixPath(file.name).suffix.lower()
    if file.size > LIMITS.max_bytes:
        raise Skipped(f"{file.name} is over the limit of {documents.size_in_words(LIMITS.max_bytes)}.")
    if file.media_type in HTML_TYPES or (ending in (".html", ".htm") and not link):
        return await _read_html(file, link, charset)
    if kind_of(file.name, file.media_type) in (None, "image"):
        raise Skipped(f"{file.name} is not a kind of file that has text to index.")
    reading = await read_files([file], LIMITS, vision=False, transcriber=transcriber)
    if not reading.documents:
        raise Skipped(" ".join(reading.problems))
    page = Page(file.name, reading.documents[0].text, ending in _WITH_HEADINGS, link)
    return page, " ".join(reading.problems) or None


async def _read_html(file: File, link: str | None, charset: str | None) -> tuple[Page, str | None]:
    data = await file.fetch(LIMITS.max_bytes)
    try:
        found = await documents.read_html(
            data, charset=charset, max_chars=LIMITS.max_chars, seconds=LIMITS.timeout
        )
    except (BadContent, TimeoutError) as error:
        raise Skipped(f"{file.name} {str(error) or TOO_SLOW}.") from None
    page = Page((link and found.title) or file.name, found.text, True, link, found.anchors)
    return page, found.cut_to and f"{file.name} is long, so I only read {found.cut_to}."
