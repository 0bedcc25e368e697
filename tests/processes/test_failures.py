"""A worker dies or stalls, or the database goes down."""

import asyncio
import signal
import time

import pytest

from tests.processes.cluster import INTAKE, WORKER, Cluster, shown
from tests.servers.platform import until
from tests.servers.postgres import PostgresServer, programs

WRITES = ("post", "edit", "delete")


async def a_place_on_each(cluster):
    return [(each, await each.channel("general"), each.person("Ann")) for each in cluster.platforms]


async def test_a_killed_workers_turn_is_finished_in_place_by_another(cluster, model):
    places = await a_place_on_each(cluster)
    _, doomed = await cluster.launch(INTAKE, WORKER)
    for platform, room, ann in places:
        await cluster.begin_answer(platform, room, ann, "Never finished")
        await cluster.heard(await platform.say(room, ann, "And then?"))
    await cluster.launch(WORKER)

    await doomed.kill()
    killed = time.monotonic()
    await until(lambda: len(model.requests) > len(places), timeout=90)
    print(f"Taken over after {time.monotonic() - killed:.1f} s")  # noqa: T201 (shown by `pytest -s`)
    await cluster.settle()
    for platform, room, _ in places:
        assert shown(platform, room) == ["Re: Take your time", "Re: And then?"]
        assert platform.answers(room)[0].versions[0] == "Never"


async def test_a_worker_that_only_stalled_writes_and_sends_nothing_after_the_takeover(cluster, model):
    def traces():
        sent = [kind for platform in cluster.platforms for kind in platform.calls if kind in WRITES]
        return sent, cluster.turn_writes()

    places = await a_place_on_each(cluster)
    _, stalled = await cluster.launch(INTAKE, WORKER)
    gates = [await cluster.begin_answer(*place, "Stale words") for place in places]
    stalled.process.send_signal(signal.SIGSTOP)
    for gate in gates:
        gate.set()  # the rest of each answer now waits in its socket
    (successor,) = await cluster.launch(WORKER)
    await cluster.settle()
    before = traces()

    stalled.process.send_signal(signal.SIGCONT)
    await until(lambda: stalled.log.count("job_taken_over") == len(places), timeout=60)
    assert traces() == before

    await successor.stop()  # so that the one that stalled must show that it is fit for work again
    for platform, room, ann in places:
        await cluster.ask(room, ann, "Still there?")
        assert shown(platform, room) == ["Re: Take your time", "Re: Still there?"]
        assert "Stale" not in model.requests[-1].text


@pytest.fixture
def own_server(postgres_url):
    """One that can be crashed without harm to other tests."""
    if programs() is None:
        pytest.skip("PostgreSQL's initdb and pg_ctl are not installed")
    with PostgresServer() as server:
        yield server


@pytest.fixture
async def fragile(own_server, tmp_path, model, discord, slack):
    cluster = Cluster(tmp_path, model, [discord, slack], own_server.url)
    yield cluster
    await cluster.close()


async def test_a_crash_of_the_database_loses_nothing(fragile, own_server, slack):
    places = await a_place_on_each(fragile)
    intake, worker = await fragile.launch(INTAKE, WORKER)
    gates = [await fragile.begin_answer(*place, "Re: Take your time") for place in places]
    for platform, room, ann in places:
        await fragile.heard(await platform.say(room, ann, "Said before"))
    await until(lambda: not slack.unacknowledged)

    await asyncio.to_thread(own_server.crash)
    for gate in gates:
        gate.set()
    posts = [await platform.say(room, ann, "Said during") for platform, room, ann in places]
    await until(lambda: intake.log.count("database_unavailable") >= 2)
    await until(lambda: "chore_failed" in worker.log)
    assert slack.unacknowledged

    await asyncio.to_thread(own_server.start)
    for post in posts:
        await fragile.heard(post)
    await fragile.settle()
    for platform, room, ann in places:
        await fragile.ask(room, ann, "Said after")
        expected = ["Take your time", "Said before", "Said during", "Said after"]
        assert shown(platform, room) == [f"Re: {text}" for text in expected]
