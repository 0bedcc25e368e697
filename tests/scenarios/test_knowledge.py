"""Answering from the operator's folders, files and sites."""

import gzip
import os
import signal

import pytest

from bot.storage.history import BATCH
from tests.bot.cli.shell import Shell
from tests.scenarios.archiving import NOTHING, recalled
from tests.scenarios.backstage import operator
from tests.scenarios.props import on_discord
from tests.servers.embeddings import Embeddings
from tests.servers.platform import until
from tests.servers.web import Site

HANDBOOK = "# Handbook\n\n## Holidays\n\nEveryone gets thirty days.\n\n## Expenses\n\nKeep your receipts.\n"
FILLER = "This paragraph is here so that the page is long enough to count as an article. " * 4


@pytest.fixture
def handbook(stage):
    folder = stage.folder / "handbook"
    folder.mkdir()
    (folder / "staff.md").write_text(HANDBOOK)
    stage.configure(knowledge={"handbook": {"path": "handbook"}})
    return folder


@pytest.fixture
async def site(stage):
    async with Site() as site:
        stage.configure(
            knowledge={"docs": {"url": f"{site.url}/docs/", "pause_seconds": 0}},
            tools={"allowed_addresses": ["127.0.0.1"]},
        )
        yield site


async def read(stage):
    await until(lambda: stage.knowledge_sources(is_read=True))


async def failing_index(stage):
    result = await Shell(stage)("index")
    assert (result.status, "Not read in full" in result.err) == (1, True), result.out
    return result.out


def chunks(stage):
    return {row.text: row.seq for row in stage.messages(kind="document")}


def texts(site, **pages):
    return [site.page(f"/docs/{name}", text.encode(), "text/markdown") for name, text in pages.items()]


def sitemap(*addresses, tags=("urlset", "url")):
    entries = "".join(f"<{tags[1]}><loc> {address} </loc></{tags[1]}>" for address in addresses)
    return f'<{tags[0]} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{tags[0]}>'.encode()


async def test_an_answer_cites_the_page_and_heading(stage, platform, model, ann, general, handbook):
    await stage.start(storage={"retention_days": 1})
    await read(stage)
    await stage.restart()
    for room in (general, platform.dm(ann)):
        model.will("Thirty [1].")
        assert "[1] staff.md › Handbook › Holidays" in await stage.ask(
            room, ann, "How long are the holidays?"
        )
        assert ("thirty days" in model.requests[-1].last, "receipts" in model.requests[-1].last) == (
            True,
            False,
        )
    assert "staff.md › Handbook › Holidays" in await stage.ask(general, ann, "!why")
    assert "Keep your receipts" in await stage.ask(general, ann, "!search expenses")
    assert "staff.md" not in await recalled(stage, general, ann, "Hello!")


async def test_places_limit_where_a_source_is_heard_and_a_reload_removes_it(
    stage, platform, ann, general, lounge, handbook
):
    await stage.start(knowledge={"handbook": {"places": [general.id]}})
    await read(stage)
    thread = await platform.thread(await platform.say(general, ann, "A topic", mention=False))
    found = [
        await stage.ask(room, ann, "!search receipts") != NOTHING
        for room in (general, thread, lounge, platform.dm(ann))
    ]
    assert found == [True, True, False, False]

    stage.configure(knowledge=None)
    signal.raise_signal(signal.SIGHUP)
    await until(lambda: not stage.knowledge_sources())
    assert (chunks(stage), stage.index_terms()) == ({}, [])


async def test_a_site_is_read_in_the_background_and_cited_with_a_link(stage, model, ann, general, site):
    body = f"<h1>Kettle</h1><p>{FILLER}</p>"
    body += f"<h2 id='scale'>Descaling<a href='#scale'>¶</a></h2><p>Use vinegar. {FILLER}</p>"
    site.page(
        "/docs/", f"<html><head><title>Manual</title></head><body><main>{body}</main></body></html>".encode()
    )
    await stage.start()
    await read(stage)
    model.will("With vinegar [1].")
    answer = await stage.ask(general, ann, "How does descaling work?")
    assert all(part in answer for part in ("Manual › Kettle › Descaling", f"{site.url}/docs/#scale"))


@on_discord
async def test_documents_are_found_by_their_meaning_too(stage, ann, general, handbook):
    async with Embeddings({"vacation": "holidays"}) as embeddings:
        stage.configure(
            search={"embeddings": {"enabled": True, "min_similarity": 0.2, **embeddings.settings}}
        )
        await operator(stage, "index")
        await stage.start()
        assert "thirty days" in await recalled(stage, general, ann, "Vacation?")


