import pytest

from adapters.base import Manners, Refused
from adapters.discord.interactions import CANNOT_SEE, SWITCHED_OFF, TRIES, TRY_AGAIN
from tests.servers.platform import until


async def test_the_commands_are_registered_for_servers_and_dms(server, bot):
    command = server.commands["threadkeep"]
    assert [(each["name"], len(each["options"])) for each in command["options"]] == [
        ("forget", 1),
        ("status", 0),
        ("more", 1),
    ]
    assert command["contexts"] == [0, 1]


async def test_a_failed_registration_does_not_stop_the_bot(server, start, general, ann):
    server.fail("commands", 503)
    bot = await start()
    assert (await bot.hears(await server.say(general, ann, "hi"))).text == "hi"
    assert server.commands == {}


@pytest.mark.parametrize("in_dm", [False, True])
@pytest.mark.parametrize(
    ("text", "private"),
    [("forget me", False), ("verify It is so", False), ("status", True), ("retired", True)],
)
async def test_a_command_is_answered_through_its_token(server, bot, worker, general, in_dm, text, private):
    boss = server.person("Boss", admin=True)
    room = server.dm(boss) if in_dm else general
    message = await bot.hears(await server.slash(room, boss, text))
    assert (message.text, message.place.thread_id) == (f"!{text}", room.thread_id)
    assert (message.author.key, message.author.admin) == (boss.key, not in_dm)
    await worker.answer(message.address, "@everyone https://example.org " * 100)
    assert [(post.ephemeral, post.pinged, post.unfurled) for post in room.posts] == [
        (private, set(), False)
    ] * 2


async def test_it_is_deferred_while_the_channel_waits_for_the_database(server, bot, general, ann):
    bot.failures = 1000
    await server.say(general, ann, "stuck")
    cause = await server.slash(general, ann, "status")
    await until(lambda: cause.response)
    assert bot.got() == []


async def test_a_resumed_reply_takes_over(server, bot, general, ann):
    address = (await bot.hears(await server.slash(general, ann, "forget"))).address
    await bot.answer(address, "word " * 500, resumed=True)
    await bot.answer(address, "afresh", resumed=True)
    assert [post.text for post in general.posts] == ["afresh"]


@pytest.mark.parametrize("never_deferred", [False, True])
@pytest.mark.parametrize(
    ("text", "in_channel", "in_dm"), [("forget", ["late"], []), ("status", [], ["late"])]
)
async def test_a_void_token_keeps_the_audience(
    server, bot, general, ann, never_deferred, text, in_channel, in_dm
):
    server.fail("defer", 503, times=never_deferred)
    cause = await server.slash(general, ann, text)
    address = (await bot.hears(cause)).address
    cause.expired = True
    await bot.answer(address, "late")
    server.rest.nonces.clear()
    await bot.answer(address, "late", resumed=True)
    assert [post.text for post in general.posts] == in_channel
    assert [post.text for post in server.dm(ann).posts] == in_dm


async def test_a_private_reply_is_lost_rather_than_made_public(server, bot, general, ann):
    cause = await server.slash(general, ann, "status")
    address = (await bot.hears(cause)).address
    cause.expired, ann.dms_open = True, False
    with pytest.raises(Refused):
        await bot.answer(address, "secret")
    assert general.posts == []


async def test_where_the_bot_never_responds_it_says_so(server, bot, general, ann):
    bot.behaviour = Manners(respond="never")
    await server.slash(general, ann, "status")
    assert [post.text for post in await until(lambda: general.posts)] == [SWITCHED_OFF]
    assert bot.got() == []


async def test_a_thread_that_the_bot_cannot_see_gets_a_sentence(server, start, general, ann):
    thread = await server.private_thread(general, ann)
    thread.has_bot = False
    bot = await start()
    await server.slash(thread, ann, "status")
    assert [post.text for post in await until(lambda: thread.posts)] == [CANNOT_SEE]
    assert bot.got() == []


@pytest.mark.parametrize(("failures", "posts"), [(1, []), (TRIES, [TRY_AGAIN])])
async def test_a_failing_look_up_is_repeated_and_then_given_up(server, start, general, ann, failures, posts):
    thread = await server.private_thread(general, ann)
    thread.has_bot = False
    bot = await start()
    thread.has_bot = True
    server.fail("channel", 503, times=failures)
    await server.slash(thread, ann, "status")
    await until(lambda: thread.posts or bot.got())
    assert [post.text for post in thread.posts] == posts
