"""The main job: answering, remembering across a restart, keeping places apart, and forgetting."""

from tests.servers.model import Call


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
