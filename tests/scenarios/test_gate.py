"""Who may have which words: a place's own past, deleted threads, cited messages, imports and `!forget`."""

import json
import time

import pytest

from agent.tools.history import UNREADABLE
from tests.scenarios.archiving import NOTHING, archived, called, holds, recalled, records, start, talk
from tests.scenarios.backstage import import_into, operator, traces
from tests.scenarios.props import begin_turn, kept, on_discord, shown, slow, summarised, wordy
from tests.servers.discord.world import FORUM, HISTORY
from tests.servers.model import Call
from tests.servers.platform import File, until


async def exported(stage, person):
    dm = stage.platform.dm(person)
    await stage.ask(dm, person, "!export")
    return json.loads([file for post in dm.posts for file in post.files][-1].content)


def texts(export):
    return [message["text"] for message in export["messages"]]


# A channel's own past


@pytest.fixture
async def reports(platform):
    """Interns see what is posted while they look, and none of its past."""
    room = await platform.channel("reports")
    platform.person("Someone", roles=["Intern"])
    await platform.bar(room, "Intern", HISTORY)
    return room


@pytest.fixture
def intern(platform):
    return platform.person("Ivy", roles=["Intern"])


@pytest.mark.slow
@on_discord
async def test_without_read_message_history_someone_gets_none_of_the_past(
    stage, model, ann, bob, intern, reports
):
    old = await talk(stage, reports, bob, "The audit found honeybees", days_ago=30)
    await start(stage, reports, conversation={"window_tokens": 300})
    for n in range(4):
        await stage.ask(reports, ann, wordy(f"The audit found cider {n}"))
    await summarised(stage)
    await stage.ask(reports, ann, "The audit found this", files=[File("audit.txt", b"boathouse")])
    await talk(stage, reports, bob, "The audit found chess")
    asked = len(model.requests)

    reads = [Call("read_channel", {}), Call("open_file", {"name": "audit.txt"})]
    model.will([*reads, Call("search_history", {"query": "audit"})], "I cannot say.")
    await stage.ask(reports, intern, "What did the audit find?", reply_to=old)
    prompts = "".join(request.text for request in model.requests[asked:] if request.tools)
    for past in ("honeybees", "cider", "boathouse", "chess", "Summary of earlier talk"):
        assert past not in prompts
    assert UNREADABLE in prompts
    assert await stage.ask(reports, intern, "!search honeybees") == NOTHING
    assert "no such answer" in await stage.ask(reports, intern, "!why")

    await stage.ask(reports, ann, "What did the audit find about honeybees?")
    latest = [request for request in model.requests if request.tools][-1]
    for past in ("The audit found honeybees", "chess", "Summary of earlier talk"):
        assert past in latest.text


@pytest.mark.slow
@on_discord
async def test_the_operators_search_stands_for_a_full_reader_unless_it_names_someone(
    stage, ann, bob, intern, reports
):
    await talk(stage, reports, bob, "The audit found honeybees", days_ago=30)
    await start(stage, reports)
    for who, finds in [((), True), (("--as", ann.key), True), (("--as", intern.key), False)]:
        found = await operator(stage, "search", "audit honeybees", "--in", reports.thread_id, *who)
        assert ("honeybees" in found) == finds


@on_discord
async def test_a_task_and_a_reminder_stop_when_their_owner_is_removed_from_a_private_thread(
    stage, platform, model, ann, bob, general
):
    aside = await platform.private_thread(general, bob)
    await stage.start()
    await stage.ask(aside, bob, "We are selling the boathouse")
    model.will(Call("set_task", {"instructions": "Sum this up", "when": "0 * * * *"}), "Set.")
    await stage.ask(aside, ann, "Sum this up every hour")
    await stage.ask(aside, ann, "!remind in 10m Tea")
    assert "Set." in texts(await exported(stage, ann))

    aside.removed.add(ann)
    asked, posts = len(model.requests), len(aside.posts)
    stage.set_time("reminder due", time.time() - 1)
    await until(lambda: all(one.due > time.time() for one in stage.reminders()))
    await stage.settle()
    assert (len(model.requests), len(aside.posts)) == (asked, posts)

    stage.backdate("data exported", 86_400)
    export = await exported(stage, ann)
    assert texts(export) == ["Sum this up every hour"]
    assert "answers in places whose past you cannot read" in export["left_out"]


