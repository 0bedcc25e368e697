"""`!why`: what an answer was given, as far as it may be heard where that is asked."""

import json

import pytest

from tests.scenarios.archiving import start, talk
from tests.scenarios.backstage import operator
from tests.scenarios.props import begin_turn, on_discord
from tests.servers.model import Call
from tests.servers.platform import until


async def answered(stage, ann, bob, general, lounge):
    post = await talk(stage, general, bob, "The pricing is twelve euros", days_ago=3)
    await start(stage, general)
    await stage.ask(lounge, ann, "!remember I am vegan")
    stage.model.will(Call("current_time", {"timezone": "UTC"}), "Twelve.")
    await stage.ask(lounge, ann, "What is the pricing?")
    return post


@pytest.mark.slow
async def test_it_shows_the_model_passages_facts_tools_and_tokens(stage, ann, bob, general, lounge):
    await answered(stage, ann, bob, general, lounge)
    [tokens] = [row.input_tokens for row in stage.usage()]
    why = await stage.ask(lounge, ann, "!why")
    assert all(
        part in why
        for part in ("loopback", f"{tokens:,} tokens in", "current_time", "I am vegan", "#general", "http")
    )
    to_others = await stage.ask(lounge, bob, "!why")
    assert ("#general" in to_others, "vegan" in to_others) == (True, False)
    assert "no such answer" in await stage.ask(general, ann, "!why")

    state = json.loads(await operator(stage, "threads", "show", lounge.thread_id, "--json"))
    record = state["messages"][-1]["why"]
    assert (record["model"], record["tools"], record["input_tokens"]) == (
        "loopback",
        ["current_time"],
        tokens,
    )
    assert [one["source"] for one in record["excerpts"]] == ["#general"]
    printed = await operator(stage, "threads", "show", lounge.thread_id)
    assert all(part in printed for part in ("fact 1: I am vegan", "passage: #general  https://"))


async def test_what_is_erased_since_is_gone_from_it(stage, platform, ann, bob, general, lounge):
    await platform.delete(await answered(stage, ann, bob, general, lounge))
    await stage.ask(general, ann, "!status")
    await stage.ask(lounge, ann, "!memory delete 1")
    why = await stage.ask(lounge, ann, "!why")
    assert not any(part in why for part in ("#general", "vegan"))
    assert not any("vegan" in str(row.extra) or "euros" in str(row.extra) for row in stage.messages())


async def test_a_source_that_has_been_closed_since_looks_like_none(
    stage, platform, ann, bob, general, lounge
):
    await answered(stage, ann, bob, general, lounge)
    await platform.make_private(general)
    await stage.restart()
    assert "can be shown here: none" in await stage.ask(lounge, ann, "!why")


async def test_a_reply_picks_an_earlier_answer(stage, platform, ann, bob, general, lounge):
    await answered(stage, ann, bob, general, lounge)
    earlier = platform.answers(lounge)[-1]
    await stage.ask(lounge, ann, "Thanks")
    assert "Tools called: none" in await stage.ask(lounge, ann, "!why")
    assert "current_time" in await stage.ask(lounge, ann, "!why", reply_to=earlier)


@pytest.mark.slow
async def test_sources_outlast_a_new_index_and_say_when_they_have_changed(stage, ann, general):
    page = stage.folder / "handbook/staff.md"
    page.parent.mkdir()
    page.write_text("## Holidays\n\nEveryone gets thirty days.\n\n## Expenses\n\nKeep your receipts.\n")
    stage.configure(knowledge={"handbook": {"path": "handbook"}})
    await operator(stage, "index")
    await stage.start()
    stage.model.will("Thirty [1].")
    await stage.ask(general, ann, "How many days of holidays?")

    async def listed_after(old, new):
        page.write_text(page.read_text().replace(old, new))
        await operator(stage, "index")
        return (await stage.ask(general, ann, "!why")).splitlines()[-1]

    assert (await listed_after("receipts", "bills")).endswith("Holidays, cited")
    assert (await listed_after("thirty", "twenty-five")).endswith("Holidays, cited, which has changed since")


@on_discord
async def test_an_answer_that_a_replay_delivers_keeps_its_sources(
    stage, ann, bob, general, lounge, sqlite_only
):
    await talk(stage, general, bob, "The pricing is twelve euros", days_ago=3)
    await start(stage, general)
    stage.sql("CREATE TRIGGER fail BEFORE INSERT ON history BEGIN SELECT RAISE(ABORT, 'no'); END")
    await begin_turn(stage, lounge, ann, "What is the pricing?", "Twelve [1].")
    await until(lambda: any(job.not_before for job in stage.jobs()))
    stage.sql("DROP TRIGGER fail")
    await stage.settle()
    assert len(stage.model.requests) == 1
    assert "[1] [#general" in await stage.ask(lounge, ann, "!why")
