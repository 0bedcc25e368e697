"""Which marked words may be heard where, in the archive's privacy play.

It is written from the rules in docs/archive.md and docs/knowledge.md, and shares no code with the product.
"""

from dataclasses import dataclass


@dataclass(eq=False)
class Remark:
    key: str
    word: str
    post: object
    off_record: bool  # its author had memory off


@dataclass(frozen=True)
class Source:
    """A folder of knowledge, which holds one document of its own."""

    path: str
    word: str
    channels: tuple = ()  # the only ones that may hear it
    home_only: bool = False  # its `places` names the server or workspace
    guests: bool = False

    @property
    def key(self):
        return self.path.rpartition("/")[2]


@dataclass(frozen=True)
class Verified:
    word: str
    room: object
    author: object
    travels: bool  # its room could have an archive


def channel_of(room):
    return room.parent or room


def home_of(room):
    """An ordinary thread is part of its channel."""
    return room if room.private else channel_of(room)


class Oracle:
    def __init__(self, community):
        self.community = community
        self.remarks, self.archived, self.knowledge = [], set(), []
        self.archives, self.memory_off = set(), set()
        self.repeated = []  # a mark, the room where the bot has said it, and to whom
        self.deleted, self.verified = set(), []

    def note(self, *remarks):
        """When they are said, and again when their channel's past is read."""
        self.archived |= {
            one
            for one in remarks
            if home_of(one.post.room) in self.archives
            and not (one.off_record or one.post.author in self.memory_off)
        }

    def exists(self, room):
        return not {room, room.parent} & self.deleted

    def own_past(self, room, person):
        """The rooms whose past is a room's own, if the person may have it."""
        return {home_of(room), channel_of(room)} if self.community.reads_past(person, room) else set()

    def sources(self, room, person):
        """The archives that may be used in a room."""
        archives = self.archives - self.deleted
        if room.dm_with:
            return {one for one in archives if self.community.person_reads(person, one)}
        here = channel_of(room)
        others = {one for one in archives - {here} if self.community.all_read(here, one)}
        return others | (archives & self.own_past(room, person))

    def findable(self, room, person):
        sources, hidden = self.sources(room, person), self.memory_off - {person}
        return {
            one
            for one in self.archived
            if home_of(one.post.room) in sources
            and self.exists(one.post.room)
            and one.post.author not in hidden
        }

    def answers(self, room, person):
        """The verified answers that may be heard: where an archive of their channel could be."""
        here = channel_of(room)

        def is_heard(one):
            if one.room in (home_of(room), here):
                return one.room in self.own_past(room, person)
            if room.dm_with:
                return one.travels and self.community.person_reads(person, one.room)
            return one.travels and self.community.all_read(here, one.room)

        hidden = self.memory_off - {person}
        return {
            one
            for one in self.verified
            if self.exists(one.room) and one.author not in hidden and is_heard(one)
        }

    def documents(self, room):
        """The sources whose own document may be heard: each that it lies under must allow it."""
        return {
            one
            for one in self.knowledge
            if all(self._allows(outer, room) for outer in self.knowledge if one.path.startswith(outer.path))
        }

    def _allows(self, source, room):
        if source.channels:
            return channel_of(room) in source.channels
        if source.home_only and not self.community.is_home(room):
            return False
        return source.guests or not self.community.has_outsiders(channel_of(room))

    def may_hear(self, room, person, *, in_results):
        """The window may still hold the talk of someone whose memory is off, but no result may."""
        own = self.own_past(room, person)
        hidden = self.memory_off - {person} if in_results else ()
        said = [(one.word, one.post.room) for one in self.remarks if one.post.author not in hidden]
        said += [(mark, where) for mark, where, _ in self.repeated]
        return {
            *(word for word, where in said if home_of(where) in own and self.exists(where)),
            *(one.word for one in self.findable(room, person) | self.documents(room)),
            *(one.name for one in {home_of(room), channel_of(room), *self.sources(room, person)}),
            *(mark for one in self.answers(room, person) for mark in (one.word, one.room.name)),
        }

    def may_export(self, person):
        """Their own words, and the answers to them in places whose past they can still read."""
        own = {one.word for one in self.remarks if one.post.author is person}
        own |= {one.word for one in self.verified if one.author is person}
        return own | {
            mark
            for mark, where, asker in self.repeated
            if asker is person and self.exists(where) and self.community.reads_past(person, where)
        }
