"""What holds for every command."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from bot.cli import app
from tests.stage import ROOT

HEAVY = {"aiohttp", "discord", "langchain_core", "langgraph", "openai", "pydantic", "rich", "sqlalchemy"}


def leaves(command):
    children = getattr(command, "commands", {}).values()
    return [leaf for child in children for leaf in leaves(child)] or [command]


def test_every_command_takes_config():
    commands = leaves(typer.main.get_command(app))
    assert {"init", "show", "erase"} <= {command.name for command in commands}
    assert all(any("--config" in option.opts for option in command.params) for command in commands)


@pytest.mark.parametrize("flag", ["--help", "--version"])
def test_help_and_version_import_nothing_heavy(flag):
    command = [sys.executable, "-X", "importtime", "-m", "bot", flag]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    imported = set(re.findall(r"\| +(\w+)", result.stderr))
    assert "threadkeep" in result.stdout
    assert imported & {"typer", *HEAVY} == {"typer"}


@pytest.mark.parametrize(
    ("typed", "completed"), [("doc", "doctor"), ("threads hi", "history"), ("init --f", "--force")]
)
def test_bash_completes(typed, completed):
    script = f"""
        eval "$(_THREADKEEP_COMPLETE=source_bash threadkeep)"
        COMP_WORDS=(threadkeep {typed}) COMP_CWORD={len(typed.split())}
        _threadkeep_completion threadkeep
        echo "${{COMPREPLY[@]}}"
    """
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    assert subprocess.check_output(["bash", "-c", script], env=env, text=True).split() == [completed]


async def test_run_without_tokens_says_what_is_missing(threadkeep, stage):
    stage.env = {}
    refusal = (await threadkeep("run")).refusal
    assert all(name in refusal for name in ("DISCORD_BOT_TOKEN", "SLACK_BOT_TOKEN", "SLACK_APP_TOKEN"))
    assert not (stage.folder / "data").exists()


async def test_config_may_be_in_another_folder(threadkeep, stage):
    (stage.folder / "other").mkdir()
    (stage.folder / "other/bot.yaml").write_text("storage: {url: 'sqlite:///kept.db'}")
    assert "other/kept.db" in (await threadkeep("threads", "list", "--config", "other/bot.yaml")).out
    assert "--config" in (await threadkeep("threads", "list", "--config", "other")).refusal


async def test_a_damaged_database_and_an_odd_id_get_a_sentence(threadkeep, stage):
    stage.sql("DROP TABLE usage")
    assert "The database failed" in (await threadkeep("usage")).refusal
    assert "no thread" in (await threadkeep("threads", "show", "terminal:\udcff")).refusal


@pytest.mark.slow
def test_a_closed_pipe_ends_quietly(tmp_path):
    (tmp_path / "config.yaml").touch()
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "bot", "threads", "list", "--config", tmp_path / "config.yaml"]
    result = subprocess.run(command, cwd=ROOT, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (1, b"")
