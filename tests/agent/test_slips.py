"""No draft shows a slip, and none holds back or changes an ordinary answer."""

import pytest

from agent.prompt import slips

TOOLS = ["search_history"]
CALL = '{"name": "search_history", "arguments": {"query": "x"}}'


@pytest.mark.parametrize(
    "text", [CALL, f"```json\n{CALL}\n```", f"<tools>{CALL}</tools>", f"[{CALL}]", "search_history(x)"]
)
def test_no_draft_of_a_written_call_shows_it(text):
    assert slips.written_call(text, TOOLS) == "search_history"
    drafts = [slips.draft(text[:end], TOOLS, ()) for end in range(len(text) + 1)]
    assert not any(word in draft for draft in drafts for word in ("{", "search", "```"))


@pytest.mark.parametrize(
    "text",
    [
        '{"name": "Ada", "arguments": ["for", "against"]}',
        "Note: the search_history tool finds old messages.",
        "[1] says that it is twelve euros.",
        "Ada: yes\nBob: no",
        "print(1)",
        "```xml\n<sources>\n```",
    ],
)
def test_an_ordinary_answer_is_left_alone(text):
    assert slips.written_call(text, TOOLS) is None
    assert slips.without_echoes(text, ["<sources>"]) == text
