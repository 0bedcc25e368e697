"""The bot's processes: killed on request, and started again as a supervisor would."""

import json
import random
from collections import Counter

from tests.servers.platform import until

ALONE = [("run",)]
MANY = [("run", "--no-worker")] * 2 + [("worker",)] * 3


class Fleet:
    def __init__(self, stage, roles, seed):
        self.kills = Counter()
        self._stage, self._roles = stage, roles
        self._dice = random.Random(f"victims {seed}")
        self._processes = []

    @property
    def backlog(self):
        return self._stage.backlog("jobs")

    async def start(self):
        self._processes = [await self._stage.spawn(*role, connect=False) for role in self._roles]
        await self.all_up()

    async def all_up(self):
        for slot in range(len(self._roles)):
            await self.up(slot)

    def choose(self):
        return self._dice.randrange(len(self._roles))

    async def up(self, slot):
        """Wait until a process is at work: killing one that is still importing would show nothing."""

        def is_up():
            self.check()
            events = list(_events(self._processes[slot]))
            if self._roles[slot][0] == "worker":
                return any(event["event"] == "started" for event in events)
            heard = {event["platform"] for event in events if event["event"] == "connected"}
            return len(heard) == len(self._stage.platforms)

        await until(is_up, timeout=120)

    @property
    def listeners(self):
        return [slot for slot, role in enumerate(self._roles) if role[0] == "run"]

    async def kill(self, slots, meanwhile):
        """`meanwhile` is awaited while they are all down."""
        self.check()
        for slot in slots:
            await self._processes[slot].kill()
            self.kills[" ".join(self._roles[slot])] += 1
        await meanwhile()
        for slot in slots:
            self._processes[slot] = await self._stage.spawn(*self._roles[slot], connect=False)

    def check(self):
        for process in self._processes:
            if process.process.returncode is not None:
                raise RuntimeError(f"A process ended by itself:\n{process.log[-3000:]}")

    def complaints(self):
        """The warnings and errors that all processes so far have logged."""
        events = (event for process in self._stage.processes for event in _events(process))
        return Counter(
            f"{event['event']} ({event['error']})" if "at" in event else event["event"]
            for event in events
            if event["level"] in ("warning", "error")
        )


def _events(process):
    return (json.loads(line) for line in process.log.splitlines() if line[:1] + line[-1:] == "{}")
