"""OpenAI's Responses API, wherever it is served, and Azure OpenAI."""

import re
from typing import Any

import openai
from langchain_core.messages import AnyMessage
from langchain_openai import AzureChatOpenAI, ChatOpenAI

from agent.models.call import STABLE, ModelCall
from agent.models.providers.native import NativeClient, with_breakpoint
from agent.models.sdk_errors import note_response
from agent.settings import OPENAI_URL, ModelSettings

BREAKPOINT = {"prompt_cache_breakpoint": {"mode": "explicit"}}
_TAKES_BREAKPOINTS = re.compile(r"gpt-(5\.([6-9]|\d\d)|[6-9])\b", re.IGNORECASE)  # gpt-5.6 and later


class OpenAI(NativeClient):
    chat: ChatOpenAI | AzureChatOpenAI
    max_tokens_option = "max_completion_tokens"

    def __init__(self, settings: ModelSettings, key: str) -> None:
        super().__init__(settings, key)
        self._responses = settings.protocol == "responses"
        self.chat = self._build(
            model=settings.known_name or "",
            api_key=key,
            timeout=settings.timeout,
            stream_chunk_timeout=None,
            max_retries=0,
            temperature=settings.temperature,
            reasoning_effort=settings.reasoning_effort,
            extra_body=settings.extra_body or None,
            default_headers=settings.headers,
            use_responses_api=self._responses,
            output_version="responses/v1" if self._responses else "v0",
            openai_proxy=None,
            http_socket_options=(),
            # aiohttp reads a stream at a third of the CPU.
            http_async_client=openai.DefaultAioHttpClient(event_hooks={"response": [note_response]}),
        )

    def _build(self, **fields: Any) -> ChatOpenAI | AzureChatOpenAI:
        return ChatOpenAI(base_url=self.settings.base_url or OPENAI_URL, **fields)

    def messages(self, call: ModelCall, name: str) -> list[AnyMessage]:
        """Mark the system prompt and the window's last user message for the cache. Answers take no mark."""
        if not (self._responses and _TAKES_BREAKPOINTS.search(name)) or "cache_breakpoints" in call.refused:
            return call.messages
        end = next((at for at, each in enumerate(call.messages) if each.additional_kwargs.get(STABLE)), 0)
        last = max((at for at in range(end) if call.messages[at].type == "human"), default=None)
        return [
            with_breakpoint(message, BREAKPOINT) if message.type == "system" or at == last else message
            for at, message in enumerate(call.messages)
        ]

    def options(self, call: ModelCall, name: str) -> dict[str, Any]:
        options = super().options(call, name) | {"model": name}
        if not self._responses:
            return options | {"stream_usage": "stream_options" not in call.refused}
        # The provider keeps nothing, so a tool step must carry the model's reasoning back itself.
        may_reason = (self.chat.profile or {}).get(
            "reasoning_output", True
        ) and "encrypted_reasoning" not in call.refused
        return (
            options | {"store": False} | ({"include": ["reasoning.encrypted_content"]} if may_reason else {})
        )

    async def names(self) -> list[str]:
        return [model.id async for model in self.chat.root_async_client.models.list()]

    async def close(self) -> None:
        await self.chat.root_async_client.close()
        self.chat.root_client.close()


class Azure(OpenAI):
    def _build(self, **fields: Any) -> ChatOpenAI | AzureChatOpenAI:
        """Build Azure's client. Without an `api_version` that is OpenAI's own, for Azure's v1 API."""
        endpoint = (self.settings.base_url or "").rstrip("/").removesuffix("/v1").removesuffix("/openai")
        if not self.settings.api_version:
            return ChatOpenAI(base_url=f"{endpoint}/openai/v1", **fields)
        return AzureChatOpenAI(
            base_url=f"{endpoint}/openai",
            api_version=self.settings.api_version,
            azure_endpoint=None,
            azure_ad_token=None,
            **fields,
        )
