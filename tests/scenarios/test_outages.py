"""A full disk: messages wait until they can be stored, and a log that cannot be written stops nothing."""

import asyncio
import os
import sqlite3
from contextlib import contextmanager
from pathlib import Path

import aiohttp
import pytest
from sqlalchemy import Engine, event
from sqlalchemy.exc import OperationalError

from tests.bot.cli.shell import Shell
from tests.scenarios.backstage import posted, told
from tests.scenarios.props import begin_turn, kept, on_discord, on_slack, shown, slow
from tests.servers.platform import until
from tests.servers.postgres import free_port


class Disk:
    """While it is full, the database can be read and not written."""

    def __init__(self):
        self.refused, self._full = 0, False

    @contextmanager
    def full(self):
        self._full = True
        try:
            yield
        finally:
            self._full = False

    def check(self, conn, cursor, statement, *_):
        if self._full and statement.lstrip().upper().startswith(("INSERT", "UPDATE", "DELETE")):
            self.refused += 1
            cause = conn.dialect.loaded_dbapi.OperationalError("database or disk is full")
            cause.sqlite_errorcode, cause.sqlstate = sqlite3.SQLITE_FULL, "53100"
            raise OperationalError(statement, None, cause)


@pytest.fixture
async def disk(stage):
    disk = Disk()
    event.listen(Engine, "before_cursor_execute", disk.check)
    yield disk
    await stage.stop()
    event.remove(Engine, "before_cursor_execute", disk.check)


async def readiness_becomes(stage, status):
    async with asyncio.timeout(20):
        while True:
            async with aiohttp.request(
                "GET", f"http://127.0.0.1:{stage.settings['http']['port']}/readyz"
            ) as got:
                if got.status == status:
                    return
            await asyncio.sleep(0.02)


@on_slack
async def test_first_dms_outlast_a_full_disk_and_slacks_own_retries(stage, platform, disk, room, ann, bob):
    people = [ann, bob, platform.person("Cy")]
    await stage.start()
    await stage.ask(room, ann, "Hello")
    platform.sockets.ack_timeout = 0.05
    with disk.full():
        for person in people:
            await platform.say(platform.dm(person), person, "Anyone there?")
        envelopes = platform.sockets.envelopes[-3:]
        await until(lambda: all(envelope.given_up for envelope in envelopes))
        assert not any(envelope.acknowledged for envelope in envelopes)

    for person in people:
        await posted(platform, platform.dm(person), "Re: Anyone there?")
    for person in people:
        await stage.ask(platform.dm(person), person, "Bye")
        assert shown(platform, platform.dm(person)) == ["Re: Anyone there?", "Re: Bye"]


async def test_messages_that_were_held_are_answered_once_and_before_newer_ones(
    stage, platform, disk, room, ann
):
    dm = platform.dm(ann)
    await stage.start()
    await stage.ask(room, ann, "Hello")
    with disk.full():
        posts = [await platform.say(dm, ann, words) for words in ("one", "two", "three")]
        await platform.redeliver(posts[0])
        await until(lambda: disk.refused)

    await stage.ask(dm, ann, "four")
    assert shown(platform, dm) == ["Re: one", "Re: two", "Re: three", "Re: four"]


async def test_the_bot_is_not_ready_while_it_holds_a_message(stage, platform, disk, room, ann):
    await stage.start(http={"port": free_port()})
    await stage.ask(room, ann, "Hello")
    await readiness_becomes(stage, 200)
    with disk.full():
        await platform.say(room, ann, "Anyone there?")
        await readiness_becomes(stage, 503)

    await posted(platform, room, "Re: Anyone there?")
    await readiness_becomes(stage, 200)


@on_discord
async def test_a_deletion_outlasts_a_full_disk(stage, platform, disk, room, ann):
    await stage.start()
    await stage.ask(room, ann, "I keep honeybees")
    with disk.full():
        await platform.delete(room.posts[0])
        await until(lambda: disk.refused)
    await until(lambda: "I keep honeybees" not in kept(stage, room))


@on_discord
async def test_a_turn_that_cannot_be_saved_is_answered_afterwards(stage, platform, disk, room, ann):
    await stage.start()
    await begin_turn(stage, room, ann, "Hello", answer := slow("Re: Hello"))
    with disk.full():
        answer.gate.set()
        await until(lambda: disk.refused)
    await stage.ask(room, ann, "Bye")
    assert shown(platform, room) == ["Re: Hello", "Re: Bye"]


@on_slack
@pytest.mark.skipif(not Path("/dev/full").exists(), reason="this system has no /dev/full")
async def test_a_log_that_cannot_be_written_stops_nothing(stage, platform, room, ann):
    with Shell(stage).start(["run"], {}, [os.devnull, os.devnull, "/dev/full"]) as process:
        await until(lambda: platform.connections or not process.is_alive(), timeout=60)
        assert process.is_alive()
        await told(stage, room, ann, "one")
        await told(stage, room, ann, "two")
        assert process.is_alive()


@on_slack
async def test_a_query_that_can_never_work_is_an_error_and_its_thread_goes_on(stage, room, ann, short_pauses):
    await stage.start()
    await stage.ask(room, ann, "Hello")
    stage.sql("ALTER TABLE reminders RENAME COLUMN cron TO lost")
    assert "several times" in await stage.ask(room, ann, "!reminders")
    assert await stage.ask(room, ann, "Still there?") == "Re: Still there?"
