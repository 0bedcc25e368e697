"""The messages that make up a reply: their text and buttons, and finding them again after a crash.

Discord messages carry no metadata, so the parts are recognised by reply reference, text and length.
A button's id holds its command, so a click needs no stored state.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import dropwhile
from typing import NamedTuple, Self

from discord import ButtonStyle, ComponentType, MessageFlags

from adapters.base import Button, Buttons
from adapters.discord.messages import replied_id
from adapters.discord.rest import Json
from adapters.markdown import fence_tables, split

LIMIT = 2000
SHORT = 500  # every notice is at most this long, and every part but a reply's last is longer

_BLOCK = re.compile(r"[`~#>*-]|\d+\.")  # markup that has to start its line

BUTTON_PREFIX = "threadkeep:"


def render(markdown: str, ping: str | None = None) -> list[str]:
    text = fence_tables(markdown)
    if ping:
        text = f"<@{ping}>" + ("\n" if _BLOCK.match(text) else " ") + text
    return split(text, LIMIT)


def message_body(part: str, ping: str | None = None) -> Json:
    """The body of a send or an edit that shows no preview, and notifies nobody but `ping`.

    `ping` is a user's id, or `&` and a role's, as in a mention.
    """
    allowed: Json = {"parse": [], "users": [], "replied_user": False}
    if ping:
        allowed["roles" if ping.startswith("&") else "users"] = [ping.removeprefix("&")]
    return {"content": part, "allowed_mentions": allowed, "flags": MessageFlags(suppress_embeds=True).value}


def answer_to(question: str, own: Sequence[Json]) -> list[str]:
    """The ids of the parts that reply to `question`. `own` is what the bot posted, oldest first."""
    return _with_continuations(dropwhile(lambda raw: replied_id(raw) != question, own))


def starting_with(text: str, own: Sequence[Json]) -> list[str]:
    """The ids of the parts of a reply that references no message, found by its first part's text."""
    return _with_continuations(
        dropwhile(lambda raw: bool(replied_id(raw)) or raw["content"] != text.strip(), own)
    )


def opening_answer(own: Sequence[Json]) -> list[str]:
    """The ids of a new thread's first answer. It has no reference, as its question is in the parent."""
    posts = list(dropwhile(_is_unrelated, own))
    return [] if posts and replied_id(posts[0]) else _with_continuations(posts)


def file_named(name: str, posts: Iterable[Json]) -> str | None:
    """The id of the first post that holds such a file."""
    holding = (raw["id"] for raw in posts if any(file["filename"] == name for file in raw["attachments"]))
    return next(holding, None)


def without_files(posts: Iterable[Json]) -> list[Json]:
    """Leave out the posts that hold files, which are no part of any reply's text."""
    return [raw for raw in posts if not raw["attachments"]]


def _with_continuations(posts: Iterable[Json]) -> list[str]:
    """The ids of the first post and of those that continue it."""
    parts: list[Json] = []
    for raw in posts:
        if parts and _is_unrelated(raw):
            continue
        if parts and (replied_id(raw) or not _may_continue(parts[-1])):
            break
        parts.append(raw)
    return [raw["id"] for raw in parts]


def _is_unrelated(raw: Json) -> bool:
    """Whether it is a notice to someone else or a reminder, which can land between two parts."""
    if replied_id(raw):
        return len(raw["content"]) <= SHORT
    return bool(raw["mentions"]) and raw["content"].startswith("<@")


def _may_continue(raw: Json) -> bool:
    """Whether another part may follow. An edited one may be short while an earlier attempt's remain."""
    return len(raw["content"]) > SHORT or bool(raw["edited_timestamp"])


class Click(NamedTuple):
    """A click on a button, as stored in `Address.clicked`."""

    interaction: str
    message: str
    custom_id: str

    def pack(self) -> str:
        return ":".join(self)

    @classmethod
    def unpack(cls, clicked: str) -> Self:
        return cls(*clicked.split(":", 2))


def components(buttons: Buttons) -> Json:
    """The fields of a send or an edit that set the buttons. With none, the message keeps those it has."""
    rows = [{"type": ComponentType.action_row.value, "components": [*map(_button, row)]} for row in buttons]
    return {"components": rows} if rows else {}


def _button(button: Button) -> Json:
    return {
        "type": ComponentType.button.value,
        "style": (ButtonStyle.danger if button.destructive else ButtonStyle.secondary).value,
        "label": button.label[:80],
        "custom_id": BUTTON_PREFIX + button.command,
    }


def without_row(message: Json, custom_id: str) -> Json | None:
    """The edit that removes the row of that button, or None if it is gone already."""
    rows = message.get("components", [])
    kept = [row for row in rows if all(each.get("custom_id") != custom_id for each in row["components"])]
    return None if kept == rows else {"components": kept, "allowed_mentions": {"parse": []}}
