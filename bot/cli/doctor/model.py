"""Checking that each model answers, streams and uses tools."""

import asyncio
import json
import os
import re
from urllib.parse import unquote, urlsplit

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, SystemMessage, ToolMessage

from adapters.base import Finding
from agent.models import local
from agent.models.call import Client, ModelCall, PartialAnswer
from agent.models.faults import Feature, ModelFault, Overflow, Rejected, Unsupported
from agent.models.local.server import serve
from agent.models.markup import visible
from agent.models.model import make_client
from agent.settings import ModelSettings
from bot.app.models import KEY, Account, accounts, uses_embedded
from bot.cli.doctor.findings import attempt, failure
from bot.config.load import Config
from bot.errors import SetupError

ANSWER_TOKENS = 2048  # a reasoning model spends most of them before its first word

_TOOL = {
    "type": "function",
    "function": {
        "name": "get_code",
        "description": "Get a door's code.",
        "parameters": {"type": "object", "properties": {"door": {"type": "string"}}, "required": ["door"]},
    },
}
_QUESTION = "Call get_code for the front door, then tell me the code."
_LOSS = "save facts, set reminders or search"

HIDDEN = "[hidden]"
_SECRET_NAME = re.compile(r"KEY|TOKEN|SECRET|PASSWORD", re.IGNORECASE)
_MASKED_KEY = re.compile(r"[\w-]+\*{3,}[\w-]*")  # OpenAI shows both ends of a wrong key
_SHORTEST = 4  # hiding anything shorter would garble the words around it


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


class RoundTrip:
    """One model's check: it calls a tool, is given the result, and answers.

    The model's client is asked directly, so that no retry or fallback hides a refusal.
    """

    def __init__(
        self, check: str, setting: str, client: Client, settings: ModelSettings, key: str | None
    ) -> None:
        self._check, self._tools_check = check, check.replace("Model", "Model tools", 1)
        self._setting, self._client, self._settings, self._key = setting, client, settings, key
        self._refused: set[Feature] = set()

    async def run(self) -> list[Finding]:
        try:
            name = await self._client.find_name()
            answer, tools = await self._converse()
        except ModelFault as fault:
            return [self._failure(self._check, fault, "The provider rejected a plain greeting.")]
        if not answer.response_metadata.get("finish_reason"):
            fix = f"Check that {self._setting}.base_url is the right API, and that no proxy cuts its stream."
            return [Finding(self._check, "failure", "The server did not stream a whole answer.", fix)]
        return [Finding(self._check, "ok", f"{name} answers, and streams."), tools]

    async def _converse(self) -> tuple[AIMessage, Finding]:
        """The model's first message, and what was found about its tools."""
        if self._settings.graph or not self._settings.tools:
            return await self._greet(), Finding(self._tools_check, "ok", "It is offered none.")
        question: list[AnyMessage] = [SystemMessage("Be brief."), HumanMessage(_QUESTION)]
        fix = f"Choose a model with tools, or set {self._setting}.tools to false."
        try:
            step = await self._ask(question, tools=True)
        except Rejected as fault:
            detail = f"It rejects them, so it cannot {_LOSS}.{self._reason(fault)}"
            return await self._greet(), Finding(self._tools_check, "warning", detail, fix)
        if step.tool_calls:
            return step, await self._pass_result_back(question, step)
        detail = f"It did not call the tool that it was asked to, so it may not {_LOSS}."
        return step, self._unfinished(step, detail, fix)

    async def _pass_result_back(self, question: list[AnyMessage], step: AIMessage) -> Finding:
        results = [
            ToolMessage("4711", tool_call_id=call["id"], name=call["name"]) for call in step.tool_calls
        ]
        try:
            answer = await self._ask([*question, step, *results], tools=True)
        except ModelFault as fault:
            return self._failure(
                self._tools_check, fault, "It calls a tool, but its provider rejects the result."
            )
        if visible(str(answer.text)).strip() and answer.response_metadata.get("finish_reason"):
            return Finding(self._tools_check, "ok", "It calls a tool, and answers after the result.")
        detail = "It calls a tool, but gave no answer after the result."
        return self._unfinished(answer, detail, "Try again, or choose another model.")

    def _unfinished(self, message: AIMessage, detail: str, fix: str) -> Finding:
        if message.response_metadata.get("finish_reason") == "length":
            fix = f"It ran out of tokens: raise {self._setting}.max_tokens, or lower its reasoning_effort."
        return Finding(self._tools_check, "warning", detail, fix)

    async def _greet(self) -> AIMessage:
        return await self._ask([SystemMessage("Be brief."), HumanMessage("Say hello.")], tools=False)

    async def _ask(self, messages: list[AnyMessage], *, tools: bool) -> AIMessage:
        """Ask the model. As in the bot, a parameter that the server refuses is dropped for another try."""
        try:
            return await self._client.generate(
                ModelCall(messages, [_TOOL] if tools else [], PartialAnswer(), self._refused)
            )
        except Unsupported as fault:
            if fault.feature in ("tools", "images") or fault.feature in self._refused:
                raise
            self._refused.add(fault.feature)
        return await self._ask(messages, tools=tools)

    def _failure(self, check: str, fault: ModelFault, if_rejected: str) -> Finding:
        setting = self._setting
        if isinstance(fault, Rejected | Overflow):
            found = Finding(
                check, "failure", if_rejected, f"Check {setting}.name and the other keys of {setting}."
            )
        else:
            cause = str(fault).partition(". ")[0].rstrip(".")  # the rest is advice for someone in a chat
            cause = re.sub(r"\bmodel\.(?=\w)", lambda _: f"{setting}.", cause)
            place = f"{setting}.graph" if self._settings.graph else f"the server at {setting}.base_url"
            found = failure(check, f"{cause}.", f"Check {place}, then try again.")
        return Finding(check, "failure", found.detail + self._reason(fault), found.fix)

    def _reason(self, fault: ModelFault) -> str:
        """The provider's own words for a refusal, without the secrets that they may quote."""
        if not (fault.code or fault.detail):
            return ""
        words = fault.detail
        for secret in sorted(_secrets(self._settings, self._key), key=len, reverse=True):
            words = _hide(secret, words)
        words = " ".join(_MASKED_KEY.sub(HIDDEN, words).split())
        return f" The provider said ({fault.code or 'no code'}): {''.join(filter(str.isprintable, words))}"


def _hide(secret: str, words: str) -> str:
    """Hide a secret in a provider's words, which are cut to a length and so may end in the middle of it."""
    words = words.replace(secret, HIDDEN)
    for length in range(len(secret) - 1, _SHORTEST - 1, -1):
        if words.endswith(secret[:length]):
            return words[:-length] + HIDDEN
    return words


def _secrets(settings: ModelSettings, key: str | None) -> set[str]:
    address = urlsplit(settings.base_url or "")
    in_address = [address.password or "", *(pair.partition("=")[2] for pair in address.query.split("&"))]
    in_headers = [word for value in settings.headers.values() for word in (value, *value.split())]
    variables = [value.strip() for name, value in os.environ.items() if _SECRET_NAME.search(name)]
    in_body = [str(value) for name, value in settings.extra_body.items() if _SECRET_NAME.search(name)]
    found = {key or "", *in_address, *map(unquote, in_address), *in_headers}
    found |= {value for value in (*variables, *in_body) if len(value) >= 8}  # not TOKENS=1000 or KEY=true
    return {form for text in found if len(text) >= _SHORTEST for form in (text, json.dumps(text)[1:-1])}
