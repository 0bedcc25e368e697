"""A stage with several processes, on both platforms and one PostgreSQL database."""

import asyncio

from tests.servers.model import Say
from tests.servers.platform import until
from tests.stage import Stage

RUN, INTAKE, WORKER = ("run",), ("run", "--no-worker"), ("worker",)


class Cluster(Stage):
    async def launch(self, *roles):
        """Start one process for each role, all at once, and return them when they are at work."""
        before = [platform.connections for platform in self.platforms]
        listeners = sum(role != WORKER for role in roles)
        started = [await self.spawn(*role, connect=False) for role in roles]

        def at_work():
            for process in started:
                assert process.process.returncode is None, process.log
            return all("started" in process.log for process in started) and all(
                platform.connections >= count + listeners
                for platform, count in zip(self.platforms, before, strict=True)
            )

        await until(at_work, timeout=90)
        return started

    async def begin_answer(self, platform, room, person, text):
        """Ask, and hold the model after its first word, which is then on show. Return what lets it go on."""
        gate, before = asyncio.Event(), len(platform.answers(room))
        self.model.will(Say(text, gate=gate, before_gate=1))
        await platform.say(room, person, "Take your time")
        await until(lambda: len(platform.answers(room)) > before, timeout=60)
        return gate


def shown(platform, room):
    return [post.text for post in platform.answers(room)]
