"""The main job: answering, remembering across a restart, keeping places apart, and forgetting."""

import pytest

from tests.scenarios.props import begin_turn, kept, logged, on_discord, on_slack, shown, slow
from tests.servers.model import Call
from tests.servers.platform import until


async def test_a_channel_is_one_lasting_conversation_until_forget(stage, platform, model):
    hannah, bob = platform.person("Hannah"), platform.person("Bob")
    general, other = await platform.channel("general"), await platform.channel("other")
    await stage.start()
    assert await stage.ask(general, hannah, "I keep bees") == "Re: I keep bees"
    await stage.ask(other, bob, "I brew cider")

    await stage.restart()
    await stage.ask(general, hannah, "What do I keep?")
    assert "I keep bees" in model.requests[-1].text
    await stage.ask(platform.dm(bob), bob, "What does Hannah keep?")
    assert "bees" not in model.requests[-1].text

    assert "forgotten" in await stage.ask(general, hannah, "!forget", mention=False)
    await stage.ask(general, hannah, "What do I keep?")
    assert "bees" not in model.requests[-1].text
    await stage.ask(other, bob, "What do I brew?")
    assert "cider" in model.requests[-1].text


async def test_a_tool_result_goes_back_to_the_model(stage, platform, model):
    room, ann = await platform.channel("general"), platform.person("Ann")
    await stage.start()
    model.will(Call("current_time", {"timezone": "Asia/Tokyo"}), "It is late there.")
    assert await stage.ask(room, ann, "What time is it in Tokyo?") == "It is late there."
    assert "+0900" in model.requests[-1].results[0]


@on_slack
async def test_a_tool_that_fails_tells_the_model_why(stage, model, room, ann):
    await stage.start()
    model.will(Call("current_time", {"timezone": "Middle/Earth"}), "I do not know that place.")
    assert await stage.ask(room, ann, "What time is it in Mordor?") == "I do not know that place."
    assert "not a time zone" in model.requests[-1].results[0]


async def test_threads_and_people_are_kept_under_their_ids(stage, platform, room, ann):
    await stage.start()
    thread = await platform.thread(await platform.say(room, ann, "A topic", mention=False))
    places = [room, thread, platform.dm(ann)]
    for place in places:
        await stage.ask(place, ann, "Hello")
    await stage.ask(room, ann, "!remember I keep bees")

    assert {row.thread_id for row in stage.checkpoints()} == {place.thread_id for place in places}
    assert {message.person for message in stage.messages()} == {ann.key}
    [namespace] = stage.fact_namespaces()
    assert namespace[:2] == ["users", ann.key]


async def test_messages_that_arrive_during_a_slow_turn_are_answered_in_order(
    stage, platform, model, room, ann, bob
):
    await stage.start()
    await begin_turn(stage, room, ann, "one", first := slow("Re: one"))
    for person, words in ((bob, "two"), (ann, "three"), (bob, "four"), (ann, "five")):
        await stage.heard(await platform.say(room, person, words))
    first.gate.set()
    await stage.settle()

    assert shown(platform, room) == ["Re: one", "Re: two", "Re: three", "Re: four", "Re: five"]
    assert model.most_at_once == 1
    assert "three" not in model.requests[1].text
    assert model.requests[-1].text.count("): three") == 1


async def test_a_slow_turn_holds_up_no_other_thread(stage, platform, room, ann, bob):
    await stage.start()
    await begin_turn(stage, room, ann, "Think hard", answer := slow("Done."))
    await platform.say(platform.dm(bob), bob, "Quick one")
    await until(lambda: shown(platform, platform.dm(bob)) == ["Re: Quick one"])
    assert shown(platform, room) == []
    answer.gate.set()


