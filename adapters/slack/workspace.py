"""The API session and the caches that an open adapter holds."""

from adapters.budget import ReadBudget
from adapters.slack.api import Api
from adapters.slack.clock import SlackClock
from adapters.slack.directory import Directory
from adapters.slack.messages import MessageParser
from adapters.slack.pacing import Pacing
from adapters.slack.places import Places
from adapters.slack.threads import LiveThreads
from adapters.slack.tokens import Identity

# Slack allows about 50 history reads a minute. The rest is left for live messages.
_BACKGROUND_READS_A_MINUTE = 30


class Workspace:
    def __init__(self, api: Api, me: Identity) -> None:
        self.api = api
        self.me = me
        self.directory = Directory(api, me)
        self.reader = MessageParser(api, me, self.directory)
        self.places = Places(api, me, self.directory, self.reader)
        self.threads = LiveThreads(api, me)
        self.pacing = Pacing()
        self.budget = ReadBudget(_BACKGROUND_READS_A_MINUTE, 60)
        self.clock = SlackClock()


def locate(thread_id: str) -> tuple[str, str | None]:
    """A thread id's channel, and its `thread_ts` if it has one."""
    _, _, channel, *thread_ts = thread_id.split(":")
    return channel, thread_ts[0] if thread_ts else None
