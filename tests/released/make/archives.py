"""Archives, documents, tasks, blocks and cited answers. `test_archives.py` looks for each trace of them."""

from contextlib import contextmanager
from unittest.mock import patch

from sqlalchemy import text

from bot.storage import backfills
from tests.released.cast import TIDES
from tests.servers.model import Call
from tests.servers.platform import until


async def fill_archives(stage):
    for cast in stage.casts:
        for room in (cast.vault, cast.cellar):  # `lab` is archived by the settings
            await stage.ask(room, cast.ada, "!archive on")
    await until(lambda: not stage.sql("SELECT 1 FROM backfills"))
    for cast in stage.casts:
        await erase_and_block(stage, cast)
    await embedded(stage)
    for cast in stage.casts:
        await answer_from_sources(stage, cast)
        await set_a_task(stage, cast.harbour, cast.ann, f"Read {TIDES} and give the tide", "0 9 1 1 *")
        await stage.ask(cast.annals, cast.ada, "!archive on")
    await until(lambda: len(stage.sql("SELECT DISTINCT room FROM history WHERE text LIKE 'Harvest %'")) == 2)
    await embedded(stage)


async def embedded(stage):
    await until(lambda: not stage.sql("SELECT 1 FROM search_entries WHERE passage IS NULL"))


async def erase_and_block(stage, cast):
    await stage.ask(cast.vault, cast.ada, "!archive erase")
    assert "I have erased" in await stage.ask(cast.vault, cast.ada, "!archive erase confirm")
    await stage.ask(cast.dans_dm, cast.dan, "!forget me")
    assert "I have erased" in await stage.ask(cast.dans_dm, cast.dan, "!forget me confirm")
    assert "is blocked" in await stage.ask(cast.lab, cast.ada, f"!block {cast.platform.mention(cast.eve)}")


async def answer_from_sources(stage, cast):
    await stage.ask(cast.desk, cast.bob, "!remember I study moss")
    stage.model.will("Try the second shelf [1].")
    assert "#lab" in await stage.ask(cast.desk, cast.bob, "Where is the microscope?")
    stage.model.will("A month and a half [1].")
    assert "staff.md" in await stage.ask(cast.office, cast.bob, "How long are the holidays?")


async def set_a_task(stage, room, person, instructions, when):
    stage.model.will(Call("set_task", {"instructions": instructions, "when": when}), "Will do.")
    assert "is set for" in await stage.ask(room, person, "Do this later")


@contextmanager
def annals_left_half_read(stage):
    """The backfill reads three messages at a time, and stands still once it has some of `annals`."""
    next_due, annals = backfills.next_due, {cast.annals.thread_id for cast in stage.casts}

    def unless_begun(conn, *arguments):
        due = next_due(conn, *arguments)
        begun = "SELECT DISTINCT room FROM history WHERE kind = 'archived'"
        return None if due and due.channel in annals.intersection(conn.scalars(text(begun))) else due

    with (
        patch.multiple("bot.archive.backfill", BATCH=3, ONE_TURN=3),
        patch.object(backfills, "next_due", unless_begun),
    ):
        yield
