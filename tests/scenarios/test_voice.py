"""Voice messages and audio files."""

import asyncio

import pytest

from tests.agent.samples import recording
from tests.servers.model import Say
from tests.servers.platform import File, until
from tests.servers.slack import SlackServer
from tests.servers.transcription import Transcription

WORDS = "When does the ferry leave?"
VOICE = File("voice.wav", recording(3), "audio/wav")


@pytest.fixture
async def ears(stage):
    async with Transcription(WORDS) as server:
        stage.configure(transcription={"name": "ears", "base_url": server.url})
        yield server


def tokens_heard(stage):
    return [row.input_tokens for row in stage.usage(model="ears")]


async def test_a_recording_counts_as_typed_and_is_transcribed_once(
    stage, model, ears, ann, general, monkeypatch
):
    monkeypatch.setenv("OPENAI_API_KEY", "the-main-key")
    await stage.start()
    assert await stage.ask(general, ann, "", files=[VOICE]) == f"Re: {WORDS}"
    assert await stage.ask(general, ann, "!retry") == f"Re: {WORDS}"
    await stage.ask(general, ann, "And back?")
    assert WORDS in model.requests[-1].text
    assert stage.messages(kind="question", text=WORDS)
    (request,) = ears.requests
    assert "Authorization" not in request.headers
    assert tokens_heard(stage) == [30]


async def test_a_replay_has_the_words_already(stage, platform, model, ears, ann, general):
    process = await stage.spawn()
    model.will(Say("Never sent.", gate=asyncio.Event()))
    await platform.say(general, ann, "", files=[VOICE])
    await until(lambda: model.requests)
    await process.kill()
    await stage.start()
    await stage.settle()
    assert [post.text for post in platform.answers(general)] == [f"Re: {WORDS}"]
    assert len(ears.requests) == 1
    assert tokens_heard(stage) == [30]


async def test_transcription_uses_up_the_budget(stage, ears, ann, general):
    ears.usage = {"type": "tokens", "input_tokens": 90_000, "output_tokens": 7}
    await stage.start(limits={"daily_tokens_per_person": 50_000})
    await stage.ask(general, ann, "", files=[VOICE])
    assert "budget" in await stage.ask(general, ann, "", files=[VOICE])
    assert len(ears.requests) == 1


async def test_a_long_recording_and_a_failing_server_get_a_sentence(stage, ears, ann, general):
    await stage.start(transcription={"max_seconds": 4})
    long = File("long.wav", recording(5), "audio/wav")
    assert "long.wav is over my limit of 4 seconds" in await stage.ask(general, ann, "", files=[long])
    assert not ears.requests
    ears.fail_with = 500
    assert "I couldn't transcribe voice.wav" in await stage.ask(general, ann, "", files=[VOICE])
    assert len(ears.requests) == 1


@pytest.mark.parametrize("platform", [SlackServer], indirect=True)
async def test_a_slack_clip_that_is_labelled_as_video_is_heard_and_a_video_is_not(stage, ears, ann, general):
    await stage.start()
    clip = File("audio_message.mp4", b"sound", "video/mp4", "slack_audio")
    assert await stage.ask(general, ann, "", files=[clip]) == f"Re: {WORDS}"
    video = File("screen.mp4", b"frames", "video/mp4", "slack_video")
    assert "I can't read screen.mp4" in await stage.ask(general, ann, "", files=[video])
    assert len(ears.requests) == 1


@pytest.mark.parametrize("platform", [SlackServer], indirect=True)
@pytest.mark.parametrize("name", ["ears", "gpt-transcribe"])
async def test_only_what_the_api_takes_is_sent(stage, ears, ann, general, name):
    await stage.start(transcription={"name": name, "language": "no"})
    assert await stage.ask(general, ann, "", files=[VOICE]) == f"Re: {WORDS}"
    assert ears.languages == ["no"]
    memo = File("memo.aac", b"sound", "audio/aac")
    assert "memo.aac: I need it as MP3" in await stage.ask(general, ann, "", files=[memo])
    assert len(ears.requests) == 1
