"""Benchmarks still run, and their results are right. `make check-benchmarks` gives this file to pytest."""

import pkgutil
import subprocess
import sys
from importlib import import_module

import pytest

import benchmarks
from benchmarks.checks import at_most, none, verdict
from tests.servers.postgres import programs
from tests.stage import ROOT

needs_postgres = pytest.mark.skipif(not programs(), reason="PostgreSQL is not installed")


@pytest.mark.timeout(600)
@pytest.mark.parametrize(
    "command",
    [
        "busy",
        "archive_flood",
        "long_thread",
        "many_channels",
        "memory",
        "peers --only plain Threadkeep",  # nanobot would have to be downloaded
        "rendering",
        pytest.param("postgres_cost", marks=needs_postgres),
    ],
)
def test_the_result_is_right_at_a_tiny_size(command):
    subprocess.run([sys.executable, "-m", *f"benchmarks.{command} --tiny".split()], cwd=ROOT, check=True)


@pytest.mark.parametrize("name", [module.name for module in pkgutil.iter_modules(benchmarks.__path__)])
def test_even_those_that_need_outside_data_still_import(name):
    assert import_module(f"benchmarks.{name}")


@pytest.mark.parametrize(
    ("lost", "seconds", "tiny", "status"),
    [(0, 1, False, 0), (0, 9, False, 1), (0, 9, True, 0), (1, 1, True, 1), (1, 1, False, 1)],
)
def test_a_wrong_result_always_fails_and_a_slow_time_only_at_full_size(lost, seconds, tiny, status):
    assert verdict([none("lost", lost), at_most("seconds", seconds, 2)], tiny=tiny) == status
