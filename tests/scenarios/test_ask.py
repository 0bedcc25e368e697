"""`threadkeep ask`: the bot's answer in a place, of which nothing is left but its usage."""

import json

import pytest

from tests.bot.cli.shell import Shell
from tests.scenarios.archiving import start, talk
from tests.scenarios.backstage import operator, traces
from tests.scenarios.props import on_discord, on_slack, summarised, wordy
from tests.scenarios.test_approval import SHOP
from tests.servers.discord.world import HISTORY
from tests.servers.model import Call, Fail, Say

GENERAL = ("--in", "terminal:general")


def stored(stage):
    return (
        stage.messages(),
        stage.checkpoints(),
        stage.threads(),
        stage.people(),
        stage.jobs(),
        stage.turn_marks(),
    )


@pytest.mark.slow
async def test_it_answers_as_the_bot_would_and_leaves_only_its_usage(
    stage, platform, model, ann, bob, boss, general, lounge
):
    board = await platform.channel("board", private=True)
    await talk(stage, general, bob, "The kettle is descaled on Fridays")
    await talk(stage, board, boss, "The kettle is to be sold")
    stage.configure(
        models={"smart": {"name": "big-1"}},
        places={lounge.thread_id: {"system_prompt": "You serve tea.", "model": "smart"}},
    )
    await start(stage, general, board)
    await stage.ask(lounge, boss, "!persona Talk like a pirate")
    await stage.ask(lounge, ann, "!remember I drink rooibos")
    await stage.ask(platform.dm(ann), ann, "!remember I have asthma")
    await stage.ask(lounge, ann, "Good morning")
    await talk(stage, lounge, bob, "Biscuits have come")
    before, posts = stored(stage), list(lounge.posts)

    model.will(Say("On Fridays, matey [1].", prompt_tokens=700))
    question = ("ask", "When is the kettle descaled?", "--in", lounge.thread_id)
    result = json.loads(await operator(stage, *question, "--as", ann.key, "--json"))
    sent = model.requests[-1]
    heard = ("You serve tea.", "pirate", "Re: Good morning", "Biscuits", "rooibos", "on Fridays", "Ann (id")
    assert [words for words in (*heard, "asthma", "sold") if words in sent.text] == list(heard)
    assert (result["answer"], result["tokens"]["input"]) == ("On Fridays, matey [1].", 700)
    [source] = result["sources"]
    assert (source["number"], source["title"][:8], source["cited"]) == (1, "#general", True)
    assert general.id in source["link"]
    assert [(row.model, row.input_tokens) for row in stage.usage(person="")] == [("big-1", 700)]

    model.will("Fridays [1].")
    printed = await operator(stage, *question, "--model", "default")
    sent = model.requests[-1]
    assert printed.startswith("Fridays [1].\n\n> Sources: [1] [#general")
    assert [words for words in ("Good morning", "rooibos", "matey") if words in sent.text] == ["Good morning"]
    assert sent.body["model"] == "loopback"
    assert (stored(stage), lounge.posts, traces(stage, "matey")) == (before, posts, [])


@on_discord
async def test_the_window_and_summary_are_only_for_those_who_may_read_the_past(
    stage, platform, model, ann, room
):
    await stage.start(conversation={"window_tokens": 300})
    await stage.ask(room, ann, wordy("Listen", 300))
    await summarised(stage)
    await stage.ask(room, ann, "The code is heron")
    intern = platform.person("Ivy", roles=["Intern"])
    await platform.bar(room, "Intern", HISTORY)
    for who, hears in (((), True), (("--as", intern.key), False)):
        await operator(stage, "ask", "What is the code?", "--in", room.thread_id, *who)
        assert [words in model.requests[-1].text for words in ("A summary.", "heron")] == [hears, hears]


