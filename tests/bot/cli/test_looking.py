"""`threads list`, `show` and `history`, `usage` and `graph`."""

import re

import pytest

from agent.settings import DEFAULT_NAMES
from tests.servers.model import Call
from tests.servers.platform import until

HOSTILE = "[bold red]x[/] :smile: \x1b]0;title\x07\x1b[2J\x9b31m"


@pytest.fixture
async def room(stage, discord):
    """A channel with two exchanges, and the bot still running."""
    await stage.start()
    room, ann = await discord.channel("general"), discord.person("Ann")
    for words in ("first", "second"):
        await stage.ask(room, ann, words)
    return room


def cells(table):
    return [re.split(r"\s{2,}", line.strip()) for line in table.splitlines()]


async def test_threads_are_listed_with_the_last_used_first(threadkeep, stage, room, slack):
    other = await slack.channel("random")
    await stage.ask(other, slack.person("Bob"), "hello")
    listed = (await threadkeep("threads", "list", "--json")).json
    assert [(each["id"], each["name"], each["messages"]) for each in listed] == [
        (other.thread_id, "random", 2),
        (room.thread_id, "general", 4),
    ]
    table = await threadkeep("threads", "list", COLUMNS="20")
    last_use = listed[1]["last_use"][:19].replace("T", " ")
    assert cells(table.out)[2] == [room.thread_id, "general", "open", "4", last_use]


@pytest.mark.slow
async def test_an_earlier_checkpoint_is_opened_by_the_id_in_the_table(threadkeep, stage, room):
    stage.configure(model={"base_url": None, "name": None})
    _, newest, earlier = cells((await threadkeep("threads", "history", room.thread_id, COLUMNS="20")).out)
    now = (await threadkeep("threads", "show", room.thread_id, "--json")).json
    assert (now["checkpoint_id"], now["next"], now["metadata"]["source"]) == (newest[0], [], "loop")
    assert [message["type"] for message in now["messages"]] == ["human", "ai"] * 2

    then = await threadkeep("threads", "show", room.thread_id, "--at", earlier[0])
    assert ("Re: first" in then.out, "second" in then.out) == (True, False)
    assert "threads history" in (await threadkeep("threads", "show", room.thread_id, "--at=gone")).refusal
    listed = (await threadkeep("threads", "history", room.thread_id, "--json")).json
    assert [each["messages"] for each in listed] == [4, 2]


async def test_the_summary_and_tool_calls_are_shown(threadkeep, stage, model, discord):
    await stage.start(conversation={"window_tokens": 300})
    room, ann = await discord.channel("general"), discord.person("Ann")
    await stage.ask(room, ann, "long " * 300)
    await until(lambda: model.summaries)
    model.will(Call("nonesuch", {"city": "Oslo"}))
    await stage.ask(room, ann, "weather?")
    shown = (await threadkeep("threads", "show", room.thread_id)).out
    assert "summary\n    A summary.\n" in shown
    assert 'calls nonesuch {"city": "Oslo"}' in shown


@pytest.mark.slow
async def test_a_forgotten_thread_shows_as_empty_and_is_listed_only_in_json(threadkeep, stage, discord, room):
    assert (await threadkeep("threads", "forget", room.thread_id)).status == 0
    assert (await threadkeep("threads", "show", room.thread_id, "--json")).json["messages"] == []
    assert "no checkpoints" in (await threadkeep("threads", "history", room.thread_id)).out
    assert room.thread_id not in (await threadkeep("threads", "list")).out
    [listed] = (await threadkeep("threads", "list", "--json")).json
    assert (listed["id"], listed["messages"], listed["forgotten"] is True) == (room.thread_id, 0, True)
    await stage.ask(room, discord.person("Bob"), "third")
    assert room.thread_id in (await threadkeep("threads", "list")).out


async def test_what_people_wrote_stays_text_on_a_terminal(threadkeep, stage, model, discord):
    await stage.start()
    room = await discord.channel(HOSTILE)
    model.will(HOSTILE)
    await stage.ask(room, discord.person(HOSTILE), HOSTILE)
    thread = room.thread_id
    for command in (
        ["threads", "list"],
        ["threads", "show", thread],
        ["threads", "history", thread],
        ["usage"],
    ):
        with threadkeep.terminal(*command) as terminal:
            assert await terminal.status() == 0
            assert "[bold red]x[/] :smile:" in terminal.screen
            assert not re.search("[\x1b\x07\x9b]", re.sub("\x1b\\[[01]m", "", terminal.screen))


