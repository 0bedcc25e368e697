"""The host's clock is wrong, or jumps."""

import time

import pytest

from tests.scenarios.backstage import DAY, HOUR, MINUTE, YEAR, HostClock, operator, posted, told, traces
from tests.scenarios.props import kept, on_discord, on_slack, shown
from tests.servers.model import Call
from tests.servers.platform import until


@pytest.fixture
def remind(stage, model, room, ann):
    async def remind(text, when):
        model.will(Call("set_reminder", {"text": text, "when": when}), "Will do.")
        assert "is set for" in await stage.ask(room, ann, "Remind me")

    return remind


def due(stage):
    return [row.due for row in stage.reminders()]


def in_half_a_day():
    """A daily time that does not come while a test runs."""
    return f"0 {(time.gmtime().tm_hour + 12) % 24} * * *"


@on_slack
@pytest.mark.parametrize("by", ["slash command", "operator"])
async def test_erasure_takes_what_was_just_said_although_the_hosts_clock_is_slow(
    stage, platform, model, room, ann, bob, by
):
    dm = platform.dm(ann)
    platform.set_clock(2 * MINUTE)
    await stage.start()
    await stage.ask(room, ann, "I keep honeybees")
    await stage.ask(dm, ann, "!remember I play chess")

    if by == "operator":
        await operator(stage, "users", "erase", ann.key)
    else:
        await platform.slash(dm, ann, "forget me confirm")
        await posted(platform, dm, "Done. I have erased")
    assert traces(stage, "honeybees", "chess") == []

    await stage.ask(room, bob, "What about this?", reply_to=room.posts[0])
    assert "honeybees" not in model.requests[-1].text
    await stage.ask(dm, ann, "I brew cider")
    assert kept(stage, dm) == ["I brew cider", "Re: I brew cider"]


@on_discord
async def test_a_brief_jump_ahead_fires_and_moves_no_reminder(
    stage, platform, monkeypatch, room, ann, remind
):
    clock = HostClock(monkeypatch, settles_in=HOUR)
    await stage.start()
    await remind("Stand-up", in_half_a_day())
    await remind("Buy a smoker", time.strftime("%Y-%m-%dT%H:%M", time.gmtime(time.time() + 2 * DAY)))
    before = due(stage)

    clock.ahead = YEAR
    await clock.read_by("bot.schedule", times=2)
    await stage.ask(room, ann, "Hello")
    clock.ahead = 0
    await stage.ask(room, ann, "Bye")
    assert shown(platform, room)[2:] == ["Re: Hello", "Re: Bye"]
    assert due(stage) == before


@pytest.mark.slow
@on_discord
async def test_a_brief_jump_ahead_erases_nothing(stage, platform, monkeypatch, room, ann, bob):
    monkeypatch.setattr("bot.app.serve.UPKEEP_SECONDS", 0.02)
    clock, dm = HostClock(monkeypatch, settles_in=HOUR), platform.dm(ann)
    await stage.start(storage={"retention_days": 30})
    await stage.ask(dm, ann, "I brew cider")
    await stage.ask(room, ann, "I keep honeybees")
    assert "!restore" in await stage.ask(room, bob, "!forget")

    clock.ahead = YEAR
    await clock.read_by("bot.schedule", "bot.threads", times=5)
    clock.ahead = 0
    await stage.settle()
    assert kept(stage, dm) == ["I brew cider", "Re: I brew cider"]
    assert "restored" in await stage.ask(room, platform.person("Ada", admin=True), "!restore")


@on_discord
async def test_a_clock_that_stays_ahead_is_believed_and_a_daily_reminder_follows_it_back(
    stage, platform, monkeypatch, room, remind
):
    clock = HostClock(monkeypatch, settles_in=0.05)
    await stage.start()
    await remind("Stand-up", in_half_a_day())
    before = due(stage)

    clock.ahead = YEAR
    await posted(platform, room, "Reminder: Stand-up")
    assert due(stage)[0] > time.time()
    clock.ahead = 0
    await until(lambda: due(stage) == before)


@on_slack
async def test_a_daily_reminder_that_was_left_in_next_year_is_pulled_back_at_start(stage, remind):
    await stage.start()
    await remind("Stand-up", in_half_a_day())
    await remind("Open the time capsule", "2099-01-05T09:00")
    before = due(stage)
    await stage.stop()
    stage.set_time("reminder due", before[0] + YEAR, text="Stand-up")
    assert due(stage) != before

    await stage.start()
    await until(lambda: due(stage) == before)


@on_slack
async def test_a_paused_answer_does_not_wait_for_a_clock_that_went_back(
    stage, platform, monkeypatch, short_pauses, room, ann
):
    clock = HostClock(monkeypatch, settles_in=HOUR)
    await stage.start()
    platform.fail("post", 503, times=8)
    await platform.say(room, ann, "one")
    await until(lambda: any(job.not_before > time.time() for job in stage.jobs()))

    clock.ahead = -HOUR
    await told(stage, room, ann, "two")
    assert shown(platform, room) == ["Re: one", "Re: two"]


@on_slack
async def test_a_lease_that_a_dead_process_took_until_next_year_holds_nothing(stage, room, ann):
    await stage.start()
    await stage.ask(room, ann, "Hello")
    payload = '{"ids": ["1"], "text": null}'
    stage.add_job(room, "Change", payload, owner="operator:dead", attempts=1, lease=time.time() + YEAR)
    await told(stage, room, ann, "Anyone there?")
    await stage.settle()
