"""Which of a turn's tools the model is told of. Their schemas are most of a small request."""

import re

from agent.context import Turn
from agent.memory.provenance import FileRef
from agent.prompt.layout import Prompt
from agent.tools.files import open_file
from agent.tools.history import read_channel, search_history
from agent.tools.memory import forget_fact

_ADDRESS = re.compile(r"://|\w\.[a-z]{2,}\b")


async def useful(turn: Turn, prompt: Prompt) -> set[str]:
    """Those that can do something now, and those that the conversation has been offered already.

    A provider caches a prompt from its tools on, so the list only grows until the window is next cut.
    """
    if turn.offers_all:
        return set(turn.tools)
    names = set(turn.tools).difference(turn.idle)
    if not (unknown := names - turn.outcome.offered):
        return names | turn.outcome.offered
    texts = [
        prompt.summary,
        prompt.sources,
        *prompt.notes,
        *(one.text for one in (*prompt.window, prompt.question, *prompt.steps)),
    ]
    has_past = search_history.name not in unknown or await turn.host.can_search(prompt.window_start)
    shows_file = any(isinstance(parts[0].ref, FileRef) for parts in turn.outcome.citations.given.values())
    can_act = {
        search_history.name: has_past,
        read_channel.name: has_past or bool(turn.place),
        forget_fact.name: bool(turn.outcome.facts),
        open_file.name: shows_file or any("[Attached" in text for text in texts),
        "read_page": "read_page" in unknown and any(map(_ADDRESS.search, texts)),
    }
    return {name for name in names if can_act.get(name, True)} | turn.outcome.offered
