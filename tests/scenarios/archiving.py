"""What the archive's scenarios share."""

import time
from datetime import UTC, datetime

from bot.archive.switch import ANNOUNCEMENT
from tests.exports import discord_export, discord_message, discord_user, slack_export, write
from tests.scenarios.backstage import DAY, operator
from tests.servers.model import Call
from tests.servers.platform import until

NOTHING = "I found nothing. Try other words."
NO_CATCHING_UP = {"catch_up_hours": 0}  # on PostgreSQL, Slack is otherwise read before every message


def ago(days):
    return time.time() - days * DAY


def day_of(post):
    return str(datetime.fromtimestamp(post.time, UTC).date())


def archiving(*rooms):
    """The `places` that archive these channels."""
    return {room.thread_id: {"archive": True} for room in rooms}


def archived(stage):
    """The texts in every archive, oldest first, without the title that `thread` gives one on Discord."""
    messages = sorted(stage.messages(kind=("archived", "asked")), key=lambda message: message.time)
    return [message.text.removeprefix("a thread\n") for message in messages]


def announcements(platform, room):
    return sum(post.text.startswith(ANNOUNCEMENT[:30]) for post in platform.answers(room))


async def holds(stage, *texts):
    """Wait until the archives hold just these."""
    try:
        await until(lambda: archived(stage) == list(texts), timeout=10)
    finally:
        assert archived(stage) == list(texts)


async def talk(stage, room, person, text, *, days_ago=None):
    """Say something that is not for the bot: now, or in the past and with no event."""
    if days_ago is None:
        return await stage.platform.say(room, person, text, mention=False)
    return await stage.platform.past(room, person, text, at=ago(days_ago), mention=False)


async def start(stage, *rooms, **sections):
    """Start the bot, or start it again, archiving these channels too, and wait until it has read them."""
    await stage.stop()
    began = time.time()
    await stage.start(**{"places": archiving(*rooms)} | sections)
    await until(lambda: stage.listened_at() > began)
    await until(lambda: all(stage.archives(channel=room.thread_id, active=True) for room in rooms))
    await caught_up(stage)


async def caught_up(stage):
    await until(lambda: not stage.sweeps(), timeout=60)  # a killed process's lease may have to run out first
    await stage.settle()


async def recalled(stage, room, person, question):
    """The model's last message, which holds what was recalled."""
    await stage.ask(room, person, question)
    return stage.model.requests[-1].last


async def called(stage, room, person, tool, /, **arguments):
    """What a tool gives the model."""
    stage.model.will(Call(tool, arguments), "Done.")
    await stage.ask(room, person, "Go on")
    [result] = stage.model.requests[-1].results
    return result


def export_of(stage, channel):
    """Write the platform's export of a channel as it is now, and return its path."""
    if stage.platform.name == "slack":
        team = stage.platform.space.partition(":")[2]
        posts = [
            {"type": "message", "ts": post.id, "user": post.author.id, "text": post.text}
            for post in channel.posts
        ]
        people = {post.author for post in channel.posts}
        files = slack_export(**{channel.name: posts}) | {
            "users.json": [{"id": one.id, "team_id": team, "name": one.name} for one in people],
            "channels.json": [{"id": channel.id, "name": channel.name}],
        }
    else:
        posts = [
            discord_message(
                post.text,
                id=post.id,
                timestamp=datetime.fromtimestamp(post.time, UTC).isoformat(),
                author=discord_user(post.author.id, post.author.name),
            )
            for post in channel.posts
        ]
        guild = {"id": stage.platform.space.partition(":")[2], "name": "Home"}
        files = {"export.json": discord_export(*posts, id=channel.id, name=channel.name) | {"guild": guild}}
    return write(stage.folder / f"{channel.name}.zip", files)


async def import_export(stage, path):
    return await operator(stage, "import", path, "--bot", stage.platform.me.key)


def records(*texts, days_ago=3):
    """For `threads import`, an hour apart."""
    times = (datetime.fromtimestamp(ago(days_ago) + 3600 * n, UTC).isoformat() for n in range(len(texts)))
    return [
        {"id": at, "time": at, "author": "Bob", "text": text} for at, text in zip(times, texts, strict=True)
    ]
