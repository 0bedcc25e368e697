"""A turn that is only tried out, for `threadkeep ask`: it posts nothing, and stores only its usage."""

import time
import uuid
from dataclasses import dataclass, replace

from adapters.base import Adapter, Address, Author, Incoming
from agent.context import Outcome
from agent.conversation import Conversations
from agent.prompt.lines import Line
from bot.privacy.audience import InPlace
from bot.privacy.keep import without_refused_title
from bot.storage import history, usage
from bot.storage.database import Database
from bot.turn.builder import TurnBuilder
from bot.turn.exchange import Exchange, TurnRequest
from bot.turn.progress import TurnProgress
from bot.turn.side_talk import SideTalk
from bot.usage import costs


@dataclass(frozen=True)
class Trial:
    db: Database
    conversations: Conversations
    builder: TurnBuilder
    adapter: Adapter
    audience: InPlace
    model: str | None  # instead of the place's own

    async def answer(self, text: str) -> Outcome:
        """Answer a question. Its tokens are charged to no person, so that nobody's own budget is used up."""
        exchange = Exchange(await self._request(text))
        around = await self.builder.look_around(self.audience.settings, self.adapter, exchange)
        turn = await self.builder.assemble(around, exchange, TurnProgress(None, time.time()))
        try:
            await self.conversations.try_out(turn)
        finally:
            await self.db.write(costs.record, usage.NOBODY, self.audience.place, exchange.outcome.usage)
        return exchange.outcome

    async def _request(self, text: str) -> TurnRequest:
        db, place, author, now = self.db, self.audience.place, await self._author(), time.time()
        message = Incoming(f"ask:{uuid.uuid4().hex}", place, author, text, now, Address(place.thread_id, now))
        return TurnRequest(
            await db.read(without_refused_title, self.audience.settings, message),
            Line(message.id, author.key, author.name, message.text, now),
            side_talk=SideTalk() if place.forum else None,  # a forum has only posts, and no talk of its own
            is_trial=True,
            model=self.model,
        )

    async def _author(self) -> Author:
        asker = self.audience.asker
        if not isinstance(asker, Author):
            return Author(usage.NOBODY, "")
        last_name = await self.db.read(history.last_name, asker.key)
        return replace(asker, name=asker.name or last_name or "")
