"""Whether heavy work holds up a conversation in another channel: `python -m benchmarks.busy`."""

import argparse
import asyncio
import sys

from benchmarks.busy import parts
from benchmarks.busy.seed import Seed
from benchmarks.busy.workspace import Workspace
from benchmarks.checks import add_tiny_flag, verdict
from benchmarks.staging import staged
from tests.servers.slack import SlackServer

# They share one database, in this order: the erasure leaves half of the archive for `!forget`.
PARTS = {
    "backup": parts.back_up,
    "export": parts.pause_export,
    "erase": parts.erase,
    "forget": parts.forget_and_restore,
    "retention": parts.expire,
    "import": parts.import_archive,
    "documents": parts.index_documents,
}
LEAST_SCALE = 0.01


async def main(names, options):
    status = 0
    async with staged(SlackServer(), postgres=options.postgres) as stage:
        workspace = await Workspace.open(stage, tiny=options.tiny)
        seed = Seed(
            workspace, LEAST_SCALE if options.tiny else options.scale, with_regular=names != ["forget"]
        )
        for name in names:
            async for title, checks in PARTS[name](workspace, seed):
                print(f"\n{title}")
                status |= verdict(checks, tiny=options.tiny)
                sys.stdout.flush()
    return status


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, help="run one part")
    parser.add_argument("--scale", type=float, default=1, help="a share of the full sizes, from 0.01 up")
    parser.add_argument("--postgres", action="store_true", help="on a temporary PostgreSQL server")
    add_tiny_flag(parser)
    options = parser.parse_args()
    if options.scale < LEAST_SCALE:
        parser.error("below a scale of 0.01 the export fits in its pipe, and never pauses")
    possible = [name for name in PARTS if not (options.postgres and name == "backup")]
    if options.only not in (None, *possible):
        parser.error("`threadkeep backup` is for SQLite")
    sys.exit(asyncio.run(main([options.only] if options.only else possible, options)))
