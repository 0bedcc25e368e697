"""The one graph that serves every thread."""

from collections.abc import Awaitable
from typing import Annotated, Any, Protocol, TypedDict

from langchain_core.messages import AnyMessage
from langgraph.graph import END, START, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition
from langgraph.runtime import Runtime

from agent.context import Turn
from agent.prompt import window


class State(TypedDict, total=False):
    messages: Annotated[list[AnyMessage], window.extend]
    summary: str
    summarised: int  # the position in the history up to which the summary reaches
    behind: bool  # messages have left the window that are not in the summary yet
    rejected: bool  # the provider rejected the last turn
    offered: list[str]  # the tools that the model has been told of since the window was last cut
    provenance: str  # of the last answer, as JSON, for a replay that finds the answer here


class ChatbotNode(Protocol):
    def __call__(self, state: State, runtime: Runtime[Turn]) -> Awaitable[dict[str, Any]]: ...


def build(chatbot: ChatbotNode, tools: ToolNode) -> StateGraph[State, Turn, State, State]:
    graph = StateGraph(State, context_schema=Turn)
    graph.add_node("chatbot", chatbot)
    graph.add_node("tools", tools)
    graph.add_edge(START, "chatbot")
    graph.add_conditional_edges("chatbot", _next, ["tools", END])
    graph.add_edge("tools", "chatbot")
    return graph


async def _next(state: State) -> str:
    """Route as `tools_condition` does, but end on the empty window that a rejected or long turn can leave."""
    return tools_condition(state["messages"]) if state["messages"] else END
