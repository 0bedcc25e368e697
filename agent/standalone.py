"""The bot's two nodes in a graph that needs only messages: no platform and no database.

The bot hands its graph a `Turn`. Here the nodes make one, and write plain lists of messages to the state.
"""

import asyncio
import contextvars
import uuid
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Any, NoReturn

from cachetools import TTLCache
from langchain_core.messages import (
    AIMessage,
    AIMessageChunk,
    AnyMessage,
    HumanMessage,
    RemoveMessage,
    SystemMessage,
    ToolMessage,
)
from langchain_core.messages.ai import UsageMetadata
from langchain_core.tools import ToolException
from langgraph.config import get_config
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.graph.message import push_message
from langgraph.prebuilt import tools_condition
from langgraph.runtime import Runtime
from pydantic import BaseModel, Field

from agent.chatbot import respond
from agent.context import AgentSettings, Offer, Outcome, Turn
from agent.graph import State
from agent.memory.recall import Excerpt, Query
from agent.models.faults import without_retry_hint
from agent.models.model import Model
from agent.prompt.layout import system_prompt
from agent.prompt.lines import Line, Mark
from agent.tools import builtin
from agent.tools.calls import tool_node
from agent.tools.toolbox import Toolbox

MOST_OPEN_TURNS, OPEN_TURN_SECONDS = 1000, 3600

FAILED = "failed"
"""In `response_metadata`, marks a sentence that stands in place of an answer. No model is sent it."""


NEEDS_BOT = "that needs the bot's database, and this graph runs without it."


class Context(BaseModel):
    """What a run may choose."""

    model: str | None = Field(None, description="A name under `models` in config.yaml. Unset: `model`.")


@dataclass(frozen=True)
class Parts:
    settings: AgentSettings
    models: Mapping[str, Model]
    default_model: str
    toolbox: Toolbox

    def model(self, name: str | None) -> Model:
        if name and name not in self.models:
            raise ValueError(f"There is no model called {name!r}: choose from {', '.join(self.models)}.")
        return self.models[name or self.default_model]

    def tools(self) -> dict[str, Offer]:
        """Offer only the tools that need no database, which holds facts, history, reminders and approvals."""
        offers = self.toolbox.offer(None, facts=False)
        return {
            name: offer for name, offer in offers.items() if offer.trusted and name not in builtin.PRIVATE
        }


OpenParts = Callable[[], AbstractAsyncContextManager[Parts]]


@dataclass(frozen=True)
class _Input:
    messages: list[AnyMessage]
    question: Line
    instructions: str  # the caller's system messages


def _read_input(messages: Sequence[AnyMessage]) -> _Input:
    """Make a thread of plain messages. The last user message is the question; only tool steps follow it."""
    asked = [index for index, message in enumerate(messages) if isinstance(message, HumanMessage)]
    if not asked:
        raise ValueError("There is nothing to answer: `messages` needs a message from the user.")
    thread: list[AnyMessage] = []
    question = None
    for index, message in enumerate(messages):
        if isinstance(message, HumanMessage):
            question = message.id
            thread.append(_line(message).message())
        elif _is_step(message) or (index < asked[-1] and _is_answer(message)):
            marks = message.additional_kwargs | {"answers": question}
            thread.append(message.model_copy(update={"additional_kwargs": marks}))
    instructions = "\n\n".join(message.text for message in messages if isinstance(message, SystemMessage))
    return _Input(thread, _line(messages[asked[-1]]), instructions)


def _line(message: AnyMessage) -> Line:
    name = message.name or "User"
    return Line(str(message.id), person=name, author=name, text=str(message.text), time=0)


def _is_step(message: AnyMessage) -> bool:
    return isinstance(message, ToolMessage) or (isinstance(message, AIMessage) and bool(message.tool_calls))


def _is_answer(message: AnyMessage) -> bool:
    return isinstance(message, AIMessage) and not message.response_metadata.get(FAILED)


class TokenStream:
    """Passes a turn's drafts on to LangGraph's `stream_mode="messages"`.

    One serves a whole turn, since the words beside a tool call stay at the front of the answer.
    """

    def __init__(self) -> None:
        self._node = contextvars.copy_context()
        self._id, self._sent = uuid.uuid4().hex, ""

    def enter_node(self) -> None:
        """Stream as the node that is running now, even if a client calls `update` from a run of its own."""
        self._node = contextvars.copy_context()

    def update(self, text: str) -> None:
        text = text.strip()
        if self._sent.startswith(text):
            return
        if not text.startswith(self._sent):  # a second try: chunks cannot be taken back, so start a message
            self._id, self._sent = uuid.uuid4().hex, ""
        self._push(AIMessageChunk(content=text.removeprefix(self._sent), id=self._id))
        self._sent = text

    def status(self, line: str | None) -> None:
        """Do nothing: the stream shows the tool calls themselves."""

    def finish(self, answer: str) -> str:
        """Send the rest, and return the id to give the answer so that LangGraph does not stream it again."""
        self.update(answer)
        if self._sent != answer.strip():
            return uuid.uuid4().hex
        self._push(AIMessageChunk(content="", id=self._id, chunk_position="last"))
        return self._id

    def _push(self, chunk: AIMessageChunk) -> None:
        self._node.run(push_message, chunk, state_key=None)


