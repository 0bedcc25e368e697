"""What a turn costs on PostgreSQL: CPU in each role, disk and WAL. Linux only.

python -m benchmarks.postgres_cost
"""

import argparse
import asyncio
import os
import random
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.checks import add_tiny_flag, none, verdict
from benchmarks.staging import drop_own_settings
from tests.processes.cluster import INTAKE, WORKER, Cluster
from tests.servers.discord import DiscordServer
from tests.servers.model import ModelServer
from tests.servers.platform import until
from tests.servers.postgres import PostgresServer

CHANNELS, WARM_UP, ROUNDS = 5, 30, 40  # the warm-up fills each window
TINY = (1, 2)  # rounds of warm-up, and measured ones
QUESTION, ANSWER = 220, 600  # characters


def cpu_seconds(pid):
    """With that of its children, living or not."""
    try:
        ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    except OSError:  # it has just ended
        return 0
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK") + sum(map(cpu_seconds, children))


def totals(cluster, intake, worker):
    server = cluster.postgres_totals()
    return {
        "ms of CPU in `run --no-worker`": 1000 * cpu_seconds(intake.process.pid),
        "ms of CPU in `worker`": 1000 * cpu_seconds(worker.process.pid),
        "ms of CPU in PostgreSQL": 1000 * cpu_seconds(server.pid),
        "kB of database, dead rows included": server.database_bytes / 1000,
        "kB of history and its indexes": server.history_bytes / 1000,
        "kB of WAL": float(server.wal_bytes) / 1000,
    }


async def measure(cluster, discord, warm_up, rounds):
    dice = random.Random(1)
    words = ["".join(dice.choices("aeioubdklmnprst", k=dice.randint(2, 8))) for _ in range(5000)]
    commonness = [1 / rank for rank in range(1, len(words) + 1)]
    places = [(await discord.channel(f"c{n}"), discord.person(f"Person {n}")) for n in range(CHANNELS)]

    def prose(length):
        return " ".join(dice.choices(words, commonness, k=length // 3))[:length].strip()

    async def talk(times):
        for _ in range(times):
            for room, person in places:
                await discord.say(room, person, prose(QUESTION))
            await until(lambda: all(room.posts[-1].author is discord.me for room, _ in places), timeout=120)
        await cluster.settle()

    cluster.model.respond = lambda _: prose(ANSWER)
    processes = await cluster.launch(INTAKE, WORKER)
    await talk(warm_up)
    before = totals(cluster, *processes)
    await talk(rounds)
    print(f"A turn, as the mean of {CHANNELS * rounds}:")
    for name, total in totals(cluster, *processes).items():
        print(f"{(total - before[name]) / (CHANNELS * rounds):8.1f} {name}")
    wrong = sum(len(discord.answers(room)) != warm_up + rounds for room, _ in places)
    return verdict([none("channels with answers missing or doubled", wrong)])


async def main(tiny):
    with PostgresServer() as server, TemporaryDirectory() as folder:
        async with ModelServer(record=False) as model, DiscordServer() as discord:
            cluster = Cluster(Path(folder), model, [discord], server.url)
            try:
                return await measure(cluster, discord, *(TINY if tiny else (WARM_UP, ROUNDS)))
            finally:
                await cluster.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    add_tiny_flag(parser)
    drop_own_settings()
    sys.exit(asyncio.run(main(parser.parse_args().tiny)))
