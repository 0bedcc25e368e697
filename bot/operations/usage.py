"""Tokens and their cost, by day, person, place and model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.config.settings import Settings
from bot.storage import Connection, history, threads, usage
from bot.storage.browsing import Slice
from bot.storage.usage import Grouping
from bot.usage import costs
from bot.usage.costs import Prices, Total

Totals = list[tuple[str, Total]]


@dataclass(frozen=True)
class Row:
    key: str
    name: str | None  # of a person or a place
    total: Total


@dataclass(frozen=True)
class Report:
    tables: dict[Grouping, list[Row]]  # days in order, and the rest by most tokens
    total: Total
    unpriced: list[str]  # models


def report(conn: Connection, settings: Settings, groupings: Sequence[Grouping], since: str) -> Report:
    prices = costs.prices_in(settings)
    return _report(conn, prices, since, {by: _totals(conn, by, since, prices) for by in groupings})


def page(
    conn: Connection, settings: Settings, by: Grouping, since: str, part: Slice, *, by_cost: bool = False
) -> Report:
    """A part of one table. The highest cost comes first, or else the latest day or the most tokens."""
    prices = costs.prices_in(settings)
    totals = _totals(conn, by, since, prices)[:: -1 if by == "day" else 1]
    if by_cost:
        totals.sort(key=lambda pair: -(pair[1].cost or 0))
    return _report(conn, prices, since, {by: totals[part.offset : part.offset + part.limit]})


def _report(conn: Connection, prices: Prices, since: str, tables: Mapping[Grouping, Totals]) -> Report:
    total, by_model = Total(), usage.subtotals(conn, "model", since)
    for used in by_model:
        total.add(used, prices)
    unpriced = [used.model for used in by_model if not costs.price_of(used.model, prices)]
    named = {by: [Row(key, _name(conn, by, key), one) for key, one in rows] for by, rows in tables.items()}
    return Report(named, total, unpriced)


def _totals(conn: Connection, by: Grouping, since: str, prices: Prices) -> Totals:
    totals = list(costs.totals(usage.subtotals(conn, by, since), prices).items())
    return totals if by == "day" else sorted(totals, key=lambda pair: -pair[1].tokens)


def _name(conn: Connection, by: Grouping, key: str) -> str | None:
    if by == "person":
        return "(upkeep, and people who were erased)" if key == usage.NOBODY else history.last_name(conn, key)
    thread = threads.get(conn, key) if by == "place" else None
    return thread.name if thread else None
