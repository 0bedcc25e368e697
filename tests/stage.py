"""A whole Threadkeep between loopback platforms and a scripted model: in this process, or as its own."""

import asyncio
import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

import yaml

from bot.app.serve import serve
from bot.app.telemetry import Metrics
from bot.config import load as config
from bot.storage.engine import sqlite_path
from tests.forks.process import Fork, server_ready
from tests.records import Records
from tests.servers.platform import until
from tests.streams import run_piped, unattended

ROOT = Path(__file__).parent.parent


def merged(base, changes):
    both = {
        key: merged(base[key], value)
        for key, value in changes.items()
        if isinstance(value, dict) and isinstance(base.get(key), dict)
    }
    return base | changes | both


class Process:
    """A `threadkeep` process, with its stderr in a file."""

    def __init__(self, process, log):
        self.process, self._log = process, log

    @property
    def log(self):
        return self._log.read_text()

    async def stop(self, how=signal.SIGTERM):
        """Return its exit status."""
        with suppress(ProcessLookupError):
            self.process.send_signal(how)
        return await self.process.wait()

    async def kill(self):
        await self.stop(signal.SIGKILL)


class Stage(Records):
    # Shortcuts that conftest.py turns on. Benchmarks and checks go without.
    forks = False  # processes are forked with their imports done
    sqlite_template = None  # a migrated file, which `start` copies if there is no database yet

    def __init__(self, folder, model, platforms=(), url=None):
        super().__init__(url or f"sqlite:///{folder}/data/threadkeep.db")
        self.folder, self.model, self.platforms = folder, model, list(platforms)
        self.env = {name: value for platform in platforms for name, value in platform.env.items()}
        self.settings = {
            "model": {"base_url": model.url, "name": "loopback"} if model else {},
            "storage": {"url": self.url},
            "limits": {"messages_per_minute": 0},
            "search": {"embeddings": {"enabled": False}},
            **{platform.name: dict(platform.settings) for platform in platforms},
        }
        self.processes = []
        self._task = None
        self.configure()

    @property
    def platform(self):
        return self.platforms[0]

    def configure(self, **sections):
        """Merge into config.yaml, for the next start."""
        self.settings = merged(self.settings, sections)
        (self.folder / "config.yaml").write_text(yaml.safe_dump(self.settings))

    async def start(self, **sections):
        """Run the bot in this process, until every platform is connected."""
        self.configure(**sections)
        self._copy_template()
        os.environ.update(self.env)
        self._task = asyncio.create_task(
            serve(config.load(self.folder / "config.yaml"), Metrics(), listen=True, work=True)
        )
        await until(lambda: self._task.done() or all(platform.connections for platform in self.platforms))
        if self._task.done():
            task, self._task = self._task, None
            task.result()

    def _copy_template(self):
        file = self.folder / "data/threadkeep.db"
        in_use = self.settings["storage"]["url"] == f"sqlite:///{file}"
        if self.sqlite_template and in_use and not file.parent.exists():
            file.parent.mkdir()
            shutil.copy(self.sqlite_template, file)

    async def stop(self):
        if self._task:
            task, self._task = self._task, None
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task
            await until(
                lambda: self.processes or not any(platform.connections for platform in self.platforms)
            )

    async def restart(self, **sections):
        await self.stop()
        await self.start(**sections)

    async def spawn(self, *arguments, connect=True):
        """Start `threadkeep run`, or another lasting command, as a process."""
        before = [platform.connections for platform in self.platforms]
        log = self.folder / f"process-{len(self.processes)}.log"
        with unattended(log) as streams:
            process = Process(await self._exec(arguments or ["run"], **streams), log)
        self.processes.append(process)
        if connect:
            connected = lambda: all(p.connections > n for p, n in zip(self.platforms, before, strict=True))  # noqa: E731
            await until(lambda: process.process.returncode is not None or connected(), timeout=90)
            assert process.process.returncode is None, process.log
        return process

    async def command(self, *arguments, stdin=""):
        """Run `threadkeep ...` to its end, and return its exit status, stdout and stderr."""
        words = stdin if isinstance(stdin, bytes) else stdin.encode()
        status, out, err = await run_piped(partial(self._exec, arguments), words)
        return status, out.decode(), err.decode()

    async def json(self, *arguments):
        status, out, err = await self.command(*arguments)
        assert status == 0, err
        return json.loads(out)

    async def _exec(self, arguments, **streams):
        options = {"cwd": self.folder, "env": {**os.environ, **self.env, "PYTHONPATH": str(ROOT)}, **streams}
        if self.forks:
            await server_ready()
            return Fork(arguments, **options)
        return await asyncio.create_subprocess_exec(sys.executable, "-m", "bot", *arguments, **options)

    async def settle(self):
        """Wait until the inbox is empty."""
        await until(lambda: not self.backlog("jobs"), timeout=60)

    async def heard(self, post):
        """Wait until the bot has taken a message in."""
        await until(lambda: self.seen(id=post.id))
        return post

    async def ask(self, room, person, words, **how):
        """Say something to the bot, and return all that it then posts there, as one text."""
        platform = next(platform for platform in self.platforms if room.thread_id.startswith(platform.name))
        before = set(platform.answers(room))
        post = await self.heard(await platform.say(room, person, words, **how))
        await self.settle()
        return "\n".join(answer.text for answer in platform.answers(post.room) if answer not in before)

    def stored(self):
        """Every byte of an SQLite database and its log; on PostgreSQL, every row. In lower case."""
        if path := sqlite_path(self.url):
            # Another process reads: closing the file here would drop this process's locks on it.
            files = [str(file) for file in (path, Path(f"{path}-wal")) if file.exists()]
            return subprocess.run(["cat", *files], capture_output=True, check=True).stdout.lower()
        tables = self.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        values = [value for (name,) in tables for row in self.sql(f'SELECT * FROM "{name}"') for value in row]
        return b"\n".join(
            bytes(v) if isinstance(v, bytes | memoryview) else str(v).encode() for v in values
        ).lower()

    async def close(self):
        await self.stop()
        for process in self.processes:
            await process.kill()
        for name in self.env:
            os.environ.pop(name, None)
        self.close_database()
