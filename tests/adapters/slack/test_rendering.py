from itertools import groupby

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from adapters.slack.rendering import LIMIT, render
from tests.servers.slack.model import Message


def seen(part):
    post = Message("1.0", None, None, "", 1)
    post.show(part, previews=True)
    return post


@pytest.mark.parametrize(
    "markdown",
    [
        "| a | b |\n|---|---|\n| 1 | 2 |",
        "**bold**, a < b & c, ann@example.com, sqlite:///data.db",
        "```html\n<!DOCTYPE html><!-- @here --><a href='https://example.com'>&amp;</a>\n```",
        "Run `curl https://example.com && echo @channel`.",
        "[example.com](https://example.com/page)",
    ],
)
def test_harmless_markdown_and_code_are_left_alone(markdown):
    assert render(markdown) == [markdown]


@pytest.mark.parametrize(
    ("markdown", "rendered"),
    [
        ("See https://a.example/x.", "See [a.example/x](https://a.example/x)."),
        ("(https://a.example/A_(b))", "([a.example](https://a.example/A_%28b%29))"),
        ("https://a.example/__init__.py", "[a.example](https://a.example/__init__.py)"),
        ("**https://a.example**", "**[a.example](https://a.example)**"),
        ("<https://a.example|click>", "[a.example](https://a.example)"),
        ('[Docs](https://a.example/x "Title")', "Docs ([a.example](https://a.example/x))"),
        ("![cat](https://a.example/cat.png)", "cat ([a.example](https://a.example/cat.png))"),
    ],
)
def test_a_link_stays_clickable_and_is_labelled_with_its_own_address(markdown, rendered):
    assert render(markdown) == [rendered]


@pytest.mark.parametrize(
    "markdown",
    [
        "```\n" + "print(1)\n" * 1600 + "```",
        "```" + "x" * 5000 + "\ncode\n```",
        "<!here> " * 1000,
        "https://a.example/" + "x" * 9000,
        "x" * 3960 + "https://a.example/secret",
        "`" + "@here " * 1000 + "`",
    ],
    ids=["code", "long fence", "pings", "long link", "link at the cut", "pings in a cut span"],
)
def test_every_part_of_a_long_answer_fits_and_is_inert(markdown):
    parts = render(markdown)
    assert len(parts) > 1
    for part in parts:
        assert len(part) <= LIMIT
        assert part.count("```") % 2 == 0
        assert (seen(part).pinged, seen(part).unfurled) == (set(), False)


PIECES = ["<", ">", "!", "@", "channel", "subteam^S1", "U123", "|", "[", "]", "(", ")", " ", "\n", "\\", "\0"]


@settings(deadline=None, derandomize=True, max_examples=300)
@given(st.lists(st.sampled_from([*PIECES, "https://", "a.example", "，", "猫", "”", '"'])).map("".join))
def test_no_mixture_of_markup_pings_or_unfurls(markdown):
    for part in render(markdown):
        assert (seen(part).pinged, seen(part).unfurled) == (set(), False)


def test_a_ping_does_not_spoil_a_block():
    assert render("Stand up", "U1") == ["<@U1> Stand up"]
    assert render("```\nx\n```", "U1") == ["<@U1>\n\n```\nx\n```"]


@pytest.mark.parametrize(
    ("before", "address", "after"),
    [
        ("请看 ", "a.example/doc", "，里面有全部步骤。"),
        ("请看", "a.example/doc", ",里面有全部步骤。"),
        ("请看", "a.example", "里面的步骤。"),
        ("「", "a.example/doc", "」を見て"),
        ("（", "a.example/文档", "）里面"),
        ("“", "a.example/doc", ".”"),
        ("«", "a.example/Москва", "»"),
        ('"', "a.example/doc", '"s'),
        ("", "a.example/doc", "—read it"),
        ("", "a.example/doc", "–read it"),
        ("", "a.example", "–It has the steps"),
        ("", "a.example/doc", "--it has the steps"),
        ("", "a.example/a--b", " has the steps"),
        ("", "a.example/doc", "에서 확인하세요."),
        ("", "a.example/docs/", "를 보세요."),
        ("", "a.example/pull/42", "입니다."),
        ("", "a.example:8080", "으로는 안 돼요."),
        ("", "a.example/doc", "を見てください。"),
        ("", "a.example/doc", "的步骤"),
        ("", "a.example/doc", "، ثم"),
        ("", "a.example/doc", "👍"),
        ("", "a.example/wiki/佐々木", "。"),
        ("", "a.example/Category:中国?q=北京,上海", "！"),
        ("", "www.a例子.example/café", "…"),
    ],
)
def test_a_link_ends_where_a_reader_would_end_it(before, address, after):
    [part] = render(f"{before}https://{address}{after}")
    assert part == f"{before}[{address}](https://{address}){after}"
    assert not seen(part).unfurled


