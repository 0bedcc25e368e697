"""The interactive terminal: a prompt that stays open, with the answers being written drawn above it.

The prompt keeps the terminal in raw mode, so Ctrl-C is a key here and never a signal.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import structlog
from markdown_it import MarkdownIt
from prompt_toolkit import PromptSession
from prompt_toolkit.application import in_terminal
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.formatted_text import ANSI, AnyFormattedText, merge_formatted_text
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from rich.console import Console, RenderableType
from rich.markdown import Markdown
from rich.text import Text

from adapters.terminal.display import TerminalReply
from adapters.terminal.internals import markdown_from_tokens, replace_history
from adapters.text import printable

log = structlog.get_logger()

FRAME = 0.1  # seconds between redraws while an answer is being written
SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"


class Screen:
    def __init__(self, name: str, history_file: Path | None, settled: Callable[[], Awaitable[None]]) -> None:
        self._label = f"{printable(name)}> "
        self._history_file = history_file
        self._settled = settled
        self._console = Console()
        self._drafts: list[TerminalReply] = []
        self._drafting = asyncio.Event()
        self._waits: set[asyncio.Future[None]] = set()  # one for each message not yet answered
        self._typed: asyncio.Queue[str | None] = asyncio.Queue()
        keys = KeyBindings()
        keys.add("c-c")(self._interrupt)
        self._session: PromptSession[str] = PromptSession(
            self._prompt,
            history=_history(history_file),
            key_bindings=keys,
            erase_when_done=True,
            reserve_space_for_menu=0,
        )
        self._session.default_buffer.accept_handler = self._accept

    async def read(self, send: Callable[[str], Awaitable[None]]) -> None:
        editing = asyncio.create_task(self._edit())
        animation = asyncio.create_task(self._animate())
        try:
            while (text := await self._typed.get()) is not None:
                await self._print(Text.assemble((self._label, "bold cyan"), printable(text)))
                await send(text)
                wait = asyncio.ensure_future(self._settled())
                self._waits.add(wait)
                wait.add_done_callback(self._waits.discard)
            await editing
        finally:
            if running := [task for task in (editing, animation, *self._waits) if task.cancel()]:
                await asyncio.wait(running)

    async def answer(self, text: str) -> None:
        await self._print(_markdown(text), "")

    async def tell(self, note: str) -> None:
        await self._print(Text(note), "")

    def show(self, reply: TerminalReply) -> None:
        if reply not in self._drafts:
            self._drafts.append(reply)
            self._drafting.set()

    def hide(self, reply: TerminalReply) -> None:
        if reply in self._drafts:
            self._drafts.remove(reply)
            self._session.app.invalidate()
        if not self._drafts:
            self._drafting.clear()

    def reload_history(self) -> None:
        replace_history(self._session.default_buffer, _history(self._history_file))

    async def _edit(self) -> None:
        try:
            with suppress(EOFError):
                await self._session.prompt_async(handle_sigint=False, set_exception_handler=False)
        finally:
            self._typed.put_nowait(None)

    async def _animate(self) -> None:
        while await self._drafting.wait():
            self._session.app.invalidate()
            await asyncio.sleep(FRAME)

    async def _print(self, *renderables: RenderableType) -> None:
        async with in_terminal():
            for renderable in renderables:
                self._console.print(renderable)

    def _accept(self, buffer: Buffer) -> bool:
        if text := printable(buffer.text).strip():
            self._typed.put_nowait(text)
        return False  # the line is cleared, and the prompt stays open

    def _interrupt(self, event: KeyPressEvent) -> None:
        if self._waits or self._drafts:
            self._typed.put_nowait("!stop")
        else:
            event.app.exit(exception=EOFError)

    def _prompt(self) -> AnyFormattedText:
        width, height = self._console.size
        lines = [line for draft in self._drafts for line in self._draw(draft, width)]
        # What scrolls off the top cannot be redrawn, so a tall draft shows only its end.
        above = "".join(line + "\n" for line in lines[-max(height - 3, 1) :])
        return merge_formatted_text([ANSI(above), [("bold ansicyan", self._label)]])

    def _draw(self, draft: TerminalReply, width: int) -> list[str]:
        frame = SPINNER[int(time.monotonic() / FRAME) % len(SPINNER)]
        words = " ".join(printable(draft.status_line or "Ctrl-C stops the answer").split())
        with self._console.capture() as status:
            self._console.print(Text(f"{frame} {words}", "dim"), no_wrap=True, overflow="ellipsis", end="")
        return [*_rendered(self._console, draft.text, width), status.get()]


@lru_cache(maxsize=4)  # each key press redraws the drafts too
def _rendered(console: Console, text: str, width: int) -> list[str]:
    with console.capture() as capture:
        console.print(_markdown(printable(text)), width=width)
    return capture.get().splitlines()


def _markdown(text: str) -> Markdown:
    """Render as a chat app does: `<tags>` stay visible, and every newline breaks the line."""
    blocks = MarkdownIt("js-default").parse(text)
    for block in blocks:
        for token in block.children or ():
            if token.type == "softbreak":
                token.type = "hardbreak"
    return markdown_from_tokens(blocks)


def _history(path: Path | None) -> History:
    return _PrivateHistory(path) if path else InMemoryHistory()


class _PrivateHistory(FileHistory):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._path = path

    def store_string(self, string: str) -> None:
        try:
            # Create it with mode 0600 each time: an erasure may have removed it since the last line.
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.touch(0o600)
            super().store_string(printable(string))
        except OSError as error:
            log.debug("history_not_saved", reason=error.strerror)
