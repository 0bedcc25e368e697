"""Anthropic's Messages API, with a model that always thinks first."""

import json
import re

from tests.servers.providers.base import (
    CACHED,
    INPUT,
    KEY,
    OUTPUT,
    THOUGHT,
    WRITTEN,
    ProviderServer,
    only,
    require,
)

FIELDS = {
    "text": "type text cache_control",
    "image": "type source cache_control",
    "thinking": "type thinking signature",
    "tool_use": "type id name input cache_control",
    "tool_result": "type tool_use_id content is_error cache_control",
}
STOPS = {"stop": "end_turn", "length": "max_tokens", "content_filter": "refusal"}
USAGE = {
    "input_tokens": INPUT - CACHED - WRITTEN,
    "cache_creation_input_tokens": WRITTEN,
    "cache_creation": {"ephemeral_5m_input_tokens": WRITTEN, "ephemeral_1h_input_tokens": 0},
    "cache_read_input_tokens": CACHED,
    "output_tokens": OUTPUT,
}


class AnthropicServer(ProviderServer):
    path, options = "/v1/messages", {"provider": "anthropic"}
    auth = {"x-api-key": KEY, "Authorization": f"Bearer {KEY}"}

    def error(self, fail):
        return {"type": "error", "error": {"type": fail.code or "api_error", "message": fail.message}}

    def read(self, request):
        body = request.body
        only(
            body, "model max_tokens messages system stream tools temperature thinking output_config metadata"
        )
        require("max_tokens" in body, "max_tokens: Field required")
        require(json.dumps(body).count('"cache_control"') <= 4, "At most 4 blocks may have cache_control.")
        for tool in body.get("tools", ()):
            require(tool["input_schema"]["type"] == "object", "input_schema.type: Input should be 'object'")
        for message in body["messages"]:
            require(message["role"] in ("user", "assistant") and message["content"], "Invalid message.")
            if message["role"] == "assistant":
                request.require_results()
            for block in message["content"] if isinstance(message["content"], list) else ():
                self._read_block(request, block, message["content"][0].get("signature"))

    def _read_block(self, request, block, signature):
        require(block["type"] in FIELDS, f"Input tag {block['type']} does not match any expected tag.")
        only(block, FIELDS[block["type"]])
        match block["type"]:
            case "text":
                require(block["text"].strip(), "Text content blocks must be non-empty.")
            case "image":
                request.images.append(block["source"]["data"])
            case "thinking":
                intact = block["thinking"] == THOUGHT and block["signature"] in self.signatures.values()
                require(intact, "Invalid `signature` in `thinking` block.")
            case "tool_use":
                require(re.fullmatch(r"[\w-]+", block["id"]), "tool_use.id: String should match pattern.")
                signed = self.signatures.get(block["id"], signature) == signature
                require(signed, "Expected `thinking` or `redacted_thinking`, but found `tool_use`.")
                request.waiting.append(block["id"])
            case "tool_result":
                request.answer(block["tool_use_id"], block["content"])

    def events(self, words, calls, finish):
        message = {"id": "msg_1", "type": "message", "role": "assistant", "model": "loopback", "content": []}
        yield {"type": "message_start", "message": message | {"usage": USAGE | {"output_tokens": 1}}}
        thinking = [_delta("thinking", THOUGHT), _delta("signature", self.sign(calls))]
        yield from _block(0, {"type": "thinking", "thinking": "", "signature": ""}, thinking)
        if words:
            yield from _block(1, {"type": "text", "text": ""}, [_delta("text", word) for word in words])
        for index, call in enumerate(calls, 1):
            arguments = json.dumps(call.arguments) if call.arguments else ""
            start = {"type": "tool_use", "id": call.id, "name": call.name, "input": {}}
            yield from _block(index, start, [{"type": "input_json_delta", "partial_json": arguments}])
        if finish:
            reason = "tool_use" if calls else STOPS.get(finish, finish)
            yield {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": USAGE}
            yield {"type": "message_stop"}


def _delta(kind, value):
    return {"type": f"{kind}_delta", kind: value}


def _block(index, start, deltas):
    yield {"type": "content_block_start", "index": index, "content_block": start}
    for delta in deltas:
        yield {"type": "content_block_delta", "index": index, "delta": delta}
    yield {"type": "content_block_stop", "index": index}
