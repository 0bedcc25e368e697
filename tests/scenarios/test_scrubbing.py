"""Removed words leave the file's bytes, and nobody waits for another reader of the file meanwhile."""

import asyncio
import os
import select
import sqlite3
from contextlib import closing, contextmanager

import pytest

from bot.storage.engine import sqlite_path
from tests.bot.cli.shell import Shell, status_of
from tests.scenarios.backstage import import_into, posted, told, traces
from tests.scenarios.props import kept, on_discord, on_slack, shown
from tests.servers.platform import until

ERASED = "Done. I have erased"


@pytest.fixture
def frequent_upkeep(monkeypatch):
    monkeypatch.setattr("bot.app.serve.UPKEEP_SECONDS", 0.3)


@contextmanager
def snapshot(stage):
    """As a backup tool or an SQL shell holds one."""
    with closing(sqlite3.connect(sqlite_path(stage.url), isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM history").fetchall()
        yield


@pytest.mark.slow
@on_slack
async def test_an_export_that_nobody_reads_holds_up_no_erasure(stage, platform, room, ann):
    record = {"time": "2020-01-01T09:00:00Z", "author": "Bob", "text": "Minutes of the meeting. " * 8}
    await stage.start()
    await import_into(stage, room, [{"id": number, **record} for number in range(1200)])
    await stage.ask(platform.dm(ann), ann, "I keep honeybees")

    os.mkfifo(pipe := stage.folder / "pipe")
    export = Shell(stage).start(["threads", "export", room.thread_id], {}, [os.devnull, pipe, os.devnull])
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as output, export as process:
        await until(lambda: select.select([output], [], [], 0)[0])
        await told(stage, platform.dm(ann), ann, "!forget me confirm", ERASED)
        assert not traces(stage, "honeybees")
        assert process.is_alive()

        os.set_blocking(output.fileno(), True)
        assert len((await asyncio.to_thread(output.read)).splitlines()) == 1200
        assert await status_of(process) == 0


@on_slack
async def test_forget_does_not_wait_for_a_reader_and_the_words_go_after_it(
    stage, platform, room, ann, bob, sqlite_only, frequent_upkeep
):
    await stage.start()
    await stage.ask(room, ann, "I keep honeybees")
    with snapshot(stage):
        await told(stage, room, ann, "!forget", "I have forgotten")
        await told(stage, platform.dm(bob), bob, "Hello")
        await told(stage, room, ann, "Hello again")
    await until(lambda: not traces(stage, "honeybees"))


@on_slack
async def test_an_erasure_is_called_done_only_when_the_reader_and_the_words_have_gone(
    stage, platform, room, ann, bob, sqlite_only
):
    await stage.start()
    await stage.ask(room, ann, "I keep honeybees")
    with snapshot(stage):
        await platform.say(platform.dm(ann), ann, "!forget me confirm")
        await until(lambda: not kept(stage, room))
        for place in (room, platform.dm(bob)):
            await told(stage, place, bob, "Hello")
            await told(stage, place, bob, "Still there?")
        assert traces(stage, "honeybees")
        assert not any(ERASED in text for text in shown(platform, platform.dm(ann)))

    await posted(platform, platform.dm(ann), ERASED)
    assert not traces(stage, "honeybees")


async def take_back(stage, room, person, how):
    stage.model.will("Noted.")
    await stage.ask(room, person, "I keep honeybees")
    assert traces(stage, "honeybees")
    if how == "undo":
        await stage.ask(room, person, "!undo")
    elif how == "delete":
        await stage.platform.delete(room.posts[0])
    else:
        await stage.platform.edit(room.posts[0], "I keep goats")
    await until(lambda: "I keep honeybees" not in kept(stage, room))
    await stage.settle()


@on_discord
@pytest.mark.parametrize("how", ["undo", "delete", "edit"])
async def test_words_that_were_taken_back_leave_the_bytes_at_the_next_upkeep(
    stage, room, ann, frequent_upkeep, how
):
    await stage.start()
    await take_back(stage, room, ann, how)
    await until(lambda: not traces(stage, "honeybees"))


@on_slack
async def test_a_restart_does_not_forget_that_words_are_still_to_go(stage, room, ann):
    await stage.start()
    await take_back(stage, room, ann, "undo")
    await stage.restart()
    await until(lambda: not traces(stage, "honeybees"))
