"""An inbox row that this release cannot read waits for one that can, and holds nothing up."""

import pytest

from tests.scenarios.backstage import operator, told, traces
from tests.scenarios.props import begin_turn, kept, on_slack, slow

pytestmark = on_slack

PAYLOAD = '{"options": ["tea", "coffee"]}'


@pytest.fixture(autouse=True, params=["Poll", "Ask"], ids=["unknown kind", "unknown payload"])
async def newer_job(request, stage, room, ann, bob):
    """First in its thread. Whatever the test does, it must be there afterwards, untried."""
    await stage.start()
    await stage.ask(room, ann, "I keep honeybees")
    stage.add_job(room, request.param, PAYLOAD, person=bob.key)
    yield
    left = [(job.kind, job.attempts) for job in stage.jobs(payload=PAYLOAD)]
    assert left == [(request.param, 0)]


async def test_the_thread_goes_on_also_after_a_restart(stage, room, ann):
    await told(stage, room, ann, "Hello")
    await stage.restart()
    await told(stage, room, ann, "Hello again")


async def test_forget_works(stage, room, ann):
    await told(stage, room, ann, "!forget", "I have forgotten this conversation.")
    assert not traces(stage, "honeybees")


async def test_stop_works(stage, room, ann):
    await told(stage, room, ann, "!stop", "nothing to stop")
    await begin_turn(stage, room, ann, "A story", slow("Never sent"))
    await told(stage, room, ann, "!stop", "Stopped")


async def test_a_person_can_be_erased(stage, platform, ann):
    await told(stage, platform.dm(ann), ann, "!forget me confirm", "Done. I have erased")
    assert not traces(stage, "honeybees")


async def test_the_operator_can_forget_the_thread(stage, room):
    await operator(stage, "threads", "forget", room.thread_id)
    assert kept(stage, room) == []
