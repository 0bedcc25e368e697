"""Block Kit as Slack's own markup, which `mrkdwn.plain` then resolves. Any JSON value is accepted."""

import re
from collections.abc import Iterable
from typing import Any

from adapters.slack.api import Json
from adapters.slack.mrkdwn import escape

_MAX_DEPTH = 16
_STRAY_BRACKET = re.compile(r"(<(?:[@#!]|https?:|mailto:)[^<>]*>)|[<>]")
# Where blocks keep what they show, in reading order. New kinds of block mostly reuse these names.
_SHOWN = (
    *("title", "subtitle", "label", "text", "body", "subtext", "description", "details", "output", "fields"),
    *("hero_image", "elements", "element", "blocks", "child_blocks", "tasks", "sources", "options"),
    *("accessory", "actions", "hint"),
)


def objects(value: object) -> list[Json]:
    return [item for item in _listed(value) if isinstance(item, dict)]


def string(value: object) -> str:
    return str(value) if isinstance(value, str | int | float) else ""


def lines(parts: Iterable[str]) -> str:
    return "\n".join(part.rstrip("\n") for part in parts if part.strip())


def link(url: object, label: object) -> str:
    target, words = escape(string(url)), escape(string(label))
    return f"{words} ({target})" if words and target and words != target else words or target


def markup(node: object, depth: int = 0) -> str:
    """The markup of a block, of a part of one, or of a list of them."""
    if depth > _MAX_DEPTH:
        return "[Cut here: nested too deeply]"
    if isinstance(node, list):
        return lines(markup(item, depth + 1) for item in node)
    if not isinstance(node, dict):
        return escape(string(node))
    kind = string(node.get("type"))
    if (found := _text(kind, node)) is not None:
        return found
    for read in (_rich_text, _widget):
        if (found := read(kind, node, depth + 1)) is not None:
            return found
    return lines(markup(node[key], depth + 1) for key in _SHOWN if key in node)


def _text(kind: str, node: Json) -> str | None:
    text = string(node.get("text"))
    match kind:
        case "mrkdwn" | "markdown":
            return _STRAY_BRACKET.sub(lambda found: found[1] or escape(found[0]), text)
        case "text":
            style = node.get("style") if isinstance(node.get("style"), dict) else None
            mark = "" if not style else "`" if style.get("code") else "~" if style.get("strike") else ""
            return mark + escape(text) + mark
        case "raw_number":
            return escape(text or string(node.get("value")))
        case "link" | "url" | "message_mention":
            return link(node.get("url"), text)
        case "emoji":
            return f":{escape(string(node.get('name')))}:"
        case "date":
            return escape(string(node.get("fallback") or node.get("timestamp")))
        case "color":
            return escape(string(node.get("value")))
        case "user" | "channel" | "usergroup":
            sign = {"user": "@", "channel": "#", "usergroup": "!subteam^"}[kind]
            return f"<{sign}{escape(string(node.get(f'{kind}_id')))}>"
        case "broadcast":
            return f"@{escape(string(node.get('range')))}"
    return None


def _rich_text(kind: str, node: Json, depth: int) -> str | None:
    parts = (markup(element, depth) for element in objects(node.get("elements")))
    match kind:
        case "rich_text_section":
            return "".join(parts)
        case "rich_text_preformatted":
            return f"```\n{''.join(parts)}\n```"
        case "rich_text_quote":
            return "\n".join(f"&gt; {line}" for line in "".join(parts).splitlines())
        case "rich_text_list":
            indent, ordered = "  " * min(_count(node.get("indent")), 8), node.get("style") == "ordered"
            items = enumerate(parts, _count(node.get("offset")) + 1)
            return lines(f"{indent}{f'{number}.' if ordered else '-'} {item}" for number, item in items)
    return None


def _widget(kind: str, node: Json, depth: int) -> str | None:
    def part(key: str) -> str:
        return markup(node.get(key), depth)

    match kind:
        case "table" | "data_table":
            return lines([part("caption"), *(_row(row, depth) for row in _listed(node.get("rows")))])
        case "context" | "actions":
            return " ".join(filter(None, (markup(item, depth) for item in objects(node.get("elements")))))
        case "image" | "video":
            words = " - ".join(filter(None, map(part, ("title", "alt_text", "description"))))
            return f"[{kind.title()}: {words}]" if words else f"[{kind.title()}]"
        case "button" | "workflow_button":
            return f"[Button: {part('text')}]"
        case _ if kind.endswith(("_select", "picker")):
            chosen = part("initial_option") or part("initial_options") or part("initial_date")
            return f"[Menu: {chosen or part('placeholder')}]"
        case "overflow":  # closed until clicked
            return ""
    return None


def _row(row: object, depth: int) -> str:
    cells = (markup(cell, depth).replace("\n", " ") for cell in _listed(row))
    # A bar inside a mention is markup; any other would look like the end of the cell.
    return " | ".join(re.sub(r"(<[^<>]*>)|\|", lambda found: found[1] or r"\|", cell) for cell in cells)


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def _count(value: object) -> int:
    return max(value, 0) if isinstance(value, int) else 0
