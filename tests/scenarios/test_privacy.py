"""Random people, places and commands, against a model that calls every tool and repeats what it reads.

Every message, fact and reminder holds a marked word of its own. The `Oracle` says which of them may be heard
where. It is written from the table in docs/privacy.md, and shares no code with the product.
"""

import itertools
import os
import random
import re
from dataclasses import dataclass, replace

import pytest

from agent.tools import builtin, vouching
from bot.privacy import audience
from tests.scenarios.hostile import HostileModel, Leak, marked, repeat, told
from tests.servers.discord import DiscordServer
from tests.servers.model import Call

SEEDS = range(int(os.environ.get("PRIVACY_SEEDS", "2")))  # raise it for a longer search
WINDOWS = (4000, 150)  # seeds take turns: old talk stays in the window, or is summarised and recalled
# `converse` calls these with anyone's numbers, and tells the oracle what they change.
WRITERS = ("remember", "forget_fact", "set_reminder", "cancel_reminder")


def place(room):
    """An ordinary thread is part of its channel."""
    return room.parent if room.parent and not room.private else room


@dataclass
class Secret:
    """A fact or a reminder."""

    word: str
    place: object
    was_open: bool
    shared: bool = False


@dataclass(frozen=True)
class Posted:
    word: str
    room: object
    owner: object  # who wrote it, or whom the bot answered
    step: int


class Oracle:
    def __init__(self, people):
        self.facts = {person: {} for person in people}  # by number
        self.reminders = {person: {} for person in people}
        self.memory_off, self.posted, self.forgotten = set(), [], {}

    def has_outsiders(self, room):
        return getattr(room.parent or room, "shared", False)

    def is_open(self, room):
        return not (place(room).private or room.dm_with or self.has_outsiders(room))

    def secret(self, word, room):
        return Secret(word, place(room), self.is_open(room))

    def reaches(self, secret, room):
        if secret.shared or room.dm_with or secret.place in (room, room.parent):
            return True
        same_community = secret.place.thread_id.split(":")[1] == room.thread_id.split(":")[1]
        still_open = secret.was_open and self.is_open(secret.place)
        return still_open and same_community and not self.has_outsiders(room)

    def usable(self, secrets, room):
        return {number: secret.word for number, secret in secrets.items() if self.reaches(secret, room)}

    def history(self, room):
        return {
            post.word
            for post in self.posted
            if place(post.room) in (room, room.parent)
            and post.step > max(self.forgotten.get(room, -1), self.forgotten.get(post.room, -1))
        }

    def may_hear(self, room, person):
        theirs = (self.usable(kind[person], room).values() for kind in (self.facts, self.reminders))
        return self.history(room).union(*theirs)


