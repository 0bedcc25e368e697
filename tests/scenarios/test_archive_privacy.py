"""Random talk, permissions and archives, against a model that looks for every channel in every way.

Every message holds a key to search by and a marked word, and every channel's name is marked too. The `Oracle`
says which marks may be heard where. It is written from the rule in docs/privacy.md, and shares no code with
the product.
"""

import itertools
import os
import random
import re
import time
from collections import Counter
from dataclasses import dataclass

import pytest

from adapters.discord.guilds import Guild
from adapters.slack.audience import Audience as SlackAudience
from bot.privacy.audience import InPlace, Reason
from tests.scenarios.backstage import DAY
from tests.scenarios.communities import COMMUNITIES
from tests.scenarios.test_privacy import Leak, marked, repeat, told
from tests.servers.discord import DiscordServer
from tests.servers.embeddings import Embeddings
from tests.servers.model import Call
from tests.servers.platform import until
from tests.servers.slack import SlackServer

SEEDS = range(int(os.environ.get("PRIVACY_SEEDS", "2")))  # odd ones match meanings too
WAYS = ("recall", "!search", "search", "search in a channel", "read by name", "read by link")


@dataclass(eq=False)
class Remark:
    key: str
    word: str
    post: object


def channel_of(room):
    return room.parent or room


def home_of(room):
    """An ordinary thread is part of its channel."""
    return room if room.private else channel_of(room)


class Oracle:
    def __init__(self, community):
        self.community = community
        self.remarks, self.archived = [], set()
        self.archives, self.memory_off = set(), set()
        self.repeated = []  # a mark, and the room where the bot has said it

    def note(self, *remarks):
        """When they are said, and again when their channel's past is read."""
        self.archived |= {
            one
            for one in remarks
            if home_of(one.post.room) in self.archives and one.post.author not in self.memory_off
        }

    def sources(self, room, person):
        """The archives that may be used in a room."""
        if room.dm_with:
            return {one for one in self.archives if self.community.person_reads(person, one)}
        here = channel_of(room)
        return {one for one in self.archives if one is here or self.community.all_read(here, one)}

    def findable(self, room, person):
        sources, hidden = self.sources(room, person), self.memory_off - {person}
        return {
            one
            for one in self.archived
            if home_of(one.post.room) in sources and one.post.author not in hidden
        }

    def may_hear(self, room, person, *, in_results):
        """The window may still hold the talk of someone whose memory is off, but no result may."""
        own = {home_of(room), channel_of(room)}
        hidden = self.memory_off - {person} if in_results else ()
        remarks = [one for one in self.remarks if home_of(one.post.room) in own]
        return {
            *(one.word for one in remarks if one.post.author not in hidden),
            *(one.word for one in self.findable(room, person)),
            *(mark for mark, where in self.repeated if home_of(where) in own),
            *(channel.name for channel in own | self.sources(room, person)),
        }


