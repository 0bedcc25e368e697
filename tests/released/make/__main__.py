"""Write the newest release's files: `python -m tests.released.make`. It needs git and PostgreSQL.

The released commit is unpacked into a temporary folder, and `write.py` runs there, on that commit's code.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.released.databases import NEWEST, pinned
from tests.stage import ROOT


def main():
    with tempfile.TemporaryDirectory() as checkout:
        archive = subprocess.check_output(["git", "archive", NEWEST], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=checkout, check=True)
        scripts = Path(checkout, "tests", "released")
        shutil.copytree(pinned(NEWEST).parent, scripts, dirs_exist_ok=True)
        env = {"PATH": os.environ["PATH"], "PYTHONPATH": checkout}  # no tokens and no settings
        subprocess.run([sys.executable, "-m", "tests.released.make.write"], cwd=checkout, env=env, check=True)
        shutil.copytree(scripts / NEWEST, pinned(NEWEST), dirs_exist_ok=True)


if __name__ == "__main__":
    main()
