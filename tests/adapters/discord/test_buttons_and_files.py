"""Buttons and answers sent as a file, in every kind of reply."""

import pytest

from adapters.base import Button, Manners, Refused
from adapters.streaming import CUT
from tests.servers.platform import until

ROWS = [
    [Button("Approve", "!approve 1"), Button("Deny", "!deny 1", destructive=True)],
    [Button("More", "!x")],
]
LONG = "word " * 5000


@pytest.fixture(params=["channel", "new thread", "public slash", "private slash"])
async def address(request, server, bot, general, ann):
    if "slash" in request.param:
        command = "forget" if "public" in request.param else "status"
        return (await bot.hears(await server.slash(general, ann, command))).address
    bot.behaviour = Manners(replies="thread" if request.param == "new thread" else "channel")
    return await bot.asked(general, ann)


def answers(server, address):
    return server.answers(server.rooms[address.thread_id.rpartition(":")[2]])


async def offer(server, bot, address, **options):
    async with bot.reply(address, **options) as reply:
        await reply.finish("May I?", ROWS)
    [post] = answers(server, address)
    return post


async def test_a_click_is_a_command_and_any_process_removes_its_row(server, bot, worker, address, ann):
    post = await offer(server, bot, address)
    assert server.buttons(post) == ["Approve", "Deny", "More"]
    click = await bot.hears(await server.click(post, ann, "Deny"))
    assert (click.text, click.author.key, click.place.thread_id) == ("!deny 1", ann.key, post.room.thread_id)
    assert click.address.message_id is None
    for _ in range(2):
        await worker.adapter.remove_buttons(click.address)
    if address.public:  # Discord cannot list ephemeral posts
        await worker.answer(click.address, "word " * 500)
    await worker.answer(click.address, "Denied.", resumed=True)
    assert server.buttons(post) == ["More"]
    shown = [(each.text, each.ephemeral) for each in answers(server, address)]
    assert shown == [("May I?", not address.public), ("Denied.", not address.public)]


async def test_a_click_outlives_its_token(server, bot, worker, address, ann):
    post = await offer(server, bot, address)
    cause = await server.click(post, ann, "More")
    click = await bot.hears(cause)
    cause.expired = True
    await worker.adapter.remove_buttons(click.address)
    await worker.answer(click.address, "Done.", key="click", resumed=True)
    assert ("More" in server.buttons(post)) == post.ephemeral
    in_dm = [each.text for each in server.answers(server.dm(ann))]
    assert [each.text for each in answers(server, address)] + in_dm == ["May I?", "Done."]
    assert bool(in_dm) == post.ephemeral


async def test_a_replay_adds_the_buttons(server, bot, address):
    await bot.answer(address, "May I?")
    assert server.buttons(await offer(server, bot, address, resumed=True)) == ["Approve", "Deny", "More"]


async def test_only_our_buttons_are_acknowledged_and_without_waiting(server, bot, general, ann):
    post = await offer(server, bot, await bot.asked(general, ann))
    post.custom_ids["Foreign"] = "!forget"
    bot.failures = 1000
    foreign, ours = [await server.click(post, ann, label) for label in ("Foreign", "More")]
    await until(lambda: ours.response)
    assert foreign.response is None


async def test_a_long_answer_has_one_file_even_after_a_replay(server, bot, worker, address):
    ids = await bot.answer(address, LONG)
    if address.public:  # Discord cannot list ephemeral posts
        server.rest.nonces.clear()
        assert await worker.answer(address, LONG, resumed=True) == ids
    posts = answers(server, address)
    assert [[file.content for file in post.files] for post in posts] == [[]] * 4 + [[LONG.encode()]]
    assert {post.ephemeral for post in posts} == {not address.public}


async def test_an_earlier_answers_file_is_not_taken_for_this_one(server, bot, general, ann):
    first, second = await bot.asked(general, ann), await bot.asked(general, ann)
    await bot.answer(first, LONG)
    await bot.answer(second, LONG, key="second", resumed=True)
    assert sum(len(post.files) for post in general.posts) == 2


async def test_without_attach_files_the_answer_is_cut(server, bot, general, address):
    server.forbid_files(general)
    await bot.answer(address, LONG)
    assert answers(server, address)[-1].text == CUT


async def test_a_file_that_is_too_large_is_refused(server, bot, general, ann):
    outlet = bot.reply(await bot.asked(general, ann))._outlet
    with pytest.raises(Refused):
        await outlet.attach("answer.md", bytes(11 << 20), resumed=False)
