"""What takes words out of an archive, and that neither a sweep nor an import brings them back."""

import pytest

from tests.scenarios.archiving import (
    NOTHING,
    archived,
    called,
    caught_up,
    export_of,
    holds,
    import_export,
    recalled,
    records,
    start,
    talk,
)
from tests.scenarios.backstage import import_into, operator, traces
from tests.servers.platform import until


async def read_again(stage, general, boss, export):
    """From the platform, and from an export."""
    await stage.ask(general, boss, "!archive off")
    await stage.ask(general, boss, "!archive on")
    await caught_up(stage)
    await import_export(stage, export)


async def test_edits_and_deletions_follow_and_an_older_export_does_not_undo_them(
    stage, platform, ann, boss, general, lounge
):
    edited = await talk(stage, general, ann, "I keep honeybees", days_ago=3)
    deleted = await talk(stage, general, ann, "I brew cider", days_ago=2)
    export = export_of(stage, general)
    await start(stage, general)
    reply = await talk(stage, await platform.thread(edited), ann, "Nine skeps")
    await platform.edit(edited, "I keep wasps")
    await platform.delete(deleted)
    await platform.edit(reply, "Two nests")
    await holds(stage, "I keep wasps", "Two nests")
    await read_again(stage, general, boss, export)
    assert archived(stage) == ["I keep wasps", "Two nests"]
    assert await stage.ask(lounge, ann, "!search honeybees cider skeps") == NOTHING
    assert "Two nests" in await stage.ask(lounge, ann, "!search wasps")


async def test_forget_takes_what_was_said_to_the_bot_and_leaves_the_talk(stage, ann, boss, general, lounge):
    await talk(stage, general, ann, "I keep honeybees", days_ago=3)
    await start(stage, general)
    await stage.ask(general, ann, "I brew cider")
    assert "I brew cider" in await stage.ask(lounge, ann, "!search cider")
    export = export_of(stage, general)
    assert "Archived and imported messages stay" in await stage.ask(general, ann, "!forget")
    assert await stage.ask(lounge, ann, "!search cider") == NOTHING
    await read_again(stage, general, boss, export)
    assert archived(stage) == ["I keep honeybees"]


@pytest.mark.slow
async def test_five_thousand_imported_messages_outlast_a_members_forget(stage, ann, general):
    await stage.start()
    await stage.ask(general, ann, "Hello")
    await import_into(stage, general, records(*(f"Hive {n} is well" for n in range(5000)), days_ago=300))
    assert "imported messages stay" in await stage.ask(general, ann, "!forget")
    assert stage.message_count(hidden=False) == 5000
    assert "Hive 4321 is well" in await recalled(stage, general, ann, "How is hive 4321?")


@pytest.mark.parametrize("by", ["themselves", "the operator"])
async def test_an_erased_person_stays_erased(stage, platform, ann, bob, boss, general, by):
    root = await talk(stage, general, ann, "I keep honeybees", days_ago=3)
    await talk(stage, await platform.thread(root), ann, "Nine skeps", days_ago=2)
    await talk(stage, general, bob, "I brew cider", days_ago=1)
    export = export_of(stage, general)
    await start(stage, general)
    if by == "themselves":
        await stage.ask(platform.dm(ann), ann, "!forget me confirm")
    else:
        await operator(stage, "users", "erase", ann.key)
    assert archived(stage) == ["I brew cider"]
    await read_again(stage, general, boss, export)
    assert "honeybees" not in await called(stage, general, boss, "read_channel")
    assert traces(stage, "honeybees", "skeps", "cider") == ["cider"]

    await talk(stage, general, ann, "I am back")
    await holds(stage, "I brew cider", "Go on", "I am back")


@pytest.mark.slow
async def test_retention_reaches_the_archive_even_once_it_is_lifted(stage, ann, boss, general):
    await talk(stage, general, ann, "I keep honeybees", days_ago=40)
    await talk(stage, general, ann, "I brew cider", days_ago=20)
    export = export_of(stage, general)
    await start(stage, general)
    await start(stage, storage={"retention_days": 30})
    await holds(stage, "I brew cider")
    await start(stage, storage={"retention_days": None})
    await read_again(stage, general, boss, export)
    assert archived(stage) == ["I brew cider"]


