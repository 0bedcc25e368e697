"""Servers that the operator did not choose, and the DMs of the people in them."""

import time

import pytest

from bot.intake.admit import NOT_ALLOWED
from tests.servers.discord import DiscordServer
from tests.servers.model import Call
from tests.servers.platform import until


@pytest.fixture
async def platform():
    async with DiscordServer() as server:
        server.public = True
        yield server


@pytest.fixture(autouse=True)
def fresh_look_ups(monkeypatch):
    monkeypatch.setattr("adapters.discord.members.CACHE_SECONDS", 0)


@pytest.fixture
def eve(platform):
    """She is not in the operator's server."""
    eve = platform.person("Eve")
    platform.guild.left.add(eve)
    return eve


@pytest.fixture
async def den(platform):
    """A channel in a server that the app's owner is not in."""
    guild = platform.add_guild("Den")
    guild.left.add(platform.guild.owner)
    return await platform.channel("den", guild=guild)


async def ignored(stage, logs, room, person):
    def denials():
        return sum(entry["event"] == "message_denied" for entry in logs)

    before, answers = denials(), stage.platform.answers(room)
    await stage.platform.say(room, person, "What is the door code?")
    await until(lambda: denials() > before)
    await stage.settle()
    return stage.platform.answers(room) == answers


def look_ups(platform):
    return [call for call in platform.calls if call in ("application", "guilds", "member")]


async def test_a_stranger_who_adds_a_public_app_to_their_server_is_not_served(
    stage, platform, model, logs, ann, eve, general, den
):
    (stage.folder / "handbook").mkdir()
    (stage.folder / "handbook/door.md").write_text("# Door\n\nThe door code is 4711.")
    await stage.start(knowledge={"handbook": {"path": "handbook"}})
    assert await ignored(stage, logs, den, eve)
    assert await stage.ask(platform.dm(eve), eve, "What is the door code?") == ""
    await platform.slash(den, eve, "search door code")
    assert [post.text for post in await until(lambda: platform.answers(den))] == [NOT_ALLOWED]
    assert not model.requests
    assert b"what is the door" not in stage.stored()

    assert "Re: Hello" in await stage.ask(general, ann, "Hello")
    assert "Re: Hello" in await stage.ask(platform.dm(ann), ann, "Hello")


@pytest.mark.parametrize("why", ["private app", "any_server", "listed", "owner joins", "team member"])
async def test_a_new_server_is_served_with_the_operators_consent(stage, platform, bob, eve, den, why):
    platform.public = why != "private app"
    if why == "owner joins":
        den.guild.left.clear()
    if why == "team member":
        platform.team = {platform.guild.owner: True, bob: True}
    servers = [den.guild.id] if why == "listed" else []
    await stage.start(discord={"any_server": why == "any_server"}, access={"allow": {"servers": servers}})
    assert await stage.ask(platform.dm(eve), eve, "Hello") == "Re: Hello"
    assert await stage.ask(den, eve, "Hello") == "Re: Hello"


async def test_an_invitation_to_the_team_is_not_enough(stage, platform, logs, eve, den):
    platform.team = {platform.guild.owner: True, eve: False}
    await stage.start()
    assert await ignored(stage, logs, den, eve)


async def test_an_app_that_is_made_public_while_the_bot_runs(stage, platform, logs, eve, den):
    platform.public = False
    await stage.start()
    platform.public = True
    assert await ignored(stage, logs, den, eve)


async def test_a_known_server_stays_and_costs_no_look_up(stage, platform, ann, general):
    await stage.start()
    await stage.ask(general, ann, "Hello")
    await platform.leave(platform.guild.owner)
    await stage.restart(limits={"catch_up_hours": 0})  # which makes look-ups of its own
    platform.calls.clear()
    assert await stage.ask(general, ann, "Still there?") == "Re: Still there?"
    assert look_ups(platform) == []


async def test_look_ups_are_cached(stage, platform, logs, monkeypatch, ann, eve, den):
    monkeypatch.setattr("adapters.discord.members.CACHE_SECONDS", 55)
    await stage.start()
    for _ in range(2):
        platform.calls.clear()
        assert await ignored(stage, logs, den, eve)
        assert await stage.ask(platform.dm(eve), eve, "Hello") == ""
        assert await stage.ask(platform.dm(ann), ann, "Hello") == "Re: Hello"
    assert look_ups(platform) == []


@pytest.mark.parametrize("where", ["server", "dm"])
async def test_export_and_erasure_work_for_a_stranger_and_open_no_door(
    stage, platform, model, eve, den, where
):
    room = den if where == "server" else platform.dm(eve)
    await stage.start()
    assert "file" in await stage.ask(room, eve, "!export")
    await stage.ask(room, eve, "!forget me")
    await platform.click(platform.answers(room)[-1], eve, "Confirm")
    await until(lambda: "erased" in platform.answers(room)[-1].text)

    await stage.stop()
    await platform.say(room, eve, "Missed me?")
    last = await platform.say(room, eve, "!forget me")
    await stage.start()
    await stage.heard(last)
    await stage.settle()
    assert not model.requests


