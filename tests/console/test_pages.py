"""What each page shows and does."""

import asyncio
import html
import json
import re

import pytest

from bot.background import poll_while
from tests.console.community import populate
from tests.scenarios.archiving import records
from tests.scenarios.backstage import import_into, traces
from tests.scenarios.props import on_discord, on_slack
from tests.servers.discord import world
from tests.servers.platform import Room


def holds(page, *parts):
    return [part for part in parts if part not in html.unescape(page)] == []


async def everything(console, *starts):
    """The text of every page and download that links lead to."""
    seen, waiting = {}, list(starts)
    while waiting:
        if (path := waiting.pop()) not in seen:
            seen[path] = await console.request("GET", path)
            assert console.response.status == 200, path
            waiting += map(html.unescape, re.findall(r'href="/console/([^"]*)"', seen[path]))
    return "\n".join(seen.values())


@pytest.mark.slow
async def test_each_page_shows_its_part(stage, console, ann, bob, general, lounge):
    await populate(stage, ann, bob, general, lounge)
    await console.sign_in()
    assert holds(
        await console.get(""), "connected", "loopback", "Nothing is waiting", "HTTP 503", "<rect", "Cost"
    )
    listed = await console.get("threads", q="#LOUN")
    assert ("#lounge" in listed, "#general" in listed) == (True, False)
    thread = await console.get(f"threads/{lounge.thread_id}")
    assert holds(
        thread, "What is the pricing?", "current_time", "#general, ", "staff.md › Pricing", "Fact 1 (hidden)"
    )
    checkpoint = re.search(r'href="/console/([^"]*/checkpoints/[^"]*)"', thread)[1]
    assert "What is the pricing?" in await console.get(checkpoint)
    assert holds(
        await console.get("search", q="pricing", **{"in": lounge.thread_id}), "29 euros", "treasurer's"
    )
    assert "29 euros" in await console.get("search", q="pricing", **{"in": "DM with Ann"})
    assert holds(
        await console.get("sources"),
        "1 document",
        "broken.pdf",
        "#general",
        "1 message",
        "I have read its past",
    )
    for by, name in (("day", "In all"), ("person", "Ann"), ("place", "#lounge"), ("model", "loopback")):
        assert name in await console.get("usage", by=by)
    assert (
        ann.key in await console.get("people", q="an"),
        bob.key in await console.get("people", q="an"),
    ) == (True, False)


@pytest.mark.slow
@pytest.mark.parametrize("allowed", [False, True])
async def test_dms_and_facts_show_only_if_the_setting_allows_it(
    stage, platform, console, ann, bob, general, lounge, allowed
):
    await populate(stage, ann, bob, general, lounge, console={"show_private": allowed})
    dm = platform.dm(ann)
    await stage.ask(dm, ann, "!persona Speak like a pirate")
    if platform.name == "slack":
        await stage.ask(await platform.thread(dm.posts[0]), ann, "It is worse with asthma")
        await stage.ask(platform.group_dm(), ann, "Between us, asthma")
    await console.sign_in()
    shown = await everything(
        console,
        "",
        f"search?q=have&in={dm.thread_id}&as={ann.key}",
        f"search?q=Ann&in={dm.thread_id}&as={ann.key}",
    )
    assert "Water the beans" in shown
    assert [word in shown for word in ("asthma", "vegan", "pills", "pirate")] == [allowed] * 4


@pytest.mark.slow
async def test_people_are_blocked_exported_and_erased(stage, platform, console, ann, bob, general, lounge):
    await populate(stage, ann, bob, general, lounge)
    await console.sign_in()
    person = f"people/{ann.key}"
    assert "They are blocked there" in await console.post(f"{person}/block", space=platform.space)
    assert await stage.ask(lounge, ann, "Hello") == ""
    await console.post(f"{person}/unblock", space=platform.space)
    assert await stage.ask(lounge, ann, "Hello") == "Re: Hello"
    assert "Water the beans" not in await console.post(f"{person}/cancel/1")
    assert "What is the pricing?" in [
        one["text"] for one in json.loads(await console.get(f"{person}/export"))["messages"]
    ]
    assert "They are erased" in await console.post(f"{person}/erase")
    assert traces(stage, "asthma", "vegan", "pills", "students") == ["students"]


@on_slack
async def test_sources_counts_the_public_channels_that_are_not_covered(stage, platform, console, general):
    async def is_uncounted():
        return "Slack: 2 public channels are not covered" not in await console.get("sources")

    for name in ("sales", "support"):
        await platform.create_channel(name)
    await stage.start(places={"slack": {"archive": True}})
    await console.sign_in()
    await asyncio.wait_for(poll_while(is_uncounted), 20)
    assert "#sales, #support" in await console.get("sources")


@on_discord
async def test_a_forums_posts_add_up_under_the_forum(stage, platform, console, ann):
    forum = await platform.channel("help", kind=world.FORUM)
    await stage.start()
    for title in ("No sound", "No picture"):
        await stage.ask((await platform.forum_post(forum, ann, title, "Help")).room, ann, "Any idea?")
    await console.sign_in()
    total = sum(row.input_tokens for row in stage.usage())
    page = await console.get("usage", by="place")
    assert (page.count("#help"), page.count(f">{total:,}<"), "No sound" in page) == (1, 2, False)
    assert "#help › No sound" in await console.get("threads", q="help")


@on_discord
async def test_lists_are_paged_and_an_id_may_hold_any_character(stage, console):
    odd = Room("", "terminal:a/b c?{#}%", "")
    await import_into(stage, odd, records(*(f"Message {number}." for number in range(100)), days_ago=9))
    for number in range(30):
        stage.add_thread(f"terminal:t{number}")
    await stage.start()
    await console.sign_in()
    first, second = await console.get("threads"), await console.get("threads", page=2)
    assert [page.count('href="/console/threads/') for page in (first, second)] == [25, 6]
    shown, link = [], re.search(r'href="/console/(threads/terminal:a[^"]*)"', first)
    while link:
        page = await console.request("GET", link[1])
        shown = re.findall(r"Message (\d+)\.", page) + shown
        link = re.search(r'rel="prev" href="/console/([^"]*)"', page)
    assert list(map(int, shown)) == list(range(100))


@on_discord
async def test_empty_pages_help_and_bad_addresses_are_explained(stage, console):
    await stage.start()
    await console.sign_in()
    assert holds(
        await everything(console, ""),
        "No threads yet",
        "!archive on",
        "No tokens were used",
        "Nobody has used",
    )
    for path, status, words in (
        ("threads/nothing", 404, "no such thread"),
        ("people/Ann", 404, "looks like discord:12"),
        ("threads?page=x", 400, "whole number"),
        ("usage?by=colour", 400, "by day, person"),
        ("search?q=x&in=general", 200, "no place called"),
        ("threads?q=%00%25", 200, "No thread has that"),
    ):
        assert words in await console.request("GET", path)
        assert console.response.status == status
