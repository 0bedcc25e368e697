"""The terminal as a platform: a screen for a person, or plain lines for a pipe."""

import asyncio
import sys
import time
import uuid
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext, suppress
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any

from adapters import ids
from adapters.base import (
    Address,
    Attachment,
    Author,
    Finding,
    Guard,
    Incoming,
    Ping,
    Place,
    Posted,
    Refused,
    Reply,
    Said,
    Sink,
    Visibility,
)
from adapters.terminal.display import Display, Pipe, TerminalReply
from adapters.terminal.platform import TERMINAL
from adapters.text import printable


def remove_history(history_file: Path | None) -> None:
    """Erase what was typed at the prompt."""
    if history_file:
        history_file.unlink(missing_ok=True)


class TerminalAdapter:
    """Serves one person in one channel or DM. `settled` waits until every message sent is answered."""

    platform = "terminal"
    me = ""  # the bot has no key here

    def __init__(
        self,
        name: str,
        channel: str | None,
        history_file: Path | None,
        settled: Callable[[], Awaitable[None]],
    ) -> None:
        thread_id = ids.terminal_thread(name, channel)
        self._author = Author(ids.terminal_person(name), name, admin=True)
        self._place = Place(thread_id, _visibility(thread_id), name=channel or "", space="terminal")
        self._history_file = history_file
        self._settled = settled
        self.ready = False

    @cached_property
    def _display(self) -> Display:
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            return Pipe(self._settled)
        from adapters.terminal.screen import Screen  # slow to import, and a pipe does not need it

        return Screen(self._author.name, self._history_file, self._settled)

    def open(self) -> AbstractAsyncContextManager[None]:
        return nullcontext()

    async def listen(self, sink: Sink) -> None:
        """Pass on what is typed, and return at the end of the input."""

        async def send(text: str) -> None:
            if text.lower().split()[0] == "!forget":
                remove_history(self._history_file)
                self._display.reload_history()
            await sink.receive(self._incoming(text))

        self.ready = True
        try:
            sink.connected(self.platform)
            await self._display.read(send)
        finally:
            self.ready = False

    @asynccontextmanager
    async def reply(self, address: Address, key: str, *, resumed: bool, guard: Guard) -> AsyncIterator[Reply]:
        reply = TerminalReply(self._display, key, guard)
        try:
            yield reply
        finally:
            self._display.hide(reply)

    async def recent(self, message: Incoming, after: str | None, limit: int) -> list[Said]:
        return []

    def missed(
        self, place: Place, after: str, oldest: float, sink: Sink, awaited: asyncio.Event | None = None
    ) -> AsyncIterator[Incoming]:
        return _nothing()  # nobody can type while the program is not running

    async def active_places(self, since: float) -> list[Place]:
        return []

    async def has_left(self, space: str) -> bool:
        return False

    async def channels(self) -> list[Place]:
        return []  # they exist only in the database

    async def place(self, thread_id: str) -> Place:
        return TERMINAL.place_from_id(thread_id)

    def threads(
        self, channel: Place, since: float, *, paced: bool, slow: bool = False, any_age: bool = False
    ) -> AsyncIterator[Place]:
        return _nothing()

    def history(
        self, place: Place, since: float, until: float, *, paced: bool, slow: bool = False
    ) -> AsyncIterator[Posted]:
        return _nothing()

    def deleted(
        self, place: Place, post_ids: Sequence[str], *, paced: bool, slow: bool = False
    ) -> AsyncIterator[str]:
        return _nothing()

    async def roles(self, person: str, space: str) -> tuple[str, ...]:
        return ()

    async def members(self, people: Sequence[str], space: str, *, paced: bool) -> dict[str, Author | None]:
        return {person: Author(person, "") for person in people}  # an imported author is no admin

    async def speaker(self, person: str, place: Place) -> Author | None:
        return Author(person, person.partition(":")[2], admin=True)

    async def find_ping(self, who: str, place: Place) -> Ping:
        return Ping(None, "The terminal has nobody else to notify.")

    async def can_read_past(self, speaker: Author, place: Place) -> bool:
        return True

    def link(self, thread_id: str, post_id: str) -> str | None:
        return None

    def linked(self, url: str) -> tuple[str, str | None] | None:
        return None

    async def visibility(self, thread_id: str) -> Visibility:
        return _visibility(thread_id)

    async def can_all_read(self, audience: Place, source: str) -> bool:
        return source == audience.thread_id or _visibility(source) is Visibility.OPEN

    async def can_read(self, person: str, source: str) -> bool:
        own_dm = ids.terminal_thread(person.partition(":")[2], None)
        return source == own_dm or _visibility(source) is Visibility.OPEN

    async def has_outsiders(self, place: Place) -> bool:
        return False

    async def remove_buttons(self, address: Address) -> None:
        """The terminal shows no buttons."""

    async def download(self, attachment: Attachment, limit: int) -> bytes:
        raise Refused("The terminal carries no files: paste the text instead.")

    async def send_file(self, person: str, name: str, content: bytes, note: str) -> None:
        try:
            path = await asyncio.to_thread(_save, name, content)
        except OSError as error:
            raise Refused(
                f"Cannot save {name} here ({error.strerror}): chat from a writable folder."
            ) from error
        await self._display.tell(printable(f"{note}\nSaved as {path}".lstrip()))

    async def check(self) -> list[Finding]:
        return []

    def _incoming(self, text: str) -> Incoming:
        now = time.time()
        message_id = f"{time.time_ns()}-{uuid.uuid4().hex[:8]}"
        address = Address(self._place.thread_id, now, message_id)
        return Incoming(message_id, self._place, self._author, text, now, address)


async def _nothing() -> AsyncIterator[Any]:
    return
    yield


def _visibility(thread_id: str) -> Visibility:
    return Visibility.DM if thread_id.startswith(ids.terminal_thread("", None)) else Visibility.OPEN


def _save(name: str, content: bytes) -> Path:
    """Write a file that only its owner can read, under a name that is not taken."""
    wanted = Path.cwd() / Path(name).name
    path, numbers = wanted, count(2)
    while True:
        with suppress(FileExistsError):
            path.touch(0o600, exist_ok=False)
            path.write_bytes(content)
            return path
        path = wanted.with_stem(f"{wanted.stem}-{next(numbers)}")
