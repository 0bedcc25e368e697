"""Many messages are hidden or erased at once, and their rows go later, while the conversation goes on."""

import asyncio
import json
import sqlite3

import pytest

from bot.threads import purging
from tests.scenarios.backstage import (
    DAY,
    HostClock,
    back_to_today,
    operator,
    posted,
    set_clocks,
    told,
    traces,
)
from tests.scenarios.props import kept, on_discord, on_slack, shown
from tests.servers.model import Call
from tests.servers.platform import until

ERASED = "Done. I have erased"
SAID = ["The gate code is swordfish", "Lunch is at noon", "It may rain"]


class HeldPurge:
    """Stands before the job that removes the rows."""

    def __init__(self, purge):
        self._purge, self.gate = purge, asyncio.Event()
        self.begun = self.failing = False

    async def __call__(self, *arguments, **options):
        self.begun = True
        await self.gate.wait()
        if self.failing:
            locked = sqlite3.OperationalError("database is locked")
            locked.sqlite_errorcode = sqlite3.SQLITE_BUSY
            raise locked
        return await self._purge(*arguments, **options)


@pytest.fixture
async def purge(stage, monkeypatch):
    held = HeldPurge(purging.purge)
    monkeypatch.setattr(purging, "purge", held)
    monkeypatch.setattr("bot.storage.history.BATCH", 2)
    yield held
    held.gate.set()


@pytest.fixture
def ada(platform):
    return platform.person("Ada", admin=True)


@pytest.fixture
def remove(stage, platform, monkeypatch, purge, room, ann, bob, ada):
    """Ann talks, and then all of it is removed in one of four ways. The purge is left pending."""

    async def remove(how):
        if how == "retention":
            stage.configure(storage={"retention_days": 30})
            set_clocks(clock := HostClock(monkeypatch), platform, -40 * DAY)
        await stage.start()
        for words in SAID:
            await stage.ask(room, ann, words)

        if how == "hide":
            await told(stage, room, bob, "!forget", "!restore")
        elif how == "forget":
            await told(stage, room, ada, "!forget", "I have forgotten")
        elif how == "erasure":
            await platform.say(platform.dm(ann), ann, "!forget me confirm")
        else:
            await back_to_today(stage, clock)
        await until(lambda: purge.begun)

    return remove


in_every_way = pytest.mark.parametrize("how", ["hide", "forget", "erasure", "retention"])


async def findable(stage, room, person):
    """All that the window, recall and the search tool give the model about the gate code."""
    stage.model.will(Call("search_history", {"query": "gate code"}), "I looked.")
    await told(stage, room, person, "What is the gate code?", "I looked.")
    return stage.model.requests[-1].text


@in_every_way
async def test_the_words_are_in_no_prompt_while_their_rows_are_still_there(
    stage, platform, model, room, bob, remove, how
):
    await remove(how)
    question, answer = room.posts[:2]
    model.requests.clear()

    await told(stage, room, bob, "!status", "History: 0 messages")
    await findable(stage, room, bob)
    await findable(stage, await platform.thread(await platform.say(room, bob, "Access", mention=False)), bob)
    for post in (question, answer):
        await told(stage, room, bob, "What about this?", reply_to=post)
        await told(stage, await platform.thread(post), bob, "And here?")
    assert not any("swordfish" in request.text for request in model.requests)
    assert stage.backlog("removals")


@pytest.mark.slow
@on_slack
@in_every_way
async def test_the_operator_finds_and_exports_none_of_it_meanwhile(stage, room, ann, bob, remove, how):
    await remove(how)
    await told(stage, room, bob, "My gate is green")

    for command in (["export", room.thread_id], ["search", room.thread_id, "gate"]):
        printed = await operator(stage, "threads", *command)
        assert "green" in printed
        assert "swordfish" not in printed
    if how != "hide":  # what can still be restored is still kept about her
        assert json.loads(await operator(stage, "users", "export", ann.key))["messages"] == []


@on_slack
@in_every_way
async def test_the_purge_takes_every_old_row_and_none_that_came_since(stage, room, bob, purge, remove, how):
    await remove(how)
    await told(stage, room, bob, "I brew cider")
    purge.gate.set()
    await stage.settle()

    visible = stage.messages(hidden=False)
    assert [row.text for row in visible] == ["I brew cider", "Re: I brew cider"]
    assert not stage.backlog("removals")
    assert bool(traces(stage, "swordfish")) == (how == "hide")


@pytest.mark.slow
@on_slack
@in_every_way
async def test_a_restart_finishes_the_purge(stage, room, bob, purge, remove, how):
    await remove(how)
    purge.failing = True
    purge.gate.set()
    await stage.stop()
    assert stage.backlog("removals")

    purge.failing = False
    await stage.start()
    await stage.settle()
    assert not stage.messages(hidden=False)
    assert not stage.backlog("removals")
    assert "swordfish" not in await findable(stage, room, bob)


@on_discord
@pytest.mark.parametrize("pending", [True, False], ids=["during the purge", "after it"])
async def test_restore_brings_everything_back(stage, platform, room, bob, ada, purge, remove, pending):
    await remove("hide")
    if not pending:
        purge.gate.set()
        await stage.settle()
    await told(stage, room, ada, "!restore", "restored this conversation (6 messages)")
    await told(stage, room, bob, "!status", "History: 6 messages")

    purge.gate.set()
    await stage.settle()
    assert "History: 6 messages" in await stage.ask(room, bob, "!status")
    thread = await platform.thread(await platform.say(room, bob, "Access", mention=False))
    for place in (thread, room):
        assert "swordfish" in await findable(stage, place, bob)


@on_slack
async def test_an_erasure_is_called_done_only_after_its_purge(stage, platform, room, ann, bob, purge, remove):
    await remove("erasure")
    await told(stage, room, bob, "Hello")
    assert shown(platform, platform.dm(ann)) == []

    purge.gate.set()
    await posted(platform, platform.dm(ann), ERASED)
    assert kept(stage, room) == ["Hello", "Re: Hello"]
    assert not traces(stage, "swordfish")


@on_slack
async def test_a_pending_purge_takes_no_place_in_the_queue(stage, room, bob, remove):
    stage.configure(limits={"queue_per_thread": 1, "queue_total": 1})
    await remove("hide")
    await until(lambda: all(job.kind == "Purge" for job in stage.jobs()))
    await told(stage, room, bob, "Hello")
