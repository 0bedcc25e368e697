"""`!verify` and `!answers`: what staff vouch for ranks first, is heard by the archive's rule, and can go."""

import json

import pytest

from tests.scenarios.archiving import NOTHING, recalled, start, talk
from tests.scenarios.backstage import DAY, operator, traces
from tests.scenarios.props import on_discord, on_slack
from tests.servers.embeddings import Embeddings
from tests.servers.model import Call
from tests.servers.platform import until

ASKED, RIGHT = "How long is the trial?", "The trial lasts a fortnight"
NONE = "No verified answer"


def saved(stage):
    return [row.text for row in stage.messages(kind="verified") if not row.hidden]


async def answered(stage, room, person, question, *answer):
    """Return the bot's post."""
    stage.model.will(*answer)
    await stage.ask(room, person, question)
    return stage.platform.answers(room)[-1]


async def erase(stage, person):
    assert "Done" in await stage.ask(stage.platform.dm(person), person, "!forget me confirm")


async def test_a_correction_is_cited_elsewhere_until_staff_delete_it(stage, ann, bob, boss, general, lounge):
    await stage.start()
    wrong = await answered(stage, general, ann, ASKED, "A month.")
    assert "Only staff" in await stage.ask(general, ann, "!verify It is free for ever")
    assert "as a reply" in await stage.ask(general, boss, "!verify")
    reply = await stage.ask(wrong.room, boss, f"!verify {RIGHT}", reply_to=wrong)
    assert f"Saved as verified answer 1: {ASKED} → {RIGHT}" in reply
    assert "wherever else everyone" in reply
    await stage.ask(general, boss, "!forget")

    answer = await answered(stage, lounge, bob, "Is the trial long?", "Two weeks [1].")
    given = stage.model.requests[-1].last
    assert all(part in given for part in ("[1] Answer verified by Boss in #general, 20", ASKED, RIGHT))
    assert all(part in answer.text for part in ("verified by Boss", "https://"))
    assert "verified by Boss" in await stage.ask(lounge, bob, "!why")
    listed = await stage.ask(lounge, bob, "!answers")
    assert all(part in listed for part in (ASKED, RIGHT, "Boss", "https://"))

    assert "Only staff" in await stage.ask(lounge, bob, "!answers delete 1")
    assert "is deleted" in await stage.ask(lounge, boss, "!answers delete 1")
    assert NONE in await stage.ask(lounge, bob, "!answers")
    assert not traces(stage, "fortnight")
    assert not stage.messages(text="Two weeks [1].")


@pytest.mark.parametrize("how", ["delete", "edit", "erase"])
async def test_a_confirmed_message_goes_as_its_author_wishes(
    stage, platform, ann, bob, boss, general, lounge, how
):
    await stage.start()
    post = await talk(stage, general, bob, RIGHT)
    await stage.ask(general, boss, "!verify", reply_to=post)
    await answered(stage, lounge, ann, ASKED, "A fortnight [1].")
    assert f"Answer by Bob: {RIGHT}" in stage.model.requests[-1].last

    if how == "erase":
        assert RIGHT in await operator(stage, "users", "export", bob.key)
        await erase(stage, bob)
        assert not traces(stage, "fortnight")
    else:
        await (platform.delete(post) if how == "delete" else platform.edit(post, "The trial is for ever"))
    await until(lambda: not any("fortnight" in row.text for row in stage.messages()))
    assert NONE in await stage.ask(lounge, ann, "!answers")


@on_slack
async def test_in_a_thread_it_is_about_the_latest_message(stage, platform, ann, bob, boss, general):
    await stage.start()
    thread = await platform.thread(await talk(stage, general, ann, "My trial has ended early"))
    await talk(stage, thread, bob, RIGHT)
    assert f"My trial has ended early → {RIGHT}" in await stage.ask(thread, boss, "!verify")


async def test_it_stays_in_a_dm_and_in_a_channel_that_turns_private(
    stage, platform, ann, boss, general, lounge
):
    await stage.start(access={"staff": [boss.key]})
    assert "only in this DM" in await stage.ask(platform.dm(boss), boss, "!verify The trial code is kestrel")
    await stage.ask(general, boss, f"!verify {RIGHT}")
    found = await stage.ask(lounge, boss, "!search trial")
    assert (RIGHT in found, "kestrel" in found) == (True, False)
    assert "kestrel" in await stage.ask(platform.dm(boss), boss, "!search trial")
    assert "no verified answer 1" in await stage.ask(lounge, boss, "!answers delete 1")

    await platform.make_private(general)
    await stage.restart()
    assert "fortnight" not in await recalled(stage, lounge, ann, ASKED)
    assert NONE in await stage.ask(lounge, ann, "!answers")


@pytest.mark.slow
@on_discord
async def test_it_ranks_first_also_in_other_words_and_the_newest_wins(stage, ann, bob, boss, general, lounge):
    async with Embeddings({"evaluation": "trial", "duration": "long"}) as embeddings:
        stage.configure(search={"embeddings": {"enabled": True, **embeddings.settings}})
        for day in (5, 4):
            await talk(
                stage, general, bob, "The evaluation duration is a month, the trial is long", days_ago=day
            )
        await start(stage, general)
        question = await talk(stage, general, ann, ASKED)
        for text in ("A week", "A fortnight"):
            await stage.ask(general, boss, f"!verify {text}", reply_to=question)
        await until(lambda: f"{ASKED}\nA fortnight" in embeddings.texts and len(stage.vectors()) == 5)

        for words in (ASKED, "What is the evaluation duration?"):
            found = json.loads(await operator(stage, "search", words, "--in", lounge.thread_id, "--json"))
            assert found[0]["source"] == "Answer verified by Boss in #general"
            assert found[0]["messages"][0]["text"] == f"Question: {ASKED}\nAnswer: A fortnight"
            assert ("a month" in str(found), "A week" in str(found)) == (True, False)
        assert "fortnight" not in await recalled(stage, lounge, ann, "How do volcanoes form?")
        await stage.stop()


