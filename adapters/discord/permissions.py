"""Who can read a channel, by Discord's rules for roles and overwrites. Nothing here makes a request."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations

from discord import Permissions

VIEW = Permissions(view_channel=True).value
HISTORY = Permissions(read_message_history=True).value
CONNECT = Permissions(connect=True).value
ADMINISTRATOR = Permissions(administrator=True).value

Overwrites = Mapping[str, tuple[int, int]]
"""The permissions that a channel allows and denies, by the id of a role or member."""


@dataclass(frozen=True)
class Requirement:
    """A channel's overwrites, and the permissions that someone needs there."""

    overwrites: Overwrites
    needs: int

    def effect_on(self, role_or_member: str | None) -> tuple[int, int]:
        allowed, denied = self.overwrites.get(role_or_member or "", (0, 0))
        return allowed & self.needs, denied & self.needs


@dataclass(frozen=True)
class Rules:
    """Works out from a server's roles who gets into a channel."""

    everyone: str  # the id of @everyone
    roles: Mapping[str, int]  # what each role is granted throughout the server
    exempt: Collection[str] = ()  # members who need no protecting from: the owner, and the bot itself

    def admits(self, requirement: Requirement, roles: Collection[str], member: str | None = None) -> bool:
        granted = 0
        for role in (self.everyone, *roles):
            granted |= self.roles.get(role, 0)
        if granted & ADMINISTRATOR:
            return True
        for level in ((self.everyone,), roles, (member,)):
            allowed = denied = 0
            for yes, no in map(requirement.effect_on, level):
                allowed, denied = allowed | yes, denied | no
            granted = granted & ~denied | allowed
        return granted & requirement.needs == requirement.needs

    def admits_all(self, audience: Overwrites, source: Requirement, member_role: str | None = None) -> bool:
        """Whether anyone who can view `audience`, whatever roles they hold, can get into `source`.

        Everyone is taken to hold `member_role`. Even so, a channel that only newcomers without it
        can view is not taken to be empty.
        """
        here, common = Requirement(audience, VIEW), (member_role,) if member_role else ()
        return all(
            self.admits(source, (*roles, *common), member)
            for roles, member in self._people(here, source)
            if self.admits(here, roles, member) or self.admits(here, (*roles, *common), member)
        )

    def _people(self, here: Requirement, source: Requirement) -> Iterator[tuple[tuple[str, ...], str | None]]:
        """Imagine enough people to find one who is let in here and kept out there, if there can be one.

        Two roles are enough: one that lets them in, and one that keeps them out.
        """
        named = {*here.overwrites, *source.overwrites}
        roles = self._one_of_each_kind(self.roles.keys() - {self.everyone}, here, source)
        members = self._one_of_each_kind(named.difference(self.roles, self.exempt), here, source)
        for member in (None, *members):
            for count in range(3):
                yield from ((held, member) for held in combinations(roles, count))

    def _one_of_each_kind(self, ids: Iterable[str], here: Requirement, source: Requirement) -> list[str]:
        """A server may have 250 roles, but few that differ in what matters here."""
        matters = here.needs | source.needs | ADMINISTRATOR
        kinds = {
            (self.roles.get(each, 0) & matters, here.effect_on(each), source.effect_on(each)): each
            for each in ids
        }
        return list(kinds.values())