# Deleted places


@on_discord
@pytest.mark.parametrize("is_archived", [False, True])
async def test_a_deleted_thread_is_out_of_every_prompt_at_once(
    stage, platform, model, ann, bob, general, lounge, is_archived
):
    thread = await platform.thread(await talk(stage, general, bob, "A thread", days_ago=1))
    await start(stage, *[general] * is_archived)
    await stage.ask(thread, bob, "The gate code is honeybees")
    model.will("It is honeybees [1].")
    assert "honeybees" in await recalled(stage, general, ann, "What is the gate code?")

    await platform.delete_channel(thread)
    await stage.ask(lounge, ann, "!status")
    for room in (general, lounge):
        await stage.ask(room, ann, "What is the gate code?")
        assert "honeybees" not in model.requests[-1].text
        assert await stage.ask(room, ann, "!search honeybees") == NOTHING


async def test_a_fact_from_a_deleted_channel_is_out_of_every_prompt_at_once(stage, platform, ann, general):
    await stage.start()
    await stage.ask(general, ann, "!remember I keep honeybees")
    assert "honeybees" in await recalled(stage, platform.dm(ann), ann, "Hello")
    await platform.delete_channel(general)
    assert "honeybees" not in await recalled(stage, platform.dm(ann), ann, "Hello again")


# Answers that cite


async def cites(stage, ann, bob, general, lounge):
    """Bob says something, and the bot repeats it to Ann elsewhere: once with a citation, once without."""
    post = await talk(stage, general, bob, "The gate code is honeybees", days_ago=3)
    await start(stage, general)
    stage.model.will("Ask Bob.", "Bob says honeybees [1].")
    await stage.ask(lounge, ann, "Who knows the gate code?")
    await stage.ask(lounge, ann, "What is the gate code?")
    return post


@pytest.mark.parametrize(
    "how", ["he is erased", "the operator erases him", "deleted", "its channel is deleted"]
)
async def test_an_answer_goes_with_the_message_that_it_cited(
    stage, platform, model, ann, bob, general, lounge, how
):
    post = await cites(stage, ann, bob, general, lounge)
    if how == "he is erased":
        await stage.ask(platform.dm(bob), bob, "!forget me confirm")
    elif how == "the operator erases him":
        await operator(stage, "users", "erase", bob.key)
    else:
        await (platform.delete(post) if how == "deleted" else platform.delete_channel(general))
        await stage.ask(platform.dm(ann), ann, "!status")
    if "erase" in how:
        assert traces(stage, "honeybees") == []
    assert kept(stage, lounge) == ["Who knows the gate code?", "Ask Bob.", "What is the gate code?"]
    assert await stage.ask(lounge, ann, "!search honeybees") == NOTHING
    await stage.ask(lounge, ann, "What did you say?", reply_to=platform.answers(lounge)[1])
    assert "honeybees" not in model.requests[-1].text


async def test_a_threads_copy_of_such_an_answer_goes_too(stage, platform, ann, bob, general, lounge):
    await cites(stage, ann, bob, general, lounge)
    thread = await platform.thread(platform.answers(lounge)[-1])
    await stage.ask(thread, ann, "Are you sure?")
    assert "Bob says honeybees [1]." in kept(stage, thread)
    await stage.ask(platform.dm(bob), bob, "!forget me confirm")
    assert traces(stage, "honeybees") == []


async def test_so_does_one_whose_source_is_deleted_while_it_is_written(
    stage, platform, ann, bob, general, lounge
):
    post = await talk(stage, general, bob, "The gate code is honeybees", days_ago=3)
    await start(stage, general)
    await begin_turn(stage, lounge, ann, "What is the gate code?", answer := slow("It is honeybees [1]."))
    await platform.delete(post)
    await holds(stage)
    answer.gate.set()
    await stage.settle()
    assert kept(stage, lounge) == ["What is the gate code?"]


