"""What did I miss? `read_channel(where="all")` reads every archived channel that may be heard."""

import re

import pytest

from agent.prompt.tokens import count
from agent.tools.history import CHANNELS_LEFT_OUT, NO_ARCHIVES, NOTHING_SAID
from tests.scenarios.archiving import NO_CATCHING_UP, called, day_of, start, talk
from tests.scenarios.props import on_discord, on_slack, shown, wordy
from tests.scenarios.test_archive_finding import link_to
from tests.scenarios.test_tasks import run_now
from tests.servers.model import Call


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr("adapters.budget.ReadBudget._wait", lambda _: 0)


async def missed(stage, room, person, **times):
    return await called(stage, room, person, "read_channel", where="all", **times)


async def teams(stage, person, total):
    """Channels with one message each, which is returned."""
    channels = [await stage.platform.channel(f"team-{n:02}") for n in range(total)]
    return [await talk(stage, one, person, f"News of {one.name}", days_ago=3) for one in channels]


def citing(words):
    """The model cites the passage that holds these words."""
    return lambda request: "See " + re.findall(r"(?m)^> (\[\d+\])", request.results[0].split(words)[0])[-1]


@pytest.mark.slow
async def test_what_did_i_miss_on_holiday_gives_all_that_may_be_heard_with_sources(
    stage, platform, model, ann, bob, lounge
):
    news = await teams(stage, bob, 15)
    board, quiet = await platform.channel("board", private=True), await platform.channel("quiet")
    await talk(stage, board, bob, f"{platform.mention(ann)} we are selling up", days_ago=2)
    await talk(stage, quiet, bob, "Before the holiday", days_ago=20)
    await talk(stage, lounge, bob, "Not archived", days_ago=2)
    await start(stage, board, quiet, *(post.room for post in news))

    model.will(Call("read_channel", {"where": "all", "since": day_of(news[0])}), citing("News of team-07"))
    answer = await stage.ask(lounge, ann, "What did I miss on holiday?")
    [result] = model.requests[-1].results
    assert re.findall(r"News of (\S+)", result) == [post.room.name for post in news]
    assert "#quiet, #team-00, #team-01" in result
    assert not re.search("board|selling|Before the|Not archived|left out", result + answer)
    assert (answer.count("http"), link_to(platform, news[7]) in answer) == (1, True)
    assert "Before the holiday" not in await missed(stage, lounge, ann)
    assert "Before the holiday" in await missed(stage, lounge, ann, since="2000-01-01")


async def test_mentions_come_first_and_a_busy_channel_gets_only_what_the_others_leave(
    stage, platform, model, ann, bob, general, lounge
):
    news = await teams(stage, bob, 2)
    root = await talk(stage, general, bob, "The budget for next year", days_ago=30)
    thread = await platform.thread(root)
    asking = await talk(stage, thread, bob, f"{platform.mention(ann)} please sign it", days_ago=6)
    await talk(stage, general, bob, f"Thanks {platform.mention(platform.person('Annabel'))}", days_ago=5)
    for n in range(70):
        await talk(stage, general, bob, f"Alert {n}\nfired", days_ago=1 - n / 1000)
    await talk(stage, news[0].room, bob, wordy("A long one", 300), days_ago=2)
    await start(stage, general, *(post.room for post in news), memory={"read_tokens": 1200})

    model.will(Call("read_channel", {"where": "all"}), citing("please sign it"))
    answer = await stage.ask(lounge, ann, "What did I miss?")
    [result] = model.requests[-1].results
    order = ["The budget for", "@Ann please sign it", "Alert 69", "News of team-00", "News of team-01"]
    assert sorted(order, key=result.index) == order
    alerts = [int(n) for n in re.findall(r"Alert (\d+)", result)]
    assert alerts == list(range(70 - len(alerts), 70))
    assert 1000 < count(result) <= 1200
    assert "Annabel" not in result
    assert re.findall(r"(#\S+) \(cut at", result) == ["#general"]
    assert "left out older messages in `#general`." in answer
    assert link_to(platform, asking) in answer


