"""Splitting documents."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agent.files.attachments import Document
from agent.prompt import tokens
from bot.knowledge.folder import published_at
from bot.knowledge.formats import Page, TooMuchMarkup, page_of
from bot.knowledge.sections import CHUNK_TOKENS, WIDE_TOKENS, chunks_of


def test_a_document_is_split_at_its_headings_but_not_at_comments_in_code():
    text = "Intro\n\n# The `one`\n\n```sh\n# a comment\n```\n\nTwo\n===\n\nEnd\n"
    page = Page("guide.md", text, "markdown", "https://docs.example/guide", {"Two": "part (2)"})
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
    chunks = [one.text for one in chunks_of(Page("notes", text, "plain"))]
    assert all(0 < tokens.count(chunk) <= CHUNK_TOKENS for chunk in chunks)
    assert "".join("".join(chunks).split()) == "".join(text.split())


@pytest.mark.slow
def test_a_megabyte_of_brackets_is_only_text():
    chunks = chunks_of(Page("notes", f"# {'[' * 10_000}\n\n{'[' * 1_000_000}", "markdown"))
    assert sum(len(one.text) for one in chunks) == 1_000_000


@pytest.mark.slow
@pytest.mark.parametrize(
    "line", ["\n", f"{'> ' * 15}a\nb\n", f"# {'[' * 100}\n"], ids=["blank", "quotes", "links"]
)
def test_too_much_markup_is_refused(line):
    with pytest.raises(TooMuchMarkup):
        chunks_of(Page("notes", line * (2_000_000 // len(line)), "markdown"))


def split(name, text):
    return [(one.title, one.text) for one in chunks_of(page_of(Document(name, text)))]


@pytest.mark.parametrize(
    "start",
    [
        "# Leave\n",
        "---\ntitle: Leave\n---\n",
        "--- \ntitle: 'Leave' # short\ndraft: false\n--- \n# Leave\n",
        "---\ntitle: >\n  Leave\n---\n",
        '+++\ntitle = "Leave"\n+++\n',
    ],
)
def test_a_title_is_kept_wherever_it_is(start):
    assert split("a.md", f"{start}## Days\nThirty") == [("a.md › Leave › Days", "Thirty")]


@pytest.mark.parametrize("fields", ["draft: true", "draft: True # yet", "title: Not: YAML\ndraft: true"])
def test_a_draft_is_known(fields):
    assert page_of(Document("a.md", f"---\n{fields}\n---\nText")).is_draft


def test_text_between_two_rules_is_no_front_matter():
    assert "Welcome" in split("a.md", "---\n\nWelcome\n\n---\n\nText")[0][1]


def test_a_heading_that_repeats_has_its_own_path_and_anchor():
    text = "".join(f"# 1.{n}\n## Removed\nFlag {n}\n" for n in range(7))
    chunks = chunks_of(page_of(Document("CHANGELOG.md", text), "https://x.example/log"))
    assert [one.title for one in chunks] == [f"CHANGELOG.md › 1.{n} › Removed" for n in range(7)]
    assert [one.link.partition("#")[2] for one in chunks[:2]] == ["removed", "removed-1"]


def test_mdx_is_read_without_its_code():
    text = (
        "import Tabs from '@theme/Tabs';\n\n<Tabs>\n  <Tab label=\"Linux\">\n    ## Setup {#up}\n"
        "    Use `<Box>` {/* unseen */}\n\n    ```js\n    import a from 'a'\n    ```\n  </Tab>\n</Tabs>\n"
    )
    assert [(title, " ".join(words.split())) for title, words in split("a.mdx", text)] == [
        ("a.mdx", "Linux"),
        ("a.mdx › Setup", "Use `<Box>` ```js import a from 'a' ```"),
    ]


def test_each_part_of_a_csv_has_its_header():
    rows = "".join(f'Part {n};"1,{n}\nnet"\n' for n in range(200))
    chunks = [text for _, text in split("a.csv", f"Prices;\nName;Price\n{rows}")]
    assert all("| Name | Price |" in text for text in chunks[1:])
    assert "| Part 199 | 1,199 net |" in chunks[-1]


def test_a_row_too_long_for_a_chunk_names_the_column_of_each_part():
    chunks = split("a.md", f"|Name|Notes|\n|-|-|\n|Ann|{'word ' * 900}|")
    assert all(text.startswith("Ann\n") and "Notes: word" in text for _, text in chunks[1:])
    assert sum(text.count("word") for _, text in chunks) == 900


BLOCKS = st.tuples(
    st.sampled_from(["heading", "prose", "code", "table"]), st.integers(1, 60), st.integers(1, 40)
)


@pytest.mark.slow
@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(BLOCKS, max_size=10))
def test_every_line_is_in_one_chunk_with_its_headings_and_its_header_or_fence(blocks):
    text, path, expected = "", [], {}
    for at, (kind, length, width) in enumerate(blocks):
        marks = [f"w{at}x{line}y" for line in range(length)]
        if kind == "heading":
            level = length % 6 + 1
            path = [*(one for one in path if one[0] < level), (level, f"Heading {at}")]
            text += f"{'#' * level} Heading {at}\n"
            continue
        header, row = f"| Name |{' column |' * width}", f"| {{}} |{' value |' * width}"
        before, line, after = {
            "prose": ("", "{}" + " word" * width, ""),
            "code": ("````sh", "# {}" + " ```" * width, "````"),
            "table": (f"{header}\n|-{'|-' * width}|", row, ""),
        }[kind]
        text += "\n".join([before, *map(line.format, marks), after, "\n"])
        title = " › ".join(["a.md", *(words for _, words in path)])
        expected |= {mark: (title, before, line.format(mark), after) for mark in marks}
    found = []
    for title, chunk in split("a.md", text):
        assert tokens.count(chunk) <= (WIDE_TOKENS if "| Name" in chunk else CHUNK_TOKENS)
        for mark in re.findall(r"w\d+x\d+y", chunk):
            found.append(mark)
            assert title == expected[mark][0]
            assert re.search(".*".join(map(re.escape, expected[mark][1:])), chunk, re.DOTALL)
    assert found == list(expected)


@pytest.mark.parametrize(
    ("link", "name", "rest"),
    [
        ("https://x.example", "hr/sick leave.md", "/hr/sick%20leave"),
        ("https://x.example/docs", "hr/index.mdx", "/hr/"),
        ("https://x.example", "api.rst", "/api.html"),
        ("https://x.example/team/docs/blob/main", "hr/README.md", "/hr/README.md"),
    ],
)
def test_where_a_file_is_published(link, name, rest):
    assert published_at(link, name) == published_at(f"{link}/", name) == link + rest
