"""Loopback servers for the providers' own protocols, scripted like `tests.servers.model`."""

from tests.servers.providers.anthropic import AnthropicServer
from tests.servers.providers.azure import (
    AzureChatServer,
    AzureResponsesServer,
    AzureV1ResponsesServer,
    AzureV1Server,
)
from tests.servers.providers.gemini import GeminiServer
from tests.servers.providers.responses import ResponsesServer

SERVERS = {
    "responses": ResponsesServer,
    "azure-chat": AzureChatServer,
    "azure-v1-chat": AzureV1Server,
    "azure-responses": AzureResponsesServer,
    "azure-v1-responses": AzureV1ResponsesServer,
    "anthropic": AnthropicServer,
    "gemini": GeminiServer,
}
