"""Posts that do not address the bot: it answers them, stays silent, or calls a person."""

import asyncio
import json

import pytest

from bot.turn import escalation
from bot.turn.declining import FOUND_NOTHING, NO_ANSWER, NOTHING
from bot.turn.escalation import CALL
from tests.scenarios.backstage import operator
from tests.servers.model import Call, Fail, Say
from tests.servers.platform import File, until


@pytest.fixture
def helpers(platform):
    """The id of a role or user group."""
    return platform.person("Hal", roles=["Helpers"]).roles[0].rpartition(":")[2]


@pytest.fixture
def start(stage, room):
    async def start(limits=None, **place):
        await stage.start(places={room.id: {"respond": "first", **place}}, limits=limits or {})

    return start


@pytest.fixture
def post(stage, platform, room, ann):
    """Write an opening post, and return the bot's posts in its thread."""

    async def post(words, *, mention=False, **how):
        opening = await stage.heard(await platform.say(room, ann, words, mention=mention, **how))
        await stage.settle()
        return platform.answers(await platform.thread(opening))

    return post


async def declined(stage, person):
    export = json.loads(await operator(stage, "users", "export", person.key))
    return {one["text"]: one["declined"] for one in export["messages"] if "declined" in one}


def causes(stage):
    return " ".join(failure.cause for failure in stage.failures())


@pytest.mark.slow
async def test_a_declined_post_gets_no_draft_and_no_thread_but_is_kept(
    stage, platform, model, room, ann, start, monkeypatch
):
    monkeypatch.setattr("adapters.streaming.HOLD", 0)
    await start()
    model.will(Say("Let me see.", calls=[Call("current_time")]), Say(["Hmm. ", "NOTHING_", "TO_POST"]))
    opening = await stage.heard(await platform.say(room, ann, "Is my refund through?", mention=False))
    await stage.settle()
    assert NOTHING in model.requests[0].last
    assert "post" not in platform.calls
    assert platform.name == "slack" or opening.id not in platform.rooms
    assert await declined(stage, ann) == {"Is my refund through?": NO_ANSWER}
    assert not causes(stage)

    thread = await platform.thread(opening)
    assert await stage.ask(thread, ann, "Any idea?") == "Re: Any idea?"
    assert "refund" in model.requests[-1].text
    assert NOTHING not in model.requests[-1].text
    await operator(stage, "users", "erase", ann.key)
    assert not stage.messages()


async def test_saying_only_that_nothing_was_found_declines_and_a_retry_answers(
    stage, platform, model, room, ann, start, post
):
    await start()
    model.will("I found nothing about that.")
    assert await post("Is there a dark mode?") == []
    thread = await platform.thread(room.posts[0])
    assert await stage.ask(thread, ann, "!retry") == "Re: Is there a dark mode?"
    assert await declined(stage, ann) == {}


async def test_whoever_addresses_the_bot_gets_a_reply(model, start, post, helpers):
    await start(escalate=helpers)
    model.will(NOTHING, "")
    [reply] = await post("Is there a dark mode?", mention=True)
    assert (reply.versions, reply.pinged) == ([FOUND_NOTHING], set())
    assert NOTHING not in model.requests[0].text
    [reply] = await post("Hello?", mention=True)
    assert "empty answer" in reply.text


@pytest.mark.parametrize("whom", ["role", "person"])
async def test_only_the_code_calls_for_help_and_only_so_often(stage, model, bob, start, post, helpers, whom):
    called = helpers if whom == "role" else bob.id
    await start({"escalations_per_hour": 2}, escalate=called)
    model.will(f"Ask <@&{called}> <!subteam^{called}> <@{called}>", f"@everyone {NOTHING}", "", NOTHING)
    [answer] = await post("Who can help?")
    assert not answer.pinged
    for words in ("No sound", "No picture"):
        [call] = await post(words)
        assert (call.text.partition(" ")[2], call.pinged) == (CALL, {called})
    await stage.restart()
    assert await post("No power") == []


async def test_a_replay_calls_once(stage, platform, model, bob, start, post, monkeypatch, short_pauses):
    after_sending, crashes = escalation.whom_to_call, [RuntimeError()]

    async def crash_once(*arguments, **options):
        if crashes:
            raise crashes.pop()
        return await after_sending(*arguments, **options)

    monkeypatch.setattr(escalation, "whom_to_call", crash_once)
    monkeypatch.setattr("bot.queue.runner.FIRST_PAUSE", 0)
    await start(escalate=bob.key)
    model.respond = NOTHING
    platform.fail("post", "drop after")
    [call] = await post("No sound")
    assert (call.pinged, len(model.requests)) == ({bob.id}, 1)


@pytest.mark.slow
@pytest.mark.parametrize("respond", ["first", "always"])
async def test_trouble_is_told_to_the_operator_and_not_to_each_newcomer(
    stage, platform, model, room, ann, start, post, helpers, short_pauses, respond
):
    await start({"daily_tokens": 100_000}, respond=respond, replies="thread")
    model.will("")
    assert await post("No sound") == []
    await stage.restart(places={room.id: {"escalate": helpers}})
    assert await post("", files=[File("crash.bin", b"\0\1", "application/octet-stream")]) == []
    model.respond = Fail(429, "You exceeded your current quota", "insufficient_quota")
    assert await post("No picture") == []
    stage.set_usage(100_000)
    assert await post("No power") == []
    assert "post" not in platform.calls
    reasons = (await declined(stage, ann)).values()
    for words, reason in zip(("empty", "no file", "credit", "budget"), reasons, strict=True):
        assert words in reason
        assert reason in causes(stage)
    [reply] = await post("Hello?", mention=True)
    assert "budget" in reply.text


async def test_a_flood_is_turned_away_in_silence(stage, platform, model, room, ann, bob, start, post):
    await start({"messages_per_minute": 1, "queue_total": 1})
    model.will(Say("Turn it up.", gate=(gate := asyncio.Event())))
    await platform.say(room, ann, "No sound", mention=False)
    await until(lambda: model.requests)
    await stage.heard(await platform.say(room, bob, "No picture", mention=False))
    gate.set()
    await stage.settle()
    assert await post("No power") == []
    assert platform.calls.count("post") == 1
    assert "waiting" in causes(stage)
    assert "1 message a minute" in causes(stage)
    [reply] = await post("Hello?", mention=True)
    assert "over the limit" in reply.text
