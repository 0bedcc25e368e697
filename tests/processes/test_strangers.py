"""A worker has no socket, and checks a server by itself."""

from tests.processes.cluster import INTAKE, WORKER, shown


async def test_a_worker_checks_what_intake_could_not(cluster, discord):
    discord.public, ann, guild = True, discord.person("Ann"), discord.add_guild("Den")
    guild.left.add(discord.guild.owner)
    rooms = [await discord.channel("general"), discord.dm(ann), await discord.channel("den", guild=guild)]
    await cluster.launch(INTAKE)
    discord.fail("member", 403, times=1000)
    for room in rooms:
        await cluster.heard(await discord.say(room, ann, "Hello"))
    discord.recover()
    await cluster.launch(WORKER)
    await cluster.settle()
    assert [shown(discord, room) for room in rooms] == [["Re: Hello"], ["Re: Hello"], []]
