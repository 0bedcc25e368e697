"""Which web addresses the model may fetch without approval.

An address can carry whatever the model has read to the site that it names. So it must stand, whole, in text
that the model did not write: a person's message, a source, a search result or a page that was read.
"""

import re
from collections.abc import Iterable, Sequence

from langchain_core.messages import AnyMessage, HumanMessage, ToolCall, ToolMessage
from langchain_core.tools import ToolException

from adapters.text import ANSWER_FILE
from agent.context import Turn
from agent.files.attachments import Document
from agent.prompt.lines import Line
from agent.tools.pages import web_url

TASK_LABEL = "(Scheduled task)"  # begins a task's text, which the model wrote
VOUCHES_FOR = "addresses"  # the key under which a web tool's result keeps them, for later turns

_SCHEME_OR_HOST = r"https?://|(?<![\w@./%-])(?=(?:[a-z0-9-]++\.)+[a-z]{2})"
_CHARACTER = r"""[^\s<>()\[\]|\\`"“”«»、。，；！？（）「」]"""
_ADDRESS = re.compile(rf"(?:{_SCHEME_OR_HOST})(?:{_CHARACTER}|\({_CHARACTER}*+\))++", re.IGNORECASE)
_CLOSING_MARKS = ".,:;!?'’*~"


def normalised(address: object) -> str | None:
    """The address as it would be requested, or None if it cannot be fetched at all."""
    try:
        url = web_url(str(address))
    except ToolException:
        return None
    return str(url.with_path(url.raw_path, encoded=True, keep_query=True, keep_fragment=True))


def addresses_in(text: str, *, is_cut: bool = False) -> set[str]:
    """The addresses in a text, taking https where none names a scheme. A cut text's last word is skipped."""
    words = text.split()[: -1 if is_cut else None]
    written = {found.rstrip(_CLOSING_MARKS) for word in words for found in _ADDRESS.findall(word)}
    full = (one if re.match("https?://", one, re.IGNORECASE) else f"https://{one}" for one in written)
    return set(filter(None, map(normalised, full)))


def in_lines(lines: Iterable[Line]) -> set[str]:
    """The addresses that people wrote in these messages."""
    return _in_messages(line.text for line in lines if not line.own)


def in_document(document: Document) -> set[str]:
    """The addresses in a file, unless it is one of the bot's own long answers."""
    is_cut = document.rest is not None
    return set() if document.name == ANSWER_FILE else addresses_in(document.text, is_cut=is_cut)


def without_echoes(found: Iterable[str], sent: Iterable[object]) -> set[str]:
    """Drop the addresses that a search engine or a site only repeats from what was sent to it."""
    echoes = {_without_scheme(address) for text in sent for address in addresses_in(str(text))}
    return {address for address in found if _without_scheme(address) not in echoes}


def unvouched(call: ToolCall, turn: Turn, thread: Sequence[AnyMessage]) -> set[str]:
    """The addresses that a call would fetch, now or as a task, and for which nothing vouches."""
    if call["name"] == "read_page":
        wanted = set(filter(None, [normalised(call["args"].get("url"))]))
    elif call["name"] == "set_task":
        wanted = addresses_in(str(call["args"].get("instructions")))
    else:
        return set()
    return wanted and wanted - _vouched(turn, thread)


def _vouched(turn: Turn, thread: Sequence[AnyMessage]) -> set[str]:
    # If the question is a task's text, its addresses were checked when the task was set.
    found = addresses_in(turn.question.text) | turn.outcome.addresses
    found |= _in_messages(message.text for message in thread if isinstance(message, HumanMessage))
    found |= in_lines(filter(None, [turn.replies_to]))
    for message in thread:
        if isinstance(message, ToolMessage):
            found.update(message.additional_kwargs.get(VOUCHES_FOR, ()))
    for excerpt in (part for parts in turn.outcome.citations.given.values() for part in parts):
        found |= in_lines(excerpt.lines) | addresses_in(excerpt.link or "")
    for document in turn.files.documents if turn.files else ():
        found |= in_document(document)
    return found


def _in_messages(texts: Iterable[str]) -> set[str]:
    return {address for text in texts if TASK_LABEL not in text for address in addresses_in(text)}


def _without_scheme(address: str) -> str:
    return address.partition("://")[2]
