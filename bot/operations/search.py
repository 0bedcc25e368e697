"""What recall would give the model, for someone in a place."""

from contextlib import suppress

from adapters.base import Author, Place, PlatformError, Visibility
from adapters.ids import platform_of
from adapters.registry import is_person_key
from agent.memory.recall import Excerpt, Query
from bot.config.settings import Settings
from bot.errors import SetupError
from bot.privacy.audience import AnyReader, Gate, InPlace
from bot.search.finder import Finder
from bot.storage import threads
from bot.threads.transcripts import place_named


def check(thread_id: str, person: str | None) -> None:
    place_named(thread_id)
    if person and not (is_person_key(person) and platform_of(person) == platform_of(thread_id)):
        raise SetupError(
            f"{person!r} is no key there; keys look like discord:12, slack:T01:U02 or terminal:Ann."
        )


async def audience_of(gate: Gate, settings: Settings, thread_id: str, person: str | None) -> InPlace:
    """Without a person, it stands for anyone who may read all of the place."""
    place = await _place(gate, thread_id)
    if place.visibility is Visibility.DM and not person:
        raise SetupError("What a DM may draw on depends on whose it is: give their key too (--as).")
    return gate.in_place(settings, place, await _speaker(gate, person, place) if person else AnyReader())


async def recall(finder: Finder, audience: InPlace, text: str) -> list[Excerpt]:
    return await finder.search(audience, Query(text, audience.settings.memory.recall_tokens, is_recall=True))


async def _place(gate: Gate, thread_id: str) -> Place:
    """As it is now, or else as it was last seen."""
    if gate.process.reaches(thread_id):
        with suppress(PlatformError):
            return await gate.process.adapter(thread_id).place(thread_id)
    thread = await gate.db.read(threads.get, thread_id)
    return thread.place if thread else place_named(thread_id)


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
