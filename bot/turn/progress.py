"""Passes a turn's progress on to its reply, and times it for the log."""

import time

import structlog

from adapters.base import Reply
from adapters.markdown import close_fence
from agent.context import Outcome
from bot.turn.declining import may_become_word

log = structlog.get_logger()


class TurnProgress:
    """Shows drafts and status lines in a reply. Without a reply it only keeps the time."""

    def __init__(self, reply: Reply | None, asked_at: float) -> None:
        self._reply = reply
        self._text = ""
        self._waited = max(0.0, time.time() - asked_at)
        self._started = time.monotonic()
        self._first_words: float | None = None

    def update(self, text: str) -> None:
        if text:
            self._first_words = self._first_words or self._elapsed()
            if self._reply and not may_become_word(text):
                self._text = text
                self._reply.update(text)

    def status(self, line: str | None) -> None:
        if self._reply:
            self._reply.status(line)

    def broken_off(self) -> str:
        """The text so far, marked as unfinished."""
        text = self._text.rstrip()
        closed = close_fence(text)
        return text and (f"{text} […]" if closed == text else f"{closed}\n[…]")

    def log(self, outcome: Outcome, result: str = "answered") -> float:
        """Log the turn, and return how many seconds it took."""
        failure, calls, seconds = outcome.failure, outcome.usage, self._elapsed()
        log.info(
            "turn",
            **({"result": "failed", "cause": failure} if failure else {"result": result}),
            waited=round(self._waited, 3),
            first_words=self._first_words,
            seconds=seconds,
            model=calls[-1].model if calls else None,
            input_tokens=sum(call.input_tokens for call in calls),
            output_tokens=sum(call.output_tokens for call in calls),
        )
        return seconds

    def _elapsed(self) -> float:
        return round(time.monotonic() - self._started, 3)
