"""What a turn finds when there is no database behind it."""

from collections.abc import Mapping, Sequence
from typing import Any

from langchain_core.tools import ToolException

from agent.files.attachments import Reading
from agent.files.documents import Position
from agent.memory.recall import Excerpt, Query
from agent.memory.transcript import Transcript
from agent.prompt.lines import Mark

NEEDS_BOT = "that needs the bot's database, and this graph runs without it."


class NoDatabase:
    """A `ToolHost`. Only an operator's tool can reach its errors: ours that need it are not offered."""

    async def search(self, query: Query) -> list[Excerpt]:
        return []

    async def marks(self, people: Sequence[str]) -> Mapping[str, Mark]:
        return {}

    async def can_search(self, window_start: str | None) -> bool:
        return False

    async def read(self, where: str, since: float | None, until: float | None) -> Transcript | None:
        raise ToolException(NEEDS_BOT)

    async def source(self, number: int) -> Excerpt | None:
        return None

    async def open_source(self, source: Excerpt, tokens: int) -> list[Excerpt]:
        return []

    async def open_file(self, name: str, at: Position, max_chars: int, seconds: float) -> Reading:
        raise ToolException(NEEDS_BOT)

    async def schedule(self, kind: str, text: str, when: str, zone: str) -> str:
        raise ToolException(NEEDS_BOT)

    async def list_reminders(self) -> str:
        raise ToolException(NEEDS_BOT)

    async def cancel_reminder(self, number: int) -> str:
        raise ToolException(NEEDS_BOT)

    async def ask_approval(self, tool: str, arguments: dict[str, Any]) -> str:
        raise ToolException(NEEDS_BOT)

    async def record_result(self, approval: int, result: str) -> None:
        raise ToolException(NEEDS_BOT)
