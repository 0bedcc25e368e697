"""The page of questions that got no good answer."""

import html
import re

import pytest

from bot.operations import questions
from tests.scenarios.archiving import start, talk
from tests.scenarios.props import on_discord
from tests.servers.model import Call
from tests.servers.platform import until


async def listed(console, **query):
    """Each group, as its questions with what is said of them."""
    groups = re.findall(
        r'<ul class="list group">(.*?)</ul>', await console.get("questions", **query), re.DOTALL
    )
    entry = re.compile(r'<b\b[^>]*>(.*?)</b>.*?<div class="(?:said" dir="auto|dim)">(.*?)</div>', re.DOTALL)
    return [[f"{label}: {html.unescape(text)}" for label, text in entry.findall(one)] for one in groups]


@pytest.mark.slow
async def test_it_lists_what_was_declined_voted_down_or_cited_nothing(
    stage, platform, model, console, ann, bob, general, lounge
):
    sales = await platform.channel("sales")
    await talk(stage, sales, bob, "The pricing is 29 euros a month", days_ago=3)
    await start(stage, sales, places={sales.thread_id: {"archive": True}, lounge.id: {"respond": "first"}})
    await console.sign_in()
    assert "Nothing to list" in await console.get("questions")

    model.will("29 euros [1].", "NOTHING_TO_POST")
    await stage.ask(general, ann, "What is the pricing?")
    cited = platform.answers(general)[-1]
    await stage.ask(lounge, bob, "Password reset is not working", mention=False)
    model.will(Call("set_reminder", {"text": "Beans", "when": "in 2h"}), "I will.")
    for words in ("Ping me about the beans later", "Thanks a lot!", "!memory", "Remind me tomorrow to call"):
        await stage.ask(general, ann, words)
    for words in ("How do I reset my password?", "How do I reset my <b>router</b> at home?"):
        await stage.ask(general, ann, words)
    unanswered = [
        ["Cited nothing: How do I reset my password?", "Declined: Password reset is not working"],
        ["Cited nothing: How do I reset my <b>router</b> at home?"],
    ]
    assert await listed(console) == unanswered
    links = re.findall(r'<a href="(https://[^"]+)" rel="noreferrer">Open<', await console.get("questions"))
    assert len(links) == 3
    assert lounge.posts[0].id.replace(".", "") in links[1]

    await platform.react(cited, bob, "👎")
    await platform.react(cited, ann, "👍")
    await until(lambda: len(stage.reactions()) == 2)
    assert await listed(console) == [*unanswered, ["Voted down: What is the pricing?"]]
    for page in ("questions", f"threads/{general.thread_id}"):
        assert "👍 1 👎 1" in await console.get(page)

    await console.post(f"people/{bob.key}/block", space=platform.space)
    assert await listed(console) == unanswered
    await console.post(f"people/{bob.key}/erase")
    assert "Password reset" not in await console.get("questions")


async def test_a_verified_answer_is_listed_and_deleted(stage, platform, model, console, ann, boss, room):
    await stage.start()
    await stage.ask(room, boss, "!verify Refunds take five days")
    await stage.ask(platform.dm(boss), boss, "!verify The safe is behind the painting")
    await stage.ask(room, ann, "Where is the office?")
    await console.sign_in()
    assert await listed(console) == [["Cited nothing: Where is the office?"]]
    page = await console.get("questions")
    assert ("Refunds take five days" in page, "painting" in page) == (True, False)
    [form] = re.findall(r'href="/console/(questions/[^"]+)"', page)
    assert "no such verified answer" in await console.post("questions/verified/2/delete")
    page = await console.post(form)
    assert ("Verified answer 1 is deleted" in page, "Refunds" in page) == (True, False)
    await stage.ask(room, ann, "How long do refunds take?")
    assert "five days" not in model.requests[-1].text


@pytest.mark.parametrize("shown", [False, True])
async def test_a_dm_is_listed_only_if_the_console_shows_dms(stage, platform, console, ann, shown):
    await stage.start(console={"show_private": shown})
    await stage.ask(dm := platform.dm(ann), ann, "Is asthma covered?")
    await platform.react(platform.answers(dm)[0], ann, "👎")
    await until(stage.reactions)
    await console.sign_in()
    assert ("asthma" in await console.get("questions")) is shown
    assert ('"vote"' in await console.get(f"people/{ann.key}/export")) is shown


@on_discord
async def test_without_sources_only_votes_count_and_they_last_as_long_as_the_answer(
    stage, platform, console, ann, room, monkeypatch
):
    monkeypatch.setattr(questions, "LATEST", 1)
    await stage.start()
    await console.sign_in()
    for words in ("Where is the office?", "Where is the canteen?"):
        await stage.ask(room, ann, words)
    assert await listed(console) == []
    await platform.react(platform.answers(room)[0], ann, "👎")
    await until(stage.reactions)
    assert await listed(console) == [["Voted down: Where is the office?"]]
    await platform.delete(room.posts[0])
    await until(lambda: len(stage.messages(kind="question")) == 1)
    assert await listed(console) == [["Voted down: The question has been deleted."]]
    await stage.ask(room, ann, "!forget")
    assert await listed(console) == []
