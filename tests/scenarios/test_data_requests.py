"""Export and erasure at their edges: titles, odd ids and keys that match nobody."""

import json

import pytest

from tests.scenarios.backstage import import_into, operator, traces
from tests.scenarios.props import on_discord, on_slack
from tests.servers.discord.world import FORUM


def name_of(stage, room):
    return stage.threads(id=room.thread_id)[0].name


@on_discord
@pytest.mark.parametrize("asked", [True, False], ids=["she asked there", "the bot never saw it"])
async def test_an_erased_persons_forum_title_does_not_come_back(stage, platform, model, ann, bob, asked):
    forum, call = await platform.channel("help", kind=FORUM), platform.mention(platform.me)
    await stage.start()
    hers = await platform.forum_post(forum, ann, "My honeybees swarm", f"{call} Why?" if asked else "Why?")
    his = await stage.heard(await platform.forum_post(forum, bob, "My cider is sour", f"{call} Why?"))
    await stage.settle()
    assert bool(traces(stage, "honeybees")) == asked
    await stage.ask(platform.dm(ann), ann, "!forget me confirm")

    for post in (hers, his):
        assert await stage.ask(post.room, bob, "Any news?") == "Re: Any news?"
    assert "honeybees" not in name_of(stage, hers.room)
    assert "cider" in name_of(stage, his.room)
    assert not traces(stage, "honeybees")


@on_slack
async def test_an_imported_id_with_a_lone_surrogate_breaks_no_export(stage, platform, room, ann):
    record = {"id": "a\ud800", "time": "2020-01-01T09:00:00Z", "author": "Ann", "text": "I keep honeybees"}
    await stage.start()
    await import_into(stage, room, [record | {"person": ann.key}])

    assert await stage.ask(room, ann, "!export") == "I have sent you the file in private."
    [file] = platform.answers(platform.dm(ann))[-1].files
    for exported in (file.content.decode(), await operator(stage, "users", "export", ann.key)):
        assert [message["text"] for message in json.loads(exported)["messages"]] == ["I keep honeybees"]


async def test_erasing_an_unknown_key_says_so_and_is_recorded_all_the_same(desk):
    printed = await operator(desk, "users", "erase", "discord:404")
    assert "held nothing" in printed
    assert "Erased" not in printed
    assert [person.key for person in desk.people(erased=True)] == ["discord:404"]
