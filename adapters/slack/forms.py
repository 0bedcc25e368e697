"""The forms in which one rendered part of an answer can be sent, from the richest to the plainest."""

import re

from adapters.base import Buttons
from adapters.markdown import outside_code, split
from adapters.slack.api import Json
from adapters.slack.interactions import button_rows
from adapters.slack.mrkdwn import clip, escape
from adapters.slack.rendering import mention_of

NO_PREVIEWS: Json = {"unfurl_links": False, "unfurl_media": False}
_SECTION = 3000  # characters

# Every pattern stops at its next delimiter, to stay linear.
_LINK_OR_SCHEME = re.compile(r"\[([^\[\]\n|]+)\]\((https?://[^\s()|\[\]]+)\)|https?://", re.IGNORECASE)
_HEADING = re.compile(r"^#{1,6} +\**([^*\n]+)\**$", re.MULTILINE)
_EMPHASIS = re.compile(
    r"\\(?P<escaped>[\\\[\]()#!.|-])"
    r"|(?P<link><[^<>]*>)"
    r"|\*\*(?P<bold>[^*\n]+)\*\*"
    r"|(?<![\w*\\])\*(?P<italic>[^*\s][^*\n]*)(?<![\s\\])\*(?![\w*])"
    r"|~~(?P<struck>[^~\n]+)~~"
)
_MARKS = {"escaped": "", "link": "", "bold": "*", "italic": "_", "struck": "~"}
_FENCE_LANGUAGE = re.compile(r"^( *```)[\w+#-]+$", re.MULTILINE)


def for_api(part: str, buttons: Buttons, ping: str | None, *, editing: bool) -> list[Json]:
    """The forms to try in turn with `chat.postMessage`, `chat.postEphemeral` or `chat.update`."""
    if not buttons:
        return [{"markdown_text": part}, _plain(part, ping, editing)]
    blocks = [{"type": "markdown", "text": part}, *button_rows(buttons)]
    return [
        {**_summary(part, ping), "blocks": blocks},
        {**_summary(part, ping), "blocks": [*_sections(part, ping), *button_rows(buttons)]},
        _plain(part, ping, editing),
    ]


def for_response_url(part: str, buttons: Buttons) -> Json:
    """The one form for a response URL, which takes no `markdown` block."""
    blocks = [*_sections(part, None), *button_rows(buttons, of_command=True)]
    return {**_summary(part, None), "blocks": blocks, **NO_PREVIEWS}


def to_mrkdwn(part: str, ping: str | None = None) -> str:
    """Convert to Slack's older markup, escaping all but a leading `ping` and links with no preview."""
    mention = mention_of(ping) if part.startswith(mention_of(ping)) else ""
    text = outside_code(escape(part.removeprefix(mention)), _convert)
    return mention + _FENCE_LANGUAGE.sub(r"\1", text)


def _plain(part: str, ping: str | None, editing: bool) -> Json:
    text = to_mrkdwn(part, ping)
    if editing and clip(text) != text:  # sections hold what an edit's `text` cannot
        return {**_summary(part, ping), "blocks": _sections(part, ping)}
    # With `parse` set to none, Slack makes no links of its own, in code or anywhere else.
    # An edit keeps the old blocks unless it is told that there are none.
    return {"text": text, "parse": "none", "blocks": [] if editing else None}


def _summary(part: str, ping: str | None) -> Json:
    """What a notification shows of a message with blocks."""
    return {"text": clip(_pieces(part, ping, _SECTION)[0]), "parse": "none"}


def _sections(part: str, ping: str | None) -> list[Json]:
    # Without `verbatim`, Slack would turn a bare address into a link, and a bare @here into a ping.
    texts = ({"type": "mrkdwn", "text": piece, "verbatim": True} for piece in _pieces(part, ping, _SECTION))
    return [{"type": "section", "text": text} for text in texts]


def _pieces(part: str, ping: str | None, limit: int) -> list[str]:
    """Split before converting, so that no cut falls inside an escape, which makes the text longer."""
    pieces = [to_mrkdwn(piece, ping) for piece in split(part, limit)]
    return pieces if all(len(piece) <= _SECTION for piece in pieces) else _pieces(part, ping, limit * 2 // 3)


def _convert(prose: str) -> str:
    linked = _LINK_OR_SCHEME.sub(_link, _HEADING.sub(r"**\1**", prose))
    return _EMPHASIS.sub(_emphasis, linked)


def _link(found: re.Match[str]) -> str:
    """Slack previews no link whose label is part of its address. Any other address is broken."""
    label, url = found.groups()
    if label and label in url.partition("://")[2]:
        return f"<{url}|{label}>"
    return found[0].replace("//", "/\N{DIVISION SLASH}")


def _emphasis(found: re.Match[str]) -> str:
    kind = str(found.lastgroup)
    return _MARKS[kind] + found[kind] + _MARKS[kind]
