"""What a Discord message shows besides its typed text. Mentions stay as markup; any JSON is accepted."""

from collections.abc import Iterable, Iterator

from discord import ComponentType

from adapters.discord.rest import Json

LIMIT = 50_000  # characters beyond what was typed
CUT = "[Cut here: the rest of this message is too long to read]"

_MAX_DEPTH = 16
_MENUS = (
    ComponentType.string_select.value,
    ComponentType.user_select.value,
    ComponentType.role_select.value,
    ComponentType.mentionable_select.value,
    ComponentType.channel_select.value,
)


def objects(value: object) -> list[Json]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list | tuple) else []


def string(value: object, *path: str) -> str:
    """The string at `path`, or an empty one."""
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, str) else ""


def forwarded(raw: Json) -> list[Json]:
    return objects([snapshot.get("message") for snapshot in objects(raw.get("message_snapshots"))])


def bounded(text: str) -> str:
    return text if len(text) <= LIMIT else f"{text[:LIMIT]}\n{CUT}"


def extras(body: Json, *, by_person: bool = False) -> str:
    """A person cannot send an embed, so each of theirs is a link preview, whatever its type."""
    lines = [
        *(_embed(embed, by_person) for embed in objects(body.get("embeds"))),
        *(_component(component, 0) for component in objects(body.get("components"))),
        *(_tag("Sticker", string(sticker, "name")) for sticker in objects(body.get("sticker_items"))),
        *_poll(body.get("poll")),
        *(_described(file) for file in objects(body.get("attachments")) if file.get("description")),
    ]
    return _join("\n", lines)


def _embed(embed: Json, by_person: bool) -> str:
    fields = objects(embed.get("fields"))
    lines = [
        string(embed, "provider", "name"),
        string(embed, "author", "name"),
        _link(string(embed, "title"), string(embed, "url")),
        string(embed, "description"),
        *(_join(": ", (string(field, "name"), string(field, "value"))) for field in fields),
        *(_tag("Image", alt) for key in ("image", "thumbnail") if (alt := string(embed, key, "description"))),
        _join(" - ", (string(embed, "footer", "text"), string(embed, "timestamp"))),
    ]
    text = _join("\n", lines)
    is_preview = by_person or embed.get("type", "rich") != "rich"
    return f"[Link preview]\n{text}" if text and is_preview else text


def _component(node: Json, depth: int) -> str:
    if depth > _MAX_DEPTH:
        return "[Cut here: nested too deeply]"
    match kind := node.get("type"):
        case ComponentType.button.value:
            label = string(node, "label") or string(node, "emoji", "name")
            return _tag("Button", _link(label, string(node, "url")))
        case ComponentType.thumbnail.value:
            return _tag("Image", string(node, "description"))
        case ComponentType.media_gallery.value:
            items = objects(node.get("items"))
            return _join(" ", (_tag("Image", string(item, "description")) for item in items))
        case ComponentType.file.value:
            name = string(node, "name") or string(node, "file", "url").partition("attachment://")[2]
            return _tag("File", name)
        case _ if kind in _MENUS:
            options = _join(", ", (string(option, "label") for option in objects(node.get("options"))))
            return _tag("Menu", _join(": ", (string(node, "placeholder"), options)))
    children = objects([*objects(node.get("components")), node.get("accessory")])
    parts = [string(node, "content"), *(_component(child, depth + 1) for child in children)]
    return _join(" " if kind == ComponentType.action_row.value else "\n", parts)


def _poll(poll: object) -> Iterator[str]:
    if not isinstance(poll, dict):
        return
    results = poll.get("results")
    counts = objects(results.get("answer_counts")) if isinstance(results, dict) else []
    yield _tag("Poll", string(poll, "question", "text"))
    for answer in objects(poll.get("answers")):
        media = answer.get("poll_media")
        label = _join(" ", (string(media, "emoji", "name"), string(media, "text")))
        votes = next((each.get("count") for each in counts if each.get("id") == answer.get("answer_id")), 0)
        yield f"- {label} (votes: {votes})" if counts else f"- {label}"


def _described(file: Json) -> str:
    return _tag("File", _join(" - ", (string(file, "filename"), string(file, "description"))))


def _link(label: str, url: str) -> str:
    return f"{label} ({url})" if label and url else label


def _tag(kind: str, words: str) -> str:
    return f"[{kind}: {words}]" if words else f"[{kind}]"


def _join(separator: str, parts: Iterable[str]) -> str:
    return separator.join(filter(None, parts))
