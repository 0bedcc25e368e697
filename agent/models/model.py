"""One model, whatever its provider: doing without what it refuses, retrying, and falling back."""

import asyncio
import json
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import structlog
from langchain_core.messages import AIMessage
from tenacity import (
    AsyncRetrying,
    RetryCallState,
    retry_if_exception_type,
    wait_exponential,
    wait_random_exponential,
)

from adapters.text import storable
from agent.models.call import (
    Client,
    Completion,
    ModelCall,
    PartialAnswer,
    PlainPrompt,
    Request,
    TargetModel,
    Usage,
)
from agent.models.faults import TIMED_OUT, Feature, ModelFault, Outage, Overflow, Rejected, Unsupported
from agent.models.limitations import Limitations
from agent.models.markup import visible
from agent.prompt import tokens
from agent.settings import ModelSettings

log = structlog.get_logger()

MAX_ANSWER_CHARS = 2_000_000  # several times what any model writes, unless it is stuck in a loop
FIRST_WAIT, LONGEST_WAIT = 0.5, 30.0
TIMEOUTS_PER_CALL = 10  # a whole call's limit, in read timeouts: some servers send keep-alives for ever
MOST_TOOLS = 128  # OpenAI's limit, which others copy


class Slots:
    """Limits concurrent model calls. A background call is cancelled when a turn needs its slot."""

    def __init__(self, size: int) -> None:
        self._free = asyncio.Semaphore(size)
        self._preemptible: set[asyncio.Task[Any]] = set()

    @asynccontextmanager
    async def take(self, *, background: bool) -> AsyncIterator[None]:
        if not background and self._free.locked() and self._preemptible:
            self._preemptible.pop().cancel()
        async with self._free:
            mine = {task} if background and (task := asyncio.current_task()) else set()
            self._preemptible |= mine
            try:
                yield
            finally:
                self._preemptible -= mine


