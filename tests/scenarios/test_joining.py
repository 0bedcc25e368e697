"""`slack.join_public_channels`, and what `doctor` says of the channels that are not covered."""

import pytest

from tests.bot.cli.shell import Shell, call_then_answer
from tests.scenarios.archiving import announcements, holds, start, talk
from tests.scenarios.props import logged, on_slack
from tests.servers.platform import until

pytestmark = on_slack

EVERYWHERE = {"slack": {"archive": True}}
JOINING = {"join_public_channels": True}


@pytest.fixture
def doctor(stage, model):
    async def doctor():
        model.respond = call_then_answer
        found = (await Shell(stage)("doctor", "--json")).json["findings"]
        assert not [one for one in found if one["status"] == "failure"]
        [one] = [one for one in found if one["check"] == "Slack public channels"]
        return one["status"], one["detail"], one["fix"]

    return doctor


async def test_it_joins_what_places_would_archive_and_nothing_else(stage, platform, ann, logs):
    platform.scopes.add("channels:join")
    platform.page_size = 2
    names = ("full", "sales", "random", "denied", "old", "board", "partner", "vendor")
    full, sales, random, denied, old, board, partner, vendor = [
        await platform.create_channel(n) for n in names
    ]
    old.archived, board.private, partner.shared, vendor.shared = True, True, True, True
    await talk(stage, sales, ann, "Before it joined", days_ago=2)
    platform.fail("conversations.join", {"error": "too_many_members"})
    platform.fail("conversations.join", 429)
    places = EVERYWHERE | {random.id: {"archive": False}, vendor.id: {"archive": True}}
    await start(stage, places=places, slack=JOINING, access={"deny": {"channels": [denied.id]}})
    await holds(stage, "Before it joined")
    await until(lambda: full.has_bot and announcements(platform, sales))

    new = await platform.create_channel("launch")
    await talk(stage, new, ann, "In a new channel")
    await holds(stage, "Before it joined", "In a new channel")
    assert {room for room in platform.rooms.values() if room.has_bot} == {full, sales, vendor, new}
    assert len(logged(logs, "channel_unjoined")) == 1
    await platform.unarchive(old)
    await until(lambda: old.has_bot)


@pytest.mark.slow
async def test_it_does_not_return_to_a_channel_that_it_was_removed_from(stage, platform, doctor):
    platform.scopes.add("channels:join")
    sales = await platform.create_channel("sales")
    await start(stage, places=EVERYWHERE, slack=JOINING)
    await until(lambda: announcements(platform, sales))
    assert await doctor() == ("ok", "Every public channel is covered.", "")
    await platform.lose_access(sales)
    await start(stage)
    later = await platform.create_channel("later")
    await until(lambda: later.has_bot)
    assert not sales.has_bot
    assert "removed from" in (await doctor())[2]


async def test_an_outage_only_delays_it(stage, platform, monkeypatch):
    monkeypatch.setattr("bot.archive.joining.RETRY_SECONDS", 0.01)
    platform.scopes.add("channels:join")
    sales = await platform.create_channel("sales")
    platform.fail("conversations.list", 503, times=3)
    platform.fail("conversations.join", "drop")
    await start(stage, places=EVERYWHERE, slack=JOINING)
    await until(lambda: sales.has_bot)


async def test_it_is_off_by_default_and_doctor_counts_what_is_not_covered(
    stage, platform, ann, general, doctor
):
    platform.scopes.add("channels:join")
    *_, random = [await platform.create_channel(name) for name in ("sales", "support", "random")]
    await start(stage, general, places=EVERYWHERE | {random.id: {"archive": False}})
    assert await doctor() == (
        "warning",
        "2 public channels are not covered, as the bot has not joined: #sales, #support. "
        "1 public channel is not covered, as archiving is off there.",
        "Invite the bot, or set slack.join_public_channels to true.",
    )
    assert "conversations.join" not in platform.calls


async def test_an_app_without_the_scope_keeps_working_and_is_told_what_to_add(
    stage, platform, ann, general, doctor, logs
):
    sales = await platform.create_channel("sales")
    await start(stage, general, places=EVERYWHERE, slack=JOINING)
    assert await stage.ask(general, ann, "Hello") == "Re: Hello"
    assert "channels:join" in (await until(lambda: logged(logs, "channels_unjoined")))[0]["cause"]
    status, detail, fix = await doctor()
    assert (status, detail[:16]) == ("warning", "1 public channel")
    assert all(name in fix for name in ("channels:join", "channel_created"))

    platform.scopes.add("channels:join")
    await platform.drop_sockets()
    await until(lambda: sales.has_bot)
