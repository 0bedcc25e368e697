"""Rooms: the units of audience by which messages, documents and verified answers are kept and judged."""

from adapters.base import Place
from agent.memory.facts import Room

KNOWLEDGE, VERIFIED = "knowledge:", "verified:"


def room_of(place: Place) -> Room:
    audience = place.thread_id if place.private_thread else place.channel
    return Room(audience, place.channel, place.space, place.visibility.value)


def within_earshot(here: Room) -> tuple[str, ...]:
    """The rooms that count as a room's own past: itself, and for a private thread, its channel."""
    return tuple(dict.fromkeys((here.id, here.channel)))


def knowledge_room(source: str) -> str:
    """The room in which a knowledge source's documents are kept."""
    return f"{KNOWLEDGE}{source}"


def verified_room(room: str) -> str:
    """The room in which the verified answers that were saved in `room` are kept."""
    return f"{VERIFIED}{room}"
