"""What applies in a thread: its model, its prompt and its tools."""

from collections.abc import Sequence
from dataclasses import dataclass

from adapters.base import Place
from agent.prompt.layout import system_prompt
from bot.config import access
from bot.config.settings import DEFAULT_MODEL, Settings
from bot.storage import Connection, threads


@dataclass(frozen=True)
class ThreadSetup:
    thread: threads.Thread
    model: str  # its name in the settings
    persona: str | None
    system: str
    tools: Sequence[str] | None


def thread_setup(conn: Connection, settings: Settings, place: Place) -> ThreadSetup:
    """What was set in a thread wins, then what was set in its channel, then the settings."""
    thread = threads.get(conn, place.thread_id) or threads.unsaved(place)
    channel = (threads.get(conn, place.parent) if place.parent else None) or thread
    here, exactly_here = access.overrides(place, settings), access.entry_for(place.thread_id, settings)
    choices = (thread.model, exactly_here and exactly_here.model, channel.model, here.model)
    model = next((name for name in choices if name in (DEFAULT_MODEL, *settings.models)), DEFAULT_MODEL)
    persona = thread.persona or channel.persona
    system = system_prompt(here.system_prompt or settings.conversation.system_prompt, persona)
    return ThreadSetup(thread, str(model), persona, system, here.tools)
