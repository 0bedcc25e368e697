"""Who gets in, and what another site cannot do."""

import re

import pytest

from bot.errors import SetupError
from tests.bot.cli.shell import Shell
from tests.console.conftest import PASSWORD, Client
from tests.scenarios.props import on_discord
from tests.servers.platform import until

pytestmark = on_discord


async def test_every_page_and_action_needs_the_password_but_the_health_checks_do_not(
    stage, console, ann, general
):
    await stage.start()
    await stage.ask(general, ann, "I keep honeybees")
    thread, person = f"threads/{general.thread_id}", f"people/{ann.key}"
    for path in (
        "",
        "threads",
        thread,
        "search",
        "questions",
        "sources",
        "usage",
        "people",
        person,
        f"{person}/export",
        "nowhere",
    ):
        assert "Sign in" in await console.get(path)
    for path in (f"{thread}/forget", f"{person}/erase", f"{person}/block"):
        assert "Sign in" in await console.post(path)
    assert stage.messages()
    assert "default-src 'none'" in console.response.headers["Content-Security-Policy"]
    for path in ("healthz", "readyz", "metrics"):
        async with console.session.get(f"{console.url}/{path}", allow_redirects=False) as response:
            assert response.status == 200


async def test_an_action_needs_its_forms_token_and_this_site(stage, console, ann, general):
    await stage.start()
    await stage.ask(general, ann, "I keep honeybees")
    await console.sign_in()
    forget = f"threads/{general.thread_id}/forget"
    for token, site in (
        ("", "same-origin"),
        ("wröng", "same-origin"),
        (console.token, "cross-site"),
        (console.token, "same-site"),
    ):
        await console.request("POST", forget, data={"token": token}, headers={"Sec-Fetch-Site": site})
        assert console.response.status == 403
    assert "for good" in await console.get(forget)
    assert stage.messages()


async def test_wrong_guesses_are_limited(stage, console):
    await stage.start()
    for guess in ("", "a", "b", "ü", "d"):
        assert "not the password" in await console.post("login", password=guess)
    assert "too many" in await console.post("login", password=PASSWORD)
    assert "Sign in" in await console.get("")


async def test_signing_out_ends_a_copied_cookie_too(stage, console):
    await stage.start()
    await console.sign_in()
    [cookie] = console.session.cookie_jar
    assert (cookie["httponly"], cookie["samesite"]) == (True, "Lax")
    await console.post("logout")
    assert "Sign in" in await console.request("GET", "", cookies={cookie.key: cookie.value})


async def test_a_short_password_is_refused_and_without_one_there_is_no_console(stage, console):
    stage.env["CONSOLE_PASSWORD"] = "short"
    with pytest.raises(SetupError, match="at least 12 characters"):
        await stage.start()
    assert "too short" in (await Shell(stage)("doctor")).out
    stage.env["CONSOLE_PASSWORD"] = ""
    await stage.start()
    await console.request("GET", "")
    assert console.response.status == 404


@pytest.mark.slow
async def test_the_command_needs_no_bot_or_model_and_its_link_works_once(stage, console, ann, general):
    await stage.start()
    await stage.ask(general, ann, "I keep honeybees")
    await stage.stop()
    stage.configure(model={"base_url": None})
    with Shell(stage).terminal("console", CONSOLE_PASSWORD="") as terminal:
        port, link = (
            await until(lambda: re.search(r"127.0.0.1:(\d+)/console/(\S+)\s", terminal.screen), 60)
        ).groups()
        alone = Client(console.session, port)
        assert "Start <code>threadkeep console" in await alone.get("")
        assert "Overview" in await alone.request("GET", link)
        assert "honeybees" in await alone.get("search", q="honeybees", **{"in": general.thread_id})
        assert "It is forgotten" in await alone.post(f"threads/{general.thread_id}/forget")
        assert not stage.messages()
        await alone.post("logout")
        assert "used already" in await alone.request("GET", link)
        terminal.interrupt()
        assert await terminal.status() == 0
