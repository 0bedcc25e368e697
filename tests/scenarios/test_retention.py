"""What goes by itself: old messages, hidden history, and the data of places that are gone."""

import pytest

from bot.errors import SetupError
from bot.privacy.keep import DAY
from tests.servers.model import Call
from tests.servers.platform import until


async def days_later(stage, days):
    """Age what is stored, and start the bot again, which tidies up."""
    await stage.stop()
    for event in ("message sent", "message hidden", "thread deleted", "bot removed"):
        stage.backdate(event, days * DAY)
    await stage.start()
    await stage.settle()


def kept(stage, *words):
    stored = stage.stored()
    return [word for word in words if word.encode() in stored]


async def noticed(stage, when):
    await until(lambda: any(getattr(thread, when) for thread in stage.threads()))


async def test_by_default_history_is_kept_for_ever(stage, model, ann, general):
    await stage.start()
    await stage.ask(general, ann, "I keep honeybees")
    await days_later(stage, 4000)
    await stage.ask(general, ann, "What do I keep?")
    assert "honeybees" in model.requests[-1].text


@pytest.mark.slow
async def test_retention_ages_messages_out_and_leaves_facts(stage, platform, model, ann, general):
    await stage.start(storage={"retention_days": 30})
    await stage.ask(general, ann, "!remember I play chess")
    await stage.ask(general, ann, "I keep honeybees")
    old = general.posts[-2]
    await days_later(stage, 20)
    await stage.ask(general, ann, "I brew cider")
    assert kept(stage, "honeybees")

    await days_later(stage, 12)
    assert kept(stage, "honeybees", "cider", "chess") == ["cider", "chess"]
    await stage.ask(general, ann, "What do I keep?")
    assert "cider" in model.requests[-1].text
    await stage.ask(await platform.thread(old), ann, "And this?")
    assert "honeybees" not in model.requests[-2].text + model.requests[-1].text


async def test_retention_takes_the_summary_with_its_messages(stage, model, ann, general):
    model.summarise = "She is an apiarist."
    await stage.start(storage={"retention_days": 30}, conversation={"window_tokens": 1})
    await stage.ask(general, ann, "I keep honeybees")
    await until(lambda: kept(stage, "apiarist"))
    await stage.settle()
    await days_later(stage, 32)
    assert kept(stage, "honeybees", "apiarist") == []


async def test_what_forget_hid_is_erased_after_a_day(stage, platform, ann, general):
    await stage.start()
    await stage.ask(general, ann, "I keep honeybees")
    assert "!restore" in await stage.ask(general, platform.person("Bob"), "!forget")
    await days_later(stage, 0.9)
    assert kept(stage, "honeybees")

    await days_later(stage, 0.2)
    assert not kept(stage, "honeybees")
    assert "nothing to restore" in await stage.ask(general, platform.person("Ada", admin=True), "!restore")


async def test_a_deleted_channels_data_goes_after_the_grace_period(stage, platform, model, ann, general):
    lounge = await platform.channel("lounge")
    await stage.start()
    await stage.ask(lounge, ann, "I brew cider")
    await stage.ask(general, ann, "!remember I play chess")
    model.will(Call("set_reminder", {"text": "Buy a smoker", "when": "0 9 1 1 *"}), "Set.")
    await stage.ask(general, ann, "I keep honeybees")
    await stage.ask(await platform.thread(general.posts[-2]), ann, "And bumblebees")
    words = ["chess", "smoker", "honeybees", "bumblebees"]

    await platform.delete_channel(general)
    await noticed(stage, "deleted_at")
    await days_later(stage, 6)
    assert kept(stage, *words) == words
    await days_later(stage, 2)
    assert kept(stage, *words, "cider") == ["cider"]


async def test_a_communitys_data_goes_after_it_removes_the_bot(stage, platform, ann, general):
    await stage.start(storage={"removal_grace_days": 2})
    await stage.ask(general, ann, "!remember I play chess")
    await stage.ask(general, ann, "I keep honeybees")
    await platform.remove_bot()
    await noticed(stage, "left_at")
    await stage.stop()

    for days, expected in ((1, ["chess", "honeybees"]), (2, [])):
        stage.backdate("bot removed", days * DAY)
        if platform.name == "discord":
            await stage.restart()
        else:  # its tokens are revoked, so it gets no further than tidying up
            with pytest.raises(SetupError):
                await stage.start()
        await stage.settle()
        assert kept(stage, "chess", "honeybees") == expected


async def test_a_bot_that_is_added_back_in_time_keeps_every_channel(stage, platform, model, ann, general):
    lounge = await platform.channel("lounge")
    await stage.start()
    await stage.ask(general, ann, "I keep honeybees")
    await platform.remove_bot()
    await noticed(stage, "left_at")

    if platform.name == "discord":
        await platform.invite_bot()
    else:
        await stage.stop()
        platform.removed = False
        await stage.start()
    await stage.ask(lounge, ann, "Welcome back")
    await days_later(stage, 30)
    await stage.ask(general, ann, "What do I keep?")
    assert "honeybees" in model.requests[-1].text


async def test_an_outage_is_not_a_removal(stage, platform, ann, general):
    await stage.start(storage={"removal_grace_days": 0})
    await stage.ask(general, ann, "I keep honeybees")
    await (platform.begin_outage() if platform.name == "discord" else platform.drop_sockets())
    await until(lambda: platform.connections)
    await stage.ask(platform.dm(ann), ann, "Are you there?")
    await days_later(stage, 30)
    assert kept(stage, "honeybees")
