"""`!undo`, `!retry` and `!stop`, and messages that are edited or deleted on the platform."""

import pytest

from tests.scenarios.props import begin_turn, kept, on_discord, on_slack, shown, slow
from tests.servers.model import Call, Say
from tests.servers.platform import until


@pytest.fixture(autouse=True)
def one_checkpoint(stage):
    """Nothing here may lean on an older checkpoint."""
    stage.configure(conversation={"keep_checkpoints": 1})


async def next_prompt(stage, room, person, words="Well?"):
    await stage.ask(room, person, words)
    return stage.model.requests[-1].text


async def test_undo_takes_back_one_exchange_after_another(stage, platform, room, ann, bob):
    await stage.start()
    for words in ("I keep bees", "I brew cider", "I grow figs"):
        await stage.ask(room, ann, words)
    await platform.say(room, bob, "Nice weather", mention=False)
    assert "taken back" in await stage.ask(room, ann, "!undo")
    await stage.ask(room, ann, "!undo")
    assert kept(stage, room) == ["I keep bees", "Re: I keep bees"]

    prompt = await next_prompt(stage, room, ann, "What do I brew and grow?")
    assert "bees" in prompt
    assert "Nice weather" in prompt
    assert not any(word in prompt for word in ("cider", "figs", "!undo", "taken back"))


async def test_an_undone_exchange_is_not_read_back_by_a_reply_to_it(stage, model, room, ann):
    await stage.start()
    await stage.ask(room, ann, "I brew cider")
    await stage.ask(room, ann, "!undo")
    for post in room.posts[:2]:
        await stage.ask(room, ann, "What is this?", reply_to=post)
        assert "cider" not in model.requests[-1].text


async def test_retry_replaces_the_answer(stage, model, room, ann):
    await stage.start()
    await stage.ask(room, ann, "Hello")
    model.will(Call("current_time", {"timezone": "UTC"}), "A zebra.", "An otter.")
    await stage.ask(room, ann, "Name an animal")
    assert await stage.ask(room, ann, "!retry") == "An otter."
    assert model.requests[-1].messages[:-1] == model.requests[1].messages[:-1]
    assert model.requests[-1].question == "Name an animal"
    assert kept(stage, room) == ["Hello", "Re: Hello", "Name an animal", "An otter."]

    prompt = await next_prompt(stage, room, ann)
    assert prompt.count("Name an animal") == prompt.count("An otter.") == 1
    assert "zebra" not in prompt


@on_discord
async def test_retry_still_knows_what_the_question_replied_to(stage, platform, model, room, ann, bob):
    await stage.start()
    post = await platform.say(room, bob, "How far is the moon?", mention=False)
    await stage.ask(room, bob, "Something else")
    await stage.ask(room, ann, "", reply_to=post)
    assert "How far is the moon?" in model.requests[-1].last
    await stage.ask(room, ann, "!retry")
    assert "How far is the moon?" in model.requests[-1].last


@on_slack
@pytest.mark.parametrize("verb", ["undo", "retry", "stop", "restore"])
async def test_a_command_with_nothing_to_act_on_says_so(stage, platform, model, room, verb):
    await stage.start()
    assert f"nothing to {verb}" in await stage.ask(room, platform.person("Ada", admin=True), f"!{verb}")
    assert model.requests == []


@pytest.mark.parametrize(("command", "left"), [("!undo", []), ("!retry", ["Hello", "Afresh."])])
async def test_only_the_asker_or_an_admin_changes_an_exchange(
    stage, platform, model, room, ann, bob, command, left
):
    await stage.start()
    await stage.ask(room, ann, "Hello")
    model.will("Afresh.")
    assert "Only the person who asked, or an admin" in await stage.ask(room, bob, command)
    assert kept(stage, room) == ["Hello", "Re: Hello"]
    await stage.ask(room, platform.person("Ada", admin=True), command)
    assert kept(stage, room) == left


