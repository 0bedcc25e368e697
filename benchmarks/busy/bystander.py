"""Someone who keeps asking in another channel, with a stopwatch."""

import asyncio
import time
from contextlib import suppress

from benchmarks.busy.workspace import ANSWER
from benchmarks.checks import at_most, none
from benchmarks.rig import QUESTION, Prose
from tests.servers.platform import until

ACK_SECONDS, ANSWER_SECONDS = 1, 2  # the bounds
PAUSE_SECONDS = 0.1  # from an answer to the next question: the most of a stall that can go unseen
GIVE_UP_SECONDS = 120


class Bystander:
    """Asks for the length of an `async with`, which ends only when the bot's inbox is empty."""

    def __init__(self, workspace):
        self._workspace, self._slack = workspace, workspace.slack
        self._prose = Prose(seed=len(workspace.questions))
        self._person = self._slack.person("Bystander")
        self._first_question, self._earlier_posts = len(workspace.questions), set(self._bot_posts())
        self._worst_ack = self._worst_answer = 0
        self._seconds = None  # that the work took, once it is over

    async def __aenter__(self):
        self._started = time.monotonic()
        self._timing = asyncio.create_task(self._time_acknowledgements())
        self._asking = asyncio.create_task(self._keep_asking())
        return self

    async def __aexit__(self, error, *_):
        try:
            if not error:
                await self._workspace.idle()
                self._seconds = time.monotonic() - self._started
                await self._asking
                await self._workspace.idle()  # for the last question
        finally:
            self._asking.cancel()
            self._timing.cancel()

    def report(self, work, *more_checks):
        """A title, and the checks for `verdict`."""
        questions = self._workspace.questions[self._first_question :]
        lost = sum(not question.answered for question in questions)
        posts = set(self._bot_posts()) - self._earlier_posts
        notices = sum(not ANSWER.fullmatch(post.text) for post in posts)
        return f"{work}: {self._seconds:.1f} s, beside {len(questions)} questions", [
            at_most("seconds to Slack's acknowledgement, at worst", self._worst_ack, ACK_SECONDS),
            at_most("seconds to the answer, at worst", self._worst_answer, ANSWER_SECONDS),
            none("notices instead of answers, such as of a full queue", notices),
            none("questions never answered", lost),
            *more_checks,
        ]

    def _bot_posts(self):
        return self._slack.answers(self._workspace.lobby)

    async def _keep_asking(self):
        """One question at a time: a backlog of the bystander's own would keep the inbox from emptying."""
        while self._seconds is None:
            await self._ask()
            await asyncio.sleep(PAUSE_SECONDS)

    async def _ask(self):
        lobby, started = self._workspace.lobby, time.monotonic()
        await self._workspace.ask(lobby, self._prose(QUESTION, "?"), self._person)
        with suppress(TimeoutError):
            await until(lambda: lobby.posts[-1].author is self._slack.me, timeout=GIVE_UP_SECONDS)
        self._worst_answer = max(self._worst_answer, time.monotonic() - started)

    async def _time_acknowledgements(self):
        """Every event counts, in whichever channel."""
        envelopes, waiting = self._slack.sockets.envelopes, []
        seen = len(envelopes)
        while True:
            await asyncio.sleep(0.01)
            waiting, seen = waiting + envelopes[seen:], len(envelopes)
            if waiting:
                self._worst_ack = max(self._worst_ack, time.monotonic() - waiting[0].sent)
            waiting = [envelope for envelope in waiting if not envelope.acknowledged]
