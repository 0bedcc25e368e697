"""Each provider's own protocol, against a server that refuses what the provider refuses."""

import asyncio
import json
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from langchain_core.messages import HumanMessage

from agent.models.call import ModelCall, PartialAnswer
from agent.models.faults import TIMED_OUT, UNREACHABLE, ModelFault, Outage
from agent.models.model import make_client
from agent.settings import ModelSettings, Price, ToolSetupError
from bot.storage.usage import Subtotal
from bot.usage.costs import totals
from tests.agent.samples import picture
from tests.scenarios.props import on_slack
from tests.servers.model import Call, Fail, Say
from tests.servers.platform import File, until
from tests.servers.providers import SERVERS
from tests.servers.providers.base import CACHED, INPUT, KEY, OUTPUT, REASONING, THOUGHT, WRITTEN

TOKYO, OSLO = (Call("current_time", {"timezone": zone}) for zone in ("Asia/Tokyo", "Europe/Oslo"))
each_protocol = pytest.mark.parametrize(
    "provider", ["responses", "azure-chat", "anthropic", "gemini"], indirect=True
)


@pytest.fixture(params=SERVERS)
async def provider(request):
    async with SERVERS[request.param]() as server:
        # The first client imports its SDK, which on a busy machine outlasts the wait for the bot's start.
        await make_client(ModelSettings(**server.settings), KEY, Path()).close()
        yield server
    assert not server.invalid


async def start(stage, settings):
    stage.env["PROVIDER_KEY"] = KEY
    await stage.start(model={"retries": 0, **settings})


@asynccontextmanager
async def asking(provider, /, key=KEY, **settings):
    """A function that makes one call, with no bot around the client."""
    client = make_client(ModelSettings(**provider.settings | settings), key, Path())
    try:
        yield lambda draft=None, tools=(): client.generate(
            ModelCall([HumanMessage("Hi")], tools, draft or PartialAnswer())
        )
    finally:
        await client.close()


@on_slack
async def test_a_turn_with_an_image_and_two_tool_steps(stage, provider, room, ann):
    provider.will([TOKYO, Call("list_reminders")], OSLO, "It is late there.")
    await start(stage, provider.settings)
    photo = File("photo.png", picture(), "image/png")
    assert await stage.ask(room, ann, "What time is it here?", files=[photo]) == "It is late there."
    assert len(provider.requests[0].images) == 1
    tokyo, _, oslo = provider.requests[-1].results
    assert "Tokyo" in tokyo
    assert "Oslo" in oslo
    assert sum(row.input_tokens for row in stage.usage()) == 3 * INPUT
    assert sum(row.output_tokens for row in stage.usage()) == 3 * OUTPUT
    stored = stage.stored()
    assert not [
        trace for trace in (THOUGHT, *provider.signatures.values()) if trace.lower().encode() in stored
    ]


@on_slack
@each_protocol
async def test_the_fallback_takes_over_a_tool_turn_from_it(stage, provider, model, room, ann):
    provider.will(TOKYO, Fail(503))
    model.will("The spare answers.")
    await start(stage, provider.settings | {"fallback": {"base_url": model.url, "name": "loopback"}})
    assert "The spare answers." in await stage.ask(room, ann, "What time is it?")
    assert "(Asia/Tokyo)" in model.requests[-1].text
    sent = json.dumps(model.requests[-1].body)
    assert not [trace for trace in (THOUGHT, *provider.signatures.values()) if trace in sent]


@on_slack
@each_protocol
async def test_it_takes_over_a_tool_turn_as_the_fallback(stage, provider, model, room, ann):
    model.will(TOKYO)
    model.respond = Fail(503)
    provider.will(OSLO, "The spare answers.")
    await start(stage, {"fallback": provider.settings})
    assert "The spare answers." in await stage.ask(room, ann, "What time is it?")
    assert "(Asia/Tokyo)" in json.dumps(provider.requests[-1].body)
    assert "(Europe/Oslo)" in provider.requests[-1].results[-1]


