"""Slack's own side of people, rooms and posts, and the JSON that stands for them."""

import re
from dataclasses import dataclass, field

from tests.servers.platform import Person, Post, Room
from tests.servers.slack.content import blocks_of, has_markdown, text_of

TEAM, OTHER_TEAM, APP = "T0HOME", "T0OTHER", "A0APP"
WORKSPACE_URL = "https://home.slack.example/"

_PING = re.compile(r"<!(?:channel|here|everyone)\b|<!subteam\^(\w+)|<@(\w+)[|>]")
_BARE_PING = re.compile(r"(?<!\w)@(channel|here|everyone)\b")
_CODE = re.compile(r"(`+|~~~+).*?\1", re.DOTALL)
_LINK = re.compile(r"(?:(?<!!)\[([^\[\]]+)\]\()?https?://([^\s)]+)", re.IGNORECASE)


@dataclass(eq=False)
class Member(Person):
    team: str = TEAM
    zone: str | None = None
    guest: bool = False
    deleted: bool = False
    webhook: bool = False  # its posts have a bot id and a name, but no user

    def json(self):
        return {
            "id": self.id,
            "team_id": self.team,
            "name": self.id.lower(),
            "is_admin": self.admin,
            "is_bot": self.bot,
            "is_restricted": self.guest,
            "deleted": self.deleted,
            "tz": self.zone,
            "profile": {"display_name": self.name, "real_name": self.name},
        }


@dataclass(eq=False)
class Conversation(Room):
    group_dm: bool = False
    shared: bool = False
    archived: bool = False
    muted: bool = False
    has_bot: bool = True
    history_hidden: bool = False
    no_files: bool = False
    topic: str = ""
    members: set = field(default_factory=set)  # whoever has joined or spoken
    root: Post | None = None  # what a thread hangs from
    also_listed: list = field(default_factory=list)  # in its history: tombstones, and broadcast replies

    @property
    def channel(self):
        return self.parent or self

    @property
    def kind(self):
        channel = self.channel
        if channel.dm_with:
            return "im"
        return "mpim" if channel.group_dm else "group" if channel.private else "channel"

    def json(self):
        if self.dm_with:
            return {"id": self.id, "is_im": True, "user": self.dm_with.id}
        return {
            "id": self.id,
            "name": self.name,
            "is_archived": self.archived,
            "is_channel": True,
            "is_im": False,
            "is_member": self.has_bot,
            "is_mpim": self.group_dm,
            "is_private": self.private,
            "is_ext_shared": self.shared,
            "topic": {"value": self.topic},
        }


@dataclass(eq=False)
class Message(Post):
    fields: dict = field(default_factory=dict)  # further keys of its JSON
    metadata: dict | None = None
    reactions: set = field(default_factory=set)
    replies: Conversation | None = None
    events: list = field(default_factory=list)  # as first sent
    blocks: list = field(default_factory=list)
    offered: dict = field(default_factory=dict)  # every button that it has shown, by label

    def json(self, metadata=False):
        message = {"type": "message", "ts": self.id, "user": self.author.id, "text": self.text, **self.fields}
        if self.blocks:
            message["blocks"] = self.blocks
        if self.author.bot:
            message["bot_id"] = f"B{self.author.id[1:]}"
        if self.author.webhook:
            del message["user"]
            message = {"subtype": "bot_message", "username": self.author.name, **message}
        if self.room.channel.shared:
            message["user_team"] = self.author.team
        if root := self.room.root:
            message |= {"thread_ts": root.id, "parent_user_id": root.author.id}
        if self.replies and (replies := self.replies.posts):
            message |= {"thread_ts": self.id, "reply_count": len(replies), "latest_reply": replies[-1].id}
            message["reply_users"] = list(dict.fromkeys(reply.author.id for reply in replies))[:5]
        if metadata and self.metadata:
            message["metadata"] = self.metadata
        return message

    @property
    def buttons(self):
        rows = (block for block in self.blocks if block["type"] == "actions")
        return [{**button, "block_id": row["block_id"]} for row in rows for button in row["elements"]]

    def show(self, markdown, *, previews):
        self.text = markdown
        self.versions.append(markdown)
        self._notify(markdown, previews)

    def take(self, args, *, previews, editing=False):
        """Take on content from the bot, assuming the worst wherever Slack's documentation is silent."""
        self.text = text_of(args, editing=editing)
        self.versions.append(self.text)
        self.blocks = blocks_of(args)
        self.offered |= {button["text"]["text"]: button for button in reversed(self.buttons)}
        self._notify(self.text if has_markdown(args) else _as_markdown(self.text), previews)
        self._notify(_as_markdown(args.get("text", "")), previews)

    def _notify(self, text, previews):
        prose = _CODE.sub("", text)
        self.pinged |= {group or user or "everyone" for group, user in _PING.findall(text)}
        self.pinged |= {"everyone" for _ in _BARE_PING.findall(prose)}
        if previews:
            self.unfurled |= any(not label or label not in url for label, url in _LINK.findall(prose))


def _as_markdown(mrkdwn):
    return re.sub(r"<(https?://[^<>|]+)\|([^<>]+)>", r"[\2](\1)", mrkdwn)


def escape(text):
    """Escape typed text as Slack's client does, leaving mentions and links as they are."""
    token = (
        r"(<(?:[@#][A-Z]\w*|!(?:channel|here|everyone|subteam|date)|https?:|mailto:)[^<>]*>)|&(?!\w+;)|[<>]"
    )
    return re.sub(token, lambda found: found[1] or {"&": "&amp;", "<": "&lt;", ">": "&gt;"}[found[0]], text)
