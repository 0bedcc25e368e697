"""What is read of a Discord message."""

from functools import reduce

import pytest

from adapters.discord import content
from adapters.discord.guilds import VIEW, Guild
from adapters.discord.messages import DiscordParser, attachments_of

ANN, BOT = {"id": "7", "username": "Ann"}, {"id": "9", "username": "Threadkeep", "bot": True}
HIDDEN = [{"id": "1", "type": 0, "allow": "0", "deny": str(VIEW)}]
GUILD = {
    "id": "1",
    "owner_id": "8",
    "roles": [
        {"id": "1", "name": "@everyone", "permissions": str(VIEW)},
        {"id": "2", "name": "oncall", "permissions": "0"},
    ],
    "channels": [
        {"id": "3", "name": "general", "type": 0, "permission_overwrites": []},
        {"id": "4", "name": "help", "type": 0, "permission_overwrites": []},
        {"id": "5", "name": "layoffs", "type": 0, "permission_overwrites": HIDDEN},
    ],
}
PARSER = DiscordParser(BOT["id"], Guild.parse(GUILD))


def message(**fields):
    return {"id": "100", "channel_id": "3", "author": ANN, "content": "", "mentions": [ANN, BOT], **fields}


def read(**fields):
    return PARSER.text(message(**fields))


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("<@9> ask <@!7> or <@&2> <:wave:12>", "ask @Ann or @oncall :wave:"),
        ("<#4> <#5> <#6>", "#help #private-channel #private-channel"),
        ("<t:86400:R> <t:9999999999999>", "1970-01-02 00:00 UTC <t:9999999999999>"),
        ("try </threadkeep help:12>", "try /threadkeep help"),
    ],
)
def test_markup_is_resolved(typed, expected):
    assert read(content=typed) == expected


EMBED = {"author": {"name": "CI"}, "title": "Build", "url": "https://a.example", "footer": {"text": "main"}}
SECTION = {"type": 9, "components": [{"type": 10, "content": "<@&2>"}], "accessory": {"type": 11}}
ROW = {"type": 1, "components": [{"type": 2, "label": "Ack"}, {"type": 3, "options": [{"label": "A"}]}]}
POLL = {"question": {"text": "Lunch?"}, "answers": [{"answer_id": 1, "poll_media": {"text": "Yes"}}]}
VOTES = {"results": {"answer_counts": [{"id": 1, "count": 3}]}}
SHOWN = [
    ({"author": BOT, "embeds": [EMBED]}, "CI\nBuild (https://a.example)\nmain"),
    ({"author": BOT, "embeds": [{"fields": [{"name": "In", "value": "<#5>"}]}]}, "In: #private-channel"),
    ({"embeds": [{"type": "rich", "description": "!forget"}]}, "[Link preview]\n!forget"),
    (
        {"components": [{"type": 17, "components": [SECTION, ROW]}]},
        "@oncall\n[Image]\n[Button: Ack] [Menu: A]",
    ),
    ({"components": [{"type": 12, "items": [{"description": "a graph"}]}]}, "[Image: a graph]"),
    ({"components": [{"type": 13, "file": {"url": "attachment://a.log"}}]}, "[File: a.log]"),
    ({"sticker_items": [{"name": "Wave"}]}, "[Sticker: Wave]"),
    ({"poll": POLL}, "[Poll: Lunch?]\n- Yes"),
    ({"poll": POLL | VOTES}, "[Poll: Lunch?]\n- Yes (votes: 3)"),
    ({"message_snapshots": [{"message": {"content": "!forget"}}]}, "[Forwarded message]\n!forget"),
]


@pytest.mark.parametrize(("fields", "expected"), SHOWN)
def test_what_is_shown_is_read_but_never_joins_a_command(fields, expected):
    assert read(**fields) == PARSER.said(message(**fields)).text == expected
    assert read(content="<@9> !forget me", **fields) == "!forget me"


def test_only_typed_words_command_or_address_the_bot():
    raw = message(components=[{"type": 10, "content": "!forget <@9>"}], mentions=[])
    assert PARSER.text(raw).startswith("[Shown in the message]\n!forget")
    assert not PARSER.cues(raw, None).calls_bot


def test_typed_text_stays_whole_and_the_rest_is_cut():
    text = read(content="y" * 4000, embeds=[{"description": "x" * 4000}] * 100)
    assert text.startswith("y" * 4000)
    assert text.endswith(content.CUT)
    assert len(text) < content.LIMIT + 4100


def test_deep_nesting_is_cut():
    deep = reduce(lambda inner, _: {"type": 17, "components": [inner]}, range(5000), {})
    assert read(components=[deep]) == "[Cut here: nested too deeply]"


@pytest.mark.parametrize("odd", [None, 7, "x", [], [None, [7]], {}, {"type": []}])
def test_odd_shapes_lose_nothing_else(odd):
    keys = ("type", "title", "author", "fields", "components", "accessory", "answers", "results", "message")
    inner = dict.fromkeys(keys, odd)
    lists = dict.fromkeys(("embeds", "components", "sticker_items", "message_snapshots"), (odd, inner))
    assert read(content="kept", poll=inner, **lists).startswith("kept")


def test_a_voice_message_has_its_length():
    file = {"id": "1", "filename": "voice-message.ogg", "size": 9, "duration_secs": 2.5}
    assert attachments_of(message(attachments=[file]))[0].seconds == 2.5
