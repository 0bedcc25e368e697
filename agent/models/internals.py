"""Every use of langchain-openai's private or undocumented API, each with its reason.

Any release may change these, so pyproject.toml caps the minor version, and
tests/agent/test_internals.py says which one has changed.
"""

from abc import abstractmethod
from typing import Any

import openai
from langchain_core.callbacks import AsyncCallbackManagerForLLMRun
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_openai import ChatOpenAI


class RawChatOpenAI(ChatOpenAI):
    """A ChatOpenAI that builds the request and traces the run, but has a subclass make the HTTP call.

    The public API has no way to stream without building a LangChain message for every token.
    """

    @abstractmethod
    async def fetch(self, messages: list[BaseMessage], fields: dict[str, Any]) -> AIMessage:
        """Make the call that `ainvoke(messages, fields=...)` asks for."""

    @property
    def sdk(self) -> openai.AsyncOpenAI:
        """The OpenAI client that LangChain has configured, for raw requests and for closing it."""
        client: openai.AsyncOpenAI = self.root_async_client
        return client

    def request_body(self, messages: list[BaseMessage]) -> dict[str, Any]:
        """The JSON that ChatOpenAI would send, tool calls and images included."""
        body = self._get_request_payload(messages)
        extra = body.pop("extra_body", None) or {}  # an argument of the OpenAI SDK, which would merge it in
        return {**body, **extra}

    async def _agenerate(
        self,
        messages: list[BaseMessage],
        stop: list[str] | None = None,
        run_manager: AsyncCallbackManagerForLLMRun | None = None,
        **kwargs: Any,
    ) -> ChatResult:
        return ChatResult(generations=[ChatGeneration(message=await self.fetch(messages, **kwargs))])
