"""What a `Model` is asked and gives back, and the call that it hands to its provider's `Client`."""

import json
import uuid
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, SystemMessage, ToolCall

from adapters.text import storable, storable_json
from agent.models.faults import GARBLED, Feature, ModelFault, Outage
from agent.models.limitations import Limitations

STABLE = "stable"
"""In `additional_kwargs`, marks the last message of the prompt's front, which later turns repeat."""

NOTHING_FOUND = "Nothing was found."

NEUTRAL = "Say OK."

_SPELLINGS = {
    "tool_calls": "tool_calls tool_call tool_use function_call",
    "length": "length max_tokens max_output_tokens model_length model_context_window_exceeded",
    "content_filter": """
        content_filter safety recitation prohibited_content sensitive refusal blocklist spii language
        escalation image_safety image_prohibited_content image_recitation
    """,
    "garbled": "malformed_function_call unexpected_tool_call schema_enforcement_failed",
    None: """
        error abort network_error insufficient_system_resource failed cancelled incomplete pause_turn other
        malformed_response missing_thought_signature too_many_tool_calls
    """,
}
_REASONS = {spelling: reason for reason, spellings in _SPELLINGS.items() for spelling in spellings.split()}


@dataclass(frozen=True)
class Usage:
    model: str
    input_tokens: int
    output_tokens: int
    cached_tokens: int = 0  # of the input, those read from the provider's cache
    reasoning_tokens: int = 0  # of the output
    cache_write_tokens: int = 0  # of the input, those written to the provider's cache


class PartialAnswer:
    """What has arrived of an answer so far."""

    def __init__(self, on_text: Callable[[str], None] = lambda _: None) -> None:
        self.text = ""
        self.unseen = 0  # characters of reasoning and of tool calls, which are billed but not shown
        self._on_text = on_text

    def update(self, text: str) -> None:
        """Take all of the answer's text so far, with any markup that the model wrote."""
        self.text = text
        self._on_text(text)


async def _find_nothing(query: str) -> str:
    return NOTHING_FOUND


@dataclass(frozen=True, repr=False)  # a library's warning may print it, and it holds people's words
class GraphContext:
    """The runtime context of an operator's own graph. It is empty outside a turn, as for a summary."""

    thread_id: str = ""
    speaker: str = ""  # their key, such as `discord:<user id>`
    place: Mapping[str, str] = field(default_factory=dict)  # its name, topic and title, by label
    question: str = ""  # without the speaker's name, the notes and the sources
    search: Callable[[str], Awaitable[str]] = _find_nothing  # gives numbered sources, through the gate


@dataclass(frozen=True)
class ModelCall:
    messages: list[AnyMessage]
    tools: Sequence[dict[str, Any]]  # in OpenAI's chat format
    draft: PartialAnswer
    refused: Collection[Feature] = ()
    context: GraphContext = field(default_factory=GraphContext)


class Client(Protocol):
    """Speaks one protocol, and never retries. It raises `ModelFault`: see `faults.classify`."""

    async def find_name(self) -> str:
        """The model's name, asked of the server if the settings give none."""

    async def generate(self, call: ModelCall) -> AIMessage:
        """Stream an answer into the call's draft, and return it as the provider wants it back in a tool step.

        `text` holds its words, and `usage_metadata` the provider's count if there was one. Each tool call has
        an id and a dict of arguments. `response_metadata["finish_reason"]` is "stop", "tool_calls", "length"
        or "content_filter"; or None if the stream was cut.
        """

    async def close(self) -> None: ...


@dataclass(frozen=True)
class TargetModel:
    """The model that a prompt is laid out for."""

    identity: object  # a tool step goes back as it came only to the model that made it
    takes_tools: bool = True
    takes_images: bool = True


class Sendable(Protocol):
    """A prompt that can lay itself out for whichever model is asked."""

    @property
    def images(self) -> Sequence[str]: ...

    def messages(self, target: TargetModel) -> list[AnyMessage]: ...


@dataclass(frozen=True)
class PlainPrompt:
    system: str = "Be brief."
    text: str = NEUTRAL
    images: Sequence[str] = ()

    def messages(self, target: TargetModel) -> list[AnyMessage]:
        return [SystemMessage(self.system), HumanMessage(self.text)]


@dataclass(frozen=True)
class Request:
    prompt: Sendable
    usage: list[Usage]  # gets each call's tokens, even if the call ends half way
    tools: Sequence[dict[str, Any]] = ()
    on_text: Callable[[str], None] = lambda _: None
    background: bool = False
    conversation: str | None = None  # prompts of one conversation can be compared
    context: GraphContext = field(default_factory=GraphContext)


@dataclass(frozen=True)
class Completion:
    message: AIMessage  # as it came, with its reasoning and signatures
    text: str  # its words, fit to be posted
    author: object  # the `TargetModel.identity` of the model that wrote it
    limitations: Limitations  # what that model is known not to take
    prompt_size: int  # in estimated tokens
    saw_images: bool
    cut_to: int | None  # the prompt tokens that the server read, if it silently truncated the prompt

    @property
    def finish_reason(self) -> str | None:
        return self.message.response_metadata.get("finish_reason")


def finish_reason(given: str | None, *, has_calls: bool) -> str | None:
    """Reduce a provider's finish reason to one of ours, or to None if the answer was cut off.

    An unknown reason counts as a normal end, since that has many names.
    """
    reason = _REASONS.get(given.lower(), "stop") if given else None
    if reason == "garbled":
        raise Outage(GARBLED)
    return "tool_calls" if has_calls and reason == "stop" else reason


def parse_tool_call(call_id: str | None, name: str | None, arguments: str | None) -> ToolCall:
    """Parse a tool call. Invalid arguments become `{}`, so that the tool's error tells the model the fix.

    LangChain's own parser would guess at them.
    """
    try:
        parsed = json.loads(arguments or "{}", strict=False)
    except ValueError:
        parsed = {}
    return ToolCall(
        name=storable(name or "") or "unnamed",
        args=storable_json(parsed) if isinstance(parsed, dict) else {},
        id=call_id or new_call_id(),
    )


def new_call_id() -> str:
    """Make a tool call's id, in a format that every provider accepts."""
    return uuid.uuid4().hex[:9]


def only_model(names: Sequence[str]) -> str:
    """Return the one model that a server lists, or raise a fault that asks the operator to choose."""
    if len(names) != 1:
        choices = f"choose from {', '.join(names[:30])}" if names else "it lists none, so load one"
        raise ModelFault(f"Set model.name to one of the server's models: {choices}.")
    return names[0]
