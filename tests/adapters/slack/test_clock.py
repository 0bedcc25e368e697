"""Slash commands take their place among messages by Slack's clock, whatever the host's says."""

import time

import pytest

from adapters.base import Place, Visibility
from adapters.slack.workspace import SlackClock
from tests.adapters.slack.harness import adapter_for, heard, listening

YEAR = 365 * 86400


class Host:
    """The host's clocks, as the adapter alone sees them."""

    error = 0  # seconds that the wall clock is ahead
    skipped = 0  # seconds that have passed without being waited for

    def time_ns(self):
        return time.time_ns() + (self.error + self.skipped) * 10**9

    def monotonic_ns(self):
        return time.monotonic_ns() + self.skipped * 10**9


@pytest.fixture
def host(monkeypatch):
    monkeypatch.setattr("adapters.slack.workspace.time", host := Host())
    return host


@pytest.mark.parametrize(
    ("at_start", "at_command"),
    [(-120, -120), (0, YEAR), (0, -3600)],
    ids=["slow", "jumps ahead", "jumps back"],
)
async def test_a_command_falls_between_the_messages_around_it(slack, sink, ann, host, at_start, at_command):
    host.error, dm, adapter = at_start, slack.dm(ann), adapter_for(slack)
    async with adapter.open(), listening(adapter, sink):
        await slack.say(dm, ann, "I live in Porto")
        before = await heard(slack, sink)
        host.error = at_command
        await slack.slash(dm, ann, "forget me confirm")
        command = await heard(slack, sink)
        host.error = at_start
        await slack.say(dm, ann, "Where do I live?")
        after = await heard(slack, sink)
        await slack.slash(dm, ann, "help")
        last = await heard(slack, sink)
    assert before.time < command.time < after.time < last.time < time.time()


async def test_a_command_comes_after_a_message_that_was_caught_up_on(slack, sink, ann, host):
    host.error, dm, adapter = -120, slack.dm(ann), adapter_for(slack)
    await slack.say(dm, ann, "I live in Porto")
    slack.sockets.envelopes.clear()  # Slack has given up on delivering it
    async with adapter.open(), listening(adapter, sink):
        (missed,) = [each async for each in adapter.missed(Place(dm.thread_id, Visibility.DM), "0", 0, sink)]
        await slack.slash(dm, ann, "forget me confirm")
        assert missed.time < (await heard(slack, sink)).time


def test_the_estimate_runs_on_between_events_and_an_old_event_does_not_set_it_back(host):
    host.error = -120
    clock, now = SlackClock(), time.time()
    clock.observe(f"{now:.6f}")
    host.skipped = 3600
    clock.observe(f"{now - 300:.6f}")
    assert float(clock.new_ts()) == pytest.approx(now + 3600, abs=30)


def test_timestamps_never_repeat():
    clock = SlackClock()
    made = [clock.new_ts() for _ in range(1000)]
    assert made == sorted(set(made))


@pytest.mark.parametrize("ts", [None, "", "soon", "inf", "9e99", 9e9, {}])
def test_what_is_no_timestamp_is_ignored(ts):
    clock = SlackClock()
    clock.observe(ts)
    assert float(clock.new_ts()) == pytest.approx(time.time(), abs=30)
