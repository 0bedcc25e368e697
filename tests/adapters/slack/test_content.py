"""What is read of a Slack message."""

from functools import reduce

import pytest

from adapters.slack import content, mrkdwn
from adapters.slack.api import connect
from adapters.slack.audience import SlackAudience
from adapters.slack.directory import SlackDirectory
from adapters.slack.messages import SlackParser
from adapters.slack.tokens import identify

NAMES = {"U1": "Ann", "UBOT": "Threadkeep", "C1": "general", "S1": "oncall"}


def node(kind, *elements, **more):
    return {"type": kind, "elements": list(elements), **more}


def words(text, kind="text"):
    return {"type": kind, "text": text}


def line(text):
    return node("rich_text_section", words(text))


def section(text, **more):
    return {"type": "section", "text": words(text, "mrkdwn"), **more}


def read(**message):
    return mrkdwn.plain(content.request(message, "UBOT"), NAMES)


@pytest.fixture
async def reader(slack):
    async with connect(slack.settings["api_url"], slack.env["SLACK_BOT_TOKEN"]) as api:
        me = await identify(api)
        yield SlackParser(api, me, SlackDirectory(api, me, SlackAudience(api, me)))


MENTIONS = [{"type": "user", "user_id": "U1"}, words(" "), {"type": "usergroup", "usergroup_id": "S1"}]
ROWS = [
    [words("a|b", "raw_text"), None, {"type": "raw_number", "value": 0}],
    [node("rich_text", line("c\nd")), words("<@U1>", "raw_text")],
]
BLOCKS = [
    ({"type": "header", "text": words("a <b> & c", "plain_text")}, "a <b> & c"),
    (section("<@U1>: 1 < 2 > 0", fields=[words("*Host* db", "mrkdwn")]), "@Ann: 1 < 2 > 0\n*Host* db"),
    (section("Go", accessory={"type": "button", "text": words("Ack", "plain_text")}), "Go\n[Button: Ack]"),
    (node("context", {"type": "image", "alt_text": "red"}, words("now", "mrkdwn")), "[Image: red] now"),
    (node("actions", {"type": "static_select", "placeholder": words("Pick", "plain_text")}), "[Menu: Pick]"),
    (words("# Use List<int>", "markdown"), "# Use List<int>"),
    ({"type": "table", "rows": ROWS}, "a\\|b |  | 0\nc d | <@U1>"),
    (node("rich_text", node("rich_text_section", *MENTIONS)), "@Ann @oncall"),
    (node("rich_text_list", line("a"), line("b"), style="ordered", offset=2), "3. a\n4. b"),
    (node("rich_text", line("a\n"), node("rich_text_list", line("b"), indent=1)), "a\n  - b"),
    (node("rich_text_quote", words("a\nb")), "> a\n> b"),
    (node("rich_text_preformatted", words("x = 1")), "```\nx = 1\n```"),
    ({"type": "a_new_kind", "title": words("New", "plain_text"), "block_id": "hidden"}, "New"),
    ({"type": "divider"}, "fallback"),
]


@pytest.mark.parametrize(("block", "expected"), BLOCKS)
def test_blocks_take_the_place_of_their_fallback(block, expected):
    assert read(text="fallback", bot_id="B1", blocks=[block]) == expected


ATTACHMENTS = [
    ({"fallback": "Down"}, "Down"),
    ({"fallback": "x", "title": "Disk", "fields": [{"title": "Used", "value": 97}]}, "Disk\nUsed: 97"),
    ({"fallback": "[no preview available]", "blocks": [section("cells")]}, "cells"),
    ({"from_url": "https://a.example", "title": "Docs", "text": "How"}, "[Link preview]\nDocs\nHow"),
    ({"is_share": True, "author_name": "Bob", "text": "<@UBOT> hi"}, "Forwarded from Bob:\n@Threadkeep hi"),
    (
        {
            "is_msg_unfurl": True,
            "footer": "#secret",
            "message_blocks": [{"message": {"blocks": [section("a")]}}],
        },
        "Linked message from someone:\na",
    ),
]


@pytest.mark.parametrize(("attachment", "expected"), ATTACHMENTS)
def test_attachments_follow_the_typed_text_but_never_a_command(attachment, expected):
    typed = {"text": "<@UBOT> see", "blocks": [node("rich_text", line("see"))]}
    assert read(**typed, attachments=[attachment]) == f"see\n\n{expected}"
    assert read(text="<@UBOT> !forget me", attachments=[attachment]) == "!forget me"


@pytest.mark.parametrize("kind", [{}, {"is_share": True}, {"is_msg_unfurl": True}, {"from_url": "x"}])
def test_an_attachment_is_never_a_command(kind):
    assert read(text="<@UBOT>", attachments=[{"text": "!forget", **kind}]).splitlines()[1:] == ["!forget"]


def test_a_channels_label_is_not_trusted():
    assert read(text="<#C1|old> <#C2|layoffs>") == "#general #private-channel"


def test_typed_text_stays_whole_and_the_rest_is_cut_between_mentions():
    long = {"text": "x" * (content.LIMIT - 9) + "<#C2|layoffs>"}
    expected = "&" * 40_000 + "\n\n" + "x" * (content.LIMIT - 9) + f"\n{content.CUT}"
    assert read(text="&amp;" * 40_000, attachments=[long]) == expected


def test_deep_nesting_is_cut():
    deep = reduce(lambda inner, _: node("rich_text_quote", inner), range(5000), words("x"))
    assert read(blocks=[deep]).endswith("[Cut here: nested too deeply]")


@pytest.mark.parametrize("odd", [None, 7, "x", [], [None, [7]], {}, {"type": []}])
def test_odd_shapes_lose_nothing_else(odd):
    keys = ("text", "elements", "rows", "style", "indent", "fields", "blocks", "message_blocks", "actions")
    fields = dict.fromkeys(keys, odd)
    blocks = [odd, *({"type": kind, **fields} for kind in (odd, "table", "text", "rich_text_list", "button"))]
    attachments = [odd, fields, {"is_share": True, **fields}]
    assert "kept" in read(text=odd, blocks=[*blocks, section("kept")], attachments=attachments)


async def test_only_the_profile_tells_a_person_using_an_app_from_a_bot(slack, reader, ann):
    users = [
        ann.id,
        slack.person("Robot", bot=True).id,
        slack.me.id,
        "U0UNKNOWN",
        "USLACK",
        "USLACKBOT",
        None,
    ]
    people = [user for user in users if await reader.is_from_person({"user": user, "bot_id": "B0APP"})]
    assert people == [ann.id]


async def test_a_user_group_is_named(slack, reader):
    slack.person("Eve", roles=["oncall"])
    assert await reader.request("C1", {"text": f"<!subteam^{slack.groups['oncall']}>"}) == "@oncall"


async def test_a_recording_has_its_length(reader):
    files = await reader.attachments({"files": [{"id": "F1", "duration_ms": 2500}, {"id": "F2"}]})
    assert [file.seconds for file in files] == [2.5, None]