class NoDatabase:
    """A `ToolHost` with nothing stored. Only an operator's tool meets its errors: ours are not offered."""

    async def search(self, query: Query) -> list[Excerpt]:
        return []

    async def marks(self, people: Sequence[str]) -> Mapping[str, Mark]:
        return {}

    async def can_search(self, window_start: str | None) -> bool:
        return False

    async def source(self, number: int) -> Excerpt | None:
        return None

    async def open_source(self, source: Excerpt, tokens: int) -> list[Excerpt]:
        return []

    async def _refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise ToolException(NEEDS_BOT)

    read = open_file = schedule = list_reminders = cancel_reminder = ask_approval = record_result = _refuse


class _LazyParts:
    """Opens the parts at their first use in each event loop, since nobody opens or closes a compiled graph.

    They are closed when `asyncio.run` ends that loop's tasks.
    """

    def __init__(self, open_parts: OpenParts) -> None:
        self._open = open_parts
        self._opened: dict[asyncio.AbstractEventLoop, asyncio.Future[Parts]] = {}

    async def get(self) -> Parts:
        loop = asyncio.get_running_loop()
        if loop not in self._opened:
            opened = self._opened[loop] = loop.create_future()
            # The task outlives the run that starts it, so it takes none of that run's context.
            holder = loop.create_task(self._hold(opened), context=contextvars.Context())
            _holders.add(holder)
            holder.add_done_callback(_holders.discard)
        return await asyncio.shield(self._opened[loop])

    async def _hold(self, opened: asyncio.Future[Parts]) -> None:
        try:
            async with self._open() as parts:
                opened.set_result(parts)
                await asyncio.Event().wait()
        except Exception as error:
            if opened.done():
                raise
            opened.set_exception(error)
        finally:
            del self._opened[opened.get_loop()]  # so the next use tries again
            opened.cancel()


_holders: set[asyncio.Task[None]] = set()  # an event loop keeps only weak references to its tasks


def build(open_parts: OpenParts) -> StateGraph[MessagesState, Context]:
    nodes = _Nodes(_LazyParts(open_parts))
    graph = StateGraph(MessagesState, context_schema=Context)
    graph.add_node("chatbot", nodes.chatbot)
    graph.add_node("tools", nodes.tools)
    graph.add_edge(START, "chatbot")
    graph.add_conditional_edges("chatbot", tools_condition, ["tools", END])
    graph.add_edge("tools", "chatbot")
    return graph


class _Nodes:
    def __init__(self, parts: _LazyParts) -> None:
        self._parts = parts
        # What a turn has gathered waits here between nodes, by the id of the message that it wrote last.
        self._open: TTLCache[str | None, tuple[Outcome, TokenStream]] = TTLCache(
            MOST_OPEN_TURNS, OPEN_TURN_SECONDS
        )
        # Tools find their turn in the runtime's context, which only a graph's caller can set.
        tools = StateGraph(MessagesState, context_schema=Turn).add_node("tools", tool_node())
        self._run_tools = tools.add_edge(START, "tools").compile(checkpointer=False).ainvoke

    async def chatbot(self, state: MessagesState, runtime: Runtime[Context]) -> dict[str, Any]:
        thread, (outcome, stream) = _read_input(state["messages"]), self._take_up(state)
        turn = await self._turn(thread, runtime, outcome, stream)
        update = await respond(State(messages=thread.messages), turn)
        rejected = [RemoveMessage(str(each.id)) for each in thread.messages if each.id in outcome.rejected]
        if outcome.answer:
            return {"messages": [*rejected, _answer(outcome, stream.finish(outcome.answer))]}
        if outcome.failure:
            failure = AIMessage(without_retry_hint(outcome.failure), response_metadata={FAILED: True})
            return {"messages": [*rejected, failure]}
        return self._pass_on(update["messages"].value[-1:], outcome, stream)

    async def tools(self, state: MessagesState, runtime: Runtime[Context]) -> dict[str, Any]:
        outcome, stream = self._take_up(state)
        turn = await self._turn(_read_input(state["messages"]), runtime, outcome, stream)
        after = await self._run_tools(state, context=turn)
        return self._pass_on(after["messages"][len(state["messages"]) :], outcome, stream)

    def _take_up(self, state: MessagesState) -> tuple[Outcome, TokenStream]:
        outcome, stream = self._open.pop(state["messages"][-1].id, (Outcome(), TokenStream()))
        stream.enter_node()
        return outcome, stream

    def _pass_on(self, new: list[AnyMessage], outcome: Outcome, stream: TokenStream) -> dict[str, Any]:
        self._open[new[-1].id] = outcome, stream
        return {"messages": new}

    async def _turn(
        self, thread: _Input, runtime: Runtime[Context], outcome: Outcome, stream: TokenStream
    ) -> Turn:
        parts = await self._parts.get()
        chosen = runtime.context.model if isinstance(runtime.context, Context) else None
        return Turn(
            thread_id=str(get_config().get("configurable", {}).get("thread_id", "")),
            question=thread.question,
            model=parts.model(chosen),
            system=system_prompt(parts.settings.conversation.system_prompt, thread.instructions),
            settings=parts.settings,
            host=NoDatabase(),
            progress=stream,
            notebook=None,
            tools=parts.tools(),
            outcome=outcome,
        )


def _answer(outcome: Outcome, message_id: str) -> AIMessage:
    read_tokens = sum(usage.input_tokens for usage in outcome.usage)
    written = sum(usage.output_tokens for usage in outcome.usage)
    return AIMessage(
        outcome.answer,
        id=message_id,
        response_metadata={"footer": outcome.footer_lines()},
        usage_metadata=UsageMetadata(
            input_tokens=read_tokens, output_tokens=written, total_tokens=read_tokens + written
        ),
    )
