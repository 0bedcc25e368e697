"""The main job with the embedded model really answering: on Discord, on Slack and in the terminal.

A name is remembered across a restart, reaches no other conversation, and is gone after `!forget`.
"""

import asyncio
import shlex
from abc import ABC, abstractmethod
from contextlib import asynccontextmanager

from aiohttp import ClientSession, web

from agent.models.local.server import serve
from tests.checks.common import execute, expect, run
from tests.servers.discord import DiscordServer
from tests.servers.model import Request
from tests.servers.platform import until
from tests.servers.slack import SlackServer
from tests.stage import ROOT, Stage

INTRODUCTION = "Hi! My name is Hannah. I run a YouTube channel."
QUESTION = "What is my name?"
ASIDE = "I keep bees. What is my name?"
FORGET = "!forget"
PATIENCE = 600  # seconds for one answer, on a slow and busy machine


def gives_away(text):
    return "hannah" in text.lower() or "youtube" in text.lower()


async def main(folder):
    async with serve(None):  # the first download outlasts the wait for a bot to connect
        pass
    async with DiscordServer() as discord, SlackServer() as slack:
        stage = Stage(folder, None, [discord, slack])
        communities = [OnPlatform(stage, discord), OnPlatform(stage, slack), InTerminal(stage, "make chat")]
        try:
            await converse(stage, communities)
        finally:
            await stage.close()


async def converse(stage, communities):
    """No display name is Hannah, so only the conversation can tell the model."""
    async with running(stage, "With no key and no base_url"):
        for community in communities:
            await community.say("general", "Sam", INTRODUCTION)

    async with running(stage, "After a restart"):
        for community in communities:
            answer = await community.say("general", "Sam", QUESTION)
            expect("Hannah" in answer, "the name is remembered")

    async with recorded_model(stage) as prompts, running(stage, "With the model behind a recorder"):
        for community in communities:
            await keeps_places_apart(community, prompts)
            await forgets(community, prompts)


async def keeps_places_apart(community, prompts):
    for channel in ("other", None):
        answer = await community.say(channel, "Bob", ASIDE)
        expect(not gives_away(prompts.pop() + answer), "neither the prompt nor the answer holds any of it")


async def forgets(community, prompts):
    await community.say("general", "Sam", "What do I run?")
    expect(INTRODUCTION in prompts.pop(), "the channel's own prompt holds it")
    await community.say("general", "Sam", FORGET)
    answer = await community.say("general", "Sam", QUESTION)
    expect(not gives_away(prompts.pop() + answer), "after !forget, it holds nothing of it")
    await community.say("other", "Bob", "What do I keep?")
    expect(ASIDE in prompts.pop(), "the other channel is untouched")


@asynccontextmanager
async def running(stage, title):
    print(f"\n## {title}")
    process = await stage.spawn()
    try:
        yield
    except BaseException:
        print(process.log)
        raise
    expect(await process.stop() == 0, "`run` exits with 0 on SIGTERM")
    await until(lambda: not any(platform.connections for platform in stage.platforms))


class Community(ABC):
    """Sam and Bob, in the channels general and other. The channel None is the speaker's DM."""

    def __init__(self, stage, title):
        self._stage, self._title = stage, title

    async def say(self, channel, name, words):
        print(f"\n[{self._title}, {f'#{channel}' if channel else 'DM'}] {name}: {words}")
        answer = await self._ask(channel, name, words)
        print(f"Threadkeep: {answer}")
        expect(answer and (words == FORGET or self._all_answered()), "it is answered")
        return answer

    def _all_answered(self):
        """The sentence about a failure is posted too, but only the model's answer is kept."""
        kinds = [message.kind for message in self._stage.messages()]
        return kinds.count("question") == kinds.count("answer")

    @abstractmethod
    async def _ask(self, channel, name, words): ...


class OnPlatform(Community):
    def __init__(self, stage, platform):
        super().__init__(stage, platform.name)
        self._platform, self._channels = platform, {}
        self._people = {name: platform.person(name) for name in ("Sam", "Bob")}

    async def _ask(self, channel, name, words):
        platform, person = self._platform, self._people[name]
        if channel and channel not in self._channels:
            self._channels[channel] = await platform.channel(channel)
        room = self._channels[channel] if channel else platform.dm(person)
        before = len(platform.answers(room))
        await self._stage.heard(await platform.say(room, person, words, mention=words != FORGET))
        async with asyncio.timeout(PATIENCE):
            while self._stage.jobs():
                await asyncio.sleep(0.25)  # seldom, as the model needs every core
        return "\n".join(post.text for post in platform.answers(room)[before:])


class InTerminal(Community):
    """Each message is a new `make chat`."""

    async def _ask(self, channel, name, words):
        flags = ["--config", str(self._stage.folder / "config.yaml"), "--as", name]
        flags += ["--channel", channel] if channel else []
        answer, _ = await execute("make", "chat", f"ARGS={shlex.join(flags)}", folder=ROOT, stdin=words)
        return answer.strip()


@asynccontextmanager
async def recorded_model(stage):
    """Point the bot at the embedded model, through a proxy that keeps each prompt.

    Behind a `base_url` it gets the full prompt of a larger model, and may echo the notes in it.
    """
    prompts = []
    async with (
        serve(None) as model,
        ClientSession(headers={"Authorization": f"Bearer {model.api_key}"}) as http,
    ):

        async def forward(request):
            prompts.append(Request(await request.read(), request.headers).text)
            async with http.post(f"{model.base_url}/chat/completions", json=await request.json()) as reply:
                body = await reply.read()
            return web.Response(body=body, status=reply.status, content_type=reply.content_type)

        application = web.Application()
        application.router.add_post("/chat/completions", forward)
        runner = web.AppRunner(application)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        address = f"http://127.0.0.1:{runner.addresses[0][1]}"
        small = {"tools": False, "temperature": 0, "max_tokens": 60, "timeout": PATIENCE}
        stage.configure(model={"base_url": address, "name": model.name, **small})
        try:
            yield prompts
        finally:
            await runner.cleanup()


if __name__ == "__main__":
    run(main)
