"""A source that is suddenly empty, refused, too large or cut keeps its copy, and names the problem."""

import gzip
import os

import pytest

from bot.knowledge.reading import LIMITS
from tests.bot.cli.shell import Shell
from tests.scenarios.backstage import operator
from tests.scenarios.props import on_discord
from tests.scenarios.test_knowledge import chunks, failing_index, handbook, site, sitemap, texts
from tests.servers.platform import until

__all__ = ["handbook", "site"]
pytestmark = on_discord

XML, INDEX = "application/xml", ("sitemapindex", "sitemap")


@pytest.fixture
async def listed(stage, site):
    """The addresses of three pages that have been read."""
    addresses = texts(site, a="Alpha", b="Beta", c="Gamma")
    site.page("/docs/", b"Home", "text/plain")
    site.page("/sitemap.xml", sitemap(*addresses), XML)
    await operator(stage, "index")
    return addresses


async def doctor_says(stage, source):
    findings = (await Shell(stage)("doctor", "--json")).json["findings"]
    return [(one["status"], one["detail"]) for one in findings if f"Knowledge {source}" in one.values()]


@pytest.mark.slow
async def test_an_empty_mount_point(stage, handbook):
    await operator(stage, "index")
    before = chunks(stage)
    (handbook / "staff.md").rename(stage.folder / "away.md")
    assert await doctor_says(stage, "handbook") == [("failure", f"{handbook} is empty.")]
    assert "is empty" in await failing_index(stage)
    assert chunks(stage) == before
    (stage.folder / "away.md").rename(handbook / "staff.md")
    await operator(stage, "index")
    assert (chunks(stage), await doctor_says(stage, "handbook")) == (before, [])


async def test_an_unreadable_subfolder_keeps_its_own_files_only(stage, handbook, monkeypatch):
    (handbook / "board").mkdir()
    for name in ("board/pay.md", "old.md"):
        (handbook / name).write_text(f"In {name}")
    await operator(stage, "index")
    (handbook / "old.md").unlink()
    scandir = os.scandir

    def refusing(path="."):  # permissions would not stop root
        if str(path).endswith("board"):
            raise PermissionError(13, "Permission denied", str(path))
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refusing)
    await stage.start()
    await until(lambda: "In old.md" not in chunks(stage) and stage.knowledge_sources(is_read=True))
    assert "In board/pay.md" in chunks(stage)
    [(status, detail)] = await doctor_says(stage, "handbook")
    assert (status, "Permission denied" in detail) == ("failure", True)


@pytest.mark.parametrize(
    ("content", "size", "words"),
    [
        (b"", 0, "is empty"),
        (b"x", LIMITS.max_bytes + 1, "50 MB"),
        (b"- a\n" * 300_000, 1_200_000, "Markdown"),
    ],
    ids=["blank", "large", "markup"],
)
async def test_a_file_that_can_no_longer_be_read(stage, handbook, content, size, words):
    await operator(stage, "index")
    before = chunks(stage)
    (handbook / "staff.md").write_bytes(content)
    os.truncate(handbook / "staff.md", size)
    assert words in await failing_index(stage)
    assert chunks(stage) == before


def many_sitemaps(site, listed):
    maps = [site.page(f"/{n}.xml", sitemap(*(listed[1:] if n == 20 else listed[:1])), XML) for n in range(21)]
    site.page("/sitemap.xml", sitemap(*maps, tags=INDEX), XML)


def one_sitemap_missing(site, listed):
    maps = site.page("/1.xml", sitemap(*listed[:2]), XML), f"{site.url}/2.xml"
    site.page("/sitemap.xml", sitemap(*maps, tags=INDEX), XML)


def sitemap_of(body, media_type=XML, **how):
    return lambda site, listed: site.page("/sitemap.xml", body(listed), media_type, **how)


def robots(rules):
    return lambda site, _: site.page("/robots.txt", f"User-agent: *\n{rules}\n".encode(), "text/plain")


def redirect_to(path, body):
    return lambda site, _: site.redirect("/docs/b", site.page(path, body))


MISHAPS = {
    "refused": (sitemap_of(lambda _: b"", status=403), "403"),
    "missing": (sitemap_of(lambda _: b"", status=404), "No sitemap"),
    "empty": (sitemap_of(lambda _: sitemap()), "No sitemap"),
    "a web page": (sitemap_of(lambda _: b"<p>Back soon</p>", "text/html"), "No sitemap"),
    "shrunk": (sitemap_of(lambda listed: sitemap(listed[0])), "did not list"),
    "5.1 MB": (sitemap_of(lambda listed: sitemap(*listed).ljust(5_100_000)), "limit of 5 MB"),
    "48 MB of tags": (sitemap_of(lambda _: gzip.compress(b"<a>%s</a>" % (b"<a/>" * 12_000_000))), "elements"),
    "60 MB": (sitemap_of(lambda listed: gzip.compress(sitemap(*listed).ljust(60_000_000))), "over 50 MB"),
    "21 sitemaps": (many_sitemaps, "more than 20 sitemaps"),
    "one of two sitemaps": (one_sitemap_missing, "2.xml could not be read"),
    "all forbidden": (robots("Disallow: /"), "robots.txt does not allow"),
    "one forbidden": (robots("Disallow: /docs/b"), "robots.txt does not allow"),
    "blank page": (lambda site, _: site.page("/docs/b", b"<html></html>"), "has no text"),
    "page refused": (lambda site, _: site.page("/docs/b", status=401), "401"),
    "sign-in": (redirect_to("/users/sign_in", b"<p>Who are you?</p>"), "signing in"),
    "password": (redirect_to("/gate", b"<p>Who are you?</p><input type='password'>"), "signing in"),
}


@pytest.mark.slow
@pytest.mark.parametrize("mishap", MISHAPS)
async def test_a_site(stage, site, listed, mishap):
    before, working = chunks(stage), dict(site.handlers)
    happen, words = MISHAPS[mishap]
    happen(site, listed)
    assert words in await failing_index(stage)
    assert chunks(stage).items() >= before.items()
    site.handlers = working
    await operator(stage, "index")
    assert chunks(stage) == before


@pytest.mark.slow
async def test_pages_past_max_pages_stay_until_they_say_that_they_are_gone(stage, site, listed):
    site.page("/sitemap.xml", sitemap(*texts(site, new="New"), *listed), XML)
    site.page("/docs/c", status=404)
    stage.configure(knowledge={"docs": {"max_pages": 2}})
    await failing_index(stage)
    assert set(chunks(stage)) == {"New", "Alpha", "Beta"}
    [(status, detail)] = await doctor_says(stage, "docs")
    assert (status, "raise max_pages" in detail) == ("failure", True)


async def test_a_page_that_has_moved_is_followed(stage, site, listed):
    site.redirect("/docs/b", *texts(site, beta="Beta, moved"))
    await operator(stage, "index")
    assert set(chunks(stage)) == {"Alpha", "Beta, moved", "Gamma"}
