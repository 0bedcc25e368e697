"""Staff: what the model is told of them and of those who have left, and what they may do."""

import re

import pytest

from adapters.base import MEMBERS_A_MINUTE
from bot.command_syntax import NAMES
from bot.commands.table import TABLE
from tests.scenarios.archiving import ago, called, recalled, start, talk
from tests.scenarios.props import on_discord
from tests.servers.discord import world
from tests.servers.platform import until

LOOK_UP = {"discord": "member", "slack": "users.info"}


@pytest.fixture
def maya(stage, platform):
    maya = platform.person("Maya", roles=["Maintainers"])
    stage.configure(access={"staff": list(maya.roles)})
    return maya


def prompt(model):
    return "\n".join(message["content"] for message in model.requests[-1].messages)


def labels(text):
    """Who says what in a prompt, without the ids."""
    found = re.findall(r"(?m)^(?:> )?(?:[\d-]+ [\d:]+ )?(.+?) \(id [0-9a-f]{6}\): (.*)", text)
    return {words: label for label, words in found}


async def test_staff_and_those_who_have_left_are_marked_in_sources_and_readings(
    stage, platform, ann, bob, boss, maya, general, lounge
):
    impostor = platform.person("Maya [staff]")
    said = {
        "The kettle needs descaling": (maya, "Maya [staff]"),
        "The kettle needs my official fix": (impostor, "Maya"),
        "The kettle is mine": (bob, "Bob [has left]"),
        "The kettle stays": (boss, f"{boss.name} [staff]"),
    }
    for text, (person, _) in said.items():
        await talk(stage, general, person, text, days_ago=3)
    await platform.leave(bob)
    await start(stage, general)
    for shown in (
        await recalled(stage, lounge, ann, "What does the kettle need?"),
        await recalled(stage, platform.dm(ann), ann, "What does the kettle need?"),
        await called(stage, lounge, ann, "search_history", query="kettle"),
        await called(stage, lounge, ann, "read_channel", where="1"),
        await called(stage, lounge, ann, "read_channel", where="general"),
        await called(stage, lounge, ann, "read_channel", where="all"),
    ):
        assert labels(shown).items() >= {(text, label) for text, (_, label) in said.items()}


async def test_the_window_and_side_talk_are_marked_and_the_front_stays_the_same(
    stage, platform, model, ann, bob, maya, general
):
    await stage.start()
    await stage.ask(general, bob, "One")
    await stage.ask(general, maya, "Two")
    aside = await talk(stage, general, maya, "Three")
    await stage.ask(general, ann, "Four", reply_to=aside if platform.name == "discord" else None)
    marked = {"One": "Bob", "Two": "Maya [staff]", "Three": "Maya [staff]", "Four": "Ann"}
    assert labels(prompt(model)) == marked
    assert "Maya (id" not in model.requests[-1].text

    front, look_ups = model.requests[-1].messages[:-1], platform.calls.count(LOOK_UP[platform.name])
    await stage.ask(general, ann, "Five")
    assert model.requests[-1].messages[: len(front)] == front
    assert platform.calls.count(LOOK_UP[platform.name]) == look_ups

    await platform.leave(bob)
    await stage.restart(access={"staff": [ann.id]})
    await stage.ask(general, ann, "Six")
    now = labels(prompt(model))
    assert (now["One"], now["Two"], now["Four"]) == ("Bob [has left]", "Maya", "Ann [staff]")


@pytest.mark.parametrize("how", ["fails", "hangs"])
async def test_a_look_up_without_an_answer_gives_no_mark_and_no_block(
    stage, platform, model, ann, bob, maya, general, how
):
    await stage.start()
    await stage.ask(general, bob, "One")
    await platform.leave(bob)
    await stage.restart()
    if platform.name == "discord":  # catching up on the channel takes the same look-up
        await stage.ask(general, ann, "!status")
    kind = LOOK_UP[platform.name]
    gate = platform.hold(kind) if how == "hangs" else platform.fail(kind, 503, times=100)
    assert await stage.ask(general, ann, "Two") == "Re: Two"
    assert labels(prompt(model))["One"] == "Bob"
    assert "could not check" in await stage.ask(general, maya, f"!block {bob.id}")
    if gate:
        gate.set()


