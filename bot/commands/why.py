"""`!why`."""

from dataclasses import dataclass

from adapters.base import Incoming
from agent.memory.citations import linked
from agent.memory.facts import Facts
from bot.commands.call import Invocation
from bot.operations.inspection import Explainer, GivenSource, Why
from bot.operations.search import zone_for
from bot.rooms import room_of
from bot.storage import Connection, history, seen
from bot.storage.database import Database
from bot.threads.context import notebook_for
from bot.wording import as_text, counted, iso_time


@dataclass(frozen=True)
class WhyCommand:
    db: Database
    facts: Facts
    explainer: Explainer

    async def why(self, call: Invocation) -> str:
        message = call.message
        answer = await self.db.read(_answer_meant, message)
        if answer is None or not await call.audience.hears_past():
            return (
                "I have no such answer here. Reply to one of mine with `!why`, or send it where I answered."
            )
        notebook = notebook_for(message, self.facts, call.audience)
        facts = await notebook.usable() if answer.person == call.person else []
        if (why := await self.explainer.explain(call.audience, answer, facts)) is None:
            return "I have no record of what that answer was given."
        return _in_words(
            why,
            answer.time,
            (await zone_for(self.facts, call.audience)).key,
            is_theirs=answer.person == call.person,
        )


def _answer_meant(conn: Connection, message: Incoming) -> history.Message | None:
    place, target = message.place, message.replies_to
    if not (target and target.own):
        return history.last_answer(conn, place.thread_id)
    copies = seen.copies_of_post(conn, place.channel, target.id)
    return next((one for one in copies if one.answers and one.room == room_of(place).id), None)


def _in_words(why: Why, time: float, zone: str, *, is_theirs: bool) -> str:
    """The reply to `!why`. It never tells whether anything is withheld: a count would say too much."""
    facts = "; ".join(f"**{fact.number}** {as_text(str(fact))}" for fact in why.facts) or "none"
    sources = [*(_listed(one, zone) for one in why.excerpts), *(f"<{url}>" for url in why.pages)]
    sources += [f"{counted(why.gone, 'source')} that I no longer have"] * bool(why.gone)
    lines = [
        f"My answer of {iso_time(time)[:16].replace('T', ' ')} UTC had this conversation to go on, and:",
        f"- Model: {as_text(why.model)}, with {why.input_tokens:,} tokens in and {why.output_tokens:,} out",
        f"- Tools called: {', '.join(f'`{name}`' for name in why.tools) or 'none'}",
        f"- Facts: {facts if is_theirs else 'only the person who asked can see those'}",
        f"- Passages and documents that can be shown here:{'' if sources else ' none'}",
        *(f"  - {source}" for source in sources),
    ]
    return "\n".join(lines)


def _listed(source: GivenSource, zone: str) -> str:
    remarks = ", cited" * source.cited + ", which has changed since" * source.has_changed
    return f"[{source.number}] {linked(source.excerpt.dated_in(zone))}{remarks}"
