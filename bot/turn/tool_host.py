"""The application's side of the agent's tools, bound to one speaker in one place."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from langchain_core.tools import ToolException

from agent.files.attachments import Reading
from agent.files.documents import Position
from agent.memory.provenance import StoredRef
from agent.memory.recall import Digest, Excerpt, Query, Transcript
from agent.prompt.lines import Mark
from bot.archive.digest import DigestReader
from bot.archive.reading import ChannelReader
from bot.config.settings import Settings
from bot.privacy.audience import Gate, InPlace
from bot.queue.process import Process
from bot.schedule.reminders import Reminders
from bot.search.pipeline import Finder
from bot.search.scope import scope_of
from bot.search.sources import Sources
from bot.storage import answer_sources
from bot.storage import approvals as stored_approvals
from bot.storage.database import Database
from bot.storage.reminders import Kind
from bot.turn import approvals
from bot.turn.exchange import TurnRequest
from bot.turn.files import TurnFiles
from bot.turn.marks import Marker


@dataclass(frozen=True)
class TurnToolHost:
    db: Database
    process: Process
    gate: Gate
    finder: Finder
    sources: Sources
    settings: Settings
    request: TurnRequest
    files: TurnFiles

    async def search(self, query: Query) -> list[Excerpt]:
        return await self._marker.excerpts(await self.finder.search(self._audience(), query))

    async def marks(self, people: Sequence[str]) -> Mapping[str, Mark]:
        return await self._marker.marks(people, self.request.place.space)

    async def can_search(self, window_start: str | None) -> bool:
        anything = Query("", 0, window_start=window_start)
        return await self.db.read_inline(scope_of, self._audience(), anything) is not None

    async def read(self, where: str, since: float | None, until: float | None) -> Transcript | Digest | None:
        adapter, sources, now = self.files.adapter, self.sources, self.request.message.time
        if where.casefold() == "all":  # a channel of that name is "#all"
            digest = DigestReader(self.db, adapter, sources, self._audience(), now)
            return await self._marker.reading(await digest.read(since, until))
        reader = ChannelReader(self.db, adapter, sources, self._audience(), now)
        read = await reader.read(where, since, until)
        return await self._marker.reading(read) if read else None

    async def source(self, number: int) -> Excerpt | None:
        audience = self._audience()
        given = await self.db.read(answer_sources.numbered, self.request.place.thread_id, number)
        if not (given and isinstance(given.ref, StoredRef) and await audience.hears_past()):
            return None
        return (await self.sources.revisit(audience, given.ref)).excerpt

    async def open_source(self, source: Excerpt, tokens: int) -> list[Excerpt]:
        return await self._marker.excerpts(await self.finder.open(self._audience(), source.ref, tokens))

    async def open_file(self, name: str, at: Position, max_chars: int, seconds: float) -> Reading:
        return await self.files.open(self.sources, self._audience(), name, at, max_chars, seconds)

    async def schedule(self, kind: Kind, text: str, when: str, zone: str) -> str:
        return await self._reminders().create(kind, text, when, zone)

    async def list_reminders(self) -> str:
        return await self._reminders().describe()

    async def cancel_reminder(self, number: int) -> str:
        return await self._reminders().cancel(number)

    async def ask_approval(self, tool: str, arguments: dict[str, Any]) -> str:
        if self.request.is_trial:
            raise ToolException("nobody can give it here.")
        minutes = self.settings.tools.approval_minutes
        return await self.db.write(
            approvals.request, self.request.place.thread_id, self.request.question, tool, arguments, minutes
        )

    async def record_result(self, approval: int, result: str) -> None:
        await self.db.write(stored_approvals.set_result, approval, result)
        await self.db.flush()

    @cached_property
    def _marker(self) -> Marker:
        return Marker(self.process, self.settings.access, self.request.message)

    def _audience(self) -> InPlace:
        """Make a new audience for each call, since who can read what may change during a turn."""
        return self.gate.in_place(self.settings, self.request.place, self.request.asker)

    def _reminders(self) -> Reminders:
        return Reminders(self.db, self._audience(), self.request.message, self.request.question.id)
