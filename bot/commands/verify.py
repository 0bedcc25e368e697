"""`!verify` and `!answers`."""

from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from agent.memory.facts import Facts
from bot.commands.call import Invocation, Misuse, number
from bot.config import access
from bot.operations import verified
from bot.operations.search import zone_for
from bot.operations.verified import NewAnswer
from bot.queue.process import Process
from bot.storage import history
from bot.storage import verified as stored
from bot.storage.database import Database
from bot.storage.history import Message
from bot.threads.delivery import posts_of
from bot.wording import as_text, counted

MOST_LISTED, LONGEST_SHOWN = 25, 160
HOW_TO_VERIFY = "Send `!verify` as a reply to the message that it confirms, or type `!verify TEXT`."


@dataclass(frozen=True)
class VerifyCommands:
    db: Database
    facts: Facts
    process: Process

    async def verify(self, call: Invocation) -> str | None:
        adapter = self.process.adapter(call.thread_id)
        try:
            answer = await verified.prepare(self.db, adapter, call.audience, call.message, call.argument)
        except verified.Unverifiable as refusal:
            return str(refusal)
        if answer is None:
            raise Misuse(HOW_TO_VERIFY)
        saved = await call.attempt.once(verified.save, call.message, answer)
        reply = f"Saved as verified answer {saved}: {_quoted(answer.question, answer.text)}"
        posts = await posts_of(call.attempt.say(f"{reply}\n\n{_reach(call, answer)}"))
        if posts and not answer.details.get("link"):  # a slash command leaves no message of its own
            link = adapter.link(call.thread_id, posts[0])
            for one in await self.db.read(stored.numbered, saved):
                await self.db.write(history.set_extra, one.seq, one.details | {"link": link})
        return None

    async def answers(self, call: Invocation) -> str:
        match call.words:
            case [] | ["list"]:
                heard = await verified.listing(self.db, call.audience)
                zone = await zone_for(self.facts, call.audience)
                lines = [_listed(one, zone) for one in heard[:MOST_LISTED]]
                if older := len(heard) - len(lines):
                    lines.append(
                        f"\nThat leaves out {counted(older, 'older one')}; `!search WORDS` finds any."
                    )
                nothing = "No verified answer can be heard here. Staff save one with `!verify`."
                return "\n".join(["Verified answers that can be heard here:", *lines]) if heard else nothing
            case ["delete", which]:
                return await self._delete(call, number(which))
        raise Misuse

    async def _delete(self, call: Invocation, which: int) -> str:
        """Delete a verified answer. One that was saved here can be deleted even while it is withheld."""
        if not call.staff:
            return "Only staff can delete a verified answer."
        found = await self.db.read(stored.numbered, which)
        may = any(one.home in call.audience.rooms for one in found) or await call.audience.permit(found)
        if not await call.attempt.once(lambda _: bool(may)):
            return f"There is no verified answer {which} here. `!answers` lists them."
        await verified.delete(self.db, which)
        return f"Verified answer {which} is deleted."


def _reach(call: Invocation, answer: NewAnswer) -> str:
    place = call.message.place
    if access.why_never_archived(place, call.settings):
        return f"It is heard only in this {'private thread' if place.private_thread else 'DM'}."
    if answer.details.get("stays"):
        return "It is heard only in this channel, since that answer drew on something that may not leave it."
    sources = ", as far as that answer's sources may be heard there" * answer.has_sources
    return f"It is heard in this channel, and wherever else everyone who is listening could read it{sources}."


def _quoted(question: str | None, text: str) -> str:
    shown = [as_text(_shortened(words)) for words in (question, text) if words]
    return " → ".join(shown)


def _shortened(words: str) -> str:
    return words if len(words) <= LONGEST_SHOWN else f"{words[: LONGEST_SHOWN - 1]}…"


def _listed(one: Message, zone: ZoneInfo) -> str:
    origin = f"{as_text(one.author)}, {datetime.fromtimestamp(one.time, zone).date()}"
    origin = f"[{origin}]({one.link})" if one.link else origin
    return f"- **{one.details['number']}** {_quoted(one.title, one.text)} ({origin})"
