"""Turn 10,000 of one thread costs what turn 200 did: `python -m benchmarks.long_thread`."""

import argparse
import asyncio
import statistics
import sys
from contextlib import asynccontextmanager

from benchmarks.checks import add_tiny_flag, at_most, none, verdict
from benchmarks.rig import SETTLING, median_ms, rig

EARLY = 200
SAMPLE = 100  # turns, so that each sample spans several cuts of the window
TINY = (10, 80, 5)  # the early turn, the late one, and the sample


class Thread:
    def __init__(self, bench, room):
        self.bench, self.room, self.exchanges = bench, room, []

    async def turn(self):
        self.exchanges.append(await self.bench.exchange(self.room))
        del self.room.posts[:-10]  # or the server's own cost would grow

    def figures(self):
        turn, last, bench = len(self.exchanges), self.exchanges[-SAMPLE:], self.bench
        prompt = statistics.mean(exchange.prompt_bytes for exchange in last) / 1e3
        time, memory, disk = median_ms(last), bench.memory() / 1e6, bench.disk() / 1e3
        print(f"turn {turn}: {time:.1f} ms, prompt {prompt:.1f} kB, {memory:.0f} MB, {disk:.0f} kB")
        return time, prompt, memory, disk


@asynccontextmanager
async def thread_at(turns, embeddings):
    """In a process of its own."""
    async with rig() as bench:
        thread = Thread(bench, *await bench.channels(1))
        async with bench.threadkeep(embeddings=embeddings):
            for _ in range(turns):
                await thread.turn()
            yield thread


async def main(turns, embeddings, tiny):
    early_turn, late_turn, sample = TINY if tiny else (EARLY, turns, SAMPLE)
    async with (
        thread_at(late_turn - sample, embeddings) as old,
        thread_at(early_turn - sample, embeddings) as young,
    ):
        for _ in range(sample):  # in turns, so that a slow spell of the machine falls on both alike
            for thread in (young, old):
                await thread.turn()
                await asyncio.sleep(SETTLING)
        (*early, early_disk), (*late, late_disk) = young.figures(), old.figures()
    names = ("time a turn", "prompt size", "memory")
    checks = [
        *(
            at_most(f"{name}, late against early", b / a, 1.2)
            for name, a, b in zip(names, early, late, strict=True)
        ),
        at_most("growth an exchange, kB", (late_disk - early_disk) / (late_turn - early_turn), 7),
        none("doubled", old.bench.doubled + young.bench.doubled),
    ]
    return verdict(checks, tiny=tiny)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=10_000)
    parser.add_argument(
        "--meanings",
        dest="embeddings",
        action="store_true",
        help="with embeddings; the bounds are for words alone",
    )
    add_tiny_flag(parser)
    options = parser.parse_args()
    sys.exit(asyncio.run(main(options.turns, options.embeddings, options.tiny)))
