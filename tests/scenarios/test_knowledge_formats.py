"""What a folder's documents look like once they are split, recalled and cited."""

import pytest

from tests.agent import samples
from tests.scenarios.archiving import recalled
from tests.scenarios.backstage import operator
from tests.scenarios.props import on_discord
from tests.scenarios.test_knowledge import chunks, handbook, read, site, texts
from tests.servers.platform import until
from tests.servers.transcription import Transcription

__all__ = ["handbook", "site"]
pytestmark = on_discord

RST = """\
=====
Guide
=====

Install
~~~~~~~

See :ref:`the steps <steps>`.

.. note:: Mind the gap.

.. versionadded:: 2.0
   Wheels exist.

.. code-block:: sh
   :caption: Shell

   # a comment

.. include:: {}
"""


def titles(stage):
    return {row.text: row.title for row in stage.messages(kind="document")}


@pytest.mark.parametrize("columns", [2, 40])
async def test_a_row_far_down_a_table_is_recalled_with_its_header(stage, ann, general, handbook, columns):
    header = "| Part |" + "".join(f" Price in year {n} |" for n in range(columns))
    rows = [f"| {'zeppelin' if n == 180 else n} |" + f" {n} euros |" * columns for n in range(200)]
    (handbook / "parts.md").write_text("\n".join([header, "|---" * (columns + 1) + "|", *rows]))
    await stage.start()
    await read(stage)
    shown = await recalled(stage, general, ann, "What about the zeppelin?")
    assert (header in shown, rows[180] in shown) == (True, True)


async def test_citations_lead_to_the_published_page(stage, model, ann, general, handbook):
    (handbook / "lease.pdf").write_bytes(samples.pdf("The rent is low.", "", "Pets are welcome."))
    await stage.start(knowledge={"handbook": {"link": "https://wiki.example.org/"}})
    await read(stage)
    model.will("Yes [1].")
    answer = await stage.ask(general, ann, "Are pets welcome?")
    assert all(part in answer for part in ("lease.pdf › page 3", "https://wiki.example.org/lease.pdf#page=3"))
    assert "https://wiki.example.org/staff#expenses" in await stage.ask(general, ann, "!search receipts")


@pytest.mark.slow
async def test_index_reads_rst_and_mdx_and_says_what_it_left_out(stage, handbook):
    (stage.folder / "outside.txt").write_text("A secret")
    (handbook / "guide.rst").write_text(RST.format(stage.folder / "outside.txt"))
    (handbook / "tea.mdx").write_text("---\ntitle: Tea\n---\n<Tip>Brew it hot.</Tip>\n")
    (handbook / "staff.md").write_text("Old rules")
    for name in ("a.png", "b.JPG", "c.svg"):
        (handbook / name).write_text("<svg/>")
    await operator(stage, "index")
    (handbook / "staff.md").write_text("---\ndraft: true\n---\nNew rules")
    printed = await operator(stage, "index")
    assert all(words in printed for words in ("3 pictures", "staff.md is a draft", "files that it includes"))
    assert "a.png" not in printed
    assert set(titles(stage).values()) == {"guide.rst › Guide › Install", "tea.mdx › Tea"}
    text = "\n".join(chunks(stage))
    assert all(words in text for words in ("See the steps.", "Mind the gap", "Wheels exist", "# a comment"))
    assert not any(words in text for words in ("secret", "rules", "Tip"))


async def test_after_an_upgrade_a_site_is_read_again_at_the_start(stage, site):
    texts(site, **{"": "# Tea\nBrew it hot."})
    await operator(stage, "index")
    stage.make_documents_older()
    await stage.start()
    await until(lambda: [row.title for row in stage.messages(kind="document")] == ["docs › Tea"])


async def test_after_an_upgrade_the_old_copy_stays_if_there_is_no_new_one(stage, handbook):
    await operator(stage, "index")
    stage.make_documents_older()
    (handbook / "staff.md").write_bytes(b"\0\1\2")
    await stage.command("index")
    assert set(titles(stage).values()) == {"older"}


async def test_a_recording_that_was_not_transcribed_is_tried_again(stage, handbook):
    (handbook / "talk.wav").write_bytes(samples.recording(1))
    async with Transcription("The budget is approved.") as ears:
        stage.configure(transcription={"name": "ears", "base_url": ears.url})
        ears.fail_with = 503
        assert "couldn't transcribe talk.wav" in await operator(stage, "index")
        ears.fail_with = None
        assert "talk.wav" not in await operator(stage, "index")
    assert "The budget is approved." in chunks(stage)
