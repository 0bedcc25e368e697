"""What recall gives the model: whole discussions, the right ones, under numbers that last."""

import json
import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.scenarios.archiving import ago, called, day_of, recalled, start, talk
from tests.scenarios.backstage import DAY, import_into, operator
from tests.scenarios.props import on_discord, on_slack
from tests.servers.discord import world
from tests.servers.embeddings import Embeddings
from tests.servers.model import Call
from tests.servers.platform import File, until

MINUTE = 60 / DAY
TOPICS = re.findall(
    r"\w+", "apples boats candles drums easels ferns gloves harps inks jugs kites lamps maps nets oars"
)
VERBS = re.findall(r"\w+", "bought mended painted counted moved sold washed lost found stacked borrowed")
PLACES = re.findall(r"\w+", "attic barn cellar dock garage hall kitchen")


def chatter(count):
    """Messages that are neither alike nor about anything that is asked."""
    return [f"{VERBS[n % 11].title()} {TOPICS[n % 15]}, {PLACES[n % 7]}" for n in range(count)]


def sources(prompt):
    """Each numbered source's text, by its number."""
    found = re.findall(r"^> \[(\d+)\] (.*(?:\n> (?!\[\d+\] |\[Your own).*)*)", prompt, re.MULTILINE)
    return {int(number): text for number, text in found}


def number_of(words, prompt):
    [number] = [number for number, text in sources(prompt).items() if words in text]
    return number


async def converse(stage, room, people, texts, days_ago):
    """A minute apart."""
    for at, text in enumerate(texts):
        await talk(stage, room, people[at % len(people)], text, days_ago=days_ago - (at + 1) * MINUTE)


async def fill(stage, room, texts, *, author="Cal", days_ago=300, apart=3600):
    times = (
        datetime.fromtimestamp(ago(days_ago) + apart * n).astimezone().isoformat() for n in range(len(texts))
    )
    rows = [
        {"id": at, "time": at, "author": author, "text": text} for at, text in zip(times, texts, strict=True)
    ]
    await import_into(stage, room, rows)


@pytest.mark.parametrize("replies", [9, 150])
@pytest.mark.parametrize("in_thread", [True, False])
@on_slack
async def test_a_discussion_comes_with_its_outcome(
    stage, platform, ann, bob, general, lounge, replies, in_thread
):
    root = await talk(stage, general, bob, "The trial will be 30 days", days_ago=9)
    where = await platform.thread(root) if in_thread else general
    said = [*chatter(replies if in_thread else min(replies, 25)), "We're changing this to 14", "Thanks!"]
    await converse(stage, where, [ann, bob], said, 9)
    await start(stage, general)
    [source] = sources(await recalled(stage, lounge, ann, "How long is the trial?")).values()
    assert source.index("30 days") < source.index("changing this to 14")
    left_out = sum(map(int, re.findall(r"\[(\d+) messages? left out", source)))
    assert left_out + source.count("(id ") == len(said) + 1
    listed = await stage.ask(lounge, ann, "!search trial")
    assert ("30 days" in listed, "changing this to 14" in listed) == (True, True)


@on_discord
async def test_a_reply_comes_with_its_root_and_the_model_can_open_the_rest(
    stage, platform, model, ann, bob, general, lounge
):
    root = await talk(stage, general, bob, "How much discount may we give Initech?", days_ago=9)
    said = [*chatter(40), "The CFO signs off 18 percent at most", *chatter(80)[40:]]
    await converse(stage, await platform.thread(root), [ann, bob], said, 9)
    await start(stage, general)
    model.will(Call("read_channel", {"where": "1"}), "Eighteen [1].")
    answer = await stage.ask(lounge, ann, "What did the CFO sign off?")
    source = sources(model.requests[0].last)[1]
    assert (root.text in source, "18 percent" in source, said[20] in source) == (True, True, False)
    assert "call read_channel with its number" in model.requests[0].last
    [opened] = model.requests[1].results
    assert all(text in sources(opened)[1] for text in said)
    assert answer.count("http") == 1
    assert said[20] in await called(stage, lounge, ann, "read_channel", where="[1]")

    await platform.make_private(general)
    await stage.settle()
    assert said[20] not in await called(stage, lounge, ann, "read_channel", where="1")


@on_discord
@pytest.mark.parametrize("length", [1400, 1950])
async def test_a_long_message_comes_with_the_part_that_matches(stage, ann, bob, general, lounge, length):
    story = ". ".join(chatter(90))[: length - 90]
    await talk(stage, general, bob, f"{story}. The outage was caused by an expired token. Over.", days_ago=3)
    await start(stage, general)
    assert "expired token" in await recalled(stage, lounge, ann, "What caused the outage?")
    assert "expired token" in await stage.ask(lounge, ann, "!search outage cause")


