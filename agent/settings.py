"""The settings of the model, the conversation and memory."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from agent.tools.settings import ImportPath

SYSTEM_PROMPT = "You are Threadkeep, the assistant in a team's chat. Answer briefly, in Markdown."


def check_zone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (KeyError, ValueError, OSError):
        raise ValueError("that is not a time zone; use a name like Europe/Oslo") from None


def check_http_url(url: str) -> str:
    with suppress(ValueError):  # its own words can quote a password
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return url
    raise ValueError("it must be an address like http://localhost:11434/v1")


def check_variable(name: str) -> str:
    if not (name.isidentifier() and name.isupper()):
        raise ValueError("it must be a variable's name, like OPENROUTER_API_KEY; the key itself goes in .env")
    return name


class Section(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        hide_input_in_errors=True,
        use_attribute_docstrings=True,
        coerce_numbers_to_str=True,  # YAML reads a Discord id as a number
    )


class Price(Section):
    input: float = Field(ge=0)
    """The price of a million prompt tokens."""
    output: float = Field(ge=0)
    """The price of a million answer tokens."""
    cached_input: float | None = Field(None, ge=0)
    """The price of a million prompt tokens that the provider had cached. Unset: as `input`."""
    cache_write: float | None = Field(None, ge=0)
    """The price of a million prompt tokens written to the provider's cache. Unset: 1.25 times `input`."""
    reasoning: float | None = Field(None, ge=0)
    """The price of a million reasoning tokens. Unset: as `output`."""


Provider = Literal["openai", "azure_openai", "anthropic", "google_genai"]

KEYS: dict[Provider, str] = {
    "openai": "OPENAI_API_KEY",
    "azure_openai": "AZURE_OPENAI_API_KEY",
    "anthropic": "ANTHROPIC_API_KEY",
    "google_genai": "GOOGLE_API_KEY",
}
DEFAULT_NAMES: dict[Provider, str] = {
    "openai": "gpt-6-luna",
    "anthropic": "claude-haiku-5-5",
    "google_genai": "gemini-3.5-flash-lite",
}
_SERVES_RESPONSES = re.compile(r"https://(api\.openai\.com|[\w-]+\.openai\.azure\.com/openai)/v1/?")
_ALSO_CALLED = {"google": "google_genai", "gemini": "google_genai", "azure": "azure_openai"}


def _provider_named(name: object) -> object:
    return _ALSO_CALLED.get(name.lower(), name.lower()) if isinstance(name, str) else name


