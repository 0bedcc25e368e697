"""Azure OpenAI: OpenAI's protocols, under other paths and with another header for the key."""

import json

from tests.servers.providers.base import CACHED, INPUT, KEY, OUTPUT, REASONING, ProviderServer, only, require
from tests.servers.providers.responses import ResponsesServer

VERSION = "2025-04-01-preview"
V1 = {"provider": "azure", "name": "ours"}
USAGE = {
    "prompt_tokens": INPUT,
    "prompt_tokens_details": {"cached_tokens": CACHED},
    "completion_tokens": OUTPUT,
    "completion_tokens_details": {"reasoning_tokens": REASONING},
    "total_tokens": INPUT + OUTPUT,
}


class AzureV1Server(ProviderServer):
    path, options = "/openai/v1/chat/completions", V1 | {"api": "chat"}

    def read(self, request):
        only(
            request.body,
            "model messages stream stream_options tools reasoning_effort temperature max_completion_tokens "
            "metadata",
        )
        is_new = request.body["model"].startswith("gpt-6")
        require(
            not (is_new and "tools" in request.body), "Function tools are not supported: use /v1/responses."
        )
        for message in request.body["messages"]:
            only(message, "role content name tool_calls tool_call_id")
            if message["role"] == "tool":
                request.answer(message["tool_call_id"], message["content"])
                continue
            request.require_results()
            request.waiting += [call["id"] for call in message.get("tool_calls", ())]
            for part in message["content"] if isinstance(message["content"], list) else ():
                only(part, "type text image_url")
                if part["type"] == "image_url":
                    request.images.append(part["image_url"]["url"].split(",")[1])

    def events(self, words, calls, finish):
        yield {"id": "", "choices": [], "prompt_filter_results": []}
        for word in words:
            yield _chunk({"role": "assistant", "content": word})
        for index, call in enumerate(calls):
            function = {"name": call.name, "arguments": json.dumps(call.arguments)}
            part = {"index": index, "id": call.id, "type": "function", "function": function}
            yield _chunk({"role": "assistant", "tool_calls": [part]})
        if finish:
            yield _chunk({}, "tool_calls" if calls else finish)
            yield {"id": "c", "choices": [], "usage": USAGE}


class AzureChatServer(AzureV1Server):
    path, options = "/openai/deployments/ours/chat/completions", V1 | {"api_version": "2024-10-21"}
    auth, query = {"api-key": KEY}, {"api-version": "2024-10-21"}


class AzureV1ResponsesServer(ResponsesServer):
    base, path, options = "", "/openai/v1/responses", V1


class AzureResponsesServer(ResponsesServer):
    base, path, options = "", "/openai/responses", V1 | {"api_version": VERSION}
    auth, query = {"api-key": KEY}, {"api-version": VERSION}


def _chunk(delta, finish=None):
    return {
        "id": "c",
        "model": "loopback",
        "choices": [{"index": 0, "delta": delta, "finish_reason": finish}],
    }
