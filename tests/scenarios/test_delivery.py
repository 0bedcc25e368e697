"""Each message is answered once, whatever the platform repeats, misses or fails."""

import pytest

from tests.scenarios.props import begin_turn, logged, on_discord, on_slack, shown, slow
from tests.servers.model import Say
from tests.servers.platform import until

pytestmark = pytest.mark.usefixtures("short_pauses")


@on_slack
async def test_slack_is_not_acknowledged_until_the_message_is_stored(
    stage, platform, room, ann, logs, sqlite_only
):
    platform.mention_events = ("message",)
    await stage.start()
    stage.sql("CREATE TRIGGER full_disk BEFORE INSERT ON inbox BEGIN SELECT RAISE(ABORT, 'full'); END")
    await platform.say(room, ann, "Hello")
    await until(lambda: logged(logs, "event_not_taken"))
    [envelope] = platform.unacknowledged

    stage.sql("DROP TRIGGER full_disk")
    platform.sockets.ack_timeout = 0.5
    await until(lambda: envelope.acknowledged)
    await stage.settle()
    assert shown(platform, room) == ["Re: Hello"]


async def test_a_redelivery_is_recognised_at_any_time(stage, platform, room, ann):
    await stage.start()
    post = await begin_turn(stage, room, ann, "Hello", answer := slow("Hi."))
    await platform.redeliver(post)
    answer.gate.set()
    await stage.settle()
    await platform.redeliver(post)
    await stage.restart()
    await platform.redeliver(post)
    await stage.ask(room, ann, "Bye")
    assert shown(platform, room) == ["Hi.", "Re: Bye"]


async def test_a_redelivered_forget_does_not_forget_again(stage, platform, model, room, ann):
    await stage.start()
    await stage.ask(room, ann, "I keep bees")
    await stage.ask(room, ann, "!forget")
    question, _, forget, _ = room.posts
    await stage.ask(room, ann, "I brew cider")
    await platform.redeliver(question)
    await platform.redeliver(forget)
    await stage.ask(room, ann, "Well?")
    assert "cider" in model.requests[-1].text
    assert "bees" not in model.requests[-1].text


@pytest.mark.slow
async def test_what_was_said_while_the_bot_was_stopped_is_answered_once(stage, platform, room, ann):
    await stage.start()
    thread = await platform.thread(await platform.say(room, ann, "A topic", mention=False))
    places = [room, thread, platform.dm(ann)]
    for place in places:
        await stage.ask(place, ann, "Hello")
    await stage.stop()
    await platform.say(room, ann, "Just talk", mention=False)
    for place in places:
        await platform.say(place, ann, "one")
        await platform.say(place, ann, "two")

    await stage.start()
    await until(lambda: all(len(shown(platform, place)) >= 3 for place in places))
    await stage.restart()
    for place in places:
        await stage.ask(place, ann, "Bye")
        assert shown(platform, place) == ["Re: Hello", "Re: one", "Re: two", "Re: Bye"]


async def test_a_message_missed_during_a_lost_connection_comes_before_newer_ones(stage, platform, ann):
    dm = platform.dm(ann)
    await stage.start()
    await stage.ask(dm, ann, "Hello")
    await platform.drop_sockets()
    await platform.say(dm, ann, "Missed")
    await until(lambda: platform.connections, timeout=60)
    await stage.ask(dm, ann, "New")
    assert shown(platform, dm) == ["Re: Hello", "Re: Missed", "Re: New"]


@pytest.mark.parametrize("hours", [0, 1e-9], ids=["off", "too old"])
async def test_catching_up_has_an_age_limit(stage, platform, ann, hours):
    dm = platform.dm(ann)
    await stage.start(limits={"catch_up_hours": hours})
    await stage.ask(dm, ann, "Hello")
    await stage.stop()
    await platform.say(dm, ann, "Missed")
    await stage.start()
    await stage.ask(dm, ann, "New")
    assert shown(platform, dm) == ["Re: Hello", "Re: New"]


