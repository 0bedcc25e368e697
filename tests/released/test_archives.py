"""Today's code uses the archives, documents, tasks, blocks and cited answers that a07c1a9 stored."""

import json
import time

import pytest

from tests.released.cast import ANNALS
from tests.released.commands import threadkeep
from tests.released.databases import KINDS
from tests.scenarios.archiving import NOTHING
from tests.scenarios.props import kept
from tests.servers.model import Call
from tests.servers.platform import until

pytestmark = [
    pytest.mark.asyncio(loop_scope="module"),
    pytest.mark.parametrize("stage", [f"a07c1a9-{kind}" for kind in KINDS], indirect=True),
]


async def search(stage, cast, words):
    return await stage.ask(cast.lobby, cast.ann, f"!search {words}")


@pytest.mark.slow
async def test_a_backfill_that_was_under_way_ends_with_each_message_once(stage, cast):
    await until(lambda: set(kept(stage, cast.annals)) >= set(ANNALS))
    assert sorted(kept(stage, cast.annals)) == ANNALS
    assert "is on. It holds 7 messages" in await stage.ask(cast.annals, cast.ann, "!archive")
    assert len(cast.posts(cast.annals)) == 1, "the archive was announced again"


async def test_an_archive_and_its_threads_are_found_by_words(stage, cast):
    assert "The microscope is in the cupboard" in await search(stage, cast, "microscopes")
    assert "Ask the treasurer first" in await search(stage, cast, "treasurer")


async def test_the_stored_vectors_find_other_words_for_the_same_thing(stage, cast):
    # On Discord the first sweep adds a thread's title to this message, which is then embedded again.
    await until(lambda: not (stage.sweeps() or stage.backlog("embedding")), timeout=60)
    assert "The pricing is our worry" in await search(stage, cast, "What about the cost concern?")
    assert not any("cupboard" in text for text in stage.embeddings.texts)


async def test_the_command_line_searches_archives_and_documents(stage, discord):
    found = await threadkeep(stage, "search", "microscope", "--in", discord.lobby.thread_id, "--json")
    assert json.loads(found)[0]["link"].endswith(discord.microscope.id)
    assert "in the yard" in await threadkeep(stage, "search", "bicycles", "--in", discord.lobby.thread_id)


async def test_a_document_is_found_once(stage, cast):
    assert (await search(stage, cast, "bicycles")).count("Bicycles go in the yard") == 1


async def test_why_names_the_message_that_an_old_answer_cited(stage, cast):
    why = await stage.ask(cast.desk, cast.bob, "!why")
    assert "Model: loopback" in why
    assert "I study moss" in why
    assert "#lab" in why
    assert cast.microscope.id.replace(".", "") in why


async def test_why_names_the_section_that_an_old_answer_cited(stage, cast):
    why = await stage.ask(cast.office, cast.bob, "!why")
    assert "staff.md \N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK} Holidays" in why


async def test_a_task_reads_the_address_in_its_text_without_approval(stage, model, cast):
    assert "give the tide" in await stage.ask(cast.harbour, cast.ann, "!tasks")
    model.will(Call("read_page", {"url": stage.tides}), "At noon.")
    stage.set_time("reminder due", time.time(), thread_id=cast.harbour.thread_id)
    await until(lambda: "At noon." in cast.posts(cast.harbour)[-1])
    await stage.settle()
    assert "High water is at noon." in model.requests[-1].results[0]


async def test_a_block_holds_until_it_is_ended(stage, cast):
    await cast.platform.say(cast.lobby, cast.eve, "Anyone there?")
    assert await search(stage, cast, "magnets") == NOTHING
    assert "Re: Anyone there?" not in cast.posts(cast.lobby)

    await stage.ask(cast.lobby, cast.ada, f"!unblock {cast.platform.mention(cast.eve)}")
    assert "Buy my magnets" in await search(stage, cast, "magnets")


async def test_what_was_erased_is_not_read_back(stage, cast):
    """The platform still shows the erased person's message, and the one in the erased archive."""
    assert "archive is off" in await stage.ask(cast.vault, cast.ann, "!archive")
    await stage.ask(cast.vault, cast.ada, "!archive on")
    await until(lambda: not stage.sweeps())
    assert b"centrifuge" not in stage.stored()
    assert b"blotter" not in stage.stored()


async def test_a_waiting_task_is_run(discord):
    [post] = discord.posts(discord.studio)
    assert "Suggest a colour" in post
    assert "set by Bob" in post


async def test_a_waiting_purge_and_scrub_take_an_erased_archive_from_the_files(stage):
    assert b"claret" not in stage.stored()


async def test_deleting_an_archived_message_takes_it_from_the_index_and_from_why(stage, cast):
    def cited_it():
        return [text for text in kept(stage, cast.desk) if "[1]" in text]

    assert cited_it()
    await cast.platform.delete(cast.microscope)
    await until(lambda: cast.microscope.text not in kept(stage, cast.lab))
    assert "cupboard" not in await search(stage, cast, "microscope")
    assert cast.microscope.id.replace(".", "") not in await stage.ask(cast.desk, cast.bob, "!why")
    assert not cited_it()
