"""An operator's jobs, in Chromium on a phone's screen."""

import os
import re
from pathlib import Path

import pytest

from bot.operations.activity import days_ago
from tests.bot.cli.shell import Shell
from tests.console.conftest import PASSWORD
from tests.scenarios.archiving import start, talk
from tests.scenarios.props import on_discord
from tests.servers.model import Fail
from tests.servers.platform import until

pytestmark = on_discord

PHONE = {"width": 360, "height": 640}
RED, AMBER, GREEN = "rgb(179, 38, 30)", "rgb(138, 83, 0)", "rgb(23, 112, 63)"


class Phone:
    def __init__(self, page, port):
        self.page, self.port = page, port

    async def open(self, path):
        await self.page.goto(f"http://127.0.0.1:{self.port}/console/{path}")
        return await self.page.inner_text("main")

    async def tap(self, words):
        async with self.page.expect_navigation():
            await self.page.locator("main :is(a, button)", has_text=words).first.click()
        return await self.page.inner_text("main")

    async def sign_in(self, path=""):
        await self.open(path)
        await self.page.get_by_label("Password").fill(PASSWORD)
        return await self.tap("Sign in")

    async def health(self):
        """The colour and the words of the overview's verdict, which must be whole on the first screen."""
        await self.open("")
        verdict = self.page.get_by_label("Health")
        box = await verdict.bounding_box()
        assert box["y"] + box["height"] <= PHONE["height"]
        return await verdict.evaluate("one => getComputedStyle(one).color"), await verdict.inner_text()

    async def screenshot(self, name):
        if folder := os.environ.get("SCREENSHOTS"):
            await self.page.screenshot(path=Path(folder, f"phone-{name}.png"))


@pytest.fixture
async def phone(browser, port):
    return Phone(await browser.new_page(viewport=PHONE), port)


async def test_a_refused_key_is_red_on_the_first_screen_and_each_failure_leads_to_its_question(
    stage, platform, model, phone, ann, bob, general
):
    await stage.start()
    await stage.ask(general, ann, "Hello")
    await phone.sign_in()
    assert (await phone.health())[0] == GREEN
    for number in range(12):
        model.will(Fail(401))
        await stage.ask(
            platform.dm(ann) if number == 5 else general, bob if number != 5 else ann, f"Why {number}?"
        )
    colour, words = await phone.health()
    await phone.screenshot("failing")
    assert colour == RED
    assert re.search("last 12 turns failed.*refused the key.*threadkeep doctor", words)
    assert "Why 5?" not in await phone.page.content()  # it was asked in a DM

    await phone.tap("Bob asked: Why 7?")
    assert re.search(r"Why 7\?\s+A turn failed here.*refused the key", await phone.page.inner_text(":target"))
    await stage.ask(general, ann, "And now?")
    assert (await phone.health())[0] == AMBER


async def test_a_console_in_an_empty_folder_gives_the_next_step_and_erases_from_the_real_database(
    stage, phone, ann, general
):
    with Shell(stage).terminal("console", **dict.fromkeys(stage.env, "")) as terminal:
        found = await until(lambda: re.search(r"127.0.0.1:(\d+)/console/(\S+)\s", terminal.screen), 60)
        phone.port, link = found.groups()
        await phone.open(link)
        assert re.search("No platform is set up.*threadkeep init", (await phone.health())[1])
        for path in ("threads", "questions", "search", "sources", "usage", "people"):
            assert "threadkeep init" in await phone.open(path), path

        await stage.start()
        await stage.ask(general, ann, "I keep honeybees")
        assert "#general" in await phone.open("threads")
        await phone.open("people/discord:12/erase")
        assert "Nothing was kept about them" in await phone.tap("for good")
        await phone.open(f"people/{ann.key}/erase")
        assert "They are erased" in await phone.tap("for good")
        assert not stage.messages()
        terminal.interrupt()
        assert await terminal.status() == 0


async def test_an_export_from_a_folder_without_a_database_says_so(stage):
    assert "no database here" in (await Shell(stage)("users", "export", "discord:12")).err


async def test_forgetting_and_deleting_ask_first_and_a_forgotten_thread_leaves_the_list(
    stage, phone, ann, boss, general, lounge
):
    await stage.start()
    await stage.ask(lounge, boss, "!verify Refunds take five days")
    await stage.ask(general, boss, "!verify Hives cost ten euros")
    await stage.ask(general, ann, "I keep honeybees")
    assert "What stays: people's facts" in await phone.sign_in(f"threads/{general.thread_id}/forget")
    listed = await phone.tap("for good")
    assert ("#lounge" in listed, "#general" in listed) == (True, False)
    await stage.ask(general, ann, "I am back")
    assert "#general" in await phone.open("threads")

    assert "Hives" not in await phone.open("questions")
    assert "cannot be undone" in await phone.tap("Delete…")
    assert "Refunds" in await phone.tap("Keep it")
    await phone.tap("Delete…")
    assert "Refunds" not in await phone.tap("for good")


async def test_a_forgotten_channel_takes_its_archived_threads_off_the_list(
    stage, platform, phone, ann, general
):
    await start(stage, general)
    archived, asked = [
        await platform.thread(await talk(stage, general, ann, words)) for words in ("Bees", "Hens")
    ]
    await talk(stage, archived, ann, "They swarm")
    await stage.ask(asked, ann, "Do they lay?")
    await until(lambda: stage.messages(text="They swarm"))
    await phone.sign_in("threads")
    listed = phone.page.locator("main li a")
    assert await listed.count() == 3
    await phone.open(f"threads/{general.thread_id}/forget")
    await phone.tap("for good")
    assert await listed.count() == 1
    assert (await listed.get_attribute("href")).endswith(asked.thread_id)  # its conversation stays


async def test_usage_fits_nine_digits_sorts_by_cost_and_a_page_past_the_last_is_the_last(stage, phone):
    await stage.start(model={"price": {"input": 1, "output": 900}})
    for number in range(30):  # those with fewer tokens cost more
        stage.add_thread(thread := f"terminal:channel-{number:02}")
        tokens = {"input_tokens": 999_999_999 - 2 * number * 10**6, "output_tokens": 10**8 + number * 10**6}
        stage.add_usage(days_ago(0), "terminal:Ann", thread, "loopback", **tokens)
    assert "channel-29" not in await phone.sign_in("usage?by=place")
    assert "channel-29" in await phone.tap("Cost")
    await phone.screenshot("usage-by-cost")
    assert "channel-29" in await phone.page.locator("td").first.inner_text()
    assert await phone.page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    heights = await phone.page.locator("td").evaluate_all("all => all.map(one => one.offsetHeight)")
    assert max(heights) < 40  # one line each

    assert "channel-00" in await phone.open("usage?by=place&sort=cost&page=99")
    for path, last in (("threads", 2), ("people", 1), ("questions", 1), ("sources", 1)):
        await phone.open(f"{path}?page=999999999999999")
        assert phone.page.url.endswith(f"{path}?page={last}")
