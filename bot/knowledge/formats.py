"""Making a `Page` of each format of text (front matter, MDX, CSV), and parsing Markdown. Pure."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any, Literal

import yaml
from markdown_it import MarkdownIt
from markdown_it.token import Token

from agent.files.attachments import Document
from agent.files.kinds import kind_of

MARKDOWN_ENDINGS = (".md", ".markdown", ".mdx")

_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)[ \t]*\n(.{0,20000}?)^(?:\1|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE
)
_FIELD = re.compile(r"^([\w-]+) ?[:=](.*)", re.MULTILINE)
_JSX = re.compile(
    r"(?P<code>`[^`\n]*`)|</?[A-Z][^<>]*>|\{/\*[^{}]*\*/\}"
    r"|(?:\A\n?|(?<=\n\n))(?:import (?:[{*'\"]|\w+(?:,| from ))"
    r"|export (?:const|default|function|let|\{))(?:.+\n?)*"
)
_BLOCK_UNDER_TAG = re.compile(r">\n(?= {4,}(?:#+ |```\w))")  # Markdown needs an empty line between them
_CAPTION = re.compile(r"""\b(?:title|label|caption|summary|alt)=(["'])(.*?)\1""")

MAX_STEPS = 200_000  # an ordinary line takes up to four
LONGEST_LINE = 4000  # characters that are parsed of a heading, or of a line of links


@dataclass(frozen=True)
class Page:
    """A document as it was read."""

    name: str
    text: str
    syntax: Literal["markdown", "mdx", "plain"]  # in code, a line that starts with # is no heading
    link: str | None = None
    anchors: Mapping[str, str] | None = None  # by heading. None: they are made of its words, as on GitHub
    title: str = ""
    pages: Mapping[int, str] = field(default_factory=dict)  # of a PDF, by number; they stand for `text`
    is_draft: bool = False


def page_of(document: Document, link: str | None = None, media_type: str | None = None) -> Page:
    """The page for a file's text, by the ending of its name."""
    name, text, ending = document.name, document.text, PurePosixPath(document.name).suffix.lower()
    if document.pages:
        return Page(name, text, "plain", link, pages=document.pages)
    if ending in (".csv", ".tsv"):
        with suppress(csv.Error):
            return Page(name, _as_table(text), "markdown", link, {})
    if ending not in (*MARKDOWN_ENDINGS, "", ".txt") and media_type != "text/markdown":
        is_code = kind_of(name, media_type) == "text"
        return Page(name, text, "plain" if is_code else "markdown", link, {})
    fields, body = _front_matter(text)
    is_draft = fields.get("draft", "").lower() in ("true", "yes")
    syntax: Literal["markdown", "mdx"] = "markdown"
    if ending == ".mdx":
        syntax, body = "mdx", _BLOCK_UNDER_TAG.sub(">\n\n", body)
    return Page(name, body, syntax, link, title=fields.get("title", ""), is_draft=is_draft)


def without_jsx(prose: str) -> str:
    """MDX without its imports, comments and components' tags. A tag leaves its caption."""
    return _JSX.sub(lambda it: it["code"] or " ".join(one[1] for one in _CAPTION.findall(it[0])), prose)


def _front_matter(text: str) -> tuple[dict[str, str], str]:
    """Split a page into its front matter's fields and its body.

    TOML, and YAML with a mistake, are read by the line, so that a draft stays one.
    """
    found = _FRONT_MATTER.match(text)
    if not found or not (lines := _FIELD.findall(found[2])):  # a page may also begin with a rule
        return {}, text
    fields = {key: value.partition(" #")[0].strip(" \t\"'") for key, value in lines}
    with suppress(yaml.YAMLError, RecursionError):
        if found[1] == "---" and isinstance(parsed := yaml.load(found[2], yaml.BaseLoader), dict):  # noqa: S506
            fields = parsed
    return {key.lower(): one for key, one in fields.items() if isinstance(one, str)}, text[found.end() :]


def _as_table(text: str) -> str:
    """CSV as a Markdown table. The header is the first row with several cells; rows above it are a title."""
    start = text[:5000].splitlines()[:20]
    delimiter = max("\t;,|", key=lambda mark: sum(mark in line for line in start))
    rows = [row for row in csv.reader(io.StringIO(text), delimiter=delimiter, strict=True) if any(row)]
    header = next((at for at, row in enumerate(rows[:20]) if sum(map(bool, row)) > 1), 0)
    lines = [
        "|".join(["", *(" ".join(cell.split()).replace("|", r"\|") for cell in row), ""]) for row in rows
    ]
    title = [" ".join(row).strip() for row in rows[:header]]
    return "\n".join([*title, "", *lines[header : header + 1], "|-|", *lines[header + 1 :]])


class TooMuchMarkup(Exception):
    """A text is too long to parse. The message ends a sentence that starts with the text's name."""

    def __init__(self) -> None:
        super().__init__(f"has more than {MAX_STEPS:,} lines and marks of Markdown")


def markdown_links(text: str) -> Iterator[str]:
    """The targets of a Markdown text's links. Raises `TooMuchMarkup`."""
    parser = Parser()
    for block in parser.blocks(text):
        for line in block.content.split("\n") if block.type == "inline" else ():
            yield from (str(one.attrs["href"]) for one in parser.inline(line) if one.type == "link_open")


class Parser:
    """Parses one Markdown text. markdown-it has no limit on its work, so a first rule counts each try.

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
