"""Threadkeep beside a plain LangGraph bot and nanobot, in one run: `python -m benchmarks.peers`."""

import argparse
import asyncio
import json
import statistics
import subprocess
import sys
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from platformdirs import user_cache_path

from benchmarks.checks import add_tiny_flag, at_least, at_most, none, verdict
from benchmarks.rig import SETTLING, Rig, median_ms, rig
from tests.servers.postgres import free_port

HERE = Path(__file__).parent
NANOBOT = ("nanobot-ai==0.3.5", "discord.py", "slack-sdk", "slackify-markdown", "aiohttp")
TURNS, CHANNELS, LAST, ROUNDS = 200, 100, 20, 3
TINY = (5, 3)  # turns and channels


@dataclass
class Result:
    """Of one bot."""

    memory: float
    memory_after: float = 0  # the embedder is loaded only when there is something to embed
    doubled: int = 0
    exchanges: list = field(default_factory=list)
    stored: list = field(default_factory=list)  # bytes, after each turn
    rates: list = field(default_factory=list)

    def figures(self):
        last = self.exchanges[-LAST:]
        return {
            "latency": median_ms(last),
            "rate": statistics.median(self.rates),
            "first_prompt": self.exchanges[0].prompt_bytes / 1e3,
            "last_prompt": max(exchange.prompt_bytes for exchange in last) / 1e3,
            "disk": self.stored[-1] / len(self.stored) / 1e3,
            "memory": self.memory / 1e6,
            "memory_after": self.memory_after / 1e6,
        }


ROWS = (
    ("Message to full answer at the last turn, ms", "latency", {"plain": 0.7, "nanobot": 0.25}),
    ("Turns a second, many channels", "rate", {"plain": 0.7, "nanobot": 6}),
    ("Prompt at turn 1, kB", "first_prompt", {"nanobot": 0.2}),
    ("Prompt at the last turn, kB", "last_prompt", {"plain": 0.35}),
    ("Disk a turn, kB", "disk", {"plain": 0.02}),
    ("Memory when idle, MB", "memory", {"plain": 1.5}),
    ("Memory after the turns, MB", "memory_after", {}),
)


def addresses(bench):
    urls = bench.discord.settings
    return {
        "API_URL": urls["api_url"],
        "GATEWAY_URL": urls["gateway_url"],
        "MODEL_URL": bench.model.url,
        "PYTHONPATH": "",
    }


def plain(bench):
    return bench.running([sys.executable, HERE / "plain.py"], addresses(bench))


def nanobot(bench):
    environment = user_cache_path("threadkeep") / "nanobot"
    python = environment / "bin" / "python"
    if not (environment / "bin" / "nanobot").exists():
        subprocess.run([sys.executable, "-m", "venv", environment], check=True)
        subprocess.run(
            [sys.executable, "-m", "uv", "pip", "install", "-q", "--python", python, *NANOBOT], check=True
        )
    off = {"enabled": False}
    defaults = {
        "provider": "custom",
        "model": "loopback",
        "workspace": str(bench.folder / "data" / "workspace"),
        "dream": off,
    }
    settings = {
        "providers": {"custom": {"apiBase": bench.model.url, "apiKey": "none"}},
        "agents": {"defaults": defaults},
        "channels": {
            "discord": {"enabled": True, "token": bench.discord.token, "allowFrom": ["*"]},
            "websocket": off,
        },
        "gateway": {"heartbeat": off, "port": free_port()},
        "tools": {"exec": {"enable": False}, "web": {"enable": False}},
    }
    config = bench.folder / "data" / "config.json"
    config.parent.mkdir()
    config.write_text(json.dumps(settings))
    return bench.running(
        [python, HERE / "launch_nanobot.py", "gateway", "--config", config], addresses(bench)
    )


BOTS = {"plain": plain, "nanobot": nanobot, "Threadkeep": Rig.threadkeep}


async def measure(names, embeddings, turns, channels):
    """The bots take turns, one at a time, so that a slow spell of the machine falls on all alike."""
    bots = BOTS | {"Threadkeep": partial(Rig.threadkeep, embeddings=embeddings)}
    async with AsyncExitStack() as stack:
        entrants = []
        for name in names:
            bench = await stack.enter_async_context(rig())
            rooms = await bench.channels(1 + channels * ROUNDS)
            await stack.enter_async_context(bots[name](bench))
            entrants.append((bench, rooms, bench.disk(), Result(bench.memory())))
        for _ in range(turns):
            for bench, rooms, empty, result in entrants:
                result.exchanges.append(await bench.exchange(rooms[0]))
                await asyncio.sleep(SETTLING)
                result.stored.append(bench.disk() - empty)
        for start in range(1, channels * ROUNDS, channels):
            for bench, rooms, _, result in entrants:
                result.rates.append(await bench.at_once(rooms[start : start + channels], 3))
                await asyncio.sleep(1)
                result.memory_after, result.doubled = bench.memory(), bench.doubled
    return {name: result for name, (*_, result) in zip(names, entrants, strict=True)}


def plot(results, file):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 3.4), layout="constrained")
    time, disk = figure.subplots(1, 2)
    for name, result in results.items():
        turns = range(1, len(result.exchanges) + 1)
        smooth = [median_ms(result.exchanges[max(0, turn - 9) : turn]) for turn in turns]
        time.plot(turns[4:], smooth[4:], label=name)
        disk.plot(turns, [max(size, 1000) / 1e6 for size in result.stored])
    time.set(xlabel="turn", ylabel="message to full answer, ms (median of 9)", ylim=(0, None))
    disk.set(xlabel="turn", ylabel="stored, MB", yscale="log")
    time.legend(frameon=False)
    figure.savefig(file, dpi=110)


def report(results, tiny):
    print(f"| | {' | '.join(results)} |\n|---|{'---|' * len(results)}")
    checks = [none(f"doubled by {name}", result.doubled) for name, result in results.items()]
    for title, figure, bounds in ROWS:
        values = {name: result.figures()[figure] for name, result in results.items()}
        print(f"| {title} | {' | '.join(f'{value:.3g}' for value in values.values())} |")
        for peer in bounds.keys() & values.keys() if "Threadkeep" in values else ():
            ratio, bound = values["Threadkeep"] / values[peer], bounds[peer]
            bounded = at_least if figure == "rate" else at_most
            checks.append(bounded(f"{title}, against {peer}", ratio, bound))
    return verdict(checks, tiny=tiny)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=BOTS, default=list(BOTS))
    parser.add_argument("--plot", type=Path, help="a PNG file for time and disk against turn number")
    parser.add_argument(
        "--meanings",
        dest="embeddings",
        action="store_true",
        help="with embeddings; the bounds are for words alone",
    )
    add_tiny_flag(parser)
    options = parser.parse_args()
    size = TINY if options.tiny else (TURNS, CHANNELS)
    measured = asyncio.run(measure(options.only, options.embeddings, *size))
    if options.plot:
        plot(measured, options.plot)
    sys.exit(report(measured, options.tiny))
