"""Runs inside the released commit's checkout, and writes the two dumps and `interface.json` there."""

import ast
import asyncio
import hashlib
import json
import tempfile
from pathlib import Path

import bot
from tests.released import interface
from tests.released.cast import staged
from tests.released.databases import NEWEST, pinned
from tests.released.make import dumps
from tests.released.make.archives import annals_left_half_read, fill_archives
from tests.released.make.conversations import hold_conversations
from tests.released.make.waiting_jobs import leave_jobs_waiting
from tests.released.upgrade import started_on
from tests.servers.postgres import PostgresServer
from tests.stage import ROOT

PINNED = pinned(NEWEST)
PUBLIC_MODULES = ("adapters.addressing", "adapters.base", "adapters.ids", "adapters.streaming", "agent.graph")


async def fill(url):
    with tempfile.TemporaryDirectory() as folder:
        async with staged(Path(folder), url) as stage:
            with annals_left_half_read(stage):
                await hold_conversations(stage)
                await fill_archives(stage)
                await leave_jobs_waiting(stage)


async def read_interface(folder):
    async with started_on(NEWEST, "sqlite", folder) as stage:
        names = {
            "command_line": interface.command_line(),
            "settings": interface.settings(),
            "chat_commands": await interface.chat_commands(stage),
            "routes": await interface.routes(stage),
            "metrics": await interface.metrics(stage),
            "json_keys": await interface.json_keys(stage),
        }
    return {part: sorted(found) for part, found in names.items()}


def public_names():
    defined = {module: sorted(_defined_in(module)) for module in PUBLIC_MODULES}
    return defined | {"agent.context": ["current_turn"]}


def _defined_in(module):
    """Its classes and functions. Its constants are only tuning."""
    path = ROOT / module.replace(".", "/")
    files = sorted(path.glob("*.py")) or [path.with_suffix(".py")]
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    names = (getattr(statement, "name", None) for statement in ast.parse(source).body)
    return [name for name in names if name and not name.startswith("_")]


def migrations():
    return {
        path.relative_to(ROOT).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest()
        for path in sorted(ROOT.glob("bot/storage/migrations/versions/*.py"))
    }


async def main(folder):
    assert Path(bot.__file__).is_relative_to(ROOT), "today's code was imported, and not the release's"
    PINNED.mkdir(exist_ok=True)

    await fill(f"sqlite:///{folder}/written.db")
    (PINNED / "sqlite.sql").write_text(dumps.of_sqlite(folder / "written.db"), encoding="utf-8")

    with PostgresServer() as server:
        await fill(server.url)
        (PINNED / "postgres.sql").write_text(dumps.of_postgres(server.url), encoding="utf-8")

    snapshot = await read_interface(folder) | {"public_names": public_names(), "migrations": migrations()}
    (PINNED / "interface.json").write_text(json.dumps(snapshot, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
