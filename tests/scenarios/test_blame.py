"""When a provider refuses, the right thing is blamed, and only that is left out."""

import json
import time
from functools import partial

import pytest
from cachetools import TTLCache

from tests.agent.samples import picture
from tests.scenarios.props import kept, logged, on_slack, wordy
from tests.servers.model import Call, Fail, ModelServer, Say
from tests.servers.platform import File

pytestmark = [on_slack, pytest.mark.usefixtures("short_pauses")]

SET_UP_WRONG = [
    (Fail(400, "Your credit balance is too low to access the API."), "out of credit"),
    (Fail(400, "API key not valid. Please pass a valid API key.", "API_KEY_INVALID"), "check OPENAI_API_KEY"),
    (Fail(400, "Unsupported value: 'temperature' does not support 0.2.", "unsupported_value"), "temperature"),
    (Fail(400, "The requested model does not exist.", "model_not_found"), "check model.name"),
    (Fail(400, "Something that nobody has seen before.", "novel_error"), "even a plain greeting"),
]


@pytest.fixture
async def spare():
    async with ModelServer() as server:
        server.respond = "The spare answers."
        yield server


def has_image(request):
    return "image_url" in json.dumps(request.messages)


@pytest.mark.parametrize(("failure", "cause"), SET_UP_WRONG, ids=[cause for _, cause in SET_UP_WRONG])
async def test_a_fault_of_the_set_up_is_named_and_costs_no_message(
    stage, platform, model, room, ann, bob, logs, failure, cause
):
    await stage.start()
    model.respond = failure
    await platform.say(room, bob, "We ship on Friday", mention=False)
    assert cause in await stage.ask(room, ann, "When do we ship?")
    assert logged(logs, "model_failed")[-1]["code"] == f"400 {failure.code or ''}".strip()
    assert kept(stage, room) == ["We ship on Friday", "When do we ship?"]

    model.respond = "On Friday."
    assert await stage.ask(room, ann, "!retry") == "On Friday."
    assert "We ship on Friday" in model.requests[-1].text
    assert model.requests[-1].tools


@pytest.mark.parametrize("failure", [failure for failure, _ in SET_UP_WRONG], ids=lambda fail: fail.code)
async def test_the_fallback_answers_for_a_model_that_is_set_up_wrong(stage, model, spare, room, ann, failure):
    await stage.start(model={"fallback": {"base_url": spare.url}})
    model.respond = failure
    assert await stage.ask(room, ann, "Hello") == "The spare answers."


async def test_only_the_tool_whose_schema_is_refused_is_left_out(stage, model, room, ann):
    refusal = Fail(400, "Invalid schema for function 'set_reminder': 'null' is not valid.")
    model.respond = lambda request: refusal if "set_reminder" in request.tools else "Hi."
    await stage.start()
    assert [await stage.ask(room, ann, words) for words in ("Hello", "Again")] == ["Hi.", "Hi."]
    first, *later = (set(request.tools) for request in model.requests)
    assert later == [first - {"set_reminder"}] * 2
    assert "rejects the tool `set_reminder`" in await stage.ask(room, ann, "!status")


async def test_too_many_tools_are_capped_with_a_warning(stage, model, room, ann, logs, monkeypatch):
    monkeypatch.setattr("agent.models.model.MOST_TOOLS", 3)
    model.respond = lambda request: Fail(400, "Too many.") if len(request.tools) > 3 else "Hi."
    await stage.start()
    assert [await stage.ask(room, ann, words) for words in ("Hello", "Again")] == ["Hi.", "Hi."]
    assert [len(request.tools) for request in model.requests] == [3, 3]
    assert len(logged(logs, "too_many_tools")) == 1


@pytest.mark.parametrize(
    "refusal",
    [Fail(404, "No endpoints found that support tool use."), Fail(400, "Bad request.")],
    ids=["named", "not"],
)
async def test_a_model_without_tools_goes_without_for_a_time_and_others_keep_theirs(
    stage, model, spare, room, ann, platform, monkeypatch, refusal
):
    later = [0]
    monkeypatch.setattr(
        "agent.models.limitations.TTLCache", partial(TTLCache, timer=lambda: time.monotonic() + later[0])
    )
    model.respond = lambda request: refusal if request.tools else "Hi."
    await stage.start(models={"other": {"base_url": spare.url}}, places={"dm": {"model": "other"}})
    assert await stage.ask(room, ann, "Hello") == "Hi."
    assert "takes no tools" in await stage.ask(room, ann, "!status")
    await stage.ask(platform.dm(ann), ann, "Hello")
    assert spare.requests[-1].tools

    model.respond, later[0] = "Hi again.", 3601
    await stage.ask(room, ann, "Again")
    assert model.requests[-1].tools
    assert "takes no tools" not in await stage.ask(room, ann, "!status")


@pytest.mark.parametrize(
    ("refusal", "learned"),
    [
        (Fail(404, "No endpoints found that support image input"), True),
        (Fail(500, "image input is not supported - hint: you may need to provide the mmproj"), True),
        (Fail(500, "Internal error."), False),
        (Fail(400, "Could not decode the picture."), False),
    ],
    ids=["404", "500 with a reason", "500", "a bad picture"],
)
async def test_a_model_that_will_not_take_an_image_is_asked_without_it(
    stage, model, room, ann, refusal, learned
):
    model.respond = lambda request: refusal if has_image(request) else "I see only words."
    await stage.start()
    answer = await stage.ask(room, ann, "What is this?", files=[File("cat.png", picture("PNG"), "image/png")])
    assert answer.startswith("I see only words.")
    assert "without it" in answer
    assert ("takes no images" in await stage.ask(room, ann, "!status")) == learned


async def test_a_rejected_tool_result_does_not_cost_the_question(stage, model, room, ann):
    model.respond = lambda request: (
        Fail(400, "Flagged.")
        if "Asia/Tokyo" in request.text
        else Call("current_time", {"timezone": "Asia/Tokyo"})
    )
    await stage.start()
    assert "what a tool returned" in await stage.ask(room, ann, "Time?")
    assert kept(stage, room) == ["Time?"]


@pytest.mark.slow
async def test_a_server_that_drops_old_messages_is_noticed_at_once_for_every_thread(
    stage, platform, model, room, ann, logs
):
    cut = []

    def reading_4096_tokens(request):
        """As Ollama does: the system prompt, the tools, and the newest messages that fit."""
        sizes = [len(json.dumps(message)) // 4 for message in request.messages]
        read, dropped = request.size // 4, 0
        while read > 4096:
            dropped += 1
            read -= sizes[dropped]
        cut.append(bool(dropped))
        return Say("Noted.", prompt_tokens=read)

    model.respond = reading_4096_tokens
    await stage.start(memory={"recall_tokens": 0})
    for here in (room, await platform.channel("other")):
        for number in range(15):
            await stage.ask(here, ann, wordy(f"note{number}", 200))
    assert sum(cut) == 1
    assert len(logged(logs, "window_shrunk")) == 1
    assert "reads only about" in await stage.ask(room, ann, "!status")
