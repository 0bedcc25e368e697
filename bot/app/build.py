"""The one place that builds the parts, and owns the lifetime of each.

What a process can do follows from what is built for it. `open_core` is enough to read, and to take messages
in. Jobs need a dispatcher: `open_operator` makes one for those that need no model, and `open_worker` for all.
"""

import os
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from urllib.parse import quote

from adapters.terminal.adapter import remove_history
from agent.conversation import Conversations
from agent.memory.facts import Facts
from agent.models.local import LocalModelError
from agent.settings import ToolSetupError
from agent.tools.toolbox import open_toolbox
from bot.app import handlers
from bot.app.embedder import make_embedder
from bot.app.models import Models, find_names, make_transcriber, open_models
from bot.background import Signal, running
from bot.commands.archive import ArchiveCommands
from bot.commands.forget import ForgetCommands
from bot.commands.last_exchange import ExchangeCommands
from bot.commands.personal import PersonalCommands
from bot.commands.place import PlaceCommands
from bot.commands.run import run_command
from bot.commands.schedule import ScheduleCommands
from bot.commands.table import Handlers
from bot.commands.verify import VerifyCommands
from bot.commands.why import WhyCommand
from bot.config.load import Config, secret
from bot.config.reload import LiveConfig
from bot.config.settings import Settings
from bot.errors import SetupError
from bot.intake.receive import Intake
from bot.intake.strangers import GUARDED_KINDS
from bot.knowledge.library import Library
from bot.operations.inspection import Explainer
from bot.operations.search import TypedSearch
from bot.operations.view_as import ViewAs
from bot.privacy.audience import Gate
from bot.queue.dispatcher import Dispatcher
from bot.queue.process import Process
from bot.queue.runner import Runner
from bot.schedule.scheduler import ReminderSender
from bot.search.indexer import Indexer
from bot.search.pipeline import Finder
from bot.search.semantic import SemanticSearch
from bot.search.sources import Sources
from bot.storage import people
from bot.storage.backends import open_graph_storage
from bot.storage.checkpoints import GraphStorage, Prune
from bot.storage.database import Database
from bot.threads.delivery import Announcer
from bot.threads.erasure import Eraser
from bot.threads.retention import Retention
from bot.threads.rewrite import Rewriter
from bot.threads.summaries import StartSummary, Summariser
from bot.turn.answer import Turns
from bot.turn.builder import TurnBuilder
from bot.turn.tasks import Tasks


@dataclass(frozen=True)
class Core:
    """The parts that every process has. Only this package and the front ends take it apart."""

    settings: Callable[[], Settings]
    reload: Callable[[], None]
    settings_loaded: Signal
    db: Database
    conversations: Conversations
    prune: Prune
    facts: Facts
    process: Process
    intake: Intake
    gate: Gate
    sources: Sources
    semantic: SemanticSearch
    finder: Finder
    typed_search: TypedSearch
    view_as: ViewAs
    explainer: Explainer
    indexer: Indexer
    library: Library


@dataclass(frozen=True)
class Worker:
    """The further parts of a process that answers questions."""

    dispatcher: Dispatcher
    summariser: Summariser
    models: Models
    builder: TurnBuilder


@asynccontextmanager
async def open_core(config: Config, role: str) -> AsyncIterator[Core]:
    """Open the database, and build the parts that need no model. `role` starts the process's name."""
    with closing(Database(config.storage_url)) as db:
        async with open_graph_storage(db) as storage, AsyncExitStack() as stack:
            if embedder := make_embedder(config.settings.search.embeddings, os.environ):
                stack.push_async_callback(embedder.aclose)
            process, live = Process(role), LiveConfig(config)
            sources, semantic = Sources(db, process), SemanticSearch(db, embedder)
            facts = Facts(storage.store, partial(_editing_facts, db, storage))
            gate, finder = Gate(db, process), Finder(db, sources, semantic)
            yield Core(
                settings=live.settings,
                reload=live.reload,
                settings_loaded=live.loaded,
                db=db,
                conversations=Conversations(storage.saver, storage.store),
                prune=storage.prune,
                facts=facts,
                process=process,
                intake=Intake(db, process, live.settings),
                gate=gate,
                sources=sources,
                semantic=semantic,
                finder=finder,
                typed_search=TypedSearch(db, process, finder, facts),
                view_as=ViewAs(db, process, gate, live.settings),
                explainer=Explainer(db, sources, facts),
                indexer=Indexer(db, embedder, process.name),
                library=Library(db, process.name, config.folder, partial(make_transcriber, config)),
            )