@on_slack
@pytest.mark.parametrize("provider", ["anthropic"], indirect=True)
async def test_the_prompts_stable_front_is_marked_for_anthropics_cache(stage, provider, room, ann):
    provider.will("First answer.", "Second answer.")
    await start(stage, provider.settings)
    await stage.ask(room, ann, "One")
    await stage.ask(room, ann, "Two")
    body = provider.requests[-1].body
    assert body["system"][-1]["cache_control"] == {"type": "ephemeral"}
    (marked,) = [message for message in body["messages"] if "cache_control" in json.dumps(message)]
    assert marked["content"][-1]["text"] == "First answer."


@on_slack
@pytest.mark.parametrize("provider", ["responses"], indirect=True)
async def test_the_system_prompt_and_the_window_are_marked_for_openais_cache(stage, provider, room, ann):
    await start(stage, provider.settings | {"name": "gpt-6-luna"})
    for question in ("One", "Two", "Three"):
        await stage.ask(room, ann, question)
    system, asked = [
        item for item in provider.requests[-1].body["input"] if "cache_breakpoint" in json.dumps(item)
    ]
    assert (system["role"], asked["role"]) == ("system", "user")
    assert asked["content"][-1]["text"].endswith("Two")


@on_slack
@pytest.mark.parametrize("provider", ["responses", "anthropic"], indirect=True)
async def test_cache_writes_are_counted(stage, provider, room, ann):
    await start(stage, provider.settings)
    await stage.ask(room, ann, "One")
    assert [(row.input_tokens, row.cache_write_tokens) for row in stage.usage()] == [(INPUT, WRITTEN)]


@pytest.mark.parametrize(("own_price", "cost"), [({}, 4.4), ({"cache_write": 8}, 5.6)])
def test_cache_writes_are_priced(own_price, cost):
    used = Subtotal("today", "luna", 1_000_000, 0, cache_write_tokens=400_000)
    assert totals([used], {"luna": Price(input=4, output=0, **own_price)})["today"].cost == cost


@on_slack
@pytest.mark.parametrize("provider", ["azure-v1-responses"], indirect=True)
async def test_an_old_model_under_a_new_name_keeps_its_tools(stage, provider, room, ann):
    provider.is_old = True
    provider.will(TOKYO, "It is late there.")
    await start(stage, provider.settings | {"name": "gpt-6-luna"})
    assert await stage.ask(room, ann, "What time is it?") == "It is late there."
    assert len(provider.invalid) == 2  # once for its reasoning, and once for the breakpoints
    provider.invalid.clear()


@pytest.mark.parametrize("provider", ["gemini"], indirect=True)
@pytest.mark.parametrize("level", [{"type": "integer", "enum": [1, 2, 3]}, {"type": ["integer", "null"]}])
async def test_gemini_is_offered_any_json_schema(provider, level):
    schema = {"type": "object", "properties": {"level": level}}
    provider.will(Call("rate", {"level": 2}))
    async with asking(provider) as ask:
        message = await ask(tools=[{"type": "function", "function": {"name": "rate", "parameters": schema}}])
    assert message.tool_calls[0]["args"] == {"level": 2}
    assert schema in provider.requests[0].body["tools"][0]["functionDeclarations"][0].values()


@pytest.mark.parametrize("provider", ["anthropic"], indirect=True)
@pytest.mark.parametrize(
    "setting", [{"temperature": 0.2}, {"extra_body": {"thinking": {"type": "disabled"}}}]
)
async def test_a_setting_that_the_client_refuses_is_named(provider, setting):
    async with asking(provider, name="claude-sonnet-5-5", **setting) as ask:
        with pytest.raises(ModelFault, match=rf"nothing was sent\): change model.{next(iter(setting))}"):
            await ask()
    assert not provider.requests


@each_protocol
@pytest.mark.parametrize("client", [{}, {"provider": None, "api": "chat"}], ids=["native", "compatible"])
async def test_a_request_that_cannot_be_sent_is_not_blamed_on_the_server(provider, client):
    async with asking(provider, headers={"X-Team": "two\nlines"}, **client) as ask:
        with pytest.raises(ModelFault, match="I sent the model nothing"):
            await ask()
    assert not provider.requests


