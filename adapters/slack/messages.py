"""What a Slack message says, and which files come with it."""

import asyncio

from adapters.base import Attachment, Said
from adapters.slack import content, mrkdwn
from adapters.slack.api import Api, Json
from adapters.slack.cache import Cache
from adapters.slack.content_blocks import objects, string
from adapters.slack.directory import SlackDirectory
from adapters.slack.tokens import Identity

_CHAT_SUBTYPES = (None, "file_share", "thread_broadcast", "me_message", "bot_message")
_SLACK_ITSELF = ("USLACK", "USLACKBOT")
_MAX_NAMES = 200  # look-ups for one message
_FILE_FIELDS = ("id", "name", "mimetype", "size", "duration_ms", "subtype")


def is_chat_message(message: Json) -> bool:
    """Whether someone said it, as opposed to a join, a pin or another notice."""
    return message.get("subtype") in _CHAT_SUBTYPES


def may_be_from_person(message: Json) -> bool:
    """Whether it is a person's post, or an app's that has a user. `is_from_person` tells those apart."""
    return (
        is_chat_message(message)
        and message.get("subtype") != "bot_message"
        and message.get("user") not in (None, *_SLACK_ITSELF)
    )


def speaker_of(message: Json) -> str:
    """A user's id, or for a webhook, which has no user, its bot id."""
    return message.get("user") or message.get("bot_id") or ""


def thread_of(message: Json) -> str | None:
    """The `ts` of the thread that a message is in. A root has a `thread_ts` too, but is in the channel."""
    root: str | None = message.get("thread_ts")
    return None if root == message["ts"] else root


def attachment_of(file: Json) -> Attachment:
    media_type, length = string(file.get("mimetype")), file.get("duration_ms")
    if file.get("subtype") == "slack_audio":  # a voice clip, which some of Slack's apps label as video
        media_type = f"audio/{media_type.partition('/')[2] or 'mp4'}"
    return Attachment(
        string(file.get("name") or file["id"]),
        media_type or "application/octet-stream",
        int(file.get("size") or 0),
        string(file["id"]),
        length / 1000 if isinstance(length, int | float) else None,
    )


class SlackParser:
    """Reads messages, looking up the names and files that they refer to."""

    def __init__(self, api: Api, me: Identity, directory: SlackDirectory) -> None:
        self._api = api
        self._me = me
        self._directory = directory
        self._files = Cache(api, self._load_file)
        self._humans = Cache(api, self._load_is_human)
        self._groups = Cache(api, self._load_groups)

    async def is_from_person(self, message: Json) -> bool:
        """A bot's post and a person's post through an app look alike: only the user's profile differs.

        A failed look-up means no, so that two bots never answer each other.
        """
        if not may_be_from_person(message) or self._me.wrote(message):
            return False
        return not message.get("bot_id") or bool(await self.is_human(message["user"]))

    async def is_human(self, user: str) -> bool | None:
        """Whether a user is a person, or None if Slack does not say in time."""
        return user not in _SLACK_ITSELF and await self._humans.get(user)

    async def said(self, channel: str, message: Json, *, opening: bool = False) -> Said:
        return await self._said(channel, message, content.shown(message), opening)

    async def archived(self, channel: str, message: Json, *, opening: bool = False) -> Said:
        """A message with the text of `request`, so that it reads the same however it reached the archive."""
        return await self._said(channel, message, content.request(message, self._me.user), opening)

    async def request(self, channel: str, message: Json) -> str:
        """A message's text, with names resolved and without the bot's mention."""
        return await self._plain(channel, content.request(message, self._me.user))

    async def attachments(self, message: Json) -> tuple[Attachment, ...]:
        # An app writes its own attachments, so it could name any file as forwarded.
        quoted = [] if message.get("bot_id") else content.quoted(message)
        files = [file for part in (message, *quoted) for file in objects(part.get("files"))]
        present = (file for file in files if file.get("id") and file.get("mode") != "tombstone")
        return tuple(await asyncio.gather(*map(self._attachment, present)))

    async def _said(self, channel: str, message: Json, markup: str, opening: bool) -> Said:
        author, text, attachments = await asyncio.gather(
            self._directory.author(message), self._plain(channel, markup), self.attachments(message)
        )
        ts = message["ts"]
        return Said(ts, author, text, float(ts), self._me.wrote(message), opening, attachments)

    async def _plain(self, channel: str, markup: str) -> str:
        wanted = mrkdwn.unnamed(markup)[:_MAX_NAMES]
        names = await asyncio.gather(*(self._name(key, channel) for key in wanted))
        return mrkdwn.plain(markup, dict(zip(wanted, names, strict=True)))

    async def _name(self, key: str, within: str) -> str:
        if key.startswith("S"):  # a user group
            return (await self._groups.get(self._me.team) or {}).get(key, key)
        return await self._directory.name(key, within)

    async def _attachment(self, file: Json) -> Attachment:
        if file.get("file_access") == "check_file_info":  # in shared channels, events hold only the id
            file = await self._files.get(file["id"]) or file
        return attachment_of(file)

    async def _load_file(self, file_id: str) -> Json:
        file = (await self._api.call("files.info", file=file_id))["file"]
        return {field: file[field] for field in _FILE_FIELDS if field in file}

    async def _load_is_human(self, user_id: str) -> bool:
        user = (await self._api.call("users.info", user=user_id))["user"]
        return user.get("is_bot") is False and not user.get("is_workflow_bot")

    async def _load_groups(self, _team: str) -> dict[str, str]:
        groups = (await self._api.call("usergroups.list"))["usergroups"]
        return {group["id"]: group.get("handle") or group.get("name") or group["id"] for group in groups}
