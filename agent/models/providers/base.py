"""What differs between providers."""

from abc import ABC, abstractmethod
from typing import Any

from langchain_core.language_models import BaseChatModel, LanguageModelInput
from langchain_core.messages import AIMessage, AnyMessage
from langchain_core.runnables import Runnable

from agent.models.call import Call
from agent.settings import ModelSettings


class Integration(ABC):
    """Each names its address and key outright: left to itself, an SDK takes them from the environment."""

    chat: BaseChatModel
    max_tokens_option = "max_tokens"
    chunk_timeout: float | None = None  # for an SDK with no limit of its own on the wait between chunks

    def __init__(self, settings: ModelSettings, key: str) -> None:
        self.settings = settings

    def with_tools(self, call: Call) -> Runnable[LanguageModelInput, AIMessage]:
        return self.chat.bind_tools(call.tools) if call.tools else self.chat

    def messages(self, call: Call, name: str) -> list[AnyMessage]:
        return call.messages

    def options(self, call: Call, name: str) -> dict[str, Any]:
        """The keyword arguments of one call to the model that has this name."""
        limit = None if "max_tokens" in call.refused else self.settings.max_tokens
        return {self.max_tokens_option: limit} if limit else {}

    async def names(self) -> list[str]:
        """The server's models. Asked only where there is no default name."""
        return []

    @abstractmethod
    async def close(self) -> None: ...


def with_breakpoint(message: AnyMessage, mark: dict[str, Any]) -> AnyMessage:
    """A copy of the message whose last block has `mark`, which asks that the prompt be cached up to there."""
    if not message.text.strip():  # an empty block may not be marked
        return message
    *front, last = [message.content] if isinstance(message.content, str) else message.content
    block = {"type": "text", "text": last} if isinstance(last, str) else last
    return message.model_copy(update={"content": [*front, block | mark]})