@on_discord
async def test_only_what_changed_is_indexed_again_and_what_is_gone_is_dropped(stage, handbook):
    (handbook / "old.txt").write_text("The office is in Bonn.")
    (handbook / "code.py").write_text("# A comment\nprint(1)\n")
    await operator(stage, "index")
    before = chunks(stage)
    (handbook / "old.txt").unlink()
    (handbook / "code.py").write_text("# Another comment\n")
    (handbook / "staff.md").write_bytes(HANDBOOK.replace("\n", "\r\n").encode("utf-8-sig"))
    assert "handbook has 2 documents" in await operator(stage, "index")
    after = chunks(stage)
    assert after.keys() ^ before.keys() == {
        "The office is in Bonn.",
        "# A comment\nprint(1)",
        "# Another comment",
    }
    assert after["Keep your receipts."] == before["Keep your receipts."]

    handbook.rename(stage.folder / "unmounted")
    assert "last copy" in await failing_index(stage)
    assert chunks(stage) == after


@pytest.mark.slow
@on_discord
async def test_new_and_changed_documents_are_stored_whole_across_batches(stage, handbook):
    def write(name, sections, word):
        texts = [f"{name} {word} {number}" for number in range(sections)]
        (handbook / name).write_text("".join(f"# Part\n\n{text}\n\n" for text in texts))
        return texts

    def stored():
        return sorted(row.text for row in stage.messages(kind="document"))

    (handbook / "staff.md").unlink()
    first = write("b.md", 1, "old") + write("c.md", 2 * BATCH, "old") + write("e.md", 2, "old")
    await operator(stage, "index")
    assert stored() == sorted(first)
    second = (
        write("a.md", 2, "new")
        + write("b.md", 2 * BATCH, "new")
        + write("c.md", 1, "new")
        + write("d.md", 1, "new")
    )
    await operator(stage, "index")
    assert stored() == sorted(second + first[-2:])


@on_discord
async def test_bad_files_are_named_and_hidden_or_outside_ones_are_not_read(stage, handbook):
    (stage.folder / "outside.md").write_text("A secret")
    (handbook / ".git").mkdir()
    for name in (".env", ".git/notes.md"):
        (handbook / name).write_text("A secret")
    for name, target in {
        "out.md": "../outside.md",
        "in.md": ".env",
        "up": "..",
        "loop.md": "loop.md",
    }.items():
        (handbook / name).symlink_to(target)
    os.mkfifo(handbook / "pipe.md")
    (handbook / "broken.pdf").write_bytes(b"%PDF-nonsense")
    (handbook / "logo.png").write_bytes(b"png")
    (handbook / os.fsdecode(b"caf\xe9.TXT")).write_text("Coffee is free.")
    printed = await operator(stage, "index")
    assert all(
        name in printed for name in ("out.md", "in.md", "loop.md", "pipe.md", "broken.pdf", "1 picture")
    )
    assert ("A secret" in chunks(stage), "Coffee is free." in chunks(stage)) == (False, True)


@on_discord
async def test_a_sitemap_is_followed_by_robots_txt_under_the_address_and_up_to_the_cap(stage, site):
    pages = texts(site, a="Alpha", secret="Secret", b="Beta", c="Gamma")
    moved, blog = site.redirect("/docs/moved", "/docs/secret"), site.page("/blog", b"Blog", "text/plain")
    packed = site.page("/one.xml.gz", gzip.compress(sitemap(blog, moved, *pages)), "application/gzip")
    index = site.page("/maps.xml", sitemap(packed, tags=("sitemapindex", "sitemap")), "application/xml")
    site.page("/robots.txt", f"User-agent: *\nDisallow: /*secret\nSitemap: {index}\n".encode(), "text/plain")
    stage.configure(knowledge={"docs": {"max_pages": 3}})
    printed = await failing_index(stage)
    assert set(chunks(stage)) == {"Alpha", "Beta"}
    assert all(words in printed for words in ("more than 3 pages", "robots.txt does not allow"))
    assert not {"/docs/secret", "/blog", "/docs/c"} & {request.path for request in site.requests}


@pytest.mark.slow
@on_discord
async def test_llms_txt_is_followed_and_a_site_that_is_down_keeps_its_copy(stage, site):
    texts(site, a="Alpha", b="Beta", c="Gamma", d="Delta")
    site.page("/llms.txt", "".join(f"- [{name}](docs/{name})\n" for name in "abcd").encode(), "text/plain")
    await operator(stage, "index")
    before, working = chunks(stage), dict(site.handlers)
    assert len(before) == 4
    for status in (503, 403, 404):
        for path in (*working, "/robots.txt", "/docs/"):
            site.page(path, status=status)
        assert "last copy" in await failing_index(stage)
        assert chunks(stage) == before

    site.handlers = working
    site.page("/llms.txt", b"[a](docs/a) [b](docs/b) [c](docs/c)", "text/plain")
    site.page("/docs/b", status=500)
    site.page("/docs/c", status=410)
    await failing_index(stage)
    assert chunks(stage) == {text: before[text] for text in ("Alpha", "Beta")}


@on_discord
async def test_a_site_goes_through_the_address_guard(stage, site):
    stage.configure(tools={"allowed_addresses": []})
    assert "not on the public internet" in await failing_index(stage)
    assert site.requests == []
