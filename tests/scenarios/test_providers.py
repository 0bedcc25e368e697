"""Each provider's own protocol, against a server that refuses what the provider refuses."""

import asyncio
import json
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from langchain_core.messages import HumanMessage

from agent.models import call as calls
from agent.models.clients import make_client
from agent.models.faults import TIMED_OUT, UNREACHABLE, ModelFault, Outage
from agent.settings import ModelSettings
from agent.tools.settings import ToolSetupError
from tests.agent.samples import picture
from tests.scenarios.props import on_slack
from tests.servers.model import Call, Fail, Say
from tests.servers.platform import File, until
from tests.servers.providers import SERVERS
from tests.servers.providers.base import CACHED, INPUT, KEY, OUTPUT, REASONING, THOUGHT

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
async def asking(provider, key=KEY, **settings):
    """A function that makes one call, with no bot around the client."""
    client = make_client(ModelSettings(**provider.settings | settings), key, Path())
    try:
        yield lambda draft=None: client.generate(calls.Call([HumanMessage("Hi")], [], draft or calls.Draft()))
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


async def test_an_answer_is_streamed_and_counted_whatever_the_environment_says(provider, monkeypatch):
    for name in ("OPENAI_BASE_URL", "OPENAI_API_BASE", "OPENAI_PROXY", "AZURE_OPENAI_ENDPOINT"):
        monkeypatch.setenv(name, f"{provider.url}/stray")
    for name in ("ANTHROPIC_BASE_URL", "ANTHROPIC_API_URL", "ANTHROPIC_PROXY", "GOOGLE_GEMINI_BASE_URL"):
        monkeypatch.setenv(name, f"{provider.url}/stray")
    for name in ("GOOGLE_GENAI_USE_VERTEXAI", "AZURE_OPENAI_AD_TOKEN", "ANTHROPIC_AUTH_TOKEN"):
        monkeypatch.setenv(name, "true")
    gate, draft = asyncio.Event(), calls.Draft()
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
