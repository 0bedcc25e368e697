import time
from types import SimpleNamespace

import pytest

from adapters.base import Place, Visibility
from tests.adapters.slack.harness import heard, settled


def place(room):
    return Place(room.thread_id, Visibility.UNKNOWN)


async def private(slack, *members):
    room = await slack.channel("secret", private=True)
    room.members.update(members)
    return room


@pytest.fixture
async def news(slack):
    return await slack.channel("news")


@pytest.mark.parametrize("crowd", [0, 300])
@pytest.mark.parametrize("kind", ["guest", "outsider"])
async def test_a_channel_with_a_stranger_reads_only_itself(bot, slack, general, news, ann, kind, crowd):
    general.members.update(slack.person("Someone") for _ in range(crowd))
    thread = await slack.thread(await slack.say(general, ann, "hi", mention=False))
    assert await bot.can_all_read(place(thread), news.thread_id)
    await slack.join(general, slack.person("Gil", **{kind: True}))
    await settled(slack)
    assert not await bot.can_all_read(place(thread), news.thread_id)
    assert await bot.can_all_read(place(thread), general.thread_id)


async def test_a_shared_channel_reads_no_other(adapter, slack, news):
    assert not await adapter.can_all_read(place(slack.shared_channel("partners")), news.thread_id)


async def test_a_private_channel_is_a_source_for_no_other_channel(adapter, slack, general, news, ann, bob):
    small, large, group = await private(slack, ann), await private(slack, ann, bob), slack.group_dm()
    group.members.add(ann)
    for room in (general, small, group):
        assert not await adapter.can_all_read(place(room), large.thread_id)
        assert await adapter.can_all_read(place(room), news.thread_id)


async def test_someone_who_left_reads_nothing_and_is_no_obstacle(bot, slack, news, ann):
    guest = slack.person("Gil", guest=True)
    room = await private(slack, ann, guest)
    assert await bot.can_read(guest.key, room.thread_id)
    assert not await bot.can_all_read(place(room), news.thread_id)
    await slack.leave(guest)
    await settled(slack)
    assert not await bot.can_read(guest.key, room.thread_id)
    assert await bot.can_all_read(place(room), news.thread_id)


async def test_a_person_and_their_dm_read_what_they_can_open(adapter, slack, general, news, ann, bob):
    guest = slack.person("Gil", guest=True)
    general.members.add(guest)
    rooms = [general, news, await private(slack, ann), slack.dm(bob)]
    for person, expected in [(ann, [True, True, True, False]), (guest, [True, False, False, False])]:
        assert [await adapter.can_read(person.key, room.thread_id) for room in rooms] == expected
        dm = place(slack.dm(person))
        assert [await adapter.can_all_read(dm, room.thread_id) for room in rooms] == expected


async def test_a_big_channel_takes_few_requests_and_answers_expire(
    adapter, slack, general, news, monkeypatch
):
    general.members.update(slack.person("Someone") for _ in range(1500))
    slack.calls.clear()
    assert all([await adapter.can_all_read(place(general), news.thread_id) for _ in range(3)])
    assert len(slack.calls) == 6
    general.members.add(slack.person("Gil", guest=True))
    monkeypatch.setattr("adapters.slack.cache.time", SimpleNamespace(monotonic=lambda: time.monotonic() + 60))
    assert not await adapter.can_all_read(place(general), news.thread_id)


@pytest.mark.parametrize("method", ["conversations.info", "conversations.members", "users.info"])
async def test_a_failed_look_up_means_no(adapter, slack, general, news, ann, method):
    general.members.add(ann)
    slack.fail(method, 503)
    assert not await adapter.can_all_read(place(general), news.thread_id)


async def test_other_workspaces_and_platforms_are_unreadable(adapter, general, ann):
    assert not await adapter.can_all_read(place(general), f"slack:T0OTHER:{general.id}")
    assert not await adapter.can_read(ann.key, "discord:1:2")


async def test_only_a_public_channel_is_named(bot, slack, sink, general, news, ann):
    secret = await private(slack, ann)
    await slack.say(general, ann, f"<#{news.id}> <#{secret.id}>")
    assert (await heard(slack, sink)).text == "#news #private-channel"


async def test_among_guests_a_channel_names_only_itself(adapter, slack, general, news):
    await slack.shut_out(news, general)
    directory = adapter._workspace.directory
    assert [await directory.name(room.id, general.id) for room in (general, news)] == [
        "general",
        "private-channel",
    ]


async def test_a_message_carries_its_channel_topic_and_zone(bot, slack, sink, general):
    ann = slack.person("Ann", zone="America/New_York")
    first = await slack.say(general, ann, "hi")
    assert (await heard(slack, sink)).place.topic == ""
    await slack.set_topic(general, "Q&A")
    await slack.say(general, ann, "again", reply_to=first)
    message = await heard(slack, sink)
    assert (message.place.channel_name, message.place.topic) == ("general", "Q&A")
    assert message.author.zone == "America/New_York"


async def test_outsiders_are_guests_other_organisations_and_whoever_is_in_doubt(adapter, slack, general, ann):
    gil = slack.person("Gil", guest=True)
    with_guest = await private(slack, ann, gil)
    thread = await slack.thread(await slack.say(with_guest, ann, "hi", mention=False))
    for room in (with_guest, thread, slack.dm(gil), slack.shared_channel("partners")):
        assert await adapter.has_outsiders(place(room))
    assert await adapter.has_outsiders(Place(f"{slack.space}:C0MISSING", Visibility.OPEN))
    for room in (general, slack.dm(ann)):
        assert not await adapter.has_outsiders(place(room))
