"""Searching this conversation's past."""

from langchain_core.tools import tool

from agent.context import current_turn
from agent.memory.recall import choose_lines

RESULTS, RESULT_TOKENS = 10, 1500


@tool
async def search_history(query: str) -> str:
    """Search older messages of this conversation by keywords."""
    found = await current_turn().host.search(query, RESULTS)
    return "\n".join(choose_lines(found, RESULT_TOKENS)) or "Nothing was found."
