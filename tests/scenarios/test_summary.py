"""What leaves the window goes into a rolling summary, which is never in a reply's way."""

import re

import pytest

from tests.scenarios.props import kept, logged, on_slack, slow, summarised, wordy
from tests.servers.model import Fail, Say
from tests.servers.platform import until

pytestmark = [on_slack, pytest.mark.usefixtures("short_pauses")]


def notes(text):
    return {int(number) for number in re.findall(r"note(\d+)", text)}


def faithful(request):
    return "Summary: " + " ".join(f"note{number}" for number in sorted(notes(request.text)))


@pytest.fixture(autouse=True)
def small_window(stage, model):
    """It holds three notes, and the fourth leaves only itself and the one before."""
    stage.configure(conversation={"window_tokens": 400}, memory={"recall_tokens": 0})
    model.respond, model.summarise = "Noted.", faithful


async def tell(stage, room, person, numbers):
    for number in numbers:
        assert await stage.ask(room, person, wordy(f"note{number}", 70)) == "Noted."


async def in_view(stage, room, person):
    """The notes that the model gets to see."""
    await stage.ask(room, person, "Well?")
    return notes(stage.model.requests[-1].text)


async def comes_into_view(stage, room, person, numbers):
    """Summaries are written in the background, so ask until they have caught up."""
    while await in_view(stage, room, person) != set(numbers):
        assert len(stage.model.requests) < 100


@pytest.mark.slow
async def test_the_summariser_sees_every_dropped_message_and_the_old_summary(stage, model, room, ann):
    await stage.start()
    await tell(stage, room, ann, range(12))
    await comes_into_view(stage, room, ann, range(12))

    assert len(model.summaries) > 1
    assert sum(request.text.count("note0 blah") for request in model.summaries) == 1
    assert "Assistant: Noted." in model.summaries[0].text
    assert "Summary: note0" in model.requests[-1].messages[1]["content"]
    assert "note0 blah" not in model.requests[-1].text

    await stage.restart()
    assert 0 in await in_view(stage, room, ann)


async def test_a_conversation_within_its_window_costs_no_summary(stage, model, room, ann):
    await stage.start()
    await tell(stage, room, ann, range(3))
    assert await in_view(stage, room, ann) == {0, 1, 2}
    assert model.summaries == []


@pytest.mark.parametrize("calls", [100, 1])
async def test_a_slow_summary_holds_up_no_answer(stage, model, room, ann, calls):
    model.summarise = slow("Never sent")
    await stage.start(limits={"model_calls": calls})
    await tell(stage, room, ann, range(4))
    await until(lambda: model.summaries)
    await tell(stage, room, ann, range(4, 8))
    assert len(await in_view(stage, room, ann)) <= 3


@pytest.mark.slow
@pytest.mark.parametrize(
    "failure",
    [Fail(500, "zebra"), Fail(400, "zebra"), Say([]), Say("zebra", finish=None)],
    ids=["500", "400", "empty", "cut"],
)
async def test_a_failed_summary_loses_nothing_and_is_tried_again(stage, model, room, ann, logs, failure):
    model.summarise = failure
    await stage.start()
    await tell(stage, room, ann, range(7))
    await until(lambda: logged(logs, "summary_failed"))
    assert len(await in_view(stage, room, ann)) <= 3
    assert "zebra" not in model.requests[-1].text
    assert "Summary" not in model.requests[-1].text
    assert notes(" ".join(kept(stage, room))) == set(range(7))

    await stage.stop()
    model.summarise = faithful
    await stage.start()
    await comes_into_view(stage, room, ann, range(7))


async def test_a_backlog_that_overflows_the_summariser_is_folded_in_pieces(stage, model, room, ann):
    too_long = Fail(400, "The prompt is too long.")
    model.summarise = lambda request: too_long if len(request.text) > 900 else faithful(request)
    await stage.start()
    await tell(stage, room, ann, range(6))
    await comes_into_view(stage, room, ann, range(6))
    assert len(model.summaries[0].text) > 900


async def test_a_rambling_summary_is_clipped(stage, model, room, ann):
    model.summarise = Say(["ramble " * 5000])
    await stage.start()
    await tell(stage, room, ann, range(4))
    await summarised(stage)
    await stage.ask(room, ann, "Well?")
    assert 0 < model.requests[-1].text.count("ramble") < 500


async def test_forget_takes_the_summary_too(stage, room, ann):
    await stage.start()
    await tell(stage, room, ann, range(4))
    await summarised(stage)
    await stage.ask(room, ann, "!forget")
    assert await in_view(stage, room, ann) == set()
    assert b"note0" not in stage.stored()


@pytest.mark.parametrize("change", ["forget", "delete"])
async def test_a_summary_whose_sources_changed_meanwhile_is_dropped(
    stage, platform, model, room, ann, change
):
    model.summarise = stale = slow("Summary: note0")
    await stage.start()
    await tell(stage, room, ann, range(4))
    await until(lambda: model.summaries)
    model.summarise = faithful
    if change == "forget":
        await stage.ask(room, ann, "!forget")
    else:
        await platform.delete(room.posts[0])
        await stage.ask(room, ann, "!status")
    stale.gate.set()
    await summarised(stage)
    assert 0 not in await in_view(stage, room, ann)


async def test_a_deleted_message_leaves_the_summary_and_the_rest_stays(stage, platform, room, ann):
    await stage.start()
    await tell(stage, room, ann, range(4))
    await summarised(stage)
    await platform.delete(room.posts[0])
    assert 0 not in await in_view(stage, room, ann)
    await comes_into_view(stage, room, ann, [1, 2, 3])


@pytest.mark.parametrize("command", ["!undo", "!retry"])
async def test_undo_and_retry_reach_an_answer_that_is_already_in_the_summary(
    stage, model, room, ann, command
):
    await stage.start()
    model.will(wordy("note9", 400))
    await stage.ask(room, ann, "Say a lot")
    await summarised(stage)
    assert "and a summary" in await stage.ask(room, ann, "!status")
    await stage.ask(room, ann, command)
    assert await in_view(stage, room, ann) == set()
    assert notes(" ".join(kept(stage, room))) == set()
