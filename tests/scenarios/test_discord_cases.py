"""What only Discord has: age restrictions, barred roles, forum posts and private threads."""

import pytest

from adapters.discord.interactions import CANNOT_SEE
from tests.servers.discord import DiscordServer, world
from tests.servers.platform import until


@pytest.fixture
async def platform():
    async with DiscordServer() as server:
        yield server


@pytest.mark.parametrize("closed_by", ["age", "role"])
async def test_a_fact_is_not_used_before_people_who_are_kept_from_its_channel(
    stage, platform, model, ann, general, closed_by
):
    bar, cellar = await platform.channel("bar"), await platform.channel("cellar")
    for room in (bar, cellar):
        await (platform.restrict_age(room) if closed_by == "age" else platform.bar(room, "Guests"))
    await stage.start()
    await stage.ask(bar, ann, "!remember I brew mead")

    await stage.ask(general, ann, "Hello")
    assert "mead" not in model.requests[-1].text
    await stage.ask(cellar, ann, "Hello")
    assert "mead" in model.requests[-1].text


async def test_the_model_is_told_a_forum_posts_title_tags_and_guidelines(stage, platform, model, ann):
    forum = await platform.channel("help", kind=world.FORUM)
    await platform.set_topic(forum, "Office machines only")
    await stage.start()
    text = f"{platform.mention(platform.me)} see the title"
    post = await platform.forum_post(forum, ann, "Printer shows error E42", text, tags=["Solved", "Linux"])
    await until(lambda: platform.answers(post.room))
    assert "Printer shows error E42" in model.requests[-1].text
    assert "Tags of this thread: Solved, Linux" in model.requests[-1].text
    assert "Office machines only" in model.requests[-1].text


async def test_a_slash_command_in_a_thread_that_the_bot_cannot_see_gets_a_sentence(
    stage, platform, ann, general
):
    thread = await platform.private_thread(general, ann)
    thread.has_bot = False
    await stage.start()
    await platform.slash(thread, ann, "status")
    assert [post.text for post in await until(lambda: platform.answers(thread))] == [CANNOT_SEE]
