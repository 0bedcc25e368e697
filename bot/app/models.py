"""The models that the settings name, ready to be asked."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field

import structlog

from agent.files.transcription import Transcriber
from agent.models import local
from agent.models.faults import ModelFault, Outage
from agent.models.model import Model, Slots, make_client
from agent.settings import KEYS, ModelSettings, Provider, check_http_url
from bot.config.load import Config, secret
from bot.config.settings import DEFAULT_MODEL
from bot.errors import SetupError

log = structlog.get_logger()

Models = dict[str, Model]

KEY, BASE_URL = KEYS["openai"], "OPENAI_BASE_URL"
EMBEDDED_TIMEOUT, EMBEDDED_ANSWER_TOKENS = 300.0, 512
_SERVER = ("provider", "base_url", "api", "api_version", "api_key_env", "headers")


@dataclass(frozen=True)
class Account:
    """A model's settings, with what it inherits filled in, and its key."""

    settings: ModelSettings
    key: str | None = field(repr=False)


def main_settings(config: Config) -> ModelSettings:
    settings = config.settings.model
    if (
        settings.base_url
        or settings.graph
        or settings.provider not in (None, "openai")
        or not (url := secret(BASE_URL))
    ):
        return settings
    try:
        return settings.model_copy(update={"base_url": check_http_url(url)})
    except ValueError as error:
        raise SetupError(f"{BASE_URL} is wrong: {error}.") from None


def uses_embedded(config: Config) -> bool:
    main = main_settings(config)
    chosen = main.base_url or main.provider or main.graph or main.api_key_env or secret(KEY)
    return bool(config.settings.model.local) or not chosen


def accounts(config: Config) -> dict[str, Account]:
    """Every model but the embedded one, by the setting that describes it."""
    main = main_settings(config)
    return {
        setting: _with_key(main) if setting == "model" else _other(model, main)
        for setting, model in _described(config).items()
        if setting != "model" or not uses_embedded(config)
    }


@asynccontextmanager
async def open_models(config: Config) -> AsyncIterator[Models]:
    """Open every model, and yield them by the names that `!model` and `places` use."""
    slots, built = Slots(config.settings.limits.model_calls), dict[str, Model]()
    async with AsyncExitStack() as stack:
        for setting, account in accounts(config).items():
            client = make_client(account.settings, account.key, config.folder)
            stack.push_async_callback(client.close)
            built[setting] = Model(account.settings, client, slots)
        if uses_embedded(config):
            built["model"] = await stack.enter_async_context(_embedded(config))
        for setting, model in built.items():
            model.fallbacks = [built[spare] for spare in fallbacks_of(setting, config)]
        yield {name: built[setting] for name, setting in _named(config).items()}


def fallbacks_of(setting: str, config: Config) -> list[str]:
    """The models that are asked in turn when this one fails, each once.

    Only those on the main model's server share its fallback: another may have been chosen to keep words
    private.
    """
    models, main, named = _described(config), main_settings(config), _named(config)
    main_server = None if uses_embedded(config) else main.server
    chain = list[str]()
    while setting not in chain:
        chain.append(setting)
        if not models[setting].fallback and _beside(main, models[setting]).server == main_server:
            setting = "model"
        if not (fallback := models[setting].fallback):
            break
        setting = (
            named[fallback] if isinstance(fallback, str) and fallback in named else f"{setting}.fallback"
        )
    return chain[1:]


def _named(config: Config) -> dict[str, str]:
    """The setting that describes each model that has a name for `!model`."""
    return {DEFAULT_MODEL: "model"} | {name: f"models.{name}" for name in config.settings.models}


def _described(config: Config) -> dict[str, ModelSettings]:
    """Every model's settings, by their key. A fallback without a server inherits its main model's."""
    found, named = dict[str, ModelSettings](), _named(config)

    def add(setting: str, model: ModelSettings) -> None:
        found[setting], fallback = model, model.fallback
        if isinstance(fallback, ModelSettings):
            add(f"{setting}.fallback", _beside(model, fallback))
        elif fallback and fallback not in named:
            alike = ModelSettings(name=fallback, timeout=model.timeout, retries=model.retries)
            add(f"{setting}.fallback", _beside(model, alike))

    add("model", main_settings(config))
    for name, entry in config.settings.models.items():
        add(f"models.{name}", entry)
    return found


def make_transcriber(config: Config) -> Transcriber | None:
    """Build the speech-to-text client. It inherits its server and key as an entry of `models` does."""
    settings, main = config.settings.transcription, main_settings(config)
    if not settings.name:
        return None
    provider: Provider | None = None if main.provider in (None, "openai") else "openai"
    entry = ModelSettings(provider=provider, base_url=settings.base_url, api_key_env=settings.api_key_env)
    account = _other(entry, main)
    headers = ({"Authorization": f"Bearer {account.key}"} if account.key else {}) | account.settings.headers
    return Transcriber(settings.model_copy(update={"base_url": account.settings.base_url}), headers)


async def find_names(models: Models) -> None:
    """Ask servers for their model's name. An ambiguous answer stops the start, and an outage does not."""
    for model in models.values():
        try:
            await model.find_name()
        except Outage as outage:
            log.warning("model_failed", cause=str(outage))
        except ModelFault as fault:
            raise SetupError(str(fault)) from None


def _with_key(settings: ModelSettings) -> Account:
    if settings.graph:
        return Account(settings, None)
    key = secret(settings.key_name)
    keyless_server = settings.base_url and not settings.api_key_env and settings.provider in (None, "openai")
    if key is None and not keyless_server:
        other = "" if settings.provider or settings.base_url else ", or give the model a base_url"
        raise SetupError(f"A model needs {settings.key_name}, which is not set: put it in .env{other}.")
    return Account(settings, key)


def _shares_server(host: ModelSettings, settings: ModelSettings) -> bool:
    same_provider = settings.provider is None or settings.provider == host.provider
    return not settings.graph and same_provider and settings.base_url in (None, host.base_url)


def _beside(host: ModelSettings, settings: ModelSettings) -> ModelSettings:
    """A model that names no server of its own is on `host`'s."""
    inherited = {name: getattr(settings, name) or getattr(host, name) for name in _SERVER}
    return settings.model_copy(update=inherited) if _shares_server(host, settings) else settings


def _other(settings: ModelSettings, main: ModelSettings) -> Account:
    """The main model's key goes to no other server."""
    if _shares_server(main, settings):
        return _with_key(_beside(main, settings))
    may_get_main_key = (
        settings.base_url and settings.key_name in (KEY, main.key_name) and not settings.api_key_env
    )
    return Account(settings, None) if may_get_main_key else _with_key(settings)


@asynccontextmanager
async def _embedded(config: Config) -> AsyncIterator[Model]:
    if not local.is_installed():
        raise SetupError(
            f"There is no model to answer: set {KEY} or model.base_url, "
            'or install the embedded model with pip install ".[local]" in the checkout.'
        )
    from agent.models.local.server import EmbeddedClient, serve

    chosen = config.settings.model
    async with serve(config.path(chosen.local) if chosen.local else None) as endpoint:
        settings = ModelSettings(
            name=endpoint.name,
            base_url=endpoint.base_url,
            timeout=max(chosen.timeout, EMBEDDED_TIMEOUT),
            temperature=chosen.temperature or 0,
            max_tokens=chosen.max_tokens or EMBEDDED_ANSWER_TOKENS,
            tools=chosen.tools and "tools" in chosen.model_fields_set,
            vision=False,
        )
        client = EmbeddedClient(settings, endpoint)
        try:
            yield Model(settings, client, Slots(1), embedded=True)
        finally:
            await client.close()
