"""Leaves a job of every kind in the inbox. This file uses the released commit's internals, not today's."""

import asyncio
import time
from contextlib import contextmanager
from typing import get_args
from unittest.mock import patch

from bot import jobs
from bot.storage import inbox
from bot.storage.engine import open_engine
from bot.threads import purging
from tests.released.make.archives import set_a_task
from tests.released.make.conversations import LONG_TALK
from tests.servers.model import Call
from tests.servers.platform import until

KINDS = {job.kind for job in get_args(jobs.Job)}


async def leave_jobs_waiting(stage):
    discord, slack = stage.discord, stage.slack
    await stage.ask(slack.chess, slack.cat, "I play the Sicilian")
    await stage.ask(slack.chess, slack.bob, "I play the French")
    await stage.ask(slack.cats_dm, slack.cat, "My rating is 1400")
    mistaken = await stage.heard(await slack.platform.say(slack.cinema, slack.bob, "The film is on Monday"))
    await stage.ask(slack.news, slack.bob, "The bridge is closed")
    cutoff = time.time()
    await stage.ask(slack.news, slack.bob, "The ferry is running")
    await stage.ask(discord.attic, discord.bob, "The trunk is full of maps")
    stage.model.will(Call("set_reminder", {"text": "Buy stamps", "when": "2099-01-05T09:00"}), "Will do.")
    await stage.ask(slack.errands, slack.bob, "Remind me")
    await set_a_task(stage, discord.studio, discord.bob, "Suggest a colour", "2099-01-05T09:00")
    for cast in stage.casts:
        await stage.ask(cast.cellar, cast.ada, "!archive erase")
    for words in LONG_TALK[:-1]:
        await stage.ask(discord.news, discord.bob, words)

    # These are queued by other jobs, which must still run. A purge is left to a job as if it were large.
    queued = {"Summary", "Erase", "FinishErasure", "Purge"}
    with (
        held_back(*queued),
        patch.object(purging, "start_purge", lambda db, place: db.write(purging.request_purge, place)),
    ):
        for cast in stage.casts:
            await cast.platform.say(cast.cellar, cast.ada, "!archive erase confirm")
            await until(lambda cast=cast: "I have erased" in cast.posts(cast.cellar)[-1])
        stage.model.summarise = lambda _: "Bob has an allotment."
        await discord.platform.say(discord.news, discord.bob, LONG_TALK[-1])
        await slack.platform.say(slack.cats_dm, slack.cat, "!forget me confirm")
        await until(lambda: waiting(stage) == queued)
        await stage.stop()

    # With no worker, procrastinate's jobs wait too.
    with held_back(*KINDS), patch("bot.queue.workers.Worker._work", lambda _: asyncio.Event().wait()):
        await stage.start()
        await discord.platform.say(discord.cinema, discord.bob, "What is on tonight?")
        await slack.platform.say(slack.shop, slack.bob, "!remember I like tulips")
        await discord.platform.say(discord.chess, discord.bob, "!stop")
        await slack.platform.edit(mistaken, "The film is on Friday")
        stage.sql(
            "UPDATE reminders SET due = :now WHERE text IN ('Buy stamps', 'Suggest a colour')",
            now=time.time(),
        )
        queue(stage, slack.news.thread_id, jobs.ExpireJob(cutoff))
        queue(stage, discord.attic.thread_id, jobs.WipeJob(time.time()))
        queue(stage, purging.SCRUB_LANE, jobs.ScrubJob())
        await until(lambda: waiting(stage) == KINDS)
        await stage.stop()


def waiting(stage):
    return {row.kind for row in stage.sql("SELECT kind FROM inbox")}


@contextmanager
def held_back(*kinds):
    """A queue stands still while a job of these kinds is at its head."""
    claim = inbox.claim

    def claim_unless_held(conn, lane, *arguments):
        held = any(row.kind in kinds for row in conn.execute(inbox._IN_LANE, {"lane": lane}).all()[:1])
        return None if held else claim(conn, lane, *arguments)

    with patch.object(inbox, "claim", claim_unless_held):
        yield


def queue(stage, lane, job):
    """As retention and `threads forget` do, except that they would also run it."""
    engine = open_engine(stage.url)
    with engine.begin() as conn:
        inbox.add(conn, lane, job)
    engine.dispose()
