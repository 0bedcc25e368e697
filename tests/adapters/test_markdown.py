import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from adapters.discord import parts as discord
from adapters.markdown import close_fence, fence_tables, outside_code, split
from adapters.markdown.structure import parser
from adapters.slack import rendering as slack
from benchmarks.rendering import KINDS, MOST_OUTPUT

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=120)

HEADER = "| x | y |\n|---|---|\n"

# The payload is digits and the scaffolding has none, so a repeated header or fence never counts as text.
words = st.lists(st.text("0123456789", min_size=1, max_size=12), min_size=1, max_size=25).map(" ".join)
lines = st.lists(words, min_size=1, max_size=6)
blocks = st.one_of(
    lines.map(". ".join),
    words.map("## {}".format),
    lines.map(lambda items: "\n".join(f"- {item}" for item in items)),
    lines.map(lambda code: "```py\n" + "\n".join(code) + "\n```"),
    lines.map(lambda code: "~~~~\n```\n" + "\n".join(code) + "\n~~~~"),
    lines.map(lambda code: "- run\n  ```sh\n  " + "\n  ".join(code) + "\n  ```"),
    lines.map(lambda code: "> ```\n> " + "\n> ".join(code) + "\n> ```"),
    lines.map(lambda rows: HEADER + "\n".join(f"| {row} | z |" for row in rows)),
)
answers = st.lists(blocks, min_size=1, max_size=6).map("\n\n".join)
marks = ["```", "~~~", "`", "\n", "\n\n", "\r", " ", "    ", "> ", "- ", "|", "|-|", "\\", "7", "8.", "猫"]
noise = st.lists(st.sampled_from(marks), max_size=120).map("".join)
limits = st.integers(80, 300)


def digits(text):
    return re.sub(r"\D", "", text)


def code_in(text):
    return "".join(token.content for token in MarkdownIt().parse(text) if token.type == "fence")


@pytest.mark.slow
@seeded
@given(answers, limits)
def test_parts_fit_and_code_stays_code(text, limit):
    parts = split(text, limit)
    assert all(part.strip() and len(part) <= limit for part in parts)
    assert digits("".join(parts)) == digits(text)
    assert digits("".join(map(code_in, parts))) == digits(code_in(text))
    assert not any("END" in code_in(part + "\nEND") for part in parts)


@seeded
@given(noise, st.integers(1, 60))
def test_any_text_fits_any_limit_with_nothing_lost(text, limit):
    parts = split(text, limit)
    assert all(part.strip() and len(part) <= limit for part in parts)
    remaining = iter("".join(parts))
    assert all(character in remaining for character in "".join(text.split()))


@pytest.mark.slow
@seeded
@given(answers, limits, st.floats(0, 1))
def test_earlier_parts_stay_put_as_the_text_grows(text, limit, share):
    settled = split(text[: int(len(text) * share)], limit)[:-2]
    assert split(text, limit)[: len(settled)] == settled


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("", []),
        (" \n" * 50, []),
        ("x" * 40, ["x" * 40]),
        ("x" * 41, ["x" * 40, "x"]),
        (
            "A paragraph of some size.\n\nNext one.\nIt goes on.",
            ["A paragraph of some size.", "Next one.\nIt goes on."],
        ),
        (
            "A line that has some size\nStop. It goes on and on",
            ["A line that has some size", "Stop. It goes on and on"],
        ),
        (
            "A sentence of some size. And then one more of them",
            ["A sentence of some size.", "And then one more of them"],
        ),
        ("word " * 10, ["word " * 7 + "word", "word word"]),
        ("猫" * 25 + "。" + "狗" * 25, ["猫" * 25 + "。", "狗" * 25]),
        (
            "A paragraph of some size.\n\n# Title\n\nWhat it is about",
            ["A paragraph of some size.", "# Title\n\nWhat it is about"],
        ),
        ("```py\nprint(", ["```py\nprint(\n```"]),
        ("1. Run\n   ```sh\n   ls", ["1. Run\n   ```sh\n   ls\n   ```"]),
        ("```\r\nls\r\n```\r\n", ["```\nls\n```"]),
    ],
)
def test_where_text_is_cut(text, parts):
    assert split(text, 40) == parts


def test_a_long_code_block_is_reopened_with_its_language():
    code = "".join(f"    total += {number:06}\n" for number in range(700))
    assert len(code) == 14_000
    parts = split(f"```python\n{code}```", 2000)
    assert all(len(part) <= 2000 and part.startswith("```python\n") for part in parts)
    assert all(part.endswith("\n```") for part in parts)
    assert "".join(map(code_in, parts)) == code


@pytest.mark.parametrize("opening", ["```", "```json\n"])
def test_a_fence_whose_first_line_is_over_the_limit(opening):
    parts = split(f"{opening}{'7' * 5000}\n8\n```", 2000)
    assert all(len(part) <= 2000 and part.startswith(opening) and part.endswith("\n```") for part in parts)
    assert digits("".join(parts)) == "7" * 5000 + "8"


def test_a_fence_deep_in_a_list_is_closed_in_every_part():
    parts = split("- a\n  - b\n    ```sh\n" + "    ls -l\n" * 60 + "    ```", 200)
    assert [part.count("```") for part in parts] == [2] * 4


@pytest.mark.parametrize("limit", range(60, 80))
def test_no_part_is_an_empty_code_block(limit):
    parts = split("```py\n" + "x = 1\n" * 10 + "```\nDone, and that is all.", limit)
    assert all(code_in(part) for part in parts if "```" in part)