@on_slack
async def test_a_turn_waits_when_the_model_calls_are_all_taken(stage, platform, model):
    people = [platform.person(name) for name in ("Ann", "Bob", "Cat", "Dan")]
    await stage.start(limits={"model_calls": 2})
    model.respond = answer = slow("Hello.")
    for person in people:
        await stage.heard(await platform.say(platform.dm(person), person, "Hi"))
    await until(lambda: model.at_once >= 2 and platform.calls.count("alive") == 4)
    assert "Commands" in await command(platform, platform.person("Eve"), "!help")
    answer.gate.set()
    await stage.settle()

    assert [shown(platform, platform.dm(person)) for person in people] == [["Hello."]] * 4
    assert model.most_at_once == 2


async def command(platform, person, words):
    """In the person's DM, without waiting for other threads."""
    await platform.say(platform.dm(person), person, words)
    return (await until(lambda: shown(platform, platform.dm(person))))[0]


async def test_past_a_full_queue_the_person_is_told_at_once(stage, platform, model, room, ann, logs):
    await stage.start(limits={"queue_per_thread": 2})
    await begin_turn(stage, room, ann, "one", first := slow("Re: one"))
    await platform.say(room, ann, "two")
    await platform.say(room, ann, "three")
    [notice] = await until(lambda: shown(platform, room))
    assert "too many messages waiting" in notice
    first.gate.set()
    await stage.settle()

    assert shown(platform, room) == [notice, "Re: one", "Re: two"]
    assert await stage.ask(room, ann, "four") == "Re: four"
    assert len(logged(logs, "queue_full")) == 1


@on_discord
async def test_the_whole_queue_is_bounded_but_never_refuses_forget(stage, platform, room, ann, bob):
    await stage.start(limits={"queue_total": 1, "queue_per_thread": 1})
    await begin_turn(stage, room, ann, "Think hard", slow("Done."))
    assert "too many messages waiting" in await command(platform, bob, "Hello?")
    assert "forgotten" in await stage.ask(room, ann, "!forget")


@on_discord
async def test_a_full_queue_takes_one_export_from_each_person(stage, platform, room, ann, bob):
    await stage.start(limits={"queue_per_thread": 1})
    await begin_turn(stage, room, ann, "Think hard", turn := slow("Done."))
    for _ in range(2):
        await platform.say(room, bob, "!export")
    [notice] = await until(lambda: shown(platform, room))
    assert "too many messages waiting" in notice
    turn.gate.set()
    await stage.settle()

    assert len(shown(platform, platform.dm(bob))) == 1


@on_slack
@pytest.mark.parametrize("keep", [1, 3])
async def test_only_the_newest_checkpoints_stay_and_the_history_keeps_all(stage, model, room, ann, keep):
    await stage.start(conversation={"keep_checkpoints": keep})
    words = ["one", "two", "three", "four", "five"]
    for word in words:
        await stage.ask(room, ann, word)

    assert len(stage.checkpoints()) == keep
    assert "Re: one" in model.requests[-1].text
    assert kept(stage, room) == [text for word in words for text in (word, f"Re: {word}")]


@pytest.mark.slow
async def test_memory_storage_remembers_until_the_bot_stops(
    stage, platform, model, room, ann, sqlite_only, monkeypatch
):
    monkeypatch.setattr("adapters.streaming.HOLD", 60)  # no inbox to watch here, so a post must be final

    async def ask(words):
        before = len(shown(platform, room))
        await platform.say(room, ann, words)
        return (await until(lambda: shown(platform, room)[before:]))[0]

    await stage.start(
        storage={"url": "memory://"}, conversation={"keep_checkpoints": 1, "context_messages": 0}
    )
    await ask("I keep bees")
    await ask("I brew cider")
    await ask("!undo")
    await ask("What do I do?")
    assert "bees" in model.requests[-1].text
    assert "cider" not in model.requests[-1].text
    assert "History: 4 messages" in await ask("!status")
    await ask("!forget")
    await ask("I grow figs")
    assert "bees" not in model.requests[-1].text

    await stage.restart()
    await ask("What do I grow?")
    assert "figs" not in model.requests[-1].text
    assert [path.name for path in stage.folder.iterdir()] == ["config.yaml"]
