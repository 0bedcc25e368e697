"""The server's objects as Discord's JSON, complete enough for any discord.py bot."""

import re
from datetime import UTC, datetime

from tests.servers.discord import world

LONG_AGO = "2024-01-01T00:00:00+00:00"


def timestamp(seconds):
    return seconds and datetime.fromtimestamp(seconds, UTC).isoformat()


def user(person):
    return {
        "id": person.id,
        "username": f"user{person.id[-6:]}",
        "global_name": person.name,
        "discriminator": "0",
        "avatar": None,
        "bot": person.bot,
    }


def member(person, guild):
    held = [role for role in guild.all_roles if role.bot is person or f"discord:{role.id}" in person.roles]
    return {"roles": [role.id for role in held], "nick": None, "joined_at": LONG_AGO, "flags": 0}


def role(role):
    tags = {"managed": True, "tags": {"bot_id": role.bot.id}} if role.bot else {}
    named = {"id": role.id, "name": role.name, "mentionable": role.mentionable}
    return named | {"permissions": str(role.permissions), "position": 0} | tags


def guild(guild):
    roles = [role(each) for each in guild.all_roles]
    return {"id": guild.id, "name": guild.name, "owner_id": guild.owner.id, "roles": roles}


def whole_guild(server, home):
    rooms = [room for room in server.rooms.values() if room.guild is home]
    return guild(home) | {
        "channels": [channel(room) for room in rooms if not room.parent],
        "threads": [channel(room) for room in rooms if room.parent and room.has_bot and not room.archived_at],
        "members": [member(server.me, home) | {"user": user(server.me)}],
        "member_count": 1,
    }


def channel(room):
    if room.guild is None:
        return {"id": room.id, "type": world.DM, "recipients": [user(room.dm_with)]}
    common = {"id": room.id, "type": room.type, "guild_id": room.guild.id, "name": room.name}
    common["last_message_id"] = room.posts[-1].id if room.posts else None
    if room.parent is None:
        voice = {"bitrate": 64000, "user_limit": 0} if room.type == world.VOICE else {}
        about = {"position": 0, "topic": room.topic, "nsfw": room.age_restricted}
        if room.type == world.FORUM:
            about["available_tags"] = [{"id": tag, "name": name} for tag, name in room.available_tags.items()]
        return common | voice | about | {"permission_overwrites": overwrites(room)}
    if room.parent.type == world.FORUM:
        common["applied_tags"] = list(room.applied_tags)
    return common | {
        "parent_id": room.parent.id,
        "owner_id": room.owner.id,
        "message_count": len(room.posts),
        "member_count": 2,
        "thread_metadata": {
            "archived": room.archived_at is not None,
            "auto_archive_duration": 1440,
            "archive_timestamp": timestamp(room.archived_at) or LONG_AGO,
        },
    }


def overwrites(room):
    rows = [(room.guild.bot_role.bot.id, 1, world.VIEW & ~room.denied, room.denied)]
    if room.private:
        rows.append((room.guild.id, 0, 0, world.VIEW))
    allowed = dict.fromkeys(room.viewers if room.private else (), world.VIEW)
    for each in allowed | room.barred:  # a role has one overwrite at most
        granted = allowed.get(each, 0)
        rows.append((each.id, 0, granted, room.barred.get(each, 0) & ~granted))
    rows += [(person.id, 1, *both) for person, both in room.exceptions.items()]
    return [{"id": to, "type": kind, "allow": str(yes), "deny": str(no)} for to, kind, yes, no in rows]


def message(server, post, *, content_intent, nested=False):
    """As REST gives it: with no guild id and no member."""
    readable = content_intent or not post.room.guild or server.me in (post.author, *post.mentions)
    payload = {
        "id": post.id,
        "channel_id": post.room.id,
        "type": post.type,
        "author": user(post.author),
        "timestamp": timestamp(post.time),
        "edited_timestamp": timestamp(post.edited),
        "mentions": [user(person) for person in post.mentions],
        "mention_roles": re.findall(r"<@&(\d+)>", post.text),
        "mention_everyone": "everyone" in post.pinged,
        "flags": post.flags,
        "pinned": False,
        "tts": False,
        "components": list(post.rows),
        **(body(server, post) if readable else {"content": "", "attachments": [], "embeds": []}),
        **origin(post),
    }
    if post.id in server.rooms and post.room.id != post.id:
        payload["thread"] = channel(server.rooms[post.id])
    if (target := post.reply_to) and not nested:
        payload["referenced_message"] = (
            None if target.deleted else message(server, target, content_intent=content_intent, nested=True)
        )
    if post.forwarded and readable:
        snapshot = {"type": 0, "timestamp": LONG_AGO, "edited_timestamp": None, "mentions": []}
        payload["message_snapshots"] = [{"message": snapshot | body(server, post.forwarded)}]
    return payload