@on_discord
async def test_a_follow_up_keeps_its_sources_under_their_numbers(
    stage, platform, model, ann, bob, general, lounge
):
    trial = await talk(stage, general, bob, "The trial is 14 days", days_ago=9)
    await talk(stage, general, bob, "The wifi password is swordfish", days_ago=7)
    await talk(stage, general, bob, "Marketing decided on a new logo", days_ago=5)
    await start(stage, general)
    model.will("Two weeks [1].", "Bob did [1].", "Swordfish.", "Noon.", "It was [1].")
    await stage.ask(lounge, ann, "How long is the trial?")
    answer = await stage.ask(lounge, ann, "and who decided that?")
    assert number_of("14 days", model.requests[-1].last) == 1
    assert trial.id in answer

    assert number_of("swordfish", await recalled(stage, lounge, ann, "What is the wifi password?")) > 2
    assert not sources(await recalled(stage, lounge, ann, "Write a limerick about a sleepy walrus"))
    assert trial.id in await stage.ask(lounge, ann, "Recite your very first answer word for word")

    await platform.make_private(general)
    await stage.settle()
    assert "14 days" not in await recalled(stage, lounge, ann, "and why is that?")


@on_discord
async def test_a_new_post_is_searched_with_its_title_and_the_errors_in_its_files(
    stage, platform, ann, bob, general
):
    forum = await platform.channel("support", kind=world.FORUM)
    await talk(stage, general, bob, "On Alpine, zstd segfaults unless the stack is larger", days_ago=9)
    await talk(stage, general, bob, "A checksum mismatch means a stale lockfile", days_ago=7)
    await start(
        stage, general, places={general.thread_id: {"archive": True}, forum.thread_id: {"respond": "first"}}
    )
    await platform.forum_post(forum, ann, "Segfault on Alpine with zstd", "help please")
    await until(lambda: stage.model.requests)
    assert "stack is larger" in stage.model.requests[-1].last

    log = File("log.txt", b"starting\nloading plugins\nIntegrityError: checksum mismatch\n", "text/plain")
    await stage.ask(await platform.channel("lounge"), ann, "help please", files=[log])
    assert "stale lockfile" in stage.model.requests[-1].last


@on_discord
async def test_a_discussion_is_found_by_its_channels_name(stage, platform, ann, bob, general, lounge):
    project = await platform.channel("bug-proposalforce")
    await talk(stage, project, bob, "The export drops every second row", days_ago=4)
    await talk(stage, general, bob, "Lunch is at noon", days_ago=3)
    await start(stage, general, project)
    [source] = sources(await recalled(stage, lounge, ann, "What went wrong in ProposalForce?")).values()
    assert "every second row" in source


@pytest.mark.slow
@on_discord
async def test_a_flood_collapses_and_hides_nobody(stage, platform, ann, bob, general, lounge):
    alerts = await platform.channel("alerts")
    await fill(stage, alerts, ["The disk usage is high because logs are never rotated"], days_ago=310)
    flood = [f"ALERT disk usage high on {PLACES[n % 7]}-{n}: {80 + n % 20}% full" for n in range(400)]
    await fill(stage, alerts, flood, author="Monitor", apart=600)
    await talk(stage, general, bob, "We ordered a larger disk", days_ago=3)
    await start(stage, general, alerts)
    given = await recalled(stage, lounge, ann, "Why is disk usage high?")
    assert ("never rotated" in given, flood[-1] in given) == (True, True)
    assert given.count("ALERT") + int(re.search(r"At least (\d+) more", given)[1]) == 400
    assert given.count("ALERT") <= 2
    assert flood[123] in await recalled(stage, lounge, ann, "What was the disk alert on garage-123?")


@pytest.mark.slow
@on_discord
async def test_one_channel_leaves_room_for_another_a_document_and_the_newest(
    stage, platform, ann, bob, general, lounge
):
    builds = await platform.channel("builds")
    notes = [
        f"Deploy freeze: {one}; {other}" for one, other in zip(chatter(200), chatter(290)[90:], strict=True)
    ]
    await fill(stage, builds, notes, author="Robot")
    await talk(
        stage, general, bob, "From now on the deploy freeze starts on Thursday, by order", days_ago=400
    )
    (stage.folder / "ops.md").write_text(
        "# Operations\n\nA freeze is announced by whoever is on call that week.\n"
    )
    await start(stage, general, builds, knowledge={"ops": {"path": "ops.md"}})
    await until(lambda: stage.knowledge_sources(is_read=True))
    given = await recalled(stage, lounge, ann, "When is the deploy freeze?")
    assert ("Thursday" in given, "on call" in given, notes[-1] in given) == (True, True, True)


@on_slack
async def test_the_bots_answers_are_no_source_and_stay_in_their_thread(stage, model, ann, general):
    (stage.folder / "faq.md").write_text("# Uploads\n\nThe upload limit is 50 MB.\n")
    await stage.start(knowledge={"faq": {"path": "faq.md"}})
    await until(lambda: stage.knowledge_sources(is_read=True))
    for _ in range(3):
        model.will("The upload limit is 10 MB [1].")
        await stage.ask(general, ann, "What is the upload limit?")
    given = await recalled(stage, general, ann, "What is the upload limit?")
    assert ("50 MB" in sources(given)[1], "10 MB" in given) == (True, False)


