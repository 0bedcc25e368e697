"""OpenAI's Responses API, for a client that lets it store nothing."""

import json

from tests.servers.providers.base import (
    CACHED,
    INPUT,
    OUTPUT,
    REASONING,
    WRITTEN,
    ProviderServer,
    only,
    require,
)

FIELDS = {
    "message": "type role content id status phase",
    "reasoning": "type id summary content encrypted_content status",
    "function_call": "type id call_id name arguments status",
    "function_call_output": "type call_id output",
}
USAGE = {
    "input_tokens": INPUT,
    "input_tokens_details": {"cached_tokens": CACHED, "cache_write_tokens": WRITTEN},
    "output_tokens": OUTPUT,
    "output_tokens_details": {"reasoning_tokens": REASONING},
    "total_tokens": INPUT + OUTPUT,
}


class ResponsesServer(ProviderServer):
    base, path, options = "/v1", "/v1/responses", {"api": "responses"}
    is_old = False  # a model with no reasoning and no cache breakpoints, whatever it is called

    def read(self, request):
        body, reasoning = request.body, None
        only(body, "model input stream store include tools reasoning temperature max_output_tokens metadata")
        require(body["model"] and body.get("store") is False, "A model must be named, and nothing stored.")
        require(all("name" in tool for tool in body.get("tools", ())), "Missing 'tools[0].name'.")
        self._encrypts = "reasoning.encrypted_content" in body.get("include", ())
        require(not (self._encrypts and self.is_old), "Encrypted content is not supported with this model.")
        for item in body["input"]:
            kind = item.get("type", "message")
            require(kind in FIELDS, "Items are not persisted when `store` is set to false.")
            only(item, FIELDS[kind])
            if kind == "reasoning":
                reasoning = item.get("encrypted_content")
                require(reasoning in self.signatures.values(), "The encrypted content could not be verified.")
            elif kind == "function_call":
                signed = self.signatures.get(item["call_id"], reasoning) == reasoning
                require(signed, "A 'function_call' was provided without its required 'reasoning' item.")
                request.waiting.append(item["call_id"])
            elif kind == "function_call_output":
                request.answer(item["call_id"], item["output"])
            elif isinstance(item["content"], list):
                self._read_parts(request, item)

    def _read_parts(self, request, item):
        kinds = ("output_text", "refusal") if item["role"] == "assistant" else ("input_text", "input_image")
        for part in item["content"]:
            require(part["type"] in kinds, f"Invalid value: {part['type']}")
            only(part, "type text annotations image_url detail prompt_cache_breakpoint")
            if mark := part.get("prompt_cache_breakpoint"):
                is_new = request.body["model"].startswith("gpt-6") and not self.is_old
                require(is_new, "prompt_cache_breakpoint is not supported on this model")
                require(mark == {"mode": "explicit"} and item["role"] != "assistant", "Unknown parameter.")
            if part["type"] == "input_image":
                request.images.append(part["image_url"].split(",")[1])

    def events(self, words, calls, finish):
        response = {"id": "resp_1", "object": "response", "created_at": 1, "model": "loopback", "output": []}
        yield {"type": "response.created", "response": response | {"status": "in_progress"}}
        thought = {"type": "reasoning", "id": "rs_1", "summary": []}
        yield _item("added", 0, thought)
        yield _item("done", 0, thought | ({"encrypted_content": self.sign(calls)} if self._encrypts else {}))
        for index, call in enumerate(calls, 1):
            item = {"type": "function_call", "id": f"fc_{index}", "call_id": call.id, "name": call.name}
            yield _item("added", index, item | {"arguments": ""})
            where = {"item_id": item["id"], "output_index": index}
            yield {
                "type": "response.function_call_arguments.delta",
                "delta": json.dumps(call.arguments),
                **where,
            }
        where = {"item_id": "msg_1", "output_index": 1, "content_index": 0}
        for word in words:
            yield {"type": "response.output_text.delta", "delta": word, **where}
        if finish:
            status = "completed" if finish == "stop" else "incomplete"
            reason = {"stop": None, "length": {"reason": "max_output_tokens"}}.get(finish, {"reason": finish})
            end = {"status": status, "incomplete_details": reason, "usage": USAGE, "service_tier": "flex"}
            yield {"type": f"response.{status}", "response": response | end}


def _item(state, index, item):
    return {"type": f"response.output_item.{state}", "output_index": index, "item": item}
