"""The tool that reads a channel, a thread or a linked message over a range of time."""

import re

from agent.tools.history import UNREADABLE
from tests.scenarios.archiving import called, day_of, start, talk
from tests.scenarios.backstage import traces
from tests.scenarios.props import on_discord, shown, wordy
from tests.servers.slack.model import WORKSPACE_URL


def address_of(platform, post):
    if platform.name == "slack":
        return f"{WORKSPACE_URL}archives/{post.room.id}/p{post.id.replace('.', '')}"
    return f"https://discord.com/channels/{platform.space.partition(':')[2]}/{post.room.id}/{post.id}"


def numbers(result):
    """Of the messages that are there with their date, time and author."""
    untitled = re.sub(r"a thread\n>\s+", "", result)  # on Discord, an opening message comes with its title
    return [int(number) for number in re.findall(r"\d{4}-\d\d-\d\d \d\d:\d\d .*Bob.*: Item (\d+)", untitled)]


async def count(stage, room, person, total, text="Item {}"):
    return [await talk(stage, room, person, text.format(n), days_ago=3 - n / 100) for n in range(total)]


async def test_what_did_i_miss_gets_every_message_since_monday_here_or_from_an_archive(
    stage, platform, ann, bob, general, lounge
):
    await talk(stage, general, bob, "Last week's news", days_ago=9)
    posts = await count(stage, general, bob, 150)
    await talk(stage, await platform.thread(posts[-1]), bob, "Item 150", days_ago=1)
    await stage.start()
    here = await called(stage, general, ann, "read_channel", since=day_of(posts[0]))
    assert UNREADABLE in await called(stage, lounge, ann, "read_channel", where="#general")
    await start(stage, general)
    there = await called(stage, lounge, ann, "read_channel", where="#general", since=day_of(posts[0]))
    for result in (here, there):
        assert numbers(result) == list(range(151))
        assert "Last week" not in result
        assert re.findall(r"\[(\d)\] #general", result)[:2] == ["1", "2"]  # the sitting, and the thread
    assert shown(platform, lounge)[-1] == "Done."


async def test_summarise_this_thread_gets_all_its_replies(stage, platform, ann, bob, general):
    thread = await platform.thread(await talk(stage, general, ann, "The opening", days_ago=4))
    await count(stage, thread, bob, 130)
    await talk(stage, general, bob, "Outside the thread", days_ago=1)
    await stage.start()
    result = await called(stage, thread, ann, "read_channel")
    assert numbers(result) == list(range(130))
    assert ("The opening" in result, "Outside" in result) == (True, False)


async def test_past_its_budget_the_newest_part_is_given_and_both_are_told(
    stage, platform, ann, bob, general, lounge
):
    await count(stage, general, bob, 40, wordy("Item {}"))
    await start(stage, general, memory={"read_tokens": 1000})
    for room in (lounge, general):
        result = await called(stage, room, ann, "read_channel", where="general")
        given = numbers(result)
        assert given == list(range(40 - len(given), 40))
        assert 5 < len(given) < 15
        for told in (result, shown(platform, room)[-1]):
            assert "too much in #general, so I left out what is older than" in told


async def test_a_link_stands_for_its_thread_or_the_talk_around_it(stage, platform, ann, bob, general, lounge):
    root = await talk(stage, general, bob, "Item 1", days_ago=9)
    await talk(stage, await platform.thread(root), bob, "Item 2", days_ago=8)
    alone = await talk(stage, general, bob, "Item 3", days_ago=5)
    await talk(stage, general, bob, "Item 4", days_ago=4.99)
    await talk(stage, general, bob, "Item 5", days_ago=2)
    await start(stage, general)
    for room in (lounge, general):
        for post, expected in ((root, [1, 2]), (alone, [3, 4])):
            result = await called(stage, room, ann, "read_channel", where=address_of(platform, post))
            assert numbers(result) == expected


async def test_what_may_not_be_read_looks_like_what_does_not_exist(stage, platform, ann, bob, lounge):
    board = await platform.channel("board", private=True)
    post = await talk(stage, board, bob, "We are selling up", days_ago=2)
    await start(stage, board)
    wheres = ("board", board.id, address_of(platform, post), "nowhere")
    [result] = {await called(stage, lounge, ann, "read_channel", where=where) for where in wheres}
    assert UNREADABLE in result


@on_discord
async def test_a_link_whose_last_id_is_a_hidden_place_is_refused(stage, platform, ann, bob, general):
    board = await platform.channel("board", private=True)
    aside = await platform.private_thread(general, bob)
    mine, theirs = platform.dm(ann), platform.dm(bob)
    for room in (board, aside, theirs):
        for text in ("We are selling up", "Tell nobody"):
            await talk(stage, room, bob, text, days_ago=0)
    await stage.start()
    guild = platform.space.partition(":")[2]
    for room, path in [
        (general, f"{guild}/{general.id}/{board.id}"),
        (general, f"{guild}/{general.id}/{aside.id}"),
        (mine, f"@me/{mine.id}/{theirs.id}"),
    ]:
        result = await called(stage, room, ann, "read_channel", where=f"https://discord.com/channels/{path}")
        assert UNREADABLE in result


async def test_reading_stores_nothing_and_leaves_out_what_the_archive_would(
    stage, platform, ann, bob, general
):
    eve, shy = platform.person("Eve"), platform.person("Shy")
    for person, text in [(bob, "honeybees"), (eve, "cider"), (shy, "chess"), (platform.me, "boathouse")]:
        await talk(stage, general, person, f"About {text}", days_ago=2)
    await stage.start(access={"deny": {"people": [eve.key]}}, conversation={"context_messages": 0})
    await stage.ask(platform.dm(shy), shy, "!memory off")
    result = await called(stage, general, ann, "read_channel")
    assert re.findall(r"About (\w+)", result) == ["honeybees"]
    await stage.stop()
    assert traces(stage, "honeybees") == []


async def test_an_empty_range_and_a_missing_permission_are_said(stage, platform, ann, general):
    await stage.start()
    assert "Nothing was said" in await called(stage, general, ann, "read_channel", until="2020-01-01")
    await platform.hide_history(general)
    assert "I could not read it." in await called(stage, general, ann, "read_channel")