@pytest.mark.parametrize("fault", [429, 503])
async def test_catching_up_outlasts_a_failed_request(stage, platform, ann, fault):
    dm = platform.dm(ann)
    await stage.start()
    await stage.ask(dm, ann, "Hello")
    await stage.stop()
    await platform.say(dm, ann, "Missed")
    platform.fail("history", fault)
    await stage.start()
    await until(lambda: shown(platform, dm)[1:])
    await stage.settle()
    assert shown(platform, dm) == ["Re: Hello", "Re: Missed"]


@on_slack
async def test_a_new_message_does_not_wait_for_another_places_catch_up(stage, platform, ann, bob):
    await stage.start()
    await stage.ask(platform.dm(ann), ann, "Hello")
    await stage.stop()
    await platform.say(platform.dm(ann), ann, "Missed")
    platform.fail("history", "hang")
    platform.calls.clear()
    await stage.start()
    await until(lambda: "history" in platform.calls)

    assert await stage.ask(platform.dm(bob), bob, "New") == "Re: New"
    assert shown(platform, platform.dm(ann)) == ["Re: Hello"]


@pytest.mark.parametrize("fault", [429, 503, "drop", "drop after"])
async def test_a_failed_send_is_retried_without_a_double_post(stage, platform, model, room, ann, fault):
    await stage.start()
    platform.fail("post", fault, times=2)
    assert await stage.ask(room, ann, "Hello") == "Re: Hello"
    assert len(model.requests) == 1


async def test_a_failed_last_edit_is_retried(stage, platform, room, ann):
    await stage.start()
    await begin_turn(stage, room, ann, "Go", answer := slow("Once upon a time", after=1))
    await until(lambda: shown(platform, room))
    platform.fail("edit", 503)
    platform.fail("edit", "drop after")
    answer.gate.set()
    await stage.settle()
    assert shown(platform, room) == ["Once upon a time"]


async def test_a_dropped_response_in_a_long_answer_doubles_no_part(stage, platform, model, room, ann):
    text = " ".join(f"w{number:04}" for number in range(1500))
    await stage.start()
    model.will(Say([text]))
    platform.fail("post", "drop after", times=3)
    assert (await stage.ask(room, ann, "Go")).split() == text.split()


async def test_an_answer_outlasts_an_outage_and_keeps_its_place(stage, platform, model, room, ann, logs):
    await stage.start()
    platform.fail("post", 503, times=8)
    await platform.say(room, ann, "one")
    await stage.ask(room, ann, "two")
    assert logged(logs, "job_failed")
    assert shown(platform, room) == ["Re: one", "Re: two"]
    assert len(model.requests) == 2


@on_discord
async def test_a_question_deleted_during_its_turn_breaks_nothing(stage, platform, model, room, ann, logs):
    await stage.start()
    post = await begin_turn(stage, room, ann, "I keep bees", answer := slow("Nice."))
    await platform.delete(post)
    await until(lambda: len(stage.jobs()) == 2)
    answer.gate.set()
    await stage.settle()

    assert await stage.ask(room, ann, "Hello") == "Re: Hello"
    assert "bees" not in model.requests[-1].text
    assert [entry for entry in logs if entry["log_level"] in ("warning", "error")] == []


@pytest.mark.parametrize("mishap", ["delete_channel", "mute_bot"])
async def test_a_refusal_in_mid_answer_is_logged_once(stage, platform, room, ann, logs, mishap):
    await stage.start()
    await begin_turn(stage, room, ann, "Go", answer := slow(["Once ", "more " * 1000], after=1))
    await until(lambda: shown(platform, room))
    await getattr(platform, mishap)(room)
    answer.gate.set()
    await stage.settle()

    assert [entry["event"] for entry in logs if entry["log_level"] in ("warning", "error")] == [
        "send_refused"
    ]
    assert platform.calls.count("post") <= 3
    assert await stage.ask(platform.dm(ann), ann, "Hello") == "Re: Hello"
