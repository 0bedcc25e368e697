"""A reply in the terminal, and the display that shows it."""

from collections.abc import Awaitable, Callable
from typing import Protocol

from adapters.base import Buttons, Guard
from adapters.text import printable


class Display(Protocol):
    """The terminal's input and output: a `Screen` for a person, or a `Pipe`."""

    async def read(self, send: Callable[[str], Awaitable[None]]) -> None:
        """Pass each message to `send`, and return at the end of the input."""

    async def answer(self, text: str) -> None:
        """Print a reply's final text."""

    async def tell(self, note: str) -> None:
        """Print a notice that is not part of the conversation."""

    def show(self, reply: "TerminalReply") -> None:
        """Keep drawing a reply's draft until it is hidden."""

    def hide(self, reply: "TerminalReply") -> None: ...

    def reload_history(self) -> None:
        """Read the file of typed lines again, after it has been erased."""


class TerminalReply:
    """Holds the draft that the screen redraws, until `finish` prints the final text."""

    def __init__(self, display: Display, key: str, guard: Guard) -> None:
        self._display = display
        self._key = key
        self._guard = guard
        self.text = ""
        self.status_line: str | None = None

    def begin(self) -> None:
        self._display.show(self)

    def update(self, text: str) -> None:
        self.text = text
        self._display.show(self)

    def status(self, line: str | None) -> None:
        self.status_line = line
        self._display.show(self)

    async def finish(self, text: str, buttons: Buttons = ()) -> tuple[str, ...]:
        await self._guard()
        self._display.hide(self)
        if not (text := printable(text).rstrip()):
            return ()
        await self._display.answer(text)
        return (f"reply-{self._key}",)
