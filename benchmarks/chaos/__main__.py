"""Real `threadkeep` processes between the loopback platforms, killed at random while everything else fails.

python -m benchmarks.chaos [--short] [--postgres] [--meanings] [--seed N]

The seed fixes the messages and the plan of faults. Timing is the machine's, so no two runs are the same.
"""

import argparse
import asyncio
import sys
import time
from collections import Counter
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.chaos.archived import ArchivedChannel
from benchmarks.chaos.fleet import ALONE, MANY, Fleet
from benchmarks.chaos.places import places_on
from benchmarks.chaos.scheduled import scheduled_on
from benchmarks.chaos.script import Script
from benchmarks.chaos.trial import Trial
from benchmarks.rig import fetch_embedder
from benchmarks.staging import drop_own_settings
from tests.servers.discord import DiscordServer
from tests.servers.model import ModelServer
from tests.servers.postgres import PostgresServer, programs
from tests.servers.slack import SlackServer
from tests.stage import Stage

FULL, SHORT = (2000, 50), (200, 6)  # messages and kills
SETTINGS = {"conversation": {"window_tokens": 600}, "model": {"timeout": 8}, "log": {"format": "json"}}


def arguments():
    parser = argparse.ArgumentParser("python -m benchmarks.chaos", description=__doc__.splitlines()[0])
    parser.add_argument("--short", action="store_true", help="{} messages and {} kills".format(*SHORT))
    parser.add_argument("--postgres", action="store_true", help="two `run --no-worker` and three `worker`")
    parser.add_argument("--meanings", dest="embeddings", action="store_true", help="with embeddings")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--messages", type=int)
    parser.add_argument("--kills", type=int)
    parser.add_argument("--keep", type=Path, help="a new folder for the logs and the SQLite file")
    messages, kills = SHORT if parser.parse_args().short else FULL
    parser.set_defaults(messages=messages, kills=kills)
    options = parser.parse_args()
    if not 0 <= options.kills <= options.messages // 2:
        parser.error("there must be at least two messages for each kill")
    if options.postgres and programs() is None:
        parser.error("--postgres needs PostgreSQL's initdb and pg_ctl: install them")
    if options.keep and options.keep.exists():
        parser.error(f"{options.keep} exists: name a new folder")
    return options


async def main(options):
    started = time.monotonic()
    async with AsyncExitStack() as stack:
        folder = options.keep or Path(stack.enter_context(TemporaryDirectory(prefix="threadkeep-chaos-")))
        folder.mkdir(parents=True, exist_ok=True)
        url = stack.enter_context(PostgresServer()).url if options.postgres else None
        servers = ModelServer(record=False), DiscordServer(), SlackServer()
        model, *platforms = [await stack.enter_async_context(server) for server in servers]
        stage = Stage(folder.resolve(), model, platforms, url)
        stack.push_async_callback(stage.close)
        stage.configure(**SETTINGS, search={"embeddings": {"enabled": options.embeddings}})
        if options.embeddings:
            await fetch_embedder()
        places = [place for platform in platforms for place in await places_on(platform)]
        archives = [ArchivedChannel(stage, platform, options.seed) for platform in platforms]
        for archive in archives:
            await archive.open()
        fleet = Fleet(stage, MANY if options.postgres else ALONE, options.seed)
        scheduled = [await scheduled_on(stage, platform) for platform in platforms]
        trial = Trial(places, scheduled, archives, Script(model, options.seed), fleet, options.seed)
        await trial.run(options.messages, options.kills)
        seconds = time.monotonic() - started
        print(
            f"Seed {options.seed} on {'PostgreSQL' if url else 'SQLite'}, {seconds:.0f} s: "
            f"{options.messages:,} messages, plus a clean first and last in each of {len(places)} places, "
            f"and {sum(len(channel.asked) for channel in scheduled)} tasks"
        )
        if trial.waited_for_sweeps:
            print(f"Of those seconds, {trial.waited_for_sweeps:.0f} were a wait for the last, paced sweep.")
        show_faults(trial)
        return show_verdict(trial, model.invalid)


def show_faults(trial):
    counts = {
        "kill -9": trial.fleet.kills,
        **{platform.name: mischief.fired for platform, mischief in trial.mischief.items()},
        "model": trial.script.fired,
        "archived": sum((Counter(archive.done) for archive in trial.archives), Counter()),
        "logged": trial.fleet.complaints(),
    }
    for source, fired in counts.items():
        print(
            f"  {source:8}", ", ".join(f"{what}: {times}" for what, times in sorted(fired.items())) or "none"
        )


def show_verdict(trial, invalid_prompts):
    """Return whether anything is wrong."""
    verdicts, broken = {place: place.verdict for place in trial.places}, trial.broken()
    for place, verdict in verdicts.items():
        verdict.lost |= trial.unprompted_losses & {message.number for message in place.asked}
        found = {name: getattr(verdict, name) for name in ("lost", "doubled", "out_of_order", "stray")}
        found["broken, with the prompt"] = place in broken and [trial.script.prompts.get(place.asked[-1])]
        if any(found.values()):
            print(f"\n{place.room.thread_id}:", {name: which for name, which in found.items() if which})
            print("  shows", " | ".join(map(ends_of, place.shown)))

    archives = {archive.room.thread_id: archive.verdict for archive in trial.archives}
    for channel, verdict in archives.items():
        if verdict.faults:
            print(f"\n{channel}: {verdict}")

    def total(name):
        return sum(len(getattr(verdict, name)) for verdict in verdicts.values())

    wrong = {
        "lost": total("lost"),
        "doubled": total("doubled") + total("stray"),
        "out of order": total("out_of_order"),
        "broken threads": len(broken) + len(invalid_prompts),
        "missing from an archive": sum(len(verdict.missing) for verdict in archives.values()),
        "archived twice": sum(len(verdict.doubled) for verdict in archives.values()),
        "stale in an archive": sum(len(verdict.stale) for verdict in archives.values()),
    }
    for fault in invalid_prompts:
        print(f"An invalid prompt: {fault}")
    print(f"\n{total('failed')} ended in an honest failure sentence, {total('set_aside')} were set aside")
    print(", ".join(f"{count} {what}" for what, count in wrong.items()))
    return any(wrong.values())


def ends_of(post):
    words = post.split()
    return f"{words[0]}…{words[-1]}"


if __name__ == "__main__":
    drop_own_settings()
    sys.exit(asyncio.run(main(arguments())))
