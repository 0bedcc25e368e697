import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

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
    ],
    ids=["code", "long fence", "pings", "long link", "link at the cut"],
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
@given(st.lists(st.sampled_from([*PIECES, "https://", "a.example"])).map("".join))
def test_no_mixture_of_markup_pings_or_unfurls(markdown):
    for part in render(markdown):
        assert (seen(part).pinged, seen(part).unfurled) == (set(), False)


def test_a_ping_does_not_spoil_a_block():
    assert render("Stand up", "U1") == ["<@U1> Stand up"]
    assert render("```\nx\n```", "U1") == ["<@U1>\n\n```\nx\n```"]
