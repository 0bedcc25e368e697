"""Choosing the model, and trying it."""

import asyncio
from importlib.util import find_spec

import typer

from adapters.base import Finding
from agent.settings import DEFAULT_NAMES, KEYS, ModelSettings, Provider, check_http_url
from bot.app.models import BASE_URL, KEY, uses_embedded
from bot.cli.doctor.findings import failed, print_findings
from bot.cli.doctor.model import check_models
from bot.cli.wizard.draft import SetupDraft
from bot.config.load import secret
from bot.errors import SetupError

SECONDS = 60  # a local server may have to load the model first
OLLAMA = "http://localhost:11434/v1"
MENU = """\
1. OpenAI
2. Another OpenAI-compatible server: Ollama, vLLM, OpenRouter, DeepSeek, ...
3. The embedded model: no account, but small, slow and without tools
4. Anthropic
5. Google
6. Azure OpenAI"""
NATIVE: dict[str, Provider] = {"4": "anthropic", "5": "google_genai", "6": "azure_openai"}
EXTRAS = {
    "anthropic": ("anthropic", "langchain_anthropic"),
    "google_genai": ("google", "langchain_google_genai"),
}


def set_up_model(draft: SetupDraft) -> None:
    typer.secho("\nModel", bold=True)
    chosen = draft.values["model"]
    ask = draft.asking and not any(chosen.values())
    if _settings(draft).provider in (None, "openai"):
        chosen["base_url"] = chosen["base_url"] or secret(BASE_URL)
    while True:
        if ask:
            _ask(draft)
        elif draft.asking and not secret((model := _settings(draft)).key_name):
            _ask_key(
                draft, model.key_name, optional=bool(model.base_url) and model.provider in (None, "openai")
            )
        if _works(draft) or typer.confirm("Keep this model anyway?"):
            break
        ask = True
    if key := secret(name := _settings(draft).key_name):
        draft.keep(name, key)


def _settings(draft: SetupDraft) -> ModelSettings:
    return draft.config().settings.model


def _ask(draft: SetupDraft) -> None:
    chosen = draft.values["model"]
    typer.echo(MENU)
    address = None if chosen["provider"] else chosen["base_url"]
    kind = typer.prompt("Which one", default="2" if address else "1", value_proc=_menu_number)
    chosen.update(provider=NATIVE.get(kind), name=None, base_url=None)
    if kind in ("1", "3"):
        draft.drop(BASE_URL)  # or that server would answer instead, and be sent the key
    if kind == "2":
        chosen["base_url"] = typer.prompt("Its address", address or OLLAMA, value_proc=_address)
        _ask_key(draft, KEY, optional=True)
        chosen["name"] = typer.prompt("Model name (Enter to ask the server)", default="", show_default=False)
    elif kind == "3":
        draft.drop(KEY)
    else:
        _ask_provider(draft, NATIVE.get(kind, "openai"))


def _ask_provider(draft: SetupDraft, provider: Provider) -> None:
    chosen, azure = draft.values["model"], provider == "azure_openai"
    if azure:
        question = "Its endpoint, like https://NAME.openai.azure.com"
        chosen["base_url"] = typer.prompt(question, value_proc=_address)
    _ask_key(draft, KEYS[provider], optional=False)
    chosen["name"] = typer.prompt("Deployment name" if azure else "Model name", DEFAULT_NAMES.get(provider))


def _ask_key(draft: SetupDraft, name: str, *, optional: bool) -> None:
    if secret(name) and typer.confirm(f"{name} is set already. Use it for this model?", default=True):
        return
    draft.drop(name)
    question = f"Paste its API key, {name} (it stays hidden" + ("; Enter for none)" if optional else ")")
    default = "" if optional else None
    if key := typer.prompt(question, default, hide_input=True, show_default=False, value_proc=_key):
        draft.keep(name, key)


def _lacks_extra(model: ModelSettings) -> bool:
    extra, module = EXTRAS.get(model.provider or "", (None, None))
    if module is None or find_spec(module):
        return False
    fix = f'Run pip install ".[{extra}]" in the checkout.'
    print_findings([Finding("Model", "warning", "It needs an extra that is not installed.", fix)])
    return True


def _works(draft: SetupDraft) -> bool:
    """Try the chosen model. A missing extra passes, since it can be installed afterwards."""
    config = draft.config()
    if _lacks_extra(config.settings.model):
        return True
    embedded = uses_embedded(config)
    if embedded and config.settings.model.name:
        raise SetupError(f"{config.settings.model.name} needs a server: set {KEY}, or give --base-url.")
    findings: list[Finding] = asyncio.run(check_models(config, SECONDS)) if draft.checking else []
    print_findings(findings)
    if embedded or not failed(findings):
        return True
    if not draft.asking:
        raise SetupError("The model failed its check, so nothing was written: fix it, or add --no-check.")
    return False


def _menu_number(answer: str) -> str:
    if answer.strip() not in ("1", "2", "3", *NATIVE):
        raise typer.BadParameter("Type a number from 1 to 6.")
    return answer.strip()


def _address(answer: str) -> str:
    try:
        return check_http_url(answer.strip())
    except ValueError:
        raise typer.BadParameter(f"Type an address like {OLLAMA}.") from None


def _key(answer: str) -> str:
    if not (answer.isascii() and answer.strip().isprintable()):
        raise typer.BadParameter("That holds a character that no key has: paste it again.")
    return answer.strip()
