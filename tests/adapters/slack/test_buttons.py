import pytest

from adapters.base import Button
from tests.adapters.slack.harness import adapter_for, address_of, answer, heard, owned, settled
from tests.servers.platform import until

ROWS = [
    [Button("Approve", "!approve 1"), Button("Deny", "!deny 1", destructive=True)],
    [Button("Confirm", "!yes")],
]


async def offer(bot, slack, room, address, *, resumed=False):
    async with bot.reply(address, "offer", resumed=resumed, guard=owned) as reply:
        await reply.finish("May I?", ROWS)
    return slack.answers(room)[-1]


@pytest.fixture(params=["channel", "thread", "dm"])
async def post(request, bot, slack, general, ann):
    question = await slack.say(slack.dm(ann) if request.param == "dm" else general, ann, "hi")
    if request.param == "thread":
        question = await slack.say(general, ann, "hi", reply_to=question)
    return await offer(bot, slack, question.room, address_of(question))


async def test_a_click_arrives_as_its_command_once(slack, sink, post, ann):
    await settled(slack)
    sink.log.clear()
    envelope = await slack.click(post, ann, "Deny")
    await slack.sockets.push(envelope.type, envelope.payload)
    await slack.click(post, ann, "Approve")
    await settled(slack)
    assert sink.texts == ["!deny 1", "!approve 1"]
    click = sink.messages[0]
    assert (click.place.thread_id, click.author.key) == (post.room.thread_id, ann.key)
    assert (click.address.message_id, click.address.public) == (None, True)


async def test_another_process_removes_each_clicked_row(slack, sink, post, ann):
    await slack.click(post, ann, "Approve")
    await slack.click(post, ann, "Confirm")
    await settled(slack)
    first, second = sink.messages[-2:]
    worker = adapter_for(slack)
    async with worker.open():
        for click, left in [(first, ["Confirm"]), (second, []), (first, [])]:
            await worker.remove_buttons(click.address)
            assert (slack.buttons(post), post.text) == (left, "May I?")
        await slack.delete(post)
        await worker.remove_buttons(first.address)


async def test_a_click_is_acknowledged_only_once_stored(slack, sink, post, ann):
    await settled(slack)
    sink.gate.clear()
    envelope = await slack.click(post, ann, "Approve")
    await until(lambda: sink.waiting)
    assert not envelope.acknowledged
    sink.gate.set()
    await until(lambda: envelope.acknowledged)


async def test_other_buttons_and_workspaces_are_ignored(slack, sink, post, ann):
    payload = (await slack.click(post, ann, "Approve")).payload
    await settled(slack)
    sink.log.clear()
    await slack.sockets.push("interactive", payload | {"team": {"id": "T0OTHER"}})
    await slack.sockets.push(
        "interactive", payload | {"actions": [payload["actions"][0] | {"action_id": "x"}]}
    )
    await settled(slack)
    assert sink.messages == []


async def test_buttons_are_added_to_a_posted_draft(bot, slack, general, ann):
    address = address_of(await slack.say(general, ann, "hi"))
    await answer(bot, address, "May", key="offer")
    post = await offer(bot, slack, general, address, resumed=True)
    assert (post.versions, slack.buttons(post)) == (["May", "May I?"], ["Approve", "Deny", "Confirm"])


@pytest.mark.parametrize(("command", "left"), [("forget", ["Approve", "Deny"]), ("help", [])])
async def test_buttons_under_a_slash_reply_work_where_the_bot_cannot_post(
    bot, slack, sink, general, ann, command, left
):
    await slack.mute_bot(general)
    await slack.slash(general, ann, command)
    post = await offer(bot, slack, general, (await heard(slack, sink)).address)
    await slack.click(post, ann, "Confirm")
    address = (await heard(slack, sink)).address
    await bot.remove_buttons(address)
    await answer(bot, address, "Done.")
    assert slack.buttons(post) == left
    assert [(each.text, each.ephemeral) for each in slack.answers(general)[1:]] == [
        ("Done.", command == "help")
    ]


async def test_a_long_chinese_part_gains_and_loses_its_buttons(bot, slack, sink, general, ann):
    address, text = address_of(await slack.say(general, ann, "hi")), "长" * 1610
    await answer(bot, address, "长", key="offer")
    async with bot.reply(address, "offer", resumed=True, guard=owned) as reply:
        await reply.finish(text, ROWS)
    [post] = slack.answers(general)
    await slack.click(post, ann, "Approve")
    await bot.remove_buttons((await heard(slack, sink)).address)
    assert (post.text, slack.buttons(post)) == (text, ["Confirm"])
