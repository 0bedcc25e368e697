"""From LangChain's chunks to the one message that `Client.generate` promises."""

import json
import re
import uuid
from typing import Any

from langchain_core.messages import AIMessage, AIMessageChunk, ToolCall, ToolCallChunk
from langchain_core.messages.ai import UsageMetadata, add_ai_message_chunks

from adapters.text import storable, storable_json
from agent.models.finish import finish_reason


def words(chunk: AIMessageChunk) -> str:
    """OpenAI sends a refusal's words apart from the text."""
    return chunk.text + "".join(block.get("refusal", "") for block in _blocks(chunk))


def unseen(chunk: AIMessageChunk) -> int:
    """Characters of reasoning and of tool calls."""
    thoughts = [block.get("thinking") or "" for block in _blocks(chunk)]
    summaries = [part.get("text", "") for block in _blocks(chunk) for part in block.get("summary") or ()]
    return sum(map(len, [*thoughts, *summaries, *(call["args"] or "" for call in chunk.tool_call_chunks)]))


def merge(chunks: list[AIMessageChunk]) -> AIMessage:
    """All at once: adding them one by one would parse a tool's arguments again for each."""
    whole = add_ai_message_chunks(*chunks) if chunks else AIMessageChunk(content="")
    calls = [_call(chunk) for chunk in whole.tool_call_chunks]
    finish = finish_reason(_stated_reason(whole.response_metadata), has_calls=bool(calls))
    return AIMessage(
        whole.content if isinstance(whole.content, str) else [_refusal_as_text(b) for b in whole.content],
        additional_kwargs=whole.additional_kwargs,
        tool_calls=calls,
        usage_metadata=whole.usage_metadata and _without_tiers(whole.usage_metadata),
        response_metadata=whole.response_metadata | {"finish_reason": finish},
    )


def _without_tiers(usage: UsageMetadata) -> dict[str, Any]:
    """On OpenAI's other service tiers, LangChain renames the counts, as in `flex_cache_read`."""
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


def _call(chunk: ToolCallChunk) -> ToolCall:
    """Broken arguments become `{}`, so that the tool's error tells the model. LangChain would guess."""
    try:
        arguments = json.loads(chunk["args"] or "{}", strict=False)
    except ValueError:
        arguments = {}
    return ToolCall(
        name=storable(chunk["name"] or "") or "unnamed",
        args=storable_json(arguments) if isinstance(arguments, dict) else {},
        id=chunk["id"] or uuid.uuid4().hex[:9],
    )


def _stated_reason(metadata: dict[str, Any]) -> str | None:
    if (metadata.get("prompt_feedback") or {}).get("block_reason"):
        return "content_filter"
    incomplete = (metadata.get("incomplete_details") or {}).get("reason")
    return incomplete or metadata.get("finish_reason") or metadata.get("status")
