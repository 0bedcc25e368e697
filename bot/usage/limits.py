"""Rate limits and daily budgets. Someone who is over one is told once, with the time when it lifts."""

import math
import time
from dataclasses import dataclass
from datetime import UTC, datetime

import structlog

from adapters.base import Incoming
from adapters.registry import platform_for
from bot.config.settings import LimitSettings
from bot.storage import Connection, people, usage
from bot.wording import counted

log = structlog.get_logger()

MINUTE, DAY = 60, 86_400
COMMANDS_PER_MINUTE = 20


@dataclass(frozen=True)
class Limited:
    sentence: str
    told_before: bool

    def reply_to(self, message: Incoming) -> str:
        """The reply to a limited message. A repeat gets none, unless a slash command would then fail."""
        return "" if self.told_before and not message.address.token else self.sentence


@dataclass(frozen=True)
class _Window:
    """A minute, and the messages written in it. Their own times count, so that catching up is no burst."""

    start: float
    count: int

    def with_message(self, written: float) -> "_Window":
        if written >= self.start + MINUTE or written < self.start - DAY:  # the latter after a clock's jump
            return _Window(written, 1)
        return self if written < self.start - MINUTE else _Window(self.start, self.count + 1)


def count_question(conn: Connection, message: Incoming, limits: LimitSettings) -> Limited | None:
    person = people.lock(conn, message.author.key)
    if not (most := _question_rate(person.key, limits)):
        return None
    window = _Window(person.minute_start, person.minute_count).with_message(message.time)
    if window.count > most and message.unasked:  # its author is told when they address the bot
        log.info("rate_limited", platform="threadkeep")
        return Limited(
            f"Its author is over the limit of {counted(most, 'message')} a minute.", told_before=False
        )
    if window.count > most:
        return _over_rate(conn, person, counted(most, "message"), window.start + MINUTE, message.time)
    people.update(conn, person.key, minute_start=window.start, minute_count=window.count)
    return None


def count_command(conn: Connection, message: Incoming, limits: LimitSettings) -> Limited | None:
    person = people.lock(conn, message.author.key)
    if not (most := _command_rate(person.key, limits)):
        return None
    window = _Window(person.command_minute_start, person.command_minute_count).with_message(message.time)
    if window.count > most:
        return _over_rate(conn, person, counted(most, "command"), window.start + MINUTE, message.time)
    people.update(conn, person.key, command_minute_start=window.start, command_minute_count=window.count)
    return None


def check_export(conn: Connection, key: str, limits: LimitSettings, *, under_way: bool) -> Limited | None:
    """Allow a person one export at a time, and where commands have a rate, one a minute."""
    person, now = people.lock(conn, key), time.time()
    if under_way:
        return _tell_once(conn, person, now, "I am already making your export, and will send it in private.")
    if _command_rate(key, limits) and 0 <= now - person.exported_at < MINUTE:
        sentence = "I have just sent you an export in private. You can have another in a minute."
        return _tell_once(conn, person, person.exported_at + MINUTE, sentence)
    return None


def spent_budget(
    conn: Connection, key: str, space: str | None, limits: LimitSettings, *, personal: str = "Your"
) -> str | None:
    """A sentence that names a used-up budget which a model call would count against, or None."""
    budgets: tuple[tuple[str, int, dict[str, str | None]], ...] = (
        (personal, limits.daily_tokens_per_person if key != usage.NOBODY else 0, {"person": key}),
        ("This community's", limits.daily_tokens_per_server if space else 0, {"space": space}),
        ("The bot's", limits.daily_tokens, {}),
    )
    for whose, most, scope in budgets:
        if most and usage.used_today(conn, **scope) >= most:
            return f"{whose} daily budget of {most:,} tokens is used up."
    return None


def check_budgets(conn: Connection, key: str, space: str | None, limits: LimitSettings) -> Limited | None:
    if (spent := spent_budget(conn, key, space, limits)) is None:
        return None
    lifts = (time.time() // DAY + 1) * DAY
    sentence = f"{spent} The limit lifts at 00:00 UTC on {_utc(lifts):%Y-%m-%d}."
    return _tell_once(conn, people.lock(conn, key), lifts, sentence)


def _question_rate(key: str, limits: LimitSettings) -> int:
    exempt = platform_for(key).local and "messages_per_minute" not in limits.model_fields_set
    return 0 if exempt else limits.messages_per_minute


def _command_rate(key: str, limits: LimitSettings) -> int:
    if limits.commands_per_minute is not None:
        return limits.commands_per_minute
    return COMMANDS_PER_MINUTE if _question_rate(key, limits) else 0


def _over_rate(conn: Connection, person: people.Person, limit: str, lifts: float, written: float) -> Limited:
    wait = counted(max(1, math.ceil(lifts - written)), "second")
    sentence = (
        f"You are over the limit of {limit} a minute. It lifts in {wait}, at {_utc(lifts):%H:%M:%S} UTC."
    )
    return _tell_once(conn, person, lifts, sentence)


def _tell_once(conn: Connection, person: people.Person, lifts: float, sentence: str) -> Limited:
    log.info("rate_limited", platform="threadkeep")
    if lifts <= person.told_until <= lifts + DAY:  # any later, and it was written by a clock that had jumped
        return Limited(sentence, told_before=True)
    people.update(conn, person.key, told_until=lifts)
    return Limited(sentence, told_before=False)


def _utc(moment: float) -> datetime:
    return datetime.fromtimestamp(moment, UTC)
