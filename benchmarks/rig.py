"""A bot as a whole process, between the loopback Discord server and an instant model."""

import asyncio
import itertools
import os
import random
import re
import sqlite3
import statistics
import sys
import tempfile
import time
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from pathlib import Path

import psutil
import yaml

from agent.models.embeddings import DEFAULT_MODEL
from tests.servers.discord import DiscordServer
from tests.servers.model import ModelServer, Say
from tests.servers.platform import until

ROOT = Path(__file__).parent.parent
QUESTION, ANSWER = 220, 600  # characters
SETTLING = 0.05  # seconds for what a bot does after its answer
PEOPLE = 1000  # in turn, so that nobody meets the default rate limit


class Prose:
    """Seeded text whose words are as unevenly common as those of a real language."""

    def __init__(self, seed):
        self._random = random.Random(seed)
        syllables = [a + b for a in "bdfgklmnprstvz" for b in "aeiou"]
        rare = ["".join(self._random.choices(syllables, k=self._random.randint(2, 4))) for _ in range(20_000)]
        common = "the of and to a in is it you that was for on are with as they be at have this from or"
        self._words = [*common.split(), *rare]
        self._weights = list(itertools.accumulate(1 / rank for rank in range(2, len(self._words) + 2)))

    def __call__(self, length, ending):
        words = self._random.choices(self._words, cum_weights=self._weights, k=length // 2)
        return f"{' '.join(words)[: length - len(ending) - 1]} {ending}"


@dataclass
class Exchange:
    seconds: float  # from the message to the whole answer
    prompt_bytes: int


class Rig:
    def __init__(self, discord, model, folder):
        self.discord, self.model, self.folder, self.delay = discord, model, folder, 0
        self._people = itertools.cycle([discord.person(f"Person {number}") for number in range(PEOPLE)])
        self._prose, self._numbers = Prose(seed=1), itertools.count(1)
        self._answered, self._prompts = {}, {}
        self.doubled = 0
        model.respond, model.summarise = self._respond, lambda _: self._prose(1500, "The end.")
        self._watch(discord.messages, "publish")
        self._watch(discord.messages, "edit")

    def _respond(self, request):
        number = max(map(int, re.findall(r"ask(\d+)x", request.last)), default=0)
        self._prompts.setdefault(number, request.size)
        return Say(self._prose(ANSWER, f"end{number}x"), delay=self.delay)

    def _watch(self, messages, name):
        original = getattr(messages, name)

        def watched(post, text, *rest):
            ending = re.search(r"end(\d+)x", text) if post.author is self.discord.me else None
            if ending and (answered := self._answered.get(int(ending[1]))):
                if not answered.done():
                    answered.set_result(time.perf_counter())
                elif name == "publish":
                    self.doubled += 1
            return original(post, text, *rest)

        setattr(messages, name, watched)

    async def exchange(self, room):
        number = next(self._numbers)
        answered = self._answered[number] = asyncio.get_running_loop().create_future()
        question, started = self._prose(QUESTION, f"ask{number}x"), time.perf_counter()
        await self.discord.say(room, next(self._people), question)
        return Exchange(await asyncio.wait_for(answered, 120) - started, self._prompts.pop(number))

    async def at_once(self, rooms, exchanges):
        """Return the turns a second."""

        async def talk(room):
            for _ in range(exchanges):
                await self.exchange(room)

        started = time.perf_counter()
        await asyncio.gather(*map(talk, rooms))
        return len(rooms) * exchanges / (time.perf_counter() - started)

    async def channels(self, count):
        return [await self.discord.channel(f"channel-{len(self.discord.rooms)}") for _ in range(count)]

    @asynccontextmanager
    async def running(self, command, env=()):
        clean = {name: os.environ[name] for name in ("PATH", "LANG") if name in os.environ}
        env = {**clean, "HOME": str(self.folder), "PYTHONPATH": str(ROOT), **self.discord.env, **dict(env)}
        with (self.folder / "log").open("ab") as log:
            process = await asyncio.create_subprocess_exec(
                *command, cwd=self.folder, env=env, stdout=log, stderr=log
            )
        self.process = psutil.Process(process.pid)
        try:
            await until(lambda: self.discord.connections or process.returncode is not None, timeout=120)
            assert process.returncode is None, (self.folder / "log").read_text()
            await asyncio.sleep(3)  # discord.py waits two seconds for more servers
            yield
        finally:
            if process.returncode is None:
                process.terminate()
            await process.wait()
            await until(lambda: not self.discord.connections)

    @asynccontextmanager
    async def threadkeep(self, *, embeddings=False):
        """Run Threadkeep at its default settings, with or without embeddings."""
        settings = {
            "model": {"base_url": self.model.url},
            "discord": self.discord.settings,
            "search": {"embeddings": {"enabled": embeddings}},
        }
        (self.folder / "config.yaml").write_text(yaml.safe_dump(settings))
        cache = {}
        if embeddings:
            await fetch_embedder()
            cache = {name: os.environ[name] for name in ("HOME", "XDG_CACHE_HOME") if name in os.environ}
        async with self.running([sys.executable, "-m", "bot", "run"], cache):
            yield
        assert "embedder_unavailable" not in (self.folder / "log").read_text(), "words served alone"

    def memory(self):
        return sum(
            process.memory_info().rss for process in (self.process, *self.process.children(recursive=True))
        )

    def cpu(self):
        return sum(self.process.cpu_times()[:2])

    def disk(self):
        """The bytes that the bot stores. A database counts as it is once its log is folded in."""
        files = [file for file in (self.folder / "data").rglob("*") if file.is_file()]
        return sum(
            _pages(file) if file.suffix == ".db" else file.stat().st_size
            for file in files
            if ".db-" not in file.name
        )


async def fetch_embedder():
    """Cache the default model, or fail: a bot without it would go by words, and seem quick."""
    from agent.models.embeddings.local import LocalEmbedder  # needs the extra `semantic`

    await LocalEmbedder(DEFAULT_MODEL).question("Is it there?")


def _pages(database):
    with closing(sqlite3.connect(database)) as conn:
        return conn.execute(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        ).fetchone()[0]


@asynccontextmanager
async def rig():
    with tempfile.TemporaryDirectory() as folder:
        async with DiscordServer() as discord, ModelServer(record=False) as model:
            yield Rig(discord, model, Path(folder))


def median_ms(exchanges):
    return statistics.median(exchange.seconds for exchange in exchanges) * 1000
