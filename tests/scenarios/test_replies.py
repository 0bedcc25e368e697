"""What people see: a sign of life, streaming, splitting, and no pings."""

import re

import pytest

from tests.scenarios.props import begin_turn, kept, on_slack, shown, slow
from tests.servers.model import Call, Say
from tests.servers.platform import until

LIMITS = {"discord": 2000, "slack": 4000}


@pytest.fixture(autouse=True)
def prompt_drafts(monkeypatch):
    monkeypatch.setattr("adapters.streaming.HOLD", 0.01)


async def stream(stage, room, person, answer):
    """Let a draft show before the answer ends."""
    await begin_turn(stage, room, person, "Go", answer)
    await until(lambda: shown(stage.platform, room))
    answer.gate.set()
    await stage.settle()
    return stage.platform.answers(room)


async def test_a_sign_of_life_comes_before_the_models_first_word(stage, platform, room, ann):
    await stage.start()
    await begin_turn(stage, room, ann, "Think hard", answer := slow("Done."))
    await until(lambda: "alive" in platform.calls)
    assert shown(platform, room) == []
    answer.gate.set()
    assert await until(lambda: shown(platform, room)) == ["Done."]


@on_slack
async def test_the_reaction_goes_when_the_answer_is_there(stage, room, ann):
    await stage.start()
    question = await begin_turn(stage, room, ann, "Think hard", answer := slow("Done."))
    assert await until(lambda: question.reactions) == {"eyes"}
    answer.gate.set()
    await until(lambda: not question.reactions)


async def test_the_first_words_show_early_and_grow_in_place(stage, platform, model, ann):
    dm = platform.dm(ann)
    await stage.start()
    [answer] = await stream(stage, dm, ann, slow("Once upon a time", after=1))
    assert (answer.versions[0], answer.text) == ("Once", "Once upon a time")

    await stage.ask(dm, ann, "Thanks")
    assert [request.question for request in model.requests] == ["Go", "Thanks"]


async def test_an_answer_that_is_complete_in_time_is_one_send(stage, platform, model, room, ann, monkeypatch):
    monkeypatch.setattr("adapters.streaming.HOLD", 60)
    await stage.start()
    model.will(Call("current_time", {"timezone": "UTC"}), "A few quick words")
    assert await stage.ask(room, ann, "Go") == "A few quick words"
    assert (platform.calls.count("post"), platform.calls.count("edit")) == (1, 0)


async def test_an_answer_one_character_too_long_is_split_while_it_streams(stage, platform, room, ann):
    limit = LIMITS[platform.name]
    text = " ".join(f"w{number:03}" for number in range(limit // 5)) + "!!"
    assert len(text) == limit + 1
    await stage.start()
    parts = await stream(stage, room, ann, slow(text, after=3))
    assert len(parts) == 2
    assert " ".join(part.text for part in parts).split() == text.split()
    assert kept(stage, room) == ["Go", text]


@pytest.mark.parametrize(
    "code",
    ["\n".join(f"print({number:06})" for number in range(1000)), "x" * 4500 + "\ny"],
    ids=["many lines", "one long line"],
)
async def test_every_part_of_a_long_code_block_has_its_fences(stage, platform, model, room, ann, code):
    await stage.start()
    model.will(Say([f"```python\n{code}\n```"]))
    await stage.ask(room, ann, "Write it")
    parts = [re.fullmatch(r"```python\n([^`]*)\n```", part) for part in shown(platform, room)]
    assert len(parts) > 1
    assert all(part and len(part[0]) <= LIMITS[platform.name] for part in parts)
    assert "".join(part[1] for part in parts).replace("\n", "") == code.replace("\n", "")


async def test_a_fence_whose_own_line_is_over_the_limit_is_still_split(stage, platform, model, room, ann):
    await stage.start()
    model.will(Say([f"```{'x' * 4500}\nprint(1)\n```"]))
    answer = await stage.ask(room, ann, "Write it")
    assert all(part.count("```") == 2 for part in shown(platform, room))
    assert answer.count("x") == 4500
    assert "print(1)" in answer


async def test_a_table_is_native_on_slack_and_monospace_on_discord(stage, platform, model, room, ann):
    table = "| Fruit | Price |\n|---|---|\n| Fig | 3 |\n| Watermelon | 12 |"
    await stage.start()
    model.will(table)
    answer = await stage.ask(room, ann, "Prices?")
    if platform.name == "slack":
        assert answer == table
    else:
        opening, *rows, closing = answer.splitlines()
        assert opening == closing == "```"
        assert rows[0].index("Price") == rows[-2].index("3") == rows[-1].index("12")


@pytest.mark.parametrize("start", [["Hey @every", "one "], ["Hey <!chan", "nel> "]], ids="".join)
async def test_no_send_or_edit_pings_or_previews(stage, platform, room, ann, bob, start):
    chunks = [*start, f"and {platform.mention(bob)}, @here: see https://exam", "ple.com/page now"]
    await stage.start()
    [answer] = await stream(stage, room, ann, slow(chunks, after=3))
    assert answer.text.endswith("now")
    assert len(answer.versions) > 1
    assert answer.pinged == set()
    assert not answer.unfurled


async def test_thinking_is_never_shown_or_saved(stage, model, room, ann):
    chunks = ["<thi", "nk>zebra ", "zebra</th", "ink>\n\n", "The answer ", "is four."]
    await stage.start()
    [answer] = await stream(stage, room, ann, slow(chunks, after=5))
    assert answer.versions == ["The answer", "The answer is four."]
    await stage.ask(room, ann, "Sure?")
    assert "zebra" not in model.requests[-1].text
    assert b"zebra" not in stage.stored()
