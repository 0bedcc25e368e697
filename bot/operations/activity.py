"""What the bot is doing and has done: its queue, its failures, its turns, and the tokens that it used."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import accumulate

from bot.config.settings import Settings
from bot.operations.places import server_name
from bot.storage import Connection, activity, inbox, moderation, usage
from bot.storage.activity import Failure, TurnTimes
from bot.storage.usage import Grouping
from bot.usage import costs
from bot.usage.costs import Total

DAYS, FAILURES = 30, 10
NOBODYS_NAME = "(upkeep, and people who were erased)"  # in a table of usage by person


@dataclass(frozen=True)
class Day:
    day: str
    turns: int
    median_seconds: float
    slow_seconds: float  # the 95th percentile
    tokens: int
    cost: float | None


@dataclass(frozen=True)
class Activity:
    days: list[Day]  # up to today
    queue: list[inbox.Backlog]
    failures: list[Failure]
    paused: list[str]  # servers and workspaces, by name
    failed_in_a_row: int  # turns
    last_cause: str  # why the latest of those failed


def lately(conn: Connection, settings: Settings) -> Activity:
    days = [days_ago(count) for count in reversed(range(DAYS))]
    times = activity.turns_since(conn, days[0])
    totals = dict(usage_table(conn, settings, "day", days[0]))

    def summed(day: str) -> Day:
        of_day, total = [one for one in times if one.day == day], totals.get(day, Total())
        turns = sum(one.turns for one in of_day)
        return Day(day, turns, _quantile(of_day, 0.5), _quantile(of_day, 0.95), total.tokens, total.cost)

    failures = activity.latest_failures(conn, FAILURES)
    return Activity(
        list(map(summed, days)),
        inbox.backlogs(conn),
        failures,
        [server_name(conn, space) for space in moderation.paused_spaces(conn)],
        *activity.failed_in_a_row(conn),
    )


def days_ago(count: int) -> str:
    return (datetime.now(UTC).date() - timedelta(count)).isoformat()


def _quantile(quickest_first: Sequence[TurnTimes], share: float) -> float:
    wanted = share * sum(one.turns for one in quickest_first)
    so_far = zip(quickest_first, accumulate(one.turns for one in quickest_first), strict=True)
    return next((one.milliseconds / 1000 for one, turns in so_far if turns >= wanted), 0)


def usage_table(conn: Connection, settings: Settings, by: Grouping, since: str) -> list[tuple[str, Total]]:
    """The total of each day in order, or of each person, place or model, with the most tokens first."""
    totals = list(costs.totals(usage.subtotals(conn, by, since), costs.prices_in(settings)).items())
    return totals if by == "day" else sorted(totals, key=lambda pair: -pair[1].tokens)


def total_usage(conn: Connection, settings: Settings, since: str) -> tuple[Total, list[str]]:
    """The total of all usage, and the models whose cost it lacks because they have no price."""
    total, prices, by_model = Total(), costs.prices_in(settings), usage.subtotals(conn, "model", since)
    for used in by_model:
        total.add(used, prices)
    return total, [used.model for used in by_model if not costs.price_of(used.model, prices)]
