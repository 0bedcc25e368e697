"""Places and people by name, an answer's sources and the gate's reasons, as Chromium shows them."""

import json
from itertools import product

import pytest

from tests.console.test_browser import signed_in
from tests.scenarios.archiving import start, talk
from tests.scenarios.backstage import operator
from tests.scenarios.props import on_discord
from tests.servers.model import Call

CROPS = "Kale Peas Leeks Figs Oats Plums Beets Hops Rye Mint Sage Corn"
CLOSED = "Left out. Not everyone who would read the answer can read it.\n"


class Operator:
    """Someone at the browser. Each step returns the text of the page that it leads to."""

    def __init__(self, browser, port):
        self.browser, self.port, self.page = browser, port, None

    async def open(self, path):
        self.page = self.page or await signed_in(self.browser, self.port, [])
        await self.page.goto(f"http://127.0.0.1:{self.port}/console/{path}")
        return await self.page.inner_text("main")

    async def click(self, words, role="link"):
        async with self.page.expect_navigation():
            await self.page.locator("main").get_by_role(role, name=words).click()
        return await self.page.inner_text("main")

    async def search(self, question, place="", person=""):
        await self.open("search")
        for label, text in (("Question", question), ("In the place", place), ("As the person", person)):
            await self.page.get_by_label(label).fill(text)
        return await self.click("Search", "button")


@pytest.fixture
def you(browser, port):
    return Operator(browser, port)


async def test_a_search_is_made_by_name_and_says_why_a_channel_is_left_out(
    stage, platform, you, ann, bob, general, lounge
):
    secret, server = await platform.channel("secret", private=True), {"discord": "Loopback", "slack": "Home"}
    await talk(stage, general, bob, "The pricing is 29 euros", days_ago=3)
    await start(stage, general, secret)
    await stage.ask(lounge, ann, "Hello")
    shown = await you.search("pricing", "#general", "bob")
    assert "29 euros" in shown
    assert f"{CLOSED}#secret {platform.name.title()} · {server[platform.name]}" in shown
    assert "Left out. It is not archived.\n#lounge" in shown
    assert await you.click("Search", "button") == shown  # the form now holds their whole names
    assert "29 euros" in await you.search("pricing", person="Bob")  # who has no DM yet
    await stage.ask(platform.dm(bob), bob, "Hello")
    assert "29 euros" in await you.search("pricing", "DM with Bob")
    refused = await you.search("pricing", "DM with Bob", "Ann")
    assert ("That DM is someone else's, so Ann" in refused, "29 euros" in refused) == (True, False)
    assert "no place called “#nowhere”" in await you.search("pricing", "#nowhere")
    assert "no place that the bot can see" in await you.search("pricing", f"{platform.space}:404")
    assert "nobody called “Zoe”" in await you.search("pricing", "lounge", "Zoe")


@on_discord
async def test_a_search_says_that_discord_is_down(stage, platform, you, bob, general):
    await talk(stage, general, bob, "The pricing is 29 euros", days_ago=3)
    await start(stage, general)
    for kind in ("channel", "member"):
        platform.fail(kind, 503, times=50)
    shown = await you.search("pricing", person="Bob")
    assert "Discord cannot be reached" in shown
    assert "Left out. The platform did not say who can read it.\n#general" in shown
    assert "Nothing that can be shown" not in shown
    assert "Discord cannot be reached" in await you.search("pricing", "#general")


