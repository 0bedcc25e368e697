"""One run: make every place known, talk while things break, then let the bot finish."""

import asyncio
import random
import time

from adapters.budget import SLOW_SECONDS
from benchmarks.chaos.judge import is_broken
from benchmarks.chaos.mischief import Mischief
from benchmarks.chaos.script import PASSING
from tests.servers.platform import until

TASK_EVERY = 10  # messages
MEAN_PAUSE = 0.13  # seconds between messages, outside bursts
BURST = 0.25  # the chance that a message follows the last at once, in the same place
DOWNTIME = 12  # messages after a kill; then people wait, or a slow machine would spend the run starting up
MOST_BACKLOG = 150  # on a slow machine people wait, as the bot would rightly refuse a full queue
PATIENCE = 60  # seconds without a new answer, after which the rest count as lost


class Trial:
    def __init__(self, places, scheduled, archives, script, fleet, seed):
        self.places, self.archives, self.script, self.fleet = places + scheduled, archives, script, fleet
        self._talking, self._scheduled = places, scheduled
        self.mischief = {platform: Mischief(platform, seed) for platform in _platforms(places)}
        self.unprompted_losses, self.waited_for_sweeps = set(), 0
        self._dice = random.Random(f"talk {seed}")

    async def run(self, messages, kills):
        await self.fleet.start()
        # Discord lists no DMs, so one that was never used cannot be caught up on.
        await self._ask_everywhere()
        await self._talk(messages, kills)
        await self.fleet.all_up()
        await self.fleet.kill(self.fleet.listeners, self._change_the_past)  # with several, one is mostly up
        await self.fleet.all_up()
        # Noted now, since an answer that comes only when someone speaks again is as good as lost.
        self.unprompted_losses = await self._drain()
        await self._ask_everywhere()
        await self._wait_for_sweeps()

    def broken(self):
        prompts = self.script.prompts
        return [p for p in self.places if is_broken(p.asked, p.shown, prompts.get(p.asked[-1]))]

    async def _talk(self, messages, kills):
        dice, fleet, place = self._dice, self.fleet, self.places[0]
        marks = dice.sample(range(messages * 9 // 10), kills)
        victims, back_by = [], 0
        for index in range(messages):
            pause, moment = dice.expovariate(1 / MEAN_PAUSE), dice.uniform(0, 0.15)
            if dice.random() > BURST:
                await asyncio.sleep(pause)
                place = dice.choice(self._talking)
            if index == back_by:
                await fleet.all_up()
            if index in marks:
                victims.append(fleet.choose())
            if victims:
                await fleet.up(victims[0])
            await self.mischief[place.platform].after(await self._say(place, self.script.draw()))
            if index % TASK_EVERY == 0:
                await self._say(dice.choice(self._scheduled), self.script.draw(faults=PASSING))
            await asyncio.gather(*(archive.act() for archive in self.archives))
            if victims:
                await asyncio.sleep(moment)
                if fleet.backlog:  # or else after the next message
                    await fleet.kill([victims.pop(0)], self._change_the_past)
                    back_by = index + DOWNTIME
            if index % 10 == 0:
                await until(lambda: fleet.backlog < MOST_BACKLOG, timeout=300)

    async def _change_the_past(self):
        for archive in self.archives:
            await archive.change_the_past()

    async def _say(self, place, message):
        return await place.ask(message, self._dice.choice(place.people))

    async def _ask_everywhere(self):
        for place in self.places:
            await self._say(place, self.script.clean())
        await self._drain()

    async def _drain(self):
        """Wait until nothing is left to do or nothing more gets done, and return the unanswered messages."""
        before, deadline = None, 0
        while True:
            self.fleet.check()
            lost = {number for place in self.places for number in place.verdict.lost}
            left = len(lost) + self.fleet.backlog + sum(archive.verdict.faults for archive in self.archives)
            if left != before:
                before, deadline = left, time.monotonic() + PATIENCE
            if not left or time.monotonic() > deadline:
                return lost
            await asyncio.sleep(0.5)

    async def _wait_for_sweeps(self):
        """A sweep that has spent its share of the read budget goes on only when that is renewed."""
        started = time.monotonic()
        while any(archive.verdict.faults and archive.is_being_swept for archive in self.archives):
            self.waited_for_sweeps = time.monotonic() - started
            if self.waited_for_sweeps > SLOW_SECONDS + PATIENCE:
                return
            await asyncio.sleep(2)


def _platforms(places):
    return dict.fromkeys(place.platform for place in places)
