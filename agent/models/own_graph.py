"""The operator's own LangGraph graph, answering where a model would."""

import asyncio
import contextvars
import traceback
from pathlib import Path
from typing import Any

import structlog
from langchain_core.callbacks import AsyncCallbackHandler
from langchain_core.messages import AIMessage, AIMessageChunk, convert_to_messages
from langchain_core.messages.ai import UsageMetadata, add_usage
from langchain_core.outputs import ChatGeneration, LLMResult
from langgraph.graph import StateGraph
from langgraph.pregel import Pregel

from agent.models.call import ModelCall
from agent.models.faults import TIMED_OUT, ModelFault
from agent.settings import ModelSettings, ToolSetupError
from agent.tools.own import import_attribute

log = structlog.get_logger()

INTERRUPTED = (
    "The agent stopped at an interrupt, which I cannot resume. To have a person confirm an action, "
    "make it a tool in tools.own: those wait for approval."
)
NO_ANSWER = "The agent ended without an answer: its last message must be an AI message with text."


class GraphClient:
    def __init__(self, settings: ModelSettings, folder: Path) -> None:
        self._name, self._timeout = settings.name or str(settings.graph), settings.timeout
        self._graph = _load(str(settings.graph), folder)

    async def find_name(self) -> str:
        return self._name

    async def generate(self, call: ModelCall) -> AIMessage:
        usage = _UsageCounter()
        try:
            # In an empty context it is no subgraph of ours: it gets neither our checkpointer nor our store.
            state = await asyncio.create_task(self._run(call, usage), context=contextvars.Context())
            last = _last_message(state)
        except ModelFault:
            raise
        except TimeoutError:
            raise ModelFault(TIMED_OUT) from None
        except Exception as error:  # its message may hold a key, or what somebody wrote
            frames = traceback.extract_tb(error.__traceback__)  # all: the operator's may lie far from the end
            at = " > ".join(f"{Path(frame.filename).name}:{frame.lineno} {frame.name}" for frame in frames)
            log.warning("graph_failed", graph=self._name, error=type(error).__name__, at=at)
            fault = ModelFault(
                f"The agent failed with {type(error).__name__}. Send me `!retry` to ask again."
            )
            fault.code, fault.detail = type(error).__name__, str(error)[:500]
            raise fault from None
        call.draft.update(text := str(last.text))
        reason = last.response_metadata.get("finish_reason")
        metadata = {"finish_reason": reason if reason in ("length", "content_filter") else "stop"}
        return AIMessage(text, usage_metadata=usage.total, response_metadata=metadata)

    async def close(self) -> None:
        """Do nothing: the graph must close whatever it has opened."""

    async def _run(self, call: ModelCall, usage: "_UsageCounter") -> Any:
        """Run the graph and return its last state. The draft shows only the message being written."""
        texts: dict[str | None, str] = {}  # by message id
        state = None
        events = self._graph.astream(
            {"messages": [message.model_copy(deep=True) for message in call.messages]},
            {"callbacks": [usage], "configurable": {"thread_id": call.context.thread_id}},
            context=call.context,
            stream_mode=["messages", "updates", "values"],
            subgraphs=True,
        )
        interrupted = False
        async with asyncio.timeout(self._timeout) as silence:
            event: Any
            async for event in events:
                silence.reschedule(asyncio.get_running_loop().time() + self._timeout)
                subgraph, mode, data = event
                if mode == "messages" and isinstance(chunk := data[0], AIMessageChunk) and chunk.text:
                    texts[chunk.id] = texts.get(chunk.id, "") + chunk.text
                    call.draft.update(texts[chunk.id])
                elif mode == "updates" and not subgraph:
                    interrupted |= "__interrupt__" in data
                elif mode == "values" and not subgraph:
                    state = data
        if interrupted:
            raise ModelFault(INTERRUPTED)
        return state


class _UsageCounter(AsyncCallbackHandler):
    """Sums the usage of a graph's models. LangChain's own counter skips one that reports no name."""

    def __init__(self) -> None:
        self.total: UsageMetadata | None = None

    async def on_llm_end(self, response: LLMResult, **kwargs: Any) -> None:
        for choices in response.generations:
            message = choices[0].message if choices and isinstance(choices[0], ChatGeneration) else None
            if isinstance(message, AIMessage) and message.usage_metadata:
                self.total = add_usage(self.total, message.usage_metadata)


def _load(path: str, folder: Path) -> Pregel[Any, Any, Any, Any]:
    found = import_attribute(path, folder, setting="the model's settings")
    if isinstance(found, StateGraph):
        try:
            found = found.compile()
        except ValueError as error:
            raise ToolSetupError(f"{path} does not compile: {error}") from None
    if not isinstance(found, Pregel):
        raise ToolSetupError(f"{path} is not a LangGraph graph. Name a StateGraph, compiled or not.")
    return found.copy({"checkpointer": None})  # what it saved would be beyond the reach of erasure


def _last_message(state: Any) -> AIMessage:
    messages = state.get("messages") if isinstance(state, dict) else None
    last = convert_to_messages(messages[-1:])[0] if isinstance(messages, list) and messages else None
    if not (isinstance(last, AIMessage) and last.text.strip()):
        raise ModelFault(NO_ANSWER)
    return last
