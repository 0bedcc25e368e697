"""A platform's place, as the audience rule sees it."""

from adapters.base import Place
from agent.memory.facts import Room

KNOWLEDGE, VERIFIED = "knowledge:", "verified:"


def room_of(place: Place) -> Room:
    audience = place.thread_id if place.private_thread else place.channel
    return Room(audience, place.channel, place.space, place.visibility.value)


def within_earshot(here: Room) -> tuple[str, ...]:
    """A room's own past: its messages, and in a private thread, those of its channel too."""
    return tuple(dict.fromkeys((here.id, here.channel)))


def knowledge_room(source: str) -> str:
    """The room in which a knowledge source's documents are kept."""
    return f"{KNOWLEDGE}{source}"


def verified_room(room: str) -> str:
    """The room in which the verified answers that were saved in `room` are kept."""
    return f"{VERIFIED}{room}"
