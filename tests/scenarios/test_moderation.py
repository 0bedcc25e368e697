"""`!block`, `!pause`, and what admins can do about other people's reminders and `!forget`."""

import time

import pytest

from tests.scenarios.archiving import NOTHING, archived, called, start, talk
from tests.scenarios.backstage import posted
from tests.scenarios.props import begin_turn, on_discord, shown, slow, summarised, wordy
from tests.servers.model import Call


@pytest.fixture
def troll(platform):
    return platform.person("Troll")


async def test_a_block_lasts_and_leaves_export_and_erasure(
    stage, platform, model, ann, boss, troll, general, lounge
):
    await stage.start()
    await stage.ask(general, troll, "Hello")
    assert "Only staff and admins" in await stage.ask(general, ann, f"!block {platform.mention(troll)}")
    assert "Troll is blocked" in await stage.ask(general, boss, f"!block {platform.mention(troll)}")
    await stage.restart()
    assert [await stage.ask(lounge, troll, words) for words in ("Hello again", "!help", "!forget")] == [
        ""
    ] * 3
    assert "sent you the file" in await stage.ask(lounge, troll, "!export")
    await stage.ask(lounge, troll, "!forget me")
    assert "erased" in await stage.ask(lounge, troll, "!forget me confirm")
    assert await stage.ask(lounge, troll, "A clean slate?") == ""
    assert len(model.requests) == 1

    assert troll.key in await stage.ask(general, boss, "!block")
    assert "no longer blocked" in await stage.ask(general, boss, f"!unblock {troll.id}")
    assert await stage.ask(lounge, troll, "Sorry") == "Re: Sorry"


async def test_a_block_works_as_a_slash_command_but_not_by_name_or_on_oneself(
    stage, platform, boss, troll, general
):
    await stage.start()
    assert "Mention someone" in await stage.ask(general, boss, "!block Troll")
    assert "yourself" in await stage.ask(general, boss, f"!block {platform.mention(boss)}")
    await platform.slash(general, boss, f"block {platform.mention(troll)}")
    await posted(platform, general, "is blocked")
    await platform.slash(general, troll, "help")
    await posted(platform, general, "not allowed")


async def test_a_block_overtakes_a_full_queue_and_drops_what_waits(
    stage, platform, model, boss, troll, general
):
    await stage.start(limits={"queue_per_thread": 3})
    await begin_turn(stage, general, troll, "One", answer := slow("First"))
    for words in ("Two", "Three"):
        await stage.heard(await platform.say(general, troll, words))
    await platform.say(general, boss, f"!block {platform.mention(troll)}")
    await posted(platform, general, "is blocked")
    answer.gate.set()
    await stage.settle()
    assert len(model.requests) == 1


async def test_a_blocked_persons_talk_is_neither_kept_nor_shown_while_it_lasts(
    stage, platform, model, ann, boss, troll, general, lounge
):
    await talk(stage, general, troll, "I keep honeybees", days_ago=3)
    await start(stage, general)
    await stage.ask(lounge, boss, f"!block {platform.mention(troll)}")
    await talk(stage, general, troll, "I brew cider")
    assert await stage.ask(lounge, ann, "!search honeybees cider") == NOTHING
    for room in (lounge, general):
        await called(stage, room, ann, "read_channel", where="general")
        assert "Troll" not in model.requests[-1].text
    assert "I brew cider" not in archived(stage)
    await stage.ask(lounge, boss, f"!unblock {platform.mention(troll)}")
    assert "I keep honeybees" in await stage.ask(lounge, ann, "!search honeybees")


@pytest.mark.slow
async def test_a_pause_lasts_holds_reminders_back_and_answers_nothing_afterwards(
    stage, platform, model, ann, boss, general, lounge
):
    await stage.start()
    await stage.ask(lounge, ann, "!remind in 1h Tea")
    assert "Only an admin" in await stage.ask(general, ann, "!pause")
    assert "I am paused" in await stage.ask(general, boss, "!pause")
    stage.set_time("reminder due", time.time() - 600)
    await stage.restart()
    assert [await stage.ask(lounge, ann, words) for words in ("Hello", "!resume")] == ["", ""]
    assert "`!resume`" in await stage.ask(lounge, boss, "Hello")
    assert "Thread:" in await stage.ask(lounge, boss, "!status")
    assert stage.reminders()

    assert "answering again" in await stage.ask(general, boss, "!resume")
    assert "late" in await posted(platform, lounge, "Reminder: Tea")
    await stage.restart()
    assert await stage.ask(lounge, ann, "Back?") == "Re: Back?"
    assert len(model.requests) == 1


