"""What the checks share. Each is a script that prints what it sees and stops at the first surprise."""

import asyncio
import os
import sys
from pathlib import Path
from subprocess import PIPE
from tempfile import TemporaryDirectory

from tests.conftest import OUTSIDE


class Failed(Exception):
    pass


def expect(holds, claim):
    if not holds:
        raise Failed(claim)
    print(f"  ok: {claim}")


async def execute(*command, folder, stdin="", status=0):
    """Run a program to its end, and return its stdout and stderr."""
    process = await asyncio.create_subprocess_exec(*command, cwd=folder, stdin=PIPE, stdout=PIPE, stderr=PIPE)
    out, err = (stream.decode() for stream in await process.communicate(stdin.encode()))
    if process.returncode != status:
        raise Failed(f"`{' '.join(map(str, command))}` exits with {status}, not {process.returncode}\n{err}")
    return out, err


def run(check):
    """Give a check an empty folder outside the checkout, and none of the developer's tokens or settings."""
    for name in list(os.environ):
        if name.upper().startswith((*OUTSIDE, "PYTHONPATH", "MAKEFLAGS", "MAKELEVEL")):
            del os.environ[name]
    os.environ["no_proxy"] = "127.0.0.1"  # a proxy may be the way to the downloads, but not to our servers
    sys.stdout.reconfigure(line_buffering=True)
    with TemporaryDirectory(prefix="threadkeep-check-") as folder:
        try:
            asyncio.run(check(Path(folder)))
        except Failed as failure:
            sys.exit(f"  FAILED: {failure}")
