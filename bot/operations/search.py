"""A typed search, for someone in a place: `!search`, `threadkeep search` and the console's."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from adapters.base import Adapter, Author, Place, PlatformError, Refused, Unavailable, Visibility
from adapters.ids import platform_of
from adapters.registry import is_person_key, platform_for
from agent.memory.facts import Facts, zone_of
from agent.memory.recall import Excerpt, Query
from agent.settings import MemorySettings
from bot.config.settings import Settings
from bot.errors import SetupError
from bot.operations import search_filters
from bot.privacy.audience import PATIENCE, AnyReader, Gate, InPlace
from bot.privacy.permit import Reason
from bot.queue.process import Process
from bot.search.pipeline import Finder
from bot.storage import Connection, archives, browsing, history, threads
from bot.threads.transcripts import place_named

MOST_LOOK_UPS = 30  # archived channels without a match that the platform is asked about, for one page


def check(thread_id: str, person: str | None) -> None:
    place_named(thread_id)
    if person and not (is_person_key(person) and platform_of(person) == platform_of(thread_id)):
        raise SetupError(
            f"{person!r} is no key there; keys look like discord:12, slack:T01:U02 or terminal:Ann."
        )


async def audience_of(
    gate: Gate,
    settings: Settings,
    thread_id: str,
    person: str | None,
    *,
    must_exist: bool = False,
    on_outage: Callable[[str], None] = lambda _: None,
) -> InPlace:
    """Without a person, it stands for anyone who may read all of the place.

    `on_outage` is given the cause if the platform does not describe the place.
    """
    place = await _place(gate, thread_id, must_exist, on_outage)
    if place.visibility is Visibility.DM:
        if not person:
            raise SetupError("What a DM may draw on depends on whose it is: name the person too (--as).")
        if await gate.db.read(owner_of, place.channel) not in (None, person):
            raise SetupError(f"That DM is someone else's, so {person} cannot ask there.")
    return gate.in_place(settings, place, await _speaker(gate, person, place) if person else AnyReader())


def owner_of(conn: Connection, thread_id: str) -> str | None:
    """Whose DM it is. None for any other place, and for a DM where no question is kept."""
    thread = threads.get(conn, thread_id)
    asked = history.last_question(conn, thread_id) if thread and thread.visibility == Visibility.DM else None
    return asked.person if asked else None


def first_dm(gate: Gate, settings: Settings, person: str) -> InPlace:
    """The audience of a DM that someone has not opened yet."""
    thread_id = ":dm:".join(person.rsplit(":", 1))
    place = Place(thread_id, Visibility.DM, space=platform_for(person).place_from_id(thread_id).space)
    return gate.in_place(settings, place, Author(person, ""))


async def channel_reasons(audience: InPlace, *, is_down: bool) -> dict[str, Reason | None]:
    """For the operator: why the gate keeps each channel of the platform from an audience, or None if not."""
    here = audience.place.thread_id
    archived = await audience.db.read(audience.candidates)
    channels = await audience.db.read(browsing.channels_of, platform_of(here))
    unasked = [one for one in channels if one in archived and one not in audience.refused][MOST_LOOK_UPS:]
    channels = [one for one in channels if one not in unasked]
    reasons = dict(zip(channels, await asyncio.gather(*map(audience.room_refusal, channels)), strict=True))
    # An adapter also answers "not everyone can read it" when the platform is down.
    closed = [one for one, reason in reasons.items() if reason is Reason.CLOSED]
    if closed and not is_down:
        try:
            await _look_up(audience.process, closed[0])
        except PlatformError as error:
            is_down = isinstance(error, Unavailable)
    return reasons | dict.fromkeys(closed if is_down else (), Reason.UNKNOWN)


async def search(
    finder: Finder,
    facts: Facts,
    audience: InPlace,
    text: str,
    *,
    is_recall: bool,
    mentions: Sequence[str] = (),
    on_similarity: Callable[[float], None] | None = None,
) -> list[Excerpt]:
    """What matches some words and filters, the best first. Raises `BadFilter`.

    With `is_recall` and no filter, it is just what recall would give the model. `mentions` are people's keys.
    """
    asker, place = audience.asker, audience.place
    platform, zone = platform_of(place.thread_id), await zone_for(facts, audience)
    asking = search_filters.Asking(
        datetime.now(zone),
        me=asker.key if isinstance(asker, Author) else None,
        key_prefix=f"{platform if is_person_key(f'{platform}:0') else place.space}:",
        people={name: key for key in reversed(mentions) for name in await _names_of(key, audience)},
        channels=await _channels_with_spaces(audience, text),
    )
    query = search_filters.parse(text, budget_of(audience.settings), asking)
    if is_recall and query == Query(query.text, query.tokens):
        query = replace(query, tokens=audience.settings.memory.recall_tokens, is_recall=True)
    return [one.dated_in(zone.key) for one in await finder.search(audience, query, on_similarity)]


def budget_of(settings: Settings) -> int:
    """The tokens that a typed search may fill. It works even where recall is turned off."""
    return settings.memory.recall_tokens or MemorySettings().recall_tokens


async def zone_for(facts: Facts, audience: InPlace) -> ZoneInfo:
    """The time zone of the person who asks."""
    asker, default = audience.asker, audience.settings.conversation.timezone
    if not isinstance(asker, Author):
        return ZoneInfo(default)
    return ZoneInfo(zone_of(await audience.personal(await facts.of(asker.key)), asker.zone, default))


async def _names_of(person: str, audience: InPlace) -> list[str]:
    """How an adapter may write a mention of someone: by their name now, an earlier one, or their id."""
    names = [person.rpartition(":")[2], *await audience.db.read(archives.names_of, person)]
    with suppress(PlatformError):
        speaker = await audience.process.adapter(person).speaker(person, audience.place)
        names += [speaker.name] if speaker else []
    return list(filter(None, names))


async def _channels_with_spaces(audience: InPlace, text: str) -> list[str]:
    """Those named in the text. One that may not be heard must not even change how the text is parsed."""
    here, known = audience.place, await audience.db.read(audience.candidates)
    names = {room: archive.name for room, archive in known.items()}
    names[here.channel] = here.channel_name if here.parent else here.name
    return [
        name
        for room, name in names.items()
        if " " in name and name.casefold() in text.casefold() and not await audience.room_refusal(room)
    ]


async def _look_up(process: Process, thread_id: str) -> Place:
    try:
        async with asyncio.timeout(PATIENCE):
            return await process.adapter(thread_id).place(thread_id)
    except TimeoutError:
        raise Unavailable(f"{platform_for(thread_id).title} did not answer in time.") from None


async def _place(gate: Gate, thread_id: str, must_exist: bool, on_outage: Callable[[str], None]) -> Place:
    """As it is now, or else as it was last seen."""
    thread, error = await gate.db.read(threads.get, thread_id), None
    if gate.process.reaches(thread_id):
        try:
            place, adapter = await _look_up(gate.process, thread_id), gate.process.adapter(thread_id)
            if thread or not (must_exist and place.parent) or await _has_messages(adapter, place):
                return place
        except PlatformError as caught:
            error = caught
    if isinstance(error, Unavailable):
        on_outage(str(error))
    if must_exist and (isinstance(error, Refused) or not thread or thread.deleted_at or thread.left_at):
        advice = error or "`threadkeep threads list` shows those that it knows."
        raise SetupError(f"{thread_id} is no place that the bot can see. {advice}")
    return thread.place if thread else place_named(thread_id)


async def _has_messages(adapter: Adapter, thread: Place) -> bool:
    """Slack describes a thread under any timestamp, so only its messages show that it exists."""
    with suppress(Refused):
        return await anext(adapter.history(thread, 0, time.time() + 60, paced=False), None) is not None
    return True


async def _speaker(gate: Gate, person: str, place: Place) -> Author:
    """With their roles. Where the platform cannot be reached, the gate refuses whatever would need those."""
    if not gate.process.reaches(place.thread_id):
        return Author(person, "")
    try:
        speaker = await gate.process.adapter(place.thread_id).speaker(person, place)
    except PlatformError as error:
        raise SetupError(f"The platform did not say what {person} may read. {error}") from None
    if speaker is None:
        raise SetupError(f"{person} cannot see that place, so nothing would be found for them there.")
    return speaker
