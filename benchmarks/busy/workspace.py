"""A Slack workspace with the bot in it, as a process."""

import asyncio
import re
import time
from dataclasses import dataclass

from tests.servers.platform import Post, until

PATIENCE, TINY_PATIENCE = 3600, 120  # seconds for any one piece of work
ANSWER = re.compile(r"answer\d+x")


@dataclass
class Question:
    answer: str  # what the model will say
    post: Post | None = None
    prompt: str | None = None  # what it was sent, once it has been asked

    @property
    def answered(self):
        return any(post.text == self.answer for post in reversed(self.post.room.posts))


class Workspace:
    def __init__(self, stage, tiny):
        self.tiny, self.patience = tiny, TINY_PATIENCE if tiny else PATIENCE
        self.stage, self.slack, self.bot = stage, stage.platform, None
        self.member, self.admin = self.slack.person("Member"), self.slack.person("Admin", admin=True)
        self.regular = self.slack.person("Regular")  # has written a great deal, and will be erased
        self.questions = []
        self.on_prompt = lambda text: None
        stage.model.respond, stage.model.summarise = self._respond, self._summarise
        self.slack.sockets.ack_timeout = self.patience  # or a late acknowledgement could not be timed

    @classmethod
    async def open(cls, stage, *, tiny):
        self = cls(stage, tiny)
        self.lobby = await self.slack.channel("lobby")  # where conversation must go on
        self.archive = await self.slack.channel("archive")  # one very long history
        self.support = await self.slack.channel("support")  # very many short native threads
        self.imports = await self.slack.channel("imports")
        await self.restart()
        for room in (self.lobby, self.support):
            await self.exchange(room, "Hello")
        # No turn in the archive yet: recall would take what is seeded after one for part of the window.
        root = await self.slack.say(self.archive, self.member, "A side topic", mention=False)
        self.archive_thread = await self.slack.thread(root)
        return self

    async def restart(self):
        """Return the seconds from the new process's start until it is connected."""
        if self.bot:
            await self.bot.stop()
            await until(lambda: not self.slack.connections)
        started = time.monotonic()
        self.bot = await self.stage.spawn()
        return time.monotonic() - started

    async def ask(self, room, words, person=None):
        number = len(self.questions)
        self.questions.append(question := Question(f"answer{number}x"))
        question.post = await self.slack.say(room, person or self.member, f"{words} ask{number}x")
        return question

    async def exchange(self, room, words, person=None):
        question = await self.ask(room, words, person)
        await self.idle()
        assert question.answered, f"The bot did not answer while idle:\n{self.bot.log[-3000:]}"
        return question

    async def command(self, room, person, words):
        """Return once the bot has taken it in."""
        await self.slack.say(room, person, words)
        await self.acknowledged()

    async def cli(self, *arguments):
        status, _, errors = await self.stage.command(*arguments)
        assert status == 0, errors

    async def count(self, **having):
        """Count messages off the event loop, which the loopback servers and the stopwatch share."""
        return await asyncio.to_thread(self.stage.message_count, **having)

    async def acknowledged(self):
        """Wait for the events so far. The bot stores a message's job before it acknowledges the event."""
        async with asyncio.timeout(self.patience):
            for envelope in self.slack.unacknowledged:
                while not envelope.acknowledged:
                    await self._pause(0.02)

    async def idle(self):
        await self.acknowledged()
        async with asyncio.timeout(self.patience):
            while await asyncio.to_thread(self.stage.backlog, "jobs"):
                await self._pause(0.05)

    async def _pause(self, seconds):
        assert self.bot.process.returncode is None, f"The bot has exited:\n{self.bot.log[-3000:]}"
        await asyncio.sleep(seconds)

    def _respond(self, request):
        self.on_prompt(request.text)
        question = self.questions[int(re.findall(r"ask(\d+)x", request.question)[-1])]
        question.prompt = request.text
        return question.answer

    def _summarise(self, request):
        self.on_prompt(request.text)
        return "A summary."
