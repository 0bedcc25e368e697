"""LangChain's integrations, one module for each provider. A module is imported only when it is used."""

from importlib import import_module

from pydantic import ValidationError

from agent.models.providers.native import NativeClient
from agent.settings import ModelSettings, Provider, ToolSetupError

# Each provider's class, and the extra that installs what it imports.
_CLIENTS: dict[Provider, tuple[str, str | None]] = {
    "openai": ("openai.OpenAI", None),
    "azure_openai": ("openai.Azure", None),
    "anthropic": ("anthropic.Anthropic", "anthropic"),
    "google_genai": ("google.Google", "google"),
}


def native_client(settings: ModelSettings, key: str | None) -> NativeClient:
    provider = settings.provider or "openai"
    path, extra = _CLIENTS[provider]
    module, name = path.split(".")
    try:
        kind: type[NativeClient] = getattr(import_module(f"{__name__}.{module}"), name)
    except ImportError as error:
        if extra is None:
            raise
        raise ToolSetupError(
            f'The provider {provider} needs an extra: run pip install ".[{extra}]" in the checkout.'
        ) from error
    try:
        # Given no key, an SDK would look for one in the environment, and send that to any `base_url`.
        return kind(settings, key or "none")
    except ValidationError as error:
        problems = (" ".join([*map(str, each["loc"]), each["msg"]]) for each in error.errors())
        raise ToolSetupError(f"The model's settings do not suit {provider}: {'; '.join(problems)}.") from None
