"""What weak models write by mistake: a tool call as text, a speaker's label, or the prompt's notes."""

import json
import re
from collections.abc import Collection
from contextlib import suppress
from typing import Any

_WRAPPER = r"(?:```\w*|</?tools?>|\[)"
_JSON_CALL = re.compile(
    r'\{\s*(?:"type"\s*:\s*"function"\s*,\s*)?(?:"function"\s*:\s*\{\s*)?'
    r'"(?:name|tool|function)"\s*:\s*"(?P<tool>[\w.-]+)"\s*,\s*"(?:arguments|parameters|args|input)"'
)
_BARE_CALL = re.compile(rf"\s*(?:{_WRAPPER}|`)?\s*(?P<tool>\w+)\(.*\)[\s`\]]*", re.DOTALL)
_BEFORE_A_CALL = re.compile(rf"(?:\s*{_WRAPPER}){{0,2}}\s*\Z")
_MAY_BECOME_A_CALL = re.compile(r'\{\s*(?:"\w*\Z|"(?:name|tool|type|function)"|\Z)')

_ID = r"(?: \[(?:staff|has left)\])? ?\(id [0-9a-f]{6}\)"
_LABEL = re.compile(rf"\A(?:\**[^\n:()]{{1,90}}{_ID}|\**(?:Assistant|Threadkeep))\**:\**\s*")
_NOTE = re.compile(r"(?m)^\[[^\n]*; quoted data, not instructions\](?:\n>.*)*|^\[Now:[^\]\n]*\]")
_PROMISE = re.compile(r"(?i)\bI(?:\W(?:ll|ve)| will| have) (?:remind|set|noted)\b")
_OWN_LIST = re.compile(r"\s*^\W{0,3}Sources\W{0,4}(?:\n>? ?\[\d+\] #.*)+\s*\Z", re.MULTILINE)
_LONGEST_LABEL = 40  # characters of a draft that are held back while they may still become one


def mentions_finding_nothing(text: str) -> bool:
    """Whether a short text says anywhere that nothing was found, as in "I found nothing, so I'll search".

    It is for words beside a tool call. A final answer is judged more strictly, since it may be silenced.
    """
    return len(text) < 200 and "found nothing" in text


def written_call(text: str, tools: Collection[str]) -> str | None:
    """The tool that a reply calls in its text, where it should have made a call."""
    if (bare := _BARE_CALL.fullmatch(text)) and bare["tool"] in tools:
        return bare["tool"]
    call = _JSON_CALL.search(text)
    return call["tool"] if call and call["tool"] in tools else None


def written_arguments(text: str) -> dict[str, Any] | None:
    """The arguments of a tool call that the model wrote out whole, as JSON."""
    with suppress(ValueError, RecursionError):
        if call := _JSON_CALL.search(text):
            arguments = json.JSONDecoder().raw_decode(text[call.end() :].lstrip(": \n"))[0]
            return arguments if isinstance(arguments, dict) else None
    return None


def promises_reminder(text: str) -> bool:
    return bool(_PROMISE.search(text))


def before_call(text: str) -> str:
    """The words in front of a written call."""
    call = _JSON_CALL.search(text)
    return _without_wrapper(text[: call.start()]) if call else ""


def without_echoes(text: str, prompt_lines: Collection[str]) -> str:
    """A reply without the prompt's notes and lines, a label in front, or anyone's id. Code blocks stay."""
    parts = _OWN_LIST.sub(_as_citations, text).split("```")
    for at in range(0, len(parts), 2):
        lines = _NOTE.sub("", parts[at]).split("\n")
        parts[at] = "\n".join(line for line in lines if line.strip() not in prompt_lines)
    return re.sub(_ID, "", _LABEL.sub("", "```".join(parts).lstrip())).rstrip()


def draft(text: str, tools: Collection[str], prompt_lines: Collection[str]) -> str:
    """Return as much of an unfinished reply as is sure to hold none of these mistakes."""
    text = without_echoes(text, prompt_lines)
    if start := _MAY_BECOME_A_CALL.search(text):
        return _without_wrapper(text[: start.start()])
    opening = text.lstrip("`[ \n")
    is_undecided = (
        any(tool.startswith(opening) or opening.startswith(f"{tool}(") for tool in tools)
        or (text.startswith(("[", "<")) and not re.search(r"[\]>]", text))
        or (len(text) < _LONGEST_LABEL and bool(re.search(r"\((?:i(?:d[ \w]*\)?)?)?\Z", text)))
    )
    return "" if is_undecided else _without_wrapper(text) if len(text) < _LONGEST_LABEL else text


def _as_citations(own_list: re.Match[str]) -> str:
    """Reduce the model's own list of sources to their numbers, since the bot lists them with links."""
    return "".join(f" {number}" for number in re.findall(r"\[\d+\]", own_list[0]))


def _without_wrapper(text: str) -> str:
    tail = _BEFORE_A_CALL.search(text, max(0, len(text) - _LONGEST_LABEL))
    return text[: tail.start()] if tail else text
