"""Every setting. The sections that belong to the agent and the adapters are defined there."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, PrivateAttr, create_model, model_validator
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict
from Stemmer import algorithms  # type: ignore[import-not-found]
from yarl import URL

from adapters.registry import HOSTED
from agent.models.embeddings import EmbeddingSettings
from agent.settings import (
    ConversationSettings,
    FileSettings,
    MainModelSettings,
    MemorySettings,
    ModelSettings,
    Section,
    ToolSettings,
    TranscriptionSettings,
)

DEFAULT_MODEL = "default"


def check_storage_url(url: str) -> str:
    url = url.replace("postgres://", "postgresql://", 1)
    if (
        url == "memory://"
        or url.startswith("postgresql://")
        or url.removeprefix("sqlite:///") not in (url, "")
    ):
        return url
    raise ValueError("it must be sqlite:///PATH, postgresql://... or memory://")


class StorageSettings(Section):
    url: Annotated[str, AfterValidator(check_storage_url)] = "sqlite:///data/threadkeep.db"
    """Where everything is kept: `sqlite:///PATH`, `postgresql://...` or `memory://`."""
    retention_days: float | None = Field(None, gt=0)
    """Messages older than this are erased. Unset: they are kept for ever."""
    removal_grace_days: float = Field(7, ge=0)
    """How long the data of a deleted channel, or of a server or workspace that removed the bot, is kept."""


def check_language(language: str) -> str:
    if (name := language.strip().lower()) not in algorithms():
        raise ValueError(f"it must be one of {', '.join(algorithms())}")
    return name


class SearchSettings(Section):
    language: Annotated[str, AfterValidator(check_language)] = "english"
    """Whose word endings are ignored, by its English name. A change rebuilds the word index."""
    embeddings: EmbeddingSettings = EmbeddingSettings()
    """The embedding model for semantic search."""


class ArchiveSettings(Section):
    backfill_days: float | None = Field(None, ge=0)
    """How far back a channel's past is read when its archive is turned on. Unset: to its start."""
    files: bool = False
    """Whether the text of documents shared in archived channels is kept and searched. Off: it is deleted."""


def check_site(url: str) -> str:
    parts = URL(url.strip())
    if parts.scheme not in ("http", "https") or not parts.host or parts.user or parts.password:
        raise ValueError("give a full address that starts with http:// or https://, with no password in it")
    return url.strip()


class KnowledgeSource(Section):
    path: str | None = Field(None, min_length=1)
    """A folder or a file, from the folder of the settings file."""
    url: Annotated[str, AfterValidator(check_site)] | None = None
    """A site: the pages under this address that its sitemap, llms.txt or links lead to."""
    link: Annotated[str, AfterValidator(check_site)] | None = None
    """The address at which the pages of `path` are published. Citations then link there."""
    places: list[str] | None = None
    """The only places where it is heard, named as under `places`. Unset: wherever the bot answers."""
    guests: bool = False
    """Whether guests and other organisations hear it too, and not only in a channel that `places` names."""
    refresh_minutes: float | None = Field(None, ge=1)
    """How often it is read again. Unset: every 5 minutes, or once a day for a site."""
    max_pages: int = Field(500, ge=1)
    """The most pages that are read of a site."""
    pause_seconds: float = Field(0.5, ge=0)
    """The pause between requests to a site, unless its robots.txt asks for more."""
    _root: Path = PrivateAttr()

    @model_validator(mode="after")
    def _has_one_location(self) -> Self:
        if bool(self.path) == bool(self.url):
            raise ValueError("give either `path` or `url`")
        if self.url and self.link:
            raise ValueError("`link` goes with `path`, since a site's pages have their own addresses")
        return self

    def resolve_path(self, folder: Path) -> None:
        """Fix `root` as the settings are loaded from `folder`, so that comparing two sources needs no I/O."""
        path = os.path.expanduser(self.path or "")  # noqa: PTH111 (pathlib raises for an unknown user)
        self._root = Path(os.path.realpath(folder / path))

    @property
    def root(self) -> Path:
        """`path`, absolute and with its links followed."""
        return self._root

    @property
    def location(self) -> str:
        return str(self.path or self.url)

    @property
    def refresh_seconds(self) -> float:
        return 60 * (self.refresh_minutes or (5 if self.path else 24 * 60))


class LimitSettings(Section):
    messages_per_minute: int = Field(20, ge=0)
    """For each person; 0 for no limit. The terminal is limited only when this is set."""
    commands_per_minute: int | None = Field(None, ge=0)
    """The same for commands that use no model. Unset: 20, or no limit where messages have none."""
    daily_tokens_per_person: int = Field(0, ge=0)
    """Tokens that one person may use in a UTC day; 0 for no limit."""
    daily_tokens_per_server: int = Field(0, ge=0)
    """The same for one server or workspace."""
    daily_tokens: int = Field(0, ge=0)
    """The same for the whole bot."""
    queue_per_thread: int = Field(50, ge=1)
    """Messages that may wait in one thread."""
    queue_total: int = Field(5000, ge=1)
    """Messages that may wait in all."""
    model_calls: int = Field(100, ge=1)
    """Model calls at once in one process; further turns wait."""
    reminders_per_person: int = Field(25, ge=0)
    """Reminders that one person may have."""
    reminder_minutes: float = Field(15, ge=0)
    """The shortest interval of a new recurring reminder, outside DMs."""
    tasks_per_person: int = Field(5, ge=0)
    """Scheduled tasks that one person may have; 0 lets nobody set one."""
    task_minutes: float = Field(60, ge=0)
    """The shortest interval of a new recurring task."""
    escalations_per_hour: int = Field(5, ge=1)
    """How often `escalate` may ping in one channel with its threads."""
    catch_up_hours: float = Field(24, ge=0)
    """The oldest missed message that is still answered; 0 turns catching up off."""