async def test_usage_adds_up_and_is_priced_by_the_providers_name(threadkeep, stage):
    stage.configure(models={"smart": {"name": "big-1", "price": {"input": 2, "output": 10}}})
    stage.add_usage(
        "2020-01-01", "discord:1", "discord:9:8", "big-1", input_tokens=10**6, output_tokens=10**5
    )
    stage.add_usage("2020-01-02", "discord:2", "discord:9:8", "big-1", input_tokens=500_000)
    stage.add_usage("2020-01-02", "discord:2", "discord:9:7", "loopback", input_tokens=7, output_tokens=3)
    report = (await threadkeep("usage", "--json")).json
    assert [(row["day"], row["cost"]) for row in report["day"]] == [("2020-01-01", 3), ("2020-01-02", 1)]
    assert [row["input_tokens"] for row in report["person"]] == [1_000_000, 500_007]
    assert [(row["place"], row["cost"]) for row in report["place"]] == [
        ("discord:9:8", 4),
        ("discord:9:7", None),
    ]
    assert report["total"] == {
        "input_tokens": 1_500_007,
        "output_tokens": 100_003,
        "cached_tokens": 0,
        "reasoning_tokens": 0,
        "cost": 4,
    }

    table = (await threadkeep("usage", "--by=model")).out
    assert cells(table)[1:3] == [
        ["big-1", "1,500,000", "100,000", "0", "0", "4.0000"],
        ["loopback", "7", "3", "0", "0", "-"],
    ]
    assert "No cost is counted for loopback" in table
    assert "No tokens" in (await threadkeep("usage", "--days=7")).out


@pytest.mark.parametrize(("own_prices", "cost"), [({}, 3), ({"cached_input": 0, "reasoning": 20}, 2.2)])
async def test_cached_and_reasoning_tokens_are_shown_and_priced(threadkeep, stage, own_prices, cost):
    price = {"input": 2, "output": 10, **own_prices}
    stage.configure(models={"smart": {"provider": "anthropic", "price": price}})
    tokens = {"input_tokens": 1_000_000, "output_tokens": 100_000}
    of_those = {"cached_tokens": 600_000, "reasoning_tokens": 40_000}
    stage.add_usage(
        "2020-01-01", "discord:1", "discord:9:8", DEFAULT_NAMES["anthropic"], **tokens, **of_those
    )
    total = (await threadkeep("usage", "--json")).json["total"]
    assert (total["cached_tokens"], total["reasoning_tokens"], total["cost"]) == (600_000, 40_000, cost)
    heading, shown = cells((await threadkeep("usage", "--by=model")).out)[:2]
    assert (heading[3:5], shown[3:5]) == (["CACHED TOKENS", "REASONING TOKENS"], ["600,000", "40,000"])


async def test_usage_names_people_and_places_and_prices_an_unnamed_model(threadkeep, stage, room):
    stage.configure(model={"name": None, "price": {"input": 0, "output": 1e6}})
    report = (await threadkeep("usage", "--days=2", "--json")).json
    assert (report["person"][0]["name"], report["place"][0]["name"]) == ("Ann", "general")
    assert report["total"]["cost"] == report["total"]["output_tokens"] == 4


async def test_the_graph_is_mermaid(threadkeep):
    drawing = (await threadkeep("graph")).out
    assert all(line in drawing for line in ("graph TD;", "chatbot -.-> tools;", "tools --> chatbot;"))
    nodes = (await threadkeep("graph", "--json")).json["nodes"]
    assert [node["id"] for node in nodes] == ["__start__", "chatbot", "tools", "__end__"]


@pytest.mark.slow
async def test_reading_makes_no_database(threadkeep, stage, model):
    for command in ("threads list", "usage", "graph", "users export discord:1"):
        assert (await threadkeep(*command.split())).status == 0
    for command in ("show", "history", "export", "forget"):
        assert "threads list" in (await threadkeep("threads", command, "discord:1:2")).refusal
    assert [path.name for path in stage.folder.iterdir()] == ["config.yaml"]
    assert not model.requests
