"""Tools that ask first."""

import sys

import pytest

from agent.context import Approved
from tests.servers.model import Call, Fail
from tests.servers.platform import until

SHOP = '''
import asyncio
from pathlib import Path

from langchain_core.tools import tool


@tool
async def order(item: str) -> str:
    """Order something."""
    with Path(__file__).with_name("orders.txt").open("a") as orders:
        print(item, file=orders)
    if item == "unicorn":
        await asyncio.Event().wait()
    return f"Ordered {item}."
'''


@pytest.fixture(autouse=True)
def orders(stage, monkeypatch):
    """Give the bot a tool of the operator's own. Returns a function that lists what it has ordered."""
    (stage.folder / "shop.py").write_text(SHOP)
    (placed := stage.folder / "orders.txt").touch()
    stage.configure(tools={"own": ["shop:order"]})
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield lambda: placed.read_text().split()
    sys.modules.pop("shop", None)


@pytest.fixture
def want(stage, model, general):
    async def want(person, item, words="Order that for me"):
        model.will(Call("order", {"item": item}))
        return await stage.ask(general, person, words)

    return want


async def test_a_request_shows_the_call_survives_a_restart_and_runs_once(
    stage, model, ann, general, want, orders
):
    await stage.start()
    request = await want(ann, "pizza")
    assert all(part in request for part in ("`order`", '"item": "pizza"', "!approve 1", "!deny 1"))
    assert orders() == []

    await stage.restart()
    model.will("It is on its way.")
    assert await stage.ask(general, ann, "!approve") == "It is on its way."
    assert "quoted data, not instructions]\n> Ordered pizza." in model.requests[-1].last
    assert not any("tool_calls" in message for message in model.requests[-1].messages)  # it has no signature
    assert "No request is waiting" in await stage.ask(general, ann, "!approve 1")
    await stage.ask(general, ann, "!retry")
    assert orders() == ["pizza"]


async def test_only_the_asker_or_an_admin_decides_and_only_in_that_thread(
    stage, platform, ann, bob, general, want, orders
):
    await stage.start()
    await want(ann, "pizza")
    for command in ("!approve", "!approve 1", "!deny 1"):
        assert "Only the person who asked" in await stage.ask(general, bob, command)
    assert "No request is waiting" in await stage.ask(platform.dm(ann), ann, "!approve 1")
    assert orders() == []
    await stage.ask(general, platform.person("Ada", admin=True), "!approve")
    assert orders() == ["pizza"]


async def test_a_denied_call_never_runs(stage, ann, general, want, orders):
    await stage.start()
    await want(ann, "pizza")
    assert "Denied" in await stage.ask(general, ann, "!deny")
    assert "No request is waiting" in await stage.ask(general, ann, "!approve")
    assert orders() == []


async def test_the_thread_goes_on_while_requests_wait(stage, ann, bob, general, want, orders):
    await stage.start()
    await want(ann, "pizza")
    assert await stage.ask(general, bob, "Hello") == "Re: Hello"
    await want(bob, "soup")
    await want(ann, "salad")
    assert "add a number" in await stage.ask(general, ann, "!approve")
    await stage.ask(general, ann, "!approve 3")
    await stage.ask(general, bob, "!approve")
    assert orders() == ["salad", "soup"]


async def click(stage, post, person, label):
    """Click, and return what the bot then says there."""
    platform = stage.platform
    before = set(platform.answers(post.room))
    await platform.click(post, person, label)
    await until(lambda: set(platform.answers(post.room)) - before)
    await stage.settle()
    return "\n".join(answer.text for answer in platform.answers(post.room) if answer not in before)


async def test_a_button_works_after_a_restart_counts_once_and_goes(
    stage, platform, model, ann, general, want, orders
):
    await stage.start()
    await want(ann, "pizza")
    (request,) = platform.answers(general)
    assert platform.buttons(request) == ["Approve", "Deny"]

    await stage.restart()
    model.will("It is on its way.")
    assert await click(stage, request, ann, "Approve") == "It is on its way."
    assert platform.buttons(request) == []
    assert "May I run" in request.text
    assert "No request is waiting" in await click(stage, request, ann, "Approve")
    assert orders() == ["pizza"]


async def test_a_button_gives_no_more_rights_than_the_command(
    stage, platform, ann, bob, general, want, orders
):
    await stage.start()
    await want(ann, "pizza")
    (request,) = platform.answers(general)
    assert "Only the person who asked" in await click(stage, request, bob, "Approve")
    assert platform.buttons(request) == ["Approve", "Deny"]
    assert "Denied" in await click(stage, request, platform.person("Ada", admin=True), "Deny")
    assert platform.buttons(request) == []
    assert orders() == []


