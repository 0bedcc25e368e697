"""The server as a test sees it: people who act, and a Discord that misbehaves on request."""

import asyncio
import secrets
import time

from aiohttp import web

from tests.servers.discord import payloads, world
from tests.servers.discord.gateway import Gateway
from tests.servers.discord.http import Front
from tests.servers.discord.interactions import InteractionRoutes
from tests.servers.discord.messages import PING_ALL, Messages
from tests.servers.discord.rest import AccountRoutes, ChannelRoutes
from tests.servers.discord.world import Channel, Guild, Interaction, Role
from tests.servers.platform import Person, Platform

INVITED_WITH = world.VIEW | world.SEND | world.HISTORY | world.SEND_IN_THREADS | world.CREATE_THREADS
INVITED_WITH |= world.ATTACH_FILES


class DiscordServer(Platform):
    name = "discord"

    def __init__(self, *, content_intent=True, shards=1):
        self.content_intent = content_intent  # the switch in the developer portal
        self.intent_approved = False  # by the review that an app with 10,000 users needs
        self.shards = shards  # how many it recommends
        self.interactions_endpoint_url = None
        self.public = False  # the Public Bot switch
        self.team = {}  # if one owns the app: its people, and whether each has accepted the invitation
        self.snowflake = world.Snowflakes()
        self.token = f"loopback.{secrets.token_hex(12)}"
        self.env = {"DISCORD_BOT_TOKEN": self.token}
        self.calls, self.commands, self.bad_pages = [], {}, []
        self.people, self.guilds, self.rooms, self._dms = {}, {}, {}, {}
        self.secretive = set()  # rooms that hold ephemeral posts, which history must leave out
        self.gateway, self.messages, self.front = Gateway(self), Messages(self), Front(self)
        self.rest, self.interactions = ChannelRoutes(self), InteractionRoutes(self)
        self.application_id = self.snowflake()
        self.me = self.person("Threadkeep", bot=True)
        self.guild = self.add_guild("Loopback")
        self.space = f"discord:{self.guild.id}"

    async def __aenter__(self):
        self._runner = web.AppRunner(self._application(), access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=2048).start()
        host = f"127.0.0.1:{self._runner.addresses[0][1]}"
        self.url = f"http://{host}"
        self.settings = {"api_url": f"{self.url}/api/v10", "gateway_url": f"ws://{host}/gateway"}
        return self

    async def __aexit__(self, *error):
        await asyncio.gather(*(site.stop() for site in self._runner.sites))
        self.gateway.cut(resumable=False)
        await self._runner.cleanup()

    def _application(self):
        app = web.Application(client_max_size=25 << 20)
        for routes in (self.rest, AccountRoutes(self), self.interactions):
            for method, path, kind, action in routes.table():
                handler = self.front.handler(kind, action, needs_token=routes is not self.interactions)
                app.router.add_route(method, f"/api/v10{path}", handler)
        download = self.front.handler("download", self._attachment, needs_token=False)
        app.router.add_get("/attachments/{message}/{index}", download)
        app.router.add_get("/gateway", self.gateway.serve)
        return app

    def _attachment(self, call):
        return self.messages.by_id[call.path["message"]].files[int(call.path["index"])]

    @property
    def connections(self):
        return sum(session.link is not None for session in self.gateway.sessions.values())

    # People and places

    def person(self, name, *, admin=False, bot=False, roles=()):
        held = [self.role(each) for each in roles]
        if admin:
            held.append(self.role("Managers", world.MANAGE_SERVER))
        user = self.snowflake()
        keys = tuple(f"discord:{role.id}" for role in held)
        self.people[user] = Person(user, f"discord:{user}", name, admin, bot, keys)
        return self.people[user]

    def role(self, name, permissions=0):
        if name not in self.guild.roles:
            role = self.guild.roles[name] = Role(self.snowflake(), name, permissions)
            self._emit_role("GUILD_ROLE_CREATE", role)
        return self.guild.roles[name]

    def add_guild(self, name):
        """Guilds get successive shards. Nobody but its owner has a role in a further one."""
        guild_id = str((1 << 36) + len(self.guilds) << 22)
        everyone = Role(guild_id, "@everyone", world.VIEW | world.HISTORY)
        bot_role = Role(self.snowflake(), self.me.name, INVITED_WITH, bot=self.me)
        guild = self.guilds[guild_id] = Guild(guild_id, name, self.person("Owner"), everyone, bot_role)
        self.gateway.emit("GUILD_CREATE", guild, payloads.whole_guild(self, guild))
        return guild

    async def channel(self, name, *, private=False, viewers=(), guild=None, kind=world.TEXT):
        """`viewers` names the roles that can see a private channel."""
        guild, room_id = guild or self.guild, self.snowflake()
        room = Channel(
            room_id, f"discord:{guild.id}:{room_id}", name, private=private, guild=guild, type=kind
        )
        room.viewers = tuple(self.role(each) for each in viewers)
        self.rooms[room_id] = room
        return await self._changed("CHANNEL_CREATE", room)

    def dm(self, person):
        if person not in self._dms:
            room_id = self.snowflake()
            room = Channel(room_id, f"discord:dm:{room_id}", person.name, dm_with=person, type=world.DM)
            self._dms[person] = self.rooms[room_id] = room
        return self._dms[person]

    async def thread(self, post):
        if post.id not in self.rooms:
            self.add_thread(post.room, post.id, "a thread", post.author)
        return await sent(self.rooms[post.id])

    async def private_thread(self, room, person, name="a private thread"):
        return await sent(self.add_thread(room, self.snowflake(), name, person, world.PRIVATE_THREAD))

    async def forum_post(self, forum, person, title, text, *, at=None, tags=()):
        """Returns the opening message, which is inside the new thread and shares its id.

        With `at`, that message is in history only, as with `past`.
        """
        post = self.messages.backdated(forum, person, at) if at else self.messages.draft(forum, person)
        post.room = self.add_thread(forum, post.id, title, person, tags=self._tags(forum, tags))
        return await sent(self.messages.store(post, text) if at else self.messages.publish(post, text))

    async def set_tags(self, room, *names):
        room.applied_tags = self._tags(room.parent, names)
        await self._changed("THREAD_UPDATE", room)

    async def rename_tag(self, forum, old, new):
        [tag] = self._tags(forum, [old])
        forum.available_tags[tag] = new
        await self._changed("CHANNEL_UPDATE", forum)

    def _tags(self, forum, names):
        """The ids of a forum's tags. A tag is made on first use."""
        if new := [name for name in names if name not in forum.available_tags.values()]:
            forum.available_tags |= {self.snowflake(): name for name in new}
            self.gateway.emit("CHANNEL_UPDATE", forum.guild, payloads.channel(forum))
        return tuple(tag for tag, name in forum.available_tags.items() if name in names)

    async def archive_thread(self, room, *, at=None):
        """As Discord does to a thread that has gone quiet."""
        room.archived_at = at or self.snowflake.now()
        await self._changed("THREAD_UPDATE", room)

    def add_thread(self, parent, room_id, name, owner, kind=world.PUBLIC_THREAD, tags=()):
        guild, private = parent.guild, kind == world.PRIVATE_THREAD
        thread_id = f"discord:{guild.id}:{room_id}"
        room = Channel(room_id, thread_id, name, parent, private, guild=guild, type=kind, owner=owner)
        self.rooms[room_id], room.applied_tags = room, tags
        self.gateway.emit("THREAD_CREATE", guild, payloads.channel(room) | {"newly_created": True})
        return room

    # Talk

    async def say(self, room, person, text, *, mention=True, reply_to=None, files=(), ping=True):
        """`ping` is the switch on a reply."""
        text = self._calling_bot(room, text) if mention else text
        kind = world.REPLY if reply_to else world.DEFAULT
        post = self.messages.draft(room, person, type=kind, reply_to=reply_to, files=tuple(files))
        return await sent(self.messages.publish(post, text, PING_ALL | {"replied_user": ping}))

    async def past(self, room, person, text, *, at, mention=True, reply_to=None, files=()):
        """Like `say`, at an earlier time and with no event."""
        kind = world.REPLY if reply_to else world.DEFAULT
        post = self.messages.backdated(room, person, at, type=kind, reply_to=reply_to, files=tuple(files))
        return self.messages.store(post, self._calling_bot(room, text) if mention else text)

    def _calling_bot(self, room, text):
        return f"{self.mention(self.me)} {text}".strip() if room.guild else text

    def mention(self, person):
        return f"<@{person.id}>"

    def role_mention(self, name=None):
        """The markup that mentions a role: by default the bot's own."""
        return f"<@&{(self.role(name) if name else self.guild.bot_role).id}>"

    async def forward(self, room, person, post):
        return await sent(self.messages.publish(self.messages.draft(room, person, forwarded=post), ""))

    async def webhook(self, room, name, text, *, embeds=()):
        hook = self.snowflake()
        author = Person(hook, f"discord:{hook}", name, bot=True)
        post = self.messages.draft(room, author, webhook_id=hook, embeds=tuple(embeds))
        return await sent(self.messages.publish(post, text))

    async def system_message(self, room, person, text="", kind=world.PIN_NOTICE):
        return await sent(self.messages.publish(self.messages.draft(room, person, type=kind), text))

    async def slash(self, room, person, text):
        cause = self._interaction(room, person)
        self.gateway.emit("INTERACTION_CREATE", room.guild, payloads.command(self, cause, text), intent=0)
        return await sent(cause)

    def buttons(self, post):
        """The labels that a post shows now."""
        return [button["label"] for row in post.rows for button in row["components"]]

    async def click(self, post, person, label):
        """A button that was removed can still be clicked, as in a client that is out of date."""
        cause = self._interaction(post.room, person, clicked=post)
        shown = (each for row in post.rows for each in row["components"] if each["label"] == label)
        custom_id = next((each["custom_id"] for each in shown), post.custom_ids[label])
        self.gateway.emit(
            "INTERACTION_CREATE", post.room.guild, payloads.click(self, cause, custom_id), intent=0
        )
        return await sent(cause)

    def _interaction(self, room, person, clicked=None):
        cause = Interaction(
            self.snowflake(), secrets.token_urlsafe(), room, person, time.time(), clicked=clicked
        )
        self.interactions.by_token[cause.token] = cause
        return cause

    async def edit(self, post, text):
        """A mention of the bot that `say` put first stays there."""
        call = self.mention(self.me)
        keep = post.text.startswith(call) and call not in text
        await sent(self.messages.edit(post, f"{call} {text}" if keep else text))

    async def remove_files(self, post):
        post.files = ()
        await sent(self.messages.edit(post, post.text))

    async def unfurl(self, post):
        post.embeds = ({"type": "link", "title": "A preview"},)
        await sent(self.messages.announce("MESSAGE_UPDATE", post))

    async def delete(self, post, *more):
        await sent(self.messages.delete(post, *more))

    async def undelete(self, post):
        post.deleted = False
        self.messages.store(post, post.text)

    async def redeliver(self, post):
        await sent(self.messages.announce("MESSAGE_CREATE", post))

    async def react(self, post, person, emoji, *, remove=False):
        data = {"user_id": person.id, "emoji": {"id": None, "name": emoji}, "burst": False, "type": 0}
        if not remove:
            data["message_author_id"] = post.author.id
            if guild := post.room.guild:
                data["member"] = payloads.member(person, guild) | {"user": payloads.user(person)}
        await self._reaction_event("REMOVE" if remove else "ADD", post, data)

    async def _reaction_event(self, kind, post, data):
        guild, data = post.room.guild, data | {"channel_id": post.room.id, "message_id": post.id}
        intent = world.GUILD_REACTIONS if guild else world.DIRECT_REACTIONS
        data |= {"guild_id": guild.id} if guild else {}
        await sent(self.gateway.emit(f"MESSAGE_REACTION_{kind}", guild, data, intent))

    # What admins do

    async def clear_reactions(self, post, emoji=None):
        data = {"emoji": {"id": None, "name": emoji}} if emoji else {}
        await self._reaction_event("REMOVE_EMOJI" if emoji else "REMOVE_ALL", post, data)

    async def make_private(self, room):
        room.private = True
        await self._changed("CHANNEL_UPDATE", room)

    async def rename(self, room, name):
        room.name = name
        await self._changed("THREAD_UPDATE" if room.parent else "CHANNEL_UPDATE", room)

    async def set_topic(self, room, text):
        room.topic = text
        await self._changed("CHANNEL_UPDATE", room)

    async def restrict_age(self, room):
        room.age_restricted = True
        await self._changed("CHANNEL_UPDATE", room)

    async def bar(self, room, role, permissions=world.VIEW):
        """Deny a role, given by name, some permissions in a channel."""
        room.barred[self.role(role)] = permissions
        await self._changed("CHANNEL_UPDATE", room)

    async def make_exception(self, room, person, *, allow=0, deny=0):
        """Set a member's own overwrite in a channel."""
        room.exceptions[person] = allow, deny
        await self._changed("CHANNEL_UPDATE", room)

    async def shut_out(self, source, audience):
        """Someone who can read `audience` can no longer read `source`, though both stay open."""
        await self.bar(source, f"Only in {audience.name}")

    def forbid_files(self, room):
        channel = room.parent or room
        channel.denied |= world.ATTACH_FILES
        self.gateway.emit("CHANNEL_UPDATE", channel.guild, payloads.channel(channel))

    async def delete_channel(self, room):
        self.rooms = {key: each for key, each in self.rooms.items() if room not in (each, each.parent)}
        await self._changed("THREAD_DELETE" if room.parent else "CHANNEL_DELETE", room)

    async def mute_bot(self, room):
        if room.dm_with:
            room.dm_with.dms_open = False
        else:
            await self.deny(room, world.SEND | world.SEND_IN_THREADS)

    async def hide_history(self, channel):
        await self.deny(channel, world.HISTORY)

    async def lose_access(self, channel):
        await self.deny(channel, world.VIEW)

    async def regain_access(self, channel):
        await self.allow(channel, world.VIEW)

    async def leave(self, person):
        """There is no event: that takes the Server Members intent, which the bot does not ask for."""
        self.guild.left.add(person)

    async def deny(self, room, permissions):
        channel = room.parent or room
        channel.denied |= permissions
        await self._changed("CHANNEL_UPDATE", channel)

    async def allow(self, room, permissions):
        room.denied &= ~permissions
        await self._changed("CHANNEL_UPDATE", room)

    async def set_permissions(self, role, permissions):
        role.permissions = permissions
        await sent(self._emit_role("GUILD_ROLE_UPDATE", role))

    async def remove_bot(self):
        self.gateway.emit("GUILD_DELETE", self.guild, {"id": self.guild.id})
        self.guild.joined = False
        await sent(None)

    async def invite_bot(self):
        self.guild.joined = True
        await sent(self.gateway.emit("GUILD_CREATE", self.guild, payloads.whole_guild(self, self.guild)))

    # What goes wrong

    async def begin_outage(self):
        self.gateway.emit("GUILD_DELETE", self.guild, {"id": self.guild.id, "unavailable": True})
        self.guild.available = False
        await sent(None)

    async def end_outage(self):
        self.guild.available = True
        guild = payloads.whole_guild(self, self.guild) | {"unavailable": False}
        await sent(self.gateway.emit("GUILD_CREATE", self.guild, guild))

    async def drop_sockets(self, *, resumable=False):
        """A client that resumes is sent what it missed."""
        self.gateway.cut(resumable=resumable)

    def fail(self, kind, how, times=1):
        self.front.faults[kind].extend([how] * times)

    def recover(self):
        """Drop the failures that are still planned."""
        self.front.faults.clear()

    def hold(self, kind):
        """Keep requests of a kind waiting until the returned event is set."""
        gate = self.front.gates[kind] = asyncio.Event()
        return gate

    def set_clock(self, ahead):
        """Stamp messages so many seconds after the true time."""
        self.snowflake = world.Snowflakes(ahead)

    def rate_limit(self, kind, requests, seconds):
        """Allow each channel so many requests of a kind, and say so in the headers."""
        self.front.limits[kind] = requests, seconds

    def _emit_role(self, event, role):
        self.gateway.emit(event, self.guild, {"guild_id": self.guild.id, "role": payloads.role(role)})

    async def _changed(self, event, room):
        self.gateway.emit(event, room.guild, payloads.channel(room))
        return await sent(room)


async def sent(result):
    """Give the sockets a turn to write the queued events."""
    await asyncio.sleep(0)
    return result
