"""Reading an archived channel's past, and what was missed while the bot was away."""

import pytest

from tests.scenarios.archiving import (
    NOTHING,
    ago,
    announcements,
    archived,
    archiving,
    caught_up,
    export_of,
    holds,
    import_export,
    start,
    talk,
)
from tests.scenarios.props import on_discord
from tests.servers.discord import world
from tests.servers.platform import until


async def test_the_past_is_read_with_its_threads_as_far_back_as_is_set(stage, platform, model, ann, general):
    await talk(stage, general, ann, "Too old", days_ago=60)
    root = await talk(stage, general, ann, "Who keeps bees?", days_ago=20)
    thread = await platform.thread(root)
    await talk(stage, thread, ann, "I do", days_ago=19)
    await platform.past(general, ann, "!remember I play chess", at=ago(18))
    await platform.past(general, ann, "An old question", at=ago(17))
    await talk(stage, general, platform.me, "An old answer", days_ago=16)
    await start(stage, general, archive={"backfill_days": 30})
    assert archived(stage) == ["Who keeps bees?", "I do", "An old question"]
    oldest_first = sorted(stage.messages(), key=lambda message: message.time)
    assert [row.thread_id for row in oldest_first] == [thread.thread_id, thread.thread_id, general.thread_id]
    assert model.requests == []


@on_discord
async def test_a_forums_old_posts_are_read_whether_open_or_closed(stage, platform, ann, bob):
    forum = await platform.channel("help", kind=world.FORUM)
    closed = await platform.forum_post(forum, ann, "No sound", "Since Tuesday", at=ago(90))
    await talk(stage, closed.room, bob, "Unmute it", days_ago=89)
    await platform.archive_thread(closed.room, at=ago(80))
    await platform.forum_post(forum, ann, "No picture", "Since Friday", at=ago(2))
    await start(stage, forum)
    assert archived(stage) == ["No sound\nSince Tuesday", "Unmute it", "No picture\nSince Friday"]


@pytest.mark.slow
async def test_a_sweep_goes_newest_first_shows_its_progress_and_survives_a_kill(
    stage, platform, ann, general, monkeypatch
):
    monkeypatch.setattr("adapters.slack.workspace._BACKGROUND_READS_A_MINUTE", 100)
    platform.page_size = 100
    texts = [f"Message {number}" for number in range(1000)]
    for number, text in enumerate(texts):
        await talk(stage, general, ann, text, days_ago=1010 - number)
    stage.configure(places=archiving(general))
    process = await stage.spawn()
    await until(lambda: archived(stage))
    gate = platform.hold("history")
    await stage.settle()
    assert "I am reading its past, newest first" in await stage.ask(general, ann, "!archive")
    await process.kill()
    before = archived(stage)
    assert before == texts[-len(before) :] != texts

    gate.set()
    await start(stage, general)
    assert archived(stage) == texts
    assert announcements(platform, general) == 1


async def test_a_missing_permission_is_named_and_new_messages_are_still_kept(
    stage, platform, ann, boss, general
):
    await platform.hide_history(general)
    await stage.start()
    await stage.ask(general, boss, "!archive on")
    await until(lambda: any(stretch.problem for stretch in stage.sweeps()))
    await talk(stage, general, ann, "I keep honeybees")
    status = await stage.ask(general, ann, "!archive")
    assert {"discord": "Read Message History", "slack": "channels:history"}[platform.name] in status
    assert "It holds 1 message" in status


@on_discord
async def test_a_missing_intent_is_named(stage, platform, ann, boss, general):
    await talk(stage, general, ann, "I keep honeybees", days_ago=3)
    platform.content_intent = False
    await stage.start()
    await stage.ask(general, boss, "!archive on")
    await until(lambda: any(stretch.problem for stretch in stage.sweeps()))
    assert "Message Content" in await stage.ask(general, ann, "!archive")


async def test_a_read_that_fails_is_tried_again(stage, platform, ann, general):
    await talk(stage, general, ann, "I keep honeybees", days_ago=3)
    platform.fail("history", 503)
    await start(stage, general)
    assert archived(stage) == ["I keep honeybees"]


@pytest.mark.slow
async def test_after_downtime_the_gap_is_read_and_the_last_day_is_checked(stage, platform, ann, general):
    edited, deleted, root = [await talk(stage, general, ann, text, days_ago=0.5) for text in "abc"]
    thread = await platform.thread(root)
    in_thread = [await talk(stage, thread, ann, text, days_ago=0.4) for text in "def"]
    await start(stage, general)
    await start(stage)
    assert archived(stage) == list("abcdef")

    await stage.stop()
    for post in (edited, root, in_thread[0]):
        await platform.edit(post, post.text.upper())
    for post in (deleted, in_thread[1]):
        await platform.delete(post)
    await talk(stage, thread, ann, "g")
    await talk(stage, await platform.thread(await talk(stage, general, ann, "h")), ann, "i")
    await start(stage)
    assert archived(stage) == list("ACDfghi")


async def test_a_thread_that_went_during_downtime_is_no_longer_found(stage, platform, ann, general, lounge):
    thread = await platform.thread(await talk(stage, general, ann, "Who keeps bees?", days_ago=0.5))
    reply = await talk(stage, thread, ann, "I have nine hives", days_ago=0.4)
    await start(stage, general)
    await stage.stop()
    await (platform.delete(reply) if platform.name == "slack" else platform.delete_channel(thread))
    await start(stage)
    assert await stage.ask(lounge, ann, "!search hives") == NOTHING


async def test_an_opening_that_was_deleted_during_downtime_leaves_the_archive(stage, platform, ann, general):
    root = await talk(stage, general, ann, "Who keeps bees?", days_ago=0.5)
    await talk(stage, await platform.thread(root), ann, "I do", days_ago=0.4)
    await start(stage, general)
    await stage.stop()
    await platform.delete(root)
    await start(stage)
    assert archived(stage) == ["I do"]


async def test_what_is_said_while_the_socket_is_down_is_read_afterwards(stage, platform, ann, general):
    await start(stage, general)
    first = await talk(stage, general, ann, "Before")
    await platform.redeliver(first)
    await holds(stage, "Before")
    await platform.drop_sockets()
    await talk(stage, general, ann, "During")
    await holds(stage, "Before", "During")


@pytest.mark.slow
async def test_an_import_and_a_sweep_add_nothing_twice(stage, ann, boss, general, lounge):
    await talk(stage, general, ann, "I keep honeybees", days_ago=3)
    assert "Added 1 message" in await import_export(stage, export_of(stage, general))
    await talk(stage, general, ann, "I brew cider", days_ago=2)
    await stage.start()
    assert "honeybees" not in await stage.ask(lounge, ann, "!search honeybees")
    await stage.ask(general, boss, "!archive on")
    await caught_up(stage)
    assert "Added 0 messages" in await import_export(stage, export_of(stage, general))
    assert archived(stage) == ["I keep honeybees", "I brew cider"]
    assert (await stage.ask(lounge, ann, "!search honeybees")).count("I keep honeybees") == 1