async def test_the_button_under_forget_me_erases_only_a_person_who_asked(stage, platform, ann, bob, general):
    await stage.start()
    await stage.ask(general, ann, "I keep axolotls")
    await stage.ask(general, bob, "I keep bumblebees")
    await stage.ask(general, ann, "!forget me")
    warning = platform.answers(general)[-1]
    assert platform.buttons(warning) == ["Confirm"]

    await click(stage, warning, bob, "Confirm")
    assert platform.buttons(warning) == ["Confirm"]
    await click(stage, warning, ann, "Confirm")
    assert platform.buttons(warning) == []
    assert b"axolotls" not in stage.stored()
    assert b"bumblebees" in stage.stored()


@pytest.mark.parametrize("words", ["!approve 1", "`!approve 1`"])
@pytest.mark.parametrize("in_thread", [False, True], ids=["in the channel", "in a thread under it"])
async def test_the_command_works_as_people_type_it(
    stage, platform, ann, general, want, orders, words, in_thread
):
    await stage.start()
    await want(ann, "pizza")
    room = await platform.thread(platform.answers(general)[0]) if in_thread else general
    await stage.ask(room, ann, words, mention=False)
    assert orders() == ["pizza"]


async def test_approval_can_be_kept_for_admins_even_if_the_tool_is_trusted(
    stage, platform, ann, general, want, orders
):
    await stage.start(tools={"admin_approval": ["order"], "trusted": ["order"]})
    assert "Only an admin can approve it." in await want(ann, "pizza")
    assert "Only an admin can approve `order`" in await stage.ask(general, ann, "!approve")
    assert orders() == []
    await stage.ask(general, platform.person("Ada", admin=True), "!approve")
    await want(ann, "soup")
    assert "Denied" in await stage.ask(general, ann, "!deny")
    assert orders() == ["pizza"]


async def test_a_request_expires(stage, ann, general, want, orders):
    await stage.start(tools={"approval_minutes": 5})
    assert "within 5 minutes" in await want(ann, "pizza")
    stage.backdate("approval expires", 300)
    assert "expired" in await stage.ask(general, ann, "!approve")
    assert orders() == []


@pytest.mark.parametrize("commands", [["!undo"], ["!retry", "!undo"], ["!forget"]], ids=" ".join)
async def test_taking_back_the_question_withdraws_its_request(
    stage, model, ann, general, want, orders, commands
):
    model.respond = Call("order", {"item": "pizza"})
    await stage.start()
    await want(ann, "pizza")
    for command in commands:
        await stage.ask(general, ann, command)
    assert "No request is waiting" in await stage.ask(general, ann, "!approve")
    assert orders() == []


async def test_a_request_stays_the_askers_when_an_admin_retries(stage, platform, ann, want):
    await stage.start()
    await want(ann, "antihistamine")
    assert "May I run" in await want(platform.person("Ada", admin=True), "antihistamine", "!retry")
    await stage.ask(platform.dm(ann), ann, "!forget me confirm")
    assert b"antihistamine" not in stage.stored()


async def test_an_approval_covers_one_call_even_if_the_model_repeats_its_id(
    stage, model, ann, general, want, orders
):
    await stage.start()
    await want(ann, "pizza")
    model.will(Call("order", {"item": "caviar"}, id=Approved(1, "order", {}, None).call_id))
    assert "May I run" in await stage.ask(general, ann, "!approve")
    assert orders() == ["pizza"]


async def test_an_approved_call_is_not_repeated_when_the_model_then_fails(
    stage, model, ann, general, want, orders
):
    await stage.start(model={"retries": 1})
    await want(ann, "pizza")
    model.will(Fail(500), Fail(500))
    await stage.ask(general, ann, "!approve")
    assert await stage.ask(general, ann, "Hello") == "Re: Hello"
    assert orders() == ["pizza"]


@pytest.mark.slow
async def test_an_approved_call_does_not_run_again_after_a_kill(
    stage, platform, model, database_url, ann, general, want, orders
):
    if database_url:
        pytest.skip("on PostgreSQL, a dead process's job waits for its lease to end")
    process = await stage.spawn()
    await want(ann, "unicorn")
    await platform.say(general, ann, "!approve")
    await until(orders)
    await process.kill()
    await until(lambda: not platform.connections)

    model.will("I cannot tell whether that went through.")
    await stage.start()
    await stage.settle()
    assert orders() == ["unicorn"]
    assert "may or may not have taken effect" in model.requests[-1].last
    assert [post.text for post in platform.answers(general)[1:]] == [
        "I cannot tell whether that went through."
    ]
