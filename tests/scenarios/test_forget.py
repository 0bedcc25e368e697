"""`!forget`, `!restore`, and who counts as an admin."""

from tests.scenarios.props import begin_turn, kept, on_discord, on_slack, shown, slow
from tests.servers.model import Call
from tests.servers.platform import until


async def test_forget_cancels_the_turns_before_it_and_keeps_nothing_of_them(
    stage, platform, model, room, ann, bob
):
    await stage.start()
    await begin_turn(stage, room, ann, "I ride a zebra", slow("Stripes suit you", after=1))
    await until(lambda: shown(platform, room))
    await platform.say(room, bob, "I tame otters")
    await platform.say(room, ann, "!forget", mention=False)
    await stage.ask(room, bob, "Hello")

    notice, answer = shown(platform, room)
    assert "cancelled 2 unanswered messages" in notice
    assert answer == "Re: Hello"
    assert [request.question for request in model.requests] == ["I ride a zebra", "Hello"]
    for word in ("zebra", "stripes", "otters"):
        assert word not in model.requests[-1].text.lower()
        assert word.encode() not in stage.stored()


@on_slack
async def test_forget_takes_back_a_fact_that_the_cancelled_turn_saved(stage, platform, model, room, ann):
    await stage.start()
    model.will(Call("remember", {"text": "Rides a zebra"}), slow("Noted."))
    await platform.say(room, ann, "Remember my ride")
    await until(lambda: not model.script)
    assert stage.fact_namespaces()
    assert "facts remain" not in await stage.ask(room, ann, "!forget")
    assert b"zebra" not in stage.stored()


async def test_talk_from_before_forget_is_not_read_back(stage, platform, model, room, ann, bob):
    await stage.start()
    remark = await platform.say(room, bob, "We ship to Oslo", mention=False)
    await stage.ask(room, ann, "!forget")
    await stage.ask(room, ann, "Where do we ship?")
    await stage.ask(room, ann, "What is this?", reply_to=remark)
    assert not any("Oslo" in request.text for request in model.requests)


async def test_an_admin_restores_what_someone_else_made_the_bot_forget(
    stage, platform, model, room, ann, bob
):
    await stage.start()
    await stage.ask(room, ann, "I keep bees")
    assert "!restore" in await stage.ask(room, bob, "!forget")
    await stage.ask(room, bob, "!forget")
    await stage.ask(room, bob, "What does Ann keep?")
    assert "bees" not in model.requests[-1].text
    assert "Only an admin" in await stage.ask(room, ann, "!restore")

    assert "restored" in await stage.ask(room, platform.person("Ada", admin=True), "!restore")
    await stage.ask(room, bob, "And now?")
    prompt = model.requests[-1].text
    assert prompt.index("I keep bees") < prompt.index("What does Ann keep?")


@on_slack
async def test_hidden_history_is_erased_after_a_day(stage, platform, room, ann, bob):
    await stage.start()
    await stage.ask(room, ann, "I ride a zebra")
    await stage.ask(room, bob, "!forget")
    stage.backdate("message hidden", 86401)
    assert "nothing to restore" in await stage.ask(room, platform.person("Ada", admin=True), "!restore")
    await stage.restart()
    assert b"zebra" not in stage.stored()


async def test_forget_by_an_admin_or_the_only_speaker_is_final(stage, platform, room, ann):
    ada = platform.person("Ada", admin=True)
    await stage.start()
    for person in (ann, ada):
        await stage.ask(room, ann, "I ride a zebra")
        assert await stage.ask(room, person, "!forget") == "I have forgotten this conversation."
        assert b"zebra" not in stage.stored()
        assert "nothing to restore" in await stage.ask(room, ada, "!restore")


async def test_admins_can_be_listed_in_the_settings(stage, room, ann, bob):
    await stage.start(access={"admins": [bob.id]})
    await stage.ask(room, ann, "Hello")
    await stage.ask(room, bob, "!undo")
    assert kept(stage, room) == []


@on_discord
async def test_managing_one_server_makes_no_admin_of_another(stage, platform, room):
    ada = platform.person("Ada", admin=True)
    elsewhere = await platform.channel("lobby", guild=platform.add_guild("Another"))
    await stage.start()
    assert "nothing to restore" in await stage.ask(room, ada, "!restore")
    assert "Only an admin" in await stage.ask(elsewhere, ada, "!restore")


@on_slack
async def test_another_workspaces_admin_is_none_here(stage, platform):
    shared = platform.shared_channel("partners")
    await stage.start()
    assert "Only an admin" in await stage.ask(
        shared, platform.person("Olga", admin=True, outsider=True), "!restore"
    )
    assert "nothing to restore" in await stage.ask(shared, platform.person("Ada", admin=True), "!restore")
