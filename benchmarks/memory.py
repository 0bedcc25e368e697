"""Whether resident memory levels off while every message comes from someone new.

Run it as `python -m benchmarks.memory`.
"""

import argparse
import asyncio
import statistics
import sys

import psutil

from benchmarks.checks import add_tiny_flag, at_most, none, verdict
from benchmarks.rig import ANSWER, QUESTION, Prose
from benchmarks.staging import staged
from tests.servers.discord import DiscordServer
from tests.servers.platform import until
from tests.servers.slack import SlackServer

# The largest cache holds 5,000 Slack profiles. Half of the messages add one, so it is full in time.
MESSAGES, TINY_MESSAGES = 32_000, 32
READINGS, JUDGED = 40, 11  # the last 11 readings span the last quarter
MOST_BYTES = 300  # of growth a message
CHANNELS = 4  # on each platform
ENDING = "Goodbye."


class Crowd:
    """People who each write once: one in a channel, then two in DMs."""

    def __init__(self, platform, channel, prose):
        self._platform, self._channel, self._prose = platform, channel, prose
        self.sent = 0

    async def talk(self, messages):
        for _ in range(messages):
            person = self._platform.person(f"Person {len(self._platform.people)}")
            await self._ask(self._platform.dm(person) if self.sent % 3 else self._channel, person)
            self.sent += 1

    async def _ask(self, room, person):
        await self._platform.say(room, person, self._prose(QUESTION, "Well?"))
        await until(lambda: room.posts[-1].text.endswith(ENDING), timeout=120)


async def measure(stage, messages):
    """Return each reading as (messages so far, resident bytes)."""
    prose = Prose(seed=1)
    stage.model.respond = lambda _: prose(ANSWER, ENDING)
    stage.model.summarise = lambda _: prose(1500, "The end.")
    crowds = [
        Crowd(platform, await platform.channel(f"channel-{number}"), prose)
        for platform in stage.platforms
        for number in range(CHANNELS)
    ]
    bot = psutil.Process((await stage.spawn()).process.pid)
    share, readings = max(1, messages // READINGS // len(crowds)), []
    for _ in range(min(READINGS, max(2, messages // len(crowds)))):
        await asyncio.gather(*(crowd.talk(share) for crowd in crowds))
        await stage.settle()
        sent, resident = sum(crowd.sent for crowd in crowds), bot.memory_info().rss
        print(f"{sent:7,} messages: {resident / 1e6:.1f} MB", flush=True)
        readings.append((sent, resident))
    return readings


async def main(messages, postgres, tiny):
    async with staged(DiscordServer(), SlackServer(), postgres=postgres) as stage:
        readings = await measure(stage, messages)
    answers = sum(len(each.answers(room)) for each in stage.platforms for room in each.rooms.values())
    growth = statistics.linear_regression(*zip(*readings[-JUDGED:], strict=True)).slope
    checks = [
        none("answers more or fewer than messages", answers - readings[-1][0]),
        at_most("kB of growth a message, over the last quarter", growth / 1000, MOST_BYTES / 1000),
    ]
    return verdict(checks, tiny=tiny)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--messages", type=int, default=MESSAGES, help="with fewer, caches are still filling")
    parser.add_argument("--postgres", action="store_true", help="on a temporary PostgreSQL server")
    add_tiny_flag(parser)
    options = parser.parse_args()
    messages = TINY_MESSAGES if options.tiny else options.messages
    sys.exit(asyncio.run(main(messages, options.postgres, options.tiny)))
