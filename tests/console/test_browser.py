"""The console in Chromium. With SCREENSHOTS set to a folder, a picture of each page is left there."""

import os
from pathlib import Path

from tests.console.community import populate
from tests.console.conftest import PASSWORD
from tests.scenarios.props import on_discord

pytestmark = on_discord

MARKUP = "<script>document.title='run'</script><img src=x><b id=planted>bold</b> {{ 7 * 7 }}"
SCREENS = {
    "desk": ({"width": 1100, "height": 700}, "light"),
    "phone": ({"width": 360, "height": 700}, "dark"),
}


async def signed_in(browser, port, complaints):
    page = await browser.new_page()
    page.on("console", lambda message: complaints.append(message.text))
    page.on("request", lambda request: f":{port}/" in request.url or complaints.append(request.url))
    await page.goto(f"http://127.0.0.1:{port}/console")
    await page.get_by_label("Password").fill(PASSWORD)
    await page.keyboard.press("Enter")
    await page.get_by_role("heading", name="Overview").wait_for()
    return page


async def test_every_page_fits_its_screen_loads_only_from_here_and_shows_text_as_text(
    stage, platform, browser, port, ann, bob, general, lounge
):
    await populate(stage, ann, bob, general, lounge)
    await stage.ask(lounge, platform.person("<b id=planted>Eve</b>"), f"{MARKUP} {'x' * 200}")
    page = await signed_in(browser, port, complaints := [])
    thread, person = f"threads/{lounge.thread_id}", f"people/{ann.key}"
    await page.goto(f"http://127.0.0.1:{port}/console/{thread}")
    assert MARKUP in await page.inner_text("main")
    checkpoint = await page.locator("a[href*=checkpoints]").first.get_attribute("href")
    paths = {name: name for name in ("threads", "questions", "sources", "people", "login")} | {
        "overview": "",
        "thread": thread,
        "checkpoint": checkpoint.removeprefix("/console/"),
        "forget": f"{thread}/forget",
        "search": f"search?q=pricing+bold&in={lounge.thread_id}",
        "usage": "usage?by=person",
        "person": person,
        "erase": f"{person}/erase",
    }
    for name, path in paths.items():
        await page.goto(f"http://127.0.0.1:{port}/console/{path}")
        assert await page.locator("#planted, script").count() == 0, name
        backgrounds = set()
        for screen, (size, scheme) in SCREENS.items():
            await page.set_viewport_size(size)
            await page.emulate_media(color_scheme=scheme)
            assert await page.evaluate("document.documentElement.scrollWidth") <= size["width"], (
                name,
                screen,
            )
            backgrounds.add(await page.evaluate("getComputedStyle(document.body).backgroundColor"))
            if folder := os.environ.get("SCREENSHOTS"):
                await page.screenshot(path=Path(folder, f"{screen}-{name}.png"), full_page=True)
        assert len(backgrounds) == 2
    assert complaints == []


async def test_a_thread_is_found_and_forgotten_by_keyboard_after_a_confirmation(
    stage, browser, port, ann, general
):
    async def choose(words):
        for _ in range(30):
            await page.keyboard.press("Tab")
            if await page.evaluate("document.activeElement.innerText") == words:
                async with page.expect_navigation():
                    return await page.keyboard.press("Enter")
        raise AssertionError(f"Tab does not reach {words!r}")

    await stage.start()
    await stage.ask(general, ann, "I keep honeybees")
    page = await signed_in(browser, port, [])
    for words in ("Threads", "#general", "Forget…"):
        await choose(words)
    assert stage.messages()
    await choose("Forget it for good")
    assert "It is forgotten." in await page.inner_text("main")
    assert not stage.messages()