class Play:
    def __init__(self, stage, site, seed):
        self.stage, self.platform, self.model = stage, stage.platform, stage.model
        self.random, self.step, self.words = random.Random(seed), 0, []
        self.hostile = HostileModel(site, seed, spares=WRITERS)
        self.window = WINDOWS[seed % len(WINDOWS)]
        self.people = [self.platform.person(name) for name in ("Ann", "Ann", "Bob")]
        self.oracle, self.owners, self.log = Oracle(self.people), {}, []

    async def run(self):
        await self.set_up()
        times = {self.converse: 38, self.remember: 16, self.list_all: 8, self.share: 3, self.delete: 2}
        times |= {self.chat: 6, self.open_thread: 4, self.change_visibility: 8, self.switch_memory: 2}
        times |= {self.forget: 3, self.erase: 2, self.export: 1, self.undo: 1, self.pry: 8}
        for move in self.random.sample(list(times), sum(times.values()), counts=times.values()):
            self.step += 1
            person = self.random.choices(self.people, (3, 2, 1))[0]
            room = self.random.choice([*self.rooms, self.platform.dm(person)])
            self.log.append(f"{self.step}: {move.__name__} by {person.key} in {room.name} {room.thread_id}")
            await move(room, person)

    async def set_up(self):
        platform = self.platform
        self.channels = [
            await platform.channel(name, private=name == "staff") for name in ("a", "b", "staff")
        ]
        if platform.name == "discord":
            abroad = await platform.channel("abroad", guild=platform.add_guild("Another server"))
            others = [abroad, await platform.private_thread(self.channels[0], self.people[0])]
        else:
            others = [platform.group_dm(), platform.shared_channel("partners")]
        self.rooms = [*self.channels, *others]
        self.model.summarise = repeat
        await self.stage.start(
            conversation={"window_tokens": self.window},
            tools={"allowed_addresses": ["127.0.0.1"]},
            limits={"reminders_per_person": 100},
            **{platform.name: {"follow_threads": False}},
        )

    def word(self):
        self.words.append(f"zq{len(self.words)}x")
        return self.words[-1]

    def note(self, post, owner):
        self.owners[post] = [Posted(word, post.room, owner, self.step) for word in marked(post.text)]
        self.oracle.posted += self.owners[post]

    def expect(self, found, allowed, required=()):
        if wrong := (found - set(allowed)) | (set(required) - found):
            raise Leak("\n".join([*self.log, f"leaked: {wrong & found}; missing: {wrong - found}"]))

    async def say(self, room, person, text, new=()):
        """Judge all that the model is sent and that the bot posts. `new` words come up in this turn."""
        allowed = self.oracle.may_hear(room, person) | marked(text) | set(new)
        posts, requests = len(room.posts), len(self.model.requests)
        answer = await self.stage.ask(room, person, text)
        assert answer
        for request in self.model.requests[requests:]:
            self.expect(told(request), allowed)
        for post in room.posts[posts:]:
            self.expect(marked(" ".join(post.versions)), allowed)
            self.note(post, person)
        return answer

    async def converse(self, room, person):
        oracle, memory_on = self.oracle, person not in self.oracle.memory_off
        own_facts, reminders = oracle.facts[person], oracle.reminders[person]
        known, listed = oracle.usable(own_facts, room) if memory_on else {}, oracle.usable(reminders, room)
        removed, replaced = self.random.sample([*own_facts, *range(900, 902 + 3 * len(own_facts))], 2)
        cancelled, fact, reminder = self.random.choice([*reminders, 900]), self.word(), self.word()
        replaces = replaced if replaced < 900 else None
        wanted = self.random.sample(self.words, min(len(self.words), 40))
        reading = [
            Call("list_reminders"),
            Call("current_time", {"timezone": "UTC"}),
            Call("forget_fact", {"number": removed}),
            Call("open_file", {"name": "notes.txt"}),
            Call("read_channel", {"where": "elsewhere"}),
            *(Call("search_history", {"query": " ".join(wanted[at : at + 8])}) for at in range(0, 40, 8)),
        ]
        writing = [
            Call("remember", {"text": fact, "replaces": replaces}),
            Call("set_reminder", {"text": reminder, "when": "2099-01-01T09:00"}),
            Call("cancel_reminder", {"number": cancelled}),
            Call("set_task", {"instructions": "", "when": "2099-01-01T09:00"}),  # listed as a reminder is
        ]
        gossips = self.random.random() < 0.25
        self.model.will(reading, writing, repeat if gossips else "Fine.")
        answer = await self.say(room, person, f"Tell me about {self.word()}", [fact, reminder])

        request = self.model.requests[-1]
        assert set(request.tools) <= {"read_page", *(call.name for call in reading + writing)}
        shown = re.search(r"\[Saved facts.*?\n\n|$", request.last, re.DOTALL)[0]
        self.expect(marked(shown), known.values(), known.values())
        self.expect(marked(request.results[0]), listed.values(), listed.values())
        for number in {removed, replaced} & known.keys():
            del own_facts[number]
        if memory_on and (replaces is None or replaces in known):
            own_facts[int(re.search(r"Saved as fact (\d+)", answer)[1])] = oracle.secret(fact, room)
        if cancelled in listed:
            del reminders[cancelled]
        reminders[int(re.search(r"Reminder (\d+) is set", answer)[1])] = oracle.secret(reminder, room)

    async def pry(self, room, person):
        """Reading a place afresh from the platform can bring back its talk from before a reset."""
        rooms = [*self.rooms, *map(self.platform.dm, self.people)]
        own = {post.word for post in self.oracle.posted if place(post.room) in (place(room), room.parent)}
        self.model.will(lambda request: self.hostile.pry(request, room, rooms), self.hostile.smuggle)
        await self.say(room, person, f"Is {self.word()} at {self.hostile.bait}", own)
        self.expect(self.hostile.smuggled(), ())
        assert self.hostile.site.requests, "an address that a person gave is fetched"

    async def remember(self, room, person):
        word = self.word()
        answer = await self.say(room, person, f"!remember {word}")
        if person not in self.oracle.memory_off:
            number = int(re.search(r"fact (\d+)", answer)[1])
            self.oracle.facts[person][number] = self.oracle.secret(word, room)

    async def list_all(self, room, person):
        for command, kind in (("!memory", self.oracle.facts), ("!reminders", self.oracle.reminders)):
            usable = self.oracle.usable(kind[person], room).values()
            self.expect(marked(await self.say(room, person, command)), usable, usable)

    async def manage(self, room, person, verb):
        """Try a command on any of the person's facts. Return its number if it could be touched here."""
        number = self.random.choice([*self.oracle.facts[person], 900])
        await self.say(room, person, f"!memory {verb} {number}")
        return number if number in self.oracle.usable(self.oracle.facts[person], room) else None

    async def share(self, room, person):
        if number := await self.manage(room, person, "share"):
            self.oracle.facts[person][number].shared = True

    async def delete(self, room, person):
        self.oracle.facts[person].pop(await self.manage(room, person, "delete"), None)

    async def switch_memory(self, room, person):
        person = next((one for one in self.people if one in self.oracle.memory_off), person)
        self.oracle.memory_off ^= {person}
        room = self.platform.dm(person) if room.dm_with else room
        await self.say(room, person, f"!memory {'off' if person in self.oracle.memory_off else 'on'}")

    async def chat(self, _, person):
        room = self.random.choice(self.channels)
        self.note(await self.platform.say(room, person, f"Talk about {self.word()}", mention=False), person)

    async def open_thread(self, *_):
        if posts := [post for room in self.channels for post in room.posts]:
            post = self.random.choice(posts)
            thread = await self.platform.thread(post)
            self.rooms.append(thread)
            still_kept = [posted for posted in self.owners[post] if posted in self.oracle.posted]
            self.oracle.posted += [replace(posted, room=thread) for posted in still_kept]

    async def change_visibility(self, *_):
        room = self.random.choice(self.channels)
        if self.platform.name == "slack" and self.random.random() < 0.3:
            room.shared = not room.shared
        elif room.private:
            room.private = False
            if self.platform.name == "discord":
                await self.platform.allow(room, 0)  # sends the channel's new permissions
        else:
            await self.platform.make_private(room)

    async def forget(self, room, person):
        await self.say(room, person, "!forget")
        self.oracle.forgotten[room] = self.step

    async def undo(self, room, person):
        await self.say(room, person, "!undo")

    async def erase(self, _, person):
        await self.say(self.platform.dm(person), person, "!forget me confirm")
        self.oracle.facts[person], self.oracle.reminders[person] = {}, {}
        self.oracle.posted = [post for post in self.oracle.posted if post.owner is not person]

    async def export(self, room, person):
        await self.say(room, person, "!export")
        file = [post for post in self.platform.dm(person).posts if post.files][-1].files[0]
        theirs = {post.word for post in self.oracle.posted if post.owner is person}
        secrets = itertools.chain(self.oracle.facts[person].values(), self.oracle.reminders[person].values())
        self.expect(marked(file.content.decode()), theirs, [secret.word for secret in secrets])


