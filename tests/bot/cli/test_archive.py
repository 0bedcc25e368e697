"""`threadkeep search`, `threadkeep index`, and what `doctor` says of archives."""

import pytest

from tests.bot.cli.shell import call_then_answer
from tests.scenarios.archiving import ago, archiving, records, start
from tests.scenarios.backstage import import_into
from tests.servers.embeddings import Embeddings
from tests.servers.platform import Room

SAID = "The pricing is our worry"
GENERAL = Room("general", "terminal:general", "general")

on_each = pytest.mark.parametrize("name", ["discord", "slack"])


@pytest.mark.slow
@on_each
async def test_search_prints_what_recall_would_give_in_a_place(threadkeep, stage, request, name):
    platform = request.getfixturevalue(name)
    ann, general, lounge = platform.person("Ann"), *[await platform.channel(n) for n in ("general", "lounge")]
    board = await platform.channel("board", private=True)
    await platform.past(general, ann, SAID, at=ago(3), mention=False)
    await platform.past(board, platform.person("Boss"), "The pricing is secret", at=ago(3), mention=False)
    await start(stage, general, board)
    await stage.stop()

    [found] = (await threadkeep("search", "pricing", "--in", lounge.thread_id, "--json")).json
    assert (found["thread"], found["source"]) == (general.thread_id, "#general")
    assert [(one["person"], one["text"]) for one in found["messages"]] == [(ann.key, SAID)]
    dm = platform.dm(ann).thread_id
    assert "--as" in (await threadkeep("search", "pricing", "--in", dm)).refusal
    printed = (await threadkeep("search", "pricing", "--in", dm, "--as", ann.key)).out
    assert all(part in printed for part in ("[1] #general", found["link"], SAID))

    no_tokens = dict.fromkeys(platform.env, "")
    alone = await threadkeep("search", "pricing", "--in", lounge.thread_id, **no_tokens)
    assert ("only this place's own" in alone.err, "Nothing is near" in alone.out) == (True, True)


async def test_search_names_a_bad_place_or_person(threadkeep):
    assert "general" in (await threadkeep("search", "pricing", "--in", "general")).refusal
    assert "no key" in (await threadkeep("search", "x", "--in", GENERAL.thread_id, "--as", "Ann")).refusal


@pytest.mark.slow
async def test_index_follows_the_language_and_makes_the_vectors(threadkeep, stage):
    async def search(words):
        return (await threadkeep("search", words, "--in", GENERAL.thread_id)).out

    await import_into(stage, GENERAL, records(SAID, "Häuser"))
    stage.configure(search={"language": "german"})
    assert "Semantic search is turned off" in (await threadkeep("index")).out
    assert "Häuser" in await search("Haus")

    async with Embeddings({"cost": "pricing", "concern": "worry"}) as embeddings:
        stage.configure(search={"embeddings": {"enabled": True, **embeddings.settings}})
        embeddings.down = True
        failed = await threadkeep("index")
        assert (failed.status, "words serve alone" in failed.err) == (2, True)
        embeddings.down = False
        assert "Nothing is near" in await search("cost concern")
        assert "up to date" in (await threadkeep("index")).out
        assert SAID in await search("cost concern")

        near, far = [
            await threadkeep("search", words, "--in", GENERAL.thread_id, "--json")
            for words in ("cost concern", "zebra stripes")
        ]
        best = [float(one.err.partition("Best similarity: ")[2].split()[0]) for one in (near, far)]
        assert (len(near.json), far.json) == (1, [])
        assert best[0] >= 0.46 > best[1]


@pytest.mark.slow
@on_each
async def test_doctor_names_what_an_archive_lacks(threadkeep, stage, model, request, name):
    async def findings():
        found = (await threadkeep("doctor", "--json")).json["findings"]
        about = [one for one in found if "archive" in one["check"].lower()]
        return [(one["status"], f"{one['detail']} {one['fix']}".strip()) for one in about]

    platform, model.respond = request.getfixturevalue(name), call_then_answer
    general = await platform.channel("general")
    stage.configure(places=archiving(general))
    assert ("ok", "1 channel; each can be read.") in await findings()
    await platform.hide_history(general)
    [detail] = [detail for status, detail in await findings() if status == "failure"]
    assert {"discord": "Read Message History", "slack": "channels:history"}[name] in detail
