"""Channels' names, and threads' titles and tags, as the archive follows them."""

import pytest

from agent.tools.history import UNREADABLE
from tests.exports import discord_export, discord_message, discord_user, write
from tests.scenarios.archiving import (
    ago,
    archived,
    called,
    export_of,
    holds,
    import_export,
    recalled,
    start,
    talk,
)
from tests.scenarios.backstage import traces
from tests.scenarios.props import on_discord, on_slack
from tests.servers.discord.world import FORUM
from tests.servers.platform import until

LEAK = "The roof is leaking"
TITLED = f"[Thread title: Honeybees in the attic]\n{LEAK}"


async def named(stage, room, name):
    await until(lambda: stage.threads(id=room.thread_id, name=name))


@pytest.mark.parametrize("when", ["live", "while the bot is down"])
async def test_a_renamed_channel_is_read_and_cited_by_its_new_name(stage, platform, ann, bob, lounge, when):
    viewers = {"viewers": ["Board"]} if platform.name == "discord" else {}
    board, cat = (
        await platform.channel("board", private=True, **viewers),
        platform.person("Cat", roles=["Board"]),
    )
    await talk(stage, lounge, bob, LEAK, days_ago=1)
    await talk(stage, board, cat, "The merger is off", days_ago=1)
    await start(stage, lounge, board)
    if when != "live":
        await stage.stop()
    await platform.rename(lounge, "facilities")
    await platform.rename(board, "directors")
    if when != "live":
        await stage.start()
    await named(stage, lounge, "facilities")
    await named(stage, board, "directors")

    dm = platform.dm(cat)
    assert LEAK in await called(stage, dm, cat, "read_channel", where="#facilities")
    assert "merger" in await called(stage, dm, cat, "read_channel", where="#directors")
    assert UNREADABLE in await called(stage, dm, cat, "read_channel", where="#lounge")
    assert "] #facilities" in await recalled(stage, platform.dm(ann), ann, "Is the roof leaking?")


@on_slack
async def test_an_app_without_the_rename_events_follows_the_notice(stage, platform, lounge):
    platform.unsubscribed = {"channel_rename", "group_rename"}
    await start(stage, lounge)
    await platform.rename(lounge, "facilities")
    await named(stage, lounge, "facilities")


@on_slack
async def test_a_rename_during_a_lost_connection_outlasts_the_next_question(stage, platform, ann, lounge):
    await start(stage, lounge)
    await stage.ask(lounge, ann, "Hello")
    lounge.name = "facilities"
    await platform.drop_sockets()
    await named(stage, lounge, "facilities")
    assert "#facilities" in await recalled(stage, lounge, ann, "Hello again")


async def test_an_older_export_does_not_bring_the_old_name_back(stage, platform, bob, general):
    await talk(stage, general, bob, LEAK, days_ago=1)
    export = export_of(stage, general)
    await platform.rename(general, "facilities")
    await start(stage, general)
    await stage.stop()
    await import_export(stage, export)
    assert stage.threads(id=general.thread_id)[0].name == "facilities"


@pytest.mark.slow
@on_discord
async def test_a_post_is_found_by_its_title_and_tags_as_they_change(stage, platform, ann, bob, general):
    forum = await platform.channel("help", kind=FORUM)
    post = await platform.forum_post(forum, ann, "Segfault", "help please", at=ago(9), tags=["Linux"])
    await start(stage, forum)
    await holds(stage, "Segfault\n[Tags: Linux]\nhelp please")

    await platform.rename(post.room, "Crash with zstd")
    await holds(stage, "Crash with zstd\n[Tags: Linux]\nhelp please")
    assert "help please" not in await recalled(stage, platform.dm(bob), bob, "What about the segfault?")
    assert "help please" in await recalled(stage, general, bob, "What about zstd?")

    post.room.archived_at = ago(0)  # tagged and closed in one step
    await platform.set_tags(post.room, "Linux", "Wontfix")
    await platform.edit(post, "on Alpine")
    await holds(stage, "Crash with zstd\n[Tags: Linux, Wontfix]\non Alpine")
    assert "on Alpine" in await recalled(stage, general, bob, "Which are wontfix?")
    await platform.rename_tag(forum, "Wontfix", "Outdated")
    await holds(stage, "Crash with zstd\n[Tags: Linux, Outdated]\non Alpine")

    await stage.stop()
    await platform.rename(post.room, "Crash with musl")
    await platform.set_tags(post.room)
    await start(stage)
    await holds(stage, "Crash with musl\non Alpine")


