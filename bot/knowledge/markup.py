"""Parsing Markdown, with a bound on the work."""

from collections.abc import Iterator
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

MAX_STEPS = 200_000  # an ordinary line takes up to four
LONGEST_LINE = 4000  # characters that are parsed of a heading, or of a line of links


class TooMuchMarkup(Exception):
    """The message ends a sentence that starts with the text's name."""

    def __init__(self) -> None:
        super().__init__(f"has more than {MAX_STEPS:,} lines and marks of Markdown")


def links(text: str) -> Iterator[str]:
    """Raises `TooMuchMarkup`."""
    parser = Parser()
    for block in parser.blocks(text):
        for line in block.content.split("\n") if block.type == "inline" else ():
            yield from (str(one.attrs["href"]) for one in parser.inline(line) if one.type == "link_open")


class Parser:
    """For one text. markdown-it has no limit of its own, so a first rule counts each try.

    A table is left a paragraph, since its rule would make uncounted tokens for every cell.
    """

    def __init__(self, *, is_mdx: bool = False) -> None:
        self._steps = 0
        self._references: dict[str, Any] = {}
        self._blocks, self._inline = MarkdownIt().disable("inline"), MarkdownIt()
        looking_ahead = ["paragraph", "reference", "blockquote", "list"]
        self._blocks.block.ruler.before("code", "step", self._step, {"alt": looking_ahead})
        self._inline.inline.ruler.before("text", "step", self._step)
        if is_mdx:  # there, what is inside a tag or indented is still Markdown
            self._blocks.disable(["code", "html_block"])

    def blocks(self, text: str) -> list[Token]:
        if text.count("\n") + text.count("\r") > MAX_STEPS:
            raise TooMuchMarkup
        return self._blocks.parse(text, self._references)

    def inline(self, line: str) -> list[Token]:
        return self._inline.parseInline(line[:LONGEST_LINE], self._references)[0].children or []

    def words(self, line: str) -> str:
        """A heading without its marks."""
        parts = self.inline(line.replace("\n", " "))
        words = "".join(one.content for one in parts if one.type in ("text", "text_special", "code_inline"))
        return " ".join(words.split()).removesuffix(" #").strip(" ¶\u200b")

    def _step(self, *_state: object) -> bool:
        self._steps += 1
        if self._steps > MAX_STEPS:
            raise TooMuchMarkup
        return False
