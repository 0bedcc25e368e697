"""Whatever a release offered is still offered. Names may be added, but none may go."""

import hashlib
import importlib
import json

import pytest

from tests.released import interface
from tests.released.databases import NEWEST, RELEASES, pinned
from tests.stage import ROOT

RELEASED = {release: json.loads((pinned(release) / "interface.json").read_bytes()) for release in RELEASES}


def lost(part, today):
    return sorted({name for names in RELEASED.values() for name in names[part]} - today)


def test_no_command_argument_or_flag_is_lost():
    assert lost("command_line", interface.command_line()) == []


def test_no_setting_is_lost():
    assert lost("settings", interface.settings()) == []


@pytest.mark.slow
@pytest.mark.asyncio(loop_scope="module")
@pytest.mark.parametrize("stage", [f"{NEWEST}-sqlite"], indirect=True)
class TestARunningBot:
    async def test_no_chat_command_is_lost(self, stage):
        assert lost("chat_commands", await interface.chat_commands(stage)) == []

    async def test_no_route_is_lost(self, stage):
        assert lost("routes", await interface.routes(stage)) == []

    async def test_no_metric_is_lost(self, stage):
        assert lost("metrics", await interface.metrics(stage)) == []

    async def test_no_json_key_is_lost(self, stage):
        assert lost("json_keys", await interface.json_keys(stage)) == []


@pytest.mark.parametrize("release", RELEASES)
def test_public_names_can_still_be_imported(release):
    for module, names in RELEASED[release]["public_names"].items():
        imported = importlib.import_module(module)
        assert [f"{module}.{name}" for name in names if not hasattr(imported, name)] == []


@pytest.mark.parametrize("release", RELEASES)
def test_the_released_migrations_are_unchanged(release):
    """Databases that have run it would never see the change: add a new migration instead."""
    for path, digest in RELEASED[release]["migrations"].items():
        source = (ROOT / path).read_text(encoding="utf-8")  # as text, since git may convert line ends
        assert hashlib.sha256(source.encode()).hexdigest() == digest, path
