"""Saving and removing facts. Whose they are comes from the turn, never from an argument."""

from langchain_core.tools import tool

from agent.context import current_turn
from agent.memory.facts import FactError, Notebook, ProfileField


@tool
async def remember(text: str, field: ProfileField | None = None, replaces: int | None = None) -> str:
    """Save a lasting fact that the speaker has just told you about themselves. Never save a question or \
an answer. For their name, language or IANA timezone, set field and give only the value. \
replaces: the number of a fact to correct."""
    try:
        fact = await _notebook().save(text, field, replaces)
    except FactError as error:
        current_turn().outcome.note(str(error))
        raise
    if replaces not in (None, fact.number):
        current_turn().outcome.note_action(f"Removed fact {replaces}.")
    current_turn().outcome.note_action(f"Saved as fact {fact.number}", str(fact))
    return f"Saved as fact {fact.number}."


@tool
async def forget_fact(number: int) -> str:
    """Remove one of the speaker's saved facts."""
    await _notebook().delete(number)
    current_turn().outcome.note_action(f"Removed fact {number}.")
    return "Removed."


def _notebook() -> Notebook:
    notebook = current_turn().notebook
    assert notebook, "these tools are not offered to someone whose memory is off"
    return notebook
