"""`!undo`, `!retry`, `!approve` and `!deny`."""

from dataclasses import dataclass

from agent.context import Approved
from agent.prompt.lines import Line, answer_id
from agent.tools.toolbox import Toolbox
from bot.commands.call import Invocation, number
from bot.storage import Connection, approvals, history
from bot.storage.database import Database
from bot.threads import attachments, rewrite
from bot.threads.context import line_of
from bot.threads.delivery import Announcer
from bot.threads.rewrite import Rewriter
from bot.turn.answer import Turns
from bot.turn.approvals import NotWaiting, decide
from bot.turn.exchange import APPROVAL_LABEL, TASK, TurnRequest
from bot.turn.side_talk import SideTalk


@dataclass(frozen=True)
class ExchangeCommands:
    db: Database
    rewriter: Rewriter
    turns: Turns
    announcer: Announcer
    toolbox: Toolbox

    async def undo(self, call: Invocation) -> str:
        result = await call.attempt.once(_take_back, call)
        if isinstance(result, str):
            return result
        await self.rewriter.rebuild(call.attempt, result)
        return "I have taken back the last exchange."

    async def retry(self, call: Invocation) -> str | None:
        if not await self.turns.may_start(call.attempt, call.message):
            return None
        result = await call.attempt.once(_drop_answer, call, call.admin and await call.audience.hears_past())
        if isinstance(result, str):
            return result
        question_id, changed_from = result
        await self.rewriter.rebuild(call.attempt, changed_from)
        if (request := await self._asked_again(call, question_id)) is None:
            return "There is nothing to retry here."
        await self.turns.take(call.attempt, request)
        return None

    async def approve(self, call: Invocation) -> None:
        if await self.turns.may_start(call.attempt, call.message):
            decided, message = await self._decide(call, approves=True), call.message
            approved = Approved(decided.id, decided.tool, decided.arguments, decided.result)
            text = f"{APPROVAL_LABEL} {decided.tool}.)"
            # What a task began stays a task's, however many approvals it takes.
            mark = TASK if decided.source.startswith(TASK) else ""
            question = Line(mark + message.id, call.person, message.author.name, text, message.time)
            await self.turns.take(call.attempt, TurnRequest(message, question, approved=approved))

    async def deny(self, call: Invocation) -> None:
        """Refuse a tool's request. The model is told too, or it would think that the request still waits."""
        denied = await self._decide(call, approves=False)
        text = f"Denied: I will not run `{denied.tool}`."
        await self.announcer.announce(call.attempt, answer_id(call.message.id), call.person, text)

    async def _asked_again(self, call: Invocation, question_id: str) -> TurnRequest | None:
        if (question := await self.db.read(history.get, call.thread_id, question_id)) is None:
            return None
        talk, target = SideTalk(), question.details.get("replies_to")
        quoted = target and await self.db.read(history.get_post, call.thread_id, target)
        for line in await call.audience.permit([quoted] if quoted else []):
            talk = SideTalk((), line, {line.id: attachments.from_extra(line.found.extra)})
        files = attachments.from_extra(question.extra)
        return TurnRequest(call.message, line_of(question), files, side_talk=talk)

    async def _decide(self, call: Invocation, *, approves: bool) -> approvals.Approval:
        which = number(call.argument) if call.argument else None
        try:
            decided = await self.db.write(
                decide,
                call.message,
                which,
                admin=call.admin,
                approves=approves,
                needs_admin=self.toolbox.needs_admin,
            )
        except NotWaiting:
            await call.attempt.remove_clicked_buttons()
            raise
        await call.attempt.remove_clicked_buttons()
        return decided


def _last_question(conn: Connection, call: Invocation, verb: str, for_others: bool) -> history.Message | str:
    """The thread's last question, or a sentence that says why the sender cannot undo or retry it."""
    if (question := history.last_question(conn, call.thread_id)) is None:
        return f"There is nothing to {verb} here."
    if question.person == call.person or for_others:
        return question
    return f"Only the person who asked, or an admin, can {verb} the last exchange."


def _take_back(conn: Connection, call: Invocation) -> int | str | None:
    """Return the position from which the history has changed, or a refusal."""
    question = _last_question(conn, call, "undo", call.admin)
    if isinstance(question, str):
        return question
    approvals.delete_asked_by(conn, call.thread_id, [question.id])
    exchange = history.with_ids(conn, call.thread_id, [question.id, answer_id(question.id)])
    return rewrite.delete(conn, call.thread_id, exchange)


def _drop_answer(conn: Connection, call: Invocation, for_others: bool) -> tuple[str, int | None] | str:
    """Return the question's id and the position from which the history has changed, or a refusal."""
    question = _last_question(conn, call, "retry", for_others)
    if isinstance(question, str):
        return question
    approvals.delete_asked_by(conn, call.thread_id, [question.id])
    if question.person == call.person:  # the new answer can set their reminders again
        rewrite.undo_effects(conn, call.thread_id, [question.id])
    answer = history.with_ids(conn, call.thread_id, [answer_id(question.id)])
    return question.id, rewrite.delete(conn, call.thread_id, answer)
