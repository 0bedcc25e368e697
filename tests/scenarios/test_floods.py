"""Floods of commands, exports and mentions: questions keep their place, and everyone turned away is told."""

import re

import pytest

from tests.scenarios.backstage import MINUTE, HostClock, posted, set_clocks, taken_in, told
from tests.scenarios.props import begin_turn, on_discord, on_slack, shown, slow
from tests.servers.platform import until

HELP, FULL = "Mention me or DM me to talk", "too many messages waiting"


async def repeat(stage, room, person, words, times):
    for _ in range(times):
        await stage.heard(await stage.platform.say(room, person, words))


def count(platform, room, words):
    return sum(words in text for text in shown(platform, room))


def exports(platform, person):
    return sum(len(post.files) for post in platform.answers(platform.dm(person)))


async def test_commands_have_a_rate_of_their_own_and_the_person_is_told_once(stage, platform, room, ann, bob):
    await stage.start(limits={"commands_per_minute": 2, "messages_per_minute": 1})
    await repeat(stage, room, ann, "!help", 6)
    await stage.settle()
    [notice] = [text for text in shown(platform, room) if HELP not in text]
    assert "a minute" in notice
    assert count(platform, room, HELP) == 2

    assert await stage.ask(room, ann, "Hello") == "Re: Hello"
    assert HELP in await stage.ask(room, bob, "!help")


@on_discord
@pytest.mark.parametrize(("messages_per_minute", "obeyed"), [(5, 20), (0, 22)])
async def test_unless_it_is_set_the_rate_is_twenty_or_off_with_the_rate_of_messages(
    stage, platform, room, ann, messages_per_minute, obeyed
):
    await stage.start(limits={"messages_per_minute": messages_per_minute})
    await repeat(stage, room, ann, "!reminders", 22)
    await stage.settle()
    assert count(platform, room, "no reminders") == obeyed


@on_discord
async def test_the_rate_of_commands_lifts_after_a_minute(stage, platform, monkeypatch, room, ann):
    clock = HostClock(monkeypatch)
    await stage.start(limits={"commands_per_minute": 1})
    await stage.ask(room, ann, "!help")
    assert HELP not in await stage.ask(room, ann, "!help")
    set_clocks(clock, platform, MINUTE + 1)
    assert HELP in await stage.ask(room, ann, "!help")


@on_discord
async def test_stop_is_limited_only_when_it_stops_nothing(stage, platform, room, ann):
    await stage.start(limits={"commands_per_minute": 1})
    await repeat(stage, room, ann, "!stop", 4)
    await stage.settle()
    assert count(platform, room, "nothing to stop") == 1

    await begin_turn(stage, room, ann, "A story", slow("Never sent"))
    await told(stage, room, ann, "!stop", "Stopped")


@on_slack
@pytest.mark.parametrize("bound", ["queue_per_thread", "queue_total"])
async def test_waiting_commands_take_no_questions_place(stage, platform, room, ann, bob, bound):
    await stage.start(limits={bound: 2})
    await begin_turn(stage, room, ann, "Think hard", turn := slow("Done."))
    await repeat(stage, room, ann, "!help", 5)
    await stage.heard(await platform.say(room, bob, "Hello"))
    turn.gate.set()
    await stage.settle()
    assert "Re: Hello" in shown(platform, room)


@on_discord
@pytest.mark.parametrize("bound", ["queue_per_thread", "queue_total"])
@pytest.mark.parametrize("work", ["edit", "erasure", "retention"])
async def test_background_work_takes_no_questions_place(
    stage, platform, monkeypatch, room, ann, bob, work, bound
):
    monkeypatch.setattr("bot.app.serve.UPKEEP_SECONDS", 0.05)
    await stage.start(limits={bound: 2}, storage={"retention_days": 30})
    await stage.ask(room, ann, "I keep honeybees")
    await begin_turn(stage, room, bob, "Think hard", turn := slow("Done."))
    if work == "edit":
        await taken_in(stage, platform.edit(room.posts[0], "I keep goats"))
    elif work == "erasure":
        await platform.say(platform.dm(ann), ann, "!forget me confirm")
    else:
        stage.set_time("message sent", 1, person=ann.key)
    await until(lambda: len(stage.jobs(lane=room.thread_id)) > 1)

    await stage.heard(await platform.say(room, bob, "Hello"))
    turn.gate.set()
    await stage.settle()
    assert shown(platform, room)[1:] == ["Done.", "Re: Hello"]


