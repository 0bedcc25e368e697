"""What happens on the platform while the bot cannot listen, and what must not be guessed from silence."""

import asyncio
import re

import pytest

from tests.scenarios.archiving import (
    NO_CATCHING_UP,
    NOTHING,
    ago,
    archived,
    caught_up,
    export_of,
    holds,
    import_export,
    start,
    talk,
)
from tests.scenarios.backstage import DAY
from tests.scenarios.props import logged, on_discord, on_slack, shown
from tests.servers.discord import world
from tests.servers.platform import until


async def fill(stage, room, person, days):
    return [await talk(stage, room, person, f"Day {day}", days_ago=day) for day in days]


def gone(stage):
    return {thread.id for thread in stage.threads() if thread.deleted_at or thread.left_at}


async def restarted(stage):
    """Start the bot again, and wait until it has looked everywhere for what it missed."""
    await start(stage)
    await until(lambda: not stage.backlog("gaps") and not stage.backlog("unsearched platforms"))
    await stage.settle()


@pytest.mark.parametrize("pages", [["empty"], ["short"], ["short"] * 3, ["empty"] * 2], ids=" ".join)
async def test_a_bad_page_after_a_dropped_socket_loses_nothing(stage, platform, ann, general, pages):
    posts = await fill(stage, general, ann, [n / 100 for n in range(31, 28, -1)])
    await start(stage, general)
    before = stage.messages()
    platform.spoil_pages(*pages)
    await platform.drop_sockets()
    await talk(stage, general, ann, "During")
    await holds(stage, *(post.text for post in posts), "During")
    await caught_up(stage)
    assert (stage.messages()[:-1], platform.bad_pages) == (before, [])


@pytest.mark.parametrize("page", ["empty", "short"])
async def test_a_bad_page_hides_no_question_and_no_side_talk(stage, platform, model, ann, general, page):
    await stage.start()
    for text in ("I keep bees", "I brew cider"):
        await talk(stage, general, ann, text)
    platform.spoil_pages(page)
    await stage.ask(general, ann, "What do I do?")
    assert "I keep bees" in model.requests[-1].last
    await stage.stop()
    for text in ("First", "Second"):
        await platform.say(general, ann, text)
    platform.spoil_pages(page)
    await restarted(stage)
    assert len(platform.answers(general)) == 3


@pytest.mark.slow
@on_slack
async def test_what_slacks_plan_hides_stays(stage, platform, ann, general):
    posts = await fill(stage, general, ann, range(150, 0, -5))
    await import_export(stage, export_of(stage, general))
    await talk(stage, await platform.thread(posts[0]), ann, "A reply", days_ago=149)
    await start(stage, general)
    await stage.stop()
    platform.shows_since = ago(91)
    await platform.delete(posts[-3])
    await start(stage)
    kept = [post.text for post in posts if post is not posts[-3]]
    assert archived(stage) == [kept[0], "A reply", *kept[1:]]


async def test_the_hole_is_read_when_the_bot_gets_a_channel_back(stage, platform, ann, general):
    _, edited, deleted = await fill(stage, general, ann, [9, 8, 7])
    await start(stage, general)
    await platform.lose_access(general)
    await talk(stage, general, ann, "In the hole", days_ago=3)
    edited.text = "Changed"
    await platform.delete(deleted)
    await platform.regain_access(general)
    await holds(stage, "Day 9", "Changed", "In the hole")


@on_discord
@pytest.mark.parametrize(("away", "back"), [("remove_bot", "invite_bot"), ("begin_outage", "end_outage")])
async def test_the_hole_is_read_when_the_bot_gets_a_server_back(stage, platform, ann, general, away, back):
    await start(stage, general)
    await getattr(platform, away)()
    await talk(stage, general, ann, "In the hole")
    await getattr(platform, back)()
    await holds(stage, "In the hole")


@pytest.mark.parametrize("is_on", [False, True])
async def test_what_changed_since_an_export_is_put_right(stage, platform, ann, boss, general, is_on):
    _, deleted, edited = await fill(stage, general, ann, [30, 20, 10])
    export = export_of(stage, general)
    await platform.delete(deleted)
    await platform.edit(edited, "Changed")
    await start(stage, *[general] * is_on, archive={"backfill_days": 5})
    await import_export(stage, export)
    if not is_on:
        await stage.ask(general, boss, "!archive on")
    await holds(stage, "Day 30", "Changed")


