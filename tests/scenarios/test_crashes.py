"""The process is stopped or killed, and every turn still ends with one whole answer."""

import asyncio
import signal

import pytest

from tests.scenarios.props import begin_turn, kept, on_slack, shown, slow
from tests.servers.discord import DiscordServer
from tests.servers.model import Call
from tests.servers.platform import until
from tests.servers.slack import SlackServer

# In a trigger, this holds the bot at one write until it is killed.
FOR_EVER = (
    "SELECT count(*) FROM (WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x FROM n) SELECT x FROM n)"
)
STALLING_TOOL = '''
import asyncio
from pathlib import Path

from langchain_core.tools import tool


@tool
async def stall(mark: str) -> str:
    """Never returns."""
    Path(mark).touch()
    await asyncio.Event().wait()
'''


@pytest.mark.slow
async def test_turns_killed_at_the_model_or_in_a_tool_are_answered_afresh(both, model, sqlite_only):
    (both.folder / "stalling.py").write_text(STALLING_TOOL)
    both.configure(tools={"own": ["stalling:stall"], "trusted": ["stall"]})
    process, places = await both.spawn(), []
    for platform in both.platforms:
        ann = platform.person("Ann")
        rooms = [await platform.channel(name) for name in ("silent", "half", "long", "tool", "result")]
        places += [(platform, room, ann) for room in rooms]
        silent, half, long, tool, result = rooms

        await begin_turn(both, silent, ann, "one", slow("Never sent"))
        await begin_turn(both, half, ann, "one", slow("Half written", after=1))
        await begin_turn(both, long, ann, "one", slow(["word " * 1000, "more"], after=1))
        await begin_turn(both, tool, ann, "one", Call("stall", {"mark": platform.name}))
        await until((both.folder / platform.name).exists)
        model.will(Call("current_time", {"timezone": "UTC"}), slow("Never sent"))
        await platform.say(result, ann, "one")
        await until(lambda: not model.script)
        await until(lambda p=platform, a=half, b=long: shown(p, a) and len(shown(p, b)) > 1)
    for platform, room, ann in places:
        await both.heard(await platform.say(room, ann, "two"))
    drafts = [platform.answers(room)[0] for platform, room, _ in places if room.name == "half"]

    await process.kill()
    await both.start(tools={"own": [], "trusted": []})
    await both.settle()
    for platform, room, _ in places:
        assert shown(platform, room) == ["Re: one", "Re: two"], room.name
        assert kept(both, room) == ["one", "Re: one", "two", "Re: two"]
    assert [draft.text for draft in drafts] == ["Re: one"] * 2


@pytest.mark.slow
@pytest.mark.usefixtures("short_pauses")
@pytest.mark.parametrize(
    ("platform", "moment"),
    [
        (DiscordServer, "after the checkpoint"),
        (SlackServer, "after the history"),
        (DiscordServer, "after the send"),
        (SlackServer, "after the send"),
    ],
    indirect=["platform"],
)
async def test_a_turn_killed_with_its_answer_saved_only_delivers_it(
    stage, platform, model, room, ann, moment, sqlite_only
):
    process = await stage.spawn()
    if moment == "after the checkpoint":
        stage.sql(f"CREATE TRIGGER stall BEFORE INSERT ON history BEGIN {FOR_EVER}; END")
        reached = stage.checkpoints
    elif moment == "after the history":
        platform.fail("post", 503, times=8)
        reached = lambda: kept(stage, room)  # noqa: E731
    else:
        stage.sql(f"CREATE TRIGGER stall BEFORE DELETE ON inbox BEGIN {FOR_EVER}; END")
        reached = lambda: kept(stage, room) and shown(platform, room) == ["The first answer"]  # noqa: E731
    await begin_turn(stage, room, ann, "one", "The first answer")
    await until(reached)
    await process.kill()
    stage.sql("DROP TRIGGER IF EXISTS stall")
    assert stage.jobs()

    await stage.start()
    await stage.ask(room, ann, "two")
    assert shown(platform, room) == ["The first answer", "Re: two"]
    assert "Model: loopback" in await stage.ask(room, ann, "!why", reply_to=platform.answers(room)[0])
    assert kept(stage, room) == ["one", "The first answer", "two", "Re: two"]
    assert [request.question for request in model.requests] == ["one", "two"]
    assert model.requests[-1].text.count("The first answer") == 1


@pytest.mark.slow
@on_slack
@pytest.mark.timeout(300)
async def test_a_turn_that_keeps_killing_the_process_runs_alone_and_is_then_set_aside(
    stage, platform, model, room, ann, bob, sqlite_only
):
    def asked(words):
        return sum(request.question == words for request in model.requests)

    model.respond = lambda request: slow("Half way", after=1) if request.question == "Poison" else "Fine."
    process = await stage.spawn()
    await platform.say(room, ann, "Poison")
    await until(lambda: shown(platform, room))
    for deaths in range(1, 5):
        await process.kill()
        await until(lambda: not platform.connections)
        process = await stage.spawn()
        await until(lambda deaths=deaths: asked("Poison") > deaths)
        if deaths == 1:
            await platform.say(platform.dm(bob), bob, "Beside it")
            await until(lambda: shown(platform, platform.dm(bob)))
            await until(lambda: len(stage.jobs()) == 1)

    other = await platform.channel("other")
    await stage.heard(await platform.say(other, bob, "Behind it"))
    await platform.say(platform.dm(bob), bob, "!help")
    await until(lambda: len(shown(platform, platform.dm(bob))) == 2)
    assert not asked("Behind it")

    await process.kill()
    await stage.start()
    await stage.settle()
    [notice] = shown(platform, room)
    assert "set it aside" in notice
    assert asked("Poison") == 5
    assert shown(platform, other) == ["Fine."]
    assert await stage.ask(room, ann, "Hello") == "Fine."
    assert "Poison" not in model.requests[-1].text


@pytest.mark.slow
@pytest.mark.parametrize(
    "how",
    [pytest.param(signal.SIGTERM, marks=pytest.mark.fresh_interpreter), signal.SIGINT],
    ids=["SIGTERM", "Ctrl-C"],
)
async def test_a_signal_lets_the_turns_under_way_finish_and_keeps_the_rest(both, model, how):
    process, answer, places = await both.spawn(), slow("Re: one"), []
    for platform in both.platforms:
        room, ann = await platform.channel("general"), platform.person("Ann")
        await begin_turn(both, room, ann, "one", answer)
        await both.heard(await platform.say(room, ann, "two"))
        places.append((platform, room))

    stopping = asyncio.create_task(process.stop(how))
    await until(lambda: not any(platform.connections for platform in both.platforms))
    answer.gate.set()
    assert await stopping == 0
    assert "Traceback" not in process.log
    assert [shown(*place)[0] for place in places] == ["Re: one"] * 2

    await both.start()
    await both.settle()
    assert [shown(*place) for place in places] == [["Re: one", "Re: two"]] * 2
    assert len(model.requests) == 4


@pytest.mark.slow
async def test_a_turn_that_outlasts_the_grace_is_cancelled_and_counts_as_no_crash(
    stage, platform, model, room, ann, monkeypatch
):
    monkeypatch.setattr("bot.app.serve.GRACE_SECONDS", 0)
    await stage.start()
    model.will(*[slow("Half way", after=1)] * 6)
    await platform.say(room, ann, "Hello")
    [draft] = await until(lambda: platform.answers(room))
    for tries in range(1, 7):
        await until(lambda tries=tries: len(model.requests) == tries)
        await stage.restart()
    await stage.settle()
    assert platform.answers(room) == [draft]
    assert draft.text == "Re: Hello"
