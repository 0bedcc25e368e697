import asyncio
import time

import pytest

from adapters.base import Author, Deleted, Place, Visibility
from tests.servers.discord import world
from tests.servers.platform import until


async def missed(bot, room, after="0", oldest=0):
    place = Place(room.thread_id, Visibility.UNKNOWN)
    return [message async for message in bot.adapter.missed(place, after, oldest, bot)]


async def test_recent_is_the_talk_since_the_last_turn(server, bot, worker, general, ann, bob):
    await server.say(general, bob, "too old", mention=False)
    first = await bot.asked(general, ann)
    await bot.answer(first, "an answer")
    await server.say(general, bob, "I disagree", mention=False)
    await server.system_message(general, bob, "pinned")
    await server.webhook(
        general, "CI", "", embeds=[{"type": "rich", "title": "Build", "description": "failed"}]
    )
    message = await bot.hears(await server.say(general, ann, "what do you think of that?"))
    await server.say(general, bob, "too new", mention=False)
    talk = await worker.adapter.recent(message, first.message_id, 20)
    assert [(said.author.name, said.text, said.own) for said in talk] == [
        ("Threadkeep", "an answer", True),
        ("Bob", "I disagree", False),
        ("CI", "Build\nfailed", False),
    ]


@pytest.mark.parametrize("limit", [0, 3, 120])
async def test_recent_gives_the_last_few(server, bot, general, ann, limit):
    for number in range(130):
        await server.say(general, ann, str(number), mention=False)
    await server.system_message(general, ann)
    talk = await bot.adapter.recent(await bot.hears(await server.say(general, ann, "so?")), None, limit)
    assert [int(said.text) for said in talk] == list(range(130 - limit, 130))


@pytest.mark.parametrize("in_forum", [False, True])
@pytest.mark.parametrize(("limit", "rest"), [(0, []), (1, ["b"]), (9, ["a", "b"])])
async def test_a_thread_starts_with_its_opening(server, bot, general, ann, bob, in_forum, limit, rest):
    if in_forum:
        forum = await server.channel("help", kind=world.FORUM)
        thread = (await server.forum_post(forum, bob, "A title", "opening")).room
    else:
        thread = await server.thread(await server.say(general, bob, "opening", mention=False))
    for text in "ab":
        await server.say(thread, bob, text, mention=False)
    message = await bot.hears(await server.say(thread, ann, "well?"))
    talk = await bot.adapter.recent(message, None, limit)
    assert [(said.text, said.opening) for said in talk] == [
        ("opening", True),
        *((text, False) for text in rest),
    ]
    assert await bot.adapter.recent(message, thread.posts[-2].id, limit) == []


async def test_missed_pages_and_knows_the_authors_roles(server, worker, general, ann):
    boss = server.person("Boss", admin=True, roles=["Staff"])
    seen = await server.say(general, ann, "seen")
    await server.say(general, boss, "first")
    for _ in range(210):
        await server.say(general, ann, "chatter", mention=False)
    await server.say(general, ann, f"{server.role_mention()} second", mention=False)
    del server.people[ann.id]  # she has left since
    assert [
        (each.text, each.author, each.place.visibility) for each in await missed(worker, general, seen.id)
    ] == [
        ("first", Author(boss.key, "Boss", boss.roles, admin=True), Visibility.OPEN),
        ("second", Author(ann.key, "Ann"), Visibility.OPEN),
    ]


async def test_a_missed_dm_is_the_same_as_a_live_one(server, bot, worker, ann):
    live = await bot.hears(await server.say(server.dm(ann), ann, "hello"))
    assert await missed(worker, server.dm(ann)) == [live]


async def test_nothing_is_missed_that_is_too_old_or_gone(server, worker, general, ann):
    await server.say(general, ann, "old")
    assert await missed(worker, general, oldest=time.time() + 1) == []
    await server.lose_access(general)
    assert await missed(worker, general) == []
    await server.delete_channel(general)
    with pytest.raises(Deleted):
        await missed(worker, general)


@pytest.mark.parametrize("listen", [True, False])
async def test_visibility_follows_changes(server, start, general, ann, listen):
    thread = await server.thread(await server.say(general, ann, "a topic"))
    bot, dm = await start(listen=listen), server.dm(ann)

    async def now():
        if listen:
            await bot.heard(dm)
        return [await bot.adapter.visibility(room.thread_id) for room in (general, thread, dm)]

    assert await now() == ["open", "open", "dm"]
    await server.make_private(general)
    assert await now() == ["private", "private", "dm"]
    await server.delete_channel(general)
    assert await now() == ["unknown", "unknown", "dm"]


@pytest.mark.parametrize(("by", "expected"), [("name", "open"), ("id", "open"), ("nothing", "private")])
async def test_the_member_role_opens_what_it_can_view(server, start, by, expected):
    lounge = await server.channel("lounge", private=True, viewers=["Member"])
    staff = await server.channel("staff", private=True, viewers=["Staff"])
    role = {"name": "Member", "id": int(server.role("Member").id), "nothing": None}[by]
    bot = await start(listen=False, member_role=role)
    assert [await bot.adapter.visibility(room.thread_id) for room in (lounge, staff)] == [expected, "private"]


async def test_closing_the_whole_server_closes_its_channels(server, bot, general, ann):
    await server.set_permissions(server.guild.everyone, 0)
    assert (await bot.hears(await server.say(general, ann, "hi"))).place.visibility is Visibility.PRIVATE


async def test_a_change_during_a_lost_connection_counts(server, bot, general):
    server.gateway.ration(0, 3600)
    await server.drop_sockets()
    await server.make_private(general)
    await until(lambda: not bot.adapter.ready)
    assert await bot.adapter.visibility(general.thread_id) is Visibility.PRIVATE


async def test_a_channel_is_not_open_when_discord_cannot_say(server, worker, general):
    server.fail("channel", 503)
    assert await worker.adapter.visibility(general.thread_id) is Visibility.UNKNOWN


async def test_every_read_of_a_catch_up_takes_from_the_budget(server, worker, general, ann, monkeypatch):
    thread = await server.thread(await server.say(general, ann, "opening", mention=False))
    await server.say(thread, ann, "a follow-up, perhaps", mention=False)
    awaited, taken = asyncio.Event(), []

    async def take(_budget, event):
        taken.append(event)

    monkeypatch.setattr("adapters.budget.ReadBudget.take", take)
    place = Place(thread.thread_id, Visibility.OPEN, parent=general.thread_id)
    assert [each async for each in worker.adapter.missed(place, "0", 0, worker, awaited)] == []
    assert taken == [awaited] * 5
    assert server.calls.count("history") + server.calls.count("message") == 5
