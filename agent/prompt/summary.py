"""Folding the messages that left the window into the rolling summary."""

from collections.abc import Sequence

from agent.models.call import PlainPrompt, Request, Usage
from agent.models.faults import CUT_OFF, ModelFault, Overflow, Rejected
from agent.models.model import Model
from agent.prompt.lines import Line, quoted
from agent.prompt.tokens import clip, count

SUMMARY_TOKENS, EMBEDDED_SUMMARY_TOKENS = 700, 200
SMALLEST_PIECE = 200
INSTRUCTIONS = (
    "You keep the running summary of a chat. Rewrite the summary so that it also covers the new messages. "
    "Keep who said what, names, numbers, decisions and open questions; drop small talk. "
    "Write at most {words} words, and reply with the summary alone."
)


def _prompt(old: str, new: Sequence[str], tokens: int) -> PlainPrompt:
    parts = quoted("Summary so far", old or "(none)"), quoted("New messages", "\n".join(new))
    return PlainPrompt(INSTRUCTIONS.format(words=tokens // 2), "\n\n".join(parts))


async def summarise(model: Model, old: str, lines: Sequence[Line], usage: list[Usage]) -> str:
    """Fold `lines` into the summary `old`. Raises `ModelFault` rather than return an incomplete one."""
    return await _fold(model, old, [line.spoken() for line in lines], usage)


async def _fold(model: Model, old: str, new: Sequence[str], usage: list[Usage]) -> str:
    room = EMBEDDED_SUMMARY_TOKENS if model.embedded else SUMMARY_TOKENS
    try:
        completion = await model.complete(Request(_prompt(old, new, room), usage, background=True))
    except Overflow:
        if len(new) == 1 and count(new[0]) < SMALLEST_PIECE:
            raise
        return await _by_halves(model, old, new, usage)
    except Rejected:
        if len(new) > 1:
            return await _by_halves(model, old, new, usage)
        # Skip a line that the provider rejects. First ask without it, which raises if the cause is elsewhere.
        await model.complete(Request(_prompt(old, ["(none)"], room), usage, background=True))
        return old
    if completion.cut_to and len(new) > 1:
        return await _by_halves(model, old, new, usage)
    if not completion.text or completion.finish_reason is None:
        raise ModelFault(CUT_OFF)
    return clip(completion.text, room)


async def _by_halves(model: Model, old: str, new: Sequence[str], usage: list[Usage]) -> str:
    if len(new) == 1:
        middle = len(new[0]) // 2
        new = [new[0][:middle], f"  {new[0][middle:]}"]
    half = len(new) // 2
    return await _fold(model, await _fold(model, old, new[:half], usage), new[half:], usage)