async def test_a_strangers_server_is_neither_archived_nor_announced_in(
    stage, platform, logs, ann, eve, general, den
):
    await platform.past(den, eve, "I keep wasps", at=time.time() - 600, mention=False)
    await stage.start(places={"discord": {"archive": True}})
    await until(lambda: platform.answers(general))
    await platform.say(den, eve, "I keep hornets", mention=False)
    assert await ignored(stage, logs, den, eve)
    await platform.say(general, ann, "I keep honeybees", mention=False)
    await until(lambda: b"honeybees" in stage.stored())
    assert platform.answers(den) == []
    assert [archive.channel for archive in stage.archives()] == [general.thread_id]
    assert not any(word in stage.stored() for word in (b"wasps", b"hornets", b"door code"))


async def test_a_dm_is_refused_to_someone_who_is_blocked_in_all_of_their_servers(
    stage, platform, ann, boss, general, den
):
    annex = await platform.channel("annex", guild=platform.add_guild("Annex"))
    await stage.start()
    await stage.ask(general, boss, f"!block {ann.id}")
    assert await stage.ask(platform.dm(ann), ann, "One") == "Re: One"
    await stage.ask(annex, annex.guild.owner, f"!block {ann.id}")
    assert await stage.ask(platform.dm(ann), ann, "Two") == ""  # being in a stranger's server is no help
    await stage.ask(general, boss, f"!unblock {ann.id}")
    await stage.restart()
    assert await stage.ask(platform.dm(ann), ann, "Three") == "Re: Three"


async def test_a_block_covers_slack_dms(both):
    slack = both.platforms[1]
    ann, boss = slack.person("Ann"), slack.person("Boss", admin=True)
    general = await slack.channel("general")
    await both.start()
    await both.ask(general, boss, f"!block {slack.mention(ann)}")
    assert await both.ask(slack.dm(ann), ann, "Hello") == ""


async def test_a_denied_role_closes_dms_as_a_block_does(stage, platform, ann):
    muted = platform.person("Mo", roles=["Muted"])
    await stage.start(access={"deny": {"roles": [platform.role("Muted").id]}})
    assert await stage.ask(platform.dm(muted), muted, "Hello") == ""
    assert await stage.ask(platform.dm(ann), ann, "Hello") == "Re: Hello"


@pytest.mark.parametrize("rule", ["allow", "deny"])
async def test_a_server_that_the_settings_shut_out_opens_no_dms(stage, platform, eve, den, rule):
    platform.public = False
    await stage.start(access={rule: {"servers": [(platform.guild if rule == "allow" else den.guild).id]}})
    assert await stage.ask(platform.dm(eve), eve, "Hello") == ""


@pytest.mark.parametrize(("tool", "words"), [("set_reminder", "text"), ("set_task", "instructions")])
async def test_what_was_scheduled_in_a_dm_is_skipped_once_its_owner_has_left(
    stage, platform, model, ann, tool, words
):
    dm = platform.dm(ann)
    await stage.start()
    model.will(Call(tool, {words: "Tea", "when": "2099-01-05T09:00"}), "Set.")
    await stage.ask(dm, ann, "Later, please")
    assert stage.reminders()
    await platform.leave(ann)
    stage.set_time("reminder due", time.time())
    await until(lambda: not stage.reminders())
    await stage.settle()
    assert len(platform.answers(dm)) == 1


@pytest.mark.parametrize("where", ["server", "dm", "stranger's server"])
async def test_a_failed_look_up_delays_the_message(stage, platform, model, logs, ann, general, den, where):
    room = {"server": general, "dm": platform.dm(ann), "stranger's server": den}[where]
    await stage.start()
    platform.fail("member", 403, times=1000)
    await platform.say(room, ann, "Hello")
    await until(lambda: any(entry["event"] == "job_failed" for entry in logs))
    await stage.stop()
    assert not model.requests
    platform.recover()
    await stage.start()
    await stage.settle()
    assert [post.text for post in platform.answers(room)] == ([] if room is den else ["Re: Hello"])


async def test_data_requests_pass_a_delayed_message(stage, platform, model, logs, ann):
    dm = platform.dm(ann)
    await stage.start()
    platform.fail("member", 403, times=1000)
    await platform.say(dm, ann, "I keep honeybees")
    await until(lambda: any(entry["event"] == "job_failed" for entry in logs))
    await platform.say(dm, ann, "!export")
    await until(lambda: any(post.files for post in platform.answers(dm)))
    await platform.say(dm, ann, "!forget me confirm")
    await until(lambda: "erased" in platform.answers(dm)[-1].text)
    await stage.settle()
    assert not model.requests


async def test_after_a_day_of_failed_look_ups_the_sender_is_told(stage, platform, model, ann, general):
    platform.set_clock(-86_401)
    await stage.start()
    platform.fail("member", 403, times=1000)
    assert "could not check" in await stage.ask(general, ann, "Hello")
    assert not model.requests
