"""A channel in which the questions are scheduled tasks."""

import re
import time
from dataclasses import dataclass

from benchmarks.chaos.places import Place

SMALL_PRINT = re.compile(r"(>|&gt;) ?Task \d+, set by .*", re.DOTALL)


@dataclass(eq=False)
class Scheduled(Place):
    stage: object = None

    @property
    def shown(self):
        return [answer for text in super().shown if (answer := SMALL_PRINT.sub("", text).strip())]

    async def ask(self, message, person):
        """It is put straight into the table, and is due at once."""
        self.asked.append(message)
        task = {"number": message.number, "text": message.text, "due": time.time()}
        self.stage.add_task(self.room, self.platform.space, person, **task)


async def scheduled_on(stage, platform):
    return Scheduled(platform, await platform.channel("tasks"), [platform.person("Owner")], stage=stage)