@pytest.mark.parametrize(
    "path",
    [
        *(
            "हिन्दी",
            "L’été",
            "1914–1918",
            "ジョン・レノン",
            "Diffie–Hellman",
            "cost–benefit_analysis",
            "Москва–Петушки",
        ),
        *("서울", "도로", "2024년", "KBS뉴스", "A와_B", "Xの悲劇"),
    ],
)
def test_the_signs_in_a_page_title_stay_in_its_link(path):
    [part] = render(f"https://a.example/{path}。")
    assert part.endswith(f"](https://a.example/{path})。")


def test_a_link_with_a_marked_end_keeps_its_punctuation():
    assert render("<https://a.example/甲，乙>") == ["[a.example](https://a.example/甲，乙)"]


def test_what_follows_a_link_is_inert_too():
    [part] = render("https://a.example/x，https://b.example/y。@here、<!channel>")
    assert "(https://b.example/y)" in part
    assert (seen(part).pinged, seen(part).unfurled) == (set(), False)


def block_count(part):
    alone = {"heading_open", "hr", "table_open", "fence"}
    tokens = MarkdownIt().enable("table").parse(part)
    kinds = [token.type in alone for token in tokens if token.level == 0 and token.nesting >= 0]
    return sum(len(list(run)) if stands_alone else 1 for stands_alone, run in groupby(kinds))


HEADED, TABLE = "## Title\n\nWords.\n\n", "| a |\n|---|\n| 1 |\n\n"


@pytest.mark.parametrize(
    ("markdown", "ping", "counts"),
    [
        (HEADED * 25, None, [50]),
        (HEADED * 26, None, [50, 2]),
        (HEADED * 25, "U1", [49, 2]),
        ("Intro.\n\n" + HEADED * 25, None, [49, 2]),
        ("---\n" * 120, None, [50, 50, 20]),
        (TABLE * 51, None, [50, 1]),
        ("Words.\n\n" * 200, None, [1]),
        ("```\n" + "# comment\n---\n" * 60 + "```", None, [1]),
    ],
    ids=["25", "26", "mention", "heading kept with its text", "dividers", "tables", "paragraphs", "code"],
)
def test_an_answer_is_split_by_blocks_too(markdown, ping, counts):
    assert [block_count(part) for part in render(markdown, ping)] == counts


BLOCKS = [
    HEADED,
    TABLE,
    "# T\n",
    "***\n",
    "T\n===\n\n",
    "- a\n- b\n\n",
    "```\nx\n```\n",
    "word " * 60 + "\n\n",
]


@pytest.mark.slow
@settings(deadline=None, derandomize=True, database=None, max_examples=60)
@given(st.lists(st.sampled_from(BLOCKS), min_size=5, max_size=30), st.integers(5, 20), st.floats(0, 1))
def test_parts_have_at_most_50_blocks_and_stay_put_as_the_answer_grows(blocks, copies, share):
    markdown = "".join(blocks) * copies
    parts, draft = render(markdown, "U1"), render(markdown[: int(len(markdown) * share)], "U1")
    assert all(block_count(part) <= 50 and len(part) <= LIMIT for part in parts + draft)
    assert parts[: len(draft[:-2])] == draft[:-2]
    assert [sum(part.count(mark) for part in parts) for mark in "T*x"] == list(map(markdown.count, "T*x"))
