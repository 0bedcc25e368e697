"""Splitting a page at its headings, and each section into chunks that can be understood alone. Pure."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, groupby, islice, zip_longest
from urllib.parse import quote

from markdown_it.token import Token

from agent.files.documents import one_line
from agent.prompt import tokens
from bot.knowledge.formats import Page, Parser, TooMuchMarkup, without_jsx
from bot.storage.documents import Chunk

CHUNK_TOKENS = 120  # with its title, a chunk fits one vector
WIDE_TOKENS = 400  # of a chunk that holds a wide table's header and one whole row
MOST_CHUNKS = 100_000
LONGEST_NAME = 80  # characters of a page's name, a heading or a column's name

_BREAKS = (r"(?<=\n\n)", r"(?<=\n)", r"(?<=[.!?] )|(?<=。)", r"(?<= )", r"(?s)(?<=.)")  # the best first
_UNDER_HEADER = re.compile(r"(?=.*\|)(?=.*-)[-|: \t]+")
_OWN_ANCHOR = re.compile(r"\{:? ?#([\w-]+) ?\}$")


def chunks_of(page: Page) -> list[Chunk]:
    """Split a page into chunks, each titled with its page and headings. Raises `TooMuchMarkup`."""
    chunks = list(islice(_chunks(page), MOST_CHUNKS + 1))
    if len(chunks) > MOST_CHUNKS:
        raise TooMuchMarkup
    return chunks


def _chunks(page: Page) -> Iterator[Chunk]:
    for number, (path, anchor, parts) in enumerate(_sections(page)):
        names = (one_line(name, LONGEST_NAME) for name in (page.name, page.title, *path))
        title = " › ".join(name for name, _ in groupby(filter(None, names)))
        link = f"{page.link}#{quote(anchor, safe='=')}" if page.link and anchor else page.link
        trimmed = (part.strip("\n") for part in parts if part.strip())
        yield from (Chunk(number, title, link, text) for text in _joined(trimmed, "\n\n", CHUNK_TOKENS))


def _sections(page: Page) -> Iterator[tuple[list[str], str | None, Iterable[str]]]:
    """The heading path, anchor and parts of each section."""
    if page.pages:
        yield from (([f"page {at}"], f"page={at}", _split(text)) for at, text in page.pages.items())
    elif page.syntax == "plain":
        yield [], None, _split(page.text)
    else:
        yield from _under_headings(page)


def _under_headings(page: Page) -> Iterator[tuple[list[str], str | None, Iterable[str]]]:
    is_mdx, text = page.syntax == "mdx", re.sub(r"\r\n?", "\n", page.text)
    parser, lines = Parser(is_mdx=is_mdx), text.split("\n")
    blocks = parser.blocks(text)
    path: dict[str, str] = {}  # by the heading's tag, such as h2
    parts: list[str] = []
    anchor, done, slugs = None, 0, dict[str, Iterator[int]]()

    def prose(end: int) -> Iterator[str]:
        words = "\n".join(lines[done:end])
        return _split(without_jsx(words) if is_mdx else words)

    for block, following in zip_longest(blocks, blocks[1:]):
        start, end = block.map or (0, 0)
        if block.type == "heading_open" and not block.level:
            parts += filter(str.strip, prose(start))
            is_parent = block.tag > max(path, default="")  # then its words live on in the path
            yield [*path.values()], anchor, parts or ([] if is_parent else _last_heading(path))
            words = parser.words(following.content)
            own = _OWN_ANCHOR.search(words)
            words = words[: own.start()].strip() if own else words
            slug = re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-")
            repeat = next(slugs.setdefault(slug, count()))
            guess = own[1] if own else f"{slug}-{repeat}" if repeat else slug
            anchor = guess if page.anchors is None else page.anchors.get(words)
            path = {tag: one for tag, one in path.items() if tag < block.tag} | {block.tag: words}
            parts, done = [], end
        elif block.type == "fence":
            parts += [*prose(start), *_code(block, "\n".join(lines[start:end]))]
            done = end
        elif block.type == "inline" and start >= done:
            rows = [row.strip() for row in block.content.split("\n")]
            if under := next((at for at in range(1, len(rows)) if _UNDER_HEADER.fullmatch(rows[at])), 0):
                parts += prose(start + under - 1)
                parts += islice(_table(rows[under - 1], rows[under + 1 :]), MOST_CHUNKS + 1 - len(parts))
                done = end
        if len(parts) > MOST_CHUNKS:
            raise TooMuchMarkup
    parts += filter(str.strip, prose(len(lines)))
    yield [*path.values()], anchor, parts or _last_heading(path)


def _last_heading(path: dict[str, str]) -> Iterable[str]:
    """A heading with nothing under it, such as a slide's, is its own text."""
    return _split(path[max(path)]) if path else ()


def _code(fence: Token, source: str) -> Iterable[str]:
    """Split a code block. A long one is fenced again in each part."""
    if tokens.count(source) <= CHUNK_TOKENS or len(fence.markup) > LONGEST_NAME:
        return _split(source)
    opening = fence.markup + fence.info[:LONGEST_NAME]
    room = max(CHUNK_TOKENS - tokens.count(f"{opening}\n\n{fence.markup}"), CHUNK_TOKENS // 2)
    parts = (part.strip("\n") for part in _split(fence.content, room) if part.strip())
    return (f"{opening}\n{part}\n{fence.markup}" for part in parts)


def _table(header: str, rows: Sequence[str]) -> Iterator[str]:
    """Split a table into runs of rows under its header. A row too long for that becomes a line a cell."""
    names = _cells(header)
    top = f"{_row(names)}\n{'|-' * len(names)}|\n"
    size = tokens.count(top)
    if not rows:
        yield from _split(header)
    room = min(max(CHUNK_TOKENS - size, size), WIDE_TOKENS - size)
    for fits, run in groupby(
        map(_cells, rows), lambda cells: size + tokens.count(_row(cells)) <= WIDE_TOKENS
    ):
        if fits:
            yield from (top + some for some in _joined(map(_row, run), "\n", room))
            continue
        for cells in run:
            lines = (
                f"{name[:LONGEST_NAME]}: {part}"
                for name, cell in zip_longest(names[: len(cells)], cells, fillvalue="")
                for part in _split(cell)
                if part
            )
            key = tokens.clip(cells[0], CHUNK_TOKENS // 6)  # says which row it is
            yield from (f"{key}\n{some}".strip() for some in _joined(lines, "\n", CHUNK_TOKENS))


def _cells(row: str) -> list[str]:
    return [cell.strip() for cell in re.split(r"(?<!\\)\|", row.removeprefix("|").removesuffix("|"))]


def _row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _joined(parts: Iterable[str], between: str, room: int) -> Iterator[str]:
    """Join neighbouring parts while they fit. No part is cut."""
    joined = ""
    for part in parts:
        if joined and tokens.count(joined + between + part) > room:
            yield joined
            joined = ""
        joined += between + part if joined else part
    if joined:
        yield joined


def _split(text: str, room: int = CHUNK_TOKENS, level: int = 0) -> Iterator[str]:
    """Split a text at the best kind of break that makes its parts short enough."""
    if tokens.count(text) <= room:
        return iter([text])
    pieces = re.split(_BREAKS[level], text)
    return _joined((part for piece in pieces for part in _split(piece, room, level + 1)), "", room)