@on_discord
async def test_they_reach_only_the_admins_own_server(stage, platform, ann, boss, general):
    guild = platform.add_guild("Elsewhere")
    elsewhere = await platform.channel("elsewhere", guild=guild)
    await stage.start()
    await stage.ask(general, boss, f"!block {platform.mention(ann)}")
    await stage.ask(general, boss, "!pause")
    for room in (elsewhere, platform.dm(ann)):
        assert await stage.ask(room, ann, "Hello") == "Re: Hello"
    assert "for one server" in await stage.ask(platform.dm(boss), boss, "!resume")


async def test_forget_can_be_kept_to_admins_in_channels(stage, platform, model, ann, boss, general):
    await stage.start(access={"forget": "admins"})
    await stage.ask(general, ann, "I keep honeybees")
    assert "Only an admin can reset" in await stage.ask(general, ann, "!forget")
    await stage.ask(general, ann, "Well?")
    assert "honeybees" in model.requests[-1].text
    assert "forgotten" in await stage.ask(platform.dm(ann), ann, "!forget")
    assert "forgotten" in await stage.ask(general, boss, "!forget")


async def test_admins_list_and_cancel_everyones_reminders_in_their_channel_only(
    stage, platform, ann, bob, boss, general, lounge
):
    await stage.start()
    thread = await platform.thread(await talk(stage, general, ann, "Garden"))
    for room, person, text in [
        (general, ann, "Beans"),
        (thread, ann, "Leeks"),
        (lounge, ann, "Chess"),
        (platform.dm(ann), ann, "Pills"),
        (general, bob, "Cider"),
    ]:
        await stage.ask(room, person, f"!remind in 2h {text}")

    async def listed(person):
        listing = await stage.ask(general, person, "!reminders")
        return [text for text in ("Beans", "Leeks", "Chess", "Pills", "Cider") if text in listing]

    assert (await listed(boss), await listed(bob)) == (["Beans", "Leeks", "Cider"], ["Cider"])
    assert "Only an admin" in await stage.ask(general, bob, f"!reminders cancel 1 {platform.mention(ann)}")
    assert "Several people" in await stage.ask(general, boss, "!reminders cancel 1")
    assert "no reminder 4 here" in await stage.ask(general, boss, "!reminders cancel 4")
    assert "1 of Bob is cancelled" in await stage.ask(
        general, boss, f"!reminders cancel 1 {platform.mention(bob)}"
    )
    assert "cancelled 2 reminders" in await stage.ask(
        general, boss, f"!reminders cancel all {platform.mention(ann)}"
    )
    assert {row.text for row in stage.reminders()} == {"Chess", "Pills"}


@pytest.mark.parametrize("how", ["people", "roles", "block"])
async def test_the_reminders_of_someone_who_is_shut_out_do_not_fire(
    stage, platform, model, ann, boss, general, how
):
    troll = platform.person("Troll", roles=["Muted"])
    await stage.start(limits={"reminder_minutes": 0})
    model.will([Call("set_reminder", {"text": "Spam", "when": "* * 1 1 *"})] * 25, "Will do.")
    await stage.ask(general, troll, "Remind me every minute")
    await stage.ask(general, ann, "!remind in 1h Tea")
    if how == "block":
        await stage.ask(general, boss, f"!block {platform.mention(troll)}")
    else:
        await stage.restart(access={"deny": {how: [troll.key] if how == "people" else list(troll.roles)}})
    stage.set_time("reminder due", time.time())
    await posted(platform, general, "Reminder: Tea")
    await stage.settle()
    assert not any("Reminder: Spam" in text for text in shown(platform, general))
    assert "cancelled 25 reminders" in await stage.ask(general, boss, "!reminders cancel all")


async def test_a_summary_counts_against_whoever_caused_it_and_stops_with_their_budget(
    stage, model, ann, bob, general
):
    await stage.start(conversation={"window_tokens": 200}, limits={"daily_tokens_per_person": 100_000})
    await stage.ask(general, ann, wordy("One"))
    stage.set_usage(99_999)
    await stage.ask(general, ann, wordy("Two"))  # overflows the window, and uses up the rest
    assert "budget" in await stage.ask(general, ann, "Three")
    assert model.summaries == []

    await stage.ask(general, bob, "Hello")
    await summarised(stage)
    assert {row.person for row in stage.usage()} == {ann.key, bob.key}
