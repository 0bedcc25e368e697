"""A reply in the terminal, what a display must do to show it, and the display for a pipe or a file."""

import asyncio
import os
import sys
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from typing import IO, Protocol

from adapters.base import Buttons, Guard, Refused
from adapters.text import printable, storable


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


class Pipe:
    """Reads one message a line and writes final answers, in UTF-8. It has no drafts and no history."""

    def __init__(self, settled: Callable[[], Awaitable[None]]) -> None:
        self._settled = settled
        self._broken = False

    async def read(self, send: Callable[[str], Awaitable[None]]) -> None:
        # Not sys.stdin: Python aborts at exit if another thread is still blocked reading that.
        lines = os.fdopen(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False)
        while not self._broken and (line := await _read_line(lines)):
            if text := storable(line).strip():
                await send(text)
                await self._settled()

    async def answer(self, text: str) -> None:
        try:
            with os.fdopen(sys.stdout.fileno(), "w", encoding="utf-8", closefd=False) as out:
                out.write(text + "\n")
        except OSError as error:
            self._broken = True
            raise Refused(f"Cannot write to standard output ({error.strerror}).") from error

    async def tell(self, note: str) -> None:
        sys.stderr.write(note + "\n")

    def show(self, reply: TerminalReply) -> None: ...

    def hide(self, reply: TerminalReply) -> None: ...

    def reload_history(self) -> None: ...


async def _read_line(lines: IO[str]) -> str:
    """Read on a daemon thread: the loop's own pool would hold up the exit until input came."""
    line: Future[str] = Future()
    line.set_running_or_notify_cancel()

    def read() -> None:
        try:
            line.set_result(lines.readline())
        except OSError as error:
            line.set_exception(Refused(f"Cannot read standard input ({error.strerror})."))

    threading.Thread(target=read, daemon=True).start()
    return await asyncio.wrap_future(line)
