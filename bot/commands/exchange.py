"""`!undo`, `!retry`, `!approve` and `!deny`."""

from sqlalchemy import Connection

from agent.context import Approved
from agent.lines import Line, answer_id
from bot import approvals, files, past, turn
from bot.commands.call import Call, number
from bot.storage import history, tables


def _last_question(call: Call, conn: Connection, verb: str) -> history.Saved | str:
    """Or the reason why it cannot be touched."""
    for row in history.last(conn, call.thread_id, history.VISIBLE, history.c.kind == "question"):
        if row.person == call.person or call.admin:
            return row
        return f"Only the person who asked, or an admin, can {verb} the last exchange."
    return f"There is nothing to {verb} here."


async def undo(call: Call) -> str:
    def take_back(conn: Connection) -> int | str | None:
        question = _last_question(call, conn, "undo")
        if isinstance(question, str):
            return question
        requests = tables.approvals.c
        conn.execute(
            tables.approvals.delete().where(
                requests.thread_id == call.thread_id, requests.source == question.id
            )
        )
        return past.remove(conn, call.thread_id, history.c.id.in_([question.id, answer_id(question.id)]))

    result = await call.run.once(take_back)
    if isinstance(result, str):
        return result
    await past.rebuild(call.bot, call.thread_id, result)
    return "I have taken back the last exchange."


async def retry(call: Call) -> str | None:
    bot, thread_id = call.bot, call.thread_id

    def drop_answer(conn: Connection) -> tuple[str, int | None] | str:
        question = _last_question(call, conn, "retry")
        if isinstance(question, str):
            return question
        if question.person == call.person:  # the new answer can set them again
            turn.undo_effects(conn, thread_id, [question.id])
        return question.id, past.remove(conn, thread_id, history.c.id == answer_id(question.id))

    if not await turn.within_budget(bot, call.run, call.message):
        return None
    result = await call.run.once(drop_answer)
    if isinstance(result, str):
        return result
    await past.rebuild(bot, thread_id, result[1])
    row = await bot.db.read(history.get, thread_id, result[0])
    if row is None:
        return "There is nothing to retry here."
    attachments = files.from_extras([row.extra or {}])
    await turn.Answering(bot, call.run, call.message, past.line_of(row), attachments).take()
    return None


async def approve(call: Call) -> str | None:
    if not await turn.within_budget(call.bot, call.run, call.message):
        return None
    message, which = call.message, number(call.argument) if call.argument else None
    request = await call.bot.db.write(approvals.decide, message, which, admin=call.admin)
    question = Line(
        message.id, call.person, message.author.name, f"(Approves running {request.tool}.)", message.time
    )
    approved = Approved(request.id, request.tool, request.arguments, request.result)
    await turn.Answering(call.bot, call.run, message, question, approved=approved).take()
    return None


async def deny(call: Call) -> str:
    which = number(call.argument) if call.argument else None
    request = await call.bot.db.write(approvals.decide, call.message, which, admin=call.admin)
    return f"Denied: I will not run `{request.tool}`."
