"""The rate limit and the daily budgets."""

import asyncio
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from bot.storage import usage
from bot.threads.erasure import ERASED
from bot.usage import limits
from tests.servers.discord import DiscordServer
from tests.servers.model import Call, Say
from tests.servers.platform import File, until

NOTES = File("notes.txt", b"Some notes")


@pytest.fixture(autouse=True)
def clock(monkeypatch, model):
    """Each answer costs 1,000 tokens, and the budgets' day changes only when a test says so."""
    model.respond = Say("Fine.", prompt_tokens=999)
    clock = SimpleNamespace(now=datetime(2099, 1, 5, 12, tzinfo=UTC))
    monkeypatch.setattr(usage, "today", lambda: clock.now.date().isoformat())
    monkeypatch.setattr(limits, "time", SimpleNamespace(time=lambda: clock.now.timestamp()))
    return clock


async def test_someone_over_the_rate_is_told_once_and_nobody_else_is_slowed(
    stage, platform, model, ann, bob, general
):
    await stage.start(limits={"messages_per_minute": 2})
    for _ in range(4):
        post = await platform.say(general, ann, "Again")
    await stage.heard(post)
    await stage.settle()
    (notice,) = [post.text for post in platform.answers(general) if post.text != "Fine."]
    assert "2 messages a minute" in notice
    assert "UTC" in notice
    assert len(model.requests) == 2
    assert await stage.ask(general, bob, "Hello") == "Fine."

    await stage.restart()
    assert await stage.ask(platform.dm(ann), ann, "And here?", files=[NOTES]) == ""
    assert "download" not in platform.calls
    stage.backdate("rate window begun", 60)
    assert await stage.ask(general, ann, "And now?") == "Fine."


async def test_by_default_there_is_no_budget(stage, model, ann, general):
    model.respond = Say("Fine.", prompt_tokens=10**9)
    await stage.start()
    assert [await stage.ask(general, ann, "Hello") for _ in range(2)] == ["Fine.", "Fine."]


async def test_a_persons_budget_holds_across_places_and_restarts_until_midnight(
    stage, platform, model, clock, ann, bob, general
):
    await stage.start(limits={"daily_tokens_per_person": 2000})
    await stage.ask(general, ann, "One")
    assert "1,000 of 2,000 tokens" in await stage.ask(general, ann, "!status")
    await stage.ask(platform.dm(ann), ann, "Two")

    await stage.restart()
    notice = await stage.ask(general, ann, "Three", files=[NOTES])
    assert "Your daily budget of 2,000 tokens" in notice
    assert "00:00 UTC on 2099-01-06" in notice
    assert [await stage.ask(general, ann, words) for words in ("Four", "!retry")] == ["", ""]
    assert len(model.requests) == 2
    assert "download" not in platform.calls
    assert await stage.ask(general, bob, "Hello") == "Fine."

    clock.now = datetime(2099, 1, 6, tzinfo=UTC)
    assert await stage.ask(general, ann, "Five") == "Fine."


@pytest.mark.parametrize(
    ("budget", "whose"), [("daily_tokens_per_server", "This community's"), ("daily_tokens", "The bot's")]
)
async def test_a_shared_budget_stops_everyone_and_tells_each_once(
    stage, platform, model, ann, bob, general, budget, whose
):
    lounge = await platform.channel("lounge")
    await stage.start(limits={budget: 2000})
    await stage.ask(general, ann, "One")
    await stage.ask(lounge, bob, "Two")
    for person in (ann, bob):
        assert (await stage.ask(general, person, "More")).startswith(f"{whose} daily budget")
        assert await stage.ask(general, person, "Please") == ""
    assert len(model.requests) == 2


@pytest.mark.parametrize("platform", [DiscordServer], indirect=True)
async def test_one_servers_budget_does_not_stop_another(stage, platform, ann, general):
    abroad = await platform.channel("general", guild=platform.add_guild("Another server"))
    await stage.start(limits={"daily_tokens_per_server": 1000})
    await stage.ask(general, ann, "One")
    assert "used up" in await stage.ask(general, ann, "Two")
    assert await stage.ask(abroad, ann, "Three") == "Fine."


async def test_every_step_of_a_turn_counts(stage, model, ann, general):
    await stage.start()
    model.will(Call("current_time", {"timezone": "UTC"}))
    await stage.ask(general, ann, "What time is it?")
    first_step = model.requests[0].size // 4 + 1
    assert f"Your usage today: {first_step + 1000:,} tokens" in await stage.ask(general, ann, "!status")


async def test_a_burst_cannot_outrun_the_budget(stage, platform, model, ann, general):
    await stage.start(limits={"daily_tokens_per_person": 2000})
    posts = [await platform.say(general, ann, "Again") for _ in range(6)]
    await stage.heard(posts[-1])
    await stage.settle()
    assert len(model.requests) == 2
    assert len(platform.answers(general)) == 3


@pytest.mark.parametrize("limit", [{"messages_per_minute": 1}, {"daily_tokens_per_person": 1000}], ids=str)
async def test_over_a_limit_one_can_still_forget_export_and_erase_which_does_not_lift_it(
    stage, platform, model, ann, general, limit
):
    dm = platform.dm(ann)
    await stage.start(limits=limit)
    await stage.ask(dm, ann, "I keep honeybees")
    assert "lifts" in await stage.ask(general, ann, "More")

    assert "forgotten" in await stage.ask(general, ann, "!forget")
    assert "sent you the file" in await stage.ask(general, ann, "!export")
    assert await stage.ask(dm, ann, "!forget me confirm") == ERASED
    assert b"honeybees" not in stage.stored()
    await stage.ask(dm, ann, "A fresh start")
    assert len(model.requests) == 1


@pytest.mark.parametrize("command", ["!stop", "!forget"])
async def test_cutting_a_turn_short_does_not_make_it_free(stage, platform, model, ann, general, command):
    await stage.start(limits={"daily_tokens_per_person": 100})
    model.will(Say("A long and costly answer", gate=asyncio.Event(), before_gate=4))
    await platform.say(general, ann, "Write an essay")
    await until(lambda: platform.answers(general))
    await stage.ask(general, ann, command)
    assert "used up" in await stage.ask(general, ann, "Write another")