def message_event(server, post, *, content_intent):
    payload = message(server, post, content_intent=content_intent)
    if home := post.room.guild:
        payload["guild_id"] = home.id
        if not post.webhook_id:
            payload["member"] = member(post.author, home)
    return payload


def body(server, post):
    attachments = [attachment(server, post, index) for index in range(len(post.files))]
    return {"content": post.text, "attachments": attachments, "embeds": list(post.embeds)}


def attachment(server, post, index):
    file, url = post.files[index], f"{server.url}/attachments/{post.id}/{index}"
    return {
        "id": post.attachment_id(index),
        "filename": file.name,
        "content_type": file.media_type,
        "size": len(file.content),
        "url": url,
        "proxy_url": url,
    }


def origin(post):
    fields = {}
    if target := post.reply_to or post.forwarded:
        kind = 1 if post.forwarded else 0
        fields["message_reference"] = {"type": kind, "message_id": target.id, "channel_id": target.room.id}
    if post.webhook_id:
        fields["webhook_id"] = post.webhook_id
    if cause := post.interaction:
        fields["interaction_metadata"] = {"id": cause.id, "type": kind_of(cause), "user": user(cause.person)}
    return fields


def kind_of(cause):
    return world.CLICK if cause.clicked else world.COMMAND


def click(server, cause, custom_id):
    data = {"component_type": 2, "custom_id": custom_id}
    return interaction(server, cause, data) | {"message": message(server, cause.clicked, content_intent=True)}


def command(server, cause, text):
    """Like Discord's client, it finds a subcommand in whichever group it was registered."""
    name, _, rest = text.partition(" ")
    options = [{"type": 3, "name": "text", "value": rest}] if rest else []
    subcommand = {"type": 1, "name": name, "options": options}
    for group in server.commands.get("threadkeep", {}).get("options", ()):
        if group["type"] == 2 and any(one["name"] == name for one in group["options"]):
            subcommand = {"type": 2, "name": group["name"], "options": [subcommand]}
    data = {"id": server.application_id, "type": 1, "name": "threadkeep", "options": [subcommand]}
    return interaction(server, cause, data)


def interaction(server, cause, data):
    sender, home = {"user": user(cause.person)}, cause.room.guild
    return {
        "id": cause.id,
        "application_id": server.application_id,
        "type": kind_of(cause),
        "token": cause.token,
        "version": 1,
        "attachment_size_limit": 10 << 20,
        "channel_id": cause.room.id,
        "channel": channel(cause.room),
        "data": data,
        **({"guild_id": home.id, "member": member(cause.person, home) | sender} if home else sender),
    }


def owners(server):
    if not server.team:
        return {"owner": user(server.guild.owner), "team": None}
    team_id = str(int(server.application_id) - 1)
    members = [
        {"user": user(person), "team_id": team_id, "role": "admin", "membership_state": 2 if accepted else 1}
        for person, accepted in server.team.items()
    ]
    team = {"id": team_id, "name": "Team", "icon": None, "owner_user_id": server.guild.owner.id}
    placeholder = user(server.guild.owner) | {"id": team_id, "username": f"team{team_id}"}
    return {"owner": placeholder, "team": team | {"members": members}}


def application(server):
    return {
        "id": server.application_id,
        "name": server.me.name,
        "description": "",
        "icon": None,
        "bot_public": server.public,
        "bot_require_code_grant": False,
        **owners(server),
        "verify_key": "",
        "flags": 1 << (18 if server.intent_approved else 19) if server.content_intent else 0,
        "interactions_endpoint_url": server.interactions_endpoint_url,
    }
