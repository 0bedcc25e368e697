"""One model's check: it calls a tool, is given the result, and answers.

The model's client is asked directly, so that no retry or fallback hides a refusal.
"""

import re

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, SystemMessage, ToolMessage

from adapters.base import Finding
from agent.models.call import Call, Client, Draft
from agent.models.faults import ModelFault, Overflow, Parameter, Rejected, Unsupported
from agent.models.markup import visible
from agent.settings import ModelSettings
from bot.cli.doctor.findings import failure
from bot.cli.doctor.reasons import reason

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


class RoundTrip:
    def __init__(
        self, check: str, setting: str, client: Client, settings: ModelSettings, key: str | None
    ) -> None:
        self._check, self._tools_check = check, check.replace("Model", "Model tools", 1)
        self._setting, self._client, self._settings, self._key = setting, client, settings, key
        self._refused: set[Parameter] = set()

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
        """Like the bot, it asks again without a parameter that the server refuses."""
        try:
            return await self._client.generate(
                Call(messages, [_TOOL] if tools else [], Draft(), self._refused)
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
        return reason(fault, self._settings, self._key)
