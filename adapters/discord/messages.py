"""Reading one of Discord's messages. Nothing here makes a request."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime

from discord import MessageReferenceType, MessageType

from adapters import ids
from adapters.addressing import Cues, is_typed_command, not_as_command
from adapters.base import Attachment, Author, Said
from adapters.discord.content import bounded, extras, forwarded, objects, string
from adapters.discord.guilds import Guild
from adapters.discord.ids import role_keys, time_of
from adapters.discord.rest import Json

_CHAT_TYPES = {MessageType.default.value, MessageType.reply.value}
_COMMAND_RESPONSES = {MessageType.chat_input_command.value, MessageType.context_menu_command.value}
_NEED_CONTENT_INTENT = ("content", "embeds", "attachments", "components", "poll")
_MENTION = re.compile(r"<@[!&]?(\d+)>( ?)")
_EVERYONE = re.compile(r"@(everyone|here)\b")
_MARKUP = re.compile(
    r"<(?:@[!&]?(?P<who>\d+)|#(?P<channel>\d+)|a?(?P<emoji>:\w+:)\d+|(?P<command>/[^<>:\n]{1,100}):\d+"
    r"|t:(?P<time>-?\d{1,13})(?::[a-zA-Z])?)>"
)


def last_active(channel: Json) -> float:
    return time_of(channel.get("last_message_id") or channel["id"])


def is_chat_message(raw: Json) -> bool:
    """Whether it is not a system message, such as a pin or a join. Those have a human author too."""
    return raw["type"] in _CHAT_TYPES or raw["type"] in _COMMAND_RESPONSES


def is_from_person(raw: Json) -> bool:
    return raw["type"] in _CHAT_TYPES and not raw["author"].get("bot") and "webhook_id" not in raw


def may_be_withheld(raw: Json) -> bool:
    """Whether every field is empty that Discord withholds from a bot without the Message Content intent."""
    bodies = (raw, *forwarded(raw))
    return not any(body.get(field) for body in bodies for field in _NEED_CONTENT_INTENT)


def replied_id(raw: Json) -> str | None:
    reference = raw.get("message_reference") or {}
    is_forward = reference.get("type") == MessageReferenceType.forward.value
    return None if is_forward else reference.get("message_id")


def attachments_of(raw: Json) -> tuple[Attachment, ...]:
    return tuple(
        Attachment(
            name=file["filename"],
            media_type=file.get("content_type", "application/octet-stream").partition(";")[0],
            size=file["size"],
            ref=f"{raw['channel_id']}:{raw['id']}:{file['id']}",
            seconds=file.get("duration_secs"),
        )
        for file in files_of(raw)
    )


def files_of(raw: Json) -> list[Json]:
    return [file for body in (raw, *forwarded(raw)) for file in objects(body.get("attachments"))]


@dataclass(frozen=True)
class DiscordParser:
    """Reads messages as the bot `me` sees them in one guild, or in a DM."""

    me: str
    guild: Guild | None

    def said(self, raw: Json, *, opening: bool = False) -> Said:
        author = self.author(raw["author"], raw.get("member"))
        own = raw["author"]["id"] == self.me
        text = self._whole(self._typed(raw), raw)
        return Said(raw["id"], author, text, time_of(raw["id"]), own, opening, attachments_of(raw))

    def author(self, user: Json, member: Json | None) -> Author:
        key, name = ids.discord_person(user["id"]), _name(user, member)
        if self.guild is None or member is None:
            return Author(key, name)
        return Author(key, name, role_keys(member["roles"]), self.guild.is_admin(user["id"], member["roles"]))

    def text(self, raw: Json) -> str:
        """The message as a request to the bot: all that it shows, or just the command that was typed."""
        typed = self._typed(raw)
        return typed if is_typed_command(typed) else not_as_command(self._whole(typed, raw), typed)

    def cues(self, raw: Json, replied: Json | None) -> Cues:
        content = raw["content"]
        # Read mentions from both the text and the payload's lists: the text is empty without the Message
        # Content intent, and the lists leave out a mention whose ping was suppressed.
        mentioned = {found[1] for found in _MENTION.finditer(content)}
        mentioned.update(raw.get("mention_roles", ()), (user["id"] for user in raw.get("mentions", ())))
        if replied:
            mentioned.add(replied["author"]["id"])
        others = {each for each in mentioned if not self._is_me(each)}
        calls_others = bool(others - {raw["author"]["id"]} or _EVERYONE.search(content))
        return Cues(content, calls_bot=others != mentioned, calls_others=calls_others)

    def mentions(self, raw: Json) -> tuple[str, ...]:
        users = dict.fromkeys(found[1] for found in _MENTION.finditer(raw["content"]) if "&" not in found[0])
        return tuple(ids.discord_person(user) for user in users if user != self.me)

    def _is_me(self, user_or_role: str) -> bool:
        """Autocomplete often picks the bot's managed role, which has its name."""
        role = self.guild.roles.get(user_or_role) if self.guild else None
        return self.me == (role.bot if role else user_or_role)

    def _typed(self, raw: Json) -> str:
        words = _MENTION.sub(lambda found: "" if self._is_me(found[1]) else found[0], string(raw, "content"))
        return self._plain(words, raw, string(raw, "channel_id")).strip()

    def _whole(self, typed: str, raw: Json) -> str:
        here = string(raw, "channel_id")
        by_person = not (raw.get("author", {}).get("bot") or "webhook_id" in raw)
        rest = self._plain(extras(raw, by_person=by_person), raw, here)
        for body in forwarded(raw):
            words = f"{string(body, 'content')}\n{extras(body)}".strip()
            rest += f"\n\n[Forwarded message]\n{self._plain(words, body, here)}"
        return (typed + bounded(rest if rest.startswith("\n") else f"\n{rest}")).strip()

    def _plain(self, markup: str, body: Json, here: str) -> str:
        users = objects(body.get("mentions"))
        names = {user["id"]: _name(user, user.get("member")) for user in users}

        def resolved(found: re.Match[str]) -> str:
            if who := found["who"]:
                role = self.guild.roles.get(who) if self.guild else None
                name = role.name if role else names.get(who)
                return f"@{name}" if name else found[0]
            if channel := found["channel"]:
                return f"#{self._channel_name(channel, here)}"
            if found["time"]:
                return _date(int(found["time"])) or found[0]
            return found["emoji"] or found["command"]

        return _MARKUP.sub(resolved, markup)

    def _channel_name(self, channel: str, here: str) -> str:
        if self.guild and self.guild.shows_name(channel, here):
            return self.guild.channels[channel].name
        return "private-channel"


def _name(user: Json, member: Json | None) -> str:
    return str((member or {}).get("nick") or user.get("global_name") or user["username"])


def _date(seconds: int) -> str | None:
    try:
        return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d %H:%M} UTC"
    except (ValueError, OverflowError, OSError):
        return None
