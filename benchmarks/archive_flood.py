"""A mention is answered within a second while 200 messages a second are archived.

Run it as `python -m benchmarks.archive_flood`.
"""

import argparse
import asyncio
import itertools
import sys
import time
from contextlib import suppress
from statistics import median

import psutil

from benchmarks.checks import add_tiny_flag, at_least, at_most, none, verdict
from benchmarks.rig import QUESTION, Prose, fetch_embedder
from benchmarks.staging import staged
from tests.servers.discord import DiscordServer
from tests.servers.model import Say
from tests.servers.platform import until
from tests.servers.slack import SlackServer

PLATFORMS = {"discord": DiscordServer, "slack": SlackServer}
CHANNELS, PEOPLE = 10, 50
LENGTH = 120  # characters in a message
PAUSE_SECONDS = 0.25  # from an answer to the next mention
PATIENCE = 120
ANSWER = "Here is the answer."


async def flood(platform, rooms, rate, seconds):
    """By the clock, so that a slow bot gets no fewer. Return the ids, and the rate that was reached."""
    people = itertools.cycle([platform.person(f"Person {number}") for number in range(PEOPLE)])
    prose, started, sent = Prose(seed=1), time.monotonic(), []
    for number, room in zip(range(rate * seconds), itertools.cycle(rooms)):
        await asyncio.sleep(max(0, started + number / rate - time.monotonic()))
        sent.append((await platform.say(room, next(people), prose(LENGTH, "."), mention=False)).id)
    return sent, len(sent) / (time.monotonic() - started)


async def mention(platform, room, person, words):
    """Return the seconds until the whole answer is there."""
    started = time.monotonic()
    post = await platform.say(room, person, words)
    after = post.room.posts.index(post)
    await until(lambda: any(ANSWER in one.text for one in post.room.posts[after:]), timeout=PATIENCE)
    return time.monotonic() - started


async def archived(stage, expected):
    """Return the ids of those that were not for the bot, once there are enough or patience has run out."""
    with suppress(TimeoutError):
        async with asyncio.timeout(PATIENCE):
            while stage.message_count(kind="archived") < expected:
                await asyncio.sleep(0.2)
    return [message.post_id for message in stage.messages(kind="archived")]


async def measure(name, embeddings, options):
    platform, prose = PLATFORMS[name](), Prose(seed=1)
    async with staged(platform, postgres=options.postgres) as stage:
        stage.model.respond = lambda _: Say(ANSWER)
        stage.configure(
            places={platform.space: {"archive": True}}, search={"embeddings": {"enabled": embeddings}}
        )
        rooms = [await platform.channel(f"channel-{number}") for number in range(CHANNELS)]
        asker, bot = platform.person("Asker"), await stage.spawn()
        process = psutil.Process(bot.process.pid)

        async def ask(room):
            return await mention(platform, room, asker, prose(QUESTION, "?"))

        for room in rooms:  # the bot announces each archive, and loads the embedder
            await ask(room)
        await until(lambda: not embeddings or stage.vectors(), timeout=PATIENCE)
        await stage.settle()

        waits, cpu = [], -sum(process.cpu_times()[:2])
        flooding = asyncio.create_task(flood(platform, rooms, options.rate, options.seconds))
        while not flooding.done():
            waits.append(await ask(rooms[len(waits) % CHANNELS]))
            await asyncio.sleep(PAUSE_SECONDS)
        sent, rate = flooding.result()
        stored = await archived(stage, len(sent))
        cpu += sum(process.cpu_times()[:2])
        waiting = stage.backlog("embedding")
        print(
            f"{name}, embeddings {'on' if embeddings else 'off'}: {len(sent):,} messages and {len(waits)} "
            f"mentions, answered in {median(waits):.2f} s at the median; the bot used {cpu:.1f} s of CPU and "
            f"{process.memory_info().rss / 1e6:.0f} MB"
            + (f", and {waiting:,} messages still wait for a vector" if embeddings else "")
        )
    return verdict(
        [
            at_least("messages a second", rate, 0.98 * options.rate),
            at_most("seconds to the answer, at worst", max(waits), 1),
            none("missing", len(set(sent) - set(stored))),
            none("doubled", len(stored) - len(set(stored))),
        ],
        tiny=options.tiny,
    )


async def main(options):
    if "on" in options.embeddings:
        await fetch_embedder()
    runs = itertools.product(options.platforms, options.embeddings)
    return max([await measure(name, embeddings == "on", options) for name, embeddings in runs])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--platforms", nargs="+", choices=PLATFORMS, default=list(PLATFORMS))
    parser.add_argument(
        "--meanings", dest="embeddings", nargs="+", choices=("off", "on"), default=["off", "on"]
    )
    parser.add_argument("--rate", type=int, default=200, help="messages a second")
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument("--postgres", action="store_true")
    add_tiny_flag(parser)
    options = parser.parse_args()
    if options.tiny:
        options.rate, options.seconds, options.embeddings = 50, 1, ["off"]  # embeddings need a download
    sys.exit(asyncio.run(main(options)))
