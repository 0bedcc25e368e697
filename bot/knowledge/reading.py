"""What the two kinds of source have in common: their interface, and turning bytes into a page."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from typing import Protocol

from agent.files import documents
from agent.files.attachments import TOO_SLOW, File, read_files
from agent.files.documents import BadContent
from agent.files.kinds import kind_of
from agent.files.transcription import Transcriber
from agent.settings import FileSettings
from agent.tools.pages import HTML_TYPES
from bot.knowledge.formats import Page, page_of
from bot.storage.documents import PICTURE

LIMITS = FileSettings(max_bytes=50_000_000, max_pages=2000, max_chars=2_000_000, timeout=300)
_OTHER_PICTURES = (".svg", ".ico", ".bmp", ".tif", ".tiff", ".avif", ".heic")


class Down(Exception):
    """A source, or one document, cannot be reached now. Its last copy is kept."""


class Skipped(Exception):
    """A document cannot or may not be read, as the message says. Its last copy is kept."""


class Postponed(Skipped):
    """A document was skipped for a cause outside its bytes, so the next refresh tries it again."""


@dataclass(frozen=True)
class Listing:
    addresses: list[str]  # a site adds to these, and to the problems, as `find` follows its links
    problems: list[str] = field(default_factory=list)
    doubt: str | None = None  # why what is not listed may still be there


@dataclass(frozen=True)
class Revision:
    """A document as its source has it now. While its `stamp` stays the same, it is not read again."""

    stamp: str
    read: Callable[[], Awaitable[tuple[Page, str | None]]]  # the page, and a sentence if it was cut short


class Loader(Protocol):
    async def listing(self, known: Collection[str]) -> Listing:
        """List the source's documents, given the addresses that have a stored copy. Raises `Down`."""

    async def find(self, address: str) -> Revision | None:
        """Look up a document, and return None if it is gone. Raises `Down` or `Skipped`."""


async def read_page(
    file: File, transcriber: Transcriber | None, link: str | None = None, charset: str | None = None
) -> tuple[Page, str | None]:
    """Make a page of a file, with a sentence if part of it was left out. Raises `Skipped`."""
    ending, kind = PurePosixPath(file.name).suffix.lower(), kind_of(file.name, file.media_type)
    is_html = file.media_type in HTML_TYPES or (ending in (".html", ".htm", ".xhtml") and not link)
    if not is_html and (kind == "image" or ending in _OTHER_PICTURES):
        raise Skipped(f"{file.name} {PICTURE}")
    if file.size > LIMITS.max_bytes:
        raise Skipped(f"{file.name} is over the limit of {documents.size_in_words(LIMITS.max_bytes)}.")
    if is_html or ending == ".rst":
        return await _read_html(file, link, charset, is_rst=not is_html)
    if kind is None:
        raise Skipped(f"{file.name} is not a kind of file that has text to index.")
    shortened = replace(file, name=file.name[-100:])  # or a deep path would be cut, and lose its ending
    reading = await read_files([shortened], LIMITS, vision=False, transcriber=transcriber)
    if not reading.documents:
        raise (Skipped if file.findings.problem else Postponed)(" ".join(reading.problems))
    document = replace(reading.documents[0], name=file.name)
    page = await asyncio.to_thread(page_of, document, link, file.media_type)
    return page, " ".join(reading.problems) or None


async def _read_html(
    file: File, link: str | None, charset: str | None, *, is_rst: bool
) -> tuple[Page, str | None]:
    data, read = await file.fetch(LIMITS.max_bytes), documents.read_rst if is_rst else documents.read_html
    try:
        found = await read(data, charset=charset, max_chars=LIMITS.max_chars, seconds=LIMITS.timeout)
    except (BadContent, TimeoutError) as error:
        raise Skipped(f"{file.name} {str(error) or TOO_SLOW}.") from None
    page = Page((link and found.title) or file.name, found.text, "markdown", link, found.anchors)
    problems = [f"{file.name} is long, so I only read {found.cut_to}."] if found.cut_to else []
    problems += [f"In {file.name} I left out {part}." for part in found.left_out]
    return page if link else replace(page, title=found.title), " ".join(problems) or None
