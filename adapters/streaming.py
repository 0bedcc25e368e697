"""Streams an answer by posting a message and then editing it."""

import asyncio
import re
from contextlib import AbstractAsyncContextManager, suppress
from typing import Protocol, Self, runtime_checkable

import structlog
from tenacity import AsyncRetrying, retry_if_exception_type, stop_after_attempt, wait_chain, wait_fixed

from adapters.base import Buttons, Guard, Refused, Unavailable
from adapters.markdown import close_fence
from adapters.text import ANSWER_FILE

log = structlog.get_logger()

HOLD = 0.35  # seconds before the first draft, so that a quick answer is sent once, with no edits
BACKOFF = (0.25, 0.5, 1.0, 2.0, 4.0)  # seconds between tries at the final text
GRACE = 3.0  # seconds allowed at exit to finish a send in flight and remove the typing indicator

MOST_PARTS = 10  # a longer answer is sent as its beginning and a file
PARTS_BEFORE_FILE = 3
MOST_RENDERED = 60_000  # characters; more than fit in MOST_PARTS on any platform
ATTACHED = f"*That is the beginning. The whole answer is in {ANSWER_FILE}.*"
CUT = "*The answer is cut here: it is too long to post, and I may not send a file here.*"


class Outlet(Protocol):
    """A platform's side of one reply. It waits out 429s itself, and raises `PlatformError` otherwise."""

    @property
    def pace(self) -> float:
        """Seconds between interim edits."""

    def render(self, markdown: str) -> list[str]:
        """The parts to show, each within the platform's limit and unable to ping or unfurl."""

    def alive(self) -> AbstractAsyncContextManager[object]:
        """Show a typing indicator or a reaction while the context is open."""

    async def find(self) -> list[str]:
        """The ids of the parts that are already posted, in order."""

    async def post(self, number: int, part: str) -> str:
        """Post a new part, numbered from 0, and return its id."""

    async def edit(self, post_id: str, part: str) -> None:
        """Replace a part's text."""

    async def delete(self, post_id: str) -> None:
        """Remove a part; one that is already gone is no error."""


@runtime_checkable
class ButtonOutlet(Protocol):
    """An `Outlet` that can show buttons. A subclass inherits `post` and `edit`."""

    async def post_with_buttons(self, number: int, part: str, buttons: Buttons) -> str: ...

    async def edit_with_buttons(self, post_id: str, part: str, buttons: Buttons) -> None: ...

    async def post(self, number: int, part: str) -> str:
        return await self.post_with_buttons(number, part, ())

    async def edit(self, post_id: str, part: str) -> None:
        await self.edit_with_buttons(post_id, part, ())


@runtime_checkable
class FileOutlet(Protocol):
    """An `Outlet` that can send an answer as a file."""

    async def attach(self, name: str, content: bytes, *, resumed: bool) -> str | None:
        """Post the file after the parts, unless a `resumed` reply has it already. Return the post's id.

        Raises `Refused` where files may not be sent.
        """


class StreamedReply:
    """A `Reply` that shows drafts while the answer is written, then exactly the final text."""

    def __init__(self, outlet: Outlet, *, resumed: bool, guard: Guard) -> None:
        self._outlet = outlet
        self._guard = guard
        self._may_have_file = resumed
        self._posts = _Posts(outlet, guard, must_search=resumed)
        self._text = ""
        self._status: str | None = None
        self._changed = asyncio.Event()
        self._has_words = asyncio.Event()
        self._finished = asyncio.Event()
        self._sending = asyncio.Lock()
        self._drafting = True
        self._drafts_failed = False
        self._drafts: asyncio.Task[None] | None = None
        self._indicator: asyncio.Task[None] | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        self._finished.set()
        tasks = [task for task in (self._drafts, self._indicator) if task]
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(GRACE):
                    await self._stop_drafts()
                    await asyncio.gather(*tasks, return_exceptions=True)
        finally:
            if running := [task for task in tasks if task.cancel()]:
                await asyncio.wait(running)

    def begin(self) -> None:
        if self._indicator is None and not self._finished.is_set():
            self._indicator = asyncio.create_task(self._show_indicator())

    def update(self, text: str) -> None:
        self._text = text
        if text and not text.isspace():
            self._has_words.set()
            self._redraft()

    def status(self, line: str | None) -> None:
        if line != self._status:
            self._status = line
            self._redraft()

    async def finish(self, text: str, buttons: Buttons = ()) -> tuple[str, ...]:
        try:
            await self._stop_drafts()
            parts = self._outlet.render(text[:MOST_RENDERED]) if text.strip() else []
            if self._drafts_failed:
                await self._guard()  # the lease may be lost: raise even if nothing is left to send
            if len(parts) > MOST_PARTS or len(text) > MOST_RENDERED:
                return await _backoff()(self._show_long, text, parts, buttons)
            return await _backoff()(self._posts.show_final, parts, buttons)
        finally:
            self._finished.set()

    async def _show_long(self, text: str, parts: list[str], buttons: Buttons) -> tuple[str, ...]:
        if isinstance(self._outlet, FileOutlet):
            posts = await self._posts.show_final(
                [*parts[:PARTS_BEFORE_FILE], *self._ending(ATTACHED, text)], buttons
            )
            await self._guard()
            resumed, self._may_have_file = self._may_have_file, True  # a send that fails may still land
            with suppress(Refused):
                file = await self._outlet.attach(ANSWER_FILE, text.encode(), resumed=resumed)
                return (*posts, file) if file else posts
        ending = self._ending(CUT, text)
        return await self._posts.show_final([*parts[: MOST_PARTS - len(ending)], *ending], buttons)

    def _ending(self, notice: str, text: str) -> list[str]:
        """A closing quotation stays in view, since it holds the small print that tells what the bot did."""
        last = text.rpartition("\n\n")[2][:MOST_RENDERED]
        if not last.startswith("> "):
            return [notice]
        return self._outlet.render(f"{notice}\n\n{last}")[:PARTS_BEFORE_FILE]

    async def _show_indicator(self) -> None:
        if self._finished.is_set():
            return
        try:
            # Ended by an event, not by cancellation, which could leave a reaction on the message.
            async with self._outlet.alive():
                await self._finished.wait()
        except Exception as error:
            log.debug("sign_of_life_failed", error=type(error).__name__)

    def _redraft(self) -> None:
        self._changed.set()
        if self._drafts is None and self._drafting:
            self._drafts = asyncio.create_task(self._send_drafts())

    async def _send_drafts(self) -> None:
        await asyncio.sleep(HOLD)
        try:
            while await self._changed.wait():
                had_words = self._has_words.is_set()
                await self._send_draft()
                await (asyncio.sleep(self._outlet.pace) if had_words else self._pause_for_words())
        except Exception as error:
            self._drafts_failed = True
            log.info("drafts_stopped", error=type(error).__name__)

    async def _send_draft(self) -> None:
        async with self._sending:
            self._changed.clear()
            try:
                if draft := _draft(self._text[:MOST_RENDERED], self._status):
                    await self._posts.show_draft(self._outlet.render(draft)[:MOST_PARTS])
            except Unavailable:
                self._changed.set()

    async def _pause_for_words(self) -> None:
        """Wait between edits of a status line, but cut the wait short when the answer's text starts."""
        with suppress(TimeoutError):
            async with asyncio.timeout(self._outlet.pace):
                await self._has_words.wait()
                await asyncio.sleep(HOLD)

    async def _stop_drafts(self) -> None:
        self._drafting = False
        if self._drafts:
            async with self._sending:  # a post cancelled half way may still appear
                self._drafts.cancel()


