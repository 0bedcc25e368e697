"""Who is staff and who has left, for the model. Stored messages have no roles, so the platform is asked."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from adapters.base import Author, Incoming
from adapters.ids import platform_of
from adapters.registry import platform_for
from agent.memory.recall import Digest, Excerpt, Transcript
from agent.prompt.lines import Mark
from bot.config import access
from bot.config.settings import AccessSettings
from bot.queue.process import Process


@dataclass(frozen=True)
class Marker:
    """Marks staff and those who have left, for one turn. The platform is asked once about each person."""

    process: Process
    rules: AccessSettings
    message: Incoming
    _marks: dict[str | None, dict[str, Mark]] = field(default_factory=lambda: defaultdict(dict))  # by space

    async def marks(self, people: Iterable[str], space: str | None) -> dict[str, Mark]:
        """The marks of everyone met so far in a space. If the platform is silent, only the settings count."""
        marks = self._marks[space]
        new = [person for person in dict.fromkeys(people) if person not in marks]
        members = await self._members(new, space) if space else {}
        for person in new:
            member = members.get(person, Author(person, ""))
            marks[person] = (
                "has left" if member is None else "staff" if access.is_staff(member, self.rules) else ""
            )
        return marks

    async def excerpts(self, excerpts: Sequence[Excerpt]) -> list[Excerpt]:
        await self._look_up(excerpts)
        return self._marked(excerpts)

    async def reading(self, read: Transcript | Digest) -> Transcript | Digest:
        parts = [read] if isinstance(read, Transcript) else [read.mentions, *read.channels]
        await self._look_up([excerpt for part in parts for excerpt in part.excerpts])
        first, *rest = (replace(part, excerpts=self._marked(part.excerpts)) for part in parts)
        return first if isinstance(read, Transcript) else replace(read, mentions=first, channels=rest)

    async def _look_up(self, excerpts: Sequence[Excerpt]) -> None:
        authors = defaultdict[str | None, list[str]](list)
        for excerpt in excerpts:
            authors[_space_of(excerpt)] += (
                line.person for line in excerpt.lines if line.person and not line.own
            )
        await asyncio.gather(*(self.marks(people, space) for space, people in authors.items()))

    def _marked(self, excerpts: Sequence[Excerpt]) -> list[Excerpt]:
        def marked(excerpt: Excerpt) -> Excerpt:
            marks = self._marks[_space_of(excerpt)]
            lines = [replace(line, mark=marks.get(line.person or "", "")) for line in excerpt.lines]
            return replace(excerpt, lines=lines)

        return list(map(marked, excerpts))

    async def _members(self, people: Sequence[str], space: str) -> dict[str, Author | None]:
        """Look up people. The message has its author's roles, but in the terminal anyone is an admin."""
        author, members = self.message.author, dict[str, Author | None]()
        if space == self.message.place.space and not platform_for(space).local:
            members[author.key] = author
        others = [one for one in people if one not in members and platform_of(one) == platform_of(space)]
        if others and self.process.reaches(space):
            members |= await self.process.adapter(space).members(others, space, paced=True)
        return members


def _space_of(excerpt: Excerpt) -> str | None:
    thread_id = excerpt.thread_id
    return None if excerpt.is_document else platform_for(thread_id).place_from_id(thread_id).space
