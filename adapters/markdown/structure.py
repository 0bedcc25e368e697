"""Finds where a text's paragraphs, headings, fences, tables and code spans begin and end."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, blockquote, table
from markdown_it.token import Token

NEWLINE = re.compile(r"\r\n?|\n")
CELL = re.compile(r"(?:\\\||[^|])++|(?<=\|)(?=\|)")

_LINE = re.compile(r"[^\r\n]+")
_TICKS = re.compile(r"`+")
_TICKS_OR_ESCAPE = re.compile(r"(?P<ticks>`+)|\\.", re.DOTALL)


@dataclass(frozen=True)
class Block:
    token: Token
    start: int
    end: int


def blocks_of(text: str, *, indented_code: bool = False) -> list[Block]:
    offsets = [0, *(newline.end() for newline in NEWLINE.finditer(text)), len(text)]
    tokens = parser(indented_code=indented_code).parse(text)
    return [Block(token, offsets[token.map[0]], offsets[token.map[1]]) for token in tokens if token.map]


def margin_of(container_marks: str) -> str:
    """What keeps a further line inside the lists and quotes that `container_marks` open."""
    return re.sub(r"[^>\t]", " ", container_marks)


@cache
def parser(*, indented_code: bool = False) -> MarkdownIt:
    """A parser of block structure only.

    Indented code is off by default, so that an indented fence that was split from its list is still a fence.
    """
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table").disable("inline")
    # `alt` names the blocks that a rule may interrupt, as in markdown-it's own rules.
    markdown.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})
    markdown.block.ruler.at("blockquote", _quote, {"alt": ["paragraph", "reference", "blockquote", "list"]})
    return markdown if indented_code else markdown.disable("code")


def _table(state: StateBlock, first: int, end: int, only_test: bool) -> bool:
    """Parse a table as one token. markdown-it makes three for every cell, even a missing one."""
    found = table(state, first, end, True)
    if only_test or not found:
        return found
    parent, state.parentType = state.parentType, "table"
    line = first + 2
    while (
        line < end
        and state.sCount[line] >= state.blkIndent
        and not state.is_code_block(line)
        and not _interrupts(state, line, end)
    ):
        line += 1
    state.push("table", "table", 0).map = [first, line]
    state.parentType, state.line = parent, line
    return True


def _quote(state: StateBlock, first: int, end: int, only_test: bool) -> bool:
    """Parse a quote, ending it where `>` resumes after an unmarked line.

    markdown-it looks ahead to the next blank line from each quote, which is quadratic when there is none.
    """
    found = blockquote(state, first, end, True)
    if only_test or not found:
        return found
    parent, state.parentType = state.parentType, "blockquote"
    line = first + 1
    while line < end and state.sCount[line] >= state.blkIndent and _text_of(state, line).startswith(">"):
        line += 1
    while line < end and not _interrupts(state, line, end):
        line += 1
    state.parentType = parent
    last, state.lineMax = state.lineMax, line  # a paragraph in the quote would read on to `lineMax`
    blockquote(state, first, line, False)
    state.lineMax = last
    return True


def _interrupts(state: StateBlock, line: int, end: int) -> bool:
    """Whether `line` is blank or opens a block of its own."""
    rules = state.md.block.ruler.getRules("blockquote")
    return not _text_of(state, line) or any(rule(state, line, end, True) for rule in rules)


def _text_of(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def outside_code(text: str, change: Callable[[str], str]) -> str:
    """Apply `change` to each stretch of `text` that is in neither a code span nor a fenced block."""
    if "`" not in text and "~~~" not in text:
        return change(text)
    pieces, position = [], 0
    for start, end in _code_ranges(text):
        pieces += [change(text[position:start]), text[start:end]]
        position = end
    return "".join([*pieces, change(text[position:])])


def _code_ranges(text: str) -> Iterator[tuple[int, int]]:
    for block in blocks_of(text, indented_code=True):
        if block.token.type == "fence":
            yield block.start, block.end
        elif block.token.type in {"paragraph_open", "heading_open"}:
            yield from _spans(text, block.start, block.end)
        elif block.token.type == "table":
            for row in _LINE.finditer(text, block.start, block.end):
                for cell in CELL.finditer(text, *row.span()):
                    if "`" in cell[0]:
                        yield from _spans(text, *cell.span())


def _spans(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """A span ends at the next run of as many backticks. Runs are indexed, so that none is sought twice."""
    runs: defaultdict[int, list[int]] = defaultdict(list)
    for run in _TICKS.finditer(text, start, end):
        runs[len(run[0])].append(run.start())
    while found := _TICKS_OR_ESCAPE.search(text, start, end):
        start = found.end()
        if ticks := found["ticks"]:
            closings = runs[len(ticks)]
            if (index := bisect_left(closings, start)) < len(closings):
                start = closings[index] + len(ticks)
                yield found.start(), start
