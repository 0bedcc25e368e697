"""How processes share the work."""

import asyncio

from tests.processes.cluster import INTAKE, RUN, WORKER, shown
from tests.servers.model import Say
from tests.servers.platform import until


async def test_messages_wait_in_procrastinate_until_a_worker_comes(cluster, discord, slack, model):
    rooms = {platform: await platform.channel("general") for platform in (discord, slack)}
    await cluster.launch(INTAKE)
    for platform, room in rooms.items():
        await platform.say(room, platform.person("Ann"), "Anyone there?")
    await until(lambda: set(cluster.worker_jobs()) == {("todo", room.thread_id) for room in rooms.values()})
    assert not model.requests

    gate = asyncio.Event()
    model.respond = Say("Here now.", gate=gate)
    await cluster.launch(WORKER)
    await until(lambda: model.at_once == 2)
    assert set(cluster.worker_jobs()) >= {("doing", room.thread_id) for room in rooms.values()}
    assert discord.connections == slack.connections == 1  # a worker opens no socket

    gate.set()
    await cluster.settle()
    assert [shown(platform, room) for platform, room in rooms.items()] == [["Here now."]] * 2
    await until(lambda: not cluster.worker_jobs())


async def test_processes_that_start_at_once_on_an_empty_database_answer_once_and_in_order(new_cluster):
    processes = await new_cluster.launch(RUN, RUN, INTAKE, WORKER)
    for platform in new_cluster.platforms:
        room, ann = await platform.channel("general"), platform.person("Ann")
        await new_cluster.ask(room, ann, "Number 0")
        posts = [await platform.say(room, ann, f"Number {number}") for number in range(1, 10)]
        for post in posts:
            await platform.redeliver(post)
            await new_cluster.heard(post)
        await new_cluster.settle()
        assert shown(platform, room) == [f"Re: Number {number}" for number in range(10)]
    assert len(new_cluster.model.requests) == 20
    assert not [process.log for process in processes if "[error" in process.log]


async def test_an_upgrade_starts_the_new_process_before_it_stops_the_old(cluster, discord, slack):
    places = [(each, await each.channel("general"), each.person("Ann")) for each in (discord, slack)]
    (old,) = await cluster.launch(RUN)
    gates = [await cluster.begin_answer(*place, "Begun by the old one.") for place in places]
    await cluster.launch(RUN)

    stopping = asyncio.create_task(old.stop())
    await until(lambda: discord.connections == slack.connections == 1)
    for platform, room, ann in places:
        await cluster.heard(await platform.say(room, ann, "And now?"))
    for gate in gates:
        gate.set()
    assert await stopping == 0
    await cluster.settle()
    for platform, room, _ in places:
        assert shown(platform, room) == ["Begun by the old one.", "Re: And now?"]


async def test_each_process_hears_only_its_own_shards(cluster, discord):
    ann, other_guild = discord.person("Ann"), discord.add_guild("Other")
    rooms = [await discord.channel("on shard 0"), await discord.channel("on shard 1", guild=other_guild)]
    cluster.configure(discord={"shard_count": 2, "shard_ids": [0]})
    await cluster.launch(RUN)
    unheard = await discord.say(rooms[1], other_guild.owner, "Too early")
    assert await cluster.ask(rooms[0], ann, "First") == "Re: First"
    assert not cluster.seen(id=unheard.id)

    cluster.configure(discord={"shard_ids": [1]})
    await cluster.launch(INTAKE)
    assert sorted(session.shard for session in discord.gateway.sessions.values()) == [[0, 2], [1, 2]]
    assert "Re: Second" in await cluster.ask(rooms[1], other_guild.owner, "Second")  # it catches up, too
    assert await cluster.ask(discord.dm(ann), ann, "Third") == "Re: Third"
