"""What the agent is given of a thread: its setup, its messages as lines, and the speaker's facts."""

from collections.abc import Sequence
from dataclasses import dataclass

from adapters.base import Incoming, Place
from agent.memory.facts import Facts, Notebook
from agent.prompt.layout import system_prompt
from agent.prompt.lines import Line
from bot.config import access
from bot.config.settings import DEFAULT_MODEL, Settings
from bot.privacy.audience import InPlace
from bot.rooms import room_of
from bot.storage import Connection, history, threads


@dataclass(frozen=True)
class ThreadSetup:
    """What applies in a thread: its model, its prompt and its tools."""

    thread: threads.Thread
    model: str  # its name in the settings
    persona: str | None
    system: str
    tools: Sequence[str] | None


def thread_setup(conn: Connection, settings: Settings, place: Place) -> ThreadSetup:
    """Work out a thread's setup. What was set in it wins, then what its channel set, then the settings."""
    thread = threads.get(conn, place.thread_id) or threads.unsaved(place)
    channel = (threads.get(conn, place.parent) if place.parent else None) or thread
    here, exactly_here = access.overrides(place, settings), access.entry_for(place.thread_id, settings)
    choices = (thread.model, exactly_here and exactly_here.model, channel.model, here.model)
    model = next((name for name in choices if name in (DEFAULT_MODEL, *settings.models)), DEFAULT_MODEL)
    persona = thread.persona or channel.persona
    system = system_prompt(here.system_prompt or settings.conversation.system_prompt, persona)
    return ThreadSetup(thread, str(model), persona, system, here.tools)


def line_of(message: history.Message) -> Line:
    said = (message.person, message.author, message.text, message.time)
    return Line(message.id, *said, message.is_own, message.answers)


def message_of(line: Line, *, posted: bool = True, extra: history.Extra | None = None) -> history.NewMessage:
    """A line of side talk, or one of the bot's own, as it is stored."""
    kind: history.Kind = "answer" if line.own else "talk"
    post_id = line.id if posted else None
    return history.NewMessage(
        line.id, kind, line.person, line.author, line.text, line.time, post_id, line.answers, extra or None
    )


def notebook_for(message: Incoming, facts: Facts, audience: InPlace) -> Notebook:
    """The facts of a message's author, as far as they may be used where it was written."""
    settings, here = audience.settings.memory, room_of(message.place)
    return Notebook(facts, settings, message.author.key, here, audience.personal, message.id, message.time)
