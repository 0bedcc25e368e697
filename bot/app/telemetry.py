"""Logs and metrics. The metrics are counted from the log's events, so the code says each thing once."""

import logging
import re
import sys
import traceback
from contextlib import suppress
from pathlib import Path

import structlog
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram
from structlog.typing import EventDict, Processor, WrappedLogger

from adapters.base import PlatformError
from bot.config.settings import LogSettings
from bot.errors import SetupError

SECONDS = (0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120)


class Metrics:
    """The Prometheus metrics. No label holds a person, a place or text."""

    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        self.queue = Gauge("threadkeep_queue_depth", "Jobs waiting or running.", registry=registry)
        self._turns = Counter("threadkeep_turns", "Turns taken.", ["platform", "result"], registry=registry)
        self._latency = Histogram(
            "threadkeep_turn_seconds", "Length of a turn.", buckets=SECONDS, registry=registry
        )
        self._tokens = Counter("threadkeep_tokens", "Tokens used by turns.", ["direction"], registry=registry)
        self._errors = Counter(
            "threadkeep_errors", "Warnings and errors, by log event.", ["event"], registry=registry
        )
        self._limited = Counter(
            "threadkeep_rate_limits", "Limits met, by who set them.", ["source"], registry=registry
        )

    def __call__(self, _: WrappedLogger, level: str, event: EventDict) -> EventDict:
        name = event["event"]
        if name == "turn":
            self._turns.labels(event.get("thread", "").partition(":")[0], event["result"]).inc()
            self._latency.observe(event["seconds"])
            for direction in ("input", "output"):
                self._tokens.labels(direction).inc(event[f"{direction}_tokens"])
        elif name == "rate_limited":
            self._limited.labels(event["platform"]).inc()
        elif level in ("warning", "error"):
            self._errors.labels(name).inc()
        return event


def configure(settings: LogSettings, metrics: Metrics | None = None) -> None:
    least = logging.getLevelNamesMapping()[settings.level.upper()]

    def by_level(_: WrappedLogger, level: str, event: EventDict) -> EventDict:
        if logging.getLevelNamesMapping()[level.upper()] < least:
            raise structlog.DropEvent
        return event

    readable = structlog.dev.ConsoleRenderer(colors=sys.stderr.isatty(), pad_event_to=16, sort_keys=False)
    counting: list[Processor] = [metrics] if metrics else []
    structlog.configure(
        processors=[
            structlog.contextvars.merge_contextvars,
            *counting,
            by_level,
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso"),
            _describe_error,
            structlog.processors.JSONRenderer() if settings.format == "json" else readable,
        ],
        logger_factory=lambda *_: _Stderr(sys.stderr),
        cache_logger_on_first_use=True,
    )
    logging.getLogger().addHandler(_Libraries(logging.WARNING))


class _Stderr(structlog.WriteLogger):
    def msg(self, message: str) -> None:
        with suppress(OSError):  # a log on a full disk must not stop the bot
            super().msg(message)

    debug = info = warning = error = exception = msg


def _describe_error(_: WrappedLogger, __: str, event: EventDict) -> EventDict:
    """An error's kind and where it was raised. Only our own errors' words are known to hold no one's text."""
    error = event.pop("exc_info", None)
    error = sys.exception() if error is True else error
    if isinstance(error, PlatformError | SetupError):
        event["cause"] = str(error)
    elif isinstance(error, BaseException):
        frames = traceback.extract_tb(error.__traceback__)[-6:]
        event["error"] = type(error).__name__
        event["at"] = " > ".join(f"{'/'.join(Path(f.filename).parts[-2:])}:{f.lineno}" for f in frames)
    return event


class _Libraries(logging.Handler):
    """A library's warning, up to where it may start to quote a payload or a token."""

    def emit(self, record: logging.LogRecord) -> None:
        gist = re.split(r"[:({\['\"\n]", str(record.msg), maxsplit=1)[0].strip()[:100]
        error = record.exc_info[1] if record.exc_info else None
        structlog.get_logger().warning("library_warning", library=record.name, gist=gist, exc_info=error)