@pytest.mark.slow
async def test_an_export_of_a_channel_that_the_bot_cannot_read_stays(stage, platform, ann, general, lounge):
    await fill(stage, general, ann, [30, 20])
    await import_export(stage, export_of(stage, general))
    await platform.delete_channel(general)
    await start(stage, lounge)
    await restarted(stage)
    assert (archived(stage), gone(stage)) == (["Day 30", "Day 20"], set())


@pytest.mark.slow
async def test_old_messages_and_threads_follow_the_platform(stage, platform, ann, general, lounge):
    _, deleted, edited, root, other = await fill(stage, general, ann, [50, 40, 30, 20, 10])
    thread = await platform.thread(root)
    reply = await talk(stage, thread, ann, "I have nine hives", days_ago=19)
    await start(stage, general)
    await stage.stop()
    await platform.delete(deleted)
    await platform.edit(edited, "Changed")
    await (platform.delete(reply) if platform.name == "slack" else platform.delete_channel(thread))
    await talk(stage, await platform.thread(other), ann, "A late reply")
    await start(stage)
    texts = [text for text in archived(stage) if text != reply.text]  # a deleted thread has its grace period
    assert texts == ["Day 50", "Changed", "Day 20", "Day 10", "A late reply"]
    assert await stage.ask(lounge, ann, "!search hives") == NOTHING


@pytest.mark.slow
async def test_a_message_that_the_platform_shows_again_comes_back(stage, platform, ann, general):
    _, post = await fill(stage, general, ann, [9, 8])
    await start(stage, general)
    await stage.stop()
    await platform.delete(post)
    await start(stage)
    assert archived(stage) == ["Day 9"]
    await stage.stop()
    await platform.undelete(post)
    await start(stage)
    assert archived(stage) == ["Day 9", "Day 8"]


async def test_an_archive_is_swept_every_week_and_says_when(stage, platform, ann, general):
    [post] = await fill(stage, general, ann, [9])
    await start(stage, general, limits=NO_CATCHING_UP)
    status = await stage.ask(general, ann, "!archive")
    assert re.search(r"I have read its past\. I last finished on [\d-]+ [\d:]+ UTC", status)
    post.text, gate = "Changed with no event", platform.hold("history")
    stage.backdate("sweep due", 7 * DAY)
    await until(lambda: stage.sweeps(kind="again"))
    status = await stage.ask(general, ann, "!archive")
    assert "reading it again" in status
    assert "I have read its past" not in status
    gate.set()
    await holds(stage, "Changed with no event")


@pytest.mark.slow
async def test_a_slow_sweep_holds_up_nothing_and_resumes(stage, platform, ann, general, lounge, monkeypatch):
    platform.page_size = 100
    await fill(stage, general, ann, range(450, 2, -1))
    await start(stage, general)
    with monkeypatch.context() as patch:
        allowed = iter(range({"discord": 4, "slack": 3}[platform.name]))

        async def spent_soon(_budget):
            if next(allowed, None) is None:
                await asyncio.Event().wait()

        patch.setattr("adapters.budget.ReadBudget._take_slowly", spent_soon)
        await stage.restart()
        [before] = await until(lambda: [one for one in stage.sweeps(kind="again") if one.until < ago(150)])
        await platform.drop_sockets()
        await talk(stage, general, ann, "During")
        await until(lambda: archived(stage)[-1] == "During")
        assert await stage.ask(lounge, ann, "Hello")
        await stage.restart()
        assert await stage.ask(lounge, ann, "Hello again")
        assert [one.until <= before.until for one in stage.sweeps(kind="again")] == [True]


