"""Scheduled tasks: the model runs at a set time, in the name of the person who set it."""

import json
import time

import pytest

from bot.turn.declining import NOTHING
from tests.scenarios.archiving import start, talk
from tests.scenarios.backstage import DAY, operator, posted, traces
from tests.scenarios.props import kept, shown, slow
from tests.servers.discord import world
from tests.servers.model import Call, Fail
from tests.servers.platform import until

BEGAN = time.time()
MONDAYS = "0 9 * * 1"
DIGEST = "Summarise last week"


@pytest.fixture
def set_task(stage, model, ann):
    async def set_task(room, when=MONDAYS, person=ann):
        model.will(Call("set_task", {"instructions": DIGEST, "when": when}), "Will do.")
        return await stage.ask(room, person, "Please do this every week")

    return set_task


async def run_now(stage, *replies):
    stage.model.will(*replies)
    # Runs that are due in the same second count as one, so each gets a second of its own.
    stage.set_time("reminder due", BEGAN - 1 - len(stage.model.requests))
    await until(lambda: all(task.due > time.time() for task in stage.reminders()))
    await stage.settle()


async def test_a_task_runs_with_its_tools_and_posts_where_it_was_set(
    stage, platform, model, ann, bob, general, lounge, set_task
):
    await talk(stage, general, bob, "We shipped the kettle", days_ago=2)
    await start(stage, general)
    confirmation = await set_task(lounge)
    assert "Task 1 is set for Monday" in confirmation
    assert "09:00 (UTC), and then at 09:00 on Monday" in confirmation
    assert DIGEST in await stage.ask(lounge, ann, "!tasks")
    assert "no reminders" in await stage.ask(lounge, ann, "!reminders")

    await run_now(stage, Call("read_channel", {"where": "general"}), "The kettle shipped.")
    request, post = model.requests[-1], platform.answers(lounge)[-1]
    assert ("We shipped the kettle" in request.results[0], "set_task" in request.tools) == (True, False)
    assert all(part in post.text for part in ("The kettle shipped.", "Task 1, set by Ann"))
    assert (len(post.versions), post.pinged) == (1, set())
    await stage.ask(lounge, bob, "Which kettle?")
    assert "The kettle shipped." in model.requests[-1].text

    assert "no task 1 here" in await stage.ask(lounge, bob, "!tasks cancel 1")
    assert "Task 1 is cancelled" in await stage.ask(lounge, ann, "!tasks cancel 1")


async def test_it_uses_only_what_may_be_heard_there_at_the_time(
    stage, platform, model, ann, bob, general, lounge, set_task
):
    await talk(stage, general, bob, "We shipped the kettle", days_ago=2)
    await start(stage, general)
    await stage.ask(platform.dm(ann), ann, "!remember I have asthma")
    await set_task(lounge)
    await platform.make_private(general)
    await stage.restart()
    await run_now(stage, Call("read_channel", {"where": "general"}), "I cannot.")
    assert not any(word in model.requests[-1].text for word in ("kettle", "asthma"))


async def test_with_nothing_to_post_it_leaves_no_trace_but_its_cost(stage, platform, model, ann, set_task):
    dm = platform.dm(ann)
    await stage.start()
    await set_task(dm)
    before = (shown(platform, dm), kept(stage, dm))
    [used] = [row.input_tokens for row in stage.usage()]
    await run_now(stage, f"All quiet. {NOTHING}")
    assert (shown(platform, dm), kept(stage, dm)) == before
    assert [row.person for row in stage.usage() if row.input_tokens > used] == [ann.key]
    await stage.ask(dm, ann, "Well?")
    assert NOTHING not in model.requests[-1].text


@pytest.mark.slow
async def test_after_downtime_it_runs_once_even_if_it_is_killed_meanwhile(
    stage, platform, model, general, set_task
):
    await stage.start()
    await set_task(general)
    await stage.stop()
    stage.set_time("reminder due", time.time() - 30 * DAY)
    model.will(slow("Never seen", after=1), "The digest.")
    process = await stage.spawn()
    await until(lambda: len(model.requests) == 3)
    await process.kill()
    stage.set_time("lease expires", 0)
    await stage.start()
    assert "late" in await posted(platform, general, "The digest.")
    await stage.settle()
    assert (len(shown(platform, general)), len(model.requests)) == (2, 4)


@pytest.mark.slow
async def test_three_failures_in_a_row_stop_it_and_tell_its_owner(stage, platform, ann, general, set_task):
    await stage.start(model={"retries": 0})
    await set_task(general)
    for reply in (Fail(500), Fail(500), "A digest.", Fail(500), Fail(500)):
        await run_now(stage, reply)
    assert len(shown(platform, general)) == 2
    assert "last 2 runs failed" in await stage.ask(general, ann, "!tasks")
    await run_now(stage, Fail(500))
    notice = platform.answers(general)[-1]
    assert all(part in notice.text for part in ("failed 3 times in a row", "HTTP 500", DIGEST))
    assert notice.pinged == {ann.id}
    assert "no tasks" in await stage.ask(general, ann, "!tasks")