@on_slack
async def test_waiting_notices_take_no_questions_place(stage, platform, room, ann, bob):
    await stage.start(limits={"queue_total": 2})
    posts = platform.hold("post")
    await repeat(stage, room, ann, "!stop", 3)
    await stage.heard(await platform.say(platform.dm(bob), bob, "Hello"))
    posts.set()
    await stage.settle()
    assert shown(platform, platform.dm(bob)) == ["Re: Hello"]


@pytest.mark.parametrize("denied", [False, True], ids=["allowed", "denied"])
async def test_a_person_has_one_export_at_a_time_wherever_they_ask(stage, platform, room, ann, bob, denied):
    await stage.start(access={"deny": {"people": [bob.key] if denied else []}})
    await begin_turn(stage, room, ann, "Think hard", turn := slow("Done."))
    await repeat(stage, room, bob, "!export", 3)
    await repeat(stage, platform.dm(bob), bob, "!export", 2)
    await repeat(stage, room, ann, "!export", 1)
    turn.gate.set()
    await stage.settle()
    assert (exports(platform, bob), exports(platform, ann)) == (1, 1)

    await stage.ask(room, bob, "!export")
    assert exports(platform, bob) == 2


@on_discord
async def test_under_a_rate_an_export_that_was_sent_is_the_only_one_for_a_minute(
    stage, platform, monkeypatch, room, ann
):
    clock = HostClock(monkeypatch)
    await stage.start(limits={"commands_per_minute": 20})
    ann.dms_open = False
    assert "could not send" in await stage.ask(room, ann, "!export")
    ann.dms_open = True
    assert "I have sent" in await stage.ask(room, ann, "!export")

    refusal = await stage.ask(room, ann, "!export")
    assert refusal
    assert exports(platform, ann) == 1

    set_clocks(clock, platform, MINUTE + 1)
    await stage.ask(room, ann, "!export")
    assert exports(platform, ann) == 2


async def crowd(stage, room, size):
    """So many people mention the bot at once."""
    people = [stage.platform.person(f"Guest {number}") for number in range(size)]
    for post in [await stage.platform.say(room, person, "Me too") for person in people]:
        await stage.heard(post)


def accounted_for(platform, room):
    """Of a crowd: those answered, those told, and those counted in someone else's notice."""
    folded = re.findall(r"(\d+) more messages?", "\n".join(shown(platform, room)))
    others = [text for text in shown(platform, room) if text != "Done."]
    return len(others) + sum(map(int, folded))


async def test_one_notice_covers_many_who_are_turned_away(stage, platform, room, ann):
    await stage.start(limits={"queue_per_thread": 3})
    await begin_turn(stage, room, ann, "Think hard", turn := slow("Done."))
    posts = platform.hold("post")
    await crowd(stage, room, 20)
    posts.set()
    turn.gate.set()
    await stage.settle()

    assert count(platform, room, "Re: Me too") == 2
    assert 1 <= count(platform, room, FULL) <= 6  # five that waited, and one that was being sent
    assert accounted_for(platform, room) == 20


@on_slack
async def test_nobody_is_left_out_while_notices_are_being_sent(stage, platform, room, ann):
    await stage.start(limits={"queue_per_thread": 1})
    await begin_turn(stage, room, ann, "Think hard", turn := slow("Done."))
    await crowd(stage, room, 15)
    await posted(platform, room, FULL)
    await crowd(stage, room, 15)
    turn.gate.set()
    await stage.settle()
    assert accounted_for(platform, room) == 30
