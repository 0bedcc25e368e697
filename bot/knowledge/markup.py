"""Finding a Markdown text's headings and links, with a bound on the work."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

MAX_STEPS = 200_000  # an ordinary line takes up to four
LONGEST_LINE = 4000  # characters that are parsed of a heading, or of a line of links


class TooMuchMarkup(Exception):
    """The message ends a sentence that starts with the text's name."""

    def __init__(self) -> None:
        super().__init__(f"has more than {MAX_STEPS:,} lines and marks of Markdown")


@dataclass(frozen=True)
class Heading:
    words: str
    start: int  # its first line
    end: int  # the line after its last


def headings(text: str) -> Iterator[Heading]:
    """Raises `TooMuchMarkup`."""
    parser = _Parser()
    blocks = parser.blocks(text)
    for index, token in enumerate(blocks):
        if token.type == "heading_open" and token.map:
            parts = parser.inline(blocks[index + 1].content)
            words = "".join(one.content for one in parts if one.type in ("text", "code_inline"))
            yield Heading(" ".join(words.split()).strip(" ¶#\u200b"), *token.map)


def links(text: str) -> Iterator[str]:
    """Raises `TooMuchMarkup`."""
    parser = _Parser()
    for block in parser.blocks(text):
        for line in block.content.split("\n") if block.type == "inline" else ():
            yield from (str(one.attrs["href"]) for one in parser.inline(line) if one.type == "link_open")


class _Parser:
    """For one text. markdown-it has no limit of its own, so a first rule counts each try."""

    def __init__(self) -> None:
        self._steps = 0
        self._references: dict[str, Any] = {}
        self._blocks, self._inline = MarkdownIt().disable("inline"), MarkdownIt()
        looking_ahead = ["paragraph", "reference", "blockquote", "list"]
        self._blocks.block.ruler.before("code", "step", self._step, {"alt": looking_ahead})
        self._inline.inline.ruler.before("text", "step", self._step)

    def blocks(self, text: str) -> list[Token]:
        if text.count("\n") + text.count("\r") > MAX_STEPS:
            raise TooMuchMarkup
        return self._blocks.parse(text, self._references)

    def inline(self, line: str) -> list[Token]:
        return self._inline.parseInline(line[:LONGEST_LINE], self._references)[0].children or []

    def _step(self, *_state: object) -> bool:
        self._steps += 1
        if self._steps > MAX_STEPS:
            raise TooMuchMarkup
        return False
