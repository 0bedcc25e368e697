"""`!remember`, `!memory` and `!export`."""

import time
from dataclasses import dataclass

from adapters.base import Refused
from agent.memory.facts import Facts, Notebook
from bot.commands.call import Invocation, Misuse, number
from bot.operations.people import export
from bot.privacy.audience import Gate
from bot.queue.process import Process
from bot.storage import people
from bot.storage.database import Database
from bot.threads import purging
from bot.threads.context import notebook_for

MEMORY_IS_OFF = "Your memory is off, so I save and use no facts about you. `!memory on` turns it on."
_REACH = {"dm": "in your DMs", "open": "in this community's channels and in your DMs"}


@dataclass(frozen=True)
class PersonalCommands:
    db: Database
    facts: Facts
    process: Process
    gate: Gate

    async def remember(self, call: Invocation) -> str:
        if not call.argument:
            raise Misuse
        if await self._memory_is_off(call):
            return MEMORY_IS_OFF
        label, colon, value = call.argument.partition(":")
        wanted = label.lower().replace(" ", "")
        field = next((name for name in ("name", "language", "timezone") if name == wanted), None)
        notebook = self._notebook(call)
        fact = await (notebook.save(value, field) if colon and field else notebook.save(call.argument))
        reach = _REACH.get(fact.origin.visibility, "here and in your DMs")
        advice = " For an answer that everyone gets, use `!verify`." * call.staff
        use = f"It is your own: I will use it only when you ask, {reach}."
        return f"Saved as fact {fact.number}: {fact}\n\n{use}{advice}"

    async def memory(self, call: Invocation) -> str:
        notebook = self._notebook(call)
        match call.words:
            case [] | ["list"]:
                facts = sorted(await notebook.usable(), key=lambda fact: fact.number)
                lines = [f"- **{fact.number}** {fact}{' (shared)' * fact.shared}" for fact in facts]
                listing = (
                    "\n".join(["Your facts that I can use here:", *lines])
                    if facts
                    else "I have no facts of yours to use here."
                )
                return f"{listing}\n\n{MEMORY_IS_OFF}" if await self._memory_is_off(call) else listing
            case ["delete", which]:
                await notebook.delete(number(which))
                await purging.start_scrub(self.db)
                return f"Fact {number(which)} is deleted."
            case ["share", which]:
                await notebook.share(number(which))
                return f"Fact {number(which)} is shared: I will use it wherever you talk to me."
            case ["on" | "off" as switch]:
                await self.db.write(people.switch_memory, call.person, call.message.time, off=switch == "off")
                return MEMORY_IS_OFF if switch == "off" else "Your memory is on."
        raise Misuse

    async def export(self, call: Invocation) -> str:
        if call.attempt.claim.memo is None:  # or else an earlier attempt has sent it
            content = await export(self.db, self.facts, self.gate.requester(call.person), call.person)
            await self.db.guard()
            try:
                await self.process.adapter(call.person).send_file(
                    call.person,
                    "threadkeep-export.json",
                    content,
                    "This is everything that I keep about you.",
                )
            except Refused as refusal:
                return f"I could not send you the file in private, and I will not post it here. {refusal}"
            await call.attempt.once(people.update, call.person, exported_at=time.time())
        return "I have sent you the file in private."

    def _notebook(self, call: Invocation) -> Notebook:
        return notebook_for(call.message, self.facts, call.audience)

    async def _memory_is_off(self, call: Invocation) -> bool:
        person = await self.db.read(people.get, call.person)
        return bool(person and person.memory_off)
