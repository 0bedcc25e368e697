"""A workspace, and what its people can do in it."""

import asyncio
import bisect
import itertools
import time

from aiohttp import web

from tests.servers.platform import Platform
from tests.servers.slack.content import decoded, text_of
from tests.servers.slack.model import APP, OTHER_TEAM, TEAM, Conversation, Member, Message, escape
from tests.servers.slack.routes import RESPONSES, Routes
from tests.servers.slack.sockets import Sockets

SCOPES = (
    *(f"{kind}:{right}" for kind in ("channels", "groups", "im", "mpim") for right in ("history", "read")),
    *("app_mentions:read", "chat:write", "commands", "files:read", "files:write", "im:write"),
    *("reactions:read", "reactions:write", "usergroups:read", "users:read"),
)
_EMOJI_NAMES = {"👍": "+1", "👎": "-1", "🎉": "tada", "🏽": "::skin-tone-4"}


def _ts_of(microseconds):
    return "{}.{:06}".format(*divmod(microseconds, 10**6))


class SlackServer(Platform):
    name = "slack"
    space = f"slack:{TEAM}"

    def __init__(self):
        self.env = {"SLACK_BOT_TOKEN": "xoxb-loopback", "SLACK_APP_TOKEN": "xapp-loopback"}
        self.calls, self.download_tokens, self.bad_pages = [], [], []
        self.people, self.groups, self.rooms, self.messages, self.files = {}, {}, {}, {}, {}
        self.removed = False

        # For a test to change.
        self.scopes = set(SCOPES)
        self.unsubscribed = set()  # the events that the app does not get
        self.mention_events = ("message", "app_mention")
        self.retry_after = 0.05
        self.page_size = 1000
        self.shows_since = 0  # the plan hides older messages: their page says `is_limited`
        self.sign_in_page = False  # served in place of every file
        self.redirect_files_to = None

        self.sockets = Sockets()
        self._routes = Routes(self)
        self._numbers = itertools.count(1)
        self._ahead = self._microsecond = 0
        self._dms, self._profiles = {}, {}
        self.me = self.person("Threadkeep", bot=True)

    async def __aenter__(self):
        self._runner = web.AppRunner(self._routes.application(), access_log=None, shutdown_timeout=0.05)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        self.settings = {"api_url": f"{self.url}/api/"}
        self._resending = asyncio.create_task(self.sockets.resend_for_ever())
        return self

    async def __aexit__(self, *error):
        self._resending.cancel()
        self.sockets.cut()
        await self._runner.cleanup()

    @property
    def connections(self):
        return len(self.sockets.open)

    @property
    def unacknowledged(self):
        return [envelope for envelope in self.sockets.envelopes if not envelope.acknowledged]

    # People and places

    def person(self, name, *, admin=False, bot=False, roles=(), zone=None, outsider=False, guest=False):
        user = self._id("U")
        keys = tuple(f"slack:{TEAM}:{self.groups.setdefault(role, self._id('S'))}" for role in roles)
        team = OTHER_TEAM if outsider else TEAM
        traits = {"team": team, "zone": zone, "guest": guest}
        self.people[user] = Member(user, f"slack:{TEAM}:{user}", name, admin, bot, keys, **traits)
        return self.people[user]

    def webhook(self, name):
        hook = self.person(name, bot=True)
        hook.webhook, hook.key = True, f"slack:{TEAM}:B{hook.id[1:]}"
        return hook

    async def leave(self, person):
        """Deactivate someone. At worst, they are still listed as a member of their channels."""
        person.deleted, person.roles = True, ()
        self._profiles[person] = (person.json(), ())
        await self.emit({"type": "user_change", "user": person.json()})
        await self.emit({"type": "subteam_members_changed"})

    def mention(self, person):
        return f"<@{person.id}>"

    async def channel(self, name, *, private=False):
        return self._room("C", name, private=private)

    async def create_channel(self, name):
        """A public one that the bot is not in."""
        room = self._room("C", name, has_bot=False)
        await self.emit({"type": "channel_created", "channel": {"id": room.id, "name": name}})
        return room

    async def unarchive(self, room):
        room.archived = False
        await self.emit({"type": "channel_unarchive", "channel": room.id})

    async def rename(self, room, name):
        old, room.name = room.name, name
        event = {"type": f"{room.kind}_rename", "channel": {"id": room.id, "name": name}}
        await self.emit(event, room if room.private else None)
        await self._notice(room, f"{room.kind}_name", old_name=old, name=name)

    def group_dm(self):
        return self._room("C", "mpdm-some--people-1", private=True, group_dm=True)

    def shared_channel(self, name):
        return self._room("C", name, shared=True)

    def dm(self, person):
        if person not in self._dms:
            self._dms[person] = self._room("D", person.name, dm_with=person)
        return self._dms[person]

    async def thread(self, post):
        return self.thread_under(post)

    def thread_under(self, post):
        room = post.room
        if room.parent:
            return room
        if not post.replies:
            thread_id = f"{room.thread_id}:{post.id}"
            post.replies = Conversation(post.id, thread_id, room.name, room, dm_with=room.dm_with, root=post)
        return post.replies

    async def make_private(self, room):
        room.private = True

    async def convert(self, room, *, private):
        """With the notice that Slack posts in the channel."""
        room.private = private
        await self._notice(room, f"channel_convert_to_{'private' if private else 'public'}")

    async def set_topic(self, room, text):
        room.channel.topic = escape(text)
        await self._notice(room.channel, "channel_topic", topic=room.channel.topic)

    async def join(self, room, person):
        room.channel.members.add(person)
        await self._notice(room.channel, "channel_join", user=person.id)

    async def shut_out(self, source, audience):
        """Let someone read `audience` who cannot read `source`, though both stay public."""
        await self.join(audience, self.person("Guest", guest=True))

    def forbid_files(self, room):
        room.channel.no_files = True

    async def mute_bot(self, room):
        room.channel.muted = True

    async def hide_history(self, channel):
        """Refuse to list the messages of a channel and its threads, for lack of a scope."""
        channel.channel.history_hidden = True

    async def lose_access(self, channel):
        channel.has_bot = False

    async def regain_access(self, channel):
        channel.has_bot = True
        await self.emit({"type": "member_joined_channel", "user": self.me.id, "channel": channel.id}, channel)

    async def delete_channel(self, room):
        del self.rooms[room.id]
        await self.emit({"type": "group_deleted" if room.private else "channel_deleted", "channel": room.id})

    async def remove_bot(self):
        self.removed = True
        await self.emit({"type": "tokens_revoked", "tokens": {"bot": [self.me.id]}})
        await self.emit({"type": "app_uninstalled"})

    # Messages

    async def say(self, room, person, text, *, mention=True, reply_to=None, files=(), **fields):
        """A reply goes into the post's thread, Slack's only way to reply. `fields` join the JSON."""
        await self._announce(person)
        post = self._write(room, person, text, mention, reply_to, files, fields)
        await self._publish(post)
        return post

    async def past(self, room, person, text, *, at, mention=True, reply_to=None, files=(), **fields):
        """Like `say`, but the message was posted at the Unix time `at`, and no event is sent."""
        return self._write(room, person, text, mention, reply_to, files, fields, at)

    async def forward(self, post, room, person, text="", *, mention=True):
        shared = {"is_share": True, "author_name": post.author.name, "text": post.text}
        shared["files"] = post.fields.get("files", [])
        return await self.say(room, person, text, mention=mention, attachments=[shared])

    async def slash(self, room, person, text):
        room, trigger = room.channel, self._id("")
        self._routes.commands[trigger] = (room, person, RESPONSES)
        await self._announce(person)
        payload = {"command": "/threadkeep", "text": escape(text), "trigger_id": trigger, "team_id": TEAM}
        payload |= {"channel_id": room.id, "user_id": person.id, "user_name": person.id.lower()}
        payload["response_url"] = f"{self.url}/respond/{trigger}"
        return await self.sockets.push("slash_commands", payload)

    def buttons(self, post):
        return [button["text"]["text"] for button in post.buttons]

    async def click(self, post, person, label):
        """The first button with that label. One that has gone still works, as in a stale client."""
        shown = (button for button in post.buttons if button["text"]["text"] == label)
        action = {**next(shown, post.offered[label]), "action_ts": self._ts()}
        channel, trigger = post.room.channel, self._id("")
        self._routes.commands[trigger] = (channel, person, RESPONSES)
        self._routes.clicked[trigger] = post
        await self._announce(person)
        container = {"type": "message", "message_ts": post.id, "channel_id": channel.id}
        container["is_ephemeral"] = post.ephemeral
        if post.room.root:
            container["thread_ts"] = post.room.root.id
        payload = {"type": "block_actions", "team": {"id": TEAM}, "user": {"id": person.id}}
        payload |= {"container": container, "channel": {"id": channel.id}, "actions": [action]}
        payload |= {"trigger_id": trigger, "response_url": f"{self.url}/respond/{trigger}"}
        if not post.ephemeral:
            payload["message"] = post.json()
        return await self.sockets.push("interactive", payload)

    def expire_response_urls(self):
        self._routes.commands.clear()

    async def edit(self, post, text):
        before = post.json()
        post.text = escape(text)
        post.versions.append(post.text)
        post.fields["edited"] = {"user": post.author.id, "ts": self._ts()}
        await self.changed(post, before)
        if self._mentions_bot(post):
            await self.emit(self._event("app_mention", post.room, post.json()), post.room)

    async def remove_files(self, post):
        before, post.files = post.json(), ()
        tombstones = [{"id": file["id"], "mode": "tombstone"} for file in post.fields.get("files", ())]
        post.fields = post.fields | {"files": tombstones}
        await self.changed(post, before)

    async def update(self, post, **fields):
        """An app replaces its post's blocks or attachments. Slack does not mark that as an edit."""
        before = post.json()
        post.fields |= fields
        await self.changed(post, before)

    async def unfurl(self, post):
        before = post.json()
        post.fields["attachments"] = [{"from_url": "https://example.com", "text": "A preview"}]
        await self.changed(post, before)

    async def delete(self, post):
        before, also_listed = post.json(), post.room.channel.also_listed
        if post in also_listed:
            also_listed.remove(post)
        if post.replies and post.replies.posts:  # the thread keeps a stand-in to hang from
            post.text, post.fields = "This message was deleted.", {"subtype": "tombstone"}
            also_listed.append(post)
            await self.changed(post, before)
        else:
            del self.messages[post.room.channel.id, post.id]
            await self._notice(post.room, "message_deleted", deleted_ts=post.id, previous_message=before)
        post.room.posts.remove(post)

    async def undelete(self, post):
        self.messages[post.room.channel.id, post.id] = post
        bisect.insort(post.room.posts, post, key=lambda each: each.time)

    async def react(self, post, person, emoji, *, remove=False):
        """`emoji` may be one of Slack's names too."""
        await self._announce(person)
        event = {"type": "reaction_removed" if remove else "reaction_added", "user": person.id}
        event |= {"reaction": emoji.translate(str.maketrans(_EMOJI_NAMES)), "event_ts": self._ts()}
        event["item"] = {"type": "message", "channel": post.room.channel.id, "ts": post.id}
        if "reactions:read" in self.scopes:
            await self.emit(event | {"item_user": post.author.id}, post.room)

    async def redeliver(self, post):
        for event in post.events:
            await self.emit(event, post.room)

    # The wire

    async def drop_sockets(self):
        self.sockets.cut()

    def fail(self, kind, how, times=1):
        """Any method's name is a kind too. `how` may be "hang", or `{"error": ...}`, sent with status 200."""
        self._routes.faults[kind].extend([how] * times)

    def recover(self):
        """Drop the failures that are still planned."""
        self._routes.faults.clear()

    def limit(self, kind, requests):
        """Serve so many more requests of a kind, then answer 429."""
        self._routes.limits[kind] = self.calls.count(kind) + requests

    def hold(self, kind):
        """Keep requests of a kind waiting until the returned event is set."""
        gate = self._routes.gates[kind] = asyncio.Event()
        return gate

    def set_clock(self, ahead):
        """Stamp messages so many seconds after the true time."""
        self._ahead, self._microsecond = ahead, 0

    async def emit(self, event, room=None, *, team=TEAM):
        if (room and not room.channel.has_bot) or event.get("type") in self.unsubscribed:
            return None
        payload = {"type": "event_callback", "api_app_id": APP, "event_id": self._id("Ev"), "event": event}
        payload |= {"team_id": team, "authorizations": [{"team_id": team, "user_id": self.me.id}]}
        payload["is_ext_shared_channel"] = bool(room and room.channel.shared)
        return await self.sockets.push("events_api", payload)

    # For the Web API

    async def post_as_bot(self, room, args, *, only_for=None):
        text_of(args)  # refused content leaves no post behind
        metadata = decoded(args.get("metadata"))
        post = self._message(room, self.me, "", metadata=metadata, ephemeral=bool(only_for))
        off = all(args.get(switch) in (False, "false", "0") for switch in ("unfurl_links", "unfurl_media"))
        post.take(args, previews=not off)
        if not only_for:
            await self._publish(post)
        return post

    async def edit_as_bot(self, post, args):
        before = post.json()
        post.take(args, previews=True, editing=True)  # an edit has no switch for previews
        if not post.ephemeral:
            await self.changed(post, before)

    async def share_as_bot(self, room, file_id, comment):
        fields = {"subtype": "file_share", "files": [self.file_json(file_id)]}
        post = self._message(room, self.me, "", files=(self.files[file_id],), fields=fields)
        if comment:
            post.take({"text": comment}, previews=True)
        await self._publish(post)

    async def changed(self, post, before):
        await self._notice(post.room, "message_changed", message=post.json(), previous_message=before)

    def add_file(self, file):
        file_id = self._id("F")
        self.files[file_id] = file
        return file_id

    def file_json(self, file_id):
        file = self.files[file_id]
        described = {"id": file_id, "name": file.name, "mimetype": file.media_type, "size": len(file.content)}
        described |= {"subtype": file.subtype} if file.subtype else {}
        return described | {"url_private": f"{self.url}/files/{file_id}"}

    def _id(self, prefix):
        return f"{prefix}{next(self._numbers):08}"

    def _ts(self):
        self._microsecond = max(self._microsecond + 1, time.time_ns() // 1000 + self._ahead * 10**6)
        return _ts_of(self._microsecond)

    def _ts_at(self, channel, at):
        """The first that is free, since a `ts` is a message's id in its channel."""
        candidates = map(_ts_of, itertools.count(round(at * 10**6)))
        return next(ts for ts in candidates if (channel.id, ts) not in self.messages)

    def _room(self, prefix, name, **traits):
        channel = self._id(prefix)
        self.rooms[channel] = Conversation(channel, f"slack:{TEAM}:{channel}", name, **traits)
        return self.rooms[channel]

    def _write(self, room, person, text, mention, reply_to, files, fields, at=None):
        if mention and not room.dm_with:
            text = f"{self.mention(self.me)} {text}".rstrip()
        if files:
            described = [self.file_json(self.add_file(file)) for file in files]
            fields = {"subtype": "file_share", "files": described, **fields}
        if not person.webhook:
            room.channel.members.add(person)
        room = self.thread_under(reply_to) if reply_to else room
        post = self._message(room, person, escape(text), at, files=tuple(files), fields=fields)
        post.versions.append(post.text)
        if fields.get("subtype") == "thread_broadcast" and room.parent:
            room.parent.also_listed.append(post)
        return post

    def _message(self, room, person, text, at=None, **traits):
        ts = self._ts() if at is None else self._ts_at(room.channel, at)
        post = Message(ts, room, person, text, float(ts), **traits)
        if at is None:
            room.posts.append(post)
        else:
            bisect.insort(room.posts, post, key=lambda each: each.time)
        if not post.ephemeral:
            self.messages[room.channel.id, ts] = post
        return post

    def _mentions_bot(self, post):
        return self.mention(self.me) in post.text and not post.room.dm_with

    def _event(self, kind, room, fields):
        event = {**fields, "type": kind, "channel": room.channel.id, "event_ts": fields["ts"]}
        return event | {"channel_type": room.kind} if kind == "message" else event

    async def _publish(self, post):
        kinds = self.mention_events if self._mentions_bot(post) else ("message",)
        post.events = [self._event(kind, post.room, post.json()) for kind in kinds]
        await self.redeliver(post)
        if root := post.room.root:  # its reply count has changed
            await self.changed(root, root.json())

    async def _notice(self, room, subtype, **fields):
        fields |= {"subtype": subtype, "hidden": True, "ts": self._ts()}
        await self.emit(self._event("message", room, fields), room)

    async def _announce(self, person):
        """Send the events for whatever a test has changed about someone since they last spoke."""
        profile, roles = self._profiles.get(person, (person.json(), ()))
        self._profiles[person] = (person.json(), person.roles)
        if profile != person.json():
            await self.emit({"type": "user_change", "user": person.json()})
        if roles != person.roles:
            await self.emit({"type": "subteam_members_changed"})
