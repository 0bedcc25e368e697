"""Reasoning and tool calls that a model writes as text."""

import time

import pytest

from agent.models.markup import visible

WIDE = "\N{FULLWIDTH VERTICAL LINE}"
BLOCKS = [
    *((f"<{name}>", f"</{name}>") for name in ("think", "Thinking", "thought", "reasoning", "seed:think")),
    *((f"<{name}>", f"</{name}>") for name in ("tool_call", "minimax:tool_call", "TOOLCALL")),
    ("[THINK]", "[/THINK]"),
    ("◁think▷", "◁/think▷"),
    ("<|channel>thought\n", "<channel|>"),
    ('<function_calls><invoke name="a">', "</invoke></function_calls>"),
    ('<invoke name="a">', "</invoke>"),
    ("<function=a>", "</function>"),
    ("[TOOL_CALLS]", "</s>"),
    ("<|python_tag|>", "<|eom_id|>"),
    ("<|tool_calls_section_begin|><|tool_call_begin|>", "<|tool_call_end|><|tool_calls_section_end|>"),
    (f"<{WIDE}tool▁calls▁begin{WIDE}>", f"<{WIDE}tool▁calls▁end{WIDE}>"),
    (f"<{WIDE}DSML{WIDE}function_calls>", f"</{WIDE}DSML{WIDE}function_calls>"),
    ("<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"),
    ("<|start|>assistant<|channel|>commentary to=functions.a<|message|>", "<|call|>"),
]


@pytest.mark.parametrize(("opener", "closer"), BLOCKS)
def test_a_block_is_hidden_whether_or_not_it_is_closed(opener, closer):
    assert visible(f"{opener}hm ` hm{closer}\n\nFour.") == "Four."
    assert visible(f"One. {opener}hm{closer}Two.") == "One. Two."
    assert visible(f"Four.\n{opener}hm") == "Four."


@pytest.mark.parametrize(("opener", "closer"), BLOCKS)
def test_no_draft_shows_any_of_a_block(opener, closer):
    text = f"One. {opener}hm{closer}Two."
    drafts = {visible(text[:end], finished=False) for end in range(len(text) + 1)}
    assert [draft for draft in drafts if not "One. Two.".startswith(draft)] == []


@pytest.mark.parametrize(("opener", "closer"), BLOCKS)
@pytest.mark.parametrize("quote", ["Write `{}` there.", "``{}``", "So:\n```xml\n{}\n```", "~~~\n{}"])
def test_markup_quoted_as_code_stays(opener, closer, quote):
    text = quote.format(f"{opener.strip()}hm{closer}")
    assert visible(text) == text


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Two and two.\n</think>\n\nFour.", "Four."),
        ("Is it `4`? </think> Four.", "Four."),
        ("hm[/THINK]Four.", "Four."),
        ("<think>hm</think>Four.</think>", "Four."),
        ("Four.</tool_call><|im_end|>", "Four."),
        ("analysisWe add.assistantfinalFour.", "Four."),
        ("A ` alone.\n<think>hm</think>", "A ` alone."),
        ("```\n<think>\n```\n<tool_call>{}", "```\n<think>\n```"),
        ("<think>hm</think> Four.", "Four."),
    ],
)
def test_leftovers_are_hidden(text, shown):
    assert visible(text) == shown


@pytest.mark.parametrize(
    "text",
    [
        "<b>Four</b>",
        "a < b <c",
        "<@123> [Think](x)",
        "Use a <think> tag.",
        "Close it with </think>.",
        "f <| x",
        "Return a List<ToolCall> here.",
        "analysisResult is null.",
    ],
)
def test_ordinary_text_stays(text):
    assert visible(text) == text


def test_a_tag_in_a_span_that_is_still_open_is_held_back():
    assert visible("End with `</think>", finished=False) == "End with `"


@pytest.mark.parametrize(
    "piece", ["<", "<a", "` ", "`` `\n", "<think>", "</think>", "<think a=", "x~~~", "<|a"]
)
def test_a_long_run_of_marks_takes_little_time(piece):
    started = time.process_time()
    visible("<b>" + piece * 30_000, finished=False)
    assert time.process_time() - started < 1
