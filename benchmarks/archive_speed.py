"""What recall costs with a million messages in 500 archived channels.

python -m benchmarks.archive_speed CHANNEL.jsonl.gz... --questions QUESTIONS.jsonl... [--keep DIR] [--url URL]
"""

import argparse
import asyncio
import gc
import json
import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import AsyncExitStack
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import yaml

from agent.memory.recall import Query
from benchmarks.checks import at_most, verdict
from benchmarks.large_archive import CHANNELS, Spent, build, channel
from benchmarks.staging import drop_own_settings
from bot.app import platforms
from bot.app.build import open_core, open_worker
from bot.cli.common import load
from bot.privacy.audience import AnyReader

ROUNDS = 2  # each question is asked in so many channels
RUN_ALSO_LOADS = ("bot.app.serve", "adapters.discord.adapter", "adapters.slack.adapter")
BYTES = {
    "sqlite": "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
    "postgresql": "SELECT pg_database_size(current_database())",
}


def fill(folder, paths, messages):
    figures = asyncio.run(build(load(folder / "config.yaml"), paths, messages))
    (folder / "built.json").write_text(json.dumps(figures))


def prepare(folder, args):
    """In another process, whose memory does not count."""
    folder.mkdir(parents=True, exist_ok=True)
    settings = {
        "model": {"base_url": "http://127.0.0.1:9/v1", "name": "never-asked"},
        "storage": {"url": args.url or f"sqlite:///{folder}/archive.db"},
        "search": {"embeddings": {"enabled": True}},
    }
    (folder / "config.yaml").write_text(yaml.safe_dump(settings))
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        pool.submit(fill, folder, args.channels, args.messages).result()


async def measure(config, questions):
    """Return what each recall took, how many found something, and the database's bytes."""
    for module in RUN_ALSO_LOADS:
        import_module(module)
    settings, times, found = config.settings, [], 0
    async with open_core(config, "benchmark:") as core, open_worker(core, config), AsyncExitStack() as stack:
        await platforms.open_for_reading(channel(0).thread_id, settings, core.process, stack)
        gc.set_threshold(20_000, 3, 3)  # as `run` does
        for number, question in enumerate([questions[-1], *questions * ROUNDS]):
            query = Query(question, settings.memory.recall_tokens, is_recall=True)
            audience = core.gate.in_place(settings, channel(number % CHANNELS), AnyReader())
            with Spent() as spent:
                pieces = await core.finder.search(audience, query)
            times.append(spent)
            found += bool(pieces and number)
        await core.semantic.drop_erased()  # upkeep, which copies the vectors in memory
        size = await core.db.read(lambda conn: conn.exec_driver_sql(BYTES[conn.dialect.name]).scalar())
    return times, found, size


def report(folder, questions):
    built = json.loads((folder / "built.json").read_text())
    (first, *times), found, size = asyncio.run(measure(load(folder / "config.yaml"), questions))
    peak = (
        resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    )
    print(f"{built['messages']:,} messages and {built['passages']:,} passages take {size / 1e6:,.0f} MB")
    for what, (wall, cpu) in built["seconds"].items():
        print(f"{what}: {wall:,.0f} s ({cpu:,.0f} s of CPU)")
    print(f"the first recall, which loads model and vectors: {first.wall:.1f} s ({first.cpu:.1f} s of CPU)")
    wall, cpu = [1000 * one.wall for one in times], [1000 * one.cpu for one in times]
    typical, slow = median(wall), quantiles(wall, n=20)[-1]
    print(f"{found} of {len(times)} recalls found something")
    print(
        f"a recall's CPU in this process: median {median(cpu):.1f} ms, p95 {quantiles(cpu, n=20)[-1]:.1f} ms"
    )
    return verdict(
        [
            at_most("recall's median, ms", typical, 50),
            at_most("recall's 95th percentile, ms", slow, 150),
            at_most("peak memory, MB", peak, 450),
        ]
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("channels", type=Path, nargs="+", help="gzipped lines of time, author and text")
    parser.add_argument("--questions", type=Path, nargs="+", required=True, help="lines that have a question")
    parser.add_argument("--messages", type=int, default=1_000_000)
    parser.add_argument("--keep", type=Path, help="build in this folder; if that was done, only measure")
    parser.add_argument("--url", help="an empty database to build in; by default an SQLite file")
    args = parser.parse_args()
    drop_own_settings()
    lines = [line for path in args.questions for line in path.read_text().splitlines()]
    with TemporaryDirectory() as temporary:
        folder = (args.keep or Path(temporary)).resolve()
        if not (folder / "built.json").exists():
            if (folder / "config.yaml").exists():
                parser.error(f"{folder} holds no finished build: delete it, or name another folder.")
            prepare(folder, args)
        return report(folder, [json.loads(line)["question"] for line in lines])


if __name__ == "__main__":
    sys.exit(main())
