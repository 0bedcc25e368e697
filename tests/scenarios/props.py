"""What many scenarios need at hand."""

import asyncio

import pytest

from tests.servers.discord import DiscordServer
from tests.servers.model import Say
from tests.servers.platform import until
from tests.servers.slack import SlackServer

on_discord = pytest.mark.parametrize("platform", [DiscordServer], ids=["discord"], indirect=True)
on_slack = pytest.mark.parametrize("platform", [SlackServer], ids=["slack"], indirect=True)


def slow(text, *, after=0):
    """An answer that stalls after so many words, until its `gate` is set."""
    return Say(text, gate=asyncio.Event(), before_gate=after)


def shown(platform, room):
    """The texts of the bot's posts there."""
    return [post.text for post in platform.answers(room)]


def logged(logs, event):
    return [entry for entry in logs if entry["event"] == event]


def kept(stage, room):
    """The texts in a thread's history, oldest first."""
    return [message.text for message in stage.messages(thread_id=room.thread_id)]


def wordy(start, words=60):
    """A message of about 1.25 tokens a word."""
    return f"{start} " + " ".join(["blah"] * words)


async def begin_turn(stage, room, person, words, answer, **how):
    """Ask, and return the post as soon as the model is at work on it."""
    asked = len(stage.model.requests)
    stage.model.will(answer)
    platform = next(each for each in stage.platforms if room.thread_id.startswith(each.name))
    post = await platform.say(room, person, words, **how)
    await until(lambda: len(stage.model.requests) > asked)
    return post


async def summarised(stage):
    """Wait until a first summary has been written and applied."""
    await until(lambda: stage.model.summaries)
    await until(lambda: all(task.get_name() != "summary" for task in asyncio.all_tasks()))
    await stage.settle()
