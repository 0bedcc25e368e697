"""One turn, in the order that makes a replay safe: checkpoint, history, final send, inbox done."""

import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

import structlog
from sqlalchemy import Connection

from adapters.base import Attachment, Incoming, Reply
from agent.context import Approved, Outcome, Turn
from agent.lines import ASSISTANT, Line, answer_id
from agent.tools import builtin
from bot import files, limits, past, scene, talk
from bot.host import TurnHost
from bot.rooms import room_of
from bot.run import Interrupted, Run
from bot.services import Bot
from bot.storage import history, seen, tables, threads, usage

log = structlog.get_logger()

HINT = "I'm here. Write your question after the mention, or type `!help` to see what I can do."
POINTING = "(Please respond to the message that this replies to.)"


@dataclass
class Answering:
    """The attempt to answer `message`. For `!retry` and `!approve`, that is the command."""

    bot: Bot
    run: Run
    message: Incoming
    question: Line
    attachments: Sequence[Attachment] = ()
    approved: Approved | None = None
    outcome: Outcome = field(default_factory=Outcome)
    talk: Sequence[Line] = ()
    behind: bool = False

    async def take(self) -> None:
        bot, place, started = self.bot, self.message.place, time.monotonic()
        async with bot.reply(self.run) as reply:
            reply.begin()
            progress = _Progress(reply)
            try:
                await self.run.interruptible(self._think(progress))
            except Interrupted as interruption:
                await self._give_up(reply, progress.text, stopped=interruption.stopped)
                return
            await bot.db.write(self._save)
            posts = await reply.finish(self.outcome.text())
        bot.close_turn(self.run, place.channel, answer_id(self.question.id), posts)
        if self.behind:
            bot.summarise(place.thread_id)
        self._log(started, progress.first_words)

    async def _think(self, progress: "_Progress") -> None:
        bot, message, question = self.bot, self.message, self.question
        here = await bot.db.read(scene.load, bot.settings, message.place, message.author.key)
        around = (
            await talk.gather(bot, message, here.thread) if question.id == message.id else talk.Surroundings()
        )
        self.talk, self.attachments = around.talk, [*self.attachments, *around.attachments]
        if self.run.resumed:
            if found := await self._earlier_answer():
                self.outcome = found
                return
            await bot.db.write(undo_effects, message.place.thread_id, [message.id])

        model, earlier = bot.models[here.model], files.from_extras(here.recent_extras)
        adapter = bot.adapter(message.place.thread_id)
        reading = await files.read(
            adapter, self.attachments, earlier, bot.settings.files, vision=model.settings.vision
        )
        for problem in reading.problems if reading else ():
            self.outcome.note(problem)

        speaking = question.person == message.author.key  # an admin's `!retry` does not speak for the asker
        tools = bot.toolbox.offer(here.tools, facts=here.memory_on)
        turn = Turn(
            thread_id=message.place.thread_id,
            question=question,
            model=model,
            system=here.system,
            host=TurnHost(bot, message, here.thread.forgotten_at),
            progress=progress,
            notebook=bot.notebook(message) if speaking and here.memory_on else None,
            talk=around.talk,
            replies_to=around.replies_to,
            files=reading,
            tools={name: offer for name, offer in tools.items() if speaking or name not in builtin.PRIVATE},
            approved=self.approved,
            outcome=self.outcome,
        )
        self.behind = (await bot.conversations.answer(turn)).get("behind", False)

    async def _earlier_answer(self) -> Outcome | None:
        thread_id = self.message.place.thread_id
        if found := await self.bot.conversations.find_answer(thread_id, self.question.id):
            return found
        row = await self.bot.db.read(history.get, thread_id, answer_id(self.question.id))
        return Outcome(answer=row.text) if row else None  # it was too long for the window

    def _save(self, conn: Connection) -> None:
        place, question, outcome = self.message.place, self.question, self.outcome
        extra = files.to_extra(self.attachments, files.mention(self.message.attachments))
        asked = history.Entry(
            question.id,
            "question",
            question.person,
            question.author,
            question.text,
            question.time,
            question.id,
            extra=extra,
        )
        entries = [*map(past.entry_of, self.talk), asked]
        if outcome.answer:
            answer = Line(
                answer_id(question.id),
                question.person,
                ASSISTANT,
                outcome.answer,
                time.time(),
                True,
                question.id,
            )
            entries.append(past.entry_of(answer, posted=False))
        if outcome.rejected:
            history.delete(conn, place.thread_id, history.c.id.in_(outcome.rejected))
            seen.erase(conn, place.channel, outcome.rejected)
        history.add(
            conn, place.thread_id, room_of(place).id, [e for e in entries if e.id not in outcome.rejected]
        )
        if self.message.address.message_id == question.id:
            threads.update(conn, place.thread_id, talk_id=question.id)
        for call in outcome.usage:
            usage.add(
                conn,
                person=self.message.author.key,
                thread_id=place.thread_id,
                space=place.space,
                **vars(call),
            )

    async def _give_up(self, reply: Reply, so_far: str, *, stopped: bool) -> None:
        """A stopped turn keeps its question, for `!retry`. Whatever withdrew a turn cleans up after it."""
        if stopped:
            self.outcome.answer = None
            await self.bot.db.write(self._save)
            await past.rebuild(self.bot, self.message.place.thread_id, None)
        await reply.finish(f"{so_far} […]" if stopped and so_far else "")

    def _log(self, started: float, first_words: float | None) -> None:
        calls = self.outcome.usage
        log.info(
            "turn",
            result="failed" if self.outcome.failure else "answered",
            waited=round(max(0.0, time.time() - self.message.time - (time.monotonic() - started)), 3),
            first_words=first_words and round(first_words - started, 3),
            seconds=round(time.monotonic() - started, 3),
            model=calls[-1].model if calls else None,
            input_tokens=sum(call.input_tokens for call in calls),
            output_tokens=sum(call.output_tokens for call in calls),
            **({"cause": self.outcome.failure} if self.outcome.failure else {}),
        )


@dataclass
class _Progress:
    reply: Reply
    text: str = ""
    first_words: float | None = None

    def update(self, text: str) -> None:
        if text:
            self.text, self.first_words = text, self.first_words or time.monotonic()
            self.reply.update(text)

    def status(self, line: str | None) -> None:
        self.reply.status(line)


async def answer(bot: Bot, run: Run, message: Incoming) -> None:
    text = message.text + files.mention(message.attachments)
    if not (text.strip() or message.replies_to):
        await bot.say(run, HINT)
    elif await within_budget(bot, run, message):
        question = Line(message.id, message.author.key, message.author.name, text or POINTING, message.time)
        await Answering(bot, run, message, question, message.attachments).take()


async def within_budget(bot: Bot, run: Run, message: Incoming) -> bool:
    """Checked when a turn starts, since the turns before it may have used up the rest."""
    if run.resumed or not limits.has_budgets(bot.settings.limits):
        return True
    limited = await bot.db.write(limits.check_budgets, message, bot.settings.limits)
    if limited:
        await bot.say(run, limited.reply_to(message))
    return limited is None


def undo_effects(conn: Connection, thread_id: str, sources: Collection[str]) -> None:
    """Drop the reminders and open requests that these messages led to."""
    for table in (tables.reminders, tables.approvals):
        conn.execute(table.delete().where(table.c.thread_id == thread_id, table.c.source.in_(sources)))
