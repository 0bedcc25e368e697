"""What leaves an archive leaves the database's bytes: its text, its terms, and every vector made of it."""

import time

import numpy as np
import pytest

from bot.search.vectors import quantised
from bot.storage.index import terms
from tests.scenarios.backstage import DAY, operator, traces
from tests.scenarios.props import kept, on_slack
from tests.servers.embeddings import Embeddings
from tests.servers.platform import File, until

SECRETS = ("honeybees", "bumblebees", "beeswax", "propolis", "skeps")


@pytest.fixture
async def embeddings(stage, monkeypatch):
    monkeypatch.setattr("bot.app.serve.UPKEEP_SECONDS", 0.3)
    monkeypatch.setattr("adapters.budget.ReadBudget._wait", lambda _: 0)
    async with Embeddings() as server:
        stage.configure(search={"embeddings": {"enabled": True, **server.settings}})
        yield server


def remains(stage, embeddings, room, word):
    """The forms in which a word is still kept."""
    term = terms.packed(terms.salt_of(room.thread_id, spoken=False), terms.question_words(word))
    made = (np.array(embeddings.vector(text), np.float32) for text in embeddings.texts if word in text)
    stored = stage.stored()
    forms = {
        "text": word.encode() in stored,
        "posting": terms.unpacked(term) <= set(stage.index_terms()),
        "term": term.lower() in stored,
        "vector": any(quantised(vector).lower() in stored for vector in made),
    }
    return {form for form, is_there in forms.items() if is_there}


async def indexed(stage, *words):
    await until(lambda: len(traces(stage, *words)) == len(words))
    await until(lambda: not stage.sweeps())
    await until(lambda: not stage.backlog("embedding"))
    await stage.settle()


async def forget_me(stage, room, posts):
    await stage.ask(stage.platform.dm(posts[0].author), posts[0].author, "!forget me confirm")


async def delete(stage, room, posts):
    for post in posts:
        await stage.platform.delete(post)


async def edit(stage, room, posts):
    for post in posts:
        await stage.platform.remove_files(post)
        await stage.platform.edit(post, "I keep goats on the hill")


async def erase_archive(stage, room, posts):
    admin = stage.platform.person("Ada", admin=True)
    await stage.ask(room, admin, "!archive erase")
    assert "I have erased" in await stage.ask(room, admin, "!archive erase confirm")


async def forget_thread(stage, room, posts):
    await operator(stage, "threads", "forget", room.thread_id)


async def retention(stage, room, posts):
    await stage.restart(storage={"retention_days": 30})


@pytest.mark.slow
@pytest.mark.parametrize("remove", [forget_me, delete, edit, erase_archive, forget_thread, retention])
async def test_no_text_term_or_vector_remains_or_comes_back(
    stage, platform, embeddings, ann, bob, general, remove
):
    orchard, then = await platform.channel("orchard"), time.time() - 40 * DAY
    topic = await platform.past(general, bob, "What do you all keep?", at=then, mention=False)
    thread = await platform.thread(topic)
    jars = File("jars.txt", b"There are nine jars of propolis in the cellar.")
    hives = File("hives.md", b"# Hives\nThe old straw skeps need mending before May.")
    posts = [  # the first shares a passage with Bob's question
        await platform.past(thread, ann, "I keep honeybees by the shed", at=then + 1, mention=False),
        await platform.past(
            general, ann, "And bumblebees under the roof", at=then + DAY, mention=False, files=[jars]
        ),
        await platform.past(general, ann, "Who wants beeswax for candles?", at=then + 2 * DAY, files=[hives]),
    ]
    await platform.past(orchard, bob, "I brew cider in the barn", at=time.time() - DAY, mention=False)
    await stage.start(
        places={room.thread_id: {"archive": True} for room in (general, orchard)}, archive={"files": True}
    )
    await indexed(stage, *SECRETS, "cider")

    def left(*words):
        return [remains(stage, embeddings, general, word) for word in words]

    everything = {"text", "posting", "term", "vector"}
    assert left(*SECRETS, "cider") == [everything] * 6

    await remove(stage, general, posts)
    await until(lambda: not any(left(*SECRETS)))

    admin = platform.person("Ada", admin=True)
    for switch in ("off", "on"):  # which reads the channel's past again
        await stage.ask(general, admin, f"!archive {switch}")
    await indexed(stage)
    assert left(*SECRETS, "cider") == [set()] * 5 + [everything]


@on_slack
async def test_a_message_that_slack_sends_again_after_its_deletion_is_not_kept(stage, platform, ann, general):
    await stage.start(places={general.thread_id: {"archive": True}})
    await until(lambda: platform.answers(general))
    await stage.stop()
    deleted = await platform.say(general, ann, "I keep honeybees", mention=False)
    await platform.delete(deleted)
    await platform.say(general, ann, "I brew cider", mention=False)
    await stage.start()
    await until(lambda: kept(stage, general) and not stage.sweeps())

    await platform.redeliver(deleted)
    await platform.say(general, ann, "And perry", mention=False)
    await until(lambda: kept(stage, general) == ["I brew cider", "And perry"])
