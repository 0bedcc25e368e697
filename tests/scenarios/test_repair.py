"""No turn, however bad, breaks its thread. The loopback model rejects any request that is not valid."""

import pytest

from tests.scenarios.props import begin_turn, kept, logged, on_discord, on_slack, shown, slow, wordy
from tests.servers.model import Call, Fail, Say
from tests.servers.platform import until

pytestmark = pytest.mark.usefixtures("short_pauses")

CLOCK = Call("current_time", {"timezone": "UTC"})
TOO_LONG = Fail(400, "This model's maximum context length is 4096 tokens.", "context_length_exceeded")


def reading_at_most(characters):
    return lambda request: TOO_LONG if len(request.text) > characters else "Noted."


@on_discord
@pytest.mark.parametrize(
    ("reply", "told"),
    [
        (Say([]), "empty answer"),
        (Say(" \n "), "empty answer"),
        (Say("<think>zebra</think>"), "empty answer"),
        (Say("A zebra is", finish=None), "cut off"),
        (Say([], finish=None), "cut off"),
        (Fail(404, "zebra"), "model.name"),
    ],
    ids=["nothing", "blanks", "only thinking", "cut stream", "empty stream", "no such model"],
)
async def test_a_bad_answer_is_told_and_not_saved(stage, model, room, ann, reply, told):
    await stage.start()
    model.will(reply)
    answer = await stage.ask(room, ann, "Name an animal")
    assert told in answer
    assert "zebra" not in answer
    assert kept(stage, room) == ["Name an animal"]

    assert await stage.ask(room, ann, "Hello?") == "Re: Hello?"
    assert [message["role"] for message in model.requests[-1].messages] == ["system", "user"]


async def test_a_draft_whose_stream_is_cut_gives_way_to_the_sentence(stage, platform, room, ann):
    await stage.start()
    answer = slow("A zebra", after=1)
    answer.finish = None
    await begin_turn(stage, room, ann, "Name an animal", answer)
    await until(lambda: shown(platform, room))
    answer.gate.set()
    await stage.settle()
    [sentence] = shown(platform, room)
    assert "cut off" in sentence
    assert await stage.ask(room, ann, "!retry") == "Re: Name an animal"


@on_discord
async def test_an_answer_that_hit_the_length_limit_says_so(stage, model, room, ann):
    await stage.start()
    model.will(Say("Once upon a", finish="length"))
    answer = await stage.ask(room, ann, "A story")
    assert answer.startswith("Once upon a")
    assert "length limit" in answer


@on_discord
async def test_a_model_that_only_calls_tools_is_stopped(stage, model, room, ann):
    await stage.start(conversation={"max_steps": 5})
    model.respond = CLOCK
    assert "limit of 5 steps" in await stage.ask(room, ann, "Loop")
    assert len(model.requests) == 3
    model.will("Hi.")
    assert await stage.ask(room, ann, "Hello") == "Hi."


@on_discord
@pytest.mark.parametrize(
    "call",
    [Call("no_such_tool"), Call("current_time", '{"timezone": '), Call("current_time", "[1]"), Call("")],
    ids=["unknown", "broken JSON", "not an object", "no name"],
)
async def test_a_garbled_tool_call_gets_an_error_as_its_result(stage, model, room, ann, call):
    await stage.start()
    model.will([call, CLOCK], "Sorry.")
    assert await stage.ask(room, ann, "Time?") == "Sorry."
    assert sorted("Error" in result for result in model.requests[-1].results) == [False, True]
    assert await stage.ask(room, ann, "Hello") == "Re: Hello"


@on_discord
async def test_a_model_that_fails_after_a_tool_leaves_no_loose_call(stage, model, room, ann):
    await stage.start(model={"retries": 0})
    model.will(CLOCK, Fail(500))
    assert "HTTP 500" in await stage.ask(room, ann, "Time?")
    assert await stage.ask(room, ann, "Hello") == "Re: Hello"


@on_discord
@pytest.mark.parametrize("window", [1, 70, 200])
async def test_a_cut_never_parts_a_tool_call_from_its_result(stage, model, room, ann, window):
    await stage.start(conversation={"window_tokens": window})
    model.respond = lambda request: f"Re: {request.question}" if request.results else [CLOCK, CLOCK]
    for number in range(4):
        assert await stage.ask(room, ann, f"Time {number}?") == f"Re: Time {number}?"


