"""Turn 10,000 of one thread costs what turn 200 did: `python -m benchmarks.long_thread`."""

import argparse
import asyncio
import statistics
import sys

from benchmarks.rig import median_ms, rig, verdict

EARLY = 200
SAMPLE = 100  # turns, so that each sample spans several cuts of the window


async def main(turns):
    samples, exchanges = [], []
    async with rig() as bench:
        [room] = await bench.channels(1)
        async with bench.threadkeep():
            for turn in range(1, turns + 1):
                exchanges.append(await bench.exchange(room))
                del room.posts[:-10]  # or the server's own cost would grow
                if turn in (EARLY, turns):
                    last = exchanges[-SAMPLE:]
                    prompt = statistics.mean(exchange.prompt_bytes for exchange in last) / 1e3
                    samples.append((median_ms(last), prompt, bench.memory() / 1e6, bench.disk() / 1e3))
                    print(
                        "turn {}: {:.1f} ms, prompt {:.1f} kB, memory {:.0f} MB, disk {:.0f} kB".format(
                            turn, *samples[-1]
                        )
                    )
    (*early, early_disk), (*late, late_disk) = samples
    ratios = zip(
        ("time a turn", "prompt size", "memory"),
        (b / a for a, b in zip(early, late, strict=True)),
        strict=True,
    )
    growth = (late_disk - early_disk) / (turns - EARLY)
    checks = [(f"{what}, late against early", ratio, "at most 1.2", ratio <= 1.2) for what, ratio in ratios]
    return verdict([*checks, ("growth an exchange, kB", growth, "at most 4", growth <= 4)])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=10_000)
    sys.exit(asyncio.run(main(parser.parse_args().turns)))
