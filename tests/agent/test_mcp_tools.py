import asyncio
import json
import logging
import os
import signal
import sys
from contextlib import asynccontextmanager

import pytest
from langchain_core.tools import ToolException
from structlog.testing import capture_logs

from agent.settings import McpServer, ToolSetupError
from agent.tools import mcp
from agent.tools.mcp import check_server, mcp_tools
from agent.tools.names import is_valid
from tests.servers.mcp_server import KEY, Notes
from tests.servers.platform import until

SILENT = McpServer(command="sh", args=["-c", "cat > /dev/null"])

both_protocols = pytest.mark.parametrize("legacy", [False, True], ids=["current", "legacy"])


@asynccontextmanager
async def connected(entry, folder):
    async with mcp_tools({"notes": McpServer(**entry)}, folder) as servers:
        await until(servers)
        yield servers


def offered(servers):
    return {tool.name: tool for tool in servers().get("notes", [])}


async def call(servers, tool, **arguments):
    return await offered(servers)[f"notes__{tool}"].ainvoke(arguments)


async def check_everyday_use(servers):
    before = offered(servers)
    assert all(map(is_valid, before))
    assert "notes__malformed" not in before
    assert await call(servers, "add", a=2, b=3) == "5"
    with pytest.raises(ToolException, match="The notebook is full"):
        await call(servers, "fail")

    (draw,) = (tool for name, tool in before.items() if name.startswith("notes_chart_draw_"))
    assert await draw.ainvoke({"config": "bar"}) == "A bar chart.\n[image left out]"

    with pytest.raises(TimeoutError):
        await asyncio.wait_for(call(servers, "write_note", text="slow", then="hang"), 0.1)
    assert await call(servers, "add", a=1, b=1) == "2"
    assert all(tool is before[name] for name, tool in offered(servers).items())

    await call(servers, "learn", name="sum")
    await until(lambda: "notes__sum" in offered(servers))


@pytest.mark.slow
@both_protocols
async def test_over_stdio(tmp_path, legacy):
    async with connected(Notes(tmp_path, legacy=legacy).over_stdio(), tmp_path) as servers:
        await check_everyday_use(servers)


@pytest.mark.slow
@both_protocols
async def test_over_http_and_across_a_crash(tmp_path, legacy):
    notes = Notes(tmp_path, legacy=legacy)
    async with notes.over_http() as entry, connected(entry, tmp_path) as servers:
        await check_everyday_use(servers)
        write_note = offered(servers)["notes__write_note"]
        with pytest.raises(ToolException, match="may have run"):
            await write_note.ainvoke({"text": "once", "then": "crash"})
        await until(lambda: not servers())
        with pytest.raises(ToolException, match="was not sent"):
            await write_note.ainvoke({"text": "never"})

        async with notes.over_http():
            await until(servers)
            await write_note.ainvoke({"text": "back"})
    assert [note for note in notes.written if note != "slow"] == ["once", "back"]


@pytest.mark.slow
@both_protocols
async def test_a_child_that_dies_while_idle_is_started_again(tmp_path, legacy):
    async with connected(Notes(tmp_path, legacy=legacy).over_stdio(), tmp_path) as servers:
        add = offered(servers)["notes__add"]
        os.kill(json.loads(await call(servers, "process"))["pid"], signal.SIGKILL)
        await until(lambda: not servers())
        await until(servers)
        assert offered(servers)["notes__add"] is add
        assert await add.ainvoke({"a": 1, "b": 2}) == "3"


@pytest.mark.slow
async def test_the_model_gets_a_refusals_reason_and_both_kinds_of_content(tmp_path, monkeypatch):
    monkeypatch.setenv("NOTES_KEY", KEY)
    notes = Notes(tmp_path)
    async with notes.over_http() as over_http:
        for entry in (over_http, {**notes.over_stdio(), "env": {"KEY": "${NOTES_KEY}"}}):
            async with connected(entry, tmp_path) as servers:
                assert await call(servers, "add", a=0, b=2) == '2\n{"unit": "apples"}'
                with pytest.raises(ToolException) as refusal:
                    await call(servers, "add", a=-1, b=2)
                assert str(refusal.value).endswith('-32602: a must be positive for [hidden] {"minimum": 0}')


