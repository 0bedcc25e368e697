"""Parsing `in:`, `from:`, `before:` and `after:` in a search, as people type them on Discord and Slack."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from math import inf

from agent.memory.recall import Query
from bot.errors import SetupError

_QUOTES = str.maketrans("“”„«»", '"""""')  # as phones type them
_FILTER = r"(?P<filter>in|from|before|after):\s*"
_PHRASE_OR_FILTER = re.compile(rf'(?<!\S)(?:"[^"]*"|{_FILTER})', re.IGNORECASE)
_END = r"[,;.?!]*(?!\S)"
_DATE = re.compile(r"([12]\d{3})(?:[-/](\d\d?)(?:[-/](\d\d?))?)?")
_DAY = timedelta(days=1)

_DATES = "a date, like `2026-03-01`, `2026-03`, `yesterday` or `today`"
_TAKES = {
    "in": "a channel, like `#general`",
    "from": "a person, like `@Ann` or `me`",
    "before": _DATES,
    "after": _DATES,
}


class BadFilter(SetupError):
    """What is wrong with a filter, in a sentence that suits both a chat and the operator."""


@dataclass(frozen=True)
class FilterContext:
    """What a filter's value can refer to.

    Adapters turn a mention into `@name` and a channel's link into `#name`. Names can hold spaces, so only
    those that are known here tell where such a value ends.
    """

    now: datetime  # in the asker's time zone
    me: str | None  # the asker's key
    key_prefix: str  # what makes a key of a user's id, as "discord:"
    people: Mapping[str, str] = field(default_factory=dict)  # the keys of those mentioned, by name
    channels: Collection[str] = ()


def parse(text: str, tokens: int, context: FilterContext) -> Query:
    """Make the query of a typed search. A filter inside quotes is just words. Raises `BadFilter`."""
    text, at, words = text.translate(_QUOTES), 0, ""
    values: dict[str, str] = {}
    while found := _PHRASE_OR_FILTER.search(text, at):
        if not found["filter"]:
            words, at = words + text[at : found.end()], found.end()
            continue
        if (name := found["filter"].lower()) in values:
            raise BadFilter(f"Use `{name}:` only once in a search.")
        words += text[at : found.start()]
        values[name], at = _value(name, text, found.end(), context)
    since = _period("after", values["after"], context.now)[1] if "after" in values else 0
    until = _period("before", values["before"], context.now)[0] if "before" in values else inf
    if "after" in values and since >= until:
        raise BadFilter("No day is left between those dates: `after:` and `before:` leave out the day named.")
    words += text[at:]
    return Query(
        " ".join(words.split()) if values else words,
        tokens,
        channel=values.get("in", ""),
        person=values.get("from", ""),
        since=since,
        until=until,
    )


def _value(name: str, text: str, start: int, context: FilterContext) -> tuple[str, int]:
    """The value of a filter, and where it ends. A person is a key if one is known, or else a name."""
    known = {"from": context.people, "in": context.channels}.get(name, ())
    names = "".join(f"{re.escape(one)}|" for one in sorted(known, key=len, reverse=True))
    forms = rf'<[@#]!?(?P<id>\w+)[^<>]*>|[@#]?"(?P<quoted>[^"]*)"|[@#]?(?P<bare>{names}\S+?){_END}'
    found = re.compile(f"(?!{_FILTER})(?:{forms})[,;]?", re.IGNORECASE).match(text, start)
    value = (found["id"] or found["quoted"] or found["bare"] or "").strip(' "@#') if found else ""
    if not (found and value):
        raise _needs_value(name)
    if name != "from":
        return value, found.end()
    if found["id"]:
        return context.key_prefix + value, found.end()
    if found["bare"] and value.lower() == "me":
        if context.me is None:
            raise BadFilter("`from:me` needs the key of the person who asks (--as).")
        return context.me, found.end()
    return context.people.get(found["bare"], value), found.end()


def _period(name: str, value: str, now: datetime) -> tuple[float, float]:
    """When a day, a month or a year begins, and when the next one does."""
    if (days := _days(value.lower(), now.date())) is None:
        raise _needs_value(name)
    start, end = (datetime.combine(day, time(), now.tzinfo).timestamp() for day in days)
    return start, end


def _days(value: str, today: date) -> tuple[date, date] | None:
    if found := _DATE.fullmatch(value):
        with suppress(ValueError):
            year, month, day = (int(part or 1) for part in found.groups())
            first = date(year, month, day)
            if found[3]:
                return first, first + _DAY
            return first, (first + 31 * _DAY).replace(day=1) if found[2] else first.replace(year=year + 1)
    return {"today": (today, today + _DAY), "yesterday": (today - _DAY, today)}.get(value)


def _needs_value(name: str) -> BadFilter:
    return BadFilter(f"`{name}:` needs {_TAKES[name]}. To search for the word itself, put it in quotes.")
