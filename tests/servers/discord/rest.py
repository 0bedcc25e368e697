"""The REST routes for channels and messages."""

from bisect import bisect_left, bisect_right
from datetime import datetime

from tests.servers.discord import payloads, world
from tests.servers.discord.messages import valid_files, valid_rows, valid_text
from tests.servers.discord.world import ApiError


class ChannelRoutes:
    def __init__(self, server):
        self.server = server
        self.nonces = {}  # clear it to let the few minutes pass for which Discord remembers them

    def table(self):
        channel, message = "/channels/{channel}", "/channels/{channel}/messages/{message}"
        return [
            ("GET", channel, "channel", lambda call: payloads.channel(self.room(call))),
            ("POST", f"{channel}/typing", "alive", self.typing),
            ("GET", f"{channel}/messages", "history", self.history),
            ("POST", f"{channel}/messages", "post", self.post),
            ("GET", message, "message", self.fetch),
            ("PATCH", message, "edit", self.edit),
            ("DELETE", message, "delete", self.delete),
            ("GET", f"{channel}/threads/archived/public", "threads", self.archived_threads),
            ("GET", channel + "/thread-members/{user}", "thread member", self.thread_member),
            ("POST", f"{message}/threads", "thread", self.open_thread),
            ("*", message + "/reactions/{emoji}/@me", "alive", self.react),
        ]

    def room(self, call, needs=world.VIEW):
        room = self.server.rooms.get(call.path["channel"])
        if room is None:
            raise ApiError(404, 10003, "Unknown Channel")
        if (room.guild and not room.guild.joined) or not room.allows_bot(world.VIEW):
            raise ApiError(403, 50001, "Missing Access")
        if not room.allows_bot(world.SEND_IN_THREADS if room.parent and needs == world.SEND else needs):
            raise ApiError(403, 50013, "Missing Permissions")
        return room

    def message(self, call, needs=world.VIEW):
        room, post = self.room(call, needs), self.server.messages.by_id.get(call.path["message"])
        if post is None or post.deleted or post.ephemeral or post.room is not room:
            raise ApiError(404, 10008, "Unknown Message")
        return post

    def show(self, post):
        return payloads.message(self.server, post, content_intent=self.server.content_intent)

    def typing(self, call):
        self.room(call, world.SEND)

    def react(self, call):
        self.message(call)

    def fetch(self, call):
        return self.show(self.message(call, world.HISTORY))

    def history(self, call):
        room, limit = self.room(call), int(call.query.get("limit", 50))
        if not all(0 <= int(call.query.get(key, 0)) < 1 << 63 for key in ("before", "after")):
            raise ApiError(400, 50035, "Invalid Form Body: the value is not a snowflake.")
        if not 1 <= limit <= 100:
            raise ApiError(400, 50035, "Invalid Form Body: limit must be between 1 and 100.")
        if not room.shows_bot_history():
            return []
        posts = (
            [post for post in room.posts if not post.ephemeral]
            if room in self.server.secretive
            else room.posts
        )
        if self.server.bad_pages:
            limit = {"short": 1, "empty": 0}[self.server.bad_pages.pop(0)]
        if "after" in call.query:
            start = bisect_right(posts, int(call.query["after"]), key=lambda post: int(post.id))
            page = posts[start : start + limit]
        else:
            end = bisect_left(posts, int(call.query.get("before", 1 << 63)), key=lambda post: int(post.id))
            page = posts[max(0, end - limit) : end]
        return [self.show(post) for post in reversed(page)]

    def thread_member(self, call):
        room, person = self.room(call), self.server.people.get(call.path["user"])
        if room.parent is None:
            raise ApiError(400, 50024, "Cannot execute action on this channel type")
        if person not in {room.owner, *(post.author for post in room.posts)} - room.removed:
            raise ApiError(404, 10007, "Unknown Member")
        return {
            "id": room.id,
            "user_id": person.id,
            "join_timestamp": "2020-01-01T00:00:00+00:00",
            "flags": 0,
        }

    def archived_threads(self, call):
        room, limit = self.room(call), int(call.query.get("limit", 50))
        if room.type not in (world.TEXT, world.ANNOUNCEMENT, world.FORUM, world.MEDIA):
            raise ApiError(400, 50024, "Cannot execute action on this channel type")
        if not room.allows_bot(world.HISTORY):
            raise ApiError(403, 50001, "Missing Access")
        if not 2 <= limit <= 100:
            raise ApiError(400, 50035, "Invalid Form Body: limit must be between 2 and 100.")
        before = datetime.fromisoformat(call.query.get("before", "9999-01-01T00:00:00+00:00")).timestamp()
        public = (each for each in self.server.rooms.values() if each.parent is room and not each.private)
        found = [each for each in public if each.archived_at and round(each.archived_at, 6) < before]
        found.sort(key=lambda each: each.archived_at, reverse=True)
        threads = [payloads.channel(each) for each in found[:limit]]
        return {"threads": threads, "members": [], "has_more": len(found) > limit}

    def post(self, call):
        room, body = self.room(call, world.SEND), call.body
        text, nonce = valid_text(body, call.files), str(body.get("nonce", ""))
        self._admit(room, nonce, call.files)
        now = self.server.snowflake.now()
        if body.get("enforce_nonce") and (first := self.nonces.get(nonce)) and now < first.time + 180:
            return self.show(first)
        target = self._reply_target(room, body.get("message_reference"))
        post = self.nonces[nonce] = self.server.messages.draft(
            room,
            self.server.me,
            type=world.REPLY if target else world.DEFAULT,
            reply_to=target,
            flags=body.get("flags", 0),
            files=call.files,
            rows=valid_rows(body),
            embeds=tuple(body.get("embeds", ())),
        )
        return self.show(self.server.messages.publish(post, text, body.get("allowed_mentions")))

    def _admit(self, room, nonce, files):
        if len(nonce) > 25:
            raise ApiError(400, 50035, "Invalid Form Body: nonce must be 25 or fewer in length.")
        if room.dm_with and not room.dm_with.dms_open:
            raise ApiError(403, 50007, "Cannot send messages to this user")
        if room.type == world.FORUM:
            raise ApiError(400, 50008, "Cannot send messages in a non-text channel")
        valid_files(room, files)

    def _reply_target(self, room, reference):
        if reference is None:
            return None
        if not room.allows_bot(world.HISTORY):
            raise ApiError(403, 160002, "Cannot reply without permission to read message history")
        target = self.server.messages.by_id.get(str(reference["message_id"]))
        if target and not target.deleted and target.room is room:
            return target
        if reference.get("fail_if_not_exists", True):
            raise ApiError(400, 50035, "Invalid Form Body: unknown message in message_reference.")
        return None

    def edit(self, call):
        post = self.message(call)
        if post.author is not self.server.me:
            raise ApiError(403, 50005, "Cannot edit a message authored by another user")
        return self.rewrite(post, call.body)

    def rewrite(self, post, body):
        text = valid_text({"content": post.text} | body, post.files)
        if "components" in body:
            post.rows = valid_rows(body)
        if "flags" in body:
            post.flags = post.flags & ~world.SUPPRESS_EMBEDS | body["flags"] & world.SUPPRESS_EMBEDS
        self.server.messages.edit(post, text, body.get("allowed_mentions"))
        return self.show(post)

    def delete(self, call):
        self.server.messages.delete(self.message(call))

    def open_thread(self, call):
        post = self.message(call, world.CREATE_THREADS)
        if post.room.type != world.TEXT:
            raise ApiError(400, 50024, "Cannot execute action on this channel type")
        if post.id in self.server.rooms:
            raise ApiError(400, 160004, "A thread has already been created for this message")
        if not 1 <= len(call.body["name"].strip()) <= 100:
            raise ApiError(400, 50035, "Invalid Form Body: name must be between 1 and 100 in length.")
        return payloads.channel(self.server.add_thread(post.room, post.id, call.body["name"], self.server.me))


