import asyncio

import pytest
from structlog.testing import capture_logs

from adapters.base import Presence, Refused, Unavailable
from tests.servers.platform import until


def logged(logs, event):
    return [log for log in logs if log["event"] == event]


async def test_a_new_session_is_announced_before_its_events(server, bot):
    await server.drop_sockets()
    await until(lambda: len(bot.events) == 4)
    assert bot.events == ["discord", Presence(server.space, True)] * 2


async def test_a_resumed_session_loses_nothing_and_is_not_announced(server, bot, general, ann):
    await server.drop_sockets(resumable=True)
    await bot.hears(await server.say(general, ann, "in the gap"))
    await until(lambda: bot.adapter.ready)
    assert (bot.got(str), server.gateway.identifies) == (["discord"], 1)


@pytest.mark.parametrize(("off_at_sign_in", "identifies"), [(True, 1), (False, 2)])
async def test_without_the_content_intent_mentions_and_dms_work(
    server, start, general, ann, off_at_sign_in, identifies
):
    server.content_intent = not off_at_sign_in
    bot = await start(listen=False)
    server.content_intent = False
    with capture_logs() as logs:
        async with bot.listening():
            await until(lambda: bot.adapter.ready)
            await bot.hears(await server.say(server.dm(ann), ann, "a DM"))
            await server.say(general, ann, "!forget", mention=False)
            await server.say(general, ann, f"{server.role_mention()} unreadable", mention=False)
            await server.say(general, ann, "a mention")
            assert await bot.heard(general) == ["a DM", "", "a mention"]
    [warning] = logged(logs, "message_content_intent_off")
    assert "Message Content Intent" in warning["fix"]
    assert server.gateway.identifies == identifies


async def test_with_few_identifies_left_it_waits_for_the_reset(server, start):
    server.gateway.ration(20, 0.3)
    await start()
    assert server.gateway.start_limit()["remaining"] == 999


async def test_reconnecting_does_not_spend_the_last_identifies_either(server, bot):
    server.gateway.ration(20, 3600)
    with capture_logs() as logs:
        await server.drop_sockets()
        await until(lambda: logged(logs, "identifies_low"))
    assert (server.gateway.identifies, bot.adapter.ready) == (1, False)


async def test_listening_can_be_tried_again(server, worker, general, ann):
    server.fail("gateway", 503)
    with pytest.raises(Unavailable):
        await worker.adapter.listen(worker)
    async with worker.listening():
        await until(lambda: worker.adapter.ready)
        address = await worker.asked(general, ann)
    assert not worker.adapter.ready
    await worker.answer(address, "REST outlives the gateway")
    assert len(server.answers(general)) == 1


@pytest.mark.parametrize(("code", "named"), [(4004, "DISCORD_BOT_TOKEN"), (4011, "shard_count")])
async def test_a_hopeless_close_names_its_cause(server, bot, code, named):
    await server.gateway.close(code)
    with pytest.raises(Refused, match=named):
        await bot.listener


async def test_cancelling_works_in_the_middle_of_a_reconnect(server, bot):
    await server.drop_sockets()
    await until(lambda: not bot.adapter.ready)
    bot.listener.cancel()
    await asyncio.wait([bot.listener])
    assert bot.listener.cancelled()
    await until(lambda: not server.gateway.links)


async def test_shards_can_be_divided_among_processes(server, start, general, ann):
    lobby = await server.channel("lobby", guild=server.add_guild("Other"))
    server.shards = 2
    both, first, second = await start(), *[await start(shard_count=2, shard_ids=[each]) for each in (0, 1)]
    posts = [await server.say(room, ann, room.name) for room in (general, server.dm(ann), lobby)]
    await until(lambda: len(both.got()) == len(first.got() + second.got()) == len(posts))
    assert [{each.text for each in bot.got()} for bot in (first, second)] == [{"general", "Ann"}, {"lobby"}]
