from contextlib import closing
from itertools import permutations

import pytest

from bot.storage import sweeps
from bot.storage.database import Database

CHANNEL = "slack:T1:C1"


def add_gap(conn, since):
    sweeps.add(conn, CHANNEL, [CHANNEL], since, 1000, "gap")


@pytest.mark.parametrize(("first", "second", "third"), list(permutations([100, 800, 900])))
def test_a_new_gap_goes_as_far_back_as_any_that_two_processes_added_at_once(
    migrated_postgres_url, first, second, third
):
    with closing(Database(migrated_postgres_url)) as db:
        with db.engine.begin() as one, db.engine.begin() as other:
            add_gap(one, first)
            add_gap(other, second)
        with db.engine.begin() as conn:
            add_gap(conn, third)
            assert [gap.since for gap in sweeps.of_channel(conn, CHANNEL)] == [100]
