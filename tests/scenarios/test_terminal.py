"""`threadkeep chat` with piped input, and tracing."""

import pytest
from aiohttp import web

from tests.servers.model import Fail


async def chat(desk, *lines, flags=()):
    status, out, err = await desk.command("chat", *flags, stdin="\n".join(lines))
    assert status == 0, err
    return out.splitlines()


@pytest.mark.slow
async def test_a_channel_lasts_and_is_shared_and_a_dm_is_apart(desk, model):
    as_hannah, as_bob = ("--as", "Hannah", "--channel", "general"), ("--as", "Bob", "--channel", "general")
    assert await chat(desk, "I keep bees", "", "I brew cider", flags=as_hannah) == [
        "Re: I keep bees",
        "Re: I brew cider",
    ]

    [status, *_] = await chat(desk, "!status", "What does Hannah keep?", flags=("--as", "Bob"))
    assert "terminal:dm:Bob" in status
    assert "bees" not in model.requests[-1].text

    undone, _, forgotten, _ = await chat(desk, "!undo", "Well?", "!forget", "And now?", flags=as_bob)
    assert "taken back" in undone  # everyone at a terminal is an admin
    assert "forgotten" in forgotten
    before, after = model.requests[-2:]
    assert "Hannah (id" in before.text
    assert "bees" in before.text
    assert "cider" not in before.text
    assert "bees" not in after.text


@pytest.mark.slow
async def test_a_pipe_gets_one_answer_a_line_whatever_goes_wrong(desk, model):
    desk.configure(model={"retries": 0}, limits={"messages_per_minute": None, "queue_per_thread": 2})
    model.will(Fail(500))
    lines = [b"Hello", b"a\0b \xff", *(b"%d" % number for number in range(25))]
    status, out, err = await desk.command("chat", stdin=b"\r\n".join(lines))
    failure, mended, *rest = out.splitlines()
    assert status == 0
    assert "HTTP 500" in failure
    assert mended == "Re: ab \N{REPLACEMENT CHARACTER}"
    assert rest == [f"Re: {number}" for number in range(25)]
    assert "Traceback" not in err


async def test_a_name_that_would_pass_for_another_place_is_refused(desk):
    status, out, err = await desk.command("chat", "--channel", "dm:Hannah", stdin="Hello")
    assert (status, out) == (2, "")
    assert "--channel" in err


@pytest.fixture
async def traces(desk):
    """The bodies that a loopback LangSmith receives."""
    bodies = []

    async def receive(request):
        bodies.append(await request.read())
        return web.json_response({})

    application = web.Application()
    application.router.add_route("*", "/{path:.*}", receive)
    runner = web.AppRunner(application)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    address = f"http://127.0.0.1:{runner.addresses[0][1]}"
    (desk.folder / ".env").write_text(f"LANGSMITH_ENDPOINT={address}\nLANGSMITH_API_KEY=loopback\n")
    yield bodies
    await runner.cleanup()


@pytest.mark.slow
@pytest.mark.fresh_interpreter  # the last traces are sent as the interpreter ends
async def test_langsmith_gets_nothing_until_tracing_is_turned_on(desk, traces):
    assert await chat(desk, "Hello") == ["Re: Hello"]
    assert traces == []

    desk.env |= {"LANGSMITH_TRACING": "true", "OPENAI_API_KEY": "sk-hunter2"}
    assert await chat(desk, "I keep bees") == ["Re: I keep bees"]
    assert b"Re: I keep bees" in b"".join(traces)
    assert b"hunter2" not in b"".join(traces)
