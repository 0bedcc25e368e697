"""What a `Model` is asked, and what it gives back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, SystemMessage

from agent.models.call import GraphContext, Usage
from agent.models.limitations import Limitations

NEUTRAL = "Say OK."


@dataclass(frozen=True)
class TargetModel:
    """The model that a prompt is laid out for."""

    identity: object  # a tool step goes back as it came only to the model that made it
    takes_tools: bool = True
    takes_images: bool = True


class Sendable(Protocol):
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
    usage: list[Usage]  # each call is added, also one that ends half way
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
    limitations: Limitations  # of that model
    prompt_size: int  # in estimated tokens
    saw_images: bool
    cut_to: int | None  # the prompt tokens that the server read, if it silently truncated the prompt

    @property
    def finish_reason(self) -> str | None:
        return self.message.response_metadata.get("finish_reason")