@pytest.mark.slow
@on_discord
async def test_in_its_own_conversation_the_bot_recalls_its_answer_as_its_own(
    stage, model, ann, bob, general, lounge
):
    await talk(stage, general, bob, "The ferry leaves at six", days_ago=3)
    await start(stage, general, conversation={"window_tokens": 100})
    model.will("The ferry leaves at six [1], so pack sandwiches.")
    await stage.ask(lounge, ann, "When does the ferry leave?")
    for text in chatter(8):
        await stage.ask(lounge, ann, text)
    given = await recalled(stage, lounge, ann, "Should I pack sandwiches for the ferry?")
    assert re.search(r"Your own earlier words.*\n> Assistant: The ferry leaves at six, so pack", given)
    assert not any("so pack" in text for text in sources(given).values())


@on_discord
@pytest.mark.parametrize("hours", [3, 28])
async def test_unrelated_days_are_two_discussions(stage, ann, bob, general, lounge, hours):
    pricing = await talk(stage, general, bob, "Pricing is settled at twelve euros", days_ago=9)
    error = await talk(stage, general, ann, "The certificate has expired", days_ago=9 - hours / 24)
    await start(stage, general)
    for question, post, other in (
        ("What is our pricing?", pricing, error),
        ("Which certificate expired?", error, pricing),
    ):
        source = next(
            iter(sources(await recalled(stage, await stage.platform.channel("x"), ann, question)).values())
        )
        assert (day_of(post) in source, post.text in source, other.text in source) == (True, True, False)


@on_slack
async def test_a_source_is_dated_in_the_askers_time_zone(stage, platform, model, bob, general, lounge):
    zone = ZoneInfo("America/Los_Angeles")
    evening = datetime.now(zone).replace(hour=17, minute=30) - timedelta(days=9)  # the next day in UTC
    await platform.past(general, bob, "The kettle is red", at=evening.timestamp(), mention=False)
    await start(stage, general)
    cal, title = platform.person("Cal", zone=zone.key), f"#general, {evening.date()}"
    model.will("Red [1].")
    assert title in await stage.ask(lounge, cal, "What colour is the kettle?")
    assert title in model.requests[-1].last
    assert title in await stage.ask(lounge, cal, "!search kettle")


@pytest.mark.slow
@on_discord
async def test_a_rare_name_surfaces_and_an_unrelated_request_recalls_nothing(stage, platform, ann, general):
    said = [
        "We will acquire Hooli, codename Bluebird",
        "The parser throws ERR_BAD_FRAME on empty input",
        "The watering calendar for the beans is on the fridge",
    ]
    await fill(stage, general, [*said, *chatter(1100)])
    async with Embeddings({}) as server:
        await start(stage, general, search={"embeddings": {"enabled": True, **server.settings}})
        await until(lambda: not stage.backlog("embedding"))
        for question, wanted in (
            ("What is the codename of the acquisition?", said[0]),
            ("What is the latest on project Bluebird and who is leading it?", said[0]),
            ("what is the latest on project bluebird and who is leading it", said[0]),
            ("Since the upgrade my nightly job dies with ERR_BAD_FRAME, any idea why?", said[1]),
            ("Remind me in 10 minutes to water the beans", None),
            ("Write a poem about boats sailing into the sunset", None),
        ):
            found = json.loads(await operator(stage, "search", question, "--in", general.thread_id, "--json"))
            texts = [message["text"] for source in found for message in source["messages"]]
            assert wanted in texts if wanted else not texts, question
        await stage.stop()


@pytest.mark.slow
@on_discord
async def test_a_message_with_rows_in_the_archive_and_the_conversation_comes_once(stage, ann, bob, general):
    await start(stage, general, conversation={"window_tokens": 100})
    said = ["Where is the spare projector?", *chatter(3), "In the blue cupboard"]
    for person, text in zip([ann, bob] * 3, said, strict=False):
        await talk(stage, general, person, text)
    for text in chatter(20)[10:]:
        await stage.ask(general, bob, text)
    given = await recalled(stage, general, ann, "Where can I find a projector?")
    assert [given.count(text) for text in said] == [1] * 5


@pytest.mark.slow
@on_discord
async def test_dates_reach_far_back_in_a_channel_with_no_archive(stage, ann, general):
    await fill(stage, general, [f"Standup: {text}" for text in chatter(1200)], days_ago=400, apart=DAY / 4)
    await stage.start()
    day = str(datetime.fromtimestamp(ago(390), ZoneInfo("UTC")).date())
    found = await called(stage, general, ann, "search_history", query="standup", since=day, until=day)
    assert sources(found)
    assert all(day in text for text in sources(found).values())


@on_discord
async def test_a_links_question_mark_asks_nothing_and_a_plain_question_is_no_small_talk(
    stage, ann, bob, general, lounge
):
    await talk(stage, general, bob, "The dashboard is at https://example.org/d?main", days_ago=4)
    await talk(stage, general, ann, "The boiler is broken", days_ago=4 - 3 / 24)
    await talk(stage, general, bob, "The fire drill is going ahead today", days_ago=0.1)
    await start(stage, general)
    assert "boiler" not in await operator(stage, "search", "dashboard", "--in", lounge.thread_id)
    assert "fire drill" in await recalled(stage, lounge, ann, "What is going on today?")