@pytest.mark.slow
async def test_its_owners_budget_and_access_are_checked_each_time(
    stage, platform, model, ann, boss, general, set_task
):
    await stage.start()
    await set_task(general)
    await stage.ask(general, boss, f"!block {platform.mention(ann)}")
    await run_now(stage)
    await stage.ask(general, boss, f"!unblock {platform.mention(ann)}")
    await stage.restart(access={"tasks": "admins"})
    await run_now(stage)
    await stage.restart(access={"tasks": "everyone"}, limits={"daily_tokens_per_person": 10})
    await run_now(stage)
    await run_now(stage)
    assert len(model.requests) == 2
    assert "Your daily budget" in shown(platform, general)[-1]


@pytest.mark.parametrize("when", [MONDAYS, "2099-01-01T09:00"])
async def test_when_its_owner_has_left_it_stops_and_the_channel_is_told(
    stage, platform, model, ann, general, set_task, when
):
    await stage.start()
    await set_task(general, when)
    await platform.leave(ann)
    await run_now(stage)
    _, notice = platform.answers(general)
    assert all(part in notice.text for part in ("Ann, who set it, is no longer here", DIGEST))
    assert (notice.pinged, len(model.requests), stage.reminders()) == (set(), 2, [])
    assert shown(platform, platform.dm(ann)) == []


async def test_when_its_owner_is_removed_from_the_channel_both_are_told(stage, platform, ann, set_task):
    cellar = await platform.channel("cellar", private=True)
    if platform.name == "discord":
        await platform.make_exception(cellar, ann, allow=world.VIEW | world.HISTORY)
    await stage.start()
    await set_task(cellar)
    if platform.name == "discord":
        await platform.make_exception(cellar, ann, deny=world.VIEW)
    else:
        cellar.members.remove(ann)
    await stage.restart()
    await run_now(stage)
    assert "I have stopped task 1" in shown(platform, cellar)[-1]
    await posted(platform, platform.dm(ann), "I have stopped your task 1")


async def test_the_task_of_someone_who_was_blocked_and_has_left_ends_unannounced(
    stage, platform, ann, boss, general, lounge, set_task
):
    await stage.start()
    await set_task(general)
    await stage.ask(lounge, boss, f"!block {platform.mention(ann)}")
    await platform.leave(ann)
    await run_now(stage)
    assert (len(shown(platform, general)), stage.reminders()) == (1, [])


async def test_where_it_cannot_post_its_owner_is_told_in_private(stage, platform, ann, general, set_task):
    await stage.start()
    await set_task(general, "2099-01-01T09:00")
    await platform.mute_bot(general)
    await run_now(stage, "The digest.")
    await posted(platform, platform.dm(ann), "Your task 1 failed")


async def test_it_still_asks_for_approval_and_sets_no_task_even_then(
    stage, platform, model, ann, general, set_task
):
    await stage.start(tools={"admin_approval": ["current_time"]}, access={"admins": [ann.key]})
    await set_task(general)
    await run_now(stage, Call("current_time", {"timezone": "UTC"}))
    assert "May I run `current_time`" in shown(platform, general)[-1]
    model.will(Call("set_task", {"instructions": "Again", "when": MONDAYS}), "Done.")
    await stage.ask(general, ann, "!approve 1")
    assert "no such tool" in model.requests[-1].text
    assert len(stage.reminders()) == 1


async def test_the_limits_are_explained_to_the_model(stage, platform, model, ann, boss, general, set_task):
    async def result(*arguments):
        await set_task(*arguments)
        return model.requests[-1].results[0]

    dm = platform.dm(ann)
    await stage.start(limits={"tasks_per_person": 1}, access={"tasks": "admins"})
    assert "Only an admin" in await result(general)
    assert "is set" in await result(general, MONDAYS, boss)
    assert "at most every 60 minutes" in await result(dm, "0,59 9 * * 1")
    assert "is set" in await result(dm, "0 * * * *")
    assert "at most 1 task;" in await result(dm)


async def test_an_admin_cancels_it_and_export_and_erasure_cover_it(
    stage, platform, ann, boss, general, set_task
):
    await stage.start()
    await set_task(general)
    await set_task(platform.dm(ann))
    assert (await stage.ask(general, boss, "!tasks")).count(DIGEST) == 1
    assert "Task 1 of Ann is cancelled" in await stage.ask(general, boss, "!tasks cancel 1")
    exported = json.loads(await operator(stage, "users", "export", ann.key))
    assert ([task["text"] for task in exported["tasks"]], exported["reminders"]) == ([DIGEST], [])
    await stage.ask(platform.dm(ann), ann, "!forget me confirm")
    assert traces(stage, "summarise last week") == []
