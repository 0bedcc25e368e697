import pytest

from adapters.base import Address, Manners
from tests.adapters.slack.harness import (
    Recorder,
    adapter_for,
    address_of,
    answer,
    heard,
    listening,
    settled,
    shown,
)
from tests.servers.platform import File


@pytest.fixture
async def dialogue(adapter, slack, general, ann):
    """A thread where Ann asked and the bot answered."""
    thread = await slack.thread(await slack.say(general, ann, "a topic", mention=False))
    await answer(adapter, address_of(await slack.say(thread, ann, "question")), "answer")
    return thread


async def test_a_thread_is_followed_by_a_process_that_never_saw_it(dialogue, slack, general, ann):
    restarted, sink = adapter_for(slack), Recorder()
    async with restarted.open(), listening(restarted, sink):
        await slack.say(dialogue, ann, "and then?", mention=False)
        message = await heard(slack, sink)
    assert (message.place.thread_id, message.place.parent) == (dialogue.thread_id, general.thread_id)
    assert (message.text, message.replies_to) == ("and then?", None)


async def test_a_mention_of_someone_else_is_not_followed(dialogue, bot, slack, sink, ann, bob):
    await slack.say(dialogue, ann, f"{slack.mention(bob)} can you check?", mention=False)
    await settled(slack)
    assert not sink.messages


async def test_a_second_person_ends_the_dialogue(dialogue, bot, slack, sink, ann, bob):
    await slack.say(dialogue, ann, "one", mention=False)
    await slack.say(dialogue, bob, "two", mention=False)
    await slack.say(dialogue, ann, "three", mention=False)
    await settled(slack)
    reads = slack.calls.count("history")
    await slack.say(dialogue, ann, "four", mention=False)
    await settled(slack)
    assert (sink.texts, slack.calls.count("history")) == (["one"], reads)


async def test_a_thread_where_the_bot_never_spoke_is_not_followed(bot, slack, sink, general, ann):
    root = await slack.say(general, ann, "a note", mention=False)
    await slack.say(general, ann, "to self", mention=False, reply_to=root)
    await settled(slack)
    assert not sink.messages


async def test_a_follow_up_survives_a_failed_read_of_its_thread(dialogue, bot, slack, sink, ann):
    slack.sockets.ack_timeout = 0.1
    slack.fail("history", 503)
    await slack.say(dialogue, ann, "and then?", mention=False)
    assert (await heard(slack, sink)).text == "and then?"


@pytest.mark.parametrize(("follow", "texts"), [(True, ["why?", "really?"]), (False, ["why?"])])
async def test_the_first_reply_under_an_answer_is_a_reply_to_it(
    bot, slack, sink, general, ann, follow, texts
):
    sink.behaviour = Manners(follow_threads=follow)
    await answer(bot, Address(general.thread_id, 0), "42")
    [own] = slack.answers(general)
    await slack.say(general, ann, "why?", mention=False, reply_to=own)
    await slack.say(general, ann, "really?", mention=False, reply_to=own)
    await settled(slack)
    assert sink.texts == texts
    assert (sink.messages[0].replies_to.text, sink.messages[0].replies_to.own) == ("42", True)


async def test_an_empty_mention_brings_the_message_that_it_is_under(bot, slack, sink, general, ann, bob):
    root = await slack.say(general, bob, "is this right?", mention=False, files=[File("sum.txt", b"2+2=5")])
    await slack.say(general, ann, "", reply_to=root)
    quoted = (await heard(slack, sink)).replies_to
    assert (quoted.author.key, quoted.text) == (bob.key, "is this right?")
    assert [file.name for file in quoted.attachments] == ["sum.txt"]


async def test_replies_thread_opens_one_except_for_commands_and_dms(bot, slack, sink, general, ann, bob):
    sink.behaviour = Manners(replies="thread")
    await slack.say(general, bob, "side talk", mention=False)
    post = await slack.say(general, ann, "question")
    await slack.say(general, ann, "!help")
    await slack.say(slack.dm(ann), ann, "hi")
    await settled(slack)

    thread = await slack.thread(post)
    question, command, dm = sorted(sink.messages, key=lambda message: message.id)
    assert (question.place.thread_id, question.address.home) == (thread.thread_id, general.thread_id)
    assert (command.place.parent, dm.place.parent) == (None, None)
    assert [said.text for said in await bot.recent(question, None, 5)] == ["side talk"]
    await answer(bot, question.address, "answer")
    assert (shown(slack, thread), shown(slack, general)) == (["answer"], [])
