"""The client for providers that are reached through LangChain's own integrations."""

import asyncio
import re
from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Any, cast

from langchain_core.exceptions import IncompleteStreamError
from langchain_core.language_models import BaseChatModel, LanguageModelInput
from langchain_core.messages import AIMessage, AIMessageChunk, AnyMessage
from langchain_core.messages.ai import UsageMetadata, add_ai_message_chunks
from langchain_core.runnables import Runnable

from agent.models.call import ModelCall, finish_reason, only_model, parse_tool_call
from agent.models.sdk_errors import catching_unsent, fault_of, is_connection_error
from agent.settings import ModelSettings


class NativeClient(ABC):
    """Calls a model through LangChain. A subclass sets up one provider's integration.

    Each passes its address and key outright, or the SDK would take them from the environment.
    """

    chat: BaseChatModel
    max_tokens_option = "max_tokens"
    chunk_timeout: float | None = None  # for an SDK with no limit of its own on the wait between chunks

    def __init__(self, settings: ModelSettings, key: str) -> None:
        self.settings = settings
        self._name = settings.known_name

    async def find_name(self) -> str:
        if self._name is None:
            try:
                with catching_unsent():
                    names = sorted(await self.names())
            except Exception as error:
                raise fault_of(error, self.settings.key_name) from None
            self._name = only_model(names)
        return self._name

    async def generate(self, call: ModelCall) -> AIMessage:
        chunks, text = [], ""
        async with aclosing(self._chunks(call, await self.find_name())) as stream:
            async for chunk in stream:
                chunks.append(chunk)
                call.draft.unseen += _unseen(chunk)
                if more := _words(chunk):
                    call.draft.update(text := text + more)
        return _merge(chunks)

    def with_tools(self, call: ModelCall) -> Runnable[LanguageModelInput, AIMessage]:
        return self.chat.bind_tools(call.tools) if call.tools else self.chat

    def messages(self, call: ModelCall, name: str) -> list[AnyMessage]:
        return call.messages

    def options(self, call: ModelCall, name: str) -> dict[str, Any]:
        """The keyword arguments of one call to the model that has this name."""
        limit = None if "max_tokens" in call.refused else self.settings.max_tokens
        return {self.max_tokens_option: limit} if limit else {}

    async def names(self) -> list[str]:
        """List the server's models. This is called only where there is no default name."""
        return []

    @abstractmethod
    async def close(self) -> None: ...

    async def _chunks(self, call: ModelCall, name: str) -> AsyncGenerator[AIMessageChunk]:
        """Stream the answer. A stream that is cut just ends with no finish reason, so its words are kept."""
        try:
            with catching_unsent():
                # The tag keeps these raw chunks, reasoning and all, out of LangGraph's stream of messages.
                stream = self.with_tools(call).astream(
                    self.messages(call, name), {"tags": ["nostream"]}, **self.options(call, name)
                )
                async with aclosing(cast(AsyncGenerator[AIMessageChunk], stream)) as chunks:
                    while True:
                        async with asyncio.timeout(self.chunk_timeout):
                            chunk = await anext(chunks, None)
                        if chunk is None:
                            return
                        yield chunk
        except IncompleteStreamError:
            return
        except Exception as error:  # on a malformed reply, the SDKs raise errors of any kind
            if not (call.draft.text and is_connection_error(error)):
                raise fault_of(error, self.settings.key_name) from None


def with_breakpoint(message: AnyMessage, mark: dict[str, Any]) -> AnyMessage:
    """A copy of the message whose last block has `mark`, which asks that the prompt be cached up to there."""
    if not message.text.strip():  # an empty block may not be marked
        return message
    *front, last = [message.content] if isinstance(message.content, str) else message.content
    block = {"type": "text", "text": last} if isinstance(last, str) else last
    return message.model_copy(update={"content": [*front, block | mark]})


def _words(chunk: AIMessageChunk) -> str:
    """Return a chunk's text, with the words of a refusal, which OpenAI sends apart."""
    return chunk.text + "".join(block.get("refusal", "") for block in _blocks(chunk))


def _unseen(chunk: AIMessageChunk) -> int:
    """Count a chunk's characters of reasoning and of tool calls."""
    thoughts = [block.get("thinking") or "" for block in _blocks(chunk)]
    summaries = [part.get("text", "") for block in _blocks(chunk) for part in block.get("summary") or ()]
    return sum(map(len, [*thoughts, *summaries, *(call["args"] or "" for call in chunk.tool_call_chunks)]))


def _merge(chunks: list[AIMessageChunk]) -> AIMessage:
    """Merge the chunks all at once: adding them one by one would parse a tool's arguments again for each."""
    whole = add_ai_message_chunks(*chunks) if chunks else AIMessageChunk(content="")
    calls = [parse_tool_call(call["id"], call["name"], call["args"]) for call in whole.tool_call_chunks]
    finish = finish_reason(_stated_reason(whole.response_metadata), has_calls=bool(calls))
    return AIMessage(
        whole.content if isinstance(whole.content, str) else [_refusal_as_text(b) for b in whole.content],
        additional_kwargs=whole.additional_kwargs,
        tool_calls=calls,
        usage_metadata=whole.usage_metadata and _without_tiers(whole.usage_metadata),
        response_metadata=whole.response_metadata | {"finish_reason": finish},
    )


def _without_tiers(usage: UsageMetadata) -> dict[str, Any]:
    """Restore the counts' names, which LangChain prefixes with OpenAI's tier, as in `flex_cache_read`."""
    return {
        name: {re.sub("^(flex|priority)_", "", kind): count for kind, count in value.items()}
        if isinstance(value, dict)
        else value
        for name, value in usage.items()
    }


def _blocks(chunk: AIMessageChunk) -> list[dict[str, Any]]:
    return [] if isinstance(chunk.content, str) else [b for b in chunk.content if isinstance(b, dict)]


def _refusal_as_text(block: str | dict[str, Any]) -> str | dict[str, Any]:
    if isinstance(block, dict) and block.get("type") == "refusal":
        return {"type": "text", "text": block["refusal"]}
    return block


def _stated_reason(metadata: dict[str, Any]) -> str | None:
    if (metadata.get("prompt_feedback") or {}).get("block_reason"):
        return "content_filter"
    incomplete = (metadata.get("incomplete_details") or {}).get("reason")
    return incomplete or metadata.get("finish_reason") or metadata.get("status")
