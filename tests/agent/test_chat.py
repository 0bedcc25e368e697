"""Reading a model's stream, with the quirks of the servers that send one."""

import json

import pytest
from aiohttp import web
from langchain_core.messages import HumanMessage
from langchain_core.tracers.context import collect_runs

from adapters.text import storable
from agent.models import faults
from agent.models.call import ModelCall, PartialAnswer
from agent.models.chat import ChatClient
from agent.models.chat_chunks import tool_step
from agent.settings import ModelSettings
from tests.servers.model import Say


def delta(finish=None, **fields):
    return {"choices": [{"index": 0, "delta": fields, "finish_reason": finish}]}


def call(name=None, arguments=None, **keys):
    return delta(tool_calls=[{"function": {"name": name, "arguments": arguments}, **keys}])


@pytest.fixture
async def read():
    """Give the message that some chunks make, and each text reported on the way."""
    script = []

    async def stream(request):
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(request)
        for chunk in script:
            await response.write(
                f": keep-alive\n\ndata: {chunk if chunk == '[DONE]' else json.dumps(chunk)}\n\n".encode()
            )
        return response

    application = web.Application()
    application.router.add_post("/chat/completions", stream)
    runner = web.AppRunner(application)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    url = f"http://127.0.0.1:{runner.addresses[0][1]}"
    chat = ChatClient(ModelSettings(name="m", base_url=url), None)

    async def read(*chunks):
        script[:], drafts = chunks, []
        return await chat.generate(
            ModelCall([HumanMessage("Hello")], (), PartialAnswer(drafts.append))
        ), drafts

    yield read
    await chat.close()
    await runner.cleanup()


@pytest.mark.parametrize(("text", "kept"), [("a\0b", "ab"), ("\ud83d!", "\ufffd!"), ("\ud83d\udc1d", "🐝")])
def test_text_is_made_storable(text, kept):
    assert storable(text) == kept


async def test_text_and_usage_are_gathered_past_chunks_that_hold_neither(read):
    usage = {"prompt_tokens": 7, "completion_tokens": 2, "total_tokens": 9}
    message, drafts = await read(
        {"choices": []},
        delta(role="assistant", content=None, reasoning_content="hm"),
        delta(content="Hello"),
        delta("stop", content=" there\n"),
        {"choices": [{"index": 0, "delta": None}], "usage": usage},
    )
    assert drafts[-1] == "Hello there\n"
    assert message.content == "Hello there\n"
    assert message.response_metadata["finish_reason"] == "stop"
    assert message.usage_metadata["input_tokens"] == 7


async def test_a_stream_that_just_ends_has_no_finish_reason(read):
    message, _ = await read(delta(content="Hello"))
    assert message.response_metadata.get("finish_reason") is None


@pytest.mark.parametrize(("usage", "reason"), [({"prompt_tokens": 7}, "stop"), (None, None)])
async def test_a_stream_that_is_counted_and_done_needs_no_finish_reason(read, usage, reason):
    message, _ = await read(delta(content="Hello"), {"x_groq": {"usage": usage}}, "[DONE]")
    assert message.response_metadata["finish_reason"] == reason


async def test_a_refusal_is_the_answer(read):
    message, _ = await read(delta("stop", refusal="I cannot help."))
    assert message.content == "I cannot help."


@pytest.mark.parametrize(
    "chunks",
    [
        [call("a", '{"n"', index=0), call("b", '{"n": 2}', index=1), call(None, ": 1}", index=0)],
        [call("a", '{"n": 1}', index=0, id="x"), call("b", '{"n": 2}', index=1, id="x")],
        [call("a", '{"n": 1}', id="x"), call("b", '{"n": 2}', id="y")],
        [call("a", '{"n": 1}', index=0, id="x"), call("b", '{"n": 2}', index=0, id="y")],
        [call("a", '{"n": 1}', id=""), call("b", '{"n": 2}', id="")],
    ],
    ids=["interleaved", "one id", "no index", "one index", "neither"],
)
async def test_two_tool_calls_stay_two_however_they_are_numbered(read, chunks):
    message, _ = await read(*chunks, delta("tool_calls"))
    assert [(each["name"], each["args"]) for each in message.tool_calls] == [("a", {"n": 1}), ("b", {"n": 2})]
    assert len({each["id"] for each in message.tool_calls}) == 2


@pytest.mark.parametrize(
    ("written", "kept"), [("a\0b", "ab"), ("🐝", "🐝"), ("a\\u0000b", "a\\u0000b"), ("\\ud83d.", "\\ud83d.")]
)
async def test_arguments_lose_only_what_cannot_be_stored(read, written, kept):
    message, _ = await read(call("a", json.dumps({"text": written}), index=0), delta("tool_calls"))
    assert [each["args"] for each in message.tool_calls] == [{"text": kept}]


async def ask(model, draft=None, refused=(), **settings):
    client = ChatClient(ModelSettings(**{"name": "m", "base_url": model.url, **settings}), None)
    try:
        return await client.generate(
            ModelCall([HumanMessage("Hello")], (), draft or PartialAnswer(), refused)
        )
    finally:
        await client.close()


def detail(**fields):
    return delta(reasoning_details=[{"type": "reasoning.text", "format": "f", "index": 0, **fields}])


