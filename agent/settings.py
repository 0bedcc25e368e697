"""The settings of models, the conversation, memory, tools and files."""

import re
from contextlib import suppress
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from pydantic import (
    AfterValidator,
    AliasChoices,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    model_validator,
)

OPENAI_URL = "https://api.openai.com/v1"
SYSTEM_PROMPT = "You are Threadkeep, the assistant in a team's chat. Answer briefly, in Markdown."


class ToolSetupError(Exception):
    """A tool or a model's client cannot be set up. The message has the cause and the fix, and no secret."""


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


def _variable_name(name: str) -> str:
    if not (name.isidentifier() and name.isupper()):
        raise ValueError("it must be a variable's name, like OPENROUTER_API_KEY; the key itself goes in .env")
    return name


def _web_address(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise ValueError("give a full address that starts with http:// or https://")
    return url.rstrip("/")


def _host_or_network(entry: str) -> str:
    if "/" in entry or ":" in entry or "*" in entry:
        try:
            ip_network(entry, strict=False)
        except ValueError:
            raise ValueError("give a host name with no port, an IP address, or a CIDR network") from None
    return entry


def _import_path(path: str) -> str:
    module, _, attribute = path.partition(":")
    if not all(name.isidentifier() for name in [*module.split("."), attribute]):
        raise ValueError("write it as module:attribute, such as my_tools:weather")
    return path


ImportPath = Annotated[str, AfterValidator(_import_path)]
WebAddress = Annotated[str, AfterValidator(_web_address)]
HttpUrl = Annotated[str, AfterValidator(check_http_url)]
VariableName = Annotated[str, AfterValidator(_variable_name)]


class Section(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        hide_input_in_errors=True,
        use_attribute_docstrings=True,
        coerce_numbers_to_str=True,  # YAML reads a Discord id, or the 8080 in `PORT: 8080`, as a number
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
    base_url: HttpUrl | None = None
    """An OpenAI-compatible server, such as Ollama, vLLM, OpenRouter or DeepSeek; or a provider's address."""
    api: Literal["chat", "responses"] | None = None
    """Which of OpenAI's APIs is used. Unset: Responses for OpenAI and Azure, or else chat completions."""
    api_version: str | None = None
    """For Azure OpenAI. Unset: its v1 API. Versions before `2025-03-01-preview` lack Responses."""
    graph: ImportPath | None = None
    """Your own LangGraph graph over `messages`, as `module:attribute`, to answer in place of a model."""
    api_key_env: VariableName | None = None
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
        """The graph, address or provider that this model's prompts are sent to."""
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
        """The model's name, or None if the server must be asked for it."""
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
    base_url: HttpUrl | None = None
    """Its server. Unset: `model`'s server if that is OpenAI-compatible, and otherwise OpenAI."""
    api_key_env: VariableName | None = None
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


class McpServer(Section):
    """An MCP server: either a command to start or an address to connect to."""

    type: Literal["stdio", "http", "streamable-http", "streamable_http", "streamableHttp"] | None = None
    """The transport, which may be left out because `command` or `url` already tells."""
    command: str | None = None
    """The program to start for a stdio server."""
    args: list[str] = Field(default=[], repr=False)
    """The program's arguments."""
    env: dict[str, str] = Field(default={}, repr=False)
    """The program's environment variables, in which `${VAR}` stands for one of the bot's."""
    cwd: str | None = None
    """The folder that the program starts in, by default that of the config file."""
    url: str | None = Field(default=None, repr=False)
    """The address of a streamable HTTP server, in which `${VAR}` is expanded."""
    headers: dict[str, str] = Field(default={}, repr=False)
    """The headers sent with each request, in which `${VAR}` is expanded."""

    @model_validator(mode="after")
    def _has_one_transport(self) -> Self:
        if bool(self.command) == bool(self.url):
            raise ValueError("give either `command` or `url`")
        if self.command and (self.headers or self.type not in (None, "stdio")):
            raise ValueError("`headers` and an HTTP `type` go with `url`, not with `command`")
        if self.url and (self.args or self.env or self.cwd or self.type == "stdio"):
            raise ValueError("`args`, `env`, `cwd` and `type: stdio` go with `command`, not with `url`")
        return self


class ToolSettings(Section):
    """Which tools the model is offered, and their limits."""

    model_config = ConfigDict(coerce_numbers_to_str=False)  # it holds no ids, so such a number is a mistake

    timeout: PositiveFloat = 30
    """The seconds that one tool call may take."""
    max_result_chars: PositiveInt = 8000
    """The most characters of a tool's result that the model is sent."""
    approval_minutes: PositiveFloat = 15
    """How long a request for approval can be answered."""
    searxng_url: WebAddress | None = None
    """The address of a SearXNG instance, which is searched in place of Tavily."""
    tavily_url: WebAddress = "https://api.tavily.com"
    """The address of Tavily's API, which is searched when `TAVILY_API_KEY` is set."""
    search_results: int = Field(default=5, ge=1, le=20)
    """How many results one web search gives."""
    read_pages: bool = True
    """Whether the model may read web pages and PDFs by address."""
    allowed_addresses: list[Annotated[str, AfterValidator(_host_or_network)]] = []
    """Hosts or CIDR networks that page reading may reach although they are not public."""
    page_max_bytes: PositiveInt = 5_000_000
    """The largest page that is read, counted after decompression."""
    page_max_redirects: NonNegativeInt = 5
    """How many redirects are followed to reach a page."""
    page_max_pdf_pages: PositiveInt = 20
    """How many pages are read of a PDF on the web."""
    page_timeout: PositiveFloat = 20
    """The seconds that downloading and reading one page may take."""
    mcp_servers: dict[str, McpServer] = Field(
        default={}, validation_alias=AliasChoices("mcp_servers", "mcpServers")
    )
    """MCP servers by name, written as for other MCP clients."""
    own: list[ImportPath] = []
    """Your own LangChain tools, as `module:attribute` import paths."""
    trusted: list[str] = []
    """The names of tools and MCP servers that run without approval."""
    admin_approval: list[str] = []
    """The names of tools and MCP servers whose calls only an admin may approve, even if they are trusted."""


class FileSettings(Section):
    """Limits on the files that come with a message."""

    max_bytes: PositiveInt = 10_000_000
    """The largest file that is downloaded."""
    max_count: NonNegativeInt = 5
    """How many files are read for one message, or 0 to read none."""
    max_pages: PositiveInt = 50
    """How many pages of a PDF are read."""
    max_chars: PositiveInt = 20_000
    """The most characters of one file that the model is sent."""
    timeout: PositiveFloat = 30
    """The seconds that downloading and reading one file may take."""
