import pytest

from adapters.base import Manners, Visibility
from tests.servers.discord import world


@pytest.fixture
async def dialogue(server, bot, general, ann):
    """A thread in which only Ann and the bot have spoken."""
    thread = await server.thread(await server.say(general, ann, "a topic", mention=False))
    await bot.answer(await bot.asked(thread, ann), "an answer")
    bot.events.clear()
    return thread


@pytest.fixture
async def opener(bot):
    bot.behaviour = Manners(replies="thread")
    return bot


async def test_a_dialogue_needs_no_mention_until_someone_joins(server, bot, dialogue, ann, bob):
    await server.say(dialogue, ann, "go on", mention=False)
    await server.say(dialogue, ann, f"{server.mention(bob)} can you check?", mention=False)
    await server.system_message(dialogue, bob)
    await server.say(dialogue, ann, "and then?", mention=False)
    await server.say(dialogue, bob, "here I am", mention=False)
    await server.say(dialogue, ann, "welcome", mention=False)
    assert await bot.heard(dialogue) == ["go on", "and then?"]
    assert server.calls.count("history") == 2  # a page, and the empty one after it


async def test_it_still_holds_after_a_restart(server, start, dialogue, ann):
    restarted = await start()
    message = await restarted.hears(await server.say(dialogue, ann, "go on", mention=False))
    assert (message.place.thread_id, message.place.parent) == (dialogue.thread_id, dialogue.parent.thread_id)


async def test_it_can_be_turned_off(server, bot, dialogue, ann):
    bot.behaviour = Manners(follow_threads=False)
    await server.say(dialogue, ann, "go on", mention=False)
    assert await bot.heard(dialogue) == []


async def test_a_thread_where_the_bot_never_spoke_is_left_alone(server, bot, general, ann):
    thread = await server.private_thread(general, ann)
    await server.say(thread, ann, "a note to self", mention=False)
    assert await bot.heard(thread) == []


async def test_a_slow_look_up_keeps_the_order(server, bot, dialogue, ann):
    server.fail("history", 503)
    await server.say(dialogue, ann, "needs a look-up", mention=False)
    await server.say(dialogue, ann, "needs none")
    assert await bot.heard(dialogue) == ["needs a look-up", "needs none"]


async def test_missed_messages_are_judged_by_the_speakers_until_then(server, bot, worker, dialogue, ann, bob):
    last = await bot.hears(await server.say(dialogue, ann, "seen"))
    for person, text in ((ann, "alone"), (bob, "joins"), (ann, "not alone")):
        await server.say(dialogue, person, text, mention=False)
    assert [each.text async for each in worker.adapter.missed(last.place, last.id, 0, worker)] == ["alone"]


async def test_a_mention_opens_a_thread_once_there_is_an_answer(server, opener, general, ann, bob):
    await server.say(general, bob, "earlier talk", mention=False)
    post = await server.say(general, ann, "Plan my trip")
    message = await opener.hears(post)
    assert (message.place.parent, message.address.home) == (general.thread_id, general.thread_id)
    assert [said.text for said in await opener.adapter.recent(message, None, 5)] == ["earlier talk"]
    assert post.id not in server.rooms

    await opener.answer(message.address, "Go north.")
    thread = server.rooms[post.id]
    assert (thread.name, [each.text for each in thread.posts]) == ("Plan my trip", ["Go north."])
    assert (await opener.hears(await server.say(thread, ann, "why?", mention=False))).place == message.place


@pytest.mark.parametrize("kind", ["thread", "post"])
async def test_a_lost_response_makes_one_thread_and_one_answer(server, opener, general, ann, kind):
    address = await opener.asked(general, ann)
    server.fail(kind, "drop after")
    await opener.answer(address, "once")
    assert [post.text for post in server.rooms[address.message_id].posts] == ["once"]


@pytest.mark.parametrize("denied", [0, world.CREATE_THREADS, world.SEND_IN_THREADS])
async def test_the_answer_stays_in_the_channel_if_it_must(server, opener, worker, general, ann, denied):
    await server.deny(general, denied)
    address = await opener.asked(general, ann)
    await opener.answer(address, "word " * 500)
    server.rest.nonces.clear()
    await worker.answer(address, "afresh", resumed=True)
    answers = [post for room in server.rooms.values() for post in server.answers(room)]
    assert [(post.text, post.room is general) for post in answers] == [("afresh", bool(denied))]


async def test_a_deleted_question_gets_no_thread(server, opener, general, ann):
    address = await opener.asked(general, ann)
    await server.delete(general.posts[0])
    await opener.answer(address, "still here")
    assert [post.text for post in general.posts] == ["still here"]


async def test_commands_and_voice_channels_open_no_thread(server, opener, general, ann):
    voice = await server.channel("lounge", kind=world.VOICE)
    assert (await opener.asked(general, ann, "!forget")).thread_id == general.thread_id
    assert (await opener.asked(voice, ann)).thread_id == voice.thread_id


async def test_a_private_thread_is_private_in_an_open_channel(server, bot, general, ann):
    thread = await server.private_thread(general, ann)
    place = (await bot.hears(await server.say(thread, ann, "hush"))).place
    assert (place.visibility, place.private_thread, place.parent) == (
        Visibility.PRIVATE,
        True,
        general.thread_id,
    )
