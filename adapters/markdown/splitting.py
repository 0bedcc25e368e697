"""Cuts a text into parts that each render alone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from adapters.markdown.structure import NEWLINE, blocks_of, margin_of

_FENCE = re.compile(r"```|~~~")
_LANGUAGE = re.compile(r"[\w+#.-]{1,24}(?!\S)")
_FILLED_LINE = re.compile(r"(?<![^\r\n])[^\S\r\n]*+\S")
_STANDALONE = {"heading_open", "hr", "table", "fence"}

# Where to split, best first: a line, a sentence, a word. No part may start with a closing fence, a table's
# separator row, or inline backticks, which would then open a fence.
_BREAKS = (
    re.compile(r"\n(?=.)(?![ >]*+(?:```|~~~|\|? *+:?--))"),
    re.compile(r"[.!?…] +(?=[^\s`~])|[。！？](?=[^\s`~])"),
    re.compile(r"(?<=\S) +(?=[^\s`~])"),
)


def split(text: str, limit: int, most_blocks: int | None = None) -> list[str]:
    """Cut `text` into parts of at most `limit` characters that each render alone.

    A cut depends only on the `limit` characters before it, so parts stay put while an answer grows.
    For `most_blocks`, each heading, divider, table and fence is a block, and so is the text between them.
    """
    if len(text) <= limit and not _FENCE.search(text) and not _block_cut(text, most_blocks):
        return [text] if text.strip() else []
    text = NEWLINE.sub("\n", text).rstrip()
    parts, lead, position = [], "", 0
    while position < len(text):
        window = lead + text[position : position + limit + 1 - len(lead)]
        cut, closing, next_lead = _first_cut(window, limit, most_blocks)
        if window[len(lead) : cut].strip():
            parts.append(window[:cut].rstrip() + closing)
        position += cut - len(lead)
        lead = next_lead
    return parts


def close_fence(text: str) -> str:
    """Close the code block that `text` stops in, if any."""
    fence = _open_fence(text)
    return text.rstrip() + fence.closing if fence else text


@dataclass(frozen=True)
class _Fence:
    margin: str  # the indentation and quote marks that keep a line inside the fence's list or quote
    marks: str
    language: str

    @property
    def opening(self) -> str:
        return f"{self.margin}{self.marks}{self.language}\n"

    @property
    def closing(self) -> str:
        return f"\n{self.margin}{self.marks}"


def _first_cut(window: str, limit: int, most_blocks: int | None) -> tuple[int, str, str]:
    """Where the first part of `window` ends, what closes it, and what leads the next part."""
    if cut := _block_cut(window[:limit], most_blocks):
        return cut, "", ""
    cut, closing, lead = _length_cut(window, limit)
    # A cut can itself make a block, as when it leaves `---` of a longer line.
    if earlier := _block_cut(window[:cut], most_blocks):
        return earlier, "", ""
    return cut, closing, lead


def _block_cut(text: str, most: int | None) -> int | None:
    """Where to cut a text that has more than `most` blocks."""
    if most is None or len(NEWLINE.findall(text)) < most:
        return None
    # Parse little more than the part itself. The last two blocks of a beginning may be unfinished.
    size = 8 * most
    while len(starts := _block_starts(text[:size])) <= most + 2 and size < len(text):
        size *= 2
    if len(starts) <= most:
        return None
    start, kind = starts[most - 1]
    return start if kind == "heading_open" and most > 1 else starts[most][0]  # a heading goes with its text


def _block_starts(text: str) -> list[tuple[int, str]]:
    starts, position = [], 0
    for block in blocks_of(text):
        if block.token.type in _STANDALONE:
            if run := _FILLED_LINE.search(text, position, block.start):
                starts.append((run.start(), "text"))
            starts.append((block.start, block.token.type))
            position = block.end
    if rest := _FILLED_LINE.search(text, position):
        starts.append((rest.start(), "text"))
    return starts


def _length_cut(window: str, limit: int) -> tuple[int, str, str]:
    # The most that a repeated fence or header may take, so that a part is mostly new text.
    spare = max(limit // 8, min(limit // 3, 100))
    room = limit
    while True:
        cut = len(window) if len(window) <= room else _best_break(window, room)
        fence = _open_fence(window[:cut])
        if fence is None or len(fence.closing + fence.margin) > spare:
            header = _table_header(window, cut)
            return cut, "", header if len(header) <= spare else ""
        if cut + len(fence.closing) <= limit:
            return cut, fence.closing, _reopening(fence, spare, mid_line=window[cut - 1] != "\n")
        room = limit - len(fence.closing)


def _best_break(window: str, room: int) -> int:
    """The last break of the best kind that leaves the part at least half full."""
    for breaks in _breaks(window):
        if fitting := [cut for cut in breaks if room // 2 < cut <= room]:
            return max(fitting)
    return room


def _breaks(window: str) -> Iterator[list[int]]:
    blocks = [
        b for b in blocks_of(window) if b.token.level == 0 or b.token.type in {"list_item_open", "fence"}
    ]
    yield [b.start for above, b in pairwise(blocks) if above.token.type != "heading_open"]
    for pattern in _BREAKS:
        yield [match.end() for match in pattern.finditer(window)]


def _open_fence(text: str) -> _Fence | None:
    if not _FENCE.search(text):
        return None
    text = text.rstrip() + "\n"
    fences = [b for b in blocks_of(text) if b.token.type == "fence" and b.end == len(text)]
    if not fences:
        return None
    token, source = fences[0].token, text[fences[0].start :]
    if len(NEWLINE.findall(source)) > token.content.count("\n") + 1:
        return None  # there is a line beyond the opening and the content, so the fence is closed
    language = _LANGUAGE.match(token.info.strip())
    return _Fence(margin_of(source.partition(token.markup)[0]), token.markup, language[0] if language else "")


def _reopening(fence: _Fence, spare: int, *, mid_line: bool) -> str:
    margin = fence.margin if mid_line else ""
    if len(fence.opening + margin) > spare:
        fence = replace(fence, language="")
    return fence.opening + margin


def _table_header(window: str, cut: int) -> str:
    """The header and rule of the table whose body `cut` falls in, if any."""
    for block in blocks_of(window) if "|" in window else ():
        if block.token.type == "table" and block.start < cut < block.end:
            header = "\n".join(window[block.start :].split("\n", 2)[:2]) + "\n"
            return header if block.start + len(header) <= cut else ""
    return ""
