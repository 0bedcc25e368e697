"""One turn, in the order that makes a replay safe: checkpoint, history, final send, job done."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from adapters.base import Adapter, Buttons, Incoming, Ping, Place, Refused, Reply, Visibility
from agent.context import Outcome, Turn
from agent.conversation import Conversations
from agent.files.transcription import Transcriber
from agent.memory.citations import Citations
from agent.memory.facts import Facts
from agent.models.faults import without_retry_hint
from agent.models.model import Model
from agent.prompt.lines import Line, answer_id
from agent.tools.builtin import open_file
from agent.tools.toolbox import Toolbox
from bot.config import access
from bot.config.settings import Settings
from bot.jobs import MessageJob, QuestionJob, TaskJob
from bot.privacy.audience import Gate, InPlace
from bot.queue.attempt import Attempt, Interrupted
from bot.queue.process import Process
from bot.search.pipeline import Finder
from bot.search.sources import Sources
from bot.storage import Connection, activity, answer_sources, history, moderation, people, reminders, threads
from bot.storage.checkpoints import Prune
from bot.storage.database import Database
from bot.threads import attachments, delivery
from bot.threads.context import ThreadSetup, notebook_for, thread_setup
from bot.threads.rewrite import Rewriter, undo_effects
from bot.threads.summaries import StartSummary
from bot.turn import abilities, approvals, declining, escalation, side_talk
from bot.turn.exchange import Exchange, TurnRequest
from bot.turn.files import RECENT_MESSAGES, TurnFiles, transcribe_question
from bot.turn.progress import TurnProgress
from bot.turn.tool_host import TurnToolHost
from bot.usage import limits
from bot.wording import as_text

HINT = "I'm here. Write your question after the mention, or send me `!help` to see what I can do."
POINTING = "(Please respond to the message that this replies to.)"
NOT_POSTED = "The platform refused the answer: check that the bot may post there."
NOT_NOW = "I cannot answer you here now."
KEPT_FAILING = "Answering it failed several times; the log says why."
SET_ASIDE = "I failed on this message several times, so I have set it aside. Please try it in other words."
QUIET_RUN, FAILED_RUN = "Nothing to report.", "This run failed."


class TaskFailed(Exception):
    """Why a task's run failed, in a sentence that may be posted where the task was set."""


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
class Turns:
    """Runs every turn: a question, a `!retry`, an `!approve` or a scheduled task."""

    db: Database
    process: Process
    conversations: Conversations
    prune: Prune
    facts: Facts
    models: Mapping[str, Model]
    toolbox: Toolbox
    rewriter: Rewriter
    start_summary: StartSummary
    transcriber: Transcriber | None
    gate: Gate
    finder: Finder
    sources: Sources

    async def answer(self, attempt: Attempt, job: QuestionJob) -> None:
        message = job.message
        if not (message.text.strip() or message.attachments or message.replies_to):
            if not message.unasked:
                await attempt.say(HINT)
        elif await self.may_start(attempt, message):
            request = _request(attempt.settings, message)
            if spent := await self._spent_budget(attempt, message):
                await self._leave_unanswered(attempt, request, spent)
            else:
                await self.take(attempt, request)

    async def may_start(self, attempt: Attempt, message: Incoming) -> bool:
        """Check access and budgets again, as they may have changed while the message waited."""
        refusal = (
            None if attempt.is_replay else await self.db.write_inline(_refusal, attempt.settings, message)
        )
        if refusal:
            await attempt.say(refusal)
        return refusal is None

    async def _spent_budget(self, attempt: Attempt, message: Incoming) -> str | None:
        """Which budget keeps an unasked post from being answered, in words for the operator."""
        if not message.unasked or attempt.is_replay:
            return None
        scope = message.author.key, message.place.space, attempt.settings.limits
        return await self.db.read(limits.spent_budget, *scope, personal="Its author's")

    async def take(self, attempt: Attempt, request: TurnRequest) -> None:
        """Answer a question or run a task, and finish the job. A task may raise `TaskFailed` or `Refused`."""
        exchange, task = Exchange(request), request.task
        async with attempt.reply() as reply:
            if task:
                exchange.outcome.note(
                    f"Task {task.number}, set by {as_text(request.question.author)}. {task.late}".strip()
                )
            else:
                reply.begin()
            progress = TurnProgress(None if task or request.may_decline else reply, request.message.time)
            try:
                summary_is_behind = await attempt.interruptible(self._run_graph(attempt, exchange, progress))
                if task or request.message.unasked:
                    exchange.declined = declining.reason_for_silence(
                        exchange.outcome, may_decline=request.may_decline
                    )
                if task and exchange.declined is not None:
                    await self._end_silent_task(attempt, task, exchange, reply, progress)
                    return
                posts = await self._save_and_send(attempt, exchange, reply)
                progress.log(exchange.outcome, "declined" if exchange.declined else "answered")
            except Interrupted as interruption:
                if task:
                    await self._discard(attempt, exchange)
                    return
                await self._break_off(attempt, exchange, reply, progress, stopped=interruption.stopped)
                summary_is_behind, posts, exchange.declined = False, (), None
        ping = await self._whom_to_call(attempt.settings, exchange)
        await attempt.finish(self._record_delivery, attempt.settings, exchange, posts, progress.seconds, ping)
        if summary_is_behind:
            self.start_summary(attempt.thread_id, attempt.settings, request.message.author.key)

    async def _save_and_send(self, attempt: Attempt, exchange: Exchange, reply: Reply) -> tuple[str, ...]:
        text, question = await self._save(attempt, exchange), exchange.request.question.id
        buttons: Buttons = ()
        if exchange.outcome.requests or attempt.is_replay:
            buttons = await self.db.read(approvals.buttons, attempt.thread_id, question)
        if exchange.request.task:  # a refused post counts as a failed run
            return await reply.finish(text, buttons)
        with attempt.interruptible_between_sends():
            return await delivery.posts_of(reply.finish(text, buttons))

    async def _break_off(
        self, attempt: Attempt, exchange: Exchange, reply: Reply, progress: TurnProgress, *, stopped: bool
    ) -> None:
        """After `!stop` the question stays, unanswered. Whatever else withdraws a turn cleans up after it."""
        was_sending = exchange.is_saved
        await self.db.write(exchange.save_unanswered if stopped else exchange.save_usage)
        if stopped:
            await self.rewriter.rebuild(attempt, None)
        if not (stopped and was_sending):  # or the parts so far stay
            left = progress.broken_off()
            left = exchange.outcome.text(left) if exchange.outcome.has_acted else left
            await delivery.posts_of(reply.finish(left if stopped else ""))

    async def _end_silent_task(
        self, attempt: Attempt, task: TaskJob, exchange: Exchange, reply: Reply, progress: TurnProgress
    ) -> None:
        """A run that failed, or has nothing to report, posts only what its tools did."""
        outcome = exchange.outcome
        await self._discard(attempt, exchange)
        if outcome.has_acted:
            await reply.finish(outcome.text(FAILED_RUN if outcome.answer is None else QUIET_RUN))
        progress.log(outcome)
        if outcome.answer is None:
            raise TaskFailed(exchange.declined)
        await attempt.finish(reminders.set_failures, task.owner.key, task.number, 0)

    async def _discard(self, attempt: Attempt, exchange: Exchange) -> None:
        """Leave nothing of a turn in the conversation, and keep only its usage."""
        await self.db.write(exchange.save_usage)
        await self.rewriter.rebuild(attempt, None)

    async def _save(self, attempt: Attempt, exchange: Exchange) -> str:
        """Return what to post. The word that declines reaches neither a person nor the model's window."""
        outcome, written = exchange.outcome, exchange.outcome.answer
        outcome.answer = written and declining.without_word(written)
        await self.db.write_inline(exchange.save_unanswered if exchange.declined else exchange.save)
        if outcome.answer != written or exchange.declined:
            await self.rewriter.rebuild(attempt, None)
        if exchange.declined:
            return outcome.text("") if outcome.has_acted else ""
        return outcome.text()

    async def _leave_unanswered(self, attempt: Attempt, request: TurnRequest, reason: str) -> None:
        """Keep a post that did not address the bot, and tell only the operator why it got no answer."""
        exchange = Exchange(request, outcome=Outcome(failure=reason), hears_past=False, declined=reason)
        await self._save(attempt, exchange)
        await attempt.finish(self._record_delivery, attempt.settings, exchange, (), None, None)

    async def _whom_to_call(self, settings: Settings, exchange: Exchange) -> Ping | None:
        place = exchange.request.message.place
        is_unanswerable = exchange.declined in (declining.NO_ANSWER, declining.EMPTY_ANSWER)
        if not (who := is_unanswerable and access.overrides(place, settings).escalate):
            return None
        try:
            return await self.process.adapter(place.thread_id).find_ping(who, place)
        except Refused as refusal:
            return Ping(None, str(refusal))

    async def _run_graph(self, attempt: Attempt, exchange: Exchange, progress: TurnProgress) -> bool:
        """Fill in the exchange, up to the checkpoint. Return whether messages wait to be summarised."""
        await self.db.write_inline(threads.ensure, exchange.request.message.place)
        around = await self.look_around(attempt.settings, self.process.adapter(attempt.thread_id), exchange)
        await transcribe_question(attempt, around.files)
        if attempt.is_replay and await self._find_earlier_answer(attempt.thread_id, exchange):
            return True
        turn = await self.assemble(around, exchange, progress)
        if exchange.request.message.unasked and not _has_content(turn, exchange):
            exchange.outcome.failure = declining.UNREADABLE
            return False
        return (await self.conversations.answer(turn)).get("behind", False)

    async def look_around(self, settings: Settings, adapter: Adapter, exchange: Exchange) -> Surroundings:
        """Look up the place and the speaker, and read the side talk into the exchange. It stores nothing."""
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
        """The turn as the graph takes it. It stores nothing."""
        setup, model, speaker, audience = around.setup, around.model, around.speaker, around.audience
        request, message, talk = exchange.request, exchange.request.message, exchange.side_talk
        settings, files, recent_files = audience.settings, around.files, around.recent_files
        if last := setup.thread.last_source:
            earlier = await self.db.read_inline(answer_sources.of_last_answers, setup.thread.id)
            exchange.outcome.citations = Citations(last, earlier)
        memory_on = not (speaker and speaker.memory_off)
        notebook = replace(notebook_for(message, self.facts, audience), add_only=request.is_from_task)
        tools = abilities.tools_for(request, self.toolbox.offer(setup.tools, facts=memory_on))
        return Turn(
            thread_id=setup.thread.id,
            question=request.question,
            model=model,
            system=setup.system + abilities.caveat(tools, model),
            settings=settings,
            host=TurnToolHost(
                self.db,
                self.process,
                files.adapter,
                self.gate,
                settings,
                request,
                setup.thread,
                files,
                self.finder,
                self.sources,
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
            idle=abilities.idle(message, settings, has_reminders=bool(speaker and speaker.reminders_set)),
            toolless="" if model.settings.graph else abilities.NO_TOOLS,
            instructions=request.instructions,
            approved=request.approved,
            outcome=exchange.outcome,
        )

    async def _find_earlier_answer(self, thread_id: str, exchange: Exchange) -> bool:
        """A replay that finds its answer only delivers it. One that does not starts from a clean slate."""
        question = exchange.request.question.id
        found = await self.conversations.find_answer(thread_id, question)
        if not found and (saved := await self.db.read(history.get, thread_id, answer_id(question))):
            found = Outcome(answer=saved.text)  # it was too long for the window
        if not found and exchange.request.message.unasked:
            asked = await self.db.read(history.get, thread_id, question)
            found = declining.as_outcome(asked.declined) if asked and asked.declined else None
        if found:
            exchange.outcome = found
        elif exchange.request.is_by_asker:
            await self.db.write(undo_effects, thread_id, [question])
        return found is not None

    def _record_delivery(
        self,
        conn: Connection,
        settings: Settings,
        exchange: Exchange,
        posts: Sequence[str],
        seconds: float | None,
        ping: Ping | None,
    ) -> None:
        place = exchange.request.message.place
        if ping:
            needs = self.process.needed_for_reply(place.thread_id)
            escalation.queue(conn, exchange.request.message, ping, settings.limits, needs)
        delivery.note_posts(conn, place, answer_id(exchange.request.question.id), posts)
        exchange.make_searchable(conn)
        if task := exchange.request.task:
            reminders.set_failures(conn, task.owner.key, task.number, 0)
        was_refused = seconds is not None and not (posts or exchange.declined)
        if cause := without_retry_hint(exchange.outcome.failure or (NOT_POSTED if was_refused else "")):
            activity.add_failure(conn, place.thread_id, cause, exchange.request.question.id)
        if seconds is not None:
            activity.add_turn(conn, seconds, cause)
        self.prune(conn, place.thread_id, settings.conversation.keep_checkpoints)

    async def set_aside(self, attempt: Attempt, job: MessageJob) -> None:
        if job.message.unasked:
            await self._leave_unanswered(attempt, _request(attempt.settings, job.message), KEPT_FAILING)
        else:
            await attempt.say(SET_ASIDE)
            await self.rewriter.rebuild(attempt, None)


def _request(settings: Settings, message: Incoming) -> TurnRequest:
    text = message.text + attachments.mention(message.attachments)
    question = Line(message.id, message.author.key, message.author.name, text or POINTING, message.time)
    may_decline = message.unasked and access.manners(message.place, settings).respond == "first"
    return TurnRequest(
        message, question, message.attachments, instructions=[declining.MAY_DECLINE] * may_decline
    )


def _has_content(turn: Turn, exchange: Exchange) -> bool:
    """False for a post that is nothing but files which could not be read."""
    has_words = exchange.request.message.text.strip() or any(one.words for one in exchange.findings.values())
    has_files = turn.files and (turn.files.documents or turn.files.images)
    return bool(has_words or has_files or turn.title or turn.replies_to)


def _refusal(conn: Connection, settings: Settings, message: Incoming) -> str | None:
    """Why a message may not be answered now, if so. Empty if its author is not to be told."""
    author, place = message.author, message.place
    standing = moderation.standing(conn, author.key, place.space)
    if standing.blocked or standing.paused or not access.is_allowed(author, place, settings.access):
        return NOT_NOW if message.address.token else ""
    if message.unasked:
        return None
    limited = limits.check_budgets(conn, author.key, place.space, settings.limits)
    return limited.reply_to(message) if limited else None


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
