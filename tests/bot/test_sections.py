"""Splitting documents."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agent.prompt import tokens
from bot.knowledge.markup import TooMuchMarkup
from bot.knowledge.sections import CHUNK_TOKENS, Page, chunks_of


def test_a_document_is_split_at_its_headings_but_not_at_comments_in_code():
    text = "---\nlayout: x\n---\nIntro\n\n# The `one`\n\n```sh\n# a comment\n```\n\nTwo\n===\n\nEnd\n"
    page = Page("guide.md", text, True, "https://docs.example/guide", {"Two": "part (2)"})
    assert [(one.title, one.link, one.text) for one in chunks_of(page)] == [
        ("guide.md", page.link, "Intro"),
        ("guide.md › The one", page.link, "```sh\n# a comment\n```"),
        ("guide.md › Two", f"{page.link}#part%20%282%29", "End"),
    ]


@settings(max_examples=100, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(["word ", "End. ", "\n", "\n\n", "字" * 90, "x" * 700, "a line of words " * 9]))
)
def test_chunks_are_short_and_lose_nothing(parts):
    text = "".join(parts)
    chunks = [one.text for one in chunks_of(Page("notes", text, False))]
    assert all(0 < tokens.count(chunk) <= CHUNK_TOKENS for chunk in chunks)
    assert "".join("".join(chunks).split()) == "".join(text.split())


def test_a_megabyte_of_brackets_is_only_text():
    chunks = chunks_of(Page("notes", f"# {'[' * 10_000}\n\n{'[' * 1_000_000}", True))
    assert sum(len(one.text) for one in chunks) == 1_000_000


@pytest.mark.parametrize(
    "line", ["\n", f"{'> ' * 15}a\nb\n", f"# {'[' * 100}\n"], ids=["blank", "quotes", "links"]
)
def test_too_much_markup_is_refused(line):
    with pytest.raises(TooMuchMarkup):
        chunks_of(Page("notes", line * (2_000_000 // len(line)), True))