def test_a_split_table_repeats_its_header():
    rows = [f"| {number} | z |" for number in range(40)]
    parts = split(HEADER + "\n".join(rows), 100)
    assert len(parts) > 1
    assert all(part.startswith(HEADER) for part in parts)
    assert [row for part in parts for row in part.splitlines()[2:]] == rows


def test_a_header_that_would_crowd_out_the_rows_is_not_repeated():
    table = f"| {'name ' * 30}|\n|-|\n" + "| 1 |\n" * 80
    assert "\n".join(split(table, 200)) == table.rstrip()


@pytest.mark.parametrize(
    ("text", "closed"),
    [("plain\n", "plain\n"), ("```\na\n```", "```\na\n```"), ("````\n```\n", "````\n```\n````")],
)
def test_closing_a_fence(text, closed):
    assert close_fence(text) == closed


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("a | b", "a | b"),
        (f"```\n{HEADER}```", f"```\n{HEADER}```"),
        (
            "Pets:\n\n| Name | Age |\n|:--|--:|\n| **Rex** | 3 |\n| 豆豆猫 | `12` |\nThat is all.",
            "Pets:\n\n```\nName   | Age\n-------+----\nRex    | 3\n豆豆猫 | 12\n```\nThat is all.",
        ),
        (
            HEADER + "| [a](http://b) | \\| |",
            "```\nx            | y\n-------------+--\na (http://b) | |\n```",
        ),
        (HEADER + "| 1 | 2 | 3 |", "```\nx | y\n--+---+--\n1 | 2 | 3\n```"),
        (HEADER + "|| 2 |", "```\nx | y\n--+--\n  | 2\n```"),
        ("> x | y\n> --|--\n> 1 | 2", "> ```\n> x | y\n> --+--\n> 1 | 2\n> ```"),
    ],
)
def test_tables_become_aligned_code(text, shown):
    assert fence_tables(text) == shown


@pytest.mark.slow
@seeded
@given(answers)
def test_fencing_tables_loses_nothing(text):
    assert digits(fence_tables(text)) == digits(text)


@pytest.mark.parametrize(
    ("text", "changed"),
    [
        ("a b", "A B"),
        ("a `b` c ``d ` e`` f", "A `b` C ``d ` e`` F"),
        ("a\n```py\nb\n```\nc", "A\n```py\nb\n```\nC"),
        ("a\r\n~~~\r\nb", "A\r\n~~~\r\nb"),
        ("a `b", "A `B"),
        ("a \\`b` c", "A \\`B` C"),
        ("a `b\n\nc` d", "A `B\n\nC` D"),
        ("    ```\na\n    ```", "    ```\nA\n    ```"),
        ("| `a | b` |\n|-|-|\n| `c` | d |", "| `A | B` |\n|-|-|\n| `c` | D |"),
    ],
)
def test_only_prose_is_changed(text, changed):
    assert outside_code(text, str.upper) == changed


@seeded
@given(noise)
def test_changing_nothing_changes_nothing(text):
    assert outside_code(text, str) == text


on_both_platforms = pytest.mark.parametrize(
    "render", [discord.render, slack.render], ids=["discord", "slack"]
)


@on_both_platforms
@pytest.mark.parametrize(("rows", "cell", "most_parts"), [(30, 600, 1), (300, 6000, 7)])
def test_one_long_cell_does_not_widen_every_row(render, rows, cell, most_parts):
    text = HEADER + f"| {'7' * cell} | z |\n" + "| 8 | z |\n" * (rows - 1)
    parts = render(text)
    assert len(parts) <= most_parts
    assert len("".join(parts)) <= 1.1 * len(text)
    assert digits("".join(parts)) == digits(text)


def test_the_other_rows_stay_aligned_around_a_long_cell():
    shown = fence_tables(HEADER + f"| {'7' * 600} | z |\n" + "| 888 | z |\n| 9 | z |\n" * 15).splitlines()
    assert shown[1:6] == ["x   | y", "----+--", "7" * 600 + " | z", "888 | z", "9   | z"]


@on_both_platforms
@pytest.mark.parametrize("kind", KINDS)
@settings(seeded, max_examples=3)
@given(size=st.integers(3000, 9000))
def test_awkward_text_comes_out_in_proportion(render, kind, size):
    text = KINDS[kind](size)
    assert 0 < len("".join(render(text))) <= MOST_OUTPUT * len(text)


@on_both_platforms
@settings(seeded, max_examples=40)
@given(
    rows=st.lists(st.lists(st.sampled_from([1, 1, 1, 5, 40, 600]), min_size=1, max_size=8), min_size=1),
    copies=st.integers(1, 30),
)
def test_a_table_of_any_shape_comes_out_in_proportion(render, rows, copies):
    header, *body = ("".join(f"| {'7' * width} " for width in row) + "|\n" for row in rows)
    text = header + "|---" * len(rows[0]) + "|\n" + "".join(body) + "| 8 | 9 |\n" * copies
    shown = "".join(render(text))
    assert len(shown) <= 4 * len(text)  # at worst the cells, twice that in padding, and the rule
    assert shown.count("8") == copies


@seeded
@given(st.integers(3, 900), st.integers(0, 9), st.integers(1, 1500))
def test_what_each_part_repeats_is_less_than_the_text(ticks, depth, line):
    margin = "> " * depth
    text = f"{margin}{'`' * ticks}\n" + f"{margin}{'7' * line}\n" * (1 + 4000 // (line + len(margin) + 20))
    assert len("".join(split(text, 2000))) <= 2 * len(text)


@seeded
@given(noise)
def test_code_is_found_in_the_same_blocks_as_markdown_it_finds(text):
    def fences(markdown):
        return [token.map for token in markdown.parse(text) if token.type == "fence"]

    assert fences(parser(indented_code=True)) == fences(MarkdownIt().enable("table"))
