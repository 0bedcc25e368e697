"""One turn, in the order that makes a replay safe: checkpoint, history, final send, job done."""

from dataclasses import dataclass

from adapters.base import Buttons, Incoming, Reply
from agent.context import Outcome, Turn
from agent.conversation import Conversations
from agent.prompt.lines import Line
from bot.config import access
from bot.config.settings import Settings
from bot.jobs import MessageJob, QuestionJob, TaskJob
from bot.queue.attempt import Attempt, Interrupted
from bot.queue.process import Process
from bot.storage import Connection, history, moderation, reminders, threads
from bot.storage.checkpoints import Prune
from bot.storage.database import Database
from bot.threads import attachments, delivery
from bot.threads.rewrite import Rewriter, undo_effects
from bot.threads.summaries import StartSummary
from bot.turn import approvals, declining, escalation
from bot.turn.builder import TurnBuilder
from bot.turn.exchange import Exchange, TurnRequest
from bot.turn.files import transcribe_question
from bot.turn.progress import TurnProgress
from bot.usage import limits
from bot.wording import as_text

HINT = "I'm here. Write your question after the mention, or send me `!help` to see what I can do."
POINTING = "(Please respond to the message that this replies to.)"
NOT_NOW = "I cannot answer you here now."
KEPT_FAILING = "Answering it failed several times; the log says why."
SET_ASIDE = "I failed on this message several times, so I have set it aside. Please try it in other words."
QUIET_RUN, FAILED_RUN = "Nothing to report.", "This run failed."


class TaskFailed(Exception):
    """Why a task's run failed, in a sentence that may be posted where the task was set."""


