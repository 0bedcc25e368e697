"""Turning a channel's archive on and off, and what it keeps."""

import pytest

from tests.scenarios.archiving import (
    NOTHING,
    announcements,
    archived,
    caught_up,
    day_of,
    holds,
    start,
    talk,
)
from tests.scenarios.backstage import posted, traces
from tests.scenarios.props import on_discord, shown
from tests.servers.discord import world
from tests.servers.platform import File, until


async def test_with_no_archive_nothing_more_is_kept_or_shared(stage, platform, ann, bob, general, lounge):
    await talk(stage, general, bob, "I keep honeybees", days_ago=3)
    await stage.start()
    await talk(stage, general, bob, "I brew cider")
    await stage.ask(lounge, ann, "I play chess")
    assert "is off" in await stage.ask(general, ann, "!archive")
    assert (archived(stage), traces(stage, "honeybees", "cider")) == ([], [])
    assert await stage.ask(platform.dm(ann), ann, "!search honeybees cider chess") == NOTHING


async def test_every_message_is_kept_with_no_model_call_and_no_reply(
    stage, platform, model, ann, general, lounge
):
    await start(stage, general)
    root = await talk(stage, general, ann, "Is the build green?")
    await talk(stage, lounge, ann, "Not archived")
    await talk(stage, await platform.thread(root), platform.person("CI", bot=True), "Build 12 failed")
    await platform.say(general, ann, "The log", mention=False, files=[File("build.log", b"a secret")])
    await until(lambda: len(archived(stage)) >= 3)
    await stage.ask(lounge, ann, "!status")
    first, alert, with_file = archived(stage)
    assert (first, alert) == ("Is the build green?", "Build 12 failed")
    assert "build.log" in with_file
    assert (model.requests, "download" in platform.calls) == ([], False)
    assert len(shown(platform, general)) == announcements(platform, general) == 1


async def test_questions_are_archived_but_not_commands_or_the_bots_posts(stage, ann, general):
    await start(stage, general)
    await stage.ask(general, ann, "!remember I play chess")
    await stage.ask(general, ann, "When is the picnic?")
    assert archived(stage) == ["When is the picnic?"]
    await start(stage)
    assert archived(stage) == ["When is the picnic?"]


async def test_only_an_admin_turns_it_on_and_it_is_announced_once(stage, platform, ann, boss, general):
    old = await talk(stage, general, ann, "I keep honeybees", days_ago=400)
    await stage.start()
    for words in ("on", "off", "erase", "erase confirm"):
        assert "Only an admin" in await stage.ask(general, ann, f"!archive {words}")
    assert "`!memory off`" in await stage.ask(general, boss, "!archive on")
    await caught_up(stage)
    assert "on already" in await stage.ask(general, boss, "!archive on")

    await start(stage, general)
    await talk(stage, general, ann, "I brew cider")
    status = await stage.ask(general, ann, "!archive")
    assert f"is on. It holds 2 messages, back to {day_of(old)}." in status
    assert "I have read its past." in status
    assert announcements(platform, general) == 1


async def test_off_overrides_the_settings_and_on_again_reads_what_was_said_meanwhile(
    stage, platform, ann, boss, general, lounge
):
    await talk(stage, general, ann, "I keep honeybees", days_ago=3)
    await start(stage, general)
    assert "is off" in await stage.ask(general, boss, "!archive off")
    await start(stage)
    await talk(stage, general, ann, "I brew cider")
    assert await stage.ask(lounge, ann, "!search honeybees") == NOTHING
    assert "I keep honeybees" in await stage.ask(general, ann, "!search honeybees")
    assert "is off. It holds 1 message" in await stage.ask(general, ann, "!archive")

    await stage.ask(general, boss, "!archive on")
    await holds(stage, "I keep honeybees", "I brew cider")
    assert "I keep honeybees" in await stage.ask(lounge, ann, "!search honeybees")
    assert announcements(platform, general) == 2


async def test_taking_it_out_of_the_settings_turns_it_off(stage, ann, general, lounge):
    await talk(stage, general, ann, "I keep honeybees", days_ago=3)
    await start(stage, general)
    await start(stage, places={general.thread_id: {"archive": False}})
    await talk(stage, general, ann, "I brew cider")
    assert await stage.ask(lounge, ann, "!search honeybees") == NOTHING
    assert archived(stage) == ["I keep honeybees"]


async def test_a_whole_server_is_archived_but_never_its_dms_private_threads_or_denied_channels(
    stage, platform, ann, boss, general, lounge
):
    denied, dm = await platform.channel("denied"), platform.dm(boss)
    apart = platform.group_dm() if platform.name == "slack" else await platform.private_thread(general, ann)
    for room in (denied, apart, lounge):
        await talk(stage, room, ann, f"Earlier in {room.name}", days_ago=0)
    places = {platform.space: {"archive": True}, lounge.thread_id: {"archive": False}}
    await start(stage, general, places=places, access={"deny": {"channels": [denied.id]}})
    for room in (dm, apart):
        assert "never archived" in await stage.ask(room, boss, "!archive on")
    await platform.say(denied, boss, "!archive on")
    await stage.ask(dm, boss, "Between us")
    for room in (denied, apart, lounge, general):
        await talk(stage, room, ann, f"Now in {room.name}")
    await holds(stage, "Now in general")
    assert [announcements(platform, room) for room in (general, lounge, denied, apart)] == [1, 0, 0, 0]

    new = await platform.channel("new")
    await talk(stage, new, ann, "In a new channel")
    await holds(stage, "Now in general", "In a new channel")
    await posted(platform, new, "keep an archive")


@pytest.mark.slow
@on_discord
async def test_a_forum_is_archived_with_its_titles_and_announced_in_its_next_post(stage, platform, ann):
    forum = await platform.channel("help", kind=world.FORUM)
    await start(stage, forum)
    first = await platform.forum_post(forum, ann, "No sound", "Since Tuesday")
    await posted(platform, first.room, "keep an archive")
    second = await platform.forum_post(forum, ann, "No picture", "Since Friday")
    await platform.edit(first, "Since Monday")
    await holds(stage, "No sound\nSince Monday", "No picture\nSince Friday")
    await start(stage)
    assert archived(stage) == ["No sound\nSince Monday", "No picture\nSince Friday"]
    assert shown(platform, second.room) == []


@pytest.mark.slow
async def test_a_terminal_channel_is_archived_and_found_from_another_place(desk, model):
    async def chat(person, *lines, channel=None):
        flags = ("--channel", channel) if channel else ()
        status, out, err = await desk.command("chat", "--as", person, *flags, stdin="\n".join(lines))
        assert status == 0, err
        return out

    await chat("Ann", "The chess club meets on Fridays", channel="lounge")
    said = await chat("Ann", "!archive on", "The picnic is on Sunday", "!archive", channel="general")
    assert "keep an archive" in said
    assert "It holds 1 message" in said
    model.will("On Sunday [1].")
    said = await chat("Bob", "When is the picnic?", "!search chess club", "!archive on")
    assert "The picnic is on Sunday" in model.requests[-1].last
    assert all(words in said for words in ("[1] #general", NOTHING, "never archived"))
