from langchain_openai import ChatOpenAI
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition
from langgraph.runtime import Runtime, get_runtime

from agent.models.call import GraphContext


async def look_up(query: str) -> str:
    """Search the team's discussions and documents."""
    return await get_runtime(GraphContext).context.search(query)


model = ChatOpenAI(model="gpt-5-mini", stream_usage=True).bind_tools([look_up])


async def research(state: MessagesState, runtime: Runtime[GraphContext]) -> dict:
    # A gateway can group its logs by `user`.
    return {"messages": [await model.ainvoke(state["messages"], user=runtime.context.thread_id)]}


graph = StateGraph(MessagesState, GraphContext).add_node(research).add_node("tools", ToolNode([look_up]))
graph.add_edge(START, "research").add_edge("tools", "research")
graph.add_conditional_edges("research", tools_condition)
