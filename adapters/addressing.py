"""Decides whether a message is for the bot, and where its answer goes, alike on every platform."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from adapters.base import Manners, Place, Sink, Visibility

# These commands need no mention. They may be copied from the bot's own message, backticks and all.
_BARE_COMMAND = re.compile(r"\s*`?!(forget(\s+me(\s+confirm)?)?|(approve|deny)\s+#?\d+)`?\s*", re.IGNORECASE)
_COMMAND = re.compile(r"\s*`?!(\w+)")
_TYPED_COMMAND = re.compile(r"[\s`]*![a-z]+(?![^\s`])", re.IGNORECASE)


@dataclass(frozen=True)
class Cues:
    """What a person's message shows about whom it is for. Bots and system messages never get this far."""

    text: str
    calls_bot: bool  # mentions it or its managed role, or replies to it
    calls_others: bool  # mentions or replies to anyone else, roles and @everyone included
    opens: bool = False  # it is the first message of a thread or forum post, or could become that


def is_addressed(cues: Cues, place: Place, manners: Manners) -> bool:
    if manners.respond == "never":
        return False
    return place.visibility is Visibility.DM or cues.calls_bot or bool(_BARE_COMMAND.fullmatch(cues.text))


def answers_unasked(cues: Cues, manners: Manners) -> bool:
    """Whether the place's `respond` setting has the bot answer a message that does not address it."""
    return (manners.respond == "always" and not cues.calls_others) or (
        manners.respond == "first" and cues.opens
    )


def may_follow(cues: Cues, place: Place, manners: Manners) -> bool:
    """Whether an unaddressed message could continue a dialogue, so that speakers should be fetched."""
    following = manners.follow_threads and manners.respond not in ("never", "first")
    return following and place.parent is not None and not cues.calls_others


def is_dialogue(speakers: Collection[str], bot: str, author: str) -> bool:
    """Whether the bot and `author` are the only speakers of a native thread."""
    return {*speakers, author} == {bot, author}


def opens_thread(text: str, place: Place, sink: Sink) -> bool:
    if place.parent or place.visibility is Visibility.DM or sink.manners(place).replies != "thread":
        return False
    word = _COMMAND.match(text)
    return not (word and any(command.name == word[1].lower() for command in sink.commands))


def is_typed_command(typed: str) -> bool:
    """Whether typed words look like a command, to which no embed, preview or forward may be added."""
    return _TYPED_COMMAND.match(typed) is not None


def not_as_command(shown: str, typed: str) -> str:
    """Label a message whose embed or forward starts like a command, as only typed words can be one."""
    return f"[Shown in the message]\n{shown}" if not typed and shown.lstrip("` \n").startswith("!") else shown
