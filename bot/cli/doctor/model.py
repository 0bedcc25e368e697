"""Whether each model answers, streams and uses tools."""

import asyncio

from adapters.base import Finding
from agent.models import local
from agent.models.local.server import serve
from agent.models.model import make_client
from bot.app.models import KEY, Account, accounts, uses_embedded
from bot.cli.doctor.findings import attempt, failure
from bot.cli.doctor.round_trip import RoundTrip
from bot.config.load import Config
from bot.errors import SetupError

ANSWER_TOKENS = 2048  # a reasoning model spends most of them before its first word


async def check_models(config: Config, seconds: float) -> list[Finding]:
    try:
        models, embedded = accounts(config), uses_embedded(config)
    except SetupError as error:
        return [failure("Model", str(error), "Correct the `model` section.")]
    checks = [attempt("Model", "model.local", _embedded(config), seconds)] if embedded else []
    for setting, model in models.items():
        name = "Model" if setting == "model" else f"Model in {setting}"
        checks.append(attempt(name, f"{setting}.base_url", _remote(name, setting, model, config), seconds))
    return [finding for findings in await asyncio.gather(*checks) for finding in findings]


async def _embedded(config: Config) -> list[Finding]:
    if not local.is_installed():
        fix = f'Set {KEY} or model.base_url, or run pip install ".[local]" in the checkout.'
        return [Finding("Model", "failure", "None is set, and the embedded one is not installed.", fix)]
    if not (file := config.settings.model.local):
        download = "" if local.is_cached() else " Its first start downloads 3.4 GB."
        return [Finding("Model", "ok", f"The embedded {local.DEFAULT_MODEL} will answer.{download}")]
    async with serve(config.path(file)):
        return [Finding("Model", "ok", f"The embedded model loads {file}.")]


async def _remote(name: str, setting: str, model: Account, config: Config) -> list[Finding]:
    settings = model.settings.model_copy(update={"max_tokens": model.settings.max_tokens or ANSWER_TOKENS})
    client = make_client(settings, model.key, config.folder)
    try:
        return await RoundTrip(name, setting, client, settings, model.key).run()
    finally:
        await client.close()
