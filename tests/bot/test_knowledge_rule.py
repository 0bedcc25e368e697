"""Where a document may be heard."""

import pytest

from adapters.base import Place, Visibility
from bot.config.knowledge import Origin, may_hear
from bot.config.load import build

GENERAL, BOARD = (Place(f"slack:T1:{name}", Visibility.OPEN, space="slack:T1") for name in ("C1", "C2"))
THREAD = Place("slack:T1:C1:1.2", Visibility.OPEN, space="slack:T1", parent=GENERAL.thread_id)
DM = Place("slack:T1:D1", Visibility.DM, space="slack:T1")
SITE = "https://wiki.example"


@pytest.fixture
def heard(tmp_path):
    def heard(own, address, place=GENERAL, *, other=None, outsiders=False, link=None, listed_by=()):
        sources = {"own": own} | ({"other": other} if other else {})
        settings = build({"knowledge": sources}, tmp_path / "config.yaml").settings
        origin = Origin("own", settings.knowledge["own"].location, address, listed_by)
        return may_hear(origin, link, place, settings, outsiders=outsiders)

    return heard


@pytest.mark.parametrize(
    ("settings", "place", "expected"),
    [
        ({}, GENERAL, False),
        ({"places": ["T1"]}, GENERAL, False),
        ({"places": ["slack"]}, GENERAL, False),
        ({"places": ["dm"]}, DM, False),
        ({"places": ["C1"]}, GENERAL, True),
        ({"places": ["slack:T1:C1"]}, THREAD, True),
        ({"guests": True}, DM, True),
        ({"guests": True, "places": ["T1"]}, GENERAL, True),
        ({"guests": True, "places": ["C2"]}, GENERAL, False),
    ],
)
def test_outsiders_hear_only_what_is_meant_for_them(heard, settings, place, expected):
    assert heard({"path": "handbook", **settings}, "a.md", place, outsiders=True) is expected


@pytest.mark.parametrize(
    ("own", "address", "limited", "expected"),
    [
        ("handbook", "board/pay.md", "handbook/board", False),
        ("handbook", "board%20room/pay.md", "./handbook/board room/", False),
        ("handbook", "board/pay.md", "handbook/board/pay.md", False),
        ("handbook", "board/pay.md", "handbook", False),
        ("handbook/board", "pay.md", "handbook", False),
        ("handbook/board/pay.md", "pay.md", "handbook/board", False),
        ("handbook", "board/pay.md", "shortcut", False),
        ("shortcut", "pay.md", "handbook/board", False),
        ("handbook", "boardgames/rules.md", "handbook/board", True),
        ("handbook", "staff.md", "handbook/board", True),
    ],
)
def test_a_file_under_two_sources_follows_the_narrower(heard, tmp_path, own, address, limited, expected):
    (tmp_path / "shortcut").symlink_to("handbook/board")
    other = {"path": limited, "places": ["C2"]}
    assert heard({"path": own}, address, other=other) is expected
    assert heard({"path": own}, address, BOARD, other=other)


@pytest.mark.parametrize(
    ("page", "limited", "how", "expected"),
    [
        ("/board/pay", f"{SITE}/board/", {}, False),
        ("/board", "http://WIKI.example/board/", {}, False),
        ("/old", f"{SITE}/board", {"link": f"{SITE}/board/pay#rises"}, False),
        ("/pay", f"{SITE}/board.xml", {"listed_by": ["own", "other"]}, False),
        ("/boardgames", f"{SITE}/board", {}, True),
        ("/board/pay", "https://other.example/board", {}, True),
        ("/board/pay", f"{SITE}:8443/board", {}, True),
    ],
)
def test_so_does_a_page(heard, page, limited, how, expected):
    assert heard({"url": SITE}, SITE + page, other={"url": limited, "places": ["C2"]}, **how) is expected


def test_the_copy_of_a_folder_that_a_source_no_longer_names_is_not_heard(tmp_path):
    settings = build({"knowledge": {"own": {"path": "docs/public"}}}, tmp_path / "config.yaml").settings
    assert not may_hear(Origin("own", "docs", "pay.md"), None, GENERAL, settings, outsiders=False)