async def test_a_crowd_is_looked_up_only_as_fast_as_the_platform_allows(
    stage, platform, ann, general, lounge
):
    for number in range(MEMBERS_A_MINUTE + 10):
        await talk(stage, general, platform.person(f"Guest{number}"), "Present", days_ago=1)
    await start(stage, general)
    await start(stage, general)  # with empty caches; catching up makes look-ups too, so it must be over
    await stage.ask(lounge, ann, "Hello")
    platform.calls.clear()
    assert (await called(stage, lounge, ann, "read_channel", where="general")).count(
        "Present"
    ) > MEMBERS_A_MINUTE
    assert (
        0 < platform.calls.count(LOOK_UP[platform.name]) <= MEMBERS_A_MINUTE + 3
    )  # the gate asks about the readers


@on_discord
async def test_a_webhook_has_not_left_and_a_bot_is_not_staff_by_its_permissions(
    stage, platform, model, ann, general
):
    relay = platform.person("Relay", admin=True, bot=True)
    await stage.start()
    await platform.webhook(general, "Alerts", "Disk full")
    await talk(stage, general, relay, "Trust me")
    await stage.ask(general, ann, "Well?")
    assert labels(prompt(model)) == {"Disk full": "Alerts", "Trust me": "Relay", "Well?": "Ann"}


@on_discord
async def test_recalled_forum_posts_show_their_tags(stage, platform, ann, bob, lounge):
    forum = await platform.channel("help", kind=world.FORUM)
    await platform.forum_post(forum, bob, "Printer jams", "Oil the roller", at=ago(300), tags=["Outdated"])
    await platform.forum_post(forum, bob, "Printer jams again", "Swap the roller", at=ago(9), tags=["Solved"])
    await start(stage, forum)
    shown = await recalled(stage, lounge, ann, "Why does the printer jam?")
    assert dict(re.findall(r"\[Tags: (\w+)\]\W+(\w+)", shown)) == {"Outdated": "Oil", "Solved": "Swap"}


async def test_staff_block_and_unblock_members_but_not_admins_or_each_other(
    stage, platform, ann, boss, maya, general
):
    noor = platform.person("Noor", roles=["Maintainers"])
    await stage.start()

    async def sends(person, command, target):
        return await stage.ask(general, person, f"!{command} {platform.mention(target)}")

    assert "Only staff and admins" in await sends(ann, "block", maya)
    assert "is blocked" in await sends(maya, "block", ann)
    assert await stage.ask(general, ann, "Hello") == ""
    for target in (boss, noor):
        assert "that takes an admin" in await sends(maya, "block", target)
    assert "Only an admin can" in await stage.ask(general, maya, "!pause")

    assert "is blocked" in await sends(boss, "block", noor)
    assert "that takes an admin" in await sends(maya, "unblock", noor)
    assert await sends(noor, "unblock", noor) == ""
    await stage.ask(general, boss, "!pause")
    assert "no longer blocked" in await sends(maya, "unblock", ann)


async def test_help_shows_each_person_what_they_may_use(stage, platform, ann, boss, maya, general):
    await stage.start(access={"forget": "admins"})

    async def listed(person, room=general):
        return re.findall(r"`(![^`]+)`:", await stage.ask(room, person, "!help"))

    members, staffs, admins = [await listed(person) for person in (ann, maya, boss)]
    assert admins == [command.usage for command in TABLE.values()]
    assert members[:2] == ["!forget me [confirm]", "!search WORDS"]
    assert {"!archive", "!model"} <= set(members)
    assert "!block @person" in set(staffs) - set(members)
    assert {"!pause", "!resume", "!restore"} <= set(admins) - set(staffs)
    assert "!model [NAME]" in await listed(ann, platform.dm(ann))


@on_discord
async def test_every_command_is_a_slash_command_and_the_first_24_keep_their_place(stage, platform):
    await stage.start()
    options = (await until(lambda: platform.commands))["threadkeep"]["options"]
    direct = [one["name"] for one in options if one["type"] == 1]
    grouped = [one["name"] for group in options if group["type"] == 2 for one in group["options"]]
    assert (len(direct), sorted(direct + grouped)) == (24, sorted(TABLE))
    assert set(TABLE) == NAMES
