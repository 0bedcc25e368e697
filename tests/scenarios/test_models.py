"""Finding the model, retrying it, and falling back to another."""

import pytest

from bot.errors import SetupError
from tests.scenarios.props import kept, logged, on_slack, slow
from tests.servers.model import Fail, ModelServer, Say

pytestmark = [on_slack, pytest.mark.usefixtures("short_pauses")]


@pytest.fixture
async def spare():
    async with ModelServer() as server:
        server.respond = "The spare answers."
        yield server


async def test_a_servers_only_model_is_found(stage, model, room, ann):
    model.models = ["llama3.2"]
    await stage.start(model={"name": None})
    assert await stage.ask(room, ann, "Hello") == "Re: Hello"
    assert model.requests[0].body["model"] == "llama3.2"


async def test_a_servers_several_models_are_listed(stage, model):
    model.models = ["qwen3", "llama3.2"]
    with pytest.raises(SetupError, match=r"model\.name .*llama3\.2, qwen3"):
        await stage.start(model={"name": None})


async def test_the_key_and_the_address_can_come_from_the_environment(stage, model, room, ann):
    model.key = "sk-right"
    stage.env |= {"OPENAI_API_KEY": "sk-right", "OPENAI_BASE_URL": model.url}
    await stage.start(model={"base_url": None})
    assert await stage.ask(room, ann, "Hello") == "Re: Hello"


async def test_a_wrong_key_is_named_but_not_shown(stage, model, room, ann, logs):
    model.key, stage.env["OPENAI_API_KEY"] = "sk-right", "sk-hunter2"
    await stage.start()
    answer = await stage.ask(room, ann, "Hello")
    assert "check OPENAI_API_KEY" in answer
    assert "hunter2" not in answer + str(logs)


async def test_an_unreachable_model_is_named_and_the_bot_runs_on(stage, room, ann):
    async with ModelServer() as gone:
        url = gone.url
    await stage.start(model={"base_url": url, "name": None})
    assert "cannot reach the model" in await stage.ask(room, ann, "Hello")
    assert "Commands" in await stage.ask(room, ann, "!help")


async def test_a_model_that_rejects_tools_is_asked_without_them_from_then_on(stage, model, room, ann):
    model.respond = lambda request: Fail(400, "gemma3 does not support tools") if request.tools else "Hi."
    await stage.start()
    assert await stage.ask(room, ann, "Hello") == "Hi."
    assert await stage.ask(room, ann, "Again") == "Hi."
    assert [bool(request.tools) for request in model.requests] == [True, False, False]


async def test_one_garbled_tool_call_does_not_cost_the_tools(stage, model, room, ann):
    await stage.start()
    model.will(
        Fail(400, "Failed to call a function. See 'failed_generation' for details.", "tool_use_failed")
    )
    assert await stage.ask(room, ann, "Hello") == "Re: Hello"
    await stage.ask(room, ann, "Again")
    assert model.requests[-1].tools


async def test_a_busy_or_failing_model_is_tried_again(stage, model, room, ann):
    await stage.start()
    model.will(Fail(429, headers={"Retry-After": "0.01"}), Fail(503))
    assert await stage.ask(room, ann, "Hello") == "Re: Hello"
    assert kept(stage, room) == ["Hello", "Re: Hello"]


async def test_when_the_tries_run_out_the_person_is_told_and_the_thread_goes_on(stage, model, room, ann):
    await stage.start(model={"retries": 1})
    model.will(Fail(500, "zebra"), Fail(500, "zebra"))
    answer = await stage.ask(room, ann, "I keep bees")
    assert "HTTP 500" in answer
    assert "zebra" not in answer

    assert await stage.ask(room, ann, "Hello?") == "Re: Hello?"
    assert "I keep bees" in model.requests[-1].text
    assert "HTTP 500" not in model.requests[-1].text


async def test_a_timeout_is_retried_and_then_told(stage, model, room, ann, logs):
    model.respond = slow("Never sent")
    await stage.start(model={"timeout": 0.05, "retries": 1})
    assert "did not answer in time" in await stage.ask(room, ann, "Hello")
    assert [entry["retries"] for entry in logged(logs, "model_failed")] == [0, 1]


@pytest.mark.parametrize("status", [429, 503])
async def test_the_fallback_answers_when_the_tries_run_out(stage, model, spare, room, ann, status):
    stage.env["OPENAI_API_KEY"] = "sk-main"
    await stage.start(model={"fallback": {"base_url": spare.url}})
    model.will(*[Fail(status)] * 3)
    assert await stage.ask(room, ann, "Hello") == "The spare answers."
    assert len(model.requests) == 3
    assert "sk-main" not in spare.requests[0].headers["Authorization"]
    assert await stage.ask(room, ann, "Again") == "Re: Again"


async def test_the_fallback_replaces_an_answer_that_stalled(stage, model, spare, room, ann):
    model.respond = slow("Half way", after=1)
    await stage.start(model={"timeout": 0.5, "retries": 0, "fallback": {"base_url": spare.url}})
    assert await stage.ask(room, ann, "Hello") == "The spare answers."


async def test_a_fallback_can_be_another_model_on_the_same_server(stage, model, room, ann):
    model.respond = lambda request: Say("Small talk.") if request.body["model"] == "small" else Fail(500)
    await stage.start(model={"fallback": "small"})
    assert await stage.ask(room, ann, "Hello") == "Small talk."
