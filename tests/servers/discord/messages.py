"""Making, changing and deleting messages: who is pinged, what unfurls, and which events follow."""

import re
from bisect import insort

from tests.servers.discord import payloads, world
from tests.servers.discord.world import ApiError, Message

PING_ALL = {"parse": ["users", "roles", "everyone"], "replied_user": True}
BARE_LINK = re.compile(r"(?<!<)https?://")


def pinged_by(text, allowed, reply_to):
    parse = allowed.get("parse", ())
    pinged = {"everyone"} if "everyone" in parse and re.search("@everyone|@here", text) else set()
    for kind, pattern in (("users", r"<@!?(\d+)>"), ("roles", r"<@&(\d+)>")):
        listed = [str(each) for each in allowed.get(kind, ())]
        pinged |= {found for found in re.findall(pattern, text) if kind in parse or found in listed}
    if reply_to and allowed.get("replied_user"):
        pinged.add(reply_to.author.id)
    return pinged


def valid_text(body, files=()):
    text = body.get("content") or ""
    if len(text) > 2000:
        raise ApiError(400, 50035, "Invalid Form Body: content must be 2000 or fewer in length.")
    if not (text.strip() or files or body.get("embeds")):
        raise ApiError(400, 50006, "Cannot send an empty message")
    return text.strip()


def valid_rows(body):
    rows = tuple(body.get("components", ()))
    buttons = [button for row in rows for button in row["components"]]
    if len(rows) > 5 or not all(1 <= len(row["components"]) <= 5 for row in rows):
        raise ApiError(400, 50035, "Invalid Form Body: at most 5 rows, of 1 to 5 components.")
    if any(len(button["label"]) > 80 or len(button["custom_id"]) > 100 for button in buttons):
        raise ApiError(400, 50035, "Invalid Form Body: a label or custom id is too long.")
    if len({button["custom_id"] for button in buttons}) < len(buttons):
        raise ApiError(400, 50035, "Invalid Form Body: component custom id cannot be duplicated.")
    return rows


def valid_files(room, files):
    if files and not room.allows_bot(world.ATTACH_FILES):
        raise ApiError(403, 50013, "Missing Permissions")
    if any(len(file.content) > 10 << 20 for file in files):
        raise ApiError(413, 40005, "Request entity too large")
    return files


class Messages:
    def __init__(self, server):
        self.server = server
        self.by_id = {}

    def draft(self, room, author, **fields):
        post = Message(self.server.snowflake(), room, author, "", self.server.snowflake.now(), **fields)
        self.by_id[post.id] = post
        return post

    def backdated(self, room, author, at, **fields):
        """A draft whose id holds an earlier time."""
        number = (int(at * 1000) - world.EPOCH) << 22
        while str(number) in self.by_id or str(number) in self.server.rooms:
            number += 1
        post = self.by_id[str(number)] = Message(str(number), room, author, "", at, **fields)
        return post

    def store(self, post, text, allowed=None):
        self._write(post, text, allowed)
        insort(post.room.posts, post, key=lambda each: int(each.id))
        return post

    def publish(self, post, text, allowed=None):
        self.store(post, text, allowed)
        if post.room.archived_at:  # a message revives a thread
            post.room.archived_at = None
            self.server.gateway.emit("THREAD_UPDATE", post.room.guild, payloads.channel(post.room))
        self.announce("MESSAGE_CREATE", post)
        return post

    def edit(self, post, text, allowed=None):
        self._write(post, text, allowed)
        post.edited = self.server.snowflake.now()
        self.announce("MESSAGE_UPDATE", post)

    def delete(self, *posts):
        room = posts[0].room
        for post in posts:
            post.deleted = True
            if post in room.posts:
                room.posts.remove(post)
        where = {"channel_id": room.id} | ({"guild_id": room.guild.id} if room.guild else {})
        if len(posts) > 1:
            self._emit("MESSAGE_DELETE_BULK", room, where | {"ids": [post.id for post in posts]})
        elif not posts[0].ephemeral:
            self._emit("MESSAGE_DELETE", room, where | {"id": posts[0].id})

    def announce(self, event, post):
        def data(intents):
            return payloads.message_event(self.server, post, content_intent=intents & world.MESSAGE_CONTENT)

        if not post.ephemeral:
            self._emit(event, post.room, data)

    def _emit(self, event, room, data):
        if room.allows_bot(world.VIEW):
            intent = world.GUILD_MESSAGES if room.guild else world.DIRECT_MESSAGES
            self.server.gateway.emit(event, room.guild, data, intent)

    def _write(self, post, text, allowed):
        """Every version is parsed afresh: an edit does not inherit what the send allowed."""
        reply_to = post.reply_to if post.type == world.REPLY else None
        pinged = pinged_by(text, PING_ALL if allowed is None else allowed, reply_to)
        if post.author is self.server.me and not post.room.allows_bot(world.MENTION_EVERYONE):
            pinged -= {role.id for role in post.room.guild.all_roles if not role.mentionable}
        post.text = text
        post.versions.append(text)
        post.custom_ids |= {
            each["label"]: each["custom_id"] for row in post.rows for each in row["components"]
        }
        post.pinged |= pinged
        post.mentions = tuple(self.server.people[each] for each in pinged if each in self.server.people)
        post.unfurled |= bool(BARE_LINK.search(text)) and not post.flags & world.SUPPRESS_EMBEDS
