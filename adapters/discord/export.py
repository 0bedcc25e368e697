"""DiscordChatExporter's JSON: a file for each channel or thread, or for a part of one."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from adapters import ids
from adapters.base import Place, Posted, Visibility
from adapters.discord.content import objects, string
from adapters.discord.ids import channel_of, role_keys, space_of, time_of, user_of
from adapters.discord.messages import DiscordParser
from adapters.discord.rest import Json
from adapters.platform import BadExport, ExportFile

_SNOWFLAKE = re.compile(r"[0-9]{1,20}")
_MEDIA_FOLDER = "_Files"  # ends the name of the folder of downloaded attachments
# The exporter writes a type's number where it has no name for it. 20 and 23 are apps' answers to commands.
_CHAT_TYPES = ("Default", "Reply", "20", "23")
_THREAD_STARTER_TYPES = ("ThreadStarterMessage", "21")


def recognise(files: Sequence[ExportFile]) -> "DiscordExport | None":
    files = [file for file in files if not file.path.parent.name.endswith(_MEDIA_FOLDER)]
    for file in files:
        with suppress(BadExport):
            if not file.is_array() and _first(file, "guild.id"):
                return DiscordExport(files)
    return None


class DiscordExport:
    left_out: str | None = None
    why_blank = (
        "Discord hides the text from a bot without the Message Content intent: turn that on in the Developer "
        "Portal, under Bot, for the bot whose token made the export. Then export again."
    )

    def __init__(self, files: Sequence[ExportFile]) -> None:
        # Without ".json", a channel's first file sorts before its "[part 2]".
        self.files = sorted(files, key=lambda file: str(file.path.with_suffix("")))
        self._starters: dict[str, str] = {}  # who started each thread
        self._bot_posts: set[str] = set()
        self._bot_names: set[str] = set()

    def place(self, file: ExportFile) -> Place:
        guild, channel = _first(file, "guild.id"), _first(file, "channel")
        kind, name, channel_id = (string(channel, key) for key in ("type", "name", "id"))
        if not (_is_id(guild) and _is_id(channel_id) and kind.startswith(("Guild", "Direct"))):
            raise BadExport(file, "does not name its server and channel as DiscordChatExporter does")
        if kind.startswith("Direct"):
            is_group = kind == "DirectGroupTextChat"
            visibility = Visibility.PRIVATE if is_group else Visibility.DM
            return Place(ids.discord_thread(None, channel_id), visibility, group_dm=is_group)
        # An export has no permissions, so it does not tell who can read a channel.
        place = Place(ids.discord_thread(guild, channel_id), Visibility.UNKNOWN, name, space_of(guild))
        if not kind.endswith("Thread"):
            return replace(place, topic=string(channel, "topic"), forum=kind == "GuildForum")
        if not _is_id(parent := string(channel, "categoryId")):  # a thread's "category" is its channel
            raise BadExport(file, "is of a thread, but has no categoryId to name its channel")
        private = kind == "GuildPrivateThread"
        return replace(
            place,
            visibility=Visibility.PRIVATE if private else place.visibility,
            parent=ids.discord_thread(guild, parent),
            private_thread=private,
            channel_name=string(channel, "category"),
            titled_at=time_of(channel_id),
        )

    def messages(self, file: ExportFile, place: Place, bot: str | None) -> Iterator[Posted | None]:
        me, message = user_of(bot or ""), None
        for message in file.items("messages.item"):
            try:
                here = self._titled(place, message, bot)
                if str(message["type"]) in _CHAT_TYPES:
                    yield self._posted(message, here, me)
            except (AttributeError, KeyError, TypeError, ValueError, OverflowError):
                yield None
        if message is None and _first(file, "messages") != []:
            raise BadExport(file, "has no list of messages")

    def _titled(self, place: Place, message: Json, bot: str | None) -> Place:
        """A title is the words of whoever started the thread, and is erased with theirs."""
        if not place.parent:
            return place
        if message["id"] == channel_of(place.thread_id) or str(message["type"]) in _THREAD_STARTER_TYPES:
            self._starters[place.thread_id] = ids.discord_person(message["author"]["id"])
        starter = self._starters.get(place.thread_id)
        if starter and starter == bot:  # the bot titles a thread with someone's question
            return replace(place, name=place.channel_name, titled_at=0)
        return replace(place, titled_by=starter)

    def _posted(self, message: Json, place: Place, me: str) -> Posted:
        user, channel = message["author"], channel_of(place.thread_id)
        if not (_is_id(message["id"]) and _is_id(user["id"])):
            raise ValueError(message["id"])
        mentions = objects(message.get("mentions"))
        self._bot_names.update(_name(each) for each in (user, *mentions) if each["id"] == me)
        if user["id"] == me:
            self._bot_posts.add(message["id"])
        typed, mentions_bot = self._without_mention(string(message, "content"), me)
        to_bot = (
            mentions_bot
            or any(each["id"] == me for each in mentions)
            or (message["type"] == "Reply" and string(message, "reference", "messageId") in self._bot_posts)
        )
        raw = _as_in_api(message, channel) | {"content": typed}
        said = DiscordParser(me, None).said(raw, opening=bool(place.parent) and message["id"] == channel)
        roles = role_keys(role["id"] for role in objects(user.get("roles")))
        author = replace(said.author, roles=roles)
        moment = datetime.fromisoformat(message["timestamp"])
        time = moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
        edited = bool(message.get("timestampEdited"))
        return Posted(place, replace(said, author=author, time=time), to_bot, edited)

    def _without_mention(self, text: str, me: str) -> tuple[str, bool]:
        """The exporter turns a mention into "@name", unless it is run with `--markdown false`."""
        if not me:
            return text, False
        names = sorted(self._bot_names, key=len, reverse=True)
        spellings = [f"<@!?{re.escape(me)}>", *(rf"(?<!\w)@{re.escape(name)}(?!\w)" for name in names)]
        rest, count = re.subn(f"(?:{'|'.join(spellings)}) ?", "", text)
        return rest, count > 0


def _as_in_api(message: Json, channel: str) -> Json:
    """An exported message in the API's shape, so that it gets the same text as one read from Discord."""
    forward = message.get("forwardedMessage")
    return _body(message) | {
        "id": message["id"],
        "channel_id": channel,
        "author": _user(message["author"]),
        "mentions": [_user(user) for user in objects(message.get("mentions"))],
        "message_snapshots": [{"message": _body(forward)}] if forward else [],
    }


def _body(message: Json) -> Json:
    return {
        "content": string(message, "content"),
        "embeds": message.get("embeds"),
        "sticker_items": message.get("stickers"),
        "attachments": [
            {
                "id": file["id"],
                "filename": string(file, "fileName"),
                "size": int(file.get("fileSizeBytes", 0)),
            }
            for file in objects(message.get("attachments"))
        ],
    }


def _user(user: Json) -> Json:
    return {"id": user["id"], "username": _name(user), "bot": user.get("isBot")}


def _name(user: Json) -> str:
    return string(user, "nickname") or string(user, "name") or string(user, "id")


def _first(file: ExportFile, prefix: str) -> Any:
    return next(file.items(prefix), None)


def _is_id(value: object) -> bool:
    return isinstance(value, str) and _SNOWFLAKE.fullmatch(value) is not None
