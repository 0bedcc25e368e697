"""Who hears a document: guests, other organisations, and files that lie under two sources."""

import signal

import pytest

from tests.scenarios.archiving import NOTHING, recalled
from tests.scenarios.backstage import operator
from tests.scenarios.props import on_discord, on_slack
from tests.scenarios.test_knowledge import chunks, handbook, site, sitemap, texts
from tests.servers.platform import until

__all__ = ["handbook", "site"]

PAY = "The bonus is nine percent."


async def hears(stage, room, person, question="holidays", words="thirty days"):
    """By recall and by `!search`, which must agree."""
    in_prompt = words in await recalled(stage, room, person, f"What about the {question}?")
    assert (words in await stage.ask(room, person, f"!search {question}")) == in_prompt
    return in_prompt


@on_slack
@pytest.mark.parametrize("limit", ["nothing", "the workspace", "the channels", "guests"])
async def test_outsiders_hear_a_source_only_where_it_says_so(stage, platform, ann, general, handbook, limit):
    gil, oscar = platform.person("Gil", guest=True), platform.person("Oscar", outsider=True)
    project, partners = await platform.channel("project"), platform.shared_channel("partners")
    await platform.join(project, gil)
    await platform.join(partners, oscar)
    source = {
        "nothing": {},
        "the workspace": {"places": [platform.space]},
        "the channels": {"places": [general.id, project.id, partners.id]},
        "guests": {"guests": True},
    }[limit]
    stage.configure(knowledge={"handbook": source})
    await operator(stage, "index")
    await stage.start()
    assert await hears(stage, general, ann)
    for room, person in ((project, gil), (project, ann), (partners, oscar)):
        assert await hears(stage, room, person) == (limit in ("the channels", "guests"))
    assert await hears(stage, platform.dm(gil), gil) == (limit == "guests")


@pytest.fixture
def minutes(handbook):
    (handbook / "board").mkdir()
    (handbook / "board/pay.md").write_text(PAY)
    (handbook / "latest.md").symlink_to("board/pay.md")


@pytest.mark.usefixtures("minutes")
async def test_a_file_under_two_sources_follows_the_narrower(stage, ann, general, lounge):
    stage.configure(knowledge={"board": {"path": "handbook/board", "places": [lounge.id]}})
    await operator(stage, "index")
    await stage.start()
    assert [await hears(stage, room, ann, "bonus", PAY) for room in (general, lounge)] == [False, True]
    assert await hears(stage, general, ann)


@on_discord
@pytest.mark.usefixtures("minutes")
async def test_an_earlier_copy_is_silent_before_anything_is_read_again(stage, ann, general, lounge, handbook):
    await operator(stage, "index")
    await stage.start()
    assert PAY in await stage.ask(general, ann, "!search bonus")
    handbook.rename(stage.folder / "unmounted")
    stage.configure(knowledge={"board": {"path": "handbook/board", "places": [lounge.id]}})
    signal.raise_signal(signal.SIGHUP)
    await until(lambda: len(stage.knowledge_sources()) == 2)
    assert (PAY in chunks(stage), await stage.ask(general, ann, "!search bonus")) == (True, NOTHING)


@pytest.mark.slow
@on_discord
async def test_a_page_follows_the_narrower_site_even_through_a_redirect(stage, ann, general, lounge, site):
    pages = texts(site, **{"board/pay": PAY, "holidays": "The holidays are thirty days."})
    site.page("/sitemap.xml", sitemap(*pages, site.redirect("/docs/old", pages[0])), "application/xml")
    board = {"url": f"{site.url}/docs/board/", "places": [lounge.id], "pause_seconds": 0}
    stage.configure(knowledge={"board": board})
    await operator(stage, "index")
    await stage.start()
    assert [await hears(stage, room, ann, "bonus", PAY) for room in (general, lounge)] == [False, True]
    assert await hears(stage, general, ann)
