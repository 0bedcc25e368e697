"""Gathering all that the graph is given for a turn: setup, side talk, files and tools. It stores nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from adapters.base import Adapter, Incoming, Place, Visibility
from agent.context import Offer, Turn
from agent.files.transcription import Transcriber
from agent.memory.citations import Citations
from agent.memory.facts import Facts
from agent.models.model import Model
from agent.tools import builtin
from agent.tools.builtin import (
    cancel_reminder,
    forget_fact,
    list_reminders,
    open_file,
    set_reminder,
    set_task,
)
from agent.tools.toolbox import Toolbox
from bot.config import access
from bot.config.settings import Settings
from bot.privacy.audience import Gate, InPlace
from bot.queue.process import Process
from bot.search.pipeline import Finder
from bot.search.sources import Sources
from bot.storage import Connection, answer_sources, history, people
from bot.storage.database import Database
from bot.threads.context import ThreadSetup, notebook_for, thread_setup
from bot.turn import side_talk
from bot.turn.exchange import Exchange, TurnRequest
from bot.turn.files import RECENT_MESSAGES, TurnFiles
from bot.turn.progress import TurnProgress
from bot.turn.tool_host import TurnToolHost

_HOW_TO_REMIND = (
    "If asked for a reminder, tell the person to send `!remind in 10m TEXT` or `!remind 09:30 TEXT`."
)
NO_REMINDERS = f"You cannot set reminders here, so never promise one. {_HOW_TO_REMIND}"
NO_TOOLS = (
    "You have no tools: you cannot browse, save facts, set reminders or do anything later, "
    f"so never promise to. {_HOW_TO_REMIND}"
)


@dataclass(frozen=True)
class Surroundings:
    """What has been looked up about a question's place and speaker."""

    setup: ThreadSetup
    model: Model
    speaker: people.Person | None
    audience: InPlace
    files: TurnFiles
    recent_files: Sequence[history.Extra]


@dataclass(frozen=True)
class TurnBuilder:
    """Makes the graph's `Turn`, in two steps between which a recording can be transcribed."""

    db: Database
    process: Process
    facts: Facts
    models: Mapping[str, Model]
    toolbox: Toolbox
    transcriber: Transcriber | None
    gate: Gate
    finder: Finder
    sources: Sources

    async def look_around(self, settings: Settings, adapter: Adapter, exchange: Exchange) -> Surroundings:
        """Look up the place and the speaker, and read the side talk into the exchange."""
        request, message = exchange.request, exchange.request.message
        setup, speaker, recent_files = await self.db.read_inline(_look_up, settings, message)
        audience = self.gate.in_place(settings, message.place, request.asker)
        exchange.hears_past = await audience.hears_past()
        if exchange.hears_past:
            exchange.side_talk = request.side_talk or await side_talk.read(
                self.db, adapter, audience, message, setup.thread
            )
        else:
            recent_files = []
        model = self.models[request.model or setup.model]
        files = TurnFiles(self.db, adapter, settings.files, self.transcriber, exchange, model.settings.vision)
        return Surroundings(setup, model, speaker, audience, files, recent_files)

    async def assemble(self, around: Surroundings, exchange: Exchange, progress: TurnProgress) -> Turn:
        """Read the files, choose the tools, and return the turn as the graph takes it."""
        setup, model, speaker, audience = around.setup, around.model, around.speaker, around.audience
        request, message, talk = exchange.request, exchange.request.message, exchange.side_talk
        settings, files, recent_files = audience.settings, around.files, around.recent_files
        if last := setup.thread.last_source:
            earlier = await self.db.read_inline(answer_sources.of_last_answers, setup.thread.id)
            exchange.outcome.citations = Citations(last, earlier)
        memory_on = not (speaker and speaker.memory_off)
        notebook = replace(notebook_for(message, self.facts, audience), add_only=request.is_from_task)
        tools = _allowed_tools(request, self.toolbox.offer(setup.tools, facts=memory_on))
        return Turn(
            thread_id=setup.thread.id,
            question=request.question,
            model=model,
            system=setup.system + _missing_tools_note(tools, model),
            settings=settings,
            host=TurnToolHost(
                self.db, self.process, self.gate, self.finder, self.sources, settings, request, files
            ),
            progress=progress,
            notebook=notebook if request.is_by_asker and memory_on else None,
            has_facts=bool(speaker and speaker.has_facts),
            zone=message.author.zone if request.is_by_asker else None,
            place=_describe(message.place),
            title=message.place.name if message.place.titled_by else "",
            hears_past=exchange.hears_past,
            talk=talk.lines,
            talk_left_out=talk.left_out,
            replies_to=talk.replies_to,
            files=await files.read(recent_files, can_open=open_file.name in tools and model.takes_tools),
            tools=tools,
            offers_all=setup.tools is not None,
            idle=_idle_tools(message, settings, has_reminders=bool(speaker and speaker.reminders_set)),
            toolless="" if model.settings.graph else NO_TOOLS,
            instructions=request.instructions,
            approved=request.approved,
            outcome=exchange.outcome,
        )


def _allowed_tools(request: TurnRequest, offered: Mapping[str, Offer]) -> dict[str, Offer]:
    """The offered tools, without those that a retry for someone else, a task or a trial may not use."""
    withheld = set() if request.is_by_asker else set(builtin.PRIVATE)
    if request.is_from_task:
        withheld |= {set_task.name, cancel_reminder.name, forget_fact.name}
    if request.is_trial:
        withheld |= {name for name, one in offered.items() if not (name in builtin.READ_ONLY and one.trusted)}
    return {name: offer for name, offer in offered.items() if name not in withheld}


def _idle_tools(message: Incoming, settings: Settings, *, has_reminders: bool) -> set[str]:
    """The tools that could do nothing for this person here."""
    names = set() if has_reminders else {list_reminders.name, cancel_reminder.name}
    if access.is_kept_to_admins(settings.access.tasks, message.author, message.place, settings.access):
        names.add(set_task.name)
    return names


def _missing_tools_note(tools: Mapping[str, Offer], model: Model) -> str:
    """What the system prompt adds about missing tools. A model with none is told `NO_TOOLS` instead."""
    lacks_only_some = tools and model.takes_tools and set_reminder.name not in tools
    return f"\n\n{NO_REMINDERS}" if lacks_only_some or model.settings.graph else ""


def _describe(place: Place) -> dict[str, str]:
    """A thread without a title of its own carries its channel's name."""
    channel = place.channel_name or (place.name if not place.titled_by else "")
    title = place.name if place.parent and place.name != channel else ""
    named = {"Channel": channel and f"#{channel}", "Topic": place.topic, "Title of this thread": title}
    named["Tags of this thread"] = ", ".join(place.tags)
    return {} if place.visibility is Visibility.DM else {label: text for label, text in named.items() if text}


def _look_up(
    conn: Connection, settings: Settings, message: Incoming
) -> tuple[ThreadSetup, people.Person | None, list[history.Extra]]:
    recent_files = history.latest_extras(conn, message.place.thread_id, RECENT_MESSAGES)
    return thread_setup(conn, settings, message.place), people.get(conn, message.author.key), recent_files
