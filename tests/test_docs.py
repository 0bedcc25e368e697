"""The manual is true: its examples load, its links lead somewhere, and its graph is the code's."""

import json
import os
import re
import shlex
import shutil
import subprocess
from urllib.parse import unquote, urlsplit

import jsonschema
import pytest
import yaml
from markdown_it import MarkdownIt

from bot.config import load as config
from bot.config.settings import Settings
from tests.stage import ROOT

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMENTED_KEY = re.compile(r"(?m)^( +)# ")


def tokens_of(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def fences(page, language):
    return [token for token in tokens_of(page) if token.type == "fence" and token.info == language]


def examples():
    for page in PAGES:
        for fence in fences(page, "yaml"):
            is_slack_manifest = fence.content.startswith("display_information:")
            if not is_slack_manifest:
                yield pytest.param(fence.content, id=f"{page.name}:{fence.map[0] + 1}")


def links(page):
    inline = [child for token in tokens_of(page) for child in token.children or ()]
    return [urlsplit(link) for token in inline if (link := token.attrGet("href") or token.attrGet("src"))]


def anchors(page):
    tokens = tokens_of(page)
    titles = [tokens[index + 1].content for index, token in enumerate(tokens) if token.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def leads_somewhere(page, link):
    target = page.parent / unquote(link.path) if link.path else page
    return target.exists() and (not link.fragment or link.fragment in anchors(target))


def shipped_config():
    """As git has it, since the working copy may be somebody's live settings."""
    if shutil.which("git") and (ROOT / ".git").exists():
        return subprocess.check_output(["git", "show", ":config.yaml"], cwd=ROOT, text=True)
    return (ROOT / "config.yaml").read_text()


@pytest.fixture
def load(tmp_path):
    """Check a settings file as an editor would, then load it as the bot does."""

    def load(text):
        jsonschema.validate(yaml.safe_load(text), json.loads((ROOT / "config.schema.json").read_bytes()))
        (tmp_path / "config.yaml").write_text(text, encoding="utf-8")
        return config.load(tmp_path / "config.yaml").settings

    return load


@pytest.mark.parametrize("example", list(examples()))
def test_an_example_loads(load, example):
    assert load(example).model_fields_set


def test_the_shipped_config_changes_nothing(load):
    assert load(shipped_config()).model_dump() == Settings().model_dump()


def test_the_shipped_config_loads_with_its_keys_uncommented(load):
    settings = load(COMMENTED_KEY.sub(r"\1", shipped_config()))
    assert settings.model.name == "gpt-6-luna"


def test_the_example_env_file_sets_nothing(load, tmp_path, monkeypatch):
    (tmp_path / ".env").write_bytes((ROOT / ".env.example").read_bytes())
    monkeypatch.setattr(os, "environ", {})
    load("")
    assert os.environ == {}


def test_the_schema_allows_an_unquoted_id_and_the_other_spelling_of_mcp_servers(load):
    settings = load("access: {admins: [123]}\ntools: {mcpServers: {notes: {command: x, env: {PORT: 80}}}}")
    assert settings.access.admins == ["123"]
    assert settings.tools.mcp_servers["notes"].env == {"PORT": "80"}


def test_the_schema_flags_a_misspelt_key(load):
    with pytest.raises(jsonschema.ValidationError, match="nmae"):
        load("model: {nmae: gpt-4o}")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_relative_links_lead_somewhere(page):
    relative = [link for link in links(page) if not link.scheme]
    assert [link.geturl() for link in relative if not leads_somewhere(page, link)] == []


async def type_in(desk, line):
    """Run a line of the README: a command, or `echo WORDS | command`."""
    echo, _, command = line.rpartition(" | ")
    status, out, err = await desk.command(*shlex.split(command)[1:], stdin=" ".join(shlex.split(echo)[1:]))
    assert status == 0, err
    return out


@pytest.mark.slow
async def test_the_sample_history_works_as_the_readme_says(desk, model):
    readme = ROOT / "README.md"
    (commands,) = [fence.content for fence in fences(readme, "sh") if "sample-history" in fence.content]
    importing, turning_on, searching, asking = commands.splitlines()
    (shown,) = [fence.content.splitlines() for fence in fences(readme, "text")]
    shutil.copytree(ROOT / "examples", desk.folder / "examples")

    assert "Imported 32 messages" in await type_in(desk, importing)
    assert "Nothing is near" in await type_in(desk, searching)
    await type_in(desk, turning_on)
    printed = (await type_in(desk, searching)).splitlines()
    assert [line for line in printed if line in shown] == shown

    assert "29 euros" in await type_in(desk, "echo '!search pricing' | threadkeep chat --channel general")
    assert not model.requests
    await type_in(desk, asking)
    assert "29 euros" in model.requests[-1].last

    await type_in(desk, "threadkeep threads forget terminal:team")
    assert "#team" not in await type_in(desk, searching)


async def test_the_readme_shows_the_compiled_graph(desk):
    status, graph, err = await desk.command("graph")
    assert status == 0, err
    assert graph.strip() in [fence.content.strip() for fence in fences(ROOT / "README.md", "mermaid")]
