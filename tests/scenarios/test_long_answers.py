"""An answer that would flood the channel."""

import pytest

from adapters.streaming import MOST_PARTS
from bot.queue.attempt import Attempt
from tests.scenarios.props import kept, shown
from tests.servers.model import Say
from tests.servers.platform import until

PARAGRAPH = "x" * 995


def essay(paragraphs):
    """A thousand characters for each paragraph."""
    return "\n\n".join(f"{number:03}{PARAGRAPH}" for number in range(paragraphs))


@pytest.mark.slow
async def test_a_megabyte_arrives_as_its_beginning_and_a_file(stage, platform, model, ann, room):
    await stage.start()
    model.will(Say(essay(1000)))
    await stage.ask(room, ann, "Tell me everything")
    posts = platform.answers(room)
    assert len(posts) <= 5
    assert posts[0].text.startswith("000x")
    assert [(file.name, file.content) for post in posts for file in post.files] == [
        ("answer.md", essay(1000).encode())
    ]


async def test_it_is_cut_with_a_note_where_files_may_not_be_sent(stage, platform, model, ann, room):
    platform.forbid_files(room)
    await stage.start()
    model.will(Say(essay(200)))
    await stage.ask(room, ann, "Tell me everything")
    posts = shown(platform, room)
    assert len(posts) == MOST_PARTS
    assert "The answer is cut here" in posts[-1]
    assert not any("answer.md" in post for post in posts)


@pytest.mark.parametrize("paragraphs", [15, 200])
async def test_stop_works_while_the_parts_are_sent(
    stage, platform, model, ann, room, paragraphs, monkeypatch
):
    noticed, interrupt = [], Attempt.interrupt
    monkeypatch.setattr(Attempt, "interrupt", lambda *given: noticed.append(interrupt(*given)))
    await stage.start()
    gate = platform.hold("post")
    model.will(Say(essay(paragraphs)))
    await platform.say(room, ann, "Tell me everything")
    await until(lambda: len(kept(stage, room)) == 2 and "post" in platform.calls)
    await stage.heard(await platform.say(room, ann, "!stop"))
    await until(lambda: noticed)
    gate.set()
    await stage.settle()
    assert sum(PARAGRAPH in post for post in shown(platform, room)) == 1
    assert not any(post.files for post in platform.answers(room))
    assert kept(stage, room) == ["Tell me everything"]


async def test_one_that_does_not_end_is_stopped(stage, model, ann, room, monkeypatch):
    monkeypatch.setattr("agent.models.model.MAX_ANSWER_CHARS", 1000)
    await stage.start()
    model.will(Say(essay(3)))
    assert "over 1,000 characters, so I stopped it" in await stage.ask(room, ann, "Tell me everything")