class ModelSettings(Section):
    provider: Annotated[Provider | None, BeforeValidator(_provider_named)] = None
    """A native LangChain integration; `google` and `azure` work too. Unset: OpenAI, or `base_url`."""
    name: str | None = None
    """The model's name. Unset: the provider's default, or with a `base_url`, the server's only model."""
    base_url: Annotated[str, AfterValidator(check_http_url)] | None = None
    """An OpenAI-compatible server, such as Ollama, vLLM, OpenRouter or DeepSeek; or a provider's address."""
    api: Literal["chat", "responses"] | None = None
    """Which of OpenAI's APIs is used. Unset: Responses for OpenAI and Azure, or else chat completions."""
    api_version: str | None = None
    """For Azure OpenAI. Unset: its v1 API. Versions before `2025-03-01-preview` lack Responses."""
    graph: ImportPath | None = None
    """Your own LangGraph graph over `messages`, as `module:attribute`, to answer in place of a model."""
    api_key_env: Annotated[str, AfterValidator(check_variable)] | None = None
    """The environment variable that holds its key, if not the provider's usual one."""
    timeout: float = Field(60, gt=0)
    """Seconds to wait for the model's next words."""
    retries: int = Field(2, ge=0, le=10)
    """Further tries after a timeout, a 429 or a 5xx."""
    temperature: float | None = Field(None, ge=0, le=2)
    """Unset: the server's default."""
    max_tokens: int | None = Field(None, gt=0)
    """The longest answer. Unset: the server's default."""
    reasoning_effort: str | None = None
    """How much the model thinks first, in the provider's words, such as `low`."""
    extra_body: dict[str, Any] = Field({}, repr=False)
    """More fields for each request's body."""
    headers: dict[str, str] = Field({}, repr=False)
    """More headers for each request."""
    tools: bool = True
    """Whether the model is offered tools. One that rejects them goes without for an hour."""
    vision: bool = True
    """Whether the model is sent images."""
    price: Price | None = None
    """For the cost column of `threadkeep usage`."""
    fallback: "str | ModelSettings | None" = None
    """Asked when retries run out: an entry of `models`, a model on the same server, or a model's settings."""

    @property
    def server(self) -> str:
        """Who is sent its prompts."""
        return self.graph or self.base_url or self.provider or "openai"

    @property
    def protocol(self) -> Literal["chat", "responses", "anthropic", "google_genai"]:
        if self.provider in ("anthropic", "google_genai"):
            return self.provider
        if self.provider == "azure_openai":
            has_responses = not self.api_version or self.api_version >= "2025-03"
        else:
            has_responses = not self.base_url or bool(_SERVES_RESPONSES.fullmatch(self.base_url))
        return self.api or ("responses" if has_responses else "chat")

    @property
    def key_name(self) -> str:
        return self.api_key_env or KEYS[self.provider or "openai"]

    @property
    def known_name(self) -> str | None:
        """None if the server must be asked."""
        compatible_server = self.base_url and self.provider in (None, "openai")
        return (
            self.name
            or self.graph
            or (None if compatible_server else DEFAULT_NAMES.get(self.provider or "openai"))
        )

    @model_validator(mode="after")
    def _fits_its_provider(self) -> Self:
        if self.graph and (self.provider or self.base_url):
            raise ValueError("`graph` takes the place of a model, so remove `provider` and `base_url`")
        if self.provider == "azure_openai" and not (self.name and self.base_url):
            raise ValueError("Azure OpenAI needs its endpoint as `base_url`, and the deployment as `name`")
        if self.api and self.protocol != self.api:
            raise ValueError("`api` chooses between OpenAI's APIs, so remove it for this provider")
        return self


class MainModelSettings(ModelSettings):
    local: Path | None = None
    """A GGUF file for the embedded model to use instead of its default."""


class TranscriptionSettings(Section):
    name: str | None = None
    """An OpenAI-compatible transcription model, such as `gpt-transcribe`. Unset: recordings are not read."""
    base_url: Annotated[str, AfterValidator(check_http_url)] | None = None
    """Its server. Unset: `model`'s server if that is OpenAI-compatible, and otherwise OpenAI."""
    api_key_env: Annotated[str, AfterValidator(check_variable)] | None = None
    """The environment variable that holds its key. `model`'s key goes only to `model`'s server."""
    language: str | None = None
    """The spoken language, as a code like `en`. Unset: the model works it out."""
    max_seconds: float = Field(300, gt=0)
    """The longest recording that is transcribed."""
    timeout: float = Field(60, gt=0)
    """Seconds to wait for a transcript."""
    tokens_per_second: float = Field(10, gt=0)
    """What a second of sound counts as in the daily budgets, if the server reports no tokens."""
    price: Price | None = None
    """For the cost column of `threadkeep usage`."""


class ConversationSettings(Section):
    system_prompt: str = SYSTEM_PROMPT
    """What the model is told first."""
    window_tokens: int = Field(8000, ge=1)
    """Recent messages that the model sees; older ones go to the summary and stay searchable."""
    keep_checkpoints: int = Field(5, ge=1)
    """LangGraph checkpoints kept for each thread."""
    max_steps: int = Field(10, ge=1)
    """Model and tool steps in one turn."""
    context_messages: int = Field(20, ge=0, le=100)
    """Talk since the last turn that a mention brings along; 0 for none."""
    timezone: Annotated[str, AfterValidator(check_zone)] = "UTC"
    """The time zone of people who have not given theirs."""


class MemorySettings(Section):
    max_facts: int = Field(100, ge=1)
    """Facts kept for each person."""
    max_fact_chars: int = Field(500, ge=1)
    """The longest fact."""
    fact_tokens: int = Field(600, ge=0)
    """Room for the speaker's facts in each turn."""
    recall_tokens: int = Field(3000, ge=0)
    """The most that recalled discussions and documents may take in a turn; 0 turns recall off."""
    read_tokens: int = Field(12_000, ge=100)
    """Room for a channel or thread that the model reads whole; past it, the newest part is given."""
