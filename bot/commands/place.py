"""`!model`, `!persona` and `!status`."""

from collections.abc import Mapping
from dataclasses import dataclass

from agent.conversation import Conversations
from agent.models.model import Model
from agent.prompt import window
from bot.commands.call import Invocation
from bot.storage import history, threads, usage
from bot.storage.database import Database
from bot.threads.context import ThreadSetup, thread_setup
from bot.wording import counted

LONGEST_PERSONA = 2000
ADMINS_ONLY = "Only an admin can change that here. In a DM with me, you can."


@dataclass(frozen=True)
class PlaceCommands:
    db: Database
    conversations: Conversations
    models: Mapping[str, Model]

    async def model(self, call: Invocation) -> str:
        choices = ", ".join(f"`{name}`" for name in self.models)
        if not call.argument:
            current = self._label((await self._setup(call)).model)
            return f"The model here is {current}. The choices are {choices}."
        if not (call.admin or call.in_dm):
            return ADMINS_ONLY
        name = next((name for name in self.models if name.lower() == call.argument.lower()), None)
        if name is None:
            return f"There is no such model. The choices are {choices}."
        await self.db.write(threads.update, call.thread_id, model=name)
        return f"The model here is now {self._label(name)}."

    async def persona(self, call: Invocation) -> str:
        if not call.argument:
            if current := (await self._setup(call)).persona:
                return f"The persona here is: {current}"
            return "No persona is set here. `!persona TEXT` sets one."
        if not (call.admin or call.in_dm):
            return ADMINS_ONLY
        if len(call.argument) > LONGEST_PERSONA:
            return f"A persona can have at most {LONGEST_PERSONA:,} characters: shorten it."
        if call.words in (["off"], ["none"], ["reset"], ["clear"]):
            await self.db.write(threads.update, call.thread_id, persona=None, persona_by=None)
            return "The persona is removed."
        await self.db.write(threads.update, call.thread_id, persona=call.argument, persona_by=call.person)
        return "The persona is set. `!persona off` removes it."

    async def status(self, call: Invocation) -> str:
        settings, state = call.settings, await self.conversations.state(call.thread_id)
        messages, budget = state.get("messages", []), settings.limits.daily_tokens_per_person
        summary = ", and a summary" if state.get("summary") else ""
        kept = await self.db.read(history.count, call.thread_id)
        used = await self.db.read(usage.used_today, person=call.person)
        return (
            f"- Thread: `{call.thread_id}`\n"
            f"- Model: {self._label((await self._setup(call)).model)}\n"
            f"- Window: {counted(len(messages), 'message')}, about {window.total(messages):,} of "
            f"{settings.conversation.window_tokens:,} tokens{summary}\n"
            f"- History: {counted(kept, 'message')}\n"
            f"- Your usage today: {used:,}{f' of {budget:,}' if budget else ''} tokens"
        )

    async def _setup(self, call: Invocation) -> ThreadSetup:
        return await self.db.read(thread_setup, call.settings, call.message.place)

    def _label(self, name: str) -> str:
        model = self.models[name]
        learned = model.limitations.in_words()
        lately = f", which lately {' and '.join(learned)}; I try again within an hour" if learned else ""
        return f"`{name}` ({model.name or 'not reached yet'}){lately}"
