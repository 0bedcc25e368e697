"""A site is read whole from the layouts that documentation really has."""

import pytest

from tests.scenarios.backstage import operator
from tests.scenarios.props import on_discord
from tests.scenarios.test_knowledge import chunks, failing_index, site, sitemap, texts
from tests.scenarios.test_knowledge_absence import XML, doctor_says

__all__ = ["site"]
pytestmark = on_discord


def linking(site, path, text, *links):
    navigation = "".join(f'<a href="{link}"></a>' for link in links)
    return site.page(
        path, f"<html><body><nav>{navigation}</nav><main><p>{text}</p></main></body></html>".encode()
    )


@pytest.mark.slow
@pytest.mark.parametrize("start", ["/", "/en/latest/", "/en/latest/index.html"])
async def test_read_the_docs(stage, site, start):
    versions = [site.page(f"/en/{name}/", name.encode(), "text/plain") for name in ("latest", "v1.0")]
    pages = [site.page(f"/en/latest/{n}", f"Page {n}".encode(), "text/plain") for n in range(40)]
    site.redirect("/", versions[0])
    site.page("/robots.txt", f"Sitemap: {site.url}/sitemap.xml".encode(), "text/plain")
    site.page("/sitemap.xml", sitemap(*versions), XML)
    site.page("/en/latest/sitemap.xml", sitemap(*pages), XML)
    stage.configure(knowledge={"docs": {"url": site.url + start}})
    await operator(stage, "index")
    assert set(chunks(stage)) == {f"Page {n}" for n in range(40)}


LISTS = {
    "text": "\ufeff{0}\r\n{1}\r\n",
    "rss": "<rss><channel><item><link>{0}</link></item><item><link>{1}</link></item></channel></rss>",
    "atom": '<feed xmlns="http://www.w3.org/2005/Atom"><entry><link href="{0}"/><link rel="edit" href="{2}"/>'
    '</entry><entry><link rel="alternate" href="{1}"/></entry></feed>',
}


@pytest.mark.parametrize("kind", LISTS)
async def test_a_sitemap_that_is_text_or_a_feed(stage, site, kind):
    listed = LISTS[kind].format(*texts(site, a="Alpha", b="Beta", c="Gamma"))
    address = site.page("/pages", listed.encode(), "text/plain")
    site.page("/robots.txt", f"Sitemap: {address}".encode(), "text/plain")
    await operator(stage, "index")
    assert set(chunks(stage)) == {"Alpha", "Beta"}


@pytest.mark.parametrize("name", ["sitemap.xml", "llms.txt"])
async def test_a_list_in_a_folder_between_the_root_and_the_docs(stage, site, name):
    pages = texts(site, **{"guide/a": "Alpha", "guide/b": "Beta", "blog": "News"})
    site.page("/docs/all/llms.txt", "".join(f"- [Page]({one})\n" for one in pages).encode(), "text/plain")
    site.page(
        f"/docs/{name}", b"[All](all/llms.txt)" if name == "llms.txt" else sitemap(*pages), "text/plain"
    )
    stage.configure(knowledge={"docs": {"url": f"{site.url}/docs/guide"}})
    await operator(stage, "index")
    assert set(chunks(stage)) == {"Alpha", "Beta"}


@pytest.mark.slow
async def test_links_under_the_address_are_followed_once_each(stage, site):
    site.page("/sitemap.xml", sitemap("None", "None"), XML)  # MkDocs without `site_url`
    site.page("/robots.txt", b"User-agent: *\nDisallow: /docs/secret", "text/plain")
    unwanted = ("/blog", "/docs-old/", "secret", "logo.png", "_sources/a.rst.txt", "mailto:a@b", "http://[")
    linking(site, "/docs/", "Home", "a.html#top", "a.html?day=1", "index.html", "old", "dead", *unwanted)
    linking(site, "/docs/a.html", "Alpha", "?day=2", "deep/b", "./")
    site.redirect("/docs/old", "/docs/a.html")
    texts(site, **{"deep/b": "Beta"})
    await operator(stage, "index")
    assert set(chunks(stage)) == {"Home", "Alpha", "Beta"}
    asked = [one.path_qs for one in site.requests if not one.path.endswith(("sitemap.xml", "llms.txt"))]
    assert asked == [
        "/robots.txt",
        *(f"/docs/{one}" for one in ("", "a.html", "old", "a.html", "dead", "deep/b")),
    ]


@pytest.mark.slow
async def test_a_page_that_fails_or_is_unchanged_keeps_the_pages_behind_it(stage, site):
    linking(site, "/docs/", "Home", "a", "c")
    linking(site, "/docs/a", "Alpha", "b")
    texts(site, b="Beta", c="Gamma")
    await operator(stage, "index")
    before, working = chunks(stage), dict(site.handlers)
    for status in (500, 304):
        site.page("/docs/a", status=status)
        assert str(status) in await failing_index(stage)
        assert chunks(stage) == before
    site.handlers = working
    texts(site, b="Beta, revised")
    site.page("/docs/c", status=404)
    await operator(stage, "index")
    assert set(chunks(stage)) == {"Home", "Alpha", "Beta, revised"}


@pytest.mark.slow
async def test_a_site_that_gives_one_page_or_is_cut_is_named(stage, site):
    linking(site, "/docs/", "Home", "a", "b")
    assert "only one page" in await operator(stage, "index")
    [(status, detail)] = await doctor_says(stage, "docs")
    assert (status, "only one page" in detail) == ("warning", True)
    texts(site, a="Alpha", b="Beta")
    stage.configure(knowledge={"docs": {"max_pages": 1}})
    assert "only one page" not in await operator(stage, "index")
    stage.configure(knowledge={"docs": {"max_pages": 2}})
    assert "more than 2 pages" in await failing_index(stage)
    assert set(chunks(stage)) == {"Home", "Alpha"}