@asynccontextmanager
async def open_operator(core: Core) -> AsyncIterator[Eraser]:
    """Run the jobs that need no model, beside a running bot or without one."""
    rewriter, eraser, retention = _maintenance(core, None)
    runner = Runner(core.db, handlers.for_maintenance(core.db, rewriter, eraser, retention), {})
    dispatcher = Dispatcher(core.db, core.process, runner, core.settings)
    async with dispatcher.running(grace=0), running(dispatcher.take_every_lane()):
        yield eraser


@asynccontextmanager
async def open_worker(core: Core, config: Config) -> AsyncIterator[Worker]:
    """The models, the tools, and a dispatcher for every kind of job. The caller starts the dispatcher."""
    db, conversations, facts, process = core.db, core.conversations, core.facts, core.process
    async with AsyncExitStack() as stack:
        try:
            models = await stack.enter_async_context(open_models(config))
            tools = open_toolbox(config.settings.tools, secret("TAVILY_API_KEY"), config.folder)
            toolbox = await stack.enter_async_context(tools)
        except (LocalModelError, ToolSetupError) as error:
            raise SetupError(str(error)) from None
        await find_names(models)
        summariser = Summariser(db, conversations, core.prune, models)
        stack.push_async_callback(summariser.close)
        rewriter, eraser, retention = _maintenance(core, summariser.start)
        announcer = Announcer(db, conversations, core.prune)
        transcriber = make_transcriber(config)
        builder = TurnBuilder(
            db, process, facts, models, toolbox, transcriber, core.gate, core.finder, core.sources
        )
        turns = Turns(db, process, conversations, core.prune, rewriter, summariser.start, builder)
        commands = Handlers(
            ForgetCommands(db, facts, rewriter, eraser),
            ExchangeCommands(db, rewriter, turns, announcer, toolbox),
            PersonalCommands(db, facts, process, core.gate),
            PlaceCommands(db, conversations, models),
            ArchiveCommands(db, core.typed_search),
            ScheduleCommands(db, facts),
            WhyCommand(db, facts, core.explainer),
            VerifyCommands(db, facts, process),
        )
        tasks, reminders = Tasks(db, process, rewriter, turns), ReminderSender(db, process, announcer)
        table = handlers.for_maintenance(db, rewriter, eraser, retention)
        table |= handlers.for_conversations(
            turns, tasks, partial(run_command, commands, core.gate), reminders, rewriter, summariser
        )
        table |= {kind: core.intake.strangers.guarding(table[kind]) for kind in GUARDED_KINDS}
        runner = Runner(db, table, handlers.for_giving_up(turns, tasks))
        dispatcher = Dispatcher(db, process, runner, core.settings, core.intake.catch_up.read)
        yield Worker(dispatcher, summariser, models, builder)


def make_eraser(core: Core) -> Eraser:
    """Build an eraser that only begins erasures. Any process's dispatcher carries them out."""
    return _maintenance(core, None)[1]


def typed_lines(database: Path | None, person: str) -> Path | None:
    """The file that holds what someone has typed in the terminal."""
    return Path(f"{database}.typed") / quote(person, safe="") if database else None


def _maintenance(core: Core, start_summary: StartSummary | None) -> tuple[Rewriter, Eraser, Retention]:
    rewriter = Rewriter(core.db, core.conversations, core.prune, start_summary)

    def remove_typed_lines(person: str) -> None:
        remove_history(typed_lines(core.db.path, person))

    eraser = Eraser(core.db, core.facts, rewriter, core.process, remove_typed_lines)
    return rewriter, eraser, Retention(core.db, core.facts, rewriter)


@asynccontextmanager
async def _editing_facts(db: Database, storage: GraphStorage, person: str) -> AsyncIterator[None]:
    await db.write(people.note_facts, person)
    async with storage.lock_person(person):
        yield
