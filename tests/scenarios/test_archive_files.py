"""Documents that are shared in archived channels."""

import json

import pytest

from bot.archive.files import ANNOUNCEMENT
from tests.scenarios.archiving import ago, called, recalled, start, talk
from tests.scenarios.backstage import traces
from tests.scenarios.props import on_discord
from tests.servers.discord import world
from tests.servers.model import Call
from tests.servers.platform import File, until

LEASE = File("lease.md", b"# Notice\nEither side may end the lease with eleven weeks of warning.")
QUESTION = "How much warning ends the lease?"
ON = {"files": True}


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr("adapters.budget.ReadBudget._wait", lambda _: 0)
    monkeypatch.setattr("bot.app.serve.UPKEEP_SECONDS", 0.2)


def share(platform, room, person, *files, mention=False):
    return platform.past(room, person, "Here it is", at=ago(3), mention=mention, files=files or [LEASE])


def text_of_files(stage):
    return " ".join(row.text for row in stage.messages(kind=("file", "asked_file"), hidden=False))


def told(platform, room):
    return sum(post.text.startswith(ANNOUNCEMENT[:30]) for post in platform.answers(room))


async def test_a_past_file_is_announced_cited_and_goes_with_its_answer_when_taken_out(
    stage, platform, model, ann, bob, general
):
    legal = await platform.channel("legal")
    post = await share(platform, legal, ann)
    await start(stage, legal, archive=ON)
    await until(lambda: text_of_files(stage))
    assert told(platform, legal) == 1

    model.will("It takes eleven weeks [1].")
    answer = await stage.ask(general, bob, QUESTION)
    assert "eleven weeks of warning" in model.requests[-1].last
    assert "lease.md › Notice, shared in #legal" in answer
    assert post.id.replace(".", "") in answer
    assert "lease.md" in await stage.ask(general, bob, "!why")

    await platform.remove_files(post)
    await until(lambda: not traces(stage, "eleven"))
    assert "lease.md" not in stage.messages(kind="archived")[0].text


@pytest.mark.slow
@on_discord
async def test_files_of_an_earlier_release_are_read_once_it_is_on_and_dropped_when_it_is_off(
    stage, platform, ann, general
):
    await share(platform, general, ann)
    await start(stage, general)
    await stage.stop()
    assert (told(platform, general), text_of_files(stage)) == (0, "")
    stage.forget_file_references()

    for times in (1, 2):
        await start(stage, general, archive=ON)
        await until(lambda: text_of_files(stage))
        assert told(platform, general) == times
        await start(stage, general, archive={"files": False})
        await until(lambda: not traces(stage, "eleven"))


@on_discord
async def test_a_forum_is_told_under_its_latest_post(stage, platform, ann):
    forum = await platform.channel("help", kind=world.FORUM)
    await start(stage, forum, archive=ON)
    post = await platform.forum_post(forum, ann, "Moving out", "What do I do?")
    await platform.say(post.room, ann, "See this", mention=False, files=[LEASE])
    await until(lambda: text_of_files(stage))
    assert told(platform, post.room) == 1


@pytest.mark.slow
@on_discord
async def test_the_limits_on_files_hold_and_memory_off_keeps_a_file_unread(
    stage, platform, ann, bob, general
):
    long, huge = File("long.txt", b"barley " * 20 + b"quince"), File("huge.txt", b"medlar " * 200)
    await share(platform, general, ann, File("broken.docx", b"no zip"), huge, long, LEASE)
    await platform.past(general, bob, "Mine", at=ago(2), mention=False, files=[File("b.txt", b"sloes")])
    await start(stage, general)
    await stage.ask(platform.dm(bob), bob, "!memory off")
    await start(stage, general, archive=ON, files={"max_bytes": 1000, "max_chars": 100, "max_count": 3})
    await until(lambda: not stage.unread_files())
    assert "barley" in text_of_files(stage)
    assert "long.txt is long, so I only read" in text_of_files(stage)
    assert not traces(stage, "quince", "medlar", "eleven", "sloes")


@on_discord
async def test_a_file_follows_its_message_into_an_export_a_forget_and_a_restore(
    stage, platform, ann, bob, general
):
    await share(platform, general, ann, mention=True)
    await start(stage, general, archive=ON)
    await until(lambda: text_of_files(stage))
    await stage.ask(dm := platform.dm(ann), ann, "!export")
    [export] = [file for post in platform.answers(dm) for file in post.files]
    [record] = [one for one in json.loads(export.content)["messages"] if "file" in one]
    assert record["file"] == "lease.md"
    assert "eleven weeks" in record["text"]

    await stage.ask(general, bob, "Hello")
    await stage.ask(general, ann, "!forget")
    assert "Nothing was found" in await called(stage, platform.dm(bob), bob, "search_history", query="eleven")
    await stage.ask(general, platform.person("Ada", admin=True), "!restore")
    assert "eleven weeks" in await recalled(stage, platform.dm(bob), bob, QUESTION)


async def test_a_file_that_recall_shows_opens_without_the_setting(stage, platform, model, ann, bob, general):
    post = await share(platform, general, ann)
    for number in range(25):
        await talk(stage, general, ann, f"Chatter {number}", days_ago=2 - number / 100)
    await start(stage, general)
    stage.forget_file_references()
    assert "I found no file" in await called(stage, platform.dm(bob), bob, "open_file", name="lease.md")

    model.will(Call("open_file", {"name": "lease.md"}), "It takes eleven weeks.")
    await stage.ask(general, bob, "What does lease.md say?")
    assert "[Attached: lease.md]" in model.requests[-2].last
    assert "eleven weeks of warning" in model.requests[-1].results[0]

    await platform.delete(post)
    await until(lambda: not traces(stage, "eleven"))


@on_discord
async def test_a_file_in_an_earlier_source_opens_only_while_the_gate_allows(
    stage, platform, ann, bob, general
):
    legal = await platform.channel("legal")
    await share(platform, legal, ann)
    await start(stage, legal)
    assert "[Attached: lease.md]" in await recalled(stage, general, bob, "Where is lease.md?")
    assert "eleven weeks" in await called(stage, general, bob, "open_file", name="lease.md")

    await stage.ask(legal, platform.person("Ada", admin=True), "!archive off")
    assert "I found no file" in await called(stage, general, bob, "open_file", name="lease.md")
    assert "eleven weeks" not in str(stage.model.requests[-1].messages)
