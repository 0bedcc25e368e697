"""Reminders: set in the person's time zone, fired once, and heard only where they may be."""

import time
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from bot.schedule import reminders, scheduler
from tests.scenarios.props import on_slack
from tests.servers.model import Call, Fail
from tests.servers.platform import until

FAR_OFF = "2099-01-05T09:00"


@pytest.fixture
def remind(stage, model, ann):
    async def remind(room, text, when=FAR_OFF, **more):
        model.will(Call("set_reminder", {"text": text, "when": when, **more}), "Will do.")
        return await stage.ask(room, ann, "Remind me")

    return remind


def fired(platform, room):
    return [post for post in platform.answers(room) if "Reminder: " in post.text]


async def comes_due(stage, room):
    """Move every reminder to now, and return the next one that is posted in a room."""
    before = len(fired(stage.platform, room))
    stage.set_time("reminder due", time.time())
    await until(lambda: len(fired(stage.platform, room)) > before)
    await stage.settle()
    return fired(stage.platform, room)[-1]


@on_slack
async def test_the_zone_of_a_slack_profile_serves_until_one_is_saved(stage, platform, model, general):
    nina = platform.person("Nina", zone="America/New_York")
    await stage.start()
    model.will(Call("set_reminder", {"text": "Stand-up", "when": "2099-01-05T09:30"}), "Will do.")
    assert "09:30 (America/New_York)" in await stage.ask(general, nina, "Remind me at 9:30")
    assert stage.reminders()[0].due == datetime(2099, 1, 5, 14, 30, tzinfo=UTC).timestamp()

    model.will(Call("remember", {"text": "Asia/Tokyo", "field": "timezone"}), "Noted.")
    await stage.ask(general, nina, "I live in Tokyo")
    await stage.ask(general, nina, "What time is it?")
    assert "Asia/Tokyo]" in model.requests[-1].last


async def test_a_reminder_survives_a_restart_fires_once_and_pings_only_its_owner(
    stage, platform, ann, general, remind
):
    await stage.start()
    answer = await remind(general, f"Tell @everyone and {platform.mention(platform.person('Bob'))}")
    assert "Reminder 1 is set for Monday 2099-01-05 09:00 (UTC)" in answer

    await stage.restart()
    post = await comes_due(stage, general)
    assert post.pinged == {ann.id}
    assert "late" not in post.text

    await stage.restart()
    assert "no reminders" in await stage.ask(general, ann, "!reminders")
    assert fired(platform, general) == [post]


async def test_a_reminder_is_delivered_where_it_was_set(stage, platform, ann, general, remind):
    await stage.start()
    thread = await platform.thread(await platform.say(general, ann, "Garden", mention=False))
    await remind(thread, "Water the beans")
    await remind(platform.dm(ann), "Take the pills")
    await comes_due(stage, thread)
    rooms = (general, thread, platform.dm(ann))
    delivered = [[post.text.rpartition("Reminder: ")[2] for post in fired(platform, room)] for room in rooms]
    assert delivered == [[], ["Water the beans"], ["Take the pills"]]


async def test_a_reminder_that_fired_is_in_the_next_prompt(stage, model, ann, general, remind):
    await stage.start()
    await remind(general, "Water the beans")
    await comes_due(stage, general)
    await stage.ask(general, ann, "What was that about?")
    assert "Reminder: Water the beans" in model.requests[-1].text


async def test_a_reminder_missed_during_downtime_comes_late_once_and_says_so(
    stage, platform, ann, general, remind
):
    await stage.start()
    await remind(general, "Water the beans", "0 9 1 1 *")
    await stage.stop()
    stage.set_time("reminder due", datetime(2020, 1, 1, 9, tzinfo=UTC).timestamp())

    await stage.start()
    await until(lambda: fired(platform, general))
    assert "Water the beans" in await stage.ask(platform.dm(ann), ann, "!reminders")
    (post,) = fired(platform, general)
    assert "late" in post.text
    assert "2020-01-01 09:00" in post.text
    assert stage.reminders()[0].due > time.time()


async def test_a_daily_reminder_keeps_its_local_time_across_a_clock_change(
    stage, platform, monkeypatch, ann, general, remind
):
    now = datetime(2025, 3, 7, 20, tzinfo=UTC)  # Vancouver's clocks went forward on the 9th
    for module in (reminders, scheduler):
        monkeypatch.setattr(module, "time", SimpleNamespace(time=lambda: now.timestamp()))
    await stage.start()
    await stage.ask(general, ann, "!remember timezone: America/Vancouver")
    answer = await remind(general, "Stand-up", "30 8 * * *")
    assert "Saturday 2025-03-08 08:30 (America/Vancouver)" in answer

    now = datetime(2025, 3, 8, 16, 30, tzinfo=UTC)
    await until(lambda: fired(platform, general))
    assert "Sunday 2025-03-09 08:30" in await stage.ask(platform.dm(ann), ann, "!reminders")
    now = datetime(2025, 3, 9, 15, 30, tzinfo=UTC)  # 23 hours later
    await until(lambda: len(fired(platform, general)) == 2)


