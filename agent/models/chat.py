"""The client for chat completions. It reads its own stream: LangChain's reader costs ten times the CPU."""

import json
from collections.abc import AsyncIterator
from contextvars import ContextVar
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import httpx2
import openai
from langchain_core.messages import AIMessage, BaseMessage

from agent.models import faults
from agent.models.call import ModelCall, PartialAnswer, only_model
from agent.models.chat_chunks import DONE, MergedChunks, tool_step
from agent.models.faults import ModelFault, Outage
from agent.models.internals import RawChatOpenAI
from agent.models.sdk_errors import catching_unsent, note_response, timed_out
from agent.settings import OPENAI_URL, ModelSettings

NOT_A_MODEL = "The model's server did not answer as an OpenAI-compatible one does: check model.base_url."

_ROLES = {"human": "user", "ai": "assistant", "system": "system"}
_FAILURES = (openai.APIError, httpx2.RequestError, TimeoutError, ValueError, AttributeError, TypeError)
# The draft is no argument of `ainvoke`, since those are traced.
_draft: ContextVar[PartialAnswer] = ContextVar("draft")


class ChatClient:
    def __init__(self, settings: ModelSettings, key: str | None) -> None:
        async def api_key() -> str:
            return key or "none"

        self._settings = settings
        self._name = settings.known_name
        url = urlsplit(settings.base_url or OPENAI_URL)  # given none, the SDK takes even a blank variable
        self._chat = StreamingChat(
            model=self._name or "",
            base_url=url._replace(query="", fragment="").geturl(),
            default_query=dict(parse_qsl(url.query, keep_blank_values=True)),
            default_headers=settings.headers,
            api_key=api_key,  # async, so that LangChain builds no sync client as well
            timeout=settings.timeout,
            max_retries=0,
            temperature=settings.temperature,
            reasoning_effort=settings.reasoning_effort,
            extra_body=settings.extra_body,
            use_responses_api=False,
            disable_streaming=True,
            tags=["nostream"],  # or LangGraph would stream the raw answer, markup and all
            http_socket_options=(),
            # aiohttp reads a stream at a third of the CPU.
            http_async_client=openai.DefaultAioHttpClient(event_hooks={"response": [note_response]}),
        )

    async def find_name(self) -> str:
        """Return the configured name, or else that of the server's only model."""
        if self._name is None:
            try:
                with catching_unsent():
                    names = sorted([model.id async for model in self._chat.sdk.models.list()])
            except _FAILURES as error:
                raise self._fault(error) from None
            self._name = self._chat.model_name = only_model(names)
        return self._name

    async def generate(self, call: ModelCall) -> AIMessage:
        await self.find_name()
        token = _draft.set(call.draft)
        try:
            with catching_unsent():
                return await self._chat.ainvoke(call.messages, fields=self._fields(call))
        except _FAILURES as error:
            raise self._fault(error) from None
        finally:
            _draft.reset(token)

    async def close(self) -> None:
        await self._chat.sdk.close()

    def _fields(self, call: ModelCall) -> dict[str, Any]:
        fields: dict[str, Any] = {"tools": list(call.tools)} if call.tools else {}
        if "stream_options" not in call.refused:
            fields["stream_options"] = {"include_usage": True}
        if self._settings.max_tokens:
            # Compatible servers ignore the newer name, and OpenAI's newer models reject the older.
            older = bool(self._settings.base_url) != ("max_tokens" in call.refused)
            fields["max_tokens" if older else "max_completion_tokens"] = self._settings.max_tokens
        return fields

    def _fault(self, error: Exception) -> ModelFault:
        key_name = self._settings.key_name
        if isinstance(error, openai.APIStatusError):
            return faults.classify(error.status_code, error.body or "", error.response.headers, key_name)
        if isinstance(error, openai.APIConnectionError | httpx2.RequestError | TimeoutError):
            return Outage(faults.TIMED_OUT if timed_out(error) else faults.UNREACHABLE)
        if isinstance(error, openai.APIError):
            return faults.classify(_stated_status(error.body), error.body, {}, key_name)
        return Outage(NOT_A_MODEL)


class StreamingChat(RawChatOpenAI):
    """A ChatOpenAI that reads its own stream, and adds `fields` to the request just as they are."""

    async def fetch(self, messages: list[BaseMessage], fields: dict[str, Any]) -> AIMessage:
        written = [_as_request_json(message) for message in messages]
        others = [message for message, entry in zip(messages, written, strict=True) if entry is None]
        body = fields | self.request_body(others)
        converted = iter(body["messages"])
        body |= {"messages": [entry or next(converted) for entry in written], "stream": True}
        content = json.dumps(body, separators=(",", ":"), default=str).encode()
        response = await self.sdk.post(
            "/chat/completions", content=content, cast_to=httpx2.Response, stream=True
        )
        merged, draft = MergedChunks(), _draft.get()
        try:
            async for chunks in _chunks(response):
                for chunk in chunks:
                    _raise_any_error(chunk, response)
                    merged.add(chunk)
                draft.unseen = merged.unseen
                if merged.text != draft.text:
                    draft.update(merged.text)
        except httpx2.TransportError as error:
            if timed_out(error) or not merged.text:  # keep partial text; it has no finish reason
                raise
        finally:
            await response.aclose()
        return merged.message()


def _as_request_json(message: BaseMessage) -> dict[str, Any] | None:
    """Write a tool step or plain text as JSON, or return None to leave the message to LangChain.

    LangChain's conversion drops a tool step's reasoning, and plain text needs none of its work.
    """
    if message.type == "ai" and isinstance(message, AIMessage) and message.tool_calls:
        return tool_step(message)
    role = _ROLES.get(message.type)
    return {"role": role, "content": message.content} if role and isinstance(message.content, str) else None


async def _chunks(response: httpx2.Response) -> AsyncIterator[list[Any]]:
    """The stream's server-sent events, in one batch for each read of the socket."""
    rest = b""
    async for data in response.aiter_bytes():
        *lines, rest = (rest + data).split(b"\n")
        events = [line[5:].strip() for line in lines if line.startswith(b"data:")]
        chunks = json.loads(b"[%s]" % b",".join(event for event in events if event.startswith(b"{")))
        yield [*chunks, DONE] if b"[DONE]" in events else chunks


def _raise_any_error(chunk: Any, response: httpx2.Response) -> None:
    choices = chunk.get("choices")
    error = chunk.get("error") or (choices and choices[0].get("error"))
    if error or chunk.get("object") == "error":
        raise openai.APIError("error in the stream", response.request, body=error or chunk)


def _stated_status(error: object) -> int:
    fields = error if isinstance(error, dict) else {}
    stated = (str(fields.get(name)) for name in ("status_code", "code", "status"))
    return next((int(each) for each in stated if each.isdecimal() and 400 <= int(each) < 600), 200)
