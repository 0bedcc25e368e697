"""Turns untrusted bytes into something that a model can be sent, for attachments and web pages alike.

Parsing happens in a child process: unlike a thread it can be killed, and it gives its memory back.
"""

import asyncio
import codecs
import json
import re
import sys
from asyncio.subprocess import DEVNULL, PIPE
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from adapters.text import storable
from agent.files import parsers

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

MAX_PARSERS = 2
MOST_MESS = 0.3  # on charset-normalizer's scale; anything messier is taken for binary
CALLED = {
    "pdf": "a PDF",
    "html": "a web page",
    "rst": "reStructuredText",
    "sitemap": "a sitemap",
    "links": "a web page",
    "image": "a PNG, JPEG, GIF or WebP image",
    "office": "a Word, Excel or PowerPoint file",
    "audio": "a recording",
}
# The common ones. With rare ones to choose from too, a short text is often taken for one of those.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "cp1250", "cp1251", "cp932", "gb18030", "big5", "cp949"]


class BadContent(Exception):
    """The bytes cannot be read. The message ends a sentence that starts with their name: "is damaged"."""


@dataclass(frozen=True)
class Position:
    """A place in a file: so many characters into a page. Only a PDF has more than one page."""

    page: int = 1
    start: int = 0


BEGINNING = Position()


@dataclass(frozen=True)
class Extract:
    text: str
    title: str = ""
    cut_to: str | None = None  # how much was read, if not all: "the first 50 of 80 pages"
    rest: Position | None = None  # where what was not read begins
    anchors: Mapping[str, str] = field(default_factory=dict)  # of a web page: the id of each heading
    has_code: bool = False  # of a web page: it has scripts or styles, which are not in `text`
    pages: Mapping[int, str] = field(default_factory=dict)  # of a PDF: `text` again, by page number
    left_out: tuple[str, ...] = ()  # what could not be read: "2 pictures"


def one_line(text: str, limit: int) -> str:
    return " ".join(storable(text).split())[:limit]


def size_in_words(size: int) -> str:
    if size >= 1_000_000:
        return f"{size / 1_000_000:g} MB"
    return f"{size / 1000:g} kB" if size >= 1000 else f"{size} bytes"


def read_text(data: bytes, *, max_chars: int, charset: str | None = None, start: int = 0) -> Extract:
    """Decode a text file, guessing its encoding unless a web server has stated it as `charset`."""
    from charset_normalizer import from_bytes

    # No reading is dropped for looking messy, since a few symbols in valid UTF-8 do.
    readings = from_bytes(
        data, cp_isolation=[charset] if charset else ENCODINGS, threshold=99, preemptive_behaviour=False
    )
    found = min(readings, key=_rank, default=None)
    if found is None or _rank(found)[0] > MOST_MESS or "\0" in (text := str(found)):
        raise BadContent("is not text in an encoding that I know, so I need a copy saved as UTF-8")
    if not text or text.isspace():
        raise BadContent("is empty")
    return part_of(text.replace("\r\n", "\n").replace("\r", "\n"), start, max_chars)


def _rank(reading: "CharsetMatch") -> tuple[float, bool]:
    """Rank a decoding: Unicode first, which is hardly ever valid by chance, then the tidiest, then cp1252."""
    names = reading.could_be_from_charset
    return -1 if "utf_8" in names or reading.bom else reading.chaos, "cp1252" not in names


def part_of(text: str, start: int, max_chars: int) -> Extract:
    return _capped(text[start : start + max_chars + 1], max_chars, start=start)


async def read_pdf(
    data: bytes, *, max_pages: int, max_chars: int, seconds: float, at: Position = BEGINNING
) -> Extract:
    found = await _parse("pdf", data, seconds, max_pages=max_pages, max_chars=max_chars, **vars(at))
    pages = {number: storable(words) for number, words in found["pages"]}
    title, left_out = one_line(found["title"], 200), tuple(found["left_out"])
    extract = Extract("\n\n".join(pages.values()), title, pages=pages, left_out=left_out)
    if not found["rest"]:
        return extract
    rest = Position(*found["rest"])
    all_pages = rest.page == at.page + max_pages
    much = f"{max_pages} of {found['total']:,} pages" if all_pages else f"{max_chars:,} characters"
    return replace(extract, cut_to=f"the first {much}", rest=rest)


async def read_office(data: bytes, program: str, *, max_chars: int, seconds: float, start: int) -> Extract:
    found = await _parse("office", data, seconds, program=program, start=start, max_chars=max_chars)
    left_out = tuple(one_line(part, 100) for part in found["left_out"])
    return replace(_capped(found["text"], max_chars, start=start), left_out=left_out)


