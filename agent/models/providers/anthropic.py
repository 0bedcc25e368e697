"""Anthropic's Messages API, with the prompt's stable front marked for its cache."""

from typing import Any

import anthropic
from langchain_anthropic import ChatAnthropic
from langchain_core.messages import AnyMessage

from agent.models.call import STABLE, ModelCall
from agent.models.providers.native import NativeClient, with_breakpoint
from agent.models.sdk_errors import note_response
from agent.settings import ModelSettings

ADDRESS = "https://api.anthropic.com"
BREAKPOINT = {"cache_control": {"type": "ephemeral"}}


class Anthropic(NativeClient):
    def __init__(self, settings: ModelSettings, key: str) -> None:
        super().__init__(settings, key)
        self._http = anthropic.DefaultAsyncHttpxClient(event_hooks={"response": [note_response]})
        fields: dict[str, Any] = {
            "model": settings.known_name,
            "base_url": (settings.base_url or ADDRESS).rstrip("/").removesuffix("/v1"),  # the SDK adds it
            "api_key": key,
            "timeout": settings.timeout,
            "stream_chunk_timeout": None,
            "max_retries": 0,
            "temperature": settings.temperature,
            "reasoning_effort": settings.reasoning_effort,
            "thinking": settings.extra_body.get("thinking"),  # LangChain reads the stream by it
            "default_headers": settings.headers,
            "output_version": "v0",
            "anthropic_proxy": None,
            "http_async_client": self._http,
        }
        self.chat = ChatAnthropic(**fields)

    def messages(self, call: ModelCall, name: str) -> list[AnyMessage]:
        return [
            with_breakpoint(message, BREAKPOINT)
            if message.type == "system" or message.additional_kwargs.get(STABLE)
            else message
            for message in call.messages
        ]

    def options(self, call: ModelCall, name: str) -> dict[str, Any]:
        return super().options(call, name) | {"extra_body": dict(self.settings.extra_body)}

    async def close(self) -> None:
        await self._http.aclose()
