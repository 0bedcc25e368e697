"""When the bot takes a message as meant for it, and where it answers."""

import pytest

from tests.scenarios.props import on_discord, on_slack, shown
from tests.servers.platform import until


async def all_questions(stage, room, person):
    """Events keep their order, so once a last mention is answered, nothing before it is still to come."""
    await stage.ask(room, person, "Last")
    return [request.question for request in stage.model.requests[:-1]]


@on_slack
@pytest.mark.parametrize("events", [("message", "app_mention"), ("app_mention", "message")], ids="-".join)
async def test_a_mention_that_slack_delivers_twice_is_answered_once(stage, platform, room, ann, events):
    platform.mention_events = events
    await stage.start()
    await platform.say(room, ann, "Hello")
    assert await all_questions(stage, room, ann) == ["Hello"]
    assert shown(platform, room) == ["Re: Hello", "Re: Last"]


@on_discord
async def test_a_mention_of_the_bots_role_is_answered(stage, platform, room, ann):
    await stage.start()
    assert await stage.ask(room, ann, f"{platform.role_mention()} Hello", mention=False) == "Re: Hello"


async def test_talk_everyone_and_other_bots_get_no_answer(stage, platform, room, ann):
    robot = platform.person("Robot", bot=True)
    await stage.start()
    await stage.ask(room, ann, "Hello")
    await platform.say(room, ann, "Nice weather", mention=False)
    await platform.say(room, ann, "@everyone <!channel> lunch!", mention=False)
    await platform.say(room, ann, "!help", mention=False)
    await platform.say(room, robot, "Beep")
    await platform.say(room, robot, "Boop", mention=False, reply_to=platform.answers(room)[0])
    assert await all_questions(stage, room, ann) == ["Hello"]
    assert shown(platform, room) == ["Re: Hello", "Re: Last"]


@on_discord
async def test_webhooks_and_system_messages_get_no_answer(stage, platform, room, ann):
    await stage.start()
    await platform.webhook(room, "CI", f"{platform.mention(platform.me)} the build failed")
    await platform.system_message(room, ann, platform.mention(platform.me))
    assert await all_questions(stage, room, ann) == []


async def test_an_unfurl_or_an_edit_is_not_a_new_question(stage, platform, ann):
    dm = platform.dm(ann)
    await stage.start()
    await stage.ask(dm, ann, "Hello")
    question, answer = dm.posts
    await platform.unfurl(question)
    await platform.unfurl(answer)
    await platform.edit(question, "Hello there")
    assert await all_questions(stage, dm, ann) == ["Hello"]


async def test_a_reply_to_the_bot_needs_no_mention(stage, platform, model, room, ann, bob):
    await stage.start()
    model.will("Bees dance.")
    await stage.ask(room, ann, "Tell me a fact")
    answer = await stage.ask(room, bob, "Why?", mention=False, reply_to=platform.answers(room)[0])
    assert answer == "Re: Why?"
    assert "Bees dance." in model.requests[-1].text


@on_discord
async def test_a_channel_message_gets_a_native_reply(stage, platform, room, ann):
    await stage.start()
    await stage.ask(room, ann, "Hello")
    question, answer = room.posts
    assert answer.reply_to is question


@on_discord
async def test_a_message_forwarded_to_the_dm_is_answered(stage, platform, model, room, ann, bob):
    await stage.start()
    post = await platform.say(room, bob, "The launch is in Oslo", mention=False)
    await platform.forward(platform.dm(ann), ann, post)
    await until(lambda: shown(platform, platform.dm(ann)))
    assert "The launch is in Oslo" in model.requests[0].last


async def test_a_mention_with_no_text_gets_a_hint(stage, model, room, ann):
    await stage.start()
    assert "!help" in await stage.ask(room, ann, "")
    assert model.requests == []


async def test_a_bare_mention_in_a_reply_answers_that_message(stage, platform, model, room, ann, bob):
    await stage.start()
    post = await platform.say(room, bob, "How far is the moon?", mention=False)
    model.will("Far.")
    assert await stage.ask(room, ann, "", reply_to=post) == "Far."
    assert "How far is the moon?" in model.requests[0].last


