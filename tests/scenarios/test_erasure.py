"""Export and erasure, down to the bytes of the database and its log."""

import asyncio
import json

import pytest

from bot.threads.erasure import ERASED
from tests.servers.model import Call, Fail, Say
from tests.servers.platform import File, until
from tests.servers.slack import SlackServer


@pytest.fixture
def ann(platform):
    return platform.person("Annushka")


def kept(stage, *words):
    stored = stage.stored()
    return [word for word in words if word.encode() in stored]


async def erase(stage, person):
    assert await stage.ask(stage.platform.dm(person), person, "!forget me confirm") == ERASED


async def leave_traces(stage, model, room, person):
    """Put a word in each place where words are kept, and return them."""
    dm = stage.platform.dm(person)
    await stage.platform.say(room, person, "sidetalkword", mention=False)
    model.will(Call("remember", {"text": "factword"}), "answerword")
    await stage.ask(room, person, "questionword")
    model.will(Call("set_reminder", {"text": "reminderword", "when": "0 9 1 1 *"}), "Set.")
    await stage.ask(dm, person, "dmword")
    await stage.ask(dm, person, "!persona personaword")
    return "sidetalkword", "factword", "answerword", "questionword", "reminderword", "dmword", "personaword"


async def test_forget_me_says_what_will_go_and_then_erases_every_byte(stage, model, ann, bob, general):
    await stage.start()
    await stage.ask(general, bob, "I brew cider")
    words = (*await leave_traces(stage, model, general, ann), "annushka")
    assert "!forget me confirm" in await stage.ask(general, ann, "!forget me", mention=False)
    assert kept(stage, *words) == list(words)

    assert await stage.ask(general, ann, "!forget me confirm", mention=False) == ERASED
    assert kept(stage, *words) == []
    await stage.ask(general, bob, "What was said here?")
    assert "I brew cider" in model.requests[-1].text
    assert [word for word in words if word in model.requests[-1].text.lower()] == []


async def test_in_a_channel_the_confirmation_alone_only_explains(stage, ann, general):
    await stage.start()
    await stage.ask(general, ann, "I keep honeybees")
    assert "To go ahead" in await stage.ask(general, ann, "!forget me confirm")
    stage.backdate("erasure asked", 601)
    assert "To go ahead" in await stage.ask(general, ann, "!forget me confirm")
    assert kept(stage, "honeybees")


async def test_erasure_rewrites_the_summary_from_what_others_said(stage, model, ann, bob, general):
    model.summarise = lambda request: " ".join(w for w in ("honeybees", "cider") if w in request.text)

    async def summary():
        await stage.ask(general, bob, "Go on")
        return model.requests[-1].text.partition("[Summary of earlier talk")[2].partition("[Now")[0]

    await stage.start(conversation={"window_tokens": 1})
    await stage.ask(general, ann, "I keep honeybees")
    await stage.ask(general, bob, "I brew cider")
    while "honeybees cider" not in await summary():
        pass

    await erase(stage, ann)
    assert not kept(stage, "honeybees")
    while "cider" not in await summary():
        pass
    assert not kept(stage, "honeybees")


async def test_a_summary_that_was_being_written_is_dropped(stage, model, ann, bob, general):
    gate = asyncio.Event()
    model.summarise = Say("She keeps honeybees.", gate=gate)
    await stage.start(conversation={"window_tokens": 1})
    await stage.ask(general, ann, "I keep honeybees")
    await until(lambda: model.summaries)
    model.summarise = "Nothing much."

    await erase(stage, ann)
    gate.set()
    while "Nothing much." not in model.requests[-1].text:
        await stage.ask(general, bob, "Go on")
    assert not kept(stage, "honeybees")


async def test_erasure_takes_messages_that_wait_or_are_being_answered(
    stage, platform, model, ann, bob, general
):
    model.will(Say("So, honeybees are", gate=asyncio.Event(), before_gate=2))
    await stage.start()
    await platform.say(general, ann, "I keep honeybees")
    await until(lambda: platform.answers(general))
    await stage.heard(await platform.say(general, ann, "And bumblebees"))
    await stage.heard(await platform.say(general, bob, "I brew cider"))

    await erase(stage, ann)
    assert [post.text for post in platform.answers(general)] == ["Re: I brew cider"]
    assert "bees" not in model.requests[-1].text
    assert kept(stage, "honeybees", "bumblebees") == []


async def test_erasure_waits_for_a_turn_that_is_reading_the_words(stage, platform, model, ann, bob, general):
    gate = asyncio.Event()
    model.will(Say("Interesting.", gate=gate))
    await stage.start()
    await platform.say(general, ann, "I keep honeybees", mention=False)
    await platform.say(general, bob, "What do you make of that?")
    await until(lambda: model.requests)
    assert "honeybees" in model.requests[0].text

    await platform.say(platform.dm(ann), ann, "!forget me confirm")
    await until(lambda: stage.jobs(kind="FinishErasure"))
    assert not platform.answers(platform.dm(ann))
    gate.set()
    await stage.settle()
    assert platform.answers(platform.dm(ann))[0].text == ERASED
    assert not kept(stage, "honeybees")


