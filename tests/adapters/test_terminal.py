import asyncio
import os
import pty
import re
import signal
import stat
import subprocess
import sys
from contextlib import asynccontextmanager

import pytest

from adapters.base import Address, Refused, Visibility
from adapters.terminal.adapter import TerminalAdapter, remove_history
from adapters.text import printable

# A chat that shouts each message back. It answers "slow" only with a draft, until it is stopped.
PROGRAM = """
import asyncio, pathlib, signal
from adapters.terminal.adapter import TerminalAdapter

turns = []

async def settled():
    await asyncio.wait(turns)

async def guard():
    pass

async def answer(message):
    async with terminal.reply(message.address, message.id, resumed=False, guard=guard) as reply:
        reply.begin()
        reply.status("Pondering")
        reply.update("**Draft**")
        if message.text == "slow":
            await asyncio.Event().wait()
        await reply.finish(f"**{message.text.upper()}**\\x1b]0;title\\x07")

class Sink:
    def connected(self, platform):
        pass

    async def receive(self, message):
        if message.text == "!stop":
            turns[-1].cancel()
        turns.append(asyncio.create_task(answer(message)))

async def main():
    listening = asyncio.create_task(terminal.listen(Sink()))
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, listening.cancel)
    await asyncio.wait([listening])
    listening.cancelled() or listening.result()

terminal = TerminalAdapter("ann", None, pathlib.Path("history"), settled)
asyncio.run(main())
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("PROMPT_TOOLKIT_NO_CPR", "1")


@asynccontextmanager
async def chat(**streams):
    process = await asyncio.create_subprocess_exec(sys.executable, "-c", PROGRAM, **streams)
    try:
        yield process
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()


def piped():
    return chat(stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE)


class Person:
    """Someone at a pseudo-terminal."""

    def __init__(self, terminal):
        self.terminal = terminal
        self.output = b""

    def look(self):
        self.output += os.read(self.terminal, 65536)

    def types(self, keys):
        self.output = b""
        os.write(self.terminal, keys.encode())

    async def sees(self, pattern):
        async with asyncio.timeout(30):
            while not re.search(pattern, printable(self.output.decode(errors="replace")), re.DOTALL):
                await asyncio.sleep(0.01)


@pytest.fixture
async def ann():
    ours, theirs = pty.openpty()
    person = Person(ours)
    asyncio.get_running_loop().add_reader(ours, person.look)
    async with chat(stdin=theirs, stdout=theirs, stderr=theirs) as person.process:
        await person.sees("ann>")
        yield person
    asyncio.get_running_loop().remove_reader(ours)
    os.close(ours)
    os.close(theirs)


async def nothing():
    pass


class Sink:
    def __init__(self):
        self.messages = []

    def connected(self, platform):
        assert platform == "terminal"

    async def receive(self, message):
        self.messages.append(message)


async def test_a_pipe_gets_the_final_answers_and_nothing_else():
    async with piped() as process:
        out, err = await process.communicate(b"\xef\xbb\xbfone\r\n\r\n \0\ncaf\xe9\n" + "ñu".encode())
    assert (out.decode(), err, process.returncode) == ("**ONE**\n**CAF\ufffd**\n**ÑU**\n", b"", 0)


async def test_an_open_pipe_gets_each_answer_at_once_and_does_not_hold_up_the_exit():
    async with piped() as process:
        process.stdin.write(b"one\n")
        assert await process.stdout.readline() == b"**ONE**\n"
        process.send_signal(signal.SIGTERM)
        assert await process.stderr.read() == b""
        assert await process.wait() == 0


@pytest.mark.parametrize(
    ("channel", "thread_id", "visibility"),
    [(None, "terminal:dm:ann", Visibility.DM), ("general", "terminal:general", Visibility.OPEN)],
)
async def test_who_speaks_and_where(tmp_path, monkeypatch, channel, thread_id, visibility):
    (tmp_path / "input").write_text("hi\nhi\n")
    sink, answered = Sink(), []

    async def settled():
        answered.append(len(sink.messages))

    terminal = TerminalAdapter("ann", channel, None, settled)
    with (tmp_path / "input").open() as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        await terminal.listen(sink)
    first, second = sink.messages
    assert answered == [1, 2]
    assert first.id != second.id
    assert (first.author.key, first.author.admin) == ("terminal:ann", True)
    assert (first.place.thread_id, first.place.visibility) == (thread_id, visibility)
    assert await terminal.visibility(thread_id) == visibility


@pytest.mark.slow
async def test_ctrl_c_stops_an_answer_and_ctrl_d_leaves(ann):
    ann.types("slow\r")
    await ann.sees("Draft.*Pondering")
    assert b"**" not in ann.output
    ann.types("\x03")
    await ann.sees("!STOP.*ann>")
    ann.types("\x04")
    assert await ann.process.wait() == 0


@pytest.mark.slow
async def test_ctrl_c_at_the_prompt_leaves(ann):
    ann.types("\x03")
    assert await ann.process.wait() == 0


async def test_typed_lines_are_kept_in_private_until_forget(ann, tmp_path):
    history = tmp_path / "history"
    ann.types("secret\r")
    await ann.sees("SECRET.*ann>")
    assert stat.S_IMODE(history.stat().st_mode) == 0o600
    ann.types("\x1b[A again\r")
    await ann.sees("SECRET AGAIN.*ann>")

    ann.types("!Forget\r")
    await ann.sees("!FORGET.*ann>")
    assert not history.exists()
    ann.types("\x1b[A\x1b[Afresh\r")
    await ann.sees("(?<![A-Z])FRESH")
    assert stat.S_IMODE(history.stat().st_mode) == 0o600

    remove_history(history)
    assert not history.exists()


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("a\tb\nc 猫", "a\tb\nc 猫"),
        ("\x1b[31mred\x1b[0m\x1b[2J", "red"),
        ("\x1b]52;c;aGk=\x07a\x1b]8;;http://x\x1b\\b", "ab"),
        ("a\rb\x08\x07\x9b2J\x1bc", "ab2Jc"),
        ("\ud83d", "\ufffd"),
    ],
)
def test_control_sequences_are_dropped(text, shown):
    assert printable(text) == shown


async def test_a_reply_that_is_no_longer_ours_prints_nothing(capfd):
    async def guard():
        raise Refused("Taken over.")

    terminal = TerminalAdapter("ann", None, None, nothing)
    async with terminal.reply(Address("terminal:dm:ann", 0), "key", resumed=False, guard=guard) as reply:
        with pytest.raises(Refused):
            await reply.finish("Hello")
    assert capfd.readouterr().out == ""


async def test_a_file_is_saved_in_private_and_overwrites_nothing(tmp_path, capfd):
    (tmp_path / "export.json").write_text("mine")
    await TerminalAdapter("ann", None, None, nothing).send_file(
        "terminal:ann", "export.json", b"{}", "Yours."
    )
    saved = tmp_path / "export-2.json"
    assert ((tmp_path / "export.json").read_text(), saved.read_text()) == ("mine", "{}")
    assert stat.S_IMODE(saved.stat().st_mode) == 0o600
    assert capfd.readouterr() == ("", f"Yours.\nSaved as {saved}\n")