class AccessList(Section):
    people: list[str] = []
    """People, by key or by the platform's id."""
    roles: list[str] = []
    """Discord roles and Slack user groups."""
    channels: list[str] = []
    """Channels, with their threads."""
    servers: list[str] = []
    """Discord servers and Slack workspaces."""


class AccessSettings(Section):
    admins: list[str] = []
    """People or roles who are admins everywhere, besides each platform's own."""
    staff: list[str] = []
    """People or roles who speak for the team, as admins do: they are marked for the model, and may verify."""
    allow: AccessList = AccessList()
    """If people or roles are listed, only they are answered; if channels or servers are, only there."""
    deny: AccessList = AccessList()
    """Never answered, whatever `allow` says."""
    dms: Literal["allowed", "admins", "nobody"] = "allowed"
    """Who may use DMs: everyone whom the lists of people and roles allow, only admins, or nobody."""
    tasks: Literal["everyone", "admins"] = "everyone"
    """Who may have scheduled tasks in a channel. DMs are not affected."""
    forget: Literal["everyone", "admins"] = "everyone"
    """Who may reset a channel's conversation with `!forget`. DMs and `!forget me` are not affected."""


class PlaceSettings(Section):
    model: str | None = None
    """An entry of `models`, or `default`."""
    system_prompt: str | None = None
    """Replaces `conversation.system_prompt`."""
    tools: list[str] | None = None
    """The only tools and MCP servers that are offered."""
    replies: Literal["channel", "thread"] | None = None
    """Replaces the platform's `replies`."""
    respond: Literal["mention", "first", "always", "never"] | None = None
    """Answer when addressed; also the opening post of each thread; every message; or stay silent."""
    escalate: str | None = None
    """The id of a role, user group or person to ping when the model declines under `respond: first`."""
    archive: bool | None = None
    """Keep every message, and let it be found wherever all who listen could read it. Never for a DM."""


class LogSettings(Section):
    level: Literal["debug", "info", "warning", "error"] = "info"
    """The least that `run` and `worker` log. No level logs message text."""
    format: Literal["text", "json"] = "text"
    """Readable lines, or one JSON object a line."""


class HttpSettings(Section):
    port: int | None = Field(None, ge=1, le=65535)
    """Serves /healthz, /readyz, /metrics and, with CONSOLE_PASSWORD, /console/. Unset: nothing is."""
    host: str = "127.0.0.1"
    """The address to listen on."""


class ConsoleSettings(Section):
    show_private: bool = False
    """Whether it shows the text of DMs, and people's facts: on its pages, and in its exports."""
    https: bool = False
    """Set it if a proxy serves the console over HTTPS, so that its cookie is never sent without."""


class _CommonSettings(BaseSettings):
    model_config = SettingsConfigDict(
        frozen=True,
        extra="forbid",
        hide_input_in_errors=True,
        use_attribute_docstrings=True,
        coerce_numbers_to_str=True,
        env_prefix="THREADKEEP_",
        env_nested_delimiter="__",
        env_ignore_empty=True,
        env_parse_none_str="null",
    )

    model: MainModelSettings = MainModelSettings()
    """The default model. With neither a key nor a `base_url`, the embedded model answers."""
    models: dict[str, ModelSettings] = {}
    """More models, by a name for `!model` and `places`. One without a `base_url` is on `model`'s server."""
    conversation: ConversationSettings = ConversationSettings()
    """What the model is sent."""
    memory: MemorySettings = MemorySettings()
    """Facts about people, and recall of older messages."""
    search: SearchSettings = SearchSettings()
    """How messages are found."""
    archive: ArchiveSettings = ArchiveSettings()
    """For channels whose archive is on, by `places` or `!archive on`."""
    knowledge: dict[str, KnowledgeSource] = {}
    """Folders, files and sites to answer from, each under a name of your choice."""
    tools: ToolSettings = ToolSettings()
    """What the model can do."""
    files: FileSettings = FileSettings()
    """Limits on attached files."""
    transcription: TranscriptionSettings = TranscriptionSettings()
    """The model that turns voice messages and audio files into words."""
    storage: StorageSettings = StorageSettings()
    """The database, and how long it keeps things."""
    places: dict[str, PlaceSettings] = {}
    """Overrides for a platform, server, workspace, channel, thread or DM, by its id; `dm` is every DM."""
    access: AccessSettings = AccessSettings()
    """Who may use the bot, and where."""
    limits: LimitSettings = LimitSettings()
    """How much may be used."""
    log: LogSettings = LogSettings()
    """Logs, which go to stderr."""
    http: HttpSettings = HttpSettings()
    """Health checks, metrics and the console."""
    console: ConsoleSettings = ConsoleSettings()
    """The operator's web pages."""

    @model_validator(mode="after")
    def _places_name_models(self) -> Self:
        if DEFAULT_MODEL in self.models:
            raise ValueError(f"models.{DEFAULT_MODEL} would hide `model`, so give it another name")
        for place, overrides in self.places.items():
            if overrides.model not in (None, DEFAULT_MODEL, *self.models):
                raise ValueError(f"places.{place}.model is {overrides.model!r}, so add that name to `models`")
        return self

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return env_settings, init_settings


def _platform_sections() -> dict[str, Any]:
    return {
        platform.name: (
            setup.settings,
            Field(setup.settings(), description=f"Used with {' and '.join(setup.tokens)}."),
        )
        for platform, setup in HOSTED.items()
    }


if TYPE_CHECKING:  # only `getattr` reads a platform's section
    Settings = _CommonSettings
else:
    Settings = create_model(
        "Settings", __base__=_CommonSettings, __doc__="Threadkeep's config.yaml.", **_platform_sections()
    )
