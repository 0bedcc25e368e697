"""One call to a model, as `Model` hands it to the client for its provider."""

from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from langchain_core.messages import AIMessage, AnyMessage

Parameter = Literal["stream_options", "max_tokens", "cache_breakpoints", "encrypted_reasoning"]
"""A part of the request that some servers refuse, and that a call can do without."""

STABLE = "stable"
"""In `additional_kwargs`, marks the last message of the prompt's front, which later turns repeat."""

NOTHING_FOUND = "Nothing was found."


@dataclass(frozen=True)
class Usage:
    model: str
    input_tokens: int
    output_tokens: int
    cached_tokens: int = 0  # of the input, those read from the provider's cache
    reasoning_tokens: int = 0  # of the output
    cache_write_tokens: int = 0  # of the input, those written to the provider's cache


class Draft:
    """What has arrived of an answer so far."""

    def __init__(self, on_text: Callable[[str], None] = lambda _: None) -> None:
        self.text = ""
        self.unseen = 0  # characters of reasoning and of tool calls, which are billed but not shown
        self._on_text = on_text

    def update(self, text: str) -> None:
        """`text` is all of the answer's words so far, with any markup that the model wrote."""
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
class Call:
    messages: list[AnyMessage]
    tools: Sequence[dict[str, Any]]  # in OpenAI's chat format
    draft: Draft
    refused: Collection[Parameter] = ()
    context: GraphContext = field(default_factory=GraphContext)


class Client(Protocol):
    """It does not retry. It raises `ModelFault`, which `faults.classify` makes of a provider's refusal."""

    async def find_name(self) -> str:
        """The model's name, asked of the server if the settings give none."""

    async def generate(self, call: Call) -> AIMessage:
        """Stream an answer into the call's draft, and return it as the provider wants it back in a tool step.

        `text` holds its words, and `usage_metadata` the provider's count if there was one. Each tool call has
        an id and a dict of arguments. `response_metadata["finish_reason"]` is "stop", "tool_calls", "length"
        or "content_filter"; or None if the stream was cut.
        """

    async def close(self) -> None: ...
