"""Splitting a document at its headings, and each section into chunks. Pure."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from urllib.parse import quote

from agent.files.documents import one_line
from agent.prompt import tokens
from bot.knowledge import markup
from bot.storage.documents import Chunk

CHUNK_TOKENS = 120  # with its title, a chunk fits both one recalled line and one vector
LONGEST_NAME = 80  # characters of a page's name, and of a heading

_FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)
_BREAKS = (r"(?<=\n\n)", r"(?<=\n)", r"(?<=[.!?] )|(?<=。)", r"(?<= )", r"(?s)(?<=.)")  # the best first


@dataclass(frozen=True)
class Page:
    """A document as it was read."""

    name: str
    text: str
    has_headings: bool  # as in Markdown; in code, a line that starts with # is a comment
    link: str | None = None
    anchors: Mapping[str, str] = field(default_factory=dict)  # by heading


def chunks_of(page: Page) -> list[Chunk]:
    """Raises `TooMuchMarkup`."""
    chunks = []
    for number, (heading, text) in enumerate(
        _sections(page.text) if page.has_headings else [("", page.text)]
    ):
        names = (one_line(name, LONGEST_NAME) for name in (page.name, heading))
        title, anchor = " › ".join(filter(None, dict.fromkeys(names))), page.anchors.get(heading)
        link = f"{page.link}#{quote(anchor)}" if page.link and anchor else page.link
        chunks += [Chunk(number, title, link, part.strip("\n")) for part in _split(text) if part.strip()]
    return chunks


def _sections(markdown: str) -> Iterator[tuple[str, str]]:
    """Each heading, and the text up to the next."""
    text = _FRONT_MATTER.sub("", markdown)
    lines, title, start = text.split("\n"), "", 0
    for heading in markup.headings(text):
        yield title, "\n".join(lines[start : heading.start])
        title, start = heading.words, heading.end
    yield title, "\n".join(lines[start:])


def _split(text: str, level: int = 0) -> Iterator[str]:
    """At the best kind of break that makes the parts short enough."""
    chunk = ""
    for part in re.split(_BREAKS[level], text):
        if tokens.count(chunk + part) <= CHUNK_TOKENS:
            chunk += part
            continue
        yield chunk
        *whole, chunk = [part] if tokens.count(part) <= CHUNK_TOKENS else _split(part, level + 1)
        yield from whole
    yield chunk