async def test_a_time_zone_given_in_a_dm_is_not_shown_in_a_channel(stage, platform, ann, general, remind):
    await stage.start(conversation={"timezone": "Europe/Oslo"})
    await stage.ask(platform.dm(ann), ann, "!remember timezone: Asia/Tbilisi")
    assert "09:00 (Asia/Tbilisi)" in await remind(platform.dm(ann), "Take the pills")
    assert "09:00 (Europe/Oslo)" in await remind(general, "Stand-up")
    assert "09:00 (Asia/Tokyo)" in await remind(general, "Call Tokyo", timezone="Asia/Tokyo")


async def test_reminders_are_listed_and_cancelled_only_by_their_owner_where_they_may_be_heard(
    stage, platform, model, ann, general, remind
):
    bob, dm = platform.person("Bob"), platform.dm(ann)
    await stage.start()
    await remind(dm, "Take the pills")
    await remind(general, "Stand-up")

    model.will(Call("list_reminders"), Call("cancel_reminder", {"number": 1}), "Just the one.")
    await stage.ask(general, ann, "What are my reminders?")
    for listing in (model.requests[-1].text, await stage.ask(general, ann, "!reminders")):
        assert "Stand-up" in listing
        assert "pills" not in listing
    assert "no reminder 1 here" in await stage.ask(general, ann, "!reminders cancel 1")
    assert "no reminder 2 here" in await stage.ask(general, bob, "!reminders cancel 2")

    assert "cancelled" in await stage.ask(dm, ann, "!reminders cancel 2")
    (left,) = (await stage.ask(dm, ann, "!reminders")).splitlines()
    assert "Take the pills" in left


async def test_reminders_are_capped_for_each_person(stage, model, ann, general, remind):
    await stage.start(limits={"reminders_per_person": 2})
    for text in ("One", "Two", "Three"):
        await remind(general, text)
    assert "at most 2 reminders" in model.requests[-1].results[0]
    await stage.ask(general, ann, "!reminders cancel 1")
    assert "Reminder 3 is set" in await remind(general, "Three")


async def test_a_time_that_cannot_be_is_explained_to_the_model(stage, model, general, remind):
    await stage.start()
    for arguments, problem in (
        ({"when": "2001-01-01T09:00"}, "has passed"),
        ({"when": "tomorrow"}, "ISO time"),
        ({"timezone": "Mars/Olympus"}, "not a time zone"),
    ):
        assert "is set" not in await remind(general, "Stand-up", **arguments)
        assert problem in model.requests[-1].results[0]
    assert not stage.reminders()


async def test_retrying_does_not_set_a_reminder_twice(stage, model, ann, general, remind):
    await stage.start()
    await remind(general, "Stand-up")
    for _ in range(2):
        model.will(Call("set_reminder", {"text": "Stand-up", "when": FAR_OFF}), "Will do.")
        await stage.ask(general, ann, "!retry")
    assert (await stage.ask(general, ann, "!reminders")).count("Stand-up") == 1


async def test_remind_needs_no_model(stage, platform, model, ann, general):
    await stage.start()
    await stage.ask(general, ann, "!remember timezone: Asia/Tokyo")
    assert "2099-01-31 09:00 (Asia/Tokyo): Rent" in await stage.ask(
        general, ann, "!remind 2099-01-31 09:00 Rent"
    )
    assert "09:30 (Asia/Tokyo): Stand-up" in await stage.ask(general, ann, "!remind 09:30 Stand-up")
    assert "has passed" in await stage.ask(general, ann, "!remind 2001-01-31 09:00 Rent")
    assert "`!remind in 10m Tea`" in await stage.ask(general, ann, "!remind tomorrow Rent")
    await stage.ask(general, ann, "!remind in 1s Tea")
    [post] = await until(lambda: fired(platform, general))
    assert (post.text.endswith("Reminder: Tea"), post.pinged, model.requests) == (True, {ann.id}, [])


async def test_a_new_recurring_reminder_in_a_channel_has_a_shortest_interval(
    stage, platform, model, ann, general, remind
):
    await stage.start(limits={"reminder_minutes": 0})
    await remind(general, "Old", "* * 1 1 *")
    await stage.restart(limits={"reminder_minutes": 15})
    await remind(general, "New", "*/5 * 1 1 *")
    assert "at most every 15 minutes" in model.requests[-1].results[0]
    assert "Reminder: Old" in (await comes_due(stage, general)).text
    assert "is set" in await remind(platform.dm(ann), "Mine", "* * 1 1 *")
    assert {row.cron for row in stage.reminders()} == {"* * 1 1 *"}


@pytest.mark.parametrize("why", ["turned off", "refused", "not listed"])
async def test_a_model_that_cannot_set_one_is_told_to_point_to_remind(stage, model, ann, general, why):
    listed = {general.thread_id: {"tools": ["current_time"]}} if why == "not listed" else {}
    await stage.start(model={"tools": why != "turned off"}, places=listed)
    if why == "refused":
        model.will(Fail(404, "No endpoints found that support tool use"))
    await stage.ask(general, ann, "Remind me in a minute")
    assert model.requests[-1].messages[0]["content"].count("`!remind in 10m TEXT`") == 1
