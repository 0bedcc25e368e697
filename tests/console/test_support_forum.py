"""The manual's recipe for a support forum, run with the settings that it shows."""

import pytest
import yaml

from bot.turn.declining import NOTHING
from bot.turn.escalation import CALL
from tests.bot.cli.shell import call_then_answer
from tests.scenarios.archiving import caught_up
from tests.scenarios.backstage import operator
from tests.servers.discord import world
from tests.servers.platform import until
from tests.stage import ROOT
from tests.test_docs import fences

FIX = "Clear the cookies to mend a login loop"


def recipe(forum, role):
    [shown] = [one.content for one in fences(ROOT / "docs/archive.md", "yaml") if "escalate" in one.content]
    return yaml.safe_load(shown.replace("123456789012345678", forum.id).replace("234567890123456789", role))


@pytest.mark.slow
async def test_the_bot_calls_staff_learns_their_answer_and_shows_where_it_fails(
    stage, platform, model, console, ann, bob
):
    is_forum = platform.name == "discord"
    forum = await platform.channel("help", **{"kind": world.FORUM} if is_forum else {})
    hal = platform.person("Hal", roles=["Helpers"])
    role = hal.roles[0].rpartition(":")[2]

    async def opens_post(person, title, words, reply):
        """Return the bot's last post in the new thread."""
        model.will(reply)
        if is_forum:
            opening = await platform.forum_post(forum, person, title, words)
        else:
            opening = await platform.say(forum, person, words, mention=False)
        await stage.heard(opening)
        await stage.settle()
        return platform.answers(opening.room if is_forum else await platform.thread(opening))[-1]

    stage.configure(**recipe(forum, role))
    model.respond = call_then_answer
    assert f"{role} can be pinged" in await operator(stage, "doctor")
    await stage.start()
    await until(lambda: stage.archives(channel=forum.thread_id, active=True))
    await caught_up(stage)
    model.will("I found nothing about that.")
    assert "I found nothing" in await operator(stage, "ask", "Why does login fail?", "--in", forum.thread_id)

    call = await opens_post(ann, "Login loop", "Why am I in a login loop?", NOTHING)
    assert CALL in call.text
    assert call.pinged == {role}
    await platform.say(call.room, hal, FIX, mention=False)
    assert "Saved as verified answer" in await stage.ask(call.room, hal, "!verify")

    answer = await opens_post(
        bob, "Stuck at login", "How do I get out of the login loop?", "Clear your cookies [1]."
    )
    assert FIX in model.requests[-1].last
    assert "verified by Hal" in answer.text

    wrong = await opens_post(bob, "Prices", "Is there a student discount?", "Yes, half price.")
    await platform.react(wrong, bob, "👎")
    await until(stage.reactions)
    await console.sign_in()
    page = await console.get("questions")
    for words in ("Why am I in a login loop?", "Declined", "student discount", "Voted down", FIX):
        assert words in page