@dataclass(frozen=True)
class _Omitted:
    """The features and tools that are left out of a request."""

    features: frozenset[Feature]
    tools: frozenset[str]

    def also(self, *features: Feature) -> "_Omitted":
        return replace(self, features=self.features | set(features))

    def offered(self, tools: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
        kept = [tool for tool in tools if tool["function"]["name"] not in self.tools]
        return [] if "tools" in self.features else kept[:MOST_TOOLS]


class Model:
    def __init__(
        self,
        settings: ModelSettings,
        client: Client,
        slots: Slots,
        *,
        embedded: bool = False,
    ) -> None:
        self.settings = settings
        self.name = settings.known_name
        self.embedded = embedded
        self.limitations = Limitations()
        self.fallbacks: Sequence[Model] = ()  # asked in turn, without their own
        self._client = client
        self._slots = slots
        self._warned_of_tools = False
        turned_on: dict[Feature, bool] = {
            "tools": settings.tools and not settings.graph,
            "images": settings.vision,
        }
        self._turned_off = frozenset(feature for feature, on in turned_on.items() if not on)

    @property
    def takes_tools(self) -> bool:
        return "tools" not in self._turned_off | self.limitations.features

    async def close(self) -> None:
        await self._client.close()

    async def find_name(self) -> str:
        self.name = self.name or await self._client.find_name()
        return self.name

    async def complete(self, request: Request) -> Completion:
        """Ask the model, and after a fault its fallbacks.

        `Rejected` and `Overflow` mean that the prompt is the cause, so they are raised at once.
        """
        *earlier, last = self, *self.fallbacks
        for model in earlier:
            try:
                return await model._complete_alone(request)
            except (Rejected, Overflow):
                raise
            except ModelFault:
                continue
        return await last._complete_alone(request)

    async def _complete_alone(self, request: Request) -> Completion:
        if len(request.tools) > MOST_TOOLS and not self._warned_of_tools:
            self._warned_of_tools = True
            log.warning(
                "too_many_tools", offered=MOST_TOOLS, of=len(request.tools), fix="choose with `places`"
            )
        try:
            return await self._adapting(request)
        except ModelFault as fault:
            if not isinstance(fault, Outage | Rejected | Overflow):  # those are logged where they are met
                log.warning("model_failed", model=self.name, cause=str(fault), code=fault.code)
            raise

    async def _adapting(self, request: Request) -> Completion:
        """Ask again without whatever the provider does not take, and remember that once it has worked."""
        known = omitted = _Omitted(self._turned_off | self.limitations.features, self.limitations.tools)
        while True:
            try:
                completion = await self._retrying(request, omitted)
                break
            except Rejected as rejection:
                log.info("model_rejected", model=self.name, code=rejection.code)
                named = _also_without(rejection, request, omitted)
                omitted = named or await self._find_cause(rejection, request, omitted)
            except Outage as outage:
                # Some servers fail on an image that they cannot take, and do not say why.
                if not (
                    request.prompt.images and "images" not in omitted.features and outage.is_server_error
                ):
                    raise
                return await self._attempt(request, omitted.also("images"))
        if omitted != known:
            self.limitations.learn(omitted.features - known.features, omitted.tools)
            log.warning("model_limited", model=self.name, limits=self.limitations.in_words())
        return completion

    async def _find_cause(self, rejection: Rejected, request: Request, omitted: _Omitted) -> _Omitted:
        """Send plain greetings to learn what else to omit. Raise if it is the prompt, or nothing helps."""
        greeting = Request(PlainPrompt(), request.usage, request.tools, background=request.background)
        if await self._accepts(greeting, omitted):
            raise rejection
        in_use: dict[Feature, object] = {
            "stream_options": self.settings.protocol == "chat",
            "max_tokens": self.settings.protocol == "chat" and self.settings.max_tokens,
            "tools": omitted.offered(request.tools),
        }
        suspects = [feature for feature, used in in_use.items() if used and feature not in omitted.features]
        for without in dict.fromkeys([*map(omitted.also, suspects), omitted.also(*suspects)]):
            if without != omitted and await self._accepts(greeting, without):
                return without
        fault = ModelFault(
            f"The model's provider rejects even a plain greeting (HTTP {rejection.status}): "
            "run `threadkeep doctor` to see why."
        )
        fault.code, fault.detail = rejection.code, rejection.detail
        raise fault

    async def _accepts(self, request: Request, omitted: _Omitted) -> bool:
        try:
            await self._retrying(request, omitted)
        except (Rejected, Overflow):
            return False
        return True

    async def _retrying(self, request: Request, omitted: _Omitted) -> Completion:
        retrying = AsyncRetrying(
            retry=retry_if_exception_type(Outage),
            wait=_backoff,
            stop=self._gives_up,
            after=self._log_outage,
            reraise=True,
        )
        return await retrying(self._attempt, request, omitted)

    def _gives_up(self, state: RetryCallState) -> bool:
        return state.attempt_number > self.settings.retries or _outage(state).wait > LONGEST_WAIT

    def _log_outage(self, state: RetryCallState) -> None:
        outage, retries = _outage(state), state.attempt_number - 1
        log.warning("model_failed", model=self.name, cause=str(outage), code=outage.code, retries=retries)

    async def _attempt(self, request: Request, omitted: _Omitted) -> Completion:
        tools = omitted.offered(request.tools)
        target = TargetModel(self, takes_tools=bool(tools), takes_images="images" not in omitted.features)
        draft = PartialAnswer(lambda text: request.on_text(visible(_within_limit(text), finished=False)))
        call = ModelCall(request.prompt.messages(target), tools, draft, omitted.features, request.context)
        sent = " ".join(m.content if isinstance(m.content, str) else m.text for m in call.messages)
        size = tokens.count(sent) + (
            len(json.dumps(tools, separators=(",", ":"), default=str)) // 4 if tools else 0
        )
        async with self._slots.take(background=request.background):  # released between attempts
            message = await self._generate(call, size, request.usage)
        read = request.usage[-1].input_tokens
        saw_images = target.takes_images and bool(request.prompt.images)
        counted = message.usage_metadata is not None and not saw_images
        cut_to = read if counted and self._was_truncated(request, sent, size, read) else None
        text = storable(visible(str(message.text))).rstrip()
        return Completion(message, text, self, self.limitations, size, saw_images, cut_to)

    async def _generate(self, call: ModelCall, prompt_size: int, usage: list[Usage]) -> AIMessage:
        name, draft = await self.find_name(), call.draft

        def estimate() -> Usage:
            return Usage(name, prompt_size, tokens.count(draft.text) + draft.unseen // 4)

        try:
            async with asyncio.timeout(self.settings.timeout * TIMEOUTS_PER_CALL):
                message = await self._client.generate(call)
        except (ModelFault, TimeoutError, asyncio.CancelledError) as error:
            if draft.text or draft.unseen or isinstance(error, asyncio.CancelledError):
                usage.append(estimate())  # the provider bills it, so budgets must count it
            if isinstance(error, TimeoutError):
                raise Outage(TIMED_OUT) from None
            raise
        usage.append(_reported(name, message) or estimate())
        return message

    def _was_truncated(self, request: Request, sent: str, size: int, read: int) -> bool:
        """Whether the server silently cut the prompt, which only self-hosted ones do."""
        if not (self.settings.base_url and self.settings.provider is None):
            return False
        if 200 <= read < tokens.count(sent) * 0.8 and read < tokens.at_least(sent):
            return True
        return bool(request.conversation and self.limitations.was_truncated(request.conversation, size, read))


def _within_limit(text: str) -> str:
    if len(text) > MAX_ANSWER_CHARS:
        raise ModelFault(
            f"The model wrote over {MAX_ANSWER_CHARS:,} characters, so I stopped it. Ask for less."
        )
    return text


def _also_without(rejection: Rejected, request: Request, omitted: _Omitted) -> _Omitted | None:
    """Add to `omitted` what the provider has named, or return None if the request has no such thing."""
    if not isinstance(rejection, Unsupported):
        return None
    names = [tool["function"]["name"] for tool in omitted.offered(request.tools)]
    if rejection.tool:
        name = next((name for at, name in enumerate(names) if rejection.tool in (name, str(at))), None)
        return replace(omitted, tools=omitted.tools | {name}) if name else None
    has = {"tools": names, "images": request.prompt.images}.get(rejection.feature, True)
    return omitted.also(rejection.feature) if has and rejection.feature not in omitted.features else None


def _reported(name: str, message: AIMessage) -> Usage | None:
    if not (counted := message.usage_metadata):
        return None
    details: dict[str, Any] = {**counted.get("input_token_details", {})}
    cached = details.get("cache_read") or 0
    # LangChain counts Anthropic's cache writes by their lifetime, as in `ephemeral_5m_input_tokens`.
    written = sum(
        count or 0 for kind, count in details.items() if kind.startswith(("cache_creation", "ephemeral"))
    )
    reasoning = counted.get("output_token_details", {}).get("reasoning") or 0
    return Usage(name, counted["input_tokens"], counted["output_tokens"], cached, reasoning, written)


def _backoff(state: RetryCallState) -> float:
    """Return the wait before a retry: exponential with up to 50% of jitter, and at least Retry-After."""
    jittered = wait_exponential(FIRST_WAIT) + wait_random_exponential(FIRST_WAIT / 2)
    return max(_outage(state).wait, min(jittered(state), LONGEST_WAIT))


def _outage(state: RetryCallState) -> Outage:
    error = state.outcome.exception() if state.outcome else None
    assert isinstance(error, Outage)
    return error


def make_client(settings: ModelSettings, key: str | None, folder: Path) -> Client:
    """Make the client for a model's protocol, importing only that one. Raises ToolSetupError.

    An operator's own graph is looked for in `folder`.
    """
    if settings.graph:
        from agent.models.own_graph import GraphClient

        return GraphClient(settings, folder)
    if settings.protocol == "chat" and settings.provider in (None, "openai"):
        from agent.models.chat import ChatClient

        return ChatClient(settings, key)
    from agent.models.providers import native_client

    return native_client(settings, key)
