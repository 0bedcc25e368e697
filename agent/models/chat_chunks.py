"""Merging the chunks of a chat completion into one message, and writing a tool step back as it came."""

import json
from dataclasses import dataclass, field
from typing import Any

from langchain_core.messages import AIMessage
from langchain_core.messages.ai import UsageMetadata

from adapters.text import storable, storable_json
from agent.models.call import finish_reason, new_call_id, parse_tool_call

DONE: dict[str, Any] = {}
"""Stands for the `[DONE]` that ends a stream."""

# Every other field is the provider's own, such as reasoning or a signature, and goes back with a tool step.
_MESSAGE_FIELDS = {"role", "content", "refusal", "tool_calls", "function_call", "annotations", "channel"}
_CALL_FIELDS = {"index", "id", "type", "function"}
_LABELS = {"type", "id", "format"}  # repeated in each chunk, where other strings arrive in pieces


@dataclass
class _ToolCall:
    id: str = ""
    name: str = ""
    arguments: str = ""
    extra: dict[str, Any] = field(default_factory=dict)


@dataclass
class MergedChunks:
    """The chunks of a chat completion's stream so far, merged into one answer."""

    text: str = ""
    parts: list[Any] = field(default_factory=list)  # of a content list, those that are not text
    extra: dict[str, Any] = field(default_factory=dict)
    calls: list[_ToolCall] = field(default_factory=list)
    growing: dict[int | None, _ToolCall] = field(default_factory=dict)  # calls, by their index
    finish_reason: str | None = None
    usage: dict[str, Any] | None = None

    @property
    def unseen(self) -> int:
        """The number of characters of reasoning and tool calls. Reasoning sent in two fields counts once."""
        reasoning = max(map(_length, (self.parts, *self.extra.values())))
        return reasoning + sum(len(call.name) + len(call.arguments) for call in self.calls)

    def add(self, chunk: Any) -> None:
        self.usage = chunk.get("usage") or (chunk.get("x_groq") or {}).get("usage") or self.usage
        if chunk is DONE and self.usage:  # Snowflake gives no finish reason
            self.finish_reason = self.finish_reason or "stop"
        if not chunk.get("choices"):
            return
        choice = chunk["choices"][0]
        self.finish_reason = choice.get("finish_reason") or self.finish_reason
        delta = choice.get("delta") or {}
        for part in delta.get("tool_calls") or ():
            self._add_call(part)
        content = delta.get("content") or delta.get("refusal") or ""
        self.text += content if isinstance(content, str) else self._add_parts(content)
        if not delta.keys() <= _MESSAGE_FIELDS:
            _merge(self.extra, _others(delta, _MESSAGE_FIELDS))

    def _add_parts(self, parts: list[Any]) -> str:
        _extend(self.parts, [part for part in parts if part.get("type") != "text"])
        return "".join(part.get("text") or "" for part in parts if part.get("type") == "text")

    def _add_call(self, part: dict[str, Any]) -> None:
        """Add a piece of a tool call. Some servers repeat or omit indexes, so a new name starts a call."""
        index, function = part.get("index"), part.get("function") or {}
        call = self.growing.get(index)
        if call is None or (function.get("name") and call.name and _starts_another(call, part.get("id"))):
            call = self.growing[index] = _ToolCall()
            self.calls.append(call)
        call.id = call.id or str(part.get("id") or "")
        call.name = call.name or function.get("name") or ""
        arguments = function.get("arguments") or ""
        call.arguments += arguments if isinstance(arguments, str) else json.dumps(arguments)
        call.extra |= _others(part, _CALL_FIELDS)

    def message(self) -> AIMessage:
        calls: dict[str, _ToolCall] = {}
        for call in self.calls:
            given = storable(call.id)
            calls[given if given and given not in calls else new_call_id()] = (
                call  # some servers omit or repeat ids
            )
        returned = {
            "fields": self.extra,
            "parts": self.parts,
            "calls": {call_id: call.extra for call_id, call in calls.items()},
        }
        return AIMessage(
            storable(self.text),
            tool_calls=[
                parse_tool_call(call_id, call.name, call.arguments) for call_id, call in calls.items()
            ],
            additional_kwargs={"returned": storable_json(returned)} if calls else {},
            response_metadata={"finish_reason": finish_reason(self.finish_reason, has_calls=bool(calls))},
            usage_metadata=_usage(self.usage or {}),
        )


