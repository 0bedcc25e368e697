"""The audience rule, as a table and as properties of random worlds."""

import random
from contextlib import closing
from dataclasses import dataclass, replace
from types import SimpleNamespace

import pytest

from adapters.base import Place, Visibility
from agent.memory.facts import Room
from bot.config.settings import Settings
from bot.privacy import audience
from bot.rooms import within_earshot
from bot.storage.database import Database

VISIBILITIES = ("open", "private", "shared", "unknown")


def may_use(origin, now, here, shared=False):
    return audience.may_use(origin, here, is_open_now=now == "open", shared=shared)


def channel(name, visibility, space="home"):
    return Room(name, name, space, visibility)


ROOMS = {
    "dm": channel("dm", "dm", None),
    "general": channel("general", "open"),
    "random": channel("random", "open"),
    "aside": Room("aside", "general", "home", "private"),  # a private thread of general
    "staff": channel("staff", "private"),
    "backroom": Room("backroom", "staff", "home", "private"),  # a private thread of staff
    "partners": channel("partners", "shared"),
    "unclear": channel("unclear", "unknown"),
    "abroad": channel("abroad", "open", "another server"),
}
COMMUNITY = {"general", "random", "aside", "staff", "backroom"}


@pytest.mark.parametrize(
    ("learned_in", "now", "used_in"),
    [
        ("dm", "dm", {"dm"}),
        ("general", "open", {"dm", *COMMUNITY}),
        ("general", "private", {"dm", "general", "aside"}),
        ("general", "shared", {"dm", "general", "aside"}),
        ("general", "unknown", {"dm", "general", "aside"}),
        ("aside", "private", {"dm", "aside"}),
        ("staff", "private", {"dm", "staff", "backroom"}),
        ("staff", "open", {"dm", "staff", "backroom"}),
        ("backroom", "private", {"dm", "backroom"}),
        ("partners", "shared", {"dm", "partners"}),
        ("partners", "open", {"dm", "partners"}),
        ("unclear", "open", {"dm", "unclear"}),
        ("abroad", "open", {"dm", "abroad"}),
    ],
)
def test_where_a_fact_is_used(learned_in, now, used_in):
    origin = ROOMS[learned_in]
    assert {name for name, here in ROOMS.items() if may_use(origin, now, here)} == used_in
    assert all(may_use(origin, now, here, shared=True) for here in ROOMS.values())


@pytest.mark.parametrize(
    ("here", "searched"),
    [("dm", ["dm"]), ("general", ["general"]), ("aside", ["aside", "general"]), ("staff", ["staff"])],
)
def test_whose_history_is_searched(here, searched):
    assert list(within_earshot(ROOMS[here])) == searched


@dataclass(frozen=True)
class Thing:
    origin: Room
    shared: bool = False


class World:
    """Rooms, and the people who can read each. The speaker can read them all."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.rooms = [channel("dm", "dm", None)]
        for number in range(10):
            room = channel(f"channel {number}", self.visibility(), self.random.choice(("north", "south")))
            self.rooms.append(room)
            if room.visibility in ("open", "private"):
                self.rooms.append(Room(f"thread {number}", room.id, room.space, "private"))

    def visibility(self):
        return self.random.choice(VISIBILITIES)

    def readers(self, room):
        """At worst: each room has a member of its own, and one that is shared or unknown has a guest."""
        if room.visibility == "dm":
            return set()
        if room.visibility == "open":
            return {f"member of {other.id}" for other in self.rooms if other.space == room.space}
        members = {f"member of {other.id}" for other in self.rooms if room.id in (other.id, other.channel)}
        return members if room.visibility == "private" else members | {f"guest of {room.id}"}


@pytest.mark.parametrize("seed", range(20))
def test_a_fact_goes_exactly_where_every_listener_could_have_heard_it(seed):
    world = World(seed)
    for origin in world.rooms:
        for here in world.rooms:
            nobody_new = world.readers(here) <= world.readers(origin)
            assert may_use(origin, origin.visibility, here) == nobody_new, (origin, here)


@pytest.mark.parametrize("seed", range(20))
def test_a_change_of_visibility_never_widens_an_audience(seed):
    world = World(seed)
    for origin in world.rooms[1:]:
        now = world.visibility()
        for here in world.rooms:
            as_it_was = may_use(origin, origin.visibility, here)
            as_it_is = may_use(replace(origin, visibility=now), now, here)
            assert may_use(origin, now, here) == (as_it_was and as_it_is), (origin, now, here)


@pytest.mark.parametrize("seed", range(20))
async def test_the_platform_is_asked_only_about_rooms_whose_answer_matters(seed):
    world, asked = World(seed), []
    now = {room.id: world.visibility() for room in world.rooms}
    things = [Thing(world.random.choice(world.rooms), world.random.random() < 0.2) for _ in range(30)]
    here = world.random.choice(world.rooms)

    class Platform:
        async def visibility(self, room_id):
            asked.append(room_id)
            return Visibility(now[room_id])

        async def can_all_read(self, *_):
            return True

    process = SimpleNamespace(reaches=lambda _: True, adapter=lambda _: Platform())
    is_thread = here.id != here.channel
    place = Place(here.id, Visibility(here.visibility), "", here.space, is_thread and here.channel, is_thread)
    with closing(Database("memory://")) as db:
        heard = (
            await audience.Gate(db, process)
            .in_place(Settings(), place, audience.AnyReader())
            .personal(things)
        )
    assert heard == [t for t in things if may_use(t.origin, now[t.origin.id], here, shared=t.shared)]
    assert len(asked) == len(set(asked))
    assert set(asked) <= {room.id for room in world.rooms if room.visibility == "open" and room != here}