async def length_of_audio(data: bytes, *, seconds: float) -> float | None:
    """Return a recording's length in seconds, or None if the file does not state it."""
    try:
        return float((await _parse("audio", data, seconds))["seconds"] or 0) or None
    except BadContent:
        return None


async def read_html(
    data: bytes, *, charset: str | None, max_chars: int, seconds: float, start: int = 0
) -> Extract:
    source = await asyncio.to_thread(_decoded_html, data, charset)
    found = await _parse("html", source.encode(errors="replace"), seconds, max_chars=start + max_chars)
    extract = _capped(found["text"][start:], max_chars, found["title"], start)
    return replace(extract, anchors=found["anchors"], has_code=found["has_code"])


async def read_rst(data: bytes, *, charset: str | None, max_chars: int, seconds: float) -> Extract:
    source = await asyncio.to_thread(read_text, data, max_chars=max_chars, charset=charset)
    found = await _parse("rst", source.text.encode(), seconds)
    page = await read_html(found["html"].encode(), charset="utf-8", max_chars=max_chars, seconds=seconds)
    left_out = ("the files that it includes",) if found["included"] else ()
    return replace(page, title="", cut_to=source.cut_to or page.cut_to, left_out=left_out)


def _decoded_html(data: bytes, charset: str | None) -> str:
    """Decode by a byte order mark, the server's charset, UTF-8, the page's charset, or else a guess."""
    if not data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        meta = re.search(rb"""(?i)<meta[^<>]+charset=["']?([\w-]+)""", data[:4096])
        for name, errors in (charset, "replace"), ("utf-8", "strict"), (meta and meta[1].decode(), "strict"):
            with suppress(LookupError, ValueError):
                if name:  # browsers take Latin-1 to mean its superset
                    return data.decode("cp1252" if codecs.lookup(name).name == "iso8859-1" else name, errors)
    return read_text(data, max_chars=len(data)).text


async def read_sitemap(data: bytes, *, seconds: float) -> tuple[list[str], list[str]]:
    """Return the addresses of pages and of further sitemaps, from XML, a feed or text, gzipped or not."""
    found = await _parse("sitemap", data, seconds)
    return found["url"], found["sitemap"]


async def read_links(data: bytes, charset: str | None, *, seconds: float) -> tuple[str, list[str]]:
    """A web page's `<base>` address, which may be empty, and its links as they are written."""
    found = await _parse("links", data, seconds, charset=charset)
    return found["base"], found["links"]


async def read_image(data: bytes, *, seconds: float) -> str:
    """Return a picture as a data URL, whose media type comes from the bytes."""
    return str((await _parse("image", data, seconds))["data_url"])


def _capped(text: str, max_chars: int, title: str = "", start: int = 0) -> Extract:
    """Cut `text` to `max_chars`. It begins `start` characters into its file."""
    extract = Extract(storable(text[:max_chars]), one_line(title, 200))
    if len(text) <= max_chars:
        return extract
    return replace(extract, cut_to=f"the first {max_chars:,} characters", rest=Position(1, start + max_chars))


async def _parse(kind: str, data: bytes, seconds: float, **options: object) -> dict[str, Any]:
    """Parse in a child process. Raises TimeoutError after `seconds`, counting the wait for a free slot."""
    job = json.dumps({"kind": kind, "seconds": seconds, "options": options})
    async with asyncio.timeout(seconds), _slots(asyncio.get_running_loop()):
        output = await _run_parser(job, data)
    if output is None:
        raise BadContent(f"is damaged, or is not really {CALLED[kind]}")
    found: dict[str, Any] = json.loads(output)
    if "problem" in found:
        raise BadContent(found["problem"])
    return found


async def _run_parser(job: str, data: bytes) -> bytes | None:
    # -P keeps the script's folder off the import path. Its stderr can quote the file, so it is dropped.
    child = await asyncio.create_subprocess_exec(
        sys.executable, "-P", parsers.__file__, job, stdin=PIPE, stdout=PIPE, stderr=DEVNULL
    )
    try:
        output, _ = await child.communicate(data)
    finally:
        if child.returncode is None:
            child.kill()
            await child.communicate()
    return output if child.returncode == 0 else None


@lru_cache(maxsize=1)
def _slots(_loop: asyncio.AbstractEventLoop) -> asyncio.Semaphore:
    """Return the limit on parsers. A semaphore belongs to one event loop, so it is not made at import."""
    return asyncio.Semaphore(MAX_PARSERS)
