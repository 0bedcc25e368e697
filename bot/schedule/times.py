"""When something is due, and that time in words. Pure."""

import re
from collections.abc import Iterator
from datetime import date, datetime
from itertools import islice, pairwise
from math import inf
from zoneinfo import ZoneInfo

from cronsim import CronSim, CronSimError
from langchain_core.tools import ToolException

HOW_TO_SAY_WHEN = (
    "`when` must be a span such as `in 2h`, an ISO time, or a five-field cron line that can occur."
)
EITHER_DAY = (
    "With both a day of the month and a weekday, cron runs on either. For the first Monday of a month, "
    "leave the day as * and write the weekday as 1#1; for its last Friday, as 5L."
)

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800}
_FURTHEST = 100 * 365 * 86_400
_UNIT = r"(?:s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:ours?|rs?)?|d(?:ays?)?|w(?:eeks?)?)(?![a-z])"
_SPAN = re.compile(rf"(\d{{1,9}}(?:\.\d+)?) ?({_UNIT})", re.IGNORECASE)
_AFTER = re.compile(
    rf"(?:me\s+)?in(?P<spans>(?:\s*{_SPAN.pattern})++)\s+(?P<text>.+)", re.IGNORECASE | re.DOTALL
)
_AT = re.compile(
    r"(?:me\s+)?(?:(?P<day>\d{4}-\d\d-\d\d)[\sT]+)?(?:at\s+)?(?P<hour>\d\d?):(?P<minute>\d\d)"
    r"(?: ?(?P<half>[ap]m))?\s+(?P<text>.+)",
    re.IGNORECASE | re.DOTALL,
)


def resolve(when: str, zone: str, now: float) -> tuple[float, str | None]:
    """The next time that a span, a time or a cron line means, and the cron line if it was one."""
    when = " ".join(when.split())
    for words in (when, f"in {when}"):
        if (found := typed(f"{words} .", zone, now)) and found[1] == ".":
            return found[0], None
    return _exact(when, zone, now)


def _exact(when: str, zone: str, now: float) -> tuple[float, str | None]:
    try:
        if len(fields := when.split()) == 5:
            due = next(occurrences(when, zone, now))
            if not any(field.startswith("*") for field in fields[2::2]):
                raise ToolException(EITHER_DAY)
            return due, when
        moment = datetime.fromisoformat(when)
        due = moment.replace(tzinfo=moment.tzinfo or ZoneInfo(zone)).timestamp()
        if due > now:
            return datetime.fromtimestamp(due, ZoneInfo(zone)).timestamp(), None
    except (CronSimError, StopIteration, ValueError, OverflowError):
        raise ToolException(HOW_TO_SAY_WHEN) from None
    raise ToolException(f"That time has passed: it is now {local(now, zone)}.")


def typed(words: str, zone: str, now: float) -> tuple[float, str] | None:
    """The time that words start with, and the rest: `in 1h30m`, `09:30` or `2030-01-31 09:00`."""
    if found := _AFTER.fullmatch(words):
        due = now + sum(
            float(count) * _SECONDS[unit[0].lower()] for count, unit in _SPAN.findall(found["spans"])
        )
        return (due, found["text"]) if 0 < due - now < _FURTHEST else None
    if not (found := _AT.fullmatch(words)):
        return None
    hour, minute = int(found["hour"]), int(found["minute"])
    if found["half"] and 1 <= hour <= 12:
        hour = hour % 12 + 12 * (found["half"].lower() == "pm")
    when = f"{found['day']}T{hour:02}:{minute:02}" if found["day"] else f"{minute} {hour} * * *"
    try:
        datetime.fromisoformat(f"{found['day'] or date.min}T{hour:02}:{minute:02}")
    except ValueError:
        return None
    return _exact(when, zone, now)[0], found["text"]


def shortest_interval(cron: str, zone: str, now: float) -> float:
    """The fewest seconds between any two of a schedule's next runs."""
    upcoming = islice(occurrences(cron, zone, now), 200)
    return min((later - earlier for earlier, later in pairwise(upcoming)), default=inf)


def occurrences(cron: str, zone: str, after: float) -> Iterator[float]:
    times = (moment.timestamp() for moment in CronSim(cron, datetime.fromtimestamp(after, ZoneInfo(zone))))
    return (due for due in times if due > after)  # clocks that go back repeat an hour


def local(moment: float, zone: str) -> str:
    return f"{datetime.fromtimestamp(moment, ZoneInfo(zone)):%A %Y-%m-%d %H:%M} ({zone})"


def in_words(due: float, cron: str | None, zone: str) -> str:
    if cron is None:
        return local(due, zone)
    repeats = CronSim(cron, datetime.fromtimestamp(due, ZoneInfo(zone))).explain()
    return f"{local(due, zone)}, and then {repeats[0].lower()}{repeats[1:]}"