@on_discord
async def test_an_answer_shows_its_numbered_sources_and_leads_to_the_gates_reasons(
    stage, platform, you, ann, bob, general, lounge
):
    secret = await platform.channel("secret", private=True)
    for days, (crop, subject) in enumerate(product(CROPS.split(), ("pricing", "refund")), 3):
        await talk(stage, general, bob, f"{crop} {subject}", days_ago=days)
    await start(stage, general, secret)
    stage.model.will(Call("search_history", {"query": "refund"}), "See [1].")  # recall alone gives too few
    await stage.ask(lounge, ann, "What is the pricing?")
    given = stage.model.requests[-2].last + stage.model.requests[-1].results[0]
    assert "[24] #general" in given
    await you.open(f"threads/{lounge.thread_id}")
    await you.page.get_by_text("What it was given: 24 sources, 1 cited").click()
    for number, shown in enumerate(await you.page.locator("details li").all_inner_texts(), 1):
        heading, text = shown.split("\n", 1)
        assert (heading.startswith(f"[{number}] #general"), "Cited" in heading) == (True, number == 1)
        assert ("pricing" if number <= 12 else "refund") in text
        assert text.strip() in given.partition(f"[{number}] #general")[2].partition(f"[{number + 1}] #")[0]
    assert number == 24
    assert f"{CLOSED}#secret" in await you.click("Why was a channel not used?")


@on_discord
async def test_namesakes_are_told_apart_and_everyone_is_found(stage, platform, you, bob, general, lounge):
    eve, other_bob = platform.person("Eve"), platform.person("Bob")
    twin, abroad = await platform.channel("lounge"), platform.add_guild("Abroad")
    await talk(stage, general, eve, "The pricing is 29 euros", days_ago=3)
    await start(stage, general)
    for room, person in ((lounge, bob), (twin, other_bob), (platform.dm(bob), bob)):
        await stage.ask(room, person, "Hello")
    await stage.ask(await platform.channel("general", guild=abroad), abroad.owner, "Hello")
    listed = await you.open("threads")
    for name in ("#general Discord · Loopback\n", "#general Discord · Abroad\n", f"…{twin.id[-6:]}\n"):
        assert name in listed
    found = await you.open("threads?q=Bob")
    assert ("DM with Bob" in found, "#general" in found) == (True, False)
    assert "Eve Discord · Loopback" in await you.open("people?q=eve")
    assert "Which “#general” do you mean?" in await you.search("pricing", "#general", "Bob")
    assert "Which “Bob” do you mean?" in await you.click("#general (Discord · Loopback)")
    assert "29 euros" in await you.click(other_bob.id[-6:])
    headings = {(await you.open(f"people/{one.key}/erase")).splitlines()[0] for one in (bob, other_bob)}
    assert headings == {f"Erase Bob (Discord · Loopback · …{one.id[-6:]})?" for one in (bob, other_bob)}


@on_discord
async def test_a_message_counts_once_and_a_block_shows_by_name(stage, you, ann, general):
    await start(stage, general)
    await stage.ask(general, ann, "Hello")
    assert len(stage.messages(person=ann.key)) == 3  # the question, its answer, and the archive's copy
    assert "2 messages" in await you.open(f"people/{ann.key}")
    assert "Blocked" not in await you.open("people")
    await you.click("Ann")
    assert "Blocked in Discord · Loopback" in await you.click("Block", "button")
    assert "Blocked" in await you.open("people")


async def test_a_pause_names_its_server(stage, platform, you, boss, general):
    await stage.start()
    await stage.ask(general, boss, "!pause")
    server = {"discord": "Discord · Loopback", "slack": "Slack · Home"}[platform.name]
    assert f"The bot is paused in {server}." in await you.open("")


@on_discord
async def test_the_usage_command_adds_threads_up_except_in_json(stage, platform, ann, general):
    await stage.start()
    thread = await platform.thread(await talk(stage, general, ann, "Bees"))
    for room in (general, thread):
        await stage.ask(room, ann, "Hello")
    table = await operator(stage, "usage", "--by", "place")
    [row] = [line for line in table.splitlines() if "discord:" in line]
    assert "#general (Discord · Loopback)" in row
    assert f"{sum(one.input_tokens for one in stage.usage()):,}" in row
    rows = json.loads(await operator(stage, "usage", "--by", "place", "--json"))["place"]
    assert {one["place"] for one in rows} == {general.thread_id, thread.thread_id}