@pytest.mark.filterwarnings("ignore:.*is not a valid FinishReason")
@pytest.mark.parametrize("provider", ["azure-chat", "anthropic", "gemini"], indirect=True)
async def test_an_answer_that_ends_in_an_error_is_not_whole(provider):
    async with asking(provider) as ask:
        for finish in ("error", "abort", "other"):
            provider.will(Say("Some words", finish=finish))
            assert (await ask()).response_metadata["finish_reason"] is None


async def test_an_answer_is_streamed_and_counted_whatever_the_environment_says(provider, monkeypatch):
    for name in ("OPENAI_BASE_URL", "OPENAI_API_BASE", "OPENAI_PROXY", "AZURE_OPENAI_ENDPOINT"):
        monkeypatch.setenv(name, f"{provider.url}/stray")
    for name in ("ANTHROPIC_BASE_URL", "ANTHROPIC_API_URL", "ANTHROPIC_PROXY", "GOOGLE_GEMINI_BASE_URL"):
        monkeypatch.setenv(name, f"{provider.url}/stray")
    for name in ("GOOGLE_GENAI_USE_VERTEXAI", "AZURE_OPENAI_AD_TOKEN", "ANTHROPIC_AUTH_TOKEN"):
        monkeypatch.setenv(name, "true")
    gate, draft = asyncio.Event(), PartialAnswer()
    provider.will(Say("Hello there", gate, before_gate=1))
    settings = {"max_tokens": 777, "reasoning_effort": "low", "extra_body": {"metadata": {"user_id": "us"}}}
    async with asking(provider, headers={"X-Team": "blue"}, **settings) as ask:
        answering = asyncio.create_task(ask(draft))
        await until(lambda: draft.text or answering.done())
        first_words = draft.text
        gate.set()
        message = await answering
    assert (first_words, draft.text, message.text) == ("Hello ", "Hello there", "Hello there")
    usage = message.usage_metadata
    assert (usage["input_tokens"], usage["output_tokens"]) == (INPUT, OUTPUT)
    assert usage["input_token_details"]["cache_read"] == CACHED
    if provider.options.get("provider") != "anthropic":
        assert usage["output_token_details"]["reasoning"] == REASONING
    (request,) = provider.requests
    assert (request.headers["X-Team"], request.body["metadata"]) == ("blue", {"user_id": "us"})
    assert all(value in json.dumps(request.body).lower() for value in ("777", '"low"'))


@each_protocol
async def test_every_ending_has_one_name(provider):
    async with asking(provider) as ask:
        for finish in ("stop", "length", "content_filter", None):
            provider.will(Say("Some words", finish=finish))
            message = await ask()
            assert (message.text, message.response_metadata["finish_reason"]) == ("Some words", finish)


@each_protocol
async def test_failures_are_named_and_not_retried(provider):
    provider.will(Fail(429, headers={"Retry-After": "7"}), Say("Late", delay=5))
    async with asking(provider, timeout=0.5) as ask:
        with pytest.raises(Outage, match="is busy") as busy:
            await ask()
        with pytest.raises(Outage) as slow:
            await ask()
    assert (busy.value.wait, str(slow.value), len(provider.requests)) == (7, TIMED_OUT, 2)
    async with asking(provider, key="wrong") as ask:
        with pytest.raises(ModelFault, match="check PROVIDER_KEY"):
            await ask()
    async with type(provider)() as stopped:
        pass
    async with asking(stopped) as ask:
        with pytest.raises(Outage) as gone:
            await ask()
    assert str(gone.value) == UNREACHABLE


@pytest.mark.parametrize(("extra", "package"), [("anthropic", "anthropic"), ("google", "google.genai")])
def test_a_missing_extra_is_named(monkeypatch, extra, package):
    monkeypatch.delitem(sys.modules, f"agent.models.providers.{extra}", raising=False)
    monkeypatch.setitem(sys.modules, package, None)
    with pytest.raises(ToolSetupError, match=rf'pip install "\.\[{extra}\]"'):
        make_client(ModelSettings(provider=extra), KEY, Path())
