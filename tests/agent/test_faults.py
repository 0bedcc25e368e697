"""What each provider's error is taken for, and what the person is told."""

from pathlib import Path

import pytest
from langchain_core.messages import HumanMessage

from agent.models.call import Request
from agent.models.faults import ModelFault, Outage, Overflow, Rejected
from agent.models.model import Model, Slots, make_client
from agent.prompt.layout import Prompt
from agent.settings import ModelSettings
from tests.servers.model import Fail


async def fault_of(server, failure, retries=0):
    server.respond = lambda request: failure if "Hello" in request.text else "OK."
    settings = ModelSettings(name="m", base_url=server.url, api_key_env="MY_KEY", retries=retries)
    request = Request(Prompt("System", HumanMessage("Hello")), [])
    model = Model(settings, make_client(settings, "sk-hunter2", Path()), Slots(1))
    with pytest.raises(ModelFault) as raised:
        await model.complete(request)
    await model.close()
    return raised.value


@pytest.mark.parametrize(
    "failure",
    [
        Fail(400, "Your input is over the limit.", "context_length_exceeded"),
        Fail(400, "This model's maximum context length is 4096 tokens. However, you requested 9000."),
        Fail(400, "prompt is too long: 210000 tokens > 200000 maximum"),
        Fail(400, "the request exceeds the available context size, try increasing it"),
        Fail(400, "The input token count (1200000) exceeds the maximum number of tokens allowed (1048576)."),
        Fail(400, "Please reduce the length of the messages or completion."),
        Fail(400, "This model's maximum prompt length is 131072 but the request contains 140000 tokens."),
        Fail(500, "the input length exceeds the context length"),
        Fail(413, "Request Entity Too Large"),
    ],
    ids=["OpenAI", "vLLM", "Anthropic", "llama.cpp", "Gemini", "Groq", "xAI", "Ollama", "a proxy"],
)
async def test_an_overflow_is_known_in_each_providers_words(model, failure):
    assert isinstance(await fault_of(model, failure), Overflow)


@pytest.mark.parametrize(
    ("status", "message", "kind", "told"),
    [
        (400, "Flagged.", Rejected, "rejected that message"),
        (422, "Unprocessable.", Rejected, "HTTP 422"),
        (400, "Your credit balance is too low.", Outage, "out of credit"),
        (400, "API key not valid. Please pass a valid API key.", ModelFault, "check MY_KEY"),
        (400, "Unsupported value: 'temperature' does not support 0.2", ModelFault, "model.temperature"),
        (400, "The requested model 'gpt-9' does not exist.", ModelFault, "check model.name"),
        (401, "Bad key.", ModelFault, "check MY_KEY"),
        (402, "Pay up.", Outage, "out of credit"),
        (429, "insufficient_quota", Outage, "out of credit"),
        (404, "No such model.", ModelFault, "check model.name"),
        (408, "Too slow.", Outage, "!retry"),
        (429, "Too many tokens a minute.", Outage, "busy"),
        (503, "Overloaded.", Outage, "HTTP 503"),
    ],
)
async def test_the_sentence_names_the_cause_and_never_quotes_the_provider(model, status, message, kind, told):
    fault = await fault_of(model, Fail(status, f"{message} sk-hunter2"))
    assert type(fault) is kind
    assert told in str(fault)
    assert "hunter2" not in str(fault)


@pytest.mark.parametrize(("header", "wait"), [("7", 7), ("0.5", 0.5), ("Wed, 21 Oct 2026 07:28:00 GMT", 0)])
async def test_the_providers_wait_is_read(model, header, wait):
    assert (await fault_of(model, Fail(429, headers={"Retry-After": header}))).wait == wait


@pytest.mark.parametrize(
    ("failure", "tries"),
    [(Fail(503), 3), (Fail(429), 3), (Fail(429, headers={"Retry-After": "3600"}), 1), (Fail(401), 1)],
    ids=["failing", "busy", "busy for an hour", "bad key"],
)
async def test_only_what_may_pass_soon_is_tried_again(model, monkeypatch, failure, tries):
    monkeypatch.setattr("agent.models.model.FIRST_WAIT", 0.001)
    await fault_of(model, failure, retries=2)
    assert len(model.requests) == tries
