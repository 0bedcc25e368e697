"""The compiled graph, and the few things that the application does with a thread's state."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.store.base import BaseStore
from langgraph.types import Overwrite

from agent import graph
from agent.chatbot import chatbot
from agent.context import Outcome, Turn
from agent.graph import State
from agent.memory import provenance
from agent.prompt import tokens, window
from agent.prompt.lines import Line, answer_id
from agent.tools.calls import tool_node

LONGEST_QUESTION = 8000  # tokens, unless the window is larger


def config_for(thread_id: str) -> RunnableConfig:
    return {"configurable": {"thread_id": thread_id}}


class Conversations:
    """Runs and edits threads. Callers make one change to a thread at a time: two at once would lose one."""

    def __init__(self, saver: BaseCheckpointSaver[Any] | None = None, store: BaseStore | None = None) -> None:
        builder = graph.build(chatbot, tool_node())
        self.graph = builder.compile(checkpointer=saver, store=store)

    async def answer(self, turn: Turn) -> State:
        """Run one turn. What came of it is in `turn.outcome`."""
        question, settings = turn.question, turn.settings.conversation
        readable = tokens.clip(question.text, max(LONGEST_QUESTION, settings.window_tokens))
        if readable != question.text:
            turn.outcome.note(f"That was too long, so I read only its first {len(readable):,} characters.")
        new = [line.message() for line in (*turn.talk, replace(question, text=readable))]
        config: RunnableConfig = {
            **config_for(turn.thread_id),
            "recursion_limit": settings.max_steps + 5,
        }
        state = await self.graph.ainvoke(State(messages=new), config, context=turn, durability="exit")
        return cast("State", state)

    async def try_out(self, turn: Turn) -> None:
        """Run one turn on a copy of the thread's window and summary, which is then thrown away."""
        state, copy = await self.state(turn.thread_id), Conversations(InMemorySaver())
        past = {"messages": Overwrite(state.get("messages", [])), "summary": state.get("summary", "")}
        await copy._write(turn.thread_id, **past)
        await copy.answer(turn)

    async def state(self, thread_id: str) -> State:
        return cast("State", (await self.graph.aget_state(config_for(thread_id))).values)

    async def find_answer(self, thread_id: str, question: str) -> Outcome | None:
        """Return the answer of a turn that was interrupted after its checkpoint, if there is one."""
        state = await self.state(thread_id)
        for message in state.get("messages", ()):
            if message.id == answer_id(question):
                footer = dict.fromkeys(message.additional_kwargs.get("footer", ()), "")
                record = state.get("provenance")
                given = provenance.AS_JSON.validate_json(record) if record else None
                return Outcome(answer=str(message.text), footer=footer, provenance=given)
        return None

    async def add(self, thread_id: str, line: Line, window_tokens: int) -> None:
        """Put something that the bot said unasked into the window."""
        state = await self.state(thread_id)
        thread = [
            *(message for message in state.get("messages", ()) if message.id != line.id),
            line.message(),
        ]
        kept = window.fit(window.repair(thread), window_tokens)
        await self._write(thread_id, messages=Overwrite(kept), behind=state.get("behind") or kept != thread)

    async def set_summary(self, thread_id: str, summary: str, summarised: int, *, behind: bool) -> None:
        await self._write(thread_id, summary=summary, summarised=summarised, behind=behind)

    async def rewrite(
        self, thread_id: str, lines: Sequence[Line], summary: str, summarised: int, window_tokens: int
    ) -> bool:
        """Start afresh from the lines that follow the summary. Return whether some missed the window."""
        kept = window.fit([line.message() for line in lines], window_tokens)
        behind = len(kept) < len(lines)
        past = {"messages": Overwrite(kept), "summary": summary, "summarised": summarised}
        await self._write(thread_id, **past, behind=behind, provenance="")
        return behind

    async def _write(self, thread_id: str, **values: object) -> None:
        await self.graph.aupdate_state(config_for(thread_id), values, as_node="chatbot")
