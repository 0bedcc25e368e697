"""Finding archived messages by their meaning, with an embeddings server."""

import pytest

from tests.scenarios.archiving import NOTHING, recalled, start, talk
from tests.scenarios.props import logged
from tests.servers.embeddings import Embeddings
from tests.servers.platform import until

SAID, ASKED = "The pricing is our worry", "What about the cost concern?"


@pytest.fixture
async def embeddings(stage):
    async with Embeddings({"cost": "pricing", "concern": "worry"}) as server:
        stage.configure(search={"embeddings": {"enabled": True, **server.settings}})
        yield server
        await stage.stop()


async def test_other_words_for_the_same_thing_find_it_until_it_is_edited_or_deleted(
    stage, platform, embeddings, ann, general, lounge
):
    await start(stage, general)
    await stage.ask(lounge, ann, "!search anything")
    assert embeddings.texts == []
    post = await talk(stage, general, ann, SAID)
    before = await until(stage.vectors)
    assert SAID in await stage.ask(lounge, ann, f"!search {ASKED}")

    await platform.edit(post, "The picnic is on Sunday")
    await until(lambda: stage.vectors() not in ([], before))
    assert await stage.ask(lounge, ann, f"!search {ASKED}") == NOTHING
    await platform.delete(post)
    await until(lambda: not stage.vectors())


async def test_recall_uses_the_stored_vectors_after_a_restart(stage, embeddings, ann, general, lounge):
    await talk(stage, general, ann, SAID, days_ago=3)
    await start(stage, general)
    await until(stage.vectors)
    await start(stage)
    assert "#general" not in await recalled(stage, lounge, ann, "How do volcanoes form?")
    assert SAID in await recalled(stage, lounge, ann, ASKED)
    assert embeddings.texts.count(SAID) == 1


async def test_words_serve_while_the_embedder_is_down(
    stage, embeddings, logs, monkeypatch, ann, general, lounge
):
    monkeypatch.setattr("bot.search.indexer.RETRY_SECONDS", 0)
    embeddings.down = True
    await talk(stage, general, ann, SAID, days_ago=3)
    await start(stage, general)
    await until(lambda: logged(logs, "embedder_unavailable"))
    assert SAID in await stage.ask(lounge, ann, "!search pricing")
    assert await stage.ask(lounge, ann, f"!search {ASKED}") == NOTHING

    embeddings.down = False
    await until(stage.vectors)
    assert SAID in await stage.ask(lounge, ann, f"!search {ASKED}")
    embeddings.down = True
    assert SAID in await recalled(stage, lounge, ann, "What about pricing?")
    assert "pricing" not in str(logs)


@pytest.mark.slow
async def test_another_model_rebuilds_the_vectors_and_off_sends_nothing(
    stage, embeddings, monkeypatch, ann, general, lounge
):
    await talk(stage, general, ann, SAID, days_ago=3)
    await start(stage, general)
    before = await until(stage.vectors)
    await stage.stop()
    monkeypatch.setattr("tests.servers.embeddings.MODEL", "smaller")
    monkeypatch.setattr("tests.servers.embeddings.DIMENSIONS", 64)
    await start(stage, search={"embeddings": embeddings.settings})
    await until(lambda: stage.vectors() not in ([], before))
    assert len(stage.vectors()) == 1
    assert SAID in await stage.ask(lounge, ann, f"!search {ASKED}")

    await start(stage, search={"embeddings": {"enabled": False}})
    embeddings.texts.clear()
    assert await stage.ask(lounge, ann, f"!search {ASKED}") == NOTHING
    assert embeddings.texts == []