@pytest.mark.parametrize("replies", ["channel", "thread"])
async def test_a_window_is_checked_at_its_next_use(stage, platform, model, ann, bob, general, replies):
    await stage.start(**{platform.name: {"replies": replies}})
    _, deleted, edited = [await talk(stage, general, bob, text) for text in ("Hi", "Pin 4711", "Red it is")]
    question = await stage.heard(await platform.say(general, ann, "Is the boat blue?"))
    await stage.settle()
    room = general if replies == "channel" else await platform.thread(question)
    assert "4711" in model.requests[-1].text
    await stage.stop()
    await platform.delete(deleted)
    await platform.edit(edited, "Green it is")
    await platform.edit(question, "Is the boat white?")
    await restarted(stage)
    assert await stage.ask(room, ann, "!search 4711") == NOTHING
    await stage.ask(room, ann, "Well?")
    prompt = model.requests[-1].text
    assert [words in prompt for words in ("4711", "Red it", "Green it", "white")] == [
        False,
        False,
        True,
        True,
    ]


async def test_a_first_mention_in_a_new_place_is_answered(stage, platform, ann, general, lounge):
    await platform.say(lounge, ann, "From before the bot ever ran")
    root = await talk(stage, lounge, ann, "A topic")
    await start(stage)
    await stage.stop()
    new, thread = await platform.channel("new"), await platform.thread(root)
    rooms = [new, thread, *[platform.dm(ann)] * (platform.name == "slack")]  # Discord lists no DMs
    for room in rooms:
        await platform.say(room, ann, "Anyone there?")
    await talk(stage, general, ann, "Not for the bot")
    await restarted(stage)
    await restarted(stage)
    assert [len(platform.answers(room)) for room in (lounge, *rooms)] == [0, *[1] * len(rooms)]
    assert not stage.threads(id=general.thread_id)


async def test_an_archived_channel_that_was_deleted_is_no_longer_found(stage, platform, ann, general, lounge):
    await talk(stage, general, ann, "I have nine hives", days_ago=9)
    await start(stage, general)
    await stage.stop()
    await platform.delete_channel(general)
    await start(stage)
    assert await stage.ask(lounge, ann, "!search hives") == NOTHING
    # Slack answers the same for a private channel that the bot was taken out of, so nothing is erased there.
    assert gone(stage) == ({general.thread_id} if platform.name == "discord" else set())


@on_discord
async def test_deleted_places_are_noticed_and_others_are_left(stage, platform, ann, general, lounge):
    hidden, no_threads = await platform.channel("hidden"), await platform.channel("no-threads")
    await platform.deny(no_threads, world.CREATE_THREADS)
    await stage.start(discord={"replies": "thread"})
    asked = {
        room: await stage.heard(await platform.say(room, ann, "Hi"))
        for room in (general, lounge, hidden, no_threads)
    }
    await stage.settle()
    deleted = [await platform.thread(asked[general]), await platform.thread(asked[lounge]), lounge]
    await stage.stop()
    await platform.delete_channel(deleted[0])
    await platform.delete_channel(lounge)
    await platform.lose_access(hidden)
    await restarted(stage)
    assert gone(stage) == {room.thread_id for room in deleted}


@on_discord
async def test_a_removal_from_a_server_is_noticed_and_so_is_the_return(stage, platform, ann, general):
    await start(stage, general)
    await stage.ask(general, ann, "Hi")
    await stage.stop()
    await platform.remove_bot()
    await restarted(stage)
    assert gone(stage) == {general.thread_id}
    await stage.stop()
    await talk(stage, general, ann, "In the hole")
    await platform.invite_bot()
    await stage.start()
    await holds(stage, "Hi", "In the hole")
    assert gone(stage) == set()


@on_slack
async def test_a_mention_whose_gap_cannot_be_read_for_long_is_answered_late(
    stage, platform, monkeypatch, ann, general, logs
):
    monkeypatch.setattr("bot.intake.catch_up.TRIES", 1)
    monkeypatch.setattr("bot.intake.catch_up.RETRY_SECONDS", 0.1)
    await stage.start(conversation={"context_messages": 0})
    await stage.ask(general, ann, "One")
    await stage.stop()
    await platform.say(general, ann, "Two")
    platform.fail("history", 503, times=1000)
    await stage.start()
    await until(lambda: logged(logs, "catch_up_failed"))
    await stage.ask(general, ann, "Three")
    platform.recover()
    await until(lambda: shown(platform, general) == ["Re: One", "Re: Three", "Re: Two"])
