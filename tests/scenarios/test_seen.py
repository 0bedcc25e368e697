"""The ids of messages are not kept for ever, and yet nothing is answered twice or comes back once erased."""

import json

import pytest

from tests.scenarios.backstage import (
    DAY,
    HostClock,
    back_to_today,
    import_into,
    operator,
    set_clocks,
    traces,
)
from tests.scenarios.props import kept, on_slack, shown
from tests.servers.model import Say
from tests.servers.platform import until


@pytest.fixture
def long_ago(platform, monkeypatch):
    """The scenario begins forty days ago."""
    set_clocks(clock := HostClock(monkeypatch), platform, -40 * DAY)
    return clock


def seen(stage):
    return {row.id for row in stage.seen()}


def erased(stage):
    return {row.id for row in stage.seen(erased=True)}


async def ask_about(stage, room, person, posts):
    """Return all that the model is sent when someone asks in a channel, and points at old posts there."""
    stage.model.requests.clear()
    await stage.ask(room, person, "What was said here?")
    for post in posts:
        await stage.ask(room, person, "What about this?", reply_to=post)
        await stage.ask(await stage.platform.thread(post), person, "And here?")
    return "\n".join(request.text for request in stage.model.requests)


async def transcript(stage, room):
    return [
        json.loads(line) for line in (await operator(stage, "threads", "export", room.thread_id)).splitlines()
    ]


async def test_ids_go_after_thirty_days(stage, platform, room, ann, long_ago):
    await stage.start()
    await stage.ask(room, ann, "Hello")
    set_clocks(long_ago, platform, -29 * DAY)
    await stage.ask(room, ann, "Hello again")
    old, _, recent, _ = room.posts

    await back_to_today(stage, long_ago)
    await until(lambda: old.id not in seen(stage))
    [row] = stage.seen(id=recent.id)
    assert row.time == pytest.approx(recent.time, abs=1)


async def test_a_message_whose_id_has_gone_is_not_answered_or_obeyed_again(
    stage, platform, room, ann, long_ago
):
    await stage.start()
    for words in ("I keep honeybees", "!forget", "I brew cider"):
        await stage.ask(room, ann, words)
    old, before = room.posts[::2], shown(platform, room)
    await back_to_today(stage, long_ago)
    await until(lambda: not seen(stage) & {post.id for post in old[1:]})

    for post in old:
        await platform.redeliver(post)
    await stage.ask(room, ann, "Bye")
    assert shown(platform, room) == [*before, "Re: Bye"]
    assert kept(stage, room) == ["I brew cider", "Re: I brew cider", "Bye", "Re: Bye"]


async def test_a_part_of_an_old_answer_is_known_as_long_as_the_answer_is_kept(
    stage, platform, model, room, ann, long_ago
):
    dm = platform.dm(ann)
    await stage.start()
    for place in (room, dm):
        model.will(Say(["zebra " * 800]))
        await stage.ask(place, ann, "Go")
    await stage.ask(dm, ann, "!forget")
    await back_to_today(stage, long_ago)
    await until(lambda: not seen(stage) & {room.posts[0].id, platform.answers(dm)[1].id})

    await platform.delete(platform.answers(room)[1])
    await until(lambda: kept(stage, room) == ["Go"])


async def test_an_undone_exchange_stays_erased_however_old_it_is(stage, room, ann, bob, long_ago):
    await stage.start()
    await stage.ask(room, ann, "I keep honeybees")
    await stage.ask(room, ann, "!undo")
    question, answer, undo, _ = room.posts
    await back_to_today(stage, long_ago)
    await until(lambda: undo.id not in seen(stage))

    assert question.id in erased(stage)
    assert "honeybees" not in await ask_about(stage, room, bob, [question, answer])


@on_slack
async def test_an_undone_exchanges_ids_go_when_retention_passes_it(stage, room, ann, bob, long_ago):
    await stage.start(storage={"retention_days": 35})
    await stage.ask(room, ann, "I keep honeybees")
    await stage.ask(room, ann, "!undo")
    question, answer, *_ = room.posts
    assert question.id in erased(stage)
    await back_to_today(stage, long_ago)
    await until(lambda: not erased(stage))

    assert "honeybees" not in await ask_about(stage, room, bob, [question, answer])


@pytest.mark.slow
@pytest.mark.parametrize("how", ["erasure", "retention"])
async def test_what_is_erased_wholesale_leaves_no_ids_and_does_not_return(
    stage, platform, room, ann, bob, long_ago, how
):
    await stage.start(storage={"retention_days": 30} if how == "retention" else {})
    await platform.say(room, ann, "I like bumblebees", mention=False)
    await stage.ask(room, ann, "I keep honeybees")
    await platform.say(room, ann, "And mason bees", mention=False)
    posts, records = list(room.posts), await transcript(stage, room)
    assert len(records) == 3

    if how == "erasure":
        await stage.ask(platform.dm(ann), ann, "!forget me confirm")
    else:
        await back_to_today(stage, long_ago)
    await until(lambda: not kept(stage, room))
    await stage.settle()
    assert erased(stage) == set()

    assert "Imported 0 messages" in await import_into(stage, room, records)
    assert "bees" not in await ask_about(stage, room, bob, posts)
    assert traces(stage, "honeybees", "bumblebees", "mason") == []
