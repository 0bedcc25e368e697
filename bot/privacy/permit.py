"""What all audiences share: the only maker of `Permitted` words, and the rule for personal things.

Each kind of audience, in `audience.py`, supplies its own rule for messages.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import compress
from typing import Protocol

from agent.memory.facts import Room
from agent.prompt.lines import Permitted
from bot.privacy.records import Records
from bot.queue.process import Process
from bot.rooms import within_earshot
from bot.storage import Connection
from bot.storage.database import Database
from bot.storage.history import Message

LONGEST_QUESTION = 300  # characters that are shown of a verified answer's question


class Reason(StrEnum):
    """Why words are refused. It is for the operator: in a chat it would tell that they exist."""

    NO_HISTORY = "The person who asks may not read what was said there earlier."
    NOT_ARCHIVED = "It is not archived."
    CLOSED = "Not everyone who would read the answer can read it."
    UNKNOWN = "The platform did not say who can read it."
    GONE = "It was deleted, or the bot is no longer there."
    FORGOTTEN = "It was said before this conversation was reset."
    WITHHELD = "Its author is denied or blocked, or has turned memory off."
    NOT_FOR_HERE = "The settings keep that document from this place, or from its guests."
    PRIVATE = "It is in a DM, and console.show_private is off."


@dataclass(frozen=True, kw_only=True)
class _Permitted(Permitted[Message]):
    _found: Message

    @property
    def found(self) -> Message:
        return self._found


@dataclass(frozen=True)
class Audience(ABC):
    """Those who will read something. It remembers the platform's answers, so make one for each reading."""

    db: Database
    process: Process

    async def permit(self, found: Sequence[Message]) -> list[Permitted[Message]]:
        """The messages that this audience may have, in order. Nothing else makes a `Permitted`."""
        reasons = await self.refusals(found)
        allowed = [one for one, reason in zip(found, reasons, strict=True) if reason is None]
        return [
            _Permitted(
                one.post or one.id, one.person, one.author, _in_full(one), one.time, one.is_own, _found=one
            )
            for one in await self._without_refused_titles(allowed)
        ]

    async def _without_refused_titles(self, found: Sequence[Message]) -> list[Message]:
        """Remove the titles whose authors' words are refused.

        An opening message's first line may be a title that someone else gave its thread, and a verified
        answer's title is someone's question.
        """
        authors = ((one, one.details.get("asked_by" if one.is_verified else "titled_by")) for one in found)
        titles = [replace(one, person=by) for one, by in authors if by]
        refused = {one.seq for one in compress(titles, await self.refusals(titles))}
        return [_untitled(one) if one.seq in refused else one for one in found]

    async def refusals(self, found: Sequence[Message]) -> list[Reason | None]:
        """Why this audience may not have each message, with None for one that it may."""
        if not found:
            return []
        return await self._judge(found, await self.db.read_inline(self._records, found))

    def _records(self, conn: Connection, found: Sequence[Message], *more_places: str) -> Records:
        places = {where for one in found for where in (one.thread_id, one.home)}.union(more_places)
        people = {one.person for one in found if one.person}
        return Records.load(conn, places, people, {str(one.post_id) for one in found if one.is_document})

    @abstractmethod
    async def _judge(self, found: Sequence[Message], records: Records) -> list[Reason | None]: ...


def _in_full(one: Message) -> str:
    """A message's text. A verified answer's comes after its question, and names any other writer."""
    if not one.is_verified:
        return one.text
    question = one.title and f"Question: {' '.join(one.title[:LONGEST_QUESTION].split())}"
    label = f"Answer by {writer}: " if (writer := one.details.get("writer")) else "Answer: " * bool(question)
    return "\n".join(filter(None, [question, label + one.text]))


def _untitled(one: Message) -> Message:
    return replace(one, title=None) if one.is_verified else replace(one, text=one.text.partition("\n")[2])


class Personal(Protocol):
    """A fact or a reminder. It belongs to one person, and to the room where they said it."""

    @property
    def origin(self) -> Room: ...

    @property
    def shared(self) -> bool: ...


def may_use(origin: Room, here: Room, *, is_open_now: bool, shared: bool = False) -> bool:
    """Whether a fact or reminder that the asker gave in `origin` may be used here."""
    if shared or here.visibility == "dm" or origin.id in within_earshot(here):
        return True
    return (
        origin.visibility == "open"
        and is_open_now
        and origin.space == here.space
        and here.visibility in ("open", "private")  # outsiders may be listening anywhere else
    )
