import time

import pytest
from structlog.testing import capture_logs

from adapters.base import Address, Refused
from adapters.discord.reply import ChannelOutlet
from tests.servers.discord import world
from tests.servers.platform import until

LONG = "\n\n".join(f"Paragraph {number}. " + "word " * 60 + "end." for number in range(15))


@pytest.fixture
async def address(bot, general, ann):
    return await bot.asked(general, ann)


@pytest.fixture
def shown(server, general):
    return lambda: [post.text for post in server.answers(general)]


async def test_a_quick_turn_is_one_request_and_a_native_reply(server, bot, general, ann):
    server.calls.clear()
    async with bot.reply(await bot.asked(general, ann)) as reply:
        reply.begin()
        reply.update("Hel")
        posted = await reply.finish("Hello")
    question, answer = general.posts
    assert (posted, answer.text, answer.reply_to, answer.pinged) == ((answer.id,), "Hello", question, set())
    assert server.calls == ["post"]


async def test_a_slow_turn_types_and_streams_without_pings_or_previews(server, worker, general, address, bob):
    text = f"https://example.org @everyone {server.mention(bob)} {server.role_mention('Staff')}"
    async with worker.reply(address) as reply:
        reply.begin()
        await until(lambda: "alive" in server.calls)
        reply.update(text[:26])
        [answer] = await until(lambda: server.answers(general))
        await reply.finish(text)
    assert (answer.versions, answer.pinged, answer.unfurled) == ([text[:26], text], set(), False)


@pytest.mark.parametrize(("text", "count"), [("😀" * 2000, 1), ("x" * 2001, 2)], ids=["2000", "2001"])
async def test_the_limit_is_in_code_points(bot, address, shown, text, count):
    await bot.answer(address, text)
    assert (len(shown()), "".join(shown())) == (count, text)


async def test_a_long_code_block_is_closed_in_every_part(bot, address, shown):
    await bot.answer(address, "```py\n" + "print(1234)\n" * 1200 + "```")
    assert all(part.startswith("```py\n") and part.endswith("\n```") for part in shown())
    assert "".join(shown()).count("print(1234)") == 1200


async def test_a_table_is_monospace(bot, address, shown):
    await bot.answer(address, "| City | Size |\n|---|---|\n| Oslo | 1 |")
    assert shown()[0].startswith("```")


@pytest.mark.parametrize("fault", [429, 500, 503, "drop", "drop after"])
async def test_a_failed_send_is_one_answer(server, bot, address, shown, fault):
    server.fail("post", fault)
    with capture_logs() as logs:
        await bot.answer(address, "once")
    assert shown() == ["once"]
    assert [log["platform"] for log in logs if log["event"] == "rate_limited"] == ["discord"] * (fault == 429)


async def test_rate_limit_headers_are_obeyed(server, bot, address, shown):
    server.rate_limit("post", 1, 0.05)
    await bot.answer(address, LONG)
    assert len(shown()) == server.calls.count("post") == 3


async def test_a_resumed_reply_takes_over_its_parts_and_no_others(server, bot, worker, general, address, bob):
    other = await bot.asked(general, bob)
    reminder = Address(general.thread_id, time.time(), ping=bob.key)
    outlet = ChannelOutlet(bot.adapter._account, address, "key")
    parts = outlet.render(LONG)
    await outlet.post(0, parts[0])
    await bot.answer(other, "Slow down.", key="notice")
    await outlet.post(1, parts[1])
    await bot.answer(reminder, "Stretch.", key="reminder")
    await outlet.post(2, parts[2])
    server.rest.nonces.clear()

    await worker.answer(other, "Slow down.", key="notice", resumed=True)
    assert len(server.answers(general)) == 5
    await worker.answer(address, "Short after all.", resumed=True)
    texts = [post.text for post in server.answers(general)]
    assert texts == ["Short after all.", "Slow down.", f"{server.mention(bob)} Stretch."]


async def test_parts_are_found_beyond_the_first_page(server, worker, general, address, bob, shown):
    for _ in range(110):
        await server.say(general, bob, "chatter", mention=False)
    await worker.answer(address, "half")
    server.rest.nonces.clear()
    await worker.answer(address, "whole", resumed=True)
    assert shown() == ["whole"]


async def test_a_deleted_question_is_answered_once_and_adopts_nothing(
    server, bot, general, address, bob, shown
):
    deleted = await bot.asked(general, bob)
    await server.delete(general.posts[-1])
    await bot.answer(address, LONG, key="earlier")
    earlier = shown()
    await bot.answer(deleted, "half", resumed=True)
    await bot.answer(deleted, "whole", resumed=True)
    assert shown() == [*earlier, "whole"]


async def test_a_part_that_was_deleted_can_be_posted_again(bot, address, shown):
    await bot.answer(address, LONG)
    await bot.answer(address, "short", resumed=True)
    await bot.answer(address, LONG.upper(), resumed=True)
    assert "\n\n".join(shown()) == LONG.upper()


async def test_a_draft_that_a_moderator_deletes_is_replaced(server, bot, general, address, shown):
    async with bot.reply(address) as reply:
        reply.update("a draft")
        await server.delete(*await until(lambda: server.answers(general)))
        await reply.finish("the answer")
    assert shown() == ["the answer"]


async def test_reminders_ping_one_person_once_each(server, worker, general, ann, bob, shown):
    address = Address(general.thread_id, time.time(), ping=ann.key)
    text = f"Call {server.mention(bob)} and @everyone."
    await worker.answer(address, text, key="first")
    server.rest.nonces.clear()
    await worker.answer(address, "Eat.", key="second", resumed=True)
    await worker.answer(address, text, key="first", resumed=True)
    assert shown() == [f"{server.mention(ann)} {text}", f"{server.mention(ann)} Eat."]
    assert [post.pinged for post in general.posts] == [{ann.id}, {ann.id}]


async def test_without_read_history_the_answer_is_a_plain_message(server, bot, general, address):
    await server.deny(general, world.HISTORY)
    await bot.answer(address, "plain")
    assert [(post.text, post.reply_to) for post in server.answers(general)] == [("plain", None)]


@pytest.mark.parametrize("mishap", ["mute_bot", "delete_channel"])
async def test_a_lasting_refusal_is_not_retried(server, bot, general, address, mishap):
    await getattr(server, mishap)(general)
    with pytest.raises(Refused, match=r"Missing Permissions|Unknown Channel"):
        await bot.answer(address, "lost")
    assert server.calls.count("post") == 1
