"""How long the console's pages take with a million messages and 10,000 threads, beside a conversation.

python -m benchmarks.console FOLDER

FOLDER is what `benchmarks.archive_speed --keep` has built on SQLite. A copy of its database is used.
"""

import argparse
import asyncio
import itertools
import shutil
import sys
import time
from pathlib import Path
from statistics import median

import aiohttp

from adapters.base import Place, Visibility
from benchmarks.archive_flood import ANSWER, mention
from benchmarks.checks import at_most, verdict
from benchmarks.staging import staged
from bot.operations.activity import days_ago
from bot.storage import history, people, threads, usage
from bot.storage.engine import open_engine
from tests.servers.discord import DiscordServer
from tests.servers.model import Say
from tests.servers.postgres import free_port

THREADS, PEOPLE, ROUNDS = 10_000, 2000, 7
PASSWORD = "only for this benchmark"
PAGES = (
    *("", "threads", "threads?page=400", "threads?q=post+77", "threads/terminal:channel-7", "threads/{busy}"),
    *("search?q=how+do+I+decode+a+JSON+list&in=terminal:channel-7", "sources", "sources?page=20"),
    *("usage", "usage?by=person", "usage?by=place&days=365", "usage?by=model"),
    *("people", "people?q=person+19", "people/{speaker}"),
)


def add_threads(url):
    """Each has an exchange and its usage. Return the person who has written most."""
    engine = open_engine(url)
    with engine.begin() as conn:
        for number in range(THREADS):
            channel, person = f"terminal:channel-{number % 500}", f"terminal:Person {number % PEOPLE}"
            place = Place(f"terminal:post-{number}", Visibility.OPEN, f"Post {number}", "terminal", channel)
            threads.ensure(conn, place)
            people.lock(conn, person)
            said = [
                history.NewMessage(kind, kind, person, person[9:], "Some words", 1.7e9 + number)
                for kind in ("question", "answer")
            ]
            history.add(conn, place.thread_id, channel, said, searchable=False)
            usage.add(
                conn,
                usage.DailyUsage(
                    days_ago(number % 30), person, place.thread_id, "loopback", "terminal", 900, 90
                ),
            )
        most = "SELECT person FROM history GROUP BY person ORDER BY count(*) DESC LIMIT 1"
        speaker = conn.exec_driver_sql(most).scalar()
    engine.dispose()
    return speaker


async def time_pages(root, paths):
    times = {path: [] for path in paths}
    async with aiohttp.ClientSession(
        cookie_jar=aiohttp.CookieJar(unsafe=True), raise_for_status=True
    ) as client:
        await client.post(f"{root}login", data={"password": PASSWORD})
        for path in list(paths) * (ROUNDS + 1):
            started = time.perf_counter()
            async with client.get(root + path) as response:
                assert "Sign out" in await response.text()
            times[path].append(1000 * (time.perf_counter() - started))
    return times


async def main(built):
    platform = DiscordServer()
    async with staged(platform) as stage:
        (stage.folder / "data").mkdir(exist_ok=True)
        shutil.copy(built / "archive.db", stage.folder / "data/threadkeep.db")
        speaker = add_threads(stage.url)
        stage.env["CONSOLE_PASSWORD"] = PASSWORD
        stage.configure(http={"port": (port := free_port())}, search={"embeddings": {"enabled": True}})
        stage.model.respond = lambda _: Say(ANSWER)
        await stage.spawn()
        room, asker, numbers = await platform.channel("busy"), platform.person("Asker"), itertools.count()
        for _ in range(20):
            await mention(platform, room, asker, f"What about hive {next(numbers)}?")
        await stage.settle()
        paths = [path.format(busy=room.thread_id, speaker=speaker) for path in PAGES]
        browsing, waits = asyncio.create_task(time_pages(f"http://127.0.0.1:{port}/console/", paths)), []
        while not browsing.done():
            waits.append(await mention(platform, room, asker, f"What about hive {next(numbers)}?"))
            await asyncio.sleep(0.25)
    times = browsing.result()
    for path, (first, *later) in times.items():
        print(
            f"/console/{path}: {median(later):.0f} ms, at worst {max(later):.0f}; the first time {first:.0f}"
        )
    print(f"{len(waits)} mentions meanwhile, answered in {median(waits):.2f} s at the median")
    slowest = max(median(later) for _, *later in times.values())
    return verdict(
        [
            at_most("the slowest page's median, ms", slowest, 300),
            at_most("seconds to an answer, at worst", max(waits), 1),
        ]
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    sys.exit(asyncio.run(main(parser.parse_args().folder)))
