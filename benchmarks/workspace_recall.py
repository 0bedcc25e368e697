"""How often the answer to a question about a Slack workspace reaches the model, asked in another channel.

python -m benchmarks.workspace_recall ONE.jsonl.gz OTHER.jsonl.gz...

Beside each file is its `-questions.jsonl`. A file whose messages name their `channel` is a workspace by
itself, and the other files are the channels of one more.
"""

import argparse
import asyncio
import gzip
import json
import sys
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from statistics import mean

from benchmarks.checks import at_least, at_most, verdict
from benchmarks.staging import staged
from benchmarks.unrelated import REQUESTS
from bot.app import telemetry
from bot.cli.common import load
from bot.config.settings import LogSettings
from bot.operations.threads import import_messages
from bot.storage.database import Database
from bot.threads import transcripts
from tests.servers.slack import SlackServer

ANY_EVIDENCE, EVERY_ITEM, UNRELATED = 81, 72, 80  # bounds in percent, with embeddings
MOST_BYTES = 18_000
OPENING = 200  # characters of a message that must be in the request, after its author's name


@dataclass
class Workspace:
    channels: dict = field(default_factory=lambda: defaultdict(list))  # messages, by the channel's name
    questions: list = field(default_factory=list)


def records(lines):
    return [json.loads(line) for line in lines.splitlines()]


def workspaces(files):
    found = defaultdict(Workspace)
    for file in files:
        name, messages = file.name.removesuffix(".jsonl.gz"), records(gzip.decompress(file.read_bytes()))
        workspace = found[name if "channel" in messages[0] else "help channels"]
        for message in messages:
            workspace.channels[message.get("channel", name)].append(message)
        workspace.questions += records(file.with_name(f"{name}-questions.jsonl").read_bytes())
    return found


def squeezed(text):
    """Without the spaces and the quotation marks that a prompt adds."""
    return "".join(text.replace(">", " ").split())


def holds(request, message):
    before, found, _ = request.rpartition("):" + squeezed(message["text"][:OPENING]))
    return bool(found) and squeezed(message["author"]) in before[-60:]


async def fill(stage, workspace):
    rooms = {name: await stage.platform.channel(name.lower()) for name in workspace.channels}
    stage.configure(places={room.thread_id: {"archive": True} for room in rooms.values()})
    config = load(stage.folder / "config.yaml")
    db = Database(config.storage_url)
    for name, room in rooms.items():
        lines = (f"{json.dumps(message)}\n".encode() for message in workspace.channels[name])
        await import_messages(db, config.settings, room.thread_id, transcripts.parse(lines, room.thread_id))
    db.close()


async def first_request(stage, question):
    stage.model.requests.clear()
    await stage.ask(await stage.platform.channel("elsewhere"), stage.platform.person("Asker"), question)
    return stage.model.requests[0]


async def ask_all(stage, workspace):
    """The percentage of questions with their answer in the first request, and its mean size."""
    messages = {message["id"]: message for channel in workspace.channels.values() for message in channel}
    found, sizes = [], []
    for question in workspace.questions:
        request = await first_request(stage, question["question"])
        items, text = question.get("needs") or [question["evidence"]], squeezed(request.last)
        found.append(all(any(holds(text, messages[one]) for one in item) for item in items))
        sizes.append(request.size)
    return 100 * mean(found), mean(sizes)


async def measure(name, workspace):
    checks, has_items = [], "needs" in workspace.questions[0]
    async with staged(SlackServer(), record=True) as stage:
        await fill(stage, workspace)
        for method in ("words alone", "with embeddings"):
            stage.configure(search={"embeddings": {"enabled": method != "words alone"}})
            indexing = await stage.spawn("index", connect=False)
            assert await indexing.process.wait() == 0, indexing.log
            stage.processes.clear()
            await stage.start()
            share, size = await ask_all(stage, workspace)
            print(f"{name}, {method}: {share:.1f}%, in requests of {size:,.0f} bytes", flush=True)
            checks = [
                at_least(f"{name}: percent answered", share, EVERY_ITEM if has_items else ANY_EVIDENCE),
                at_most(f"{name}: bytes a request", size, MOST_BYTES),
            ]
            if not has_items:
                quiet = 100 * mean(
                    ["> [1] " not in (await first_request(stage, one)).last for one in REQUESTS]
                )
                print(f"{name}, {method}: {quiet:.0f}% of unrelated requests recall nothing", flush=True)
                checks.append(at_least("percent of unrelated requests that recall nothing", quiet, UNRELATED))
            await stage.stop()
    return checks


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "files", type=Path, nargs="+", help="messages as `threads import` takes them, gzipped"
    )
    telemetry.configure(LogSettings(level="warning"))
    found = workspaces(parser.parse_args().files)
    return verdict([check for name, one in found.items() for check in asyncio.run(measure(name, one))])


if __name__ == "__main__":
    sys.exit(main())
