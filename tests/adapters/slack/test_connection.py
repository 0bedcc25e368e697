import pytest
from structlog.testing import capture_logs
from yarl import URL

from adapters.base import Presence, Refused, Unavailable
from adapters.slack.api import proxy_for
from tests.adapters.slack.harness import Recorder, adapter_for, heard, listening, settled
from tests.servers.platform import until
from tests.servers.slack import SlackServer


@pytest.mark.parametrize("variable", ["SLACK_BOT_TOKEN", "SLACK_APP_TOKEN"])
@pytest.mark.parametrize("token", ["xoxb-wrong", "two\nlines", "xapp-…"])
async def test_a_wrong_token_is_named_but_not_shown(slack, variable, token):
    with pytest.raises(Refused, match=variable) as refusal:
        async with adapter_for(slack, **{variable: token}).open():
            pass
    assert token not in str(refusal.value)


async def test_a_process_without_an_app_token_opens_but_cannot_listen(slack, sink):
    worker = adapter_for(slack, SLACK_APP_TOKEN=None)
    async with worker.open():
        with pytest.raises(Refused, match="SLACK_APP_TOKEN is not set"):
            await worker.listen(sink)


async def test_a_token_revoked_later_ends_listening(adapter, slack, sink):
    with pytest.raises(Refused, match="SLACK_APP_TOKEN"):  # noqa: PT012
        async with listening(adapter, sink) as task:
            slack.env["SLACK_APP_TOKEN"] = "xapp-new"
            await slack.drop_sockets()
            await task
    assert not adapter.ready


async def test_a_removed_app_does_not_claim_to_be_back(adapter, slack, sink):
    await slack.remove_bot()
    with pytest.raises(Refused, match="SLACK_BOT_TOKEN"):
        await adapter.listen(sink)
    assert not sink.log


async def test_listening_can_start_again_after_an_outage(adapter, slack, sink):
    slack.fail("auth.test", 503)
    with pytest.raises(Unavailable):
        await adapter.listen(sink)
    async with listening(adapter, sink):
        assert sink.log == [Presence(slack.space, present=True), "slack"]
    await until(lambda: not slack.connections)


@pytest.mark.parametrize("fault", [None, 429, 500, "drop"])
async def test_a_cut_socket_is_replaced_and_announced(bot, slack, sink, ann, fault):
    slack.fail("apps.connections.open", fault)
    await slack.drop_sockets()
    await until(lambda: slack.connections)
    await slack.say(slack.dm(ann), ann, "back?")
    message = await heard(slack, sink)
    assert sink.log[1:] == ["slack", "slack", message]


async def test_slack_may_ask_for_a_new_connection(bot, slack, sink, ann):
    slack.sockets.ack_timeout = 0.2
    await slack.sockets.ask_to_reconnect()
    await until(lambda: slack.connections)
    await slack.say(slack.dm(ann), ann, "back?")
    assert (await heard(slack, sink)).text == "back?"
    assert sink.log[1:3] == ["slack", "slack"]


async def test_an_event_is_acknowledged_only_once_the_sink_has_it(bot, slack, sink, general, ann):
    sink.gate.clear()
    await slack.say(slack.dm(ann), ann, "hi")
    await until(lambda: sink.waiting)
    later = await slack.emit({"type": "something_new"})
    await until(lambda: later.acknowledged)
    assert len(slack.unacknowledged) == 1
    sink.gate.set()
    assert (await heard(slack, sink)).text == "hi"


async def test_an_event_that_the_sink_fails_to_take_comes_again(bot, slack, sink, ann):
    slack.sockets.ack_timeout, sink.failures = 0.1, 1
    await slack.say(slack.dm(ann), ann, "hi")
    assert (await heard(slack, sink)).text == "hi"


async def test_an_event_in_hand_at_shutdown_goes_to_the_next_process(adapter, slack, sink, ann):
    slack.sockets.ack_timeout = 0.1
    async with listening(adapter, sink):
        sink.gate.clear()
        await slack.say(slack.dm(ann), ann, "hi")
        await until(lambda: sink.waiting)
    sink.gate.set()
    async with listening(adapter, successor := Recorder()):
        assert (await heard(slack, successor)).text == "hi"
    assert not sink.messages


async def test_a_look_up_that_hangs_neither_loses_nor_reorders_messages(bot, slack, sink, general, ann, bob):
    slack.mention_events = ("message",)
    await slack.say(general, bob, "zero")
    await settled(slack)
    slack.fail("users.info", "hang")
    await slack.say(general, ann, "one")
    await slack.say(general, bob, "two")
    await settled(slack)
    assert sink.texts == ["zero", "one", "two"]
    assert sink.messages[1].author.name == ann.id


async def test_start_up_names_missing_scopes_and_stray_connections(bot, slack, sink, ann):
    slack.scopes.remove("files:read")
    second, other_sink = adapter_for(slack), Recorder()
    with capture_logs() as lines:
        async with second.open(), listening(second, other_sink):
            for text in "abcd":
                await slack.say(slack.dm(ann), ann, text)
            await settled(slack)
    warnings = {line["event"]: line for line in lines if line["log_level"] == "warning"}
    assert warnings["missing_scopes"]["scopes"] == ("files:read",)
    assert warnings["stray_connections"]["others"] == 1
    assert len(sink.texts) == len(other_sink.texts) == 2


async def test_proxy_and_oauth_variables_change_nothing(slack, sink, ann, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    async with SlackServer() as no_proxy_at_all:
        for name in ("HTTP_PROXY", "HTTPS_PROXY", "SLACK_CLIENT_ID", "SLACK_CLIENT_SECRET"):
            monkeypatch.setenv(name, no_proxy_at_all.url)
        adapter = adapter_for(slack)
        async with adapter.open(), listening(adapter, sink):
            await slack.say(slack.dm(ann), ann, "hi")
            assert (await heard(slack, sink)).author.name == "Ann"
    assert not no_proxy_at_all.calls


def test_a_proxy_is_used_unless_the_host_is_exempt(monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", "http://proxy.example:3128")
    monkeypatch.setenv("NO_PROXY", "inside.example")
    assert proxy_for(URL("wss://outside.example")) == "http://proxy.example:3128"
    assert proxy_for(URL("https://inside.example")) is None
