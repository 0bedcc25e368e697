"""The filters of a typed search."""

from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from agent.memory.recall import Query
from bot.operations.search_filters import BadFilter, FilterContext, parse

ZONE = ZoneInfo("America/Los_Angeles")
ASKING = FilterContext(
    datetime(2026, 3, 9, 17, 30, tzinfo=ZONE),  # the 10th in UTC, and the day after the clocks changed
    me="discord:1",
    key_prefix="discord:",
    people={"Bob": "discord:2", "Bob Lee (he/him)": "discord:3"},
    channels=["Team Chat"],
)


def midnight(*day):
    return datetime(*day, tzinfo=ZONE).timestamp()


@pytest.mark.parametrize(
    ("typed", "words", "filters"),
    [
        ("login:failed at\n https://x.example/in:a", "login:failed at\n https://x.example/in:a", {}),
        ('"from: noreply" bounce', '"from: noreply" bounce', {}),
        ("pricing in:#sales plan", "pricing plan", {"channel": "sales"}),
        ("IN: #sales, pricing", "pricing", {"channel": "sales"}),
        ("in:v1.2-release", "", {"channel": "v1.2-release"}),
        ("in:<#123> pricing", "pricing", {"channel": "123"}),
        ("in:<#C1|sales> pricing", "pricing", {"channel": "C1"}),
        ("in:#team chat pricing", "pricing", {"channel": "team chat"}),
        ("in:#team chatter", "chatter", {"channel": "team"}),
        ('5" pipe in:#"Old Barn"', '5" pipe', {"channel": "Old Barn"}),
        ("from:@Bob pricing", "pricing", {"person": "discord:2"}),
        ("from: @Bob Lee (he/him) pricing", "pricing", {"person": "discord:3"}),
        ("pricing from:@Bobby?", "pricing", {"person": "Bobby"}),
        ("from:<@123> pricing", "pricing", {"person": "discord:123"}),
        ("from:<@!123>", "", {"person": "discord:123"}),
        ("from:<@123|ann lee>", "", {"person": "discord:123"}),
        ("from:slack:T1:U2", "", {"person": "slack:T1:U2"}),
        ("From:“Ann Lee” pricing", "pricing", {"person": "Ann Lee"}),
        ("from:Me", "", {"person": "discord:1"}),
        ('from:"me"', "", {"person": "me"}),
        ("before:2026-03-01", "", {"until": midnight(2026, 3, 1)}),
        ("after:2026/3/1", "", {"since": midnight(2026, 3, 2)}),
        ("after:2026-01 before:2026-03", "", {"since": midnight(2026, 2, 1), "until": midnight(2026, 3, 1)}),
        ("after:2025-12", "", {"since": midnight(2026, 1, 1)}),
        ("after:2024", "", {"since": midnight(2025, 1, 1)}),
        ("after: Yesterday", "", {"since": midnight(2026, 3, 9)}),
        ("before:yesterday", "", {"until": midnight(2026, 3, 8)}),
        ('before:"today"', "", {"until": midnight(2026, 3, 9)}),
    ],
)
def test_what_is_typed_becomes_a_query(typed, words, filters):
    assert parse(typed, 100, ASKING) == Query(words, 100, **filters)


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ("before:soon", "`before:` needs a date, like `2026-03-01`"),
        ("after:2026-02-30", "`after:` needs a date"),
        ("after:2026-00", "`after:` needs a date"),
        ("after:03/01/2026", "`after:` needs a date"),
        ("after:9999-12-31", "`after:` needs a date"),
        ("pricing in:", "`in:` needs a channel"),
        ("in:# pricing", "`in:` needs a channel"),
        ("from: in:#sales", "`from:` needs a person"),
        ("in:a in:b", "`in:` only once"),
        ("after:yesterday before:today", "No day is left"),
        ("from:me", "--as"),
    ],
)
def test_a_bad_filter_gets_a_sentence(typed, complaint):
    with pytest.raises(BadFilter, match=complaint):
        parse(typed, 100, replace(ASKING, me=None))
