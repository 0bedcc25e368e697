"""What an open adapter holds: its API session, its caches, its pace of edits and Slack's clock."""

import re
import time
from collections import deque

from adapters.budget import ReadBudget
from adapters.slack.api import Api
from adapters.slack.audience import SlackAudience
from adapters.slack.directory import SlackDirectory
from adapters.slack.messages import SlackParser
from adapters.slack.places import Places
from adapters.slack.threads import LiveThreads
from adapters.slack.tokens import Identity

_TS = re.compile(r"(\d{1,12})\.(\d{6})", re.ASCII)

# Slack allows a workspace about 50 edits a minute. The rest is left for final edits.
_INTERIM_A_MINUTE = 30

# Slack allows about 50 history reads a minute. The rest is left for live messages.
_BACKGROUND_READS_A_MINUTE = 30


class Workspace:
    def __init__(self, api: Api, me: Identity) -> None:
        self.api = api
        self.me = me
        self.audience = SlackAudience(api, me)
        self.directory = SlackDirectory(api, me, self.audience)
        self.parser = SlackParser(api, me, self.directory)
        self.places = Places(api, me, self.directory, self.parser)
        self.threads = LiveThreads(api, me)
        self.pacing = Pacing()
        self.budget = ReadBudget(_BACKGROUND_READS_A_MINUTE, 60)
        self.clock = SlackClock()


class SlackClock:
    """An estimate of Slack's clock, for slash commands, which arrive with no timestamp.

    It is monotonic time plus an offset, so that a host clock that is slow, or jumps, misorders nothing.
    The offset starts from the host's wall clock and only rises: a timestamp shows that Slack's clock has
    got at least that far, but not how long ago. Times are whole microseconds, as a float would round them.
    """

    def __init__(self) -> None:
        self._offset = time.time_ns() // 1000 - _monotonic()
        self._latest = 0

    def observe(self, ts: object) -> None:
        """Take note of a timestamp that Slack made. Anything else is ignored."""
        if isinstance(ts, str) and (match := _TS.fullmatch(ts)):
            seen = int(match[1] + match[2])
            self._offset = max(self._offset, seen - _monotonic())
            self._latest = max(self._latest, seen)

    def new_ts(self) -> str:
        """A timestamp in Slack's format, later than all that were observed or made before."""
        self._latest = max(self._latest + 1, _monotonic() + self._offset)
        return "{}.{:06}".format(*divmod(self._latest, 10**6))


def _monotonic() -> int:
    return time.monotonic_ns() // 1000


class Pacing:
    """How often a streaming answer may be edited."""

    def __init__(self) -> None:
        self.streams: set[object] = set()
        self._edits: deque[float] = deque(maxlen=_INTERIM_A_MINUTE)

    @property
    def pace(self) -> float:
        """Seconds between one stream's edits: its share of the limit, plus a wait if that is used up."""
        share = max(1, len(self.streams)) * 60 / _INTERIM_A_MINUTE
        spent = len(self._edits) == _INTERIM_A_MINUTE
        return share + (max(0, self._edits[0] + 60 - time.monotonic()) if spent else 0)

    def count_edit(self) -> None:
        self._edits.append(time.monotonic())
