"""Google's Gemini API, with a model that signs the first call of each tool step."""

from tests.servers.model import Call
from tests.servers.providers.base import (
    CACHED,
    INPUT,
    KEY,
    OUTPUT,
    REASONING,
    THOUGHT,
    ProviderServer,
    only,
    require,
)

FOREIGN = "skip_thought_signature_validator"  # what Google asks for on a call that another model made
STOPS = {"stop": "STOP", "length": "MAX_TOKENS", "content_filter": "SAFETY"}
USAGE = {
    "promptTokenCount": INPUT,
    "cachedContentTokenCount": CACHED,
    "candidatesTokenCount": OUTPUT - REASONING,
    "thoughtsTokenCount": REASONING,
    "totalTokenCount": INPUT + OUTPUT,
}


class GeminiServer(ProviderServer):
    path, options = "/v1beta/models/{name}:streamGenerateContent", {"provider": "google"}
    auth, query = {"x-goog-api-key": KEY}, {"alt": "sse"}

    def error(self, fail):
        return {"error": {"code": fail.status, "message": fail.message, "status": fail.code or "UNKNOWN"}}

    def identify(self, call):
        """Gemini's calls need have no id."""
        return f"{call.name} {sorted(call.arguments.items())}"

    def read(self, request):
        body = request.body
        only(body, "contents systemInstruction tools toolConfig generationConfig safetySettings metadata")
        for function in (each for tool in body.get("tools", ()) for each in tool["functionDeclarations"]):
            only(function, "name description parameters parametersJsonSchema parameters_json_schema")
            for field in function.get("parameters", {}).get("properties", {}).values():
                require(
                    all(isinstance(value, str) for value in field.get("enum", ())),
                    "Invalid value (TYPE_STRING)",
                )
        for content in body["contents"]:
            require(content["role"] in ("user", "model") and content["parts"], "Invalid content.")
            if content["role"] == "model":
                request.require_results()
            for part in content["parts"]:
                self._read_part(request, part)

    def _read_part(self, request, part):
        only(part, "text thought thoughtSignature inlineData functionCall functionResponse")
        if call := part.get("functionCall"):
            if not request.waiting:
                given = self.signatures.get(self.identify(Call(call["name"], call.get("args", {}))), FOREIGN)
                signed = part.get("thoughtSignature") == given
                require(signed, "Function call is missing a thought_signature in functionCall parts.")
            request.waiting.append(call["name"])
        elif result := part.get("functionResponse"):
            request.answer(result["name"], result["response"])
        elif image := part.get("inlineData"):
            request.images.append(image["data"].replace("-", "+").replace("_", "/"))

    def events(self, words, calls, finish):
        yield _chunk([{"text": THOUGHT, "thought": True}])
        for word in words:
            yield _chunk([{"text": word}])
        for index, call in enumerate(calls):
            part = {"functionCall": {"name": call.name, "args": call.arguments}}
            yield _chunk([part if index else part | {"thoughtSignature": self.sign(calls)}])
        if finish:
            yield _chunk([{"text": ""}], finishReason=STOPS.get(finish, finish.upper())) | {
                "usageMetadata": USAGE
            }


def _chunk(parts, **more):
    candidate = {"index": 0, "content": {"role": "model", "parts": parts}, **more}
    return {"candidates": [candidate], "modelVersion": "gemini-3.5-flash-lite"}
