"""The decision about a whole audience, against trying every possible person."""

from itertools import combinations
from random import Random

import pytest

from adapters.discord.permissions import ADMINISTRATOR, HISTORY, VIEW, Requirement, Rules

ROLES, MEMBERS = ("a", "b", "c", "d", "e"), ("ann", "bob")
BOTH = VIEW | HISTORY


def has(permission, roles, overwrites, held, member):
    """Discord's rule for one permission: the most specific word wins, and among roles an allow."""
    if any(roles[role] & ADMINISTRATOR for role in ("all", *held)):
        return True
    for level in ([member], held, ["all"]):
        said = [overwrites[each] for each in level if each in overwrites]
        if any((allowed | denied) & permission for allowed, denied in said):
            return any(allowed & permission for allowed, _ in said)
    return any(roles[role] & permission for role in ("all", *held))


def oracle(roles, here, source, common):
    return all(
        has(permission, roles, source, (*held, *common), member)
        for count in range(len(ROLES) + 1)
        for held in combinations(ROLES, count)
        for member in ("anyone", *MEMBERS)
        if has(VIEW, roles, here, held, member) or has(VIEW, roles, here, (*held, *common), member)
        for permission in (VIEW, HISTORY)
    )


def some_overwrites(random, chance):
    def overwrite():
        allowed = random.choice([0, 0, VIEW, HISTORY, BOTH])
        return allowed, random.choice([0, VIEW, VIEW, HISTORY, BOTH]) & ~allowed

    return {each: overwrite() for each in ("all", *ROLES, *MEMBERS) if random.random() < chance}


@pytest.mark.parametrize("common", [(), ("a",)])
def test_it_agrees_with_trying_every_person(common):
    random, answers = Random(1), []
    for _ in range(1000):
        roles = {role: random.choice([0, 0, 0, VIEW, HISTORY, BOTH, ADMINISTRATOR]) for role in ROLES}
        roles["all"] = random.choice([0, VIEW, HISTORY, BOTH, BOTH])
        here = some_overwrites(random, 0.5)
        source = random.choice([here, {}]) | some_overwrites(random, 0.2)
        answers.append(Rules("all", roles).admits_all(here, Requirement(source, BOTH), *common))
        assert answers[-1] == oracle(roles, here, source, common), (roles, here, source)
    assert 200 < sum(answers) < 800


def test_a_channel_for_newcomers_is_not_taken_to_be_empty():
    rules = Rules("all", {"all": BOTH, "member": 0})
    assert not rules.admits_all({"member": (0, VIEW)}, Requirement({"all": (0, VIEW)}, BOTH), "member")