async def test_a_dm_hears_what_its_person_can_read(stage, platform, ann, bob, general):
    board = await platform.channel("board", private=True)
    await talk(stage, general, bob, "We shipped the kettle", days_ago=2)
    await talk(stage, board, bob, "We are selling up", days_ago=2)
    await start(stage, general, board)
    result = await missed(stage, platform.dm(ann), ann)
    assert ("kettle" in result, "selling" in result, "board" in result) == (True, False, False)


@pytest.mark.slow
@on_discord
async def test_no_archive_a_quiet_week_and_a_channel_called_all(stage, platform, ann, bob, general):
    board, everyone = await platform.channel("board", private=True), await platform.channel("all")
    await talk(stage, board, bob, "We are selling up", days_ago=2)
    await start(stage, board)
    assert NO_ARCHIVES in await missed(stage, general, ann)

    await start(stage, board, general)
    await stage.ask(general, ann, "!forget")  # takes her first question out of the archive
    assert NOTHING_SAID in await missed(stage, general, ann)

    await talk(stage, everyone, bob, "The office is closed", days_ago=1)
    await talk(stage, general, bob, "We shipped the kettle")
    await start(stage, board, general, everyone)
    for where, expected in (("ALL", ["closed", "kettle"]), ("#all", ["closed"])):
        result = await called(stage, general, ann, "read_channel", where=where)
        assert re.findall("closed|kettle", result) == expected


@pytest.mark.slow
@on_slack
async def test_of_many_channels_few_are_looked_up_and_hidden_ones_leave_no_sign(
    stage, platform, ann, bob, lounge, monkeypatch
):
    news, board = await teams(stage, bob, 8), await platform.channel("board", private=True)
    for text in ("We are selling up", f"{platform.mention(ann)} tell nobody"):
        await talk(stage, board, bob, text, days_ago=2)
    await talk(stage, news[7].room, bob, f"Over to {platform.mention(ann)}", days_ago=2)
    await talk(stage, news[5].room, bob, "And more", days_ago=2)
    await start(stage, board, *(post.room for post in news), limits=NO_CATCHING_UP)
    monkeypatch.setattr("bot.archive.digest.MOST_CHANNELS", 2)
    await stage.ask(lounge, ann, "Hello")
    before = platform.calls.count("conversations.info")
    result = await missed(stage, lounge, ann)
    assert re.findall(r"News of (\S+)", result) == ["team-05", "team-07"]
    assert platform.calls.count("conversations.info") - before <= 5  # these, one more, #board and #lounge
    assert (CHANNELS_LEFT_OUT in result, CHANNELS_LEFT_OUT in shown(platform, lounge)[-1]) == (True, True)

    monkeypatch.setattr("bot.archive.digest.MOST_CHANNELS", 8)
    assert "left out" not in await missed(stage, lounge, ann)


@on_slack
async def test_a_rate_limit_is_not_taken_for_a_quiet_week(stage, platform, ann, bob, lounge, monkeypatch):
    news = await teams(stage, bob, 3)
    await start(stage, *(post.room for post in news), limits=NO_CATCHING_UP)
    await called(stage, lounge, ann, "read_channel", where="team-00")
    monkeypatch.setattr("bot.archive.digest.LOOK_UP_SECONDS", 0.5)
    platform.limit("conversations.info", 0)
    result = await missed(stage, lounge, ann)
    assert (re.findall(r"News of (\S+)", result), CHANNELS_LEFT_OUT in result) == (["team-00"], True)


@on_slack
async def test_a_scheduled_digest_cites_its_sources(stage, platform, model, ann, bob, lounge):
    news = await teams(stage, bob, 2)
    await talk(stage, news[1].room, bob, f"Over to {platform.mention(ann)}", days_ago=2)
    await start(stage, *(post.room for post in news))
    await called(stage, lounge, ann, "set_task", instructions="Sum up the week", when="0 9 * * 1")
    await run_now(stage, Call("read_channel", {"where": "all"}), citing("News of team-00"))
    [result] = model.requests[-1].results
    assert result.index("Over to @Ann") < result.index("News of")
    assert link_to(platform, news[0]) in shown(platform, lounge)[-1]
