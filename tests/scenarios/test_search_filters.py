"""`!search` with `in:`, `from:`, `before:` and `after:`, as each platform sends them."""

import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from tests.scenarios.archiving import NOTHING, start, talk
from tests.scenarios.backstage import operator, posted
from tests.scenarios.props import on_discord, on_slack


def colours(text):
    return sorted(re.findall(r"kettle is (\w+)", text))


async def test_a_channel_is_named_by_its_link_and_a_hidden_one_looks_like_none(
    stage, platform, ann, bob, general, lounge
):
    sales, board = await platform.channel("sales"), await platform.channel("board", private=True)
    for room, colour in ((general, "red"), (sales, "blue"), (board, "gold")):
        await talk(stage, room, bob, f"The kettle is {colour}", days_ago=2)
    await start(stage, general, sales, board, memory={"recall_tokens": 0})
    assert colours(await stage.ask(lounge, ann, f"!search kettle in:<#{sales.id}>")) == ["blue"]
    for hidden in (f"<#{board.id}>", "#board", board.id, "#nowhere"):
        assert await stage.ask(lounge, ann, f"!search kettle in:{hidden}") == NOTHING
    assert "needs a date" in await stage.ask(lounge, ann, "!search kettle before:soon")
    await platform.slash(lounge, ann, f"search In: <#{general.id}> kettle")
    await posted(platform, lounge, "kettle is red")
    assert colours(platform.answers(lounge)[-1].text) == ["red"]

    printed = await operator(stage, "search", "kettle in:sales", "--in", lounge.thread_id)
    assert colours(printed) == ["blue"]


async def test_a_person_is_named_by_a_mention_or_as_me(stage, platform, ann, general, lounge):
    lee, namesake = platform.person("Bob Lee"), platform.person("Bob Lee")
    for days, (person, colour) in enumerate(((ann, "red"), (lee, "blue"), (namesake, "gold")), 1):
        await talk(stage, general, person, f"The kettle is {colour}", days_ago=days)
    await start(stage, general)
    assert colours(await stage.ask(lounge, ann, f"!search from:{platform.mention(lee)} kettle")) == ["blue"]
    assert colours(await stage.ask(lounge, ann, "!search kettle from:me")) == ["red"]
    await platform.slash(lounge, ann, f"search from:{platform.mention(namesake)} kettle")
    await posted(platform, lounge, "kettle is gold")


@on_slack
async def test_dates_are_in_the_askers_time_zone(stage, platform, bob, general, lounge):
    zone = ZoneInfo("America/Los_Angeles")
    evening = datetime.now(zone).replace(hour=17, minute=30) - timedelta(days=5)  # the next day in UTC
    await platform.past(general, bob, "The kettle is red", at=evening.timestamp(), mention=False)
    await start(stage, general)
    cal, day = platform.person("Cal", zone=zone.key), evening.date()
    assert await stage.ask(lounge, cal, f"!search kettle after:{day}") == NOTHING
    assert colours(await stage.ask(lounge, bob, f"!search kettle after:{day}")) == ["red"]
    assert colours(await stage.ask(lounge, cal, f"!search kettle before:{day + timedelta(days=1)}")) == [
        "red"
    ]


@on_discord
async def test_filters_need_no_words(stage, platform, ann, bob, general, lounge):
    chat = await platform.channel("Team Chat")
    for room, colour, days in ((general, "red", 2), (chat, "blue", 2), (chat, "gold", 0)):
        await talk(stage, room, bob, f"The kettle is {colour}", days_ago=days)
    await start(stage, general, chat)
    assert colours(await stage.ask(lounge, ann, f"!search in:<#{chat.id}> before:today")) == ["blue"]
