"""A search that someone types: `!search`, `threadkeep search` and the console's."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from zoneinfo import ZoneInfo

from adapters.base import Author, Place, PlatformError
from adapters.ids import platform_of
from adapters.registry import is_person_key
from agent.memory.facts import Facts, zone_of
from agent.memory.recall import Excerpt, Query
from agent.settings import MemorySettings
from bot.operations.search_filters import FilterContext, parse
from bot.privacy.audience import InPlace
from bot.queue.process import Process
from bot.search.pipeline import Finder
from bot.storage import archives
from bot.storage.database import Database


@dataclass(frozen=True)
class TypedSearch:
    db: Database
    process: Process
    finder: Finder
    facts: Facts

    async def run(
        self,
        audience: InPlace,
        text: str,
        *,
        is_recall: bool,
        mentions: Sequence[str] = (),
        on_similarity: Callable[[float], None] | None = None,
    ) -> list[Excerpt]:
        """Find what matches some words and filters, the best first. Raises `BadFilter`.

        With `is_recall` and no filter, the result is just what recall would give the model. `mentions` are
        the keys of the people whom the text mentions.
        """
        asker, place, memory = audience.asker, audience.place, audience.settings.memory
        platform, zone = platform_of(place.thread_id), await zone_for(self.facts, audience)
        context = FilterContext(
            datetime.now(zone),
            me=asker.key if isinstance(asker, Author) else None,
            key_prefix=f"{platform if is_person_key(f'{platform}:0') else place.space}:",
            people={name: key for key in reversed(mentions) for name in await self._names_of(key, place)},
            channels=await self._channels_with_spaces(audience, text),
        )
        # A typed search works even where recall is turned off.
        query = parse(text, memory.recall_tokens or MemorySettings().recall_tokens, context)
        if is_recall and query == Query(query.text, query.tokens):
            query = replace(query, tokens=memory.recall_tokens, is_recall=True)
        return [one.dated_in(zone.key) for one in await self.finder.search(audience, query, on_similarity)]

    async def _names_of(self, person: str, place: Place) -> list[str]:
        """How an adapter may write a mention of someone: as their name now, an earlier one, or their id."""
        names = [person.rpartition(":")[2], *await self.db.read(archives.names_of, person)]
        with suppress(PlatformError):
            speaker = await self.process.adapter(person).speaker(person, place)
            names += [speaker.name] if speaker else []
        return list(filter(None, names))

    async def _channels_with_spaces(self, audience: InPlace, text: str) -> list[str]:
        """The channel names in the text that hold a space.

        A channel that may not be heard is left out, so that it does not even change how the text is parsed.
        """
        here, known = audience.place, await self.db.read(audience.candidates)
        names = {room: archive.name for room, archive in known.items()}
        names[here.channel] = here.channel_name if here.parent else here.name
        return [
            name
            for room, name in names.items()
            if " " in name and name.casefold() in text.casefold() and not await audience.room_refusal(room)
        ]


async def zone_for(facts: Facts, audience: InPlace) -> ZoneInfo:
    """The time zone of the person who asks."""
    asker, default = audience.asker, audience.settings.conversation.timezone
    if not isinstance(asker, Author):
        return ZoneInfo(default)
    return ZoneInfo(zone_of(await audience.personal(await facts.of(asker.key)), asker.zone, default))
