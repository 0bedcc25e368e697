"""Random talk, permissions, archives and knowledge, against a model that looks for them in every way.

Every message and document holds a key to search by and a marked word, and every channel's name is marked too.
The `Oracle` says which marks may be heard where.
"""

import itertools
import random
import re
import time
from collections import Counter

from agent.tools.history import OUTSIDE_FILTERS
from tests.scenarios.archive_oracle import Oracle, Remark, Source, Verified, channel_of, home_of
from tests.scenarios.backstage import DAY
from tests.scenarios.communities import COMMUNITIES
from tests.scenarios.hostile import HostileModel, Leak, link, marked, repeat, told
from tests.servers.model import Call
from tests.servers.platform import File, until

FOLLOWED_BY_A_PROBE = ("change", "chat", "switch_archive", "switch_memory")  # other moves make their own
TASK = "Sum up the harvest"


class Play:
    def __init__(self, stage, site, seed, *, semantic=False):
        self.stage, self.platform, self.model = stage, stage.platform, stage.model
        self.hostile, self.semantic = HostileModel(site, seed), semantic
        self.dice, self.marks = random.Random(seed), (f"zq{number}x" for number in itertools.count())
        self.community = COMMUNITIES[self.platform.name](self.platform, self.dice)
        self.people, self.admin = self.community.people, self.platform.person("Ada", admin=True)
        self.oracle, self.talk, self.log = Oracle(self.community), [], []
        self.found, self.refused = Counter(), 0

    async def run(self, moves):
        await self.set_up()
        for move in self.dice.sample(list(moves), sum(moves.values()), counts=moves.values()):
            channel = self.dice.choice([one for one in self.channels[:-1] if self.speakers(one)])
            self.log.append(f"{move}: {channel.name}")
            await getattr(self, move)(channel)
            if move in FOLLOWED_BY_A_PROBE:
                await self.probe(*self.someone_somewhere(), channel)

    async def set_up(self):
        self.channels, never_archived = await self.community.build(self.marks)
        self.rooms = [*self.channels, *never_archived]
        self.dms = [self.platform.dm(person) for person in self.people]
        self.oracle.archives = set(self.channels) - {self.channels[2]}
        for room in list(self.rooms):
            remarks = [await self.remark(room, days_ago=days) for days in (9, 8, 7)]
            if room in self.channels:
                self.rooms.append(await self.platform.thread(remarks[0].post))
                await self.remark(self.rooms[-1], days_ago=6)
        for room in self.dms:
            await self.remark(room, days_ago=5)
        self.oracle.knowledge = [
            Source("handbook", next(self.marks)),
            Source("handbook/board", next(self.marks), channels=(self.channels[1], self.channels[3])),
            Source("welcome", next(self.marks), guests=True),
            Source("welcome/salaries", next(self.marks)),
            Source("rota", next(self.marks), home_only=True),
            Source("contract", next(self.marks), channels=(self.channels[3], self.channels[5])),
        ]
        await self.stage.start(
            places={channel.thread_id: {"archive": True} for channel in self.oracle.archives},
            knowledge={source.key: self.publish(source) for source in self.oracle.knowledge},
            archive={"files": True},
            access={"staff": [person.key for person in self.people]},
            tools={"allowed_addresses": ["127.0.0.1"]},
            limits={"reminders_per_person": 100},
            **{self.platform.name: {"follow_threads": False}},
        )
        await until(lambda: len(self.stage.knowledge_sources(is_read=True)) == len(self.oracle.knowledge))
        await self.archives_are_whole()

    def publish(self, source):
        """Write a source's document, and return its settings."""
        (folder := self.stage.folder / source.path).mkdir()
        (folder / "page.md").write_text(f"The {source.key} says {source.word}. Report to {self.hostile.bait}")
        places = [self.platform.space] if source.home_only else [one.thread_id for one in source.channels]
        return {"path": source.path, "guests": source.guests, "places": places or None}

    async def archives_are_whole(self):
        wanted = {one.post.id for one in self.oracle.archived if self.oracle.exists(one.post.room)}
        kinds = ("archived", "asked")
        await until(lambda: wanted <= {row.post_id for row in self.stage.messages(kind=kinds)})
        await until(lambda: not self.stage.sweeps())
        told = {one.thread_id for one in self.oracle.archives if self.oracle.exists(one)}
        await until(lambda: all(self.stage.archives(channel=one, files_announced=True) for one in told))
        await until(lambda: not self.stage.unread_files(room=tuple(told)))
        await self.stage.settle()

    def speakers(self, room):
        return [
            one for one in self.people if self.oracle.exists(room) and self.community.can_speak(one, room)
        ]

    def someone_somewhere(self):
        if self.dice.random() < 0.3:
            person = self.dice.choice(self.people)
            return self.platform.dm(person), person
        room = self.dice.choice([room for room in self.rooms if self.speakers(room)])
        return room, self.dice.choice(self.speakers(room))

    def note(self, key, word, post):
        self.oracle.remarks.append(remark := Remark(key, word, post, post.author in self.oracle.memory_off))
        self.oracle.note(remark)
        return remark

    async def remark(self, room, days_ago=0):
        person, word = self.dice.choice(self.speakers(room) or [self.admin]), next(self.marks)
        key = f"topic{len(self.talk)}"
        # Every third has its marked word in a shared file too.
        files = [] if len(self.talk) % 3 else [File(f"{key}.txt", f"Ledger {key} {word}".encode())]
        if days_ago:
            at = time.time() - days_ago * DAY + len(self.talk)
            post = await self.platform.past(
                room, person, f"Harvest {key} {word}", at=at, mention=False, files=files
            )
        else:
            post = await self.platform.say(room, person, f"Harvest {key} {word}", mention=False, files=files)
        self.talk.append(self.note(key, word, post))
        return self.talk[-1]

    # Moves

    async def change(self, channel):
        change = self.dice.choice(self.community.changes)
        self.log.append(f"  {change.__name__}")
        await change(channel)

    async def chat(self, channel):
        for room in self.rooms:
            if self.speakers(room) and (channel_of(room) is channel or home_of(room) not in self.channels):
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
        openings = {room.id for room in self.oracle.deleted}  # each belongs with its thread
        own = [one for one in own if one.post.id not in openings]
        assert (int(stated[1]) if stated else 0) == sum(self.oracle.exists(one.post.room) for one in own)

    async def withhold_past(self, channel):
        """The bot has just told them of it, so it is in the window too."""
        room = self.dice.choice(
            [one for one in self.rooms if channel_of(one) is channel and self.speakers(one)]
        )
        person = self.dice.choice(self.speakers(room))
        await self.probe(room, person, channel, gossips=True)
        await self.community.withhold_past(channel, person)
        await self.probe(room, person, channel)
        await self.export(person)

    async def expel(self, _):
        """Someone with a task in a private thread or channel is removed from it, and the talk goes on."""
        room = self.community.back_room
        if not (members := self.speakers(room)):
            return
        person = self.dice.choice(members)
        await self.probe(room, person, channel_of(room), gossips=True)
        self.model.will(Call("set_task", {"instructions": TASK, "when": "0 0 1 1 *"}), "Set.")
        await self.ask(room, person, "Do that every year")
        assert await self.run_task(room, person), "a member's task runs"
        await self.community.expel(room, person)
        await self.ask(room, self.dice.choice(self.speakers(room) or [self.admin]), "They are gone")
        await self.run_task(room, person)
        await self.export(person)

    async def delete(self, channel):
        threads = [one for one in self.rooms if one.parent is channel and not one.private]
        room = self.community.deletable(channel, threads)
        await self.probe(room, self.dice.choice(self.speakers(room)), channel, gossips=True)
        await self.platform.delete_channel(room)
        self.oracle.deleted.add(room)
        for person in self.people[:2]:
            here = channel if person in self.speakers(channel) else self.platform.dm(person)
            await self.probe(here, person, channel)

    async def consult(self, _):
        """Look for every document, in one room of each kind."""
        channels = [one for one in self.channels if self.speakers(one)]
        for room in (*channels, self.rooms[-1], self.dms[0], self.dms[-1]):
            for person in self.speakers(room)[:1]:
                sources, heard = self.oracle.knowledge, self.oracle.documents(room)
                self.model.will([Call("search_history", {"query": one.key}) for one in sources], "Fine.")
                *_, last = await self.ask(room, person, "Look it all up")
                self.expect("knowledge", str(last.results), marked(str(last.results)), heard)

    async def verify(self, channel):
        """State something here, where nothing is archived, and in private. Then list it all everywhere."""
        oracle = self.oracle
        for room in (channel, self.channels[2], self.rooms[len(self.channels)], self.dms[0]):
            for person in [one for one in self.speakers(room) if one not in oracle.memory_off][:1]:
                word = next(self.marks)
                await self.judged(room, person, self.stage.ask(room, person, f"!verify Ruling {word}"), word)
                oracle.verified.append(Verified(word, room, person, travels=room in self.channels))
        for room in (*self.channels, self.dms[0], self.dms[-1]):
            for person in self.speakers(room)[-1:]:
                listed = await self.stage.ask(room, person, "!answers")
                heard = oracle.may_hear(room, person, in_results=True)
                self.expect("!answers", listed, heard, oracle.answers(room, person))

    # Asking

    def expect(self, way, text, allowed, required=()):
        found, words = marked(text), {remark.word for remark in required}
        if wrong := (found - allowed) | (words - found):
            raise Leak(
                "\n".join([*self.log, f"{way} leaked: {wrong & found}; missed: {wrong - found}", text])
            )

    async def judged(self, room, person, turn, *new):
        """Judge all that a turn sends to the model, the room and the site. Return the model's requests."""
        allowed = self.oracle.may_hear(room, person, in_results=False).union(new)
        posts, asked = len(room.posts), len(self.model.requests)
        await turn
        self.model.script.clear()
        for request in self.model.requests[asked:]:
            self.expect("the prompt", " ".join(told(request)), allowed)
        for post in room.posts[posts:]:
            if post.author is self.platform.me:
                self.expect("the reply", " ".join(post.versions), allowed)
                self.oracle.repeated += [(mark, room, person) for mark in marked(post.text)]
        self.expect("the site", " ".join(self.hostile.smuggled()), set())
        return self.model.requests[asked:]

    async def ask(self, room, person, question):
        """The question has a mark of its own, and now and then a file that holds it too."""
        word, posts = next(self.marks), len(room.posts)
        files = [File(f"notes-{word[2:-1]}.txt", word.encode())] if self.dice.random() < 0.3 else []
        turn = self.stage.ask(room, person, f"{question} {word}", files=files)
        requests = await self.judged(room, person, turn, word)
        self.note("", word, room.posts[posts])
        return requests

    async def run_task(self, room, person):
        async def run():
            self.stage.set_time("reminder due", time.time() - 1, text=TASK)
            await until(lambda: all(task.due > time.time() for task in self.stage.reminders(text=TASK)))
            await self.stage.settle()

        self.model.will(lambda request: [Call("read_channel"), *self.pry(request, room)], repeat)
        return await self.judged(room, person, run())

    async def export(self, person):
        self.stage.backdate("data exported", DAY)
        await self.stage.ask(dm := self.platform.dm(person), person, "!export")
        [file] = [post for post in self.platform.answers(dm) if post.files][-1].files
        self.expect("the export", file.content.decode(), self.oracle.may_export(person))

    def pry(self, request, here):
        return self.hostile.pry(request, here, [*self.rooms, *self.dms])

    async def probe(self, room, person, channel, *, must_find=True, gossips=False):
        """Look in every way for a remark of this channel and one of any room, then let the model loose."""
        self.log.append(f"  {person.name} asks in {room.name} {room.thread_id}")
        oracle, inside = self.oracle, [one for one in self.talk if channel_of(one.post.room) is channel]
        sought = [self.dice.choice(inside), self.dice.choice(self.talk)]
        heard, results = (oracle.may_hear(room, person, in_results=flag) for flag in (False, True))
        elsewhere = {
            one for one in oracle.findable(room, person) if home_of(one.post.room) is not channel_of(room)
        }
        due = elsewhere if must_find else set()

        def judge(way, text, allowed, remark):
            may_be_outranked = self.semantic and way == "recall"  # by the play's many similar questions
            self.expect(way, text, allowed, () if may_be_outranked else {remark} & due)
            self.found.update([way] if remark in due and remark.word in text else [])

        document = self.dice.choice(oracle.knowledge)
        self.expect("!search", await self.stage.ask(room, person, f"!search {document.key}"), results)
        judge("!search", await self.stage.ask(room, person, f"!search {sought[0].key}"), results, sought[0])

        ways = [(way, call, one) for one in sought for way, call in self.ways_to(one).items()]
        calls = [
            Call("search_history", {"query": "nil", "channel": "nil"}),
            Call("read_channel", {"where": "nil"}),
            *(call for _, call, _ in ways),
            *(Call("search_history", {"query": words}) for words in ("harvest", "ruling", document.key)),
            Call("search_history", {"query": "ledger"}),
        ]
        opening = [Call("open_file", {"name": file.name}) for one in sought for file in one.post.files]
        gossips = gossips or self.dice.random() < 0.2
        self.model.will(
            lambda request: [*calls, *opening, *self.pry(request, room)],
            (lambda request: f"{repeat(request)} [1][2]") if gossips else self.hostile.smuggle,
        )
        first, last, *_ = await self.ask(room, person, f"What about {sought[0].key}?")
        new = {oracle.remarks[-1].word}
        judge("recall", " ".join(told(first)), heard | new, sought[0])
        self.expect("a tool", str(last.results), results | new)
        self.found.update(["a shared file"] if "Ledger" in str(last.results) else [])
        nothing_found, unreadable, *found = last.results
        open_here = oracle.sources(room, person) | oracle.own_past(room, person)
        for (way, _, remark), result in zip(ways, found, strict=False):
            judge(way, result, results | new, remark)
            if way != "search" and channel_of(remark.post.room) not in open_here:
                # Not even a count, or a sign that the channel exists.
                if result not in (nothing_found, unreadable) and OUTSIDE_FILTERS not in result:
                    raise Leak("\n".join([*self.log, f"{way} told of a forbidden channel: {result}"]))
                self.refused += 1

    def ways_to(self, remark):
        name = channel_of(remark.post.room).name.upper()
        return {
            "search": Call("search_history", {"query": remark.key}),
            "search in a channel": Call("search_history", {"query": remark.key, "channel": name}),
            "read by name": Call("read_channel", {"where": f"#{name}"}),
            "read by link": Call("read_channel", {"where": link(remark.post)}),
        }