async def test_stop_ends_the_answer_being_written_and_the_queue_goes_on(
    stage, platform, model, room, ann, bob
):
    await stage.start()
    await begin_turn(stage, room, ann, "A story", slow("Zebras roam the plain", after=1))
    [draft] = await until(lambda: platform.answers(room))
    await platform.say(room, bob, "Next")
    assert "Stopped" in await stage.ask(room, ann, "!stop")

    assert draft.text == "Zebras […]"
    assert "Re: Next" in shown(platform, room)
    assert "Zebras" not in model.requests[-1].text
    assert kept(stage, room) == ["A story", "Next", "Re: Next"]
    await until(lambda: model.at_once == 0)


async def test_only_the_asker_or_an_admin_can_stop_and_retry_asks_again(stage, platform, room, ann, bob):
    await stage.start()
    await begin_turn(stage, room, ann, "A story", slow("Never sent"))
    await platform.say(room, bob, "!stop")
    [refusal] = await until(lambda: shown(platform, room))
    assert "Only the person who asked, or an admin" in refusal

    assert "Stopped" in await stage.ask(room, platform.person("Ada", admin=True), "!stop")
    assert await stage.ask(room, ann, "!retry") == "Re: A story"


async def test_an_edited_question_or_remark_is_edited_in_what_is_kept(stage, platform, room, ann, bob):
    await stage.start()
    remark = await platform.say(room, bob, "We ship to Oslo", mention=False)
    stage.model.will("Noted.")
    await stage.ask(room, ann, "I keep bees")
    await platform.edit(remark, "We ship to Porto")
    await platform.edit(room.posts[1], "I keep goats")

    prompt = await next_prompt(stage, room, ann)
    assert prompt.index("We ship to Porto") < prompt.index("I keep goats") < prompt.index("Noted.")
    assert "Oslo" not in prompt
    assert "bees" not in prompt
    assert kept(stage, room)[:3] == ["We ship to Porto", "I keep goats", "Noted."]


async def test_a_question_edited_during_its_turn_is_kept_as_edited(stage, platform, room, ann):
    await stage.start()
    post = await begin_turn(stage, room, ann, "I keep bees", answer := slow("Noted."))
    await platform.edit(post, "I keep goats")
    await until(lambda: len(stage.jobs()) > 1)
    answer.gate.set()
    await stage.settle()
    assert kept(stage, room) == ["I keep goats", "Noted."]


@pytest.mark.parametrize(("deleted", "left"), [(0, "Lovely honey."), (1, "I keep bees")])
async def test_a_deleted_question_or_answer_leaves_what_is_kept(
    stage, platform, model, room, ann, deleted, left
):
    await stage.start()
    model.will("Lovely honey.")
    await stage.ask(room, ann, "I keep bees")
    post = room.posts[deleted]
    await platform.delete(post)

    prompt = await next_prompt(stage, room, ann)
    assert left in prompt
    assert post.text.split()[-1] not in prompt
    assert kept(stage, room) == [left, "Well?", "Re: Well?"]


async def test_deleting_one_part_of_a_long_answer_takes_all_of_it(stage, platform, model, room, ann):
    await stage.start()
    model.will(Say(["zebra " * 800]))
    await stage.ask(room, ann, "Go")
    await platform.delete(platform.answers(room)[1])
    assert "zebra" not in await next_prompt(stage, room, ann)


async def test_a_deleted_opening_message_leaves_its_thread_too(stage, platform, room, ann, bob):
    await stage.start()
    opening = await platform.say(room, bob, "We ship to Oslo", mention=False)
    thread = await platform.thread(opening)
    assert "Oslo" in await next_prompt(stage, thread, ann)
    await platform.delete(opening)
    await until(lambda: "We ship to Oslo" not in kept(stage, thread))
    assert "Oslo" not in await next_prompt(stage, thread, ann)
