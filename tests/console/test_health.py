"""Which problems the overview names, and which of them stop answers."""

import time

import pytest

from bot.console.backend import Status
from bot.console.pages.status import problems
from bot.jobs import QuestionJob
from bot.operations.activity import Activity
from bot.storage.inbox import Backlog


def found(*, connected=True, stalled=False, waited=0, running=0, paused=(), failed=0):
    queue = [Backlog(QuestionJob.kind, 2, running, time.time() - waited)]
    lately = Activity([], queue, [], list(paused), failed, "No credit.")
    return list(problems(lately, [Status("Slack", "", connected)], is_db_stalled=stalled))


@pytest.mark.parametrize(
    ("state", "words", "stops_answers"),
    [
        ({"connected": False}, "Slack is not connected", True),
        ({"stalled": True}, "cannot be written", True),
        ({"waited": 600}, "none is being answered", True),
        ({"failed": 1}, "The last turn failed. No credit.", False),
        ({"paused": ["Slack · Home"]}, "paused in Slack · Home", False),
    ],
)
def test_a_problem_is_named(state, words, stops_answers):
    [problem] = found(**state)
    assert (words in problem.what, problem.stops_answers) == (True, stops_answers)


def test_a_long_queue_that_is_being_answered_is_no_problem():
    assert found(waited=600, running=1) == []