@dataclass(frozen=True)
class Turns:
    """Runs every turn: a question, a `!retry`, an `!approve` or a scheduled task."""

    db: Database
    process: Process
    conversations: Conversations
    prune: Prune
    rewriter: Rewriter
    start_summary: StartSummary
    builder: TurnBuilder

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
        if attempt.is_replay:
            return True
        if refusal := await self.db.write_inline(_refusal, attempt.settings, message):
            await attempt.say(refusal)
        return refusal is None

    async def take(self, attempt: Attempt, request: TurnRequest) -> None:
        """Answer a question or run a task, and finish the job. A task may raise `TaskFailed` or `Refused`."""
        exchange, task = Exchange(request), request.task
        async with attempt.reply() as reply:
            if task:
                owner = as_text(request.question.author)
                exchange.outcome.note(f"Task {task.number}, set by {owner}. {task.late}".strip())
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
                exchange.posts = await self._save_and_send(attempt, exchange, reply)
                exchange.seconds = progress.log(
                    exchange.outcome, "declined" if exchange.declined else "answered"
                )
            except Interrupted as interruption:
                if task:
                    await self._discard(attempt, exchange)
                    return
                await self._break_off(attempt, exchange, reply, progress, stopped=interruption.stopped)
                summary_is_behind, exchange.declined = False, None
        await self._finish(attempt, exchange)
        if summary_is_behind:
            self.start_summary(attempt.thread_id, attempt.settings, request.message.author.key)

    async def set_aside(self, attempt: Attempt, job: MessageJob) -> None:
        """Give up on a message whose job keeps failing."""
        if job.message.unasked:
            await self._leave_unanswered(attempt, _request(attempt.settings, job.message), KEPT_FAILING)
        else:
            await attempt.say(SET_ASIDE)
            await self.rewriter.rebuild(attempt, None)

    async def _run_graph(self, attempt: Attempt, exchange: Exchange, progress: TurnProgress) -> bool:
        """Fill in the exchange, up to the checkpoint. Return whether messages wait to be summarised."""
        await self.db.write_inline(threads.ensure, exchange.request.place)
        adapter = self.process.adapter(attempt.thread_id)
        around = await self.builder.look_around(attempt.settings, adapter, exchange)
        await transcribe_question(attempt, around.files)
        if attempt.is_replay and await self._find_earlier_answer(exchange):
            return True
        turn = await self.builder.assemble(around, exchange, progress)
        if exchange.request.message.unasked and not _has_content(turn, exchange):
            exchange.outcome.failure = declining.UNREADABLE
            return False
        return (await self.conversations.answer(turn)).get("behind", False)

    async def _find_earlier_answer(self, exchange: Exchange) -> bool:
        """Look for an earlier attempt's answer to deliver. If there is none, undo that attempt's effects."""
        thread_id, question = exchange.thread_id, exchange.request.question.id
        found = await self.conversations.find_answer(thread_id, question)
        if not found and (saved := await self.db.read(history.get, thread_id, exchange.answer_id)):
            found = Outcome(answer=saved.text)  # it was too long for the window
        if not found and exchange.request.message.unasked:
            asked = await self.db.read(history.get, thread_id, question)
            found = declining.as_outcome(asked.declined) if asked and asked.declined else None
        if found:
            exchange.outcome = found
        elif exchange.request.is_by_asker:
            await self.db.write(undo_effects, thread_id, [question])
        return found is not None

    async def _save_and_send(self, attempt: Attempt, exchange: Exchange, reply: Reply) -> tuple[str, ...]:
        text, question = await self._save(attempt, exchange), exchange.request.question.id
        buttons: Buttons = ()
        if exchange.outcome.requests or attempt.is_replay:
            buttons = await self.db.read(approvals.buttons, attempt.thread_id, question)
        if exchange.request.task:  # a refused post counts as a failed run
            return await reply.finish(text, buttons)
        with attempt.interruptible_between_sends():
            return await delivery.posts_of(reply.finish(text, buttons))

    async def _save(self, attempt: Attempt, exchange: Exchange) -> str:
        """Store the exchange and return the text to post, with `NOTHING` kept out of both."""
        outcome, written = exchange.outcome, exchange.outcome.answer
        outcome.answer = written and declining.without_word(written)
        await self.db.write_inline(exchange.save_unanswered if exchange.declined else exchange.save)
        if outcome.answer != written or exchange.declined:
            await self.rewriter.rebuild(attempt, None)
        if exchange.declined:
            return outcome.text("") if outcome.has_acted else ""
        return outcome.text()

    async def _finish(self, attempt: Attempt, exchange: Exchange) -> None:
        """Finish the job in one transaction with its escalation, so that no replay calls anyone twice."""
        settings, thread_id = attempt.settings, exchange.thread_id
        ping = await escalation.whom_to_call(self.process, settings, exchange)

        def record(conn: Connection) -> None:
            if ping:
                needs = self.process.needed_for_reply(thread_id)
                escalation.queue(conn, exchange.request.message, ping, settings.limits, needs)
            exchange.record_delivery(conn)
            self.prune(conn, thread_id, settings.conversation.keep_checkpoints)

        await attempt.finish(record)

    async def _break_off(
        self, attempt: Attempt, exchange: Exchange, reply: Reply, progress: TurnProgress, *, stopped: bool
    ) -> None:
        """End an interrupted turn. After `!stop` its question stays; anything else cleans up by itself."""
        was_sending = exchange.is_saved
        await self.db.write(exchange.save_unanswered if stopped else exchange.save_usage)
        if stopped:
            await self.rewriter.rebuild(attempt, None)
        if not (stopped and was_sending):  # the parts that were sent before a `!stop` stay
            left = progress.broken_off()
            left = exchange.outcome.text(left) if exchange.outcome.has_acted else left
            await delivery.posts_of(reply.finish(left if stopped else ""))

    async def _end_silent_task(
        self, attempt: Attempt, task: TaskJob, exchange: Exchange, reply: Reply, progress: TurnProgress
    ) -> None:
        """End a run that failed or has nothing to report. Only what its tools did is posted."""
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

    async def _leave_unanswered(self, attempt: Attempt, request: TurnRequest, reason: str) -> None:
        """Keep a post that did not address the bot, and tell only the operator why it got no answer."""
        exchange = Exchange(request, outcome=Outcome(failure=reason), hears_past=False, declined=reason)
        await self._save(attempt, exchange)
        await self._finish(attempt, exchange)

    async def _spent_budget(self, attempt: Attempt, message: Incoming) -> str | None:
        """Which budget keeps an unasked post from being answered, in words for the operator."""
        if not message.unasked or attempt.is_replay:
            return None
        scope = message.author.key, message.place.space, attempt.settings.limits
        return await self.db.read(limits.spent_budget, *scope, personal="Its author's")


def _request(settings: Settings, message: Incoming) -> TurnRequest:
    text = message.text + attachments.mention(message.attachments)
    question = Line(message.id, message.author.key, message.author.name, text or POINTING, message.time)
    may_decline = message.unasked and access.manners(message.place, settings).respond == "first"
    return TurnRequest(
        message, question, message.attachments, instructions=[declining.MAY_DECLINE] * may_decline
    )


def _has_content(turn: Turn, exchange: Exchange) -> bool:
    """Whether a post gives the model anything to answer, as one of only unreadable files does not."""
    has_words = exchange.request.message.text.strip() or any(one.words for one in exchange.findings.values())
    has_files = turn.files and (turn.files.documents or turn.files.images)
    return bool(has_words or has_files or turn.title or turn.replies_to)


def _refusal(conn: Connection, settings: Settings, message: Incoming) -> str | None:
    """Why a message may not be answered now, or None if it may. An empty reason is not to be posted."""
    author, place = message.author, message.place
    standing = moderation.standing(conn, author.key, place.space)
    if standing.blocked or standing.paused or not access.is_allowed(author, place, settings.access):
        return NOT_NOW if message.address.token else ""
    if message.unasked:
        return None
    limited = limits.check_budgets(conn, author.key, place.space, settings.limits)
    return limited.reply_to(message) if limited else None
