"""Finding the model, retrying it, and falling back to another."""

import pytest
import yaml

from bot.app.models import fallbacks_of
from bot.config.load import load
from bot.errors import SetupError
from tests.scenarios.props import kept, logged, on_slack, slow, wordy
from tests.servers.model import Fail, ModelServer, Say
from tests.servers.platform import until
from tests.servers.postgres import free_port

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


async def test_a_dm_on_a_private_server_that_is_down_does_not_go_to_the_hosted_fallback(
    stage, platform, model, spare, ann
):
    local = {"base_url": f"http://127.0.0.1:{free_port()}/v1", "name": "llama", "retries": 0}
    await stage.start(
        model={"fallback": {"base_url": spare.url}},
        models={"local": local},
        places={"dm": {"model": "local"}},
    )
    assert "reach" in await stage.ask(platform.dm(ann), ann, "I have asthma")
    assert model.requests == spare.requests == []


async def test_nor_does_its_summary(stage, platform, model, spare, ann, logs):
    spare.summarise = lambda _: Fail(503)
    await stage.start(
        model={"fallback": "small"},
        models={"local": {"base_url": spare.url, "retries": 0}},
        places={"dm": {"model": "local"}},
        conversation={"window_tokens": 200},
    )
    for _ in range(4):
        await stage.ask(platform.dm(ann), ann, wordy("I have asthma"))
    await until(lambda: logged(logs, "summary_failed"))
    assert model.requests == model.summaries == []


async def test_a_private_models_own_fallback_is_on_its_server_and_gets_no_key(
    stage, platform, model, spare, ann
):
    stage.env["OPENAI_API_KEY"] = "sk-main"
    spare.respond = lambda request: Say("Small talk.") if request.body["model"] == "small" else Fail(500)
    local = {"base_url": spare.url, "retries": 0, "fallback": "small"}
    await stage.start(models={"local": local}, places={"dm": {"model": "local"}})
    assert await stage.ask(platform.dm(ann), ann, "Hello") == "Small talk."
    assert model.requests == []
    assert "sk-main" not in spare.requests[-1].headers["Authorization"]


async def test_models_that_stand_behind_each_other_are_each_asked_once(stage, model, spare, room, ann):
    model.respond = spare.respond = Fail(503)
    await stage.start(
        model={"retries": 0, "fallback": "home"},
        models={"home": {"base_url": spare.url, "retries": 0, "fallback": "default"}},
    )
    assert "503" in await stage.ask(room, ann, "Hello")
    assert (len(model.requests), len(spare.requests)) == (1, 1)


HOSTED = {"base_url": "http://hosted.invalid/v1", "fallback": {"provider": "anthropic"}}
HOME = {"base_url": "http://home.invalid/v1"}


@pytest.mark.parametrize(
    ("main", "entry", "asked"),
    [
        (HOSTED, {"name": "big"}, ["model.fallback"]),
        (HOSTED, {"base_url": HOSTED["base_url"]}, ["model.fallback"]),
        (HOSTED, HOME, []),
        (HOSTED, {"provider": "google"}, []),
        (HOSTED, {"provider": "openai"}, []),
        (HOSTED, {"graph": "mine:graph"}, []),
        (HOSTED, HOME | {"fallback": "small"}, ["models.chosen.fallback"]),
        (HOSTED, HOME | {"fallback": "home"}, ["models.home"]),
        (HOSTED, HOME | {"fallback": "default"}, ["model", "model.fallback"]),
        (HOSTED, HOME | {"fallback": {"fallback": "home"}}, ["models.chosen.fallback", "models.home"]),
        ({"provider": "google", "fallback": "home"}, {"name": "big"}, ["models.home"]),
        ({"graph": "mine:graph", "fallback": "home"}, {"name": "big"}, []),
        ({"local": "own.gguf", "fallback": {"provider": "anthropic"}}, {"name": "big"}, []),
        ({"local": "own.gguf", "fallback": {"provider": "anthropic"}}, HOME, []),
    ],
)
async def test_which_models_stand_behind_an_entry(tmp_path, platform, main, entry, asked):
    file = tmp_path / "config.yaml"
    file.write_text(yaml.safe_dump({"model": main, "models": {"chosen": entry, "home": HOME}}))
    assert fallbacks_of("models.chosen", load(file)) == asked


async def test_a_fallback_can_be_another_model_on_the_same_server(stage, model, room, ann):
    model.respond = lambda request: Say("Small talk.") if request.body["model"] == "small" else Fail(500)
    await stage.start(model={"fallback": "small"})
    assert await stage.ask(room, ann, "Hello") == "Small talk."