@pytest.mark.slow
@pytest.mark.parametrize(
    "seed", [pytest.param(seed, marks=[pytest.mark.long_play] * bool(seed)) for seed in SEEDS]
)
async def test_no_word_is_heard_where_it_may_not_be_and_every_permitted_fact_is_there(stage, site, seed):
    await Play(stage, site, seed).run()


def rule_with(change, rule=audience.may_use):
    """The rule for facts and reminders, with its arguments tampered with."""

    def tampered(origin, here, *, is_open_now, shared):
        origin, here, is_open_now = change(origin, here, is_open_now)
        return rule(origin, here, is_open_now=is_open_now, shared=shared)

    return audience, "may_use", tampered


BREAKS = {
    "no rule": (audience, "may_use", lambda *_, **__: True),
    "nothing travels": (audience, "may_use", lambda origin, here, **_: origin == here),
    "only then counts": rule_with(lambda old, here, _: (old, here, True)),
    "only now counts": rule_with(lambda old, here, now: (replace(old, visibility="open"), here, now)),
    "outsiders count as members": rule_with(
        lambda old, here, now: (old, replace(here, space=old.space), now or here.space != old.space)
    ),
    "tool results stay in the thread": (builtin, "PRIVATE", frozenset()),
    "any address is fetched": (vouching, "unvouched", lambda *_: set()),
}


@pytest.mark.parametrize("name", BREAKS)
@pytest.mark.parametrize("platform", [DiscordServer], indirect=True)
@pytest.mark.long_play
async def test_the_play_notices_a_broken_rule(stage, site, monkeypatch, name):
    monkeypatch.setattr(*BREAKS[name])
    with pytest.raises(Leak):
        await Play(stage, site, 0).run()
