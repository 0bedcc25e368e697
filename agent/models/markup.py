"""Taking out what a model writes as text but does not mean to be read: its reasoning and its tool calls."""

import re

_THOUGHT = r"(?:\w{1,12}:)?(?:think|thinking|thoughts?|reasoning|scratchpad)"
_CALL = r"(?:\w{1,12}:)?(?:tool_?calls?|tool_use|tool_code|function_?calls?)"
_ATTRIBUTES = r"(?:\s\w{1,20}=[^<>]{0,200})?(?:>|\Z)"
_DSML = r"\s?[|｜]{1,2}\s?DSML\s?[|｜]{1,2}\s?"
_BAR, _GAP = "[|｜]", "[_▁]"  # DeepSeek's tokens have wide bars
_TOKEN = f"<{_BAR}tool{_GAP}call"

# What opens each hidden block, and what closes it. One that is never closed runs to the end of the text.
_THOUGHTS = {
    rf"<{_THOUGHT}{_ATTRIBUTES}": rf"</{_THOUGHT}>",
    r"\[(?-i:THINK)\]": r"\[/THINK\]",  # Mistral
    r"◁think▷": r"◁/think▷",  # Kimi
    r"<\|(?:begin_of_thought|start_thinking)\|>": r"<\|(?:end_of_thought|end_thinking)\|>",
    r"<\|channel>": r"<channel\|>",  # Gemma
}
_OTHERS = {
    rf"<{_CALL}{_ATTRIBUTES}": rf"</{_CALL}>",
    r"<(?:\w{1,12}:)?invoke\s+name=": r"</(?:\w{1,12}:)?invoke>",
    r"<function(?:=|\s+name=)": r"</function>",
    r"\[(?-i:TOOL_CALLS)\]": r"</s>",  # Mistral
    r"\[(?-i:TOOL_REQUEST)\]": r"\[END_TOOL_REQUEST\]",  # LM Studio
    r"<\|python_tag\|>": r"<\|eo[mt]_id\|>",  # Llama
    r"<\|tool_call\|?>": r"<tool_call\|>|<\|/tool_call\|>",  # Gemma, Granite and Phi
    r"<\|start_action\|>": r"<\|end_action\|>",  # Cohere
    # DeepSeek and Kimi: a list of calls, and a call alone.
    rf"{_TOKEN}s{_GAP}(?:section_)?begin{_BAR}>": rf"{_TOKEN}s{_GAP}(?:section_)?end{_BAR}>",
    rf"{_TOKEN}{_GAP}(?:begin|start){_BAR}>": rf"{_TOKEN}{_GAP}end{_BAR}>",
    rf"<{_DSML}\w*calls>": rf"</{_DSML}\w*calls>",
    rf"<{_DSML}invoke": rf"</{_DSML}invoke>",
    # gpt-oss: every channel but the final one.
    r"<\|channel\|>(?!final)": r"<\|(?:end|call|return)\|>|(?=<\|channel\|>final)",
}
_BLOCKS = _THOUGHTS | _OTHERS
_CLOSERS = {f"block{n}": re.compile(closer, re.IGNORECASE) for n, closer in enumerate(_BLOCKS.values())}
_STRAY = (
    r"<\|start\|>\w*(?: to=[\w.]*)?|<\|channel\|>final(?: ?<\|constrain\|>\w*)?"
    rf"|<{_BAR}[\w▁]{{2,40}}{_BAR}>|</{_CALL}>|</{_DSML}\w*>"
)
_MARK = re.compile(
    r"(?=[<\[◁`~])(?:(?P<code>`+|~{3,})|"
    + "".join(f"(?P<{name}>{opener})|" for name, opener in zip(_CLOSERS, _BLOCKS, strict=True))
    + f"(?P<thought_end>{'|'.join(_THOUGHTS.values())})|(?P<stray>{_STRAY}))",
    re.IGNORECASE,
)
_MAYBE_MARKUP = re.compile(r"<[^@#\d]|\[/?[Tt][HOh]|◁")
_HALF_A_TAG = re.compile(
    rf"(?:</?(?:[\w:▁]|{_BAR})*|<(?:invoke|function) \w*|\[/?[A-Z_]*|◁/?\w*)\Z",
)
_TALKED_ABOUT = re.compile(r"[.,;:?!](?:\s|\Z)| (?:tag|token|block|element)s?\b| (?:and|or) <")
_TYPE_PARAMETER = re.compile(r"(?<=\w)<[A-Z][a-z]")
_SPAN_ENDS = {ticks: re.compile(rf".*?(?<!`){ticks}(?!`)") for ticks in ("`", "``")}
_LINE_START = re.compile(r"(?m)^[ \t>]*(?:[-*] |\d+\. )?\Z")
# gpt-oss again, from a server that has dropped its special tokens and left the channels' names.
_BARE_CHANNELS = re.compile(r"\s*analysis(?=[A-Z])(?:(?P<closed>.*?assistantfinal)|.*)", re.DOTALL)


def visible(text: str, *, finished: bool = True) -> str:
    """Return the words that are meant to be read. In unfinished text, what may become a tag is held back."""
    if (channels := _BARE_CHANNELS.match(text)) and (channels["closed"] or not finished):
        text = text[channels.end() :]
    if ("<" in text or "[" in text or "◁" in text) and _MAYBE_MARKUP.search(text):
        text = _without_markup(text, finished)
    if not finished and (half := _HALF_A_TAG.search(text, max(0, len(text) - 40))):
        text = text[: half.start()]
    return text.strip() if finished else text.lstrip()


def _without_markup(text: str, finished: bool) -> str:
    kept: list[str] = []
    start = position = 0  # of the words not yet kept, and of the search
    last_line = text.rfind("\n")
    while mark := _MARK.search(text, position):
        kind, position = mark.lastgroup or "", mark.end()
        if kind == "code":
            end = _end_of_code(text, mark)
            if end is None and not finished and position > last_line:
                tag = _MAYBE_MARKUP.search(text, position)  # it is not known yet whether this one is quoted
                return "".join(kept) + text[start : tag.start() if tag else None]
            position = end or position
        elif not _is_prose(text, mark):
            # A lone end of thought follows reasoning whose start was in the server's prompt template.
            if kind != "thought_end" or kept:
                kept.append(text[start : mark.start()])
            if kind in _CLOSERS:
                closer = _CLOSERS[kind].search(text, position)
                position = closer.end() if closer else len(text)
            start = position
    return "".join(kept) + text[start:]


def _is_prose(text: str, mark: re.Match[str]) -> bool:
    """Whether a tag is only talked about, as in "a <think> tag" or "List<ToolCall>", and hides nothing."""
    if text.endswith(" ", 0, mark.start()):
        return bool(_TALKED_ABOUT.match(text, mark.end()))
    return bool(_TYPE_PARAMETER.match(text, mark.start()))


def _end_of_code(text: str, mark: re.Match[str]) -> int | None:
    """Find where code ends. As in Markdown, an open fence runs to the end, and a span closes on its line."""
    ticks = mark[0]
    if len(ticks) >= 3:
        starts_line = _LINE_START.search(text, max(0, mark.start() - 20), mark.start())
        if (starts_line or ticks[0] == "`") and (end := text.find(ticks, mark.end())) >= 0:
            return end + len(ticks)
        return len(text) if starts_line else None
    span = _SPAN_ENDS[ticks].match(text, mark.end())
    return span.end() if span else None