@on_discord
async def test_a_confirmed_answer_is_heard_only_where_all_its_sources_are(stage, ann, boss, general, lounge):
    (stage.folder / "board").mkdir()
    (stage.folder / "board/terms.md").write_text(RIGHT)
    stage.configure(knowledge={"board": {"path": "board", "places": [general.thread_id]}})
    await operator(stage, "index")
    await stage.start()
    answer = await answered(stage, general, ann, ASKED, "Two weeks, with no citation.")
    assert "sources may be heard" in await stage.ask(general, boss, "!verify", reply_to=answer)
    assert "Two weeks" in await stage.ask(general, ann, "!answers")
    assert NONE in await stage.ask(lounge, ann, "!answers")
    assert await stage.ask(lounge, ann, "!search trial") == NOTHING


@on_discord
async def test_a_confirmed_answer_goes_with_what_it_cites(stage, platform, ann, bob, boss, general, lounge):
    post = await talk(stage, general, bob, RIGHT, days_ago=3)
    await start(stage, general)
    answer = await answered(stage, lounge, ann, ASKED, "Two weeks [1].")
    await stage.ask(lounge, boss, "!verify", reply_to=answer)
    await stage.ask(lounge, boss, "!forget")
    assert "Two weeks." in await stage.ask(general, ann, "!answers")
    await platform.delete(post)
    await until(lambda: not stage.messages(kind="verified"))


@on_discord
async def test_facts_and_inner_pages_do_not_travel_by_an_answer(stage, site, ann, bob, boss, general, lounge):
    await stage.start(tools={"allowed_addresses": ["127.0.0.1"]})
    await stage.ask(general, ann, "!remember I am vegan")
    answer = await answered(stage, general, ann, "What shall I eat?", "Tofu.")
    assert "personal facts" in await stage.ask(general, boss, "!verify", reply_to=answer)
    url = site.page("/terms", RIGHT.encode(), "text/plain")
    answer = await answered(
        stage, general, bob, f"What does {url} say?", Call("read_page", {"url": url}), RIGHT
    )
    assert "only in this channel" in await stage.ask(general, boss, "!verify", reply_to=answer)
    assert NONE in await stage.ask(lounge, ann, "!answers")


@on_discord
async def test_memory_off_and_erasure_take_each_persons_part(
    stage, platform, ann, bob, boss, general, lounge
):
    await stage.start()
    question = await talk(stage, general, ann, "How long is the kestrel trial?")
    await stage.ask(general, boss, f"!verify {RIGHT}", reply_to=question)
    await stage.ask(general, ann, "!memory off")
    found = await stage.ask(lounge, bob, "!search trial")
    assert (RIGHT in found, "kestrel" in found) == (True, False)
    assert "cannot verify" in await stage.ask(general, boss, "!verify", reply_to=question)
    assert "kestrel" in await operator(stage, "users", "export", ann.key)
    await erase(stage, ann)
    assert traces(stage, "kestrel", "fortnight") == ["fortnight"]

    await stage.ask(general, boss, "!memory off")
    assert NONE in await stage.ask(lounge, bob, "!answers")
    await stage.ask(dm := platform.dm(boss), boss, "!export")
    [file] = [post for post in platform.answers(dm) if post.files][-1].files
    assert [one["text"] for one in json.loads(file.content)["messages"] if one.get("verified")] == [RIGHT]
    await erase(stage, boss)
    assert not traces(stage, "fortnight")


@pytest.mark.slow
@on_discord
async def test_it_outlasts_retention_and_the_archive_but_not_its_place(
    stage, platform, ann, boss, general, lounge
):
    await start(stage, general)
    await stage.ask(general, ann, "Hello")
    await stage.ask(general, boss, "!verify The trial lasts a week")
    await platform.edit(command := general.posts[-2], command.text.replace("week", "fortnight"))
    await until(lambda: saved(stage) == [RIGHT])
    for words in ("!archive erase", "!archive erase confirm"):
        await stage.ask(general, boss, words)
    await stage.restart(storage={"retention_days": 0.01 / DAY})
    await until(lambda: not stage.messages(kind="question"))
    assert RIGHT in await stage.ask(lounge, ann, "!search trial in:#general")
    assert RIGHT in await operator(stage, "threads", "export", general.thread_id)
    await operator(stage, "threads", "forget", general.thread_id)
    assert not traces(stage, "fortnight")

    thread = await platform.thread(await talk(stage, lounge, ann, ASKED))
    await stage.ask(thread, boss, f"!verify {RIGHT}")
    assert saved(stage)
    await platform.delete_channel(thread)
    await until(lambda: not stage.messages(kind="verified"))


@on_discord
async def test_an_admins_remember_says_whose_it_is_and_points_to_verify(stage, ann, boss, general):
    await stage.start()
    reply = await stage.ask(general, boss, "!remember The official answer is a fortnight")
    assert all(part in reply for part in ("your own", "only when you ask", "`!verify`"))
    assert "!verify" not in await stage.ask(general, ann, "!remember I am vegan")
