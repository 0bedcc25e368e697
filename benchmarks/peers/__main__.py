"""Threadkeep beside a plain LangGraph bot and nanobot, in one run: `python -m benchmarks.peers`."""

import argparse
import asyncio
import json
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from benchmarks.rig import median_ms, rig, verdict
from tests.servers.postgres import free_port

HERE = Path(__file__).parent
NANOBOT = ("nanobot-ai==0.3.5", "discord.py", "slack-sdk", "slackify-markdown", "aiohttp")
TURNS, CHANNELS, LAST = 200, 100, 20
THINKING = 0.05  # between an answer and the next question


@dataclass
class Result:
    milliseconds: list  # by turn
    stored: list  # by turn
    latency: float
    rate: float
    first_prompt: float
    last_prompt: float
    disk: float
    memory: float


ROWS = (
    ("Message to full answer at turn 200, ms", "latency", {"plain": 0.7, "nanobot": 0.25}),
    ("Turns a second, 100 channels", "rate", {"plain": 0.7, "nanobot": 6}),
    ("Prompt at turn 1, kB", "first_prompt", {"nanobot": 0.2}),
    ("Prompt at turn 200, kB", "last_prompt", {"plain": 0.25}),
    ("Disk a turn, kB", "disk", {"plain": 0.01}),
    ("Memory when idle, MB", "memory", {"plain": 1.3}),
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


BOTS = {"plain": plain, "nanobot": nanobot, "Threadkeep": lambda bench: bench.threadkeep()}


async def measure(start):
    async with rig() as bench:
        room, *rooms = await bench.channels(1 + CHANNELS)
        async with start(bench):
            memory, before = bench.memory(), bench.disk()
            exchanges, stored = [], []
            for _ in range(TURNS):
                exchanges.append(await bench.exchange(room))
                await asyncio.sleep(THINKING)
                stored.append(bench.disk() - before)
            rate = await bench.at_once(rooms, 3)
    return Result(
        [exchange.seconds * 1000 for exchange in exchanges],
        stored,
        median_ms(exchanges[-LAST:]),
        rate,
        exchanges[0].prompt_bytes / 1e3,
        max(exchange.prompt_bytes for exchange in exchanges[-LAST:]) / 1e3,
        stored[-1] / TURNS / 1e3,
        memory / 1e6,
    )


def plot(results, file):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 3.4), layout="constrained")
    time, disk = figure.subplots(1, 2)
    turns = range(1, TURNS + 1)
    for name, result in results.items():
        smooth = [statistics.median(result.milliseconds[max(0, turn - 9) : turn]) for turn in turns]
        time.plot(turns[4:], smooth[4:], label=name)
        disk.plot(turns, [max(size, 1000) / 1e6 for size in result.stored])
    time.set(xlabel="turn", ylabel="message to full answer, ms (median of 9)", ylim=(0, None))
    disk.set(xlabel="turn", ylabel="stored, MB", yscale="log")
    time.legend(frameon=False)
    figure.savefig(file, dpi=110)


def report(results):
    print(f"| | {' | '.join(results)} |\n|---|{'---|' * len(results)}")
    checks = []
    for title, field, bounds in ROWS:
        values = {name: getattr(result, field) for name, result in results.items()}
        print(f"| {title} | {' | '.join(f'{value:.3g}' for value in values.values())} |")
        for peer in bounds.keys() & values.keys() if "Threadkeep" in values else ():
            ratio, bound = values["Threadkeep"] / values[peer], bounds[peer]
            words, holds = ("at least", ratio >= bound) if field == "rate" else ("at most", ratio <= bound)
            checks.append((f"{title}, against {peer}", ratio, f"{words} {bound}", holds))
    return verdict(checks)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=BOTS, default=list(BOTS))
    parser.add_argument("--plot", type=Path, help="a PNG file for time and disk against turn number")
    options = parser.parse_args()
    measured = {name: asyncio.run(measure(BOTS[name])) for name in options.only}
    if options.plot:
        plot(measured, options.plot)
    sys.exit(report(measured))