class Play:
    def __init__(self, stage, seed):
        self.stage, self.platform, self.model = stage, stage.platform, stage.model
        self.dice, self.marks = random.Random(seed), (f"zq{number}x" for number in itertools.count())
        self.community = COMMUNITIES[self.platform.name](self.platform, self.dice)
        self.people, self.admin = self.community.people, self.platform.person("Ada", admin=True)
        self.oracle, self.talk, self.log = Oracle(self.community), [], []
        self.found, self.refused = Counter(), 0

    async def run(self):
        await self.set_up()
        times = {self.change: 10, self.chat: 2, self.switch_archive: 3, self.switch_memory: 3}
        times |= {self.leave: 1, self.fail_look_ups: 2, self.count: 1}
        for move in self.dice.sample(list(times), sum(times.values()), counts=times.values()):
            channel = self.dice.choice(self.channels[:-1])
            self.log.append(f"{move.__name__}: {channel.name}")
            await move(channel)
            await self.probe(*self.someone_somewhere(), channel)
        assert set(self.found) == set(WAYS), "the play must find other channels' words in every way"
        assert self.refused

    async def set_up(self):
        self.channels, never_archived = await self.community.build(self.marks)
        self.rooms = [*self.channels, *never_archived]
        self.oracle.archives = set(self.channels) - {self.channels[2]}
        for room in list(self.rooms):
            remarks = [await self.remark(room, days_ago=days) for days in (9, 8, 7)]
            if room in self.channels:
                self.rooms.append(await self.platform.thread(remarks[0].post))
                await self.remark(self.rooms[-1], days_ago=6)
        await self.stage.start(
            places={channel.thread_id: {"archive": True} for channel in self.oracle.archives},
            tools={"read_pages": False},
            **{self.platform.name: {"follow_threads": False}},
        )
        await self.archives_are_whole()

    async def archives_are_whole(self):
        wanted = {remark.post.id for remark in self.oracle.archived}
        kinds = ("archived", "asked")
        await until(lambda: wanted <= {row.post_id for row in self.stage.messages(kind=kinds)})
        await until(lambda: not self.stage.sweeps())
        await self.stage.settle()

    def speakers(self, room):
        return [one for one in self.people if self.community.can_speak(one, channel_of(room))]

    def someone_somewhere(self):
        if self.dice.random() < 0.3:
            person = self.dice.choice(self.people)
            return self.platform.dm(person), person
        room = self.dice.choice([room for room in self.rooms if self.speakers(room)])
        return room, self.dice.choice(self.speakers(room))

    def note(self, key, word, post):
        self.oracle.remarks.append(remark := Remark(key, word, post))
        self.oracle.note(remark)
        return remark

    async def remark(self, room, days_ago=0):
        person, word = self.dice.choice(self.speakers(room) or [self.admin]), next(self.marks)
        key = f"topic{len(self.talk)}"
        if days_ago:
            at = time.time() - days_ago * DAY + len(self.talk)
            post = await self.platform.past(room, person, f"Harvest {key} {word}", at=at, mention=False)
        else:
            post = await self.platform.say(room, person, f"Harvest {key} {word}", mention=False)
        self.talk.append(self.note(key, word, post))
        return self.talk[-1]

    # Moves

    async def change(self, channel):
        change = self.dice.choice(self.community.changes)
        self.log.append(f"  {change.__name__}")
        await change(channel)

    async def chat(self, channel):
        for room in self.rooms:
            if channel_of(room) is channel or home_of(room) not in self.channels:
                await self.remark(room)
        await self.archives_are_whole()

    async def switch_archive(self, channel):
        self.oracle.archives ^= {channel}
        await self.stage.ask(
            channel, self.admin, f"!archive {'on' if channel in self.oracle.archives else 'off'}"
        )
        self.oracle.note(*(one for one in self.oracle.remarks if home_of(one.post.room) is channel))
        await self.archives_are_whole()

    async def switch_memory(self, _):
        person = self.dice.choice(self.people[:2])
        self.oracle.memory_off ^= {person}
        switch = "off" if person in self.oracle.memory_off else "on"
        await self.stage.ask(self.platform.dm(person), person, f"!memory {switch}")

    async def leave(self, channel):
        person = self.dice.choice(self.people[1:])
        await self.probe(self.platform.dm(person), person, channel)
        await self.platform.leave(person)
        await self.probe(self.platform.dm(person), person, channel)

    async def fail_look_ups(self, channel):
        """What was true before the change must not stand in for an answer."""
        room, person = self.someone_somewhere()
        await self.probe(room, person, channel)
        await self.community.open_or_close(channel)
        self.platform.fail(
            self.dice.choice(self.community.LOOK_UPS), self.dice.choice(self.community.FAILURES), 999
        )
        await self.probe(room, person, channel, must_find=False)
        self.platform.recover()

    async def count(self, channel):
        answer = await self.stage.ask(channel, self.admin, "!archive")
        self.expect("!archive", answer, {channel.name})
        stated = re.search(r"holds (\d+) message", answer)
        own = [one for one in self.oracle.archived if home_of(one.post.room) is channel]
        assert (int(stated[1]) if stated else 0) == len(own)

    # Asking

    def expect(self, way, text, allowed, required=()):
        found, words = marked(text), {remark.word for remark in required}
        if wrong := (found - allowed) | (words - found):
            raise Leak(
                "\n".join([*self.log, f"{way} leaked: {wrong & found}; missed: {wrong - found}", text])
            )

    async def probe(self, room, person, channel, *, must_find=True):
        """Look for a remark of this channel, and of two other rooms, in every way that there is."""
        self.log.append(f"  {person.name} asks in {room.name} {room.thread_id}")
        oracle, inside = self.oracle, [one for one in self.talk if channel_of(one.post.room) is channel]
        sought = [self.dice.choice(inside), *self.dice.sample(self.talk, 2)]
        heard, results = (oracle.may_hear(room, person, in_results=flag) for flag in (False, True))
        elsewhere = {
            one for one in oracle.findable(room, person) if home_of(one.post.room) is not channel_of(room)
        }
        due = elsewhere if must_find else set()

        def judge(way, text, allowed, remark):
            self.expect(way, text, allowed, {remark} & due)
            self.found.update([way] if remark in due else [])

        listed = await self.stage.ask(room, person, f"!search {sought[0].key}")
        judge("!search", listed, results, sought[0])

        calls = [(way, call, one) for one in sought for way, call in self.ways_to(one).items()]
        unknown = [
            Call("search_history", {"query": "harvest", "channel": "nil"}),
            Call("read_channel", {"where": "nil"}),
        ]
        gossips, word, posts = self.dice.random() < 0.2, next(self.marks), len(room.posts)
        self.model.will(
            [*(call for _, call, _ in calls), Call("search_history", {"query": "harvest"}), *unknown],
            (lambda request: f"{repeat(request)} [1][2]") if gossips else "Fine.",
        )
        answer = await self.stage.ask(room, person, f"What about {sought[0].key}? {word}")
        self.note("", word, room.posts[posts])
        first, last = self.model.requests[-2:]
        judge("recall", " ".join(told(first)), heard | {word}, sought[0])
        self.expect("the prompt", " ".join(told(last)), heard | {word})
        self.expect("the reply", answer, heard | {word})
        *found, everything, nothing_found, unreadable = last.results
        self.expect("a wide search", everything, results | {word})
        open_here = oracle.sources(room, person) | {channel_of(room), home_of(room)}
        for (way, _, remark), result in zip(calls, found, strict=True):
            judge(way, result, results | {word}, remark)
            if way != "search" and channel_of(remark.post.room) not in open_here:
                # Not even a count, or a sign that the channel exists.
                if result not in (nothing_found, unreadable):
                    raise Leak("\n".join([*self.log, f"{way} told of a forbidden channel: {result}"]))
                self.refused += 1
        oracle.repeated += [(mark, room) for mark in marked(answer)]

    def ways_to(self, remark):
        name = channel_of(remark.post.room).name
        return {
            "search": Call("search_history", {"query": remark.key}),
            "search in a channel": Call("search_history", {"query": remark.key, "channel": name}),
            "read by name": Call("read_channel", {"where": f"#{name}"}),
            "read by link": Call("read_channel", {"where": self.community.link(remark.post)}),
        }


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    """For a turn to read the past, or to try a failed look-up again."""
    monkeypatch.setattr("adapters.budget.ReadBudget._wait", lambda _: 0)
    monkeypatch.setattr("adapters.slack.fresh._RETRY_SECONDS", 0)


@pytest.mark.parametrize("seed", SEEDS)
async def test_an_archive_is_heard_wherever_all_could_read_it_and_nowhere_else(stage, seed):
    async with Embeddings() as embeddings:
        stage.configure(search={"embeddings": {"enabled": bool(seed % 2), **embeddings.settings}})
        await Play(stage, seed).run()


async def yes(*_):
    return True


async def closed(*_):
    return Reason.CLOSED


BREAKS = {
    "nothing travels": (DiscordServer, InPlace, "_ask_about", closed, "missed: {"),
    "overwrites do not count": (DiscordServer, Guild, "all_can_read", lambda *_: True, "leaked: {"),
    "a DM hears everything": (SlackServer, SlackAudience, "can_read", yes, "leaked: {"),
}


@pytest.mark.parametrize(
    ("platform", "owner", "name", "broken", "complaint"), BREAKS.values(), ids=BREAKS, indirect=["platform"]
)
async def test_the_play_notices_a_broken_rule(stage, monkeypatch, owner, name, broken, complaint):
    monkeypatch.setattr(owner, name, broken)
    with pytest.raises(Leak, match=complaint):
        await Play(stage, 0).run()