@on_slack
async def test_no_tool_changes_anything_or_waits_for_approval(stage, model, room, ann, site):
    (stage.folder / "shop.py").write_text(SHOP)
    stage.configure(tools={"own": ["shop:order"], "trusted": ["order"], "allowed_addresses": ["127.0.0.1"]})
    site.page("/menu", b"Soup of the day", "text/plain")
    await operator(stage, "index")
    before = stored(stage)
    calls = [
        Call("order", {"item": "soup"}),
        Call("remember", {"text": "I like soup"}),
        Call("set_reminder", {"text": "Soup", "when": "in 10m"}),
        Call("read_page", {"url": f"{site.url}/unmentioned"}),
        Call("read_page", {"url": f"{site.url}/menu"}),
    ]
    model.will(calls, "There is soup.")
    asking = ("ask", f"What is on {site.url}/menu today?", "--in", room.thread_id, "--as", ann.key, "--json")
    result = json.loads(await operator(stage, *asking))
    sent = model.requests[-1]
    assert {"read_page"} <= set(sent.tools) <= {"read_page", "read_channel", "current_time"}
    assert ["Error:" in one for one in sent.results] == [True, True, True, True, False]
    assert [source["link"] for source in result["sources"]] == [f"{site.url}/menu"]
    assert [request.path for request in site.requests] == ["/menu"]
    assert (stored(stage), stage.reminders(), stage.fact_namespaces()) == (before, [], [])
    assert not (stage.folder / "orders.txt").exists()


async def test_each_line_is_a_question_by_itself_and_a_failure_ends_only_its_own(desk, model):
    model.will("Ja.", Fail(401), "Oui.")
    saved = "Grüße?\r\n\r\n  Second?\r\nCafé?".encode("utf-16")  # as PowerShell saves it
    status, out, err = await desk.command("ask", "-", *GENERAL, "--json", stdin=saved)
    results = [json.loads(line) for line in out.splitlines()]
    assert [(one["question"], one["answer"]) for one in results] == [
        ("Grüße?", "Ja."),
        ("Second?", None),
        ("Café?", "Oui."),
    ]
    assert (status, "refused the key" in results[1]["error"], results[1]["error"] in err) == (1, True, True)
    assert "Grüße" not in model.requests[-1].text


@on_discord
async def test_a_mistake_gets_a_sentence_and_costs_nothing(stage, platform, model, room, ann):
    threadkeep, here = Shell(stage), ("--in", room.thread_id)
    for arguments, words in (
        (("Why?", *here, "--model", "smrat"), "choose from default"),
        (("Why?", "--in", "general"), "no thread id"),
        (("Why?", "--in", f"{platform.space}:404"), "no place that the bot can see"),
        (("Why?", "--in", "terminal:dm:Ann"), "--as"),
        ((" ", *here), "is empty"),
        (("-", *here), "is empty"),
    ):
        assert words in (await threadkeep("ask", *arguments)).refusal
    assert (model.requests, stage.usage(), stage.threads()) == ([], [], [])


async def test_a_thread_that_is_new_to_the_bot_is_read_and_gets_no_row(stage, platform, model, room, ann):
    thread = await platform.thread(await talk(stage, room, ann, "The login fails"))
    await talk(stage, thread, ann, "On my phone too")
    await operator(stage, "ask", "What now?", "--in", thread.thread_id)
    assert all(words in model.requests[-1].text for words in ("The login fails", "On my phone too"))
    assert (stage.threads(), stage.messages()) == ([], [])
    mistyped = await Shell(stage)("ask", "What now?", "--in", f"{thread.thread_id[:-6]}999999")
    assert "no place that the bot can see" in mistyped.refusal


@on_discord
async def test_without_a_token_what_is_stored_of_the_place_still_serves(stage, model, room, lounge, ann):
    await stage.start()
    await stage.ask(room, ann, "The code is heron")
    known, unknown = [
        await Shell(stage)("ask", "Well?", "--in", place.thread_id, DISCORD_BOT_TOKEN="")
        for place in (room, lounge)
    ]
    assert (known.status, known.out, "Without DISCORD_BOT_TOKEN" in known.err) == (0, "Re: Well?\n", True)
    assert "heron" in model.requests[-1].text
    assert (unknown.status, "no place that the bot can see" in unknown.err) == (2, True)
