"""An answer that grows by edits."""

from contextlib import AbstractAsyncContextManager
from typing import Protocol


class Outlet(Protocol):
    """A platform's side of one reply. It waits out 429s itself, and raises `PlatformError` otherwise."""

    @property
    def pace(self) -> float:
        """Seconds between interim edits."""

    def render(self, markdown: str) -> list[str]:
        """The parts to show, each within the platform's limit and unable to ping or unfurl."""

    def alive(self) -> AbstractAsyncContextManager[object]:
        """Show a sign of life while held."""

    async def find(self) -> list[str]:
        """The ids of the parts that are already posted, in order."""

    async def post(self, number: int, part: str) -> str:
        """Post a new part, numbered from 0, and return its id."""

    async def edit(self, post_id: str, part: str) -> None:
        """Replace a part's text."""

    async def delete(self, post_id: str) -> None:
        """Remove a part; one that is already gone is no error."""
