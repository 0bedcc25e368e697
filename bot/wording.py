"""Numbers, times and people's words in sentences and exports."""

import re
from datetime import UTC, datetime


def counted(number: float, noun: str) -> str:
    shown = f"{number:,}" if isinstance(number, int) else f"{number:g}"
    return f"{shown} {noun}" if number == 1 else f"{shown} {noun}s"


def iso_time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")


def as_text(words: str) -> str:
    """Put someone's words on one line, and escape whatever Markdown would act on."""
    return re.sub(r"[\\`*_~|\[\]<>]", r"\\\g<0>", " ".join(words.split()))