class AccountRoutes:
    """The bot's own account, its guilds and its commands."""

    def __init__(self, server):
        self.server = server

    def table(self):
        server, commands = self.server, "/applications/{application}/commands"
        return [
            ("GET", "/users/@me", "login", lambda call: payloads.user(server.me)),
            ("GET", "/oauth2/applications/@me", "application", lambda call: payloads.application(server)),
            ("GET", "/gateway/bot", "gateway", self.gateway),
            ("GET", "/users/@me/guilds", "guilds", self.guilds),
            ("POST", "/users/@me/channels", "dm", self.dm),
            ("GET", "/guilds/{guild}", "guild", lambda call: payloads.guild(self.guild(call))),
            ("GET", "/guilds/{guild}/channels", "channels", self.channels),
            ("GET", "/guilds/{guild}/threads/active", "threads", self.active_threads),
            ("GET", "/guilds/{guild}/members/{user}", "member", self.member),
            ("GET", commands, "commands", lambda call: list(server.commands.values())),
            ("POST", commands, "commands", lambda call: self.register(call.body)),
            ("PUT", commands, "commands", self.replace_commands),
        ]

    def gateway(self, call):
        server = self.server
        limit = server.gateway.start_limit()
        return {"url": server.settings["gateway_url"], "shards": server.shards, "session_start_limit": limit}

    def guilds(self, call):
        after, counted = int(call.query.get("after", 0)), call.query.get("with_counts") == "true"
        return [
            {"id": guild.id, "name": guild.name, "permissions": str(guild.bot_permissions)}
            | ({"approximate_member_count": guild.member_count} if counted else {})
            for guild in sorted(self.server.guilds.values(), key=lambda guild: int(guild.id))
            if guild.joined and int(guild.id) > after
        ][: int(call.query.get("limit", 200))]

    def guild(self, call):
        guild = self.server.guilds.get(call.path["guild"])
        if guild is None or not guild.joined:
            raise ApiError(404, 10004, "Unknown Guild")
        return guild

    def channels(self, call):
        guild = self.guild(call)
        rooms = [room for room in self.server.rooms.values() if room.guild is guild and not room.parent]
        return [payloads.channel(room) for room in rooms if room.allows_bot(world.VIEW)]

    def active_threads(self, call):
        """Private ones too, if the bot is in them."""
        guild = self.guild(call)
        threads = [room for room in self.server.rooms.values() if room.guild is guild and room.parent]
        shown = [room for room in threads if room.allows_bot(world.VIEW) and not room.archived_at]
        shown.sort(key=lambda room: int(room.id), reverse=True)
        return {"threads": [payloads.channel(room) for room in shown], "members": []}

    def member(self, call):
        guild, person = self.guild(call), self.server.people.get(call.path["user"])
        if person is None:
            raise ApiError(404, 10013, "Unknown User")
        if person in guild.left:
            raise ApiError(404, 10007, "Unknown Member")
        return payloads.member(person, guild) | {"user": payloads.user(person)}

    def dm(self, call):
        person = self.server.people.get(str(call.body["recipient_id"]))
        if person is None:
            raise ApiError(400, 50033, "Invalid Recipient(s)")
        return payloads.channel(self.server.dm(person))

    def replace_commands(self, call):
        self.server.commands.clear()
        return [self.register(command) for command in call.body]

    def register(self, command):
        parts = [command]
        for part in parts:
            parts += part.get("options", ())
            if len(part.get("options", ())) > 25:
                raise ApiError(400, 50035, "Invalid Form Body: options must be 25 or fewer in length.")
            if not (1 <= len(part["name"]) <= 32 and 1 <= len(part.get("description", "-")) <= 100):
                raise ApiError(400, 50035, "Invalid Form Body: a name or description has the wrong length.")
        ids = {"id": self.server.snowflake(), "application_id": self.server.application_id}
        self.server.commands[command["name"]] = {"description": ""} | command | ids
        return self.server.commands[command["name"]]
