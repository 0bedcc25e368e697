"""Google's Gemini API."""

from typing import Any

import httpx2
from google.genai import Client
from google.genai.types import FunctionDeclaration, HttpOptions, Tool
from langchain_core.language_models import LanguageModelInput
from langchain_core.messages import AIMessage
from langchain_core.runnables import Runnable
from langchain_google_genai import ChatGoogleGenerativeAI

from agent.models.call import ModelCall
from agent.models.providers.native import NativeClient
from agent.models.sdk_errors import note_response
from agent.settings import ModelSettings

ADDRESS, VERSION = "https://generativelanguage.googleapis.com", "v1beta"


class Google(NativeClient):
    max_tokens_option = "max_output_tokens"

    def __init__(self, settings: ModelSettings, key: str) -> None:
        super().__init__(settings, key)
        self.chunk_timeout = settings.timeout  # the SDK's own timeout would limit the whole answer
        address = (settings.base_url or ADDRESS).rstrip("/").removesuffix(f"/{VERSION}")
        fields: dict[str, Any] = {
            "model": settings.known_name,
            "base_url": address,
            "api_key": key,
            "vertexai": False,
            "use_interactions_api": False,
            "max_retries": 1,  # it counts the first try
            "temperature": settings.temperature,
            "reasoning_effort": settings.reasoning_effort,
            "output_version": "v0",
        }
        self.chat = chat = ChatGoogleGenerativeAI(**fields)
        self._http = httpx2.AsyncClient(event_hooks={"response": [note_response]}, follow_redirects=True)
        # The SDK client that LangChain builds still turns to Vertex AI if GOOGLE_GENAI_USE_VERTEXAI is set.
        options = HttpOptions(
            base_url=address,
            api_version=VERSION,
            headers=settings.headers,
            extra_body=settings.extra_body,
            httpx_async_client=self._http,
        )
        chat.client = self._sdk = Client(vertexai=False, api_key=key, http_options=options)

    def with_tools(self, call: ModelCall) -> Runnable[LanguageModelInput, AIMessage]:
        """Declare tools in JSON Schema. LangChain uses Gemini's own schema, whose enums are strings."""
        functions = [
            FunctionDeclaration(
                name=function["name"],
                description=function.get("description"),
                parameters_json_schema=function.get("parameters"),
            )
            for function in (tool["function"] for tool in call.tools)
        ]
        return self.chat.bind(tools=[Tool(function_declarations=functions)]) if functions else self.chat

    def options(self, call: ModelCall, name: str) -> dict[str, Any]:
        return super().options(call, name) | {"automatic_function_calling": {"disable": True}}

    async def close(self) -> None:
        await self._sdk.aio.aclose()
        self._sdk.close()
        await self._http.aclose()
