"""How a benchmark is judged: results must be right at any size, and figures within bounds at full size."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Check:
    what: str
    value: float
    bound: str
    holds: bool
    is_result: bool = False  # true or false whatever the size and the machine, unlike a time


def at_most(what, value, bound):
    return Check(what, value, f"at most {bound:g}", value <= bound)


def at_least(what, value, bound):
    return Check(what, value, f"at least {bound:g}", value >= bound)


def none(what, count):
    """A result: a count of things that must never happen."""
    return Check(what, count, "none", not count, is_result=True)


def verdict(checks, *, tiny=False):
    """Print the checks that count, and return the exit status."""
    judged = [check for check in checks if check.is_result or not tiny]
    assert judged, "The benchmark has no result to judge."
    for check in judged:
        print(f"{'ok    ' if check.holds else 'MISSED'} {check.what}: {check.value:.3g} ({check.bound})")
    return int(not all(check.holds for check in judged))


def add_tiny_flag(parser):
    parser.add_argument("--tiny", action="store_true", help="at a tiny size, judging results and not times")