@pytest.mark.slow
async def test_memory_off_keeps_talk_out_and_hides_the_earlier_from_others(
    stage, platform, ann, bob, general, lounge
):
    await talk(stage, general, ann, "I keep honeybees", days_ago=3)
    await start(stage, general)
    await stage.ask(platform.dm(ann), ann, "!memory off")
    await talk(stage, general, ann, "I brew cider")
    assert await stage.ask(lounge, bob, "!search honeybees cider") == NOTHING
    assert "honeybees" not in await called(stage, lounge, bob, "read_channel", where="general")
    assert "I keep honeybees" in await stage.ask(platform.dm(ann), ann, "!search honeybees")
    await start(stage)
    assert archived(stage) == ["I keep honeybees"]

    await stage.ask(platform.dm(ann), ann, "!memory on")
    assert "I keep honeybees" in await stage.ask(lounge, bob, "!search honeybees")


@pytest.mark.slow
@pytest.mark.parametrize("by", ["people", "roles"])
async def test_a_denied_person_is_not_archived_and_is_left_out_while_it_lasts(
    stage, platform, bob, general, lounge, by
):
    eve = platform.person("Eve", roles=["Muted"])
    await talk(stage, general, eve, "I keep honeybees", days_ago=3)
    await start(stage, general)
    await start(stage, access={"deny": {by: [eve.key] if by == "people" else list(eve.roles)}})
    await talk(stage, general, eve, "I brew cider")
    assert await stage.ask(lounge, bob, "!search honeybees cider") == NOTHING
    assert "honeybees" not in await called(stage, lounge, bob, "read_channel", where="general")
    await start(stage)
    assert archived(stage) == ["I keep honeybees"]
    await start(stage, access={"deny": {by: []}})
    assert "I keep honeybees" in await stage.ask(lounge, bob, "!search honeybees")


async def test_erasing_an_archive_takes_a_warning_and_is_for_good(stage, platform, ann, boss, general):
    root = await talk(stage, general, ann, "I keep honeybees", days_ago=3)
    await talk(stage, await platform.thread(root), ann, "Nine skeps", days_ago=2)
    export = export_of(stage, general)
    await start(stage, general)
    assert "(2 messages)" in await stage.ask(general, boss, "!archive erase confirm")
    assert len(archived(stage)) == 2
    await platform.click(platform.answers(general)[-1], boss, "Confirm")
    await until(lambda: "I have erased" in general.posts[-1].text)
    await stage.settle()
    assert traces(stage, "honeybees", "skeps") == []

    await start(stage)
    assert "is off" in await stage.ask(general, ann, "!archive")
    await read_again(stage, general, boss, export)
    await talk(stage, general, ann, "I brew cider")
    await holds(stage, "I brew cider")


@pytest.mark.slow
async def test_threads_forget_erases_it_and_only_threads_import_refills_it(
    stage, platform, ann, boss, general, lounge
):
    root = await talk(stage, general, ann, "I keep honeybees", days_ago=3)
    await talk(stage, await platform.thread(root), ann, "Nine skeps", days_ago=2)
    export = export_of(stage, general)
    await start(stage, general)
    await operator(stage, "threads", "forget", general.thread_id)
    await read_again(stage, general, boss, export)
    assert archived(stage) == []
    await import_into(stage, general, records(root.text))
    assert "I keep honeybees" in await stage.ask(lounge, ann, "!search honeybees")


async def test_a_deleted_channel_is_no_longer_searched(stage, platform, ann, general, lounge):
    await talk(stage, general, ann, "I keep honeybees", days_ago=3)
    await start(stage, general)
    await platform.delete_channel(general)
    assert await stage.ask(lounge, ann, "!search honeybees") == NOTHING