@pytest.mark.slow
async def test_a_child_sees_only_its_own_secrets_and_ends_with_the_bot(tmp_path, monkeypatch, capfd):
    monkeypatch.setenv("DISCORD_BOT_TOKEN", "for-the-bot")
    monkeypatch.setenv("NOTES_KEY", "for-the-server")
    (tmp_path / "work").mkdir()
    entry = {**Notes(tmp_path).over_stdio(), "env": {"KEY": "key=${NOTES_KEY}"}, "cwd": "work"}
    async with connected(entry, tmp_path) as servers:
        child = json.loads(await call(servers, "process"))
    assert child["env"]["KEY"] == "key=for-the-server"
    assert "for-the-bot" not in child["env"].values()
    assert child["cwd"] == str(tmp_path / "work")
    assert "Talking" not in "".join(capfd.readouterr())
    with pytest.raises(ProcessLookupError):
        os.kill(child["pid"], 0)


async def test_a_server_that_is_down_is_tried_again_and_logged_once(tmp_path, monkeypatch):
    monkeypatch.setattr(mcp, "FIRST_RETRY_SECONDS", 0.001)
    broken = McpServer(command="sh", args=["-c", "echo >> tries"])
    with capture_logs() as logs:
        async with mcp_tools({"broken": broken}, tmp_path) as servers:
            await until(lambda: len((tmp_path / "tries").read_text()) >= 3)
            assert servers() == {}
    assert [(entry["event"], entry["server"]) for entry in logs] == [("mcp_server_down", "broken")]


async def test_a_server_that_hangs_does_not_hold_up_the_start(tmp_path, monkeypatch):
    monkeypatch.setattr(mcp, "START_SECONDS", 0.05)
    with capture_logs() as logs:
        async with mcp_tools({"silent": SILENT}, tmp_path) as servers:
            assert servers() == {}
    assert [entry["event"] for entry in logs] == ["mcp_server_slow"]


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        ({"command": "./no-such-program"}, "cannot be started"),
        ({"command": "sh", "args": ["-c", "echo Usage"]}, "Run its command"),
        ({"command": "sh", "env": {"KEY": "${NOT_SET_ANYWHERE}"}}, "NOT_SET_ANYWHERE is not set"),
    ],
)
async def test_checking_a_command_names_the_fault(tmp_path, entry, said):
    with pytest.raises(ToolSetupError, match=said):
        await check_server(McpServer(**entry), tmp_path)


async def test_checking_gives_up_on_a_silent_server(tmp_path, monkeypatch):
    monkeypatch.setattr("agent.tools.mcp_client.ANSWER_SECONDS", 0.05)
    with pytest.raises(ToolSetupError, match="does not answer"):
        await check_server(SILENT, tmp_path)


@pytest.mark.slow
async def test_checking_an_address_names_the_fault_but_no_secret(tmp_path, monkeypatch, caplog):
    caplog.set_level(logging.INFO)
    monkeypatch.setenv("NOTES_KEY", KEY)

    async def fault(url, key="${NOTES_KEY}"):
        server = McpServer(url=url + "?key=${NOTES_KEY}", headers={"Authorization": f"Bearer {key}"})
        with pytest.raises(ToolSetupError) as caught:
            await check_server(server, tmp_path)
        assert KEY not in str(caught.value) + caplog.text
        return str(caught.value)

    async with Notes(tmp_path).over_http() as entry:
        assert await check_server(McpServer(**entry), tmp_path) == 7
        assert "HTTP 401" in await fault(entry["url"], key="wrong")
        assert "HTTP 404" in await fault(entry["url"] + "-typo")
        assert "No MCP server answers" in await fault(entry["url"], key="${NOTES_KEY}\n")
        assert "No MCP server answers" in await fault(entry["url"].replace("http", "ftp"))


async def test_without_the_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp", None)
    monkeypatch.delitem(sys.modules, "agent.tools.mcp_client", raising=False)
    async with mcp_tools({}, tmp_path) as servers:
        assert servers() == {}
    with pytest.raises(ToolSetupError, match=r'pip install "\.\[mcp\]"'):
        await check_server(McpServer(command="sh"), tmp_path)


@pytest.mark.slow
async def test_a_server_that_exits_at_discovery_is_connected_by_the_earlier_handshake(tmp_path):
    entry = Notes(tmp_path, legacy=True).over_stdio()
    # As on mcp 1.6.0, any first request but `initialize` ends the process.
    script = (
        'read -r first; case $first in *\\"initialize\\"*) { printf "%s\\n" "$first"; cat; } | "$@";; esac'
    )
    early = {"command": "sh", "args": ["-c", script, "sh", entry["command"], *entry["args"]]}
    async with connected(early, tmp_path) as servers:
        assert await call(servers, "add", a=2, b=3) == "5"
