"""1,000 channels at once with a slow model, before and after ten times as many threads are on disk.

Run it as `python -m benchmarks.many_channels`.
"""

import argparse
import asyncio
import sys

from benchmarks.checks import add_tiny_flag, at_most, none, verdict
from benchmarks.rig import rig

MODEL_SECONDS = 2
TINY_CHANNELS = 3


async def burst(bench, rooms):
    """In a new process, so that only what is on disk differs."""
    bench.delay = MODEL_SECONDS
    async with bench.threadkeep():
        idle = bench.memory()
        exchanges = await asyncio.gather(*map(bench.exchange, rooms), return_exceptions=True)
        answered = [exchange.seconds for exchange in exchanges if not isinstance(exchange, Exception)]
        busy = bench.memory()
    print(
        f"{len(answered)} of {len(rooms)} answered within {max(answered):.1f} s; "
        f"memory {idle / 1e6:.0f} MB idle, {busy / 1e6:.0f} MB after"
    )
    return len(rooms) - len(answered), busy


async def main(channels, tiny):
    async with rig() as bench:
        # The server knows every channel from the start, so that the gateway's cache is the same both times.
        rooms = await bench.channels(channels * 10)
        lost_before, memory_before = await burst(bench, rooms[:channels])
        bench.delay = 0
        async with bench.threadkeep():
            for start in range(channels, len(rooms), 100):
                await bench.at_once(rooms[start : start + 100], 1)
        print(f"{len(rooms)} threads take {bench.disk() / 1e6:.0f} MB on disk")
        lost_after, memory_after = await burst(bench, rooms[:channels])
    lost, growth = lost_before + lost_after, memory_after / memory_before
    checks = [
        none("lost", lost),
        none("doubled", bench.doubled),
        at_most("memory, with ten times the threads on disk", growth, 1.1),
    ]
    return verdict(checks, tiny=tiny)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--channels", type=int, default=1000)
    add_tiny_flag(parser)
    options = parser.parse_args()
    sys.exit(asyncio.run(main(TINY_CHANNELS if options.tiny else options.channels, options.tiny)))