def _backoff() -> AsyncRetrying:
    return AsyncRetrying(
        retry=retry_if_exception_type(Unavailable),
        wait=wait_chain(*map(wait_fixed, BACKOFF)),
        stop=stop_after_attempt(len(BACKOFF) + 1),
        before_sleep=lambda state: log.info("reply_retried", delay=state.upcoming_sleep),
        reraise=True,
    )


def _draft(text: str, status: str | None) -> str:
    if not (line := " ".join((status or "").split())):
        return text.rstrip()
    escaped = re.sub(r"[\\*`]", r"\\\g<0>", line)
    return f"{close_fence(text).rstrip()}\n\n*{escaped}*".lstrip("\n")


class _Posts:
    """Tracks the posted parts of one reply, and updates them with the fewest API calls."""

    def __init__(self, outlet: Outlet, guard: Guard, *, must_search: bool) -> None:
        self._outlet = outlet
        self._guard = guard
        self._must_search = must_search  # a post may exist whose id we never got
        self._ids: list[str] = []
        self._texts: dict[str, str | None] = {}  # by post id, deleted ones too; None if unknown

    async def show_draft(self, parts: list[str]) -> None:
        """Show a draft. Surplus posts stay, as the text is likely to grow back into them."""
        await self._find_posted()
        for number, part in enumerate(parts):
            await (self._edit(number, part) if number < len(self._ids) else self._post(part))

    async def show_final(self, parts: list[str], buttons: Buttons) -> tuple[str, ...]:
        """Show `parts` and nothing else, with the buttons under the last."""
        await self._find_posted()
        under = {len(parts) - 1: buttons}
        for number, part in enumerate(parts[: len(self._ids)]):
            try:
                await self._edit(number, part, under.get(number, ()))
            except Refused:
                await self._abandon_from(number)
                break
        for number in range(len(self._ids), len(parts)):
            await self._post(parts[number], under.get(number, ()))
        while len(self._ids) > len(parts):
            await self._delete_last()
        return tuple(self._ids)

    async def _find_posted(self) -> None:
        if self._must_search:
            found = [post_id for post_id in await self._outlet.find() if post_id not in self._texts]
            self._ids += found
            self._texts |= dict.fromkeys(found)
            self._must_search = False

    async def _post(self, part: str, buttons: Buttons = ()) -> None:
        await self._guard()
        try:
            if buttons and isinstance(self._outlet, ButtonOutlet):
                post_id = await self._outlet.post_with_buttons(len(self._ids), part, buttons)
            else:
                post_id = await self._outlet.post(len(self._ids), part)
        except BaseException as error:
            self._must_search = not isinstance(error, Refused)
            raise
        self._ids.append(post_id)
        self._texts[post_id] = part

    async def _edit(self, number: int, part: str, buttons: Buttons = ()) -> None:
        post_id = self._ids[number]
        if buttons or self._texts[post_id] != part:
            await self._guard()
            self._texts[post_id] = None  # an edit that fails may have landed all the same
            if buttons and isinstance(self._outlet, ButtonOutlet):
                await self._outlet.edit_with_buttons(post_id, part, buttons)
            else:
                await self._outlet.edit(post_id, part)
            self._texts[post_id] = part

    async def _delete_last(self) -> None:
        await self._guard()
        await self._outlet.delete(self._ids[-1])
        self._ids.pop()

    async def _abandon_from(self, number: int) -> None:
        """Give up a post that cannot be edited, and those after it, so that new ones read in order."""
        while len(self._ids) > number:
            try:
                await self._delete_last()
            except Refused:
                self._ids.pop()