@on_discord
async def test_an_export_gives_a_title_but_replaces_none(stage, platform, ann):
    forum = await platform.channel("help", kind=FORUM)
    post = await platform.forum_post(forum, ann, "New title", "help please", at=ago(9), tags=["Solved"])
    opening = discord_message("help please", id=post.id, author=discord_user(ann.id, "Ann"))
    thread = {"id": post.id, "name": "Old title", "type": "GuildPublicThread", "categoryId": forum.id}
    guild = {"guild": {"id": platform.guild.id, "name": "Home"}}
    export = write(stage.folder / "post.zip", {"post.json": discord_export(opening, **thread) | guild})
    await import_export(stage, export)
    assert archived(stage) == ["Old title\nhelp please"]
    await platform.say(post.room, ann, "Anyone?", mention=False)
    await start(stage, forum)
    await holds(stage, "New title\n[Tags: Solved]\nhelp please", "Anyone?")
    await stage.stop()
    await import_export(stage, export)
    assert archived(stage)[0] == "New title\n[Tags: Solved]\nhelp please"


@pytest.fixture
def open_thread(stage, platform, ann, lounge):
    """Someone hangs a thread with a title of their own from Ann's message."""

    async def open_thread(person):
        post = await talk(stage, lounge, ann, LEAK)
        return platform.add_thread(lounge, post.id, "Honeybees in the attic", person)

    return open_thread


@on_discord
@pytest.mark.parametrize("when", ["live", "before"])
async def test_an_ordinary_thread_is_found_by_its_title(
    stage, platform, ann, bob, general, lounge, open_thread, when
):
    if when == "live":
        await start(stage, lounge)
    thread = await open_thread(bob)
    if when == "before":
        await start(stage, lounge)
    await holds(stage, TITLED)
    assert LEAK in await recalled(stage, general, ann, "Any honeybees?")
    await platform.rename(thread, "The roof")  # the start of the message, so not said twice
    await holds(stage, LEAK)


@pytest.mark.slow
@on_discord
@pytest.mark.parametrize("erased", ["titler", "author"])
async def test_a_title_is_erased_with_either_person_and_does_not_come_back(
    stage, platform, model, ann, bob, boss, general, lounge, open_thread, erased
):
    await start(stage, lounge)
    thread = await open_thread(bob)
    await holds(stage, TITLED)
    model.will("There are honeybees [1].")
    await stage.ask(general, boss, "Is the roof leaking?")
    person = bob if erased == "titler" else ann
    await stage.ask(platform.dm(person), person, "!forget me confirm")
    assert not traces(stage, "honeybee")

    await platform.rename(thread, "More honeybees")
    await start(stage)
    assert archived(stage) == ([LEAK] if erased == "titler" else [])
    assert not traces(stage, "honeybee")


@pytest.mark.slow
@on_discord
@pytest.mark.parametrize("why", ["memory off", "denied", "denied role"])
async def test_a_withheld_persons_title_is_neither_shown_nor_kept(
    stage, platform, model, ann, general, lounge, open_thread, why
):
    eve = platform.person("Eve", roles=["Muted"])
    await start(stage, lounge)
    thread = await open_thread(eve)
    await holds(stage, TITLED)
    if why == "memory off":
        await stage.ask(platform.dm(eve), eve, "!memory off")
    else:
        await start(
            stage, access={"deny": {"people": [eve.key]} if why == "denied" else {"roles": list(eve.roles)}}
        )
    shown = await recalled(stage, general, ann, "Is the roof leaking?")
    assert (LEAK in shown, "Honeybees" in shown) == (True, False)

    await platform.rename(thread, "Wasps in the attic")
    await holds(stage, LEAK)
    if why == "memory off":
        await stage.ask(platform.dm(eve), eve, "!memory on")
    await start(stage)
    assert archived(stage) == [LEAK]
    if why != "denied role":
        assert "Wasps" not in await recalled(stage, thread, ann, "Any news?")
    assert not traces(stage, "wasp")