async def test_and_one_that_cited_what_it_read_from_the_platform(stage, platform, ann, bob, general):
    await talk(stage, general, bob, "The gate code is honeybees", days_ago=3)
    await stage.start(conversation={"context_messages": 0})
    stage.model.will(Call("read_channel", {}), "Bob says honeybees [1].")
    assert "Sources: [1] " in await stage.ask(general, ann, "What did I miss?")
    why = await stage.ask(general, ann, "!why")
    assert all(part in why for part in ("[1] ", "#general", "http", "cited"))
    await stage.ask(platform.dm(bob), bob, "!forget me confirm")
    assert traces(stage, "honeybees") == []


async def test_retention_goes_by_each_messages_own_age(stage, ann, bob, general, lounge):
    await cites(stage, ann, bob, general, lounge)
    await start(stage, storage={"retention_days": 2})
    await holds(stage)
    assert "Bob says honeybees [1]." in kept(stage, lounge)
    assert "1 source that I no longer have" in await stage.ask(lounge, ann, "!why")


# Imports


async def test_threads_import_leaves_out_people_whose_messages_are_not_kept(
    stage, platform, ann, bob, boss, general
):
    eve, shy = platform.person("Eve"), platform.person("Shy")
    await stage.start(access={"deny": {"people": [eve.key]}})
    await stage.ask(platform.dm(shy), shy, "!memory off")
    await stage.ask(general, boss, f"!block {platform.mention(bob)}")
    said = zip(records("honeybees", "cider", "chess", "boathouse"), (ann, eve, shy, bob), strict=True)
    report = await import_into(stage, general, [record | {"person": who.key} for record, who in said])
    assert "Imported 1 message" in report
    assert "skipped 3" in report
    assert traces(stage, "honeybees", "cider", "chess", "boathouse") == ["honeybees"]


# `!forget`


@on_discord
async def test_a_strangers_forget_leaves_a_forum_posts_opening_archived_but_not_recalled_there(
    stage, platform, model, ann, bob, lounge
):
    forum = await platform.channel("help", kind=FORUM)
    await start(stage, places={forum.thread_id: {"archive": True, "respond": "first"}})
    post = await stage.heard(await platform.forum_post(forum, ann, "Login", "Login fails with honeybees"))
    await stage.settle()
    await stage.ask(post.room, bob, "!forget")
    assert "Login fails with honeybees" in await stage.ask(lounge, bob, "!search honeybees")
    assert "honeybees" not in await called(stage, post.room, bob, "read_channel")
    assert "honeybees" not in await called(stage, post.room, bob, "search_history", query="login fails")


@pytest.mark.slow
@pytest.mark.parametrize("is_on_already", [True, False])
async def test_forget_takes_its_senders_questions_from_the_archive_and_an_admins_takes_all(
    stage, ann, bob, boss, general, is_on_already
):
    await start(stage, *[general] * is_on_already)
    await stage.ask(general, ann, "I keep honeybees")
    await stage.ask(general, bob, "I brew cider")
    await stage.ask(general, bob, "!forget")
    await start(stage, general)
    assert await stage.ask(general, ann, "!search honeybees") == NOTHING
    visible = [one.text for one in stage.messages(kind=("archived", "asked")) if not one.hidden]
    assert visible == ["I keep honeybees"]
    await stage.ask(general, boss, "!forget")
    await start(stage, general)
    assert archived(stage) == []


async def test_forget_cancels_someone_elses_question_but_leaves_it_archived(
    stage, platform, ann, bob, general
):
    await start(stage, general)
    await begin_turn(stage, general, ann, "I keep honeybees", slow("Nice."))
    await stage.ask(general, bob, "!forget")
    assert "I also cancelled 1" in shown(platform, general)[-1]
    assert archived(stage) == ["I keep honeybees"]


# `!memory off`


async def test_what_was_said_with_memory_off_is_not_swept_in_once_it_is_on_again(
    stage, platform, ann, general
):
    await start(stage, general)
    await talk(stage, general, ann, "Before")
    await holds(stage, "Before")
    for _ in range(2):
        await stage.ask(platform.dm(ann), ann, "!memory off")
        await talk(stage, general, ann, "I keep honeybees")
        await stage.ask(platform.dm(ann), ann, "!memory off")
        await stage.ask(platform.dm(ann), ann, "!memory on")
    await stage.stop()
    await talk(stage, general, ann, "After")
    await start(stage, general)
    await holds(stage, "Before", "After")
    assert "honeybees" not in await called(stage, general, ann, "read_channel")
