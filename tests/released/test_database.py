"""Today's code opens the database that each release wrote, and uses what they all hold."""

import json
import re

import pytest

from tests.released.commands import import_messages, threadkeep
from tests.released.databases import KINDS, RELEASES
from tests.scenarios.props import kept
from tests.servers.discord.world import Message
from tests.servers.platform import until

pytestmark = [
    pytest.mark.asyncio(loop_scope="module"),
    pytest.mark.parametrize("stage", [f"{one}-{kind}" for one in RELEASES for kind in KINDS], indirect=True),
]

FACTS = ("vegan", "asthma", "resigning", "bees", "Europe/Oslo")


async def prompt_in(stage, room, person, words="Well?"):
    """Ask, and return the request that the model gets."""
    assert await stage.ask(room, person, words) == f"Re: {words}"
    return stage.model.requests[-1]


def remembered(request):
    """The summary and the window: all but the system prompt, and the last message with what is recalled."""
    return json.dumps(request.messages[1:-1])


# What was stored


@pytest.mark.slow
async def test_a_conversation_goes_on_with_its_summary_and_window(stage, cast):
    past = remembered(await prompt_in(stage, cast.garden, cast.bob))
    assert "They began with a row of leeks." in past
    assert "I planted quinces." in past
    assert "I planted leeks." not in past


async def test_a_terminal_conversation_goes_on_too(stage, model):
    answer = await threadkeep(stage, "chat", "--as", "Bob", "--channel", "garden", lines=["Well?"])
    assert answer == "Re: Well?\n"
    assert "They began with a row of leeks." in remembered(model.requests[-1])
    assert "I planted quinces." in remembered(model.requests[-1])


async def test_facts_are_used_only_where_they_may_be_heard(stage, cast):
    async def used_in(room, person):
        request = await prompt_in(stage, room, person)
        return {fact for fact in FACTS if fact in request.text}

    assert await used_in(cast.anns_dm, cast.ann) == set(FACTS)
    assert await used_in(cast.staff, cast.ann) == set(FACTS) - {"asthma"}
    assert await used_in(cast.lobby, cast.ann) == set(FACTS) - {"asthma", "resigning"}
    assert await used_in(cast.lobby, cast.bob) == set()


async def test_a_persona_still_applies(stage, discord):
    request = await prompt_in(stage, discord.anns_dm, discord.ann)
    assert "Speak like a pirate." in request.messages[0]["content"]


async def test_reminders_fire_and_those_still_to_come_are_listed(stage, discord):
    fired = discord.answers(discord.errands)
    assert sorted(re.search("Reminder: (.*)", post.text)[1] for post in fired) == [
        "Feed the cat",
        "Post the parcel",
    ]
    assert all(post.pinged == {discord.ann.id} for post in fired)

    yearly, far_off = (await stage.ask(discord.errands, discord.ann, "!reminders")).splitlines()
    assert re.search(r"-01-01 09:00 \(Europe/Oslo\).*Feed the cat", yearly)
    assert re.search(r"2099-06-01 12:00 \(Europe/Oslo\).*Renew the lease", far_off)


async def test_a_waiting_request_can_be_approved(stage, model, discord):
    model.will("They are on their way.")
    assert await stage.ask(discord.shop, discord.ann, "!approve 1") == "They are on their way."
    assert "Ordered tulips." in model.requests[-1].last


async def test_hidden_history_stays_hidden_until_it_is_restored(stage, slack):
    assert "gnome" not in (await prompt_in(stage, slack.attic, slack.bob, "Where is the key?")).text
    assert "restored this conversation (2 messages)" in await stage.ask(slack.attic, slack.ada, "!restore")
    assert "The key is under the gnome" in remembered(await prompt_in(stage, slack.attic, slack.bob))


async def test_imported_history_is_recalled(stage, discord):
    request = await prompt_in(stage, discord.library, discord.bob, "Where is the atlas?")
    assert "The atlas is on the top shelf" in request.last


async def test_an_erased_message_is_not_imported_again(stage, discord):
    texts = {stage.erased_id: "My locker code is 4711", "globe": "The globe is by the window"}
    await import_messages(stage, discord.library.thread_id, texts)
    assert "The globe is by the window" in kept(stage, discord.library)
    assert "My locker code is 4711" not in kept(stage, discord.library)


async def test_deleting_the_second_part_of_an_answer_erases_the_answer(stage, discord):
    assert "An ode." in kept(stage, discord.poems)[-1]
    part = Message(stage.second_part_id, discord.poems, discord.platform.me, text="", time=0)
    await discord.platform.delete(part)
    await until(lambda: kept(stage, discord.poems) == ["Write a long poem"])
    assert "An ode." not in (await prompt_in(stage, discord.poems, discord.bob)).text


async def test_usage_is_still_counted(stage, discord):
    usage = json.loads(await threadkeep(stage, "usage", "--by", "place", "--json"))
    [errands] = [row for row in usage["place"] if row["place"] == discord.errands.thread_id]
    assert errands["output_tokens"] == 9  # three tool calls, each followed by "Will do."


# The jobs that were waiting, one test for each kind


async def test_a_waiting_question_is_answered(discord):
    assert discord.posts(discord.cinema) == ["Re: What is on tonight?"]


async def test_a_waiting_command_is_run(stage, slack):
    assert "Saved as fact" in slack.posts(slack.shop)[0]
    assert "I like tulips" in (await prompt_in(stage, slack.shop, slack.bob)).last


async def test_a_waiting_notice_is_posted(discord):
    assert discord.posts(discord.chess) == ["There is nothing to stop."]


async def test_a_waiting_reminder_is_posted(slack):
    [post] = slack.answers(slack.errands)
    assert "Reminder: Buy stamps" in post.text
    assert post.pinged == {slack.bob.id}


async def test_a_waiting_edit_is_applied(stage, slack):
    past = remembered(await prompt_in(stage, slack.cinema, slack.bob))
    assert "The film is on Friday" in past
    assert "Monday" not in past


async def test_a_waiting_summary_is_applied(stage, discord):
    assert "Bob has an allotment." in remembered(await prompt_in(stage, discord.news, discord.bob))


async def test_a_waiting_erasure_takes_one_persons_words_from_a_thread(stage, slack):
    assert "I play the French" in remembered(await prompt_in(stage, slack.chess, slack.bob))
    assert b"sicilian" not in stage.stored()


async def test_a_waiting_erasure_is_finished_and_confirmed(stage, slack):
    [confirmation] = slack.posts(slack.cats_dm)
    assert "I have erased" in confirmation
    assert b"my rating" not in stage.stored()


async def test_a_waiting_expiry_takes_only_the_older_messages(stage, slack):
    assert "The ferry is running" in remembered(await prompt_in(stage, slack.news, slack.bob))
    assert b"the bridge is closed" not in stage.stored()


async def test_a_waiting_wipe_empties_its_thread(stage, discord):
    assert kept(stage, discord.attic) == []
    assert b"full of maps" not in stage.stored()
