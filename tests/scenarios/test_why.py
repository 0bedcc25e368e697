"""`!why`: what an answer was given, as far as it may be heard where that is asked."""

import json

from tests.scenarios.archiving import start, talk
from tests.scenarios.backstage import operator
from tests.servers.model import Call


async def answered(stage, ann, bob, general, lounge):
    post = await talk(stage, general, bob, "The pricing is twelve euros", days_ago=3)
    await start(stage, general)
    await stage.ask(lounge, ann, "!remember I am vegan")
    stage.model.will(Call("current_time", {"timezone": "UTC"}), "Twelve.")
    await stage.ask(lounge, ann, "What is the pricing?")
    return post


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