def thinking(text):
    return {"type": "thinking", "thinking": [{"type": "text", "text": text}]}


@pytest.mark.parametrize(
    ("chunks", "returned"),
    [
        ([delta(reasoning_content="h"), delta(reasoning_content="m")], {"reasoning_content": "hm"}),
        ([delta(reasoning_content=""), delta(reasoning_content=None)], {"reasoning_content": ""}),
        ([delta(reasoning="hm", channel="analysis", token_id=7)], {"reasoning": "hm"}),
        ([delta(unheard_of={"a": "x"}), delta(unheard_of={"b": 1})], {"unheard_of": {"a": "x", "b": 1}}),
        (
            [detail(text="h", signature=""), detail(text="m"), detail(signature="s")],
            detail(text="hm", signature="s")["choices"][0]["delta"],
        ),
        (
            [delta(reasoning_details=[{"data": "a"}]), delta(reasoning_details=[{"data": "b"}])],
            {"reasoning_details": [{"data": "a"}, {"data": "b"}]},
        ),
        (
            [delta(content=[thinking("h")]), delta(content=[thinking("m")])],
            {"content": [thinking("hm"), {"type": "text", "text": "Wait."}]},
        ),
    ],
)
async def test_a_tool_step_goes_back_as_it_came(read, chunks, returned):
    keys = {"id": "functions.a:0", "type": "function", "extra_content": {"signature": "s"}}
    message, _ = await read(*chunks, delta(content="Wait."), call("a", "{}", index=0, **keys), delta("stop"))
    calls = [{**keys, "function": {"name": "a", "arguments": "{}"}}]
    assert tool_step(message) == {"role": "assistant", "content": "Wait.", "tool_calls": calls, **returned}
    assert (message.text, message.response_metadata["finish_reason"]) == ("Wait.", "tool_calls")


@pytest.mark.parametrize(
    ("given", "reason"),
    [("eos", "stop"), ("MAX_TOKENS", "length"), ("SAFETY", "content_filter"), ("error", None)],
)
async def test_finish_reasons_have_one_spelling(read, given, reason):
    message, _ = await read(delta(given, content="Hello"))
    assert message.response_metadata["finish_reason"] == reason


@pytest.mark.parametrize(
    ("usage", "output", "cached", "reasoning"),
    [
        ({"prompt_tokens_details": {"cached_tokens": 4}, "completion_tokens_details": None}, 5, 4, 0),
        ({"prompt_cache_hit_tokens": 6, "completion_tokens_details": {"reasoning_tokens": 3}}, 5, 6, 3),
        ({"total_tokens": 115}, 105, 0, 100),
        ({"total_tokens": 115, "completion_tokens_details": {"reasoning_tokens": 100}}, 105, 0, 100),
    ],
)
async def test_cached_and_reasoning_tokens_are_counted(read, usage, output, cached, reasoning):
    message, _ = await read({"usage": {"prompt_tokens": 10, "completion_tokens": 5, **usage}})
    counted = message.usage_metadata
    assert counted["output_tokens"] == output
    assert counted["input_token_details"] == {"cache_read": cached, "cache_creation": 0}
    assert counted["output_token_details"] == {"reasoning": reasoning}


@pytest.mark.parametrize(
    ("chunk", "sentence"),
    [
        ({"error": "oops"}, "sent an error"),
        ({"error": {"code": 429, "message": "slow down"}}, "is busy"),
        ({"choices": [{"error": {"code": 502}}]}, "HTTP 502"),
        ({"object": "error", "message": "maximum context length", "code": 400}, "too long"),
        ({"choices": ["nonsense"]}, "OpenAI-compatible"),
    ],
)
async def test_an_error_inside_a_stream_is_named(read, chunk, sentence):
    with pytest.raises(faults.ModelFault, match=sentence):
        await read(delta(content="Hel"), chunk)


async def test_silence_is_a_timeout(model):
    model.will(Say("Late.", delay=5))
    with pytest.raises(faults.Outage, match="in time"):
        await ask(model, timeout=0.05)


async def test_reasoning_is_measured_once_and_not_shown(model):
    model.will(Say([{"reasoning": "12345", "reasoning_details": [{"text": "12345"}]}, "Hi"]))
    await ask(model, draft := PartialAnswer())
    assert (draft.text, draft.unseen) == ("Hi", 5)


async def test_the_settings_reach_the_request(model):
    model.query = {"api-version": "1"}
    extras = {"extra_body": {"top_k": 3}, "headers": {"X-Title": "Bees"}, "reasoning_effort": "low"}
    await ask(model, name=None, base_url=f"{model.url}?api-version=1", max_tokens=9, **extras)
    body, headers = model.requests[0].body, model.requests[0].headers
    assert (body["model"], body["max_tokens"], body["top_k"]) == ("loopback", 9, 3)
    assert (body["reasoning_effort"], headers["X-Title"]) == ("low", "Bees")


async def test_refused_parameters_are_done_without(model):
    await ask(model, refused=("stream_options", "max_tokens"), max_tokens=9)
    assert model.requests[0].body.keys() == {"model", "messages", "stream", "max_completion_tokens"}


async def test_a_call_is_traced_but_not_streamed_by_langgraph(model):
    with collect_runs() as collected:
        await ask(model)
    assert [run.tags for run in collected.traced_runs] == [["nostream"]]
