"""A person's profile and notes in the LangGraph store, and the part of them that one room may touch."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal

from langchain_core.tools import ToolException
from langgraph.store.base import BaseStore

from agent.prompt.tokens import count, shingles
from agent.settings import MemorySettings, check_zone

ProfileField = Literal["name", "language", "timezone"]


class FactError(ToolException):
    """Why a fact was not changed, in a sentence that suits both the person and the model."""


@dataclass(frozen=True)
class Room:
    """One audience: a channel or DM with its ordinary threads, or a private thread by itself."""

    id: str
    channel: str  # the same as `id`, except in a private thread
    space: str | None  # the server or workspace
    visibility: Literal["dm", "open", "private", "shared", "unknown"]


@dataclass(frozen=True)
class Fact:
    number: int
    text: str
    origin: Room
    time: float
    source: str  # the message that it came from
    field: ProfileField | None = None
    shared: bool = False

    def __str__(self) -> str:
        return f"{self.field}: {self.text}" if self.field else self.text


@dataclass
class _Record:
    facts: list[Fact] = field(default_factory=list)  # oldest first
    numbers_used: int = 0


class Facts:
    """Everyone's facts, without the audience rule: for export and erasure. All else uses a `Notebook`."""

    def __init__(self, store: BaseStore, lock: Callable[[str], AbstractAsyncContextManager[object]]) -> None:
        self._store = store
        self._lock = lock

    async def of(self, person: str) -> list[Fact]:
        return (await self._read(person)).facts

    async def erase(self, person: str, doomed: Callable[[Fact], bool], *, wholly: bool = False) -> None:
        """Delete the facts that `doomed` picks. With `wholly`, a person left with none keeps no record."""
        async with self.editing(person) as record:
            record.facts = [fact for fact in record.facts if not doomed(fact)]
            if wholly and not record.facts:
                record.numbers_used = 0

    @asynccontextmanager
    async def editing(self, person: str) -> AsyncIterator[_Record]:
        async with self._lock(person):
            record = await self._read(person)
            yield record
            profile = {"facts": [asdict(fact) for fact in record.facts if fact.field]}
            notes = {"facts": [asdict(fact) for fact in record.facts if not fact.field]}
            items: dict[str, dict[str, Any]] = {
                "profile": profile,
                "notes": notes | {"numbers_used": record.numbers_used},
            }
            # The store writes these in one transaction, in a task that `!stop` cannot cancel half way.
            store, owner = self._store, namespace(person)
            await asyncio.gather(
                *(
                    store.aput(owner, key, items[key]) if record.numbers_used else store.adelete(owner, key)
                    for key in items
                )
            )

    async def _read(self, person: str) -> _Record:
        # The store makes one batch of the reads that wait together, other turns' included.
        found = await asyncio.gather(
            *(self._store.aget(namespace(person), key) for key in ("profile", "notes"))
        )
        values = [item.value for item in found if item]
        facts = [
            Fact(**raw | {"origin": Room(**raw["origin"])}) for value in values for raw in value["facts"]
        ]
        facts.sort(key=lambda fact: (fact.time, fact.number))
        return _Record(facts, max((value.get("numbers_used", 0) for value in values), default=0))


def namespace(person: str) -> tuple[str, str]:
    """Return a person's namespace in the store, escaped: a label may hold no dot, but a terminal name may."""
    return ("users", person.replace("%", "%25").replace(".", "%2E"))


@dataclass(frozen=True)
class Notebook:
    """The speaker's facts, as far as they may be used where one message was written."""

    facts: Facts
    settings: MemorySettings
    person: str
    here: Room
    permit: Callable[[Sequence[Fact]], Awaitable[list[Fact]]]  # the privacy gate
    source: str
    time: float
    add_only: bool = False  # for a task's run, which nobody watches

    async def usable(self) -> list[Fact]:
        return await self.permit(await self.facts.of(self.person))

    async def save(self, text: str, profile: ProfileField | None = None, replaces: int | None = None) -> Fact:
        """Add or replace a fact. New text always belongs to this room, and starts out unshared."""
        new = Fact(0, self._checked(text, profile), self.here, self.time, self.source, profile)
        if replaces is not None:
            await self._find(replaces)
        async with self.facts.editing(self.person) as record:
            old = [fact for fact in record.facts if fact.number == replaces or _supersedes(new, fact)]
            if self.add_only and (old or profile):
                raise FactError("A task can add a fact, but cannot change one or the profile.")
            if len(record.facts) - len(old) >= self.settings.max_facts:
                raise FactError(
                    f"I can keep at most {self.settings.max_facts} facts for a person. "
                    "Make room with `!memory delete N`; a DM with me lists them all."
                )
            number = next((fact.number for fact in old if fact.origin.id == self.here.id), None)
            if number is None:
                number = record.numbers_used = record.numbers_used + 1
            new = replace(new, number=number)
            record.facts = [*(fact for fact in record.facts if fact not in old), new]
        return new

    async def delete(self, number: int) -> None:
        found = await self._find(number)
        await self.facts.erase(self.person, lambda fact: fact == found)

    async def share(self, number: int) -> Fact:
        found = await self._find(number)
        async with self.facts.editing(self.person) as record:
            record.facts = [replace(fact, shared=True) if fact == found else fact for fact in record.facts]
        return found

    async def _find(self, number: int) -> Fact:
        for fact in await self.usable():
            if fact.number == number:
                return fact
        raise FactError(f"There is no fact {number} here. `!memory` lists them.")

    def _checked(self, text: str, profile: ProfileField | None) -> str:
        text, most = " ".join(text.split()), self.settings.max_fact_chars
        if not text:
            raise FactError("There is nothing to remember in that.")
        if len(text) > most:
            raise FactError(
                f"A fact can have at most {most} characters, and that has {len(text)}: shorten it."
            )
        try:
            return check_zone(text) if profile == "timezone" else text
        except ValueError as error:
            raise FactError(f"Not saved: {error}.") from None


def _supersedes(new: Fact, old: Fact) -> bool:
    """Whether a fact repeats an older one's profile field or note, in the same room."""
    same = new.field == old.field and (new.field is not None or new.text.casefold() == old.text.casefold())
    return same and new.origin.id == old.origin.id


def profile_of(facts: Sequence[Fact]) -> dict[str, Fact]:
    """Return the newest fact for each field of the profile."""
    return {fact.field: fact for fact in facts if fact.field}


def choose_facts(facts: Sequence[Fact], question: str, budget: int) -> list[Fact]:
    """Fill the budget with the profile, then the notes most like the question, newest first among equals."""
    notes = [fact for fact in reversed(facts) if not fact.field]
    if len(notes) > 1:
        asked = shingles(question[:2000])
        notes.sort(key=lambda note: -len(asked & shingles(note.text)))
    chosen = []
    for fact in [*profile_of(facts).values(), *notes]:
        if (cost := count(numbered(fact)) + 1) <= budget:
            chosen.append(fact)
            budget -= cost
    return chosen


def numbered(fact: Fact) -> str:
    return f"{fact.number}. {fact}"


def zone_of(facts: Sequence[Fact], on_platform: str | None, default: str) -> str:
    """A person's time zone: the one that they saved, or else the one in their profile on the platform."""
    if saved := profile_of(facts).get("timezone"):
        return saved.text
    try:
        return check_zone(on_platform or default)
    except ValueError:  # a name that this machine does not know
        return default
