"""A platform's place, as the audience rule sees it."""

from adapters.base import Place
from agent.memory.audience import Room


def room_of(place: Place) -> Room:
    audience = place.thread_id if place.private_thread else place.channel
    return Room(audience, place.channel, place.space, place.visibility.value)
