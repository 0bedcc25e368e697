"""The embedded model cannot cite, so the bot does. A scripted server stands in for the model's process."""

import asyncio
from contextlib import nullcontext

import pytest

from agent.models.local import server
from tests.scenarios.archiving import day_of, start, talk
from tests.scenarios.props import on_discord
from tests.servers.platform import until

pytestmark = on_discord

EMBEDDED = {"base_url": None}


@pytest.fixture(autouse=True)
def scripted_process(monkeypatch, model):
    endpoint = server.Endpoint(model.url, "any", "small", lambda: asyncio.sleep(0))
    monkeypatch.setattr(server, "serve", lambda _: nullcontext(endpoint))


@pytest.mark.parametrize("price", ["11", "8"])
async def test_the_source_that_the_answer_repeats_is_named_and_takes_the_answer_with_it(
    stage, platform, model, ann, bob, general, lounge, price
):
    posts = {
        "8": await talk(stage, general, bob, "The day pass currently costs 8 euros", days_ago=30),
        "11": await talk(stage, general, bob, "From now on the day pass is 11 euros", days_ago=3),
    }
    await start(stage, general, model=EMBEDDED)
    model.will(f"The day pass currently costs {price} euros.")
    answer = await stage.ask(lounge, ann, "What does the day pass cost in euros?")
    assert all(post.text in model.requests[-1].last for post in posts.values())
    assert f"Best match: [#general, {day_of(posts[price])}]" in answer

    assert stage.messages(kind="answer")
    await platform.delete(posts[price])
    await until(lambda: not stage.messages(kind="answer"))


async def test_nothing_is_named_when_nothing_was_recalled(stage, model, ann, general, lounge):
    await start(stage, general, model=EMBEDDED)
    model.will("Paris.")
    assert await stage.ask(lounge, ann, "What is the capital of France?") == "Paris."