def tool_step(message: AIMessage) -> dict[str, Any]:
    """A message with tool calls as JSON, with whatever else the provider sent in it."""
    returned = message.additional_kwargs.get("returned") or {"fields": {}, "parts": [], "calls": {}}
    text = str(message.text)
    words = [{"type": "text", "text": text}] if text else []
    calls = [
        {
            **returned["calls"].get(call["id"], {}),
            "id": call["id"],
            "type": "function",
            "function": {"name": call["name"], "arguments": json.dumps(call["args"], ensure_ascii=False)},
        }
        for call in message.tool_calls
    ]
    content = returned["parts"] + words if returned["parts"] else text or None
    return {**returned["fields"], "role": "assistant", "content": content, "tool_calls": calls}


def _starts_another(call: _ToolCall, call_id: str | None) -> bool:
    return call.arguments.rstrip().endswith("}") or bool(
        not call.arguments and call_id and call_id != call.id
    )


def _others(fields: dict[str, Any], known: set[str]) -> dict[str, Any]:
    """Pick the provider's own fields. An empty string is kept: DeepSeek wants even empty reasoning back."""
    return {
        name: value
        for name, value in fields.items()
        if name not in known and (value == "" or (value and isinstance(value, str | list | dict)))
    }


def _merge(whole: dict[str, Any], piece: dict[str, Any]) -> None:
    for name, value in piece.items():
        old = whole.get(name)
        if isinstance(old, str) and isinstance(value, str) and name not in _LABELS:
            repeated = "signature" in name and value == old
            whole[name] = old if repeated else old + value
        elif isinstance(old, dict) and isinstance(value, dict):
            _merge(old, value)
        elif isinstance(value, list):
            whole[name] = old if isinstance(old, list) else []
            _extend(whole[name], value)
        elif value or old is None:
            whole[name] = value


def _extend(blocks: list[Any], pieces: list[Any]) -> None:
    for piece in pieces:
        if blocks and _continues(blocks[-1], piece):
            _merge(blocks[-1], piece)
        else:
            blocks.append(piece)


def _continues(block: Any, piece: Any) -> bool:
    """Whether a piece belongs to a block. Text comes in pieces until its signature; `data` comes whole."""
    if not (isinstance(block, dict) and isinstance(piece, dict)) or "data" in piece or block.get("signature"):
        return False
    return all(piece.get(name) in (None, block.get(name)) for name in ("type", "index", "id"))


def _length(value: Any) -> int:
    """Count the characters of a field's words, leaving out signatures, which are not billed by length."""
    if isinstance(value, dict):
        return sum(_length(value.get(name)) for name in ("text", "thinking", "summary"))
    if isinstance(value, list):
        return sum(map(_length, value))
    return len(value) if isinstance(value, str) else 0


def _usage(usage: dict[str, Any]) -> UsageMetadata | None:
    read, written = usage.get("prompt_tokens") or 0, usage.get("completion_tokens") or 0
    if not read:
        return None
    # Gemini and xAI count reasoning in the total, but not in the completion.
    surplus = max(0, (usage.get("total_tokens") or 0) - read - written)
    details = usage.get("prompt_tokens_details") or {}
    cached = (
        details.get("cached_tokens") or usage.get("prompt_cache_hit_tokens") or usage.get("cached_tokens")
    )
    reasoning = (usage.get("completion_tokens_details") or {}).get("reasoning_tokens")
    return {
        "input_tokens": read,
        "output_tokens": written + surplus,
        "total_tokens": read + written + surplus,
        "input_token_details": {
            "cache_read": cached or 0,
            "cache_creation": details.get("cache_write_tokens") or 0,
        },
        "output_token_details": {"reasoning": min(max(reasoning or 0, surplus), written + surplus)},
    }
