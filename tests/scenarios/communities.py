"""A Discord server and a Slack workspace whose permissions change at random, and who can read what in them.

The verdicts are worked out from the loopback servers' own state, and share no code with the product.
"""

import itertools

from tests.servers.discord.world import HISTORY, VIEW
from tests.servers.slack.model import TEAM

ROLES = ("Staff", "Muted")


class Server:
    LOOK_UPS = ("member", "channel", "guild")
    FAILURES = (403, 404)

    def __init__(self, platform, dice):
        self.platform, self.dice = platform, dice
        held = {"Ann": ["Staff"], "Bob": [], "Cem": ["Muted"], "Dev": ["Staff", "Muted"]}
        self.people = [platform.person(name, roles=roles) for name, roles in held.items()]
        self.changes = [self.bar_a_role, self.make_an_exception, self.restrict_age, self.open_or_close]
        self.changes += [self.change_roles, self.lift_restrictions]

    async def build(self, names):
        """Return the channels, and the rooms that can never be archived."""
        platform, abroad = self.platform, self.platform.add_guild("Another server")
        abroad.left.add(self.people[1])
        channels = [await platform.channel(next(names), viewers=["Staff"]) for _ in range(3)]
        channels += [await platform.channel(next(names), private=True, viewers=["Staff"]) for _ in range(2)]
        channels.append(await platform.channel(next(names), guild=abroad))
        self.back_room = await platform.private_thread(channels[0], self.people[0], next(names))
        return channels, [self.back_room]

    async def bar_a_role(self, channel):
        await self.platform.bar(channel, self.dice.choice(ROLES), self.dice.choice((VIEW, HISTORY)))

    async def make_an_exception(self, channel):
        overwrite = self.dice.choice(({"allow": VIEW}, {"deny": VIEW}, {"deny": HISTORY}))
        await self.platform.make_exception(channel, self.dice.choice(self.people), **overwrite)

    async def restrict_age(self, channel):
        await self.platform.restrict_age(channel)

    async def open_or_close(self, channel):
        channel.private = not channel.private
        await self.platform.allow(channel, 0)  # sends the channel's new permissions

    async def lift_restrictions(self, channel):
        channel.barred, channel.exceptions, channel.age_restricted = {}, {}, False
        await self.platform.allow(channel, 0)

    async def change_roles(self, _):
        person, role = self.dice.choice(self.people), self.platform.role(self.dice.choice(ROLES))
        person.roles = tuple({*person.roles} ^ {f"discord:{role.id}"})

    async def withhold_past(self, channel, person):
        await self.platform.make_exception(channel, person, allow=VIEW, deny=HISTORY)

    async def expel(self, room, person):
        room.removed.add(person)

    def deletable(self, channel, threads):
        return self.dice.choice([*threads, *threads, channel])

    def can_speak(self, person, room):
        if room.dm_with:
            return person is room.dm_with
        return self._held_by(person, room.parent or room) & VIEW and person not in room.removed

    def reads_past(self, person, room):
        return self.can_speak(person, room) and (
            room.dm_with or self._held_by(person, room.parent or room) & HISTORY
        )

    def is_home(self, room):
        """A DM belongs to no server."""
        return room.guild is self.platform.guild

    def has_outsiders(self, _):
        return False

    def person_reads(self, person, source):
        """A bot is not told anyone's age."""
        return self._held_by(person, source) == VIEW | HISTORY and not source.age_restricted

    def all_read(self, here, source):
        """Nor is it told who holds which role, so anyone may hold any."""
        if here.guild is not source.guild or (source.age_restricted and not here.age_restricted):
            return False
        roles = [self.platform.role(name) for name in ROLES]
        holdings = [held for count in range(len(roles) + 1) for held in itertools.combinations(roles, count)]
        return all(
            _permissions(source, held, person) == VIEW | HISTORY
            for held, person in itertools.product(holdings, [None, *self.people])
            if _permissions(here, held, person) & VIEW
        )

    def _held_by(self, person, channel):
        roles = [role for role in channel.guild.all_roles if f"discord:{role.id}" in person.roles]
        return 0 if person in channel.guild.left else _permissions(channel, roles, person)


def _permissions(channel, roles, person):
    """In Discord's order: @everyone's overwrite, the roles' denials, their grants, the member's own."""
    held = HISTORY if channel.private else VIEW | HISTORY
    for role in roles:
        held &= ~channel.barred.get(role, 0)
    if channel.private and set(roles) & set(channel.viewers):
        held |= VIEW
    allowed, denied = channel.exceptions.get(person, (0, 0))
    return held & ~denied | allowed


class Workspace:
    LOOK_UPS = ("conversations.info", "conversations.members", "users.info")
    FAILURES = ({"error": "missing_scope"}, {"error": "access_denied"})

    def __init__(self, platform, dice):
        self.platform, self.dice = platform, dice
        self.people = [platform.person(name) for name in ("Ann", "Bob", "Cem")]
        self.people.append(platform.person("Gus", guest=True))
        self.changes = [self.invite_a_guest, self.share, self.open_or_close, self.open_or_close]
        self.changes += [self.change_standing, self.remove_someone]

    async def build(self, names):
        """Return the channels, and the rooms that can never be archived."""
        channels = [await self.platform.channel(next(names), private=number == 4) for number in range(5)]
        channels.append(self.platform.shared_channel(next(names)))
        group = self.platform.group_dm()
        for room in (*channels, group):
            room.members.update(self.dice.sample(self.people[:3], 2))
        channels[3].members.add(self.people[3])
        self.back_room = channels[4]
        return channels, [group]

    async def invite_a_guest(self, channel):
        await self.platform.join(channel, self.people[3])

    async def share(self, channel):
        channel.shared = True
        await self.platform.join(channel, self.platform.person("Partner", outsider=True))

    async def open_or_close(self, channel):
        await self.platform.convert(channel, private=not channel.private)

    async def change_standing(self, _):
        person = self.dice.choice(self.people[2:])
        person.guest = not person.guest
        await self.platform.emit({"type": "user_change", "user": person.json()})

    async def remove_someone(self, channel):
        person = self.dice.choice([one for one in self.people if one in channel.members] or self.people)
        await self.expel(channel, person)

    async def expel(self, channel, person):
        channel.members.discard(person)
        await self.platform.emit({"type": "member_left_channel", "channel": channel.id, "user": person.id})

    def deletable(self, channel, _):
        """A thread cannot be deleted whole."""
        return channel

    def can_speak(self, person, room):
        return person is room.dm_with if room.dm_with else self.person_reads(person, room.channel)

    reads_past = can_speak

    def is_home(self, _):
        return True

    def has_outsiders(self, room):
        readers = [one for one in ([room.dm_with] if room.dm_with else room.members) if not one.deleted]
        return room.shared or any(one.guest or one.team != TEAM for one in readers)

    def person_reads(self, person, source):
        return not person.deleted and (person in source.members or not (source.private or person.guest))

    def all_read(self, here, source):
        return not (self.has_outsiders(here) or source.private)


COMMUNITIES = {"discord": Server, "slack": Workspace}