async def test_a_native_thread_is_its_own_conversation_from_its_opening(
    stage, platform, model, room, ann, bob
):
    await stage.start(memory={"recall_tokens": 0})
    await stage.ask(room, ann, "I keep bees")
    thread = await platform.thread(await platform.say(room, bob, "Where shall we eat?", mention=False))
    await platform.say(thread, ann, "Not pizza again", mention=False)

    assert await stage.ask(thread, bob, "Any ideas?") == "Re: Any ideas?"
    prompt = model.requests[-1].text
    assert prompt.index("Where shall we eat?") < prompt.index("Not pizza again") < prompt.index("Any ideas?")
    assert "bees" not in prompt
    await stage.ask(room, ann, "And here?")
    assert "pizza" not in model.requests[-1].text


async def test_the_bot_follows_a_thread_while_one_person_talks_with_it(stage, platform, room, ann, bob):
    await stage.start()
    thread = await platform.thread(await platform.say(room, ann, "A topic", mention=False))
    await stage.ask(thread, ann, "Hello")
    assert await stage.ask(thread, ann, "Go on", mention=False) == "Re: Go on"

    await platform.say(thread, ann, f"{platform.mention(bob)} can you check?", mention=False)
    await platform.say(thread, bob, "Looks fine", mention=False)
    await platform.say(thread, ann, "Thanks", mention=False)
    assert await all_questions(stage, thread, ann) == ["Hello", "Go on"]


async def test_following_threads_can_be_turned_off(stage, platform, room, ann):
    await stage.start(**{platform.name: {"follow_threads": False}})
    thread = await platform.thread(await platform.say(room, ann, "A topic", mention=False))
    await stage.ask(thread, ann, "Hello")
    await platform.say(thread, ann, "Go on", mention=False)
    assert await all_questions(stage, thread, ann) == ["Hello"]


async def test_with_replies_in_threads_a_mention_opens_one_and_a_command_does_not(
    stage, platform, model, room, ann
):
    await stage.start(**{platform.name: {"replies": "thread"}})
    assert await stage.ask(room, ann, "I keep bees") == ""
    thread = await platform.thread(room.posts[0])
    assert shown(platform, thread) == ["Re: I keep bees"]

    assert await stage.ask(thread, ann, "What do I keep?", mention=False) == "Re: What do I keep?"
    assert model.requests[-1].text.count("): I keep bees") == 1
    assert "Commands" in await stage.ask(room, ann, "!help")


@pytest.mark.parametrize(("words", "mention"), [("!forget", True), ("!Forget ", False)])
async def test_forget_in_a_thread_resets_that_thread_alone(stage, platform, model, room, ann, words, mention):
    await stage.start()
    await stage.ask(room, ann, "I keep bees")
    thread = await platform.thread(await platform.say(room, ann, "I grow figs", mention=False))
    await stage.ask(thread, ann, "I brew cider")

    assert "forgotten" in await stage.ask(thread, ann, words, mention=mention)
    assert len(model.requests) == 2
    await stage.ask(thread, ann, "Do I brew or grow anything?")
    assert "cider" not in model.requests[-1].text
    assert "figs" not in model.requests[-1].text
    await stage.ask(room, ann, "And here?")
    assert "bees" in model.requests[-1].text


@pytest.mark.parametrize("slash", [False, True], ids=["text", "slash"])
async def test_help_status_and_forget_need_no_model(stage, platform, model, room, ann, slash):
    async def command(name):
        if not slash:
            return await stage.ask(room, ann, f"!{name.upper()}")
        before = len(shown(platform, room))
        await platform.slash(room, ann, name)
        await until(lambda: any(shown(platform, room)[before:]))
        await stage.settle()
        return shown(platform, room)[-1]

    await stage.start()
    await stage.ask(room, ann, "I keep bees")
    assert "`!undo`" in await command("help")
    status = await command("status")
    assert room.thread_id in status
    assert "loopback" in status
    assert "History: 2 messages" in status
    assert "forgotten" in await command("forget")
    assert "History: 0 messages" in await command("status")
    assert len(model.requests) == 1


@on_slack
async def test_a_misspelt_forget_is_not_left_to_the_model(stage, model, room, ann):
    await stage.start()
    assert "Did you mean `!forget`?" in await stage.ask(room, ann, "!forgte")
    assert model.requests == []
