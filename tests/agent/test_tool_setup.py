"""The tools' settings, their names, and the operator's own tools."""

import itertools
import sys

import pytest
from pydantic import ValidationError

from agent.settings import ToolSettings, ToolSetupError
from agent.tools.names import is_valid, qualified
from agent.tools.own import load_tools

OFFICE_TOOLS = '''
from langchain_core.tools import tool

def plain(city: str) -> str:
    """Give the weather."""
    return f"Rain in {city}"

weather, twin, lunch, spaced = (tool(name)(plain) for name in ("weather", "weather", "lunch", "my tool"))
everything = [weather, lunch]
'''


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    (tmp_path / "office_tools.py").write_text(OFFICE_TOOLS)
    (tmp_path / "failing_tools.py").write_text("raise ValueError('hunter2')")
    (tmp_path / "garbled_tools.py").write_text("\nkey = 'hunter2")
    (tmp_path / "needy_tools.py").write_text("import absent_library")
    yield tmp_path
    sys.modules.pop("office_tools", None)


def test_own_tools_load_from_beside_the_config(folder):
    tools = load_tools(["office_tools:weather", "office_tools:everything"], folder)
    assert [tool.name for tool in tools] == ["weather", "lunch"]
    assert tools[0].invoke({"city": "Porto"}) == "Rain in Porto"


@pytest.mark.parametrize(
    ("path", "said"),
    [
        ("absent_tools:weather", "module absent_tools"),
        ("needy_tools:weather", "module absent_library"),
        ("failing_tools:weather", "raised ValueError at line 1 of .*failing_tools.py"),
        ("garbled_tools:weather", "raised SyntaxError at line 2 of .*garbled_tools.py"),
        ("office_tools:wether", "no attribute wether"),
        ("office_tools:plain", "@tool"),
        ("office_tools:spaced", "refuse the name"),
        ("office_tools:twin", "Two tools"),
    ],
)
def test_an_own_tool_that_cannot_be_loaded(folder, path, said):
    with pytest.raises(ToolSetupError, match=said) as caught:
        load_tools(["office_tools:weather", path], folder)
    assert "hunter2" not in str(caught.value)


def test_names_of_mcp_tools_are_valid_and_never_collide():
    parts = ["a", "a_", "_a", "a__a", "a.a", "a a", "a_a", "猫", "犬", "x" * 70, "x" * 71]
    names = [qualified(server, tool) for server, tool in itertools.product(parts, parts)]
    assert all(map(is_valid, names))
    assert len(set(names)) == len(names)
    assert qualified("git-hub", "create_issue") == "git-hub__create_issue"


def test_another_clients_servers_can_be_pasted():
    entry = {"type": "stdio", "command": "npx", "args": ["--port", 80], "env": {"KEY": "hunter2"}}
    settings = ToolSettings.model_validate({"mcpServers": {"files": entry}})
    assert settings.mcp_servers["files"].args == ["--port", "80"]
    assert "hunter2" not in repr(settings)


@pytest.mark.parametrize(
    ("section", "said"),
    [
        ({"mcp_servers": {"a": {"env": {"KEY": "hunter2"}}}}, "either `command` or `url`"),
        ({"mcp_servers": {"a": {"command": "x", "headers": {"Key": "hunter2"}}}}, "go with `url`"),
        ({"mcp_servers": {"a": {"url": "http://a/hunter2", "args": ["x"]}}}, "go with `command`"),
        ({"mcp_servers": {"a": {"url": "http://a/hunter2", "type": "sse"}}}, "'stdio', 'http'"),
        ({"searxng_url": "localhost:8080"}, "starts with http"),
        ({"allowed_addresses": ["http://wiki.lan"]}, "CIDR"),
        ({"allowed_addresses": ["wiki.lan:8080"]}, "no port"),
        ({"own": ["my_tools.py"]}, "module:attribute"),
    ],
)
def test_mistakes_in_the_settings_are_named_without_their_secrets(section, said):
    with pytest.raises(ValidationError, match=said) as caught:
        ToolSettings.model_validate(section)
    assert "hunter2" not in str(caught.value)
