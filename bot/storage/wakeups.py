"""Waking this process's loops when a transaction that gives them work commits, like PostgreSQL's NOTIFY.

Only speed depends on it: the loops also poll, to find what other processes have written.
"""

import asyncio
from collections.abc import Iterable
from enum import Enum, auto

from sqlalchemy import Connection

from bot.background import Signal

_PENDING = "pending wake-ups"


class Topic(Enum):
    BACKGROUND = auto()  # a background job was added
    CANCELLATION = auto()  # a job that may be running was cancelled
    ARCHIVES = auto()  # an archive has messages or files to read


Wakeup = Topic | str
"""A topic, or the name of a lane with a job that someone is waiting for."""


class Wakeups:
    def __init__(self) -> None:
        self.lanes: asyncio.Queue[str] = asyncio.Queue()
        self.topics = {topic: Signal() for topic in Topic}

    def wake(self, wakeups: Iterable[Wakeup]) -> None:
        for wakeup in dict.fromkeys(wakeups):
            if isinstance(wakeup, Topic):
                self.topics[wakeup].send()
            else:
                self.lanes.put_nowait(wakeup)


def notify(conn: Connection, wakeup: Wakeup) -> None:
    """Send a wake-up once this transaction has committed."""
    conn.info.get(_PENDING, []).append(wakeup)


def collect(conn: Connection, pending: list[Wakeup]) -> None:
    """Gather the wake-ups of the transaction that has just begun."""
    conn.info[_PENDING] = pending