@pytest.mark.parametrize("status", [400, 500])
async def test_a_question_that_the_model_failed_on_is_erased_too(stage, model, ann, bob, general, status):
    await stage.start(model={"retries": 0})
    await stage.ask(general, bob, "I brew cider")
    model.respond = Fail(status)
    await stage.ask(general, ann, "I keep honeybees")
    await erase(stage, ann)
    assert kept(stage, "honeybees", "cider") == ["cider"]


@pytest.mark.slow
async def test_erased_words_are_never_answered_again_or_read_back(stage, platform, model, ann, bob, general):
    await stage.start()
    question = await stage.heard(await platform.say(general, ann, "I keep honeybees"))
    await stage.settle()
    answer = platform.answers(general)[0]
    aside = await platform.say(general, ann, "And bumblebees", mention=False)
    await erase(stage, ann)
    model.requests.clear()

    await stage.restart()
    await platform.redeliver(question)
    await stage.ask(general, bob, "What was said here?")
    for post in (question, answer, aside):
        await stage.ask(general, bob, "What about this?", reply_to=post)
        await stage.ask(await platform.thread(post), bob, "And here?")
    assert len(model.requests) == 7
    assert "bees" not in "".join(request.text for request in model.requests)
    assert kept(stage, "honeybees", "bumblebees") == []


async def test_the_copies_that_threads_start_with_are_erased(stage, platform, model, ann, bob, general):
    await stage.start()
    await stage.ask(general, ann, "I keep honeybees")
    for post in list(general.posts):
        await stage.ask(await platform.thread(post), bob, "What about this?")
        assert "honeybees" in model.requests[-1].text
    await erase(stage, ann)
    assert not kept(stage, "honeybees")


async def test_a_file_that_someone_else_asked_about_goes_with_its_owner(
    stage, platform, model, ann, bob, general
):
    await stage.start()
    post = await platform.say(general, ann, "", mention=False, files=[File("diagnosis.txt", b"Hay fever")])
    room = await platform.thread(post)
    await stage.ask(room, bob, "What is in this?")
    assert "Hay fever" in model.requests[-1].text

    await erase(stage, ann)
    await stage.ask(room, bob, "Say that again?")
    assert "Hay fever" not in model.requests[-1].text
    assert not kept(stage, "diagnosis")


async def test_forget_erases_every_byte_of_a_conversation_of_ones_own(stage, model, ann, general):
    await stage.start()
    await stage.ask(general, ann, "!remember I brew cider")
    model.will(Call("current_time", {"timezone": "Asia/Tbilisi"}), "An apiarist!")
    await stage.ask(general, ann, "I keep honeybees")
    assert "Your personal facts remain" in await stage.ask(general, ann, "!forget")
    assert kept(stage, "honeybees", "apiarist", "tbilisi", "cider") == ["cider"]


async def test_what_forget_hid_is_erased_for_a_person_and_stays_so_after_restore(
    stage, platform, model, ann, bob, general
):
    await stage.start()
    await stage.ask(general, ann, "I keep honeybees")
    await stage.ask(general, bob, "I brew cider")
    assert "!restore" in await stage.ask(general, bob, "!forget")
    await erase(stage, ann)

    await stage.ask(general, platform.person("Ada", admin=True), "!restore")
    await stage.ask(general, bob, "What was said here?")
    assert "cider" in model.requests[-1].text
    assert not kept(stage, "honeybees")


async def test_export_sends_everything_in_private_and_nothing_of_others(
    stage, platform, model, ann, bob, general
):
    await stage.start()
    await stage.ask(general, bob, "I brew cider")
    await stage.ask(general, bob, "!remember I like cider")
    words = await leave_traces(stage, model, general, ann)

    assert await stage.ask(general, ann, "!export") == "I have sent you the file in private."
    (file,) = platform.answers(platform.dm(ann))[-1].files
    assert json.loads(file.content)["person"] == ann.key
    assert [word for word in (*words, "cider") if word.encode() in file.content] == list(words)
    assert not any(post.files for post in general.posts)


async def test_export_never_falls_back_to_a_channel(stage, platform, ann, general):
    await stage.start()
    await stage.ask(platform.dm(ann), ann, "I keep honeybees")
    await platform.mute_bot(platform.dm(ann))
    assert "I will not post it here" in await stage.ask(general, ann, "!export")
    assert not any(post.files or "honeybees" in post.text for post in general.posts)


@pytest.mark.slow
@pytest.mark.parametrize("platform", [SlackServer], indirect=True)
async def test_the_operator_exports_and_erases_beside_a_running_bot(stage, model, ann, bob, general):
    await stage.start()
    await stage.ask(general, bob, "I brew cider")
    words = await leave_traces(stage, model, general, ann)
    exported = json.dumps(await stage.json("users", "export", ann.key))
    assert [word for word in words if word in exported] == list(words)

    status, _, err = await stage.command("users", "erase", ann.key)
    assert status == 0, err
    assert kept(stage, *words) == []
    await stage.ask(general, bob, "What was said here?")
    assert "cider" in model.requests[-1].text
    assert "questionword" not in model.requests[-1].text
