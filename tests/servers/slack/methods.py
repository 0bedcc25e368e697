"""The Web API's methods. `chat_update` serves `chat.update`."""

import re

from tests.servers.platform import File
from tests.servers.slack.content import Failure, decoded
from tests.servers.slack.model import TEAM, WORKSPACE_URL

_KINDS = {"channel": "channels", "group": "groups", "im": "im", "mpim": "mpim"}
_TYPES = {"public_channel": "channel", "private_channel": "group", "im": "im", "mpim": "mpim"}
_TS = re.compile(r"\d+(\.\d{1,6})?")


def is_true(value):
    return value in (True, "true", "1")


class Methods:
    def __init__(self, server):
        self.server = server
        self.uploads = {}

    async def auth_test(self, args):
        me = self.server.me
        workspace = {"team": "Home", "team_id": TEAM, "url": WORKSPACE_URL}
        return workspace | {"user": me.name, "user_id": me.id, "bot_id": f"B{me.id[1:]}"}

    async def apps_connections_open(self, args):
        return {"url": f"{self.server.url.replace('http', 'ws')}/socket"}

    async def users_info(self, args):
        self._need("users:read")
        return {"user": self._person(args["user"]).json()}

    async def users_list(self, args):
        self._need("users:read")
        people = [person.json() for person in self.server.people.values() if person.team == TEAM]
        return self._listing("members", people, args)

    async def conversations_list(self, args):
        if int(args.get("limit", 100)) >= 1000:
            raise Failure("invalid_limit")
        rooms = [room.json() for room in self._of_types(args) if room.has_bot or room.kind == "channel"]
        page = self._listing("channels", rooms, args)
        if is_true(args.get("exclude_archived")):  # after paging, so a page may be short or empty
            page["channels"] = [room for room in page["channels"] if not room["is_archived"]]
        return page

    async def conversations_join(self, args):
        self._need("channels:join")
        room = self._channel(args, "read")
        if room.kind != "channel":
            raise Failure("method_not_supported_for_channel_type")
        if room.archived:
            raise Failure("is_archived")
        if room.has_bot:
            return {"channel": room.json(), "warning": "already_in_channel"}
        await self.server.regain_access(room)
        return {"channel": room.json()}

    async def users_conversations(self, args):
        rooms = [room.json() for room in self._of_types(args) if room.has_bot]
        for room in rooms:
            room.pop("is_member", None)  # this method leaves it out
        return self._listing("channels", rooms, args)

    async def conversations_members(self, args):
        room = self._channel(args, "read")
        members = {self.server.me, *room.members, *filter(None, [room.dm_with])}
        return self._listing("members", sorted(person.id for person in members), args)

    async def usergroups_list(self, args):
        self._need("usergroups:read")
        return {"usergroups": [self._group(name, group) for name, group in self.server.groups.items()]}

    async def conversations_info(self, args):
        return {"channel": self._channel(args, "read").json()}

    async def conversations_open(self, args):
        self._need("im:write")
        person = self._person(args["users"])
        if not person.dms_open:
            raise Failure("user_disabled")
        return {"channel": {"id": self.server.dm(person).id}}

    async def conversations_history(self, args):
        room = self._readable(args)
        posts = sorted(room.posts + room.also_listed, key=lambda post: post.time)
        wanted = self._between(posts, args)[::-1]
        shown = [post for post in wanted if post.time >= self.server.shows_since]
        page = self._page(shown, args, newest_first=True)
        return page | {"is_limited": True} if len(shown) < len(wanted) else page

    async def conversations_replies(self, args):
        self._readable(args)
        root = self._message(args, "ts", "thread_not_found")
        if root.time < self.server.shows_since:
            raise Failure("thread_not_found")
        replies = self._between(root.replies.posts, args) if root.replies else []
        page = self._page(replies, args, newest_first=False)
        # Every page starts with the root, whatever the bounds.
        page["messages"].insert(0, root.json(is_true(args.get("include_all_metadata"))))
        return page

    async def chat_postMessage(self, args):  # noqa: N802
        post = await self.server.post_as_bot(self._writable(args), args)
        return {"channel": args["channel"], "ts": post.id, "message": post.json()}

    async def chat_postEphemeral(self, args):  # noqa: N802
        post = await self.server.post_as_bot(self._writable(args), args, only_for=self._person(args["user"]))
        return {"message_ts": post.id}

    async def chat_update(self, args):
        post = self._own_message(args, "cant_update_message")
        if post.room.channel.muted:
            raise Failure("not_in_channel")
        await self.server.edit_as_bot(post, args)
        return {"channel": args["channel"], "ts": post.id}

    async def chat_delete(self, args):
        await self.server.delete(self._own_message(args, "cant_delete_message"))
        return {}

    async def reactions_add(self, args):
        self._need("reactions:write")
        post = self._message(args, "timestamp")
        if args["name"] in post.reactions:
            raise Failure("already_reacted")
        post.reactions.add(args["name"])
        return {}

    async def reactions_remove(self, args):
        self._need("reactions:write")
        post = self._message(args, "timestamp")
        if args["name"] not in post.reactions:
            raise Failure("no_reaction")
        post.reactions.remove(args["name"])
        return {}

    async def files_info(self, args):
        self._need("files:read")
        if args["file"] not in self.server.files:
            raise Failure("file_not_found")
        return {"file": self.server.file_json(args["file"])}

    async def files_getUploadURLExternal(self, args):  # noqa: N802
        self._need("files:write")
        file_id = self.server.add_file(File(args["filename"], b"", "application/octet-stream"))
        self.uploads[file_id] = int(args["length"])
        return {"file_id": file_id, "upload_url": f"{self.server.url}/upload/{file_id}"}

    async def files_completeUploadExternal(self, args):  # noqa: N802
        self._need("files:write")
        room = self._writable({"channel": args["channel_id"], "thread_ts": args.get("thread_ts")})
        if room.channel.no_files:
            raise Failure("file_uploads_disabled")
        file_id = decoded(args["files"])[0]["id"]
        file = self.server.files[file_id]
        if self.uploads.pop(file_id, None) != len(file.content):
            raise Failure("file_not_found")
        await self.server.share_as_bot(room, file_id, args.get("initial_comment", ""))
        return {"files": [{"id": file_id}]}

    def _need(self, scope):
        if scope not in self.server.scopes:
            raise Failure("missing_scope", needed=scope)

    def _of_types(self, args):
        kinds = [_TYPES.get(name) for name in args.get("types", "public_channel").split(",")]
        if None in kinds:
            raise Failure("invalid_types")
        for kind in kinds:
            self._need(f"{_KINDS[kind]}:read")
        return [room for room in self.server.rooms.values() if room.kind in kinds]

    def _group(self, name, group):
        role = f"slack:{TEAM}:{group}"
        users = [person.id for person in self.server.people.values() if role in person.roles]
        return {"id": group, "handle": name, "users": users}

    def _person(self, user):
        if user not in self.server.people:
            raise Failure("user_not_found")
        return self.server.people[user]

    def _channel(self, args, right=None):
        room = self.server.rooms.get(args["channel"])
        if not room or (room.private and not room.has_bot):
            raise Failure("channel_not_found")
        self._need(f"{_KINDS[room.kind]}:{right}" if right else "chat:write")
        return room

    def _readable(self, args):
        room = self._channel(args, "history")
        if room.history_hidden:
            raise Failure("missing_scope", needed=f"{_KINDS[room.kind]}:history")
        if not room.has_bot:
            raise Failure("not_in_channel")
        return room

    def _writable(self, args):
        room = self._channel(args)
        if room.muted or not room.has_bot:
            raise Failure("not_in_channel")
        root = self.server.messages.get((room.id, args.get("thread_ts")))
        return self.server.thread_under(root) if root else room

    def _message(self, args, field, error="message_not_found"):
        if not (post := self.server.messages.get((args["channel"], args[field]))):
            raise Failure(error)
        return post

    def _own_message(self, args, error):
        self._channel(args)
        post = self._message(args, "ts")
        if post.author is not self.server.me:
            raise Failure(error)
        return post

    def _between(self, posts, args):
        for bound in ("oldest", "latest"):
            if not _TS.fullmatch(str(args.get(bound, 0))):
                raise Failure(f"invalid_ts_{bound}")
        oldest, latest = float(args.get("oldest", 0)), float(args.get("latest", "inf"))
        ends = (oldest, latest) if is_true(args.get("inclusive")) else ()
        lasting = (post for post in posts if not post.ephemeral)
        return [post for post in lasting if oldest < post.time < latest or post.time in ends]

    def _page(self, posts, args, *, newest_first):
        """Slack's cursor names the next message's time, so a deletion between two pages skips no other."""
        if cursor := args.get("cursor"):
            start = float(cursor.removeprefix("next_ts:"))
            posts = [post for post in posts if (post.time <= start if newest_first else post.time >= start)]
        size = self._page_size(args)
        if self.server.bad_pages:
            size = {"short": 1, "empty": 0}[self.server.bad_pages.pop(0)]
        more = len(posts) > size
        return {
            "messages": [post.json(is_true(args.get("include_all_metadata"))) for post in posts[:size]],
            "has_more": more,
            "response_metadata": {"next_cursor": f"next_ts:{posts[size].time}" if more else ""},
        }

    def _page_size(self, args):
        return min(int(args.get("limit", 100)), self.server.page_size)

    def _listing(self, field, items, args):
        start = int(args.get("cursor") or 0)
        end = start + self._page_size(args)
        return {
            field: items[start:end],
            "response_metadata": {"next_cursor": str(end) if end < len(items) else ""},
        }
