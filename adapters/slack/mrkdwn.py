"""Slack's message markup, as plain text."""

import re
from collections.abc import Mapping

_EDIT_BYTES = 4000  # of `text` in `chat.update`; the documentation says characters
_TOKEN = re.compile(r"<([^<>|]+)(?:\|([^<>]*))?>")
_MENTION = re.compile(r"<(?:@(\w+)|!(channel|here|everyone|subteam))")
_NAMED = re.compile(r"<(?:[@#]|!subteam\^)(\w+)(?:\|[^<>]*)?>")


def mentioned(text: str) -> set[str]:
    """The ids of the people mentioned, and a word for each kind of group mention."""
    return {user or group for user, group in _MENTION.findall(text)}


def people_in(text: str) -> list[str]:
    return list(dict.fromkeys(user for user, _ in _MENTION.findall(text) if user))


def unnamed(text: str) -> list[str]:
    """The people, user groups and channels whose names `plain` needs, in order of appearance."""
    return list(dict.fromkeys(_NAMED.findall(text)))


def without_mention(text: str, user: str) -> str:
    mention = rf"<@{user}(?:\|[^<>]*)?>"
    return re.sub(rf"^\s*{mention}[,:]?| ?{mention}", "", text).strip()


def plain(text: str, names: Mapping[str, str]) -> str:
    resolved = _TOKEN.sub(lambda token: _token_text(token[1], token[2], names), text)
    return resolved.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def clip(text: str) -> str:
    """As much of the text as `chat.update` takes, cut outside any character, link or escape."""
    if len(encoded := text.encode()) <= _EDIT_BYTES:
        return text
    start = encoded[: _EDIT_BYTES - len("…".encode())].decode(errors="ignore")
    return re.sub(r"(?:<[^<>]*|&\w*)\Z", "", start) + "…"


def _token_text(target: str, label: str | None, names: Mapping[str, str]) -> str:
    sign, name = target[0], target[1:]
    known = names.get(key := name.removeprefix("subteam^"), key)
    found = "" if known == key else escape(known)
    if sign == "#":  # the label may be a private channel's name
        return f"#{found or 'private-channel'}"
    if sign == "@":
        return f"@{found or label or name}"
    if sign == "!" and found:
        return f"@{found}"
    if sign == "!":
        return f"@{name}" if name in ("channel", "here", "everyone") else label or "@group"
    if label and re.sub(r"^\w+:(//)?", "", target) == label:
        return label  # typed bare, and made into a link by Slack
    return f"{label} ({target})" if label and label != target else target