@on_slack
async def test_what_the_provider_rejected_is_never_sent_again(stage, platform, model, room, ann, bob):
    model.respond = lambda request: Fail(400, "Flagged.") if "zebra" in request.text else "Fine."
    await stage.start()
    await stage.ask(room, ann, "I keep bees")
    assert "rejected" in await stage.ask(room, ann, "Tell me about a zebra")
    assert await stage.ask(room, ann, "Tell me about a horse") == "Fine."
    await platform.say(room, bob, "A zebra, you say?", mention=False)
    assert await stage.ask(room, ann, "Well?") == "Fine."  # only the side talk is to blame

    assert await stage.ask(room, ann, "Tell me about something") == "Fine."
    assert "bees" in model.requests[-1].text


@on_slack
async def test_a_past_that_the_provider_now_rejects_is_left_behind(stage, model, room, ann):
    await stage.start()
    await stage.ask(room, ann, "I saw a zebra")
    model.respond = lambda request: Fail(400, "Flagged.") if "zebra" in request.text else "Fine."
    assert await stage.ask(room, ann, "Hello") == "Fine."
    assert await stage.ask(room, ann, "Hello?") == "Fine."
    assert await stage.ask(room, ann, "Good") == "Fine."


@on_slack
async def test_an_overflow_shrinks_the_past_and_keeps_the_question(stage, model, room, ann):
    await stage.start(conversation={"system_prompt": "You are a pirate."})
    for number in range(8):
        await stage.ask(room, ann, wordy(f"note{number}", 100))
    model.respond = reading_at_most(3000)
    assert await stage.ask(room, ann, "And now?") == "Noted."
    last = model.requests[-1]
    assert last.text.startswith("You are a pirate.")
    assert last.question == "And now?"
    assert "note7" in last.text

    asked = len(model.requests)
    assert await stage.ask(room, ann, "Next") == "Noted."
    assert len(model.requests) == asked + 1


@on_slack
async def test_after_a_few_overflows_only_the_question_is_sent(stage, model, room, ann):
    await stage.start()
    for number in range(3):
        await stage.ask(room, ann, wordy(f"note{number}"))
    model.respond = lambda request: TOO_LONG if "<context>" in request.last else "Noted."
    assert await stage.ask(room, ann, "And now?") == "Noted."
    assert len(model.requests[-1].messages) == 2
    assert len(model.requests) <= 3 + 5


@on_slack
async def test_a_paste_larger_than_the_model_is_refused_and_the_thread_keeps_its_past(
    stage, model, room, ann
):
    model.respond = reading_at_most(4000)
    await stage.start()
    await stage.ask(room, ann, "I keep bees")
    assert "too long" in await stage.ask(room, ann, wordy("zebra", 2000))
    assert len(model.requests) <= 1 + 5

    assert await stage.ask(room, ann, "Hello") == "Noted."
    assert "bees" in model.requests[-1].text
    assert "zebra" not in model.requests[-1].text


@on_slack
async def test_a_paste_that_is_too_long_does_not_cost_the_side_talk(stage, platform, model, room, ann, bob):
    model.respond = reading_at_most(4000)
    await stage.start()
    await platform.say(room, bob, "We ship to Oslo", mention=False)
    assert "too long" in await stage.ask(room, ann, wordy("zebra", 2000))
    await stage.ask(room, ann, "Where?")
    assert "Oslo" in model.requests[-1].text


@on_slack
async def test_a_huge_paste_is_read_in_part_and_the_person_is_told(stage, model, room, ann):
    await stage.start()
    assert "read only its first" in await stage.ask(room, ann, wordy("A log:", 7900))
    assert len(model.requests[0].question) < 33_000
    assert await stage.ask(room, ann, "Hello") == "Re: Hello"


@on_slack
async def test_nul_and_lone_surrogates_break_nothing(stage, model, room, ann):
    await stage.start()
    model.will(Say(["x\0y ", "\ud83d", "\udc1d ", "\udc00"]))
    assert (await stage.ask(room, ann, "a\0b \ud83d c")).startswith("xy 🐝")
    assert model.requests[0].question == "ab \ufffd c"
    assert await stage.ask(room, ann, "Hello") == "Re: Hello"


@on_slack
async def test_a_server_that_silently_cuts_the_prompt_gets_a_smaller_window(stage, model, room, ann, logs):
    await stage.start(memory={"recall_tokens": 0})
    for number in range(6):
        await stage.ask(room, ann, wordy(f"note{number}", 200))
    assert not logged(logs, "window_shrunk")
    model.will(Say("Noted.", prompt_tokens=512))
    await stage.ask(room, ann, "And now?")
    await stage.ask(room, ann, "Next")

    assert len(model.requests[-1].text) // 4 < 512
    [warning] = logged(logs, "window_shrunk")
    assert "silently cut the prompt to 512 tokens" in warning["cause"]
