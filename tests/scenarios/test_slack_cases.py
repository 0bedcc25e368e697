"""Slack's own ways to lose or delay an answer."""

import pytest

from tests.scenarios.props import on_slack, shown
from tests.servers.model import Say
from tests.servers.platform import until

pytestmark = [on_slack, pytest.mark.usefixtures("short_pauses")]


@pytest.mark.parametrize("fault", [500, "drop"])
async def test_a_failing_response_url_blocks_nobody(stage, platform, room, ann, bob, fault):
    await stage.start()
    platform.fail("response_url", fault, times=100)
    await platform.slash(room, ann, "help")
    await until(lambda: shown(platform, room))
    await stage.settle()
    assert all(post.ephemeral for post in platform.answers(room))
    assert await stage.ask(room, bob, "hello")
    assert platform.calls.count("response_url") == 1


@pytest.mark.parametrize("code", ["rate_limited", "ratelimited", "team_added_to_org", "org_login_required"])
async def test_passing_errors_with_status_200_are_retried(stage, platform, model, room, ann, code):
    platform.fail("auth.test", {"error": code})
    await stage.start()
    platform.fail("post", {"error": code}, times=2)
    model.will(Say("Still here."))
    assert await stage.ask(room, ann, "hello") == "Still here."


async def test_an_answer_of_many_headings_arrives(stage, model, room, ann):
    await stage.start()
    model.will(Say("\n\n".join(f"## Step {number}\n\nDo thing {number}." for number in range(26))))
    answer = await stage.ask(room, ann, "how?")
    assert all(f"Do thing {number}." in answer for number in range(26))


@pytest.mark.slow
async def test_live_messages_come_first_after_a_refresh(stage, platform, model, room, ann, bob):
    await stage.start()
    await stage.ask(room, ann, "!help")
    threads = [
        await platform.thread(await platform.say(room, ann, "topic", mention=False)) for _ in range(70)
    ]
    for thread in threads:
        await stage.heard(await platform.say(thread, ann, "!help"))
    await stage.settle()
    await platform.say(threads[0], bob, "the code is 4711", mention=False)
    await until(lambda: not platform.unacknowledged)

    before, platform.retry_after = platform.calls.count("history"), 55
    platform.limit("history", 50)
    await platform.sockets.ask_to_reconnect()
    await until(lambda: platform.calls.count("history") - before >= 28)

    model.will(Say("Hello."), Say("Here it is."))
    await platform.say(room, bob, "hello")
    await until(lambda: "Hello." in shown(platform, room))
    await platform.say(threads[0], ann, "what is the code?")
    await until(lambda: "Here it is." in shown(platform, threads[0]))
    assert "4711" in model.requests[-1].text
    assert platform.calls.count("history") - before < 50
