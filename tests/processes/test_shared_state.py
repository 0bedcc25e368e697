"""What one process learns or is told holds in the others."""

import time

from tests.processes.cluster import INTAKE, RUN, WORKER, shown
from tests.servers.mcp_server import Notes
from tests.servers.model import Call, Say
from tests.servers.platform import until
from tests.stage import Stage


async def test_the_rate_limit_counts_what_every_process_takes_in(cluster, discord, slack):
    cluster.configure(limits={"messages_per_minute": 3})
    await cluster.launch(RUN, RUN)
    for platform in (discord, slack):  # one sends both processes every message, the other deals them out
        ann, rooms = platform.person("Ann"), [await platform.channel(f"room-{n}") for n in range(6)]
        for post in [await platform.say(room, ann, "Hello") for room in rooms]:
            await cluster.heard(post)
        await cluster.settle()
        replies = sorted(text.partition(".")[0] for room in rooms for text in shown(platform, room))
        assert replies == [*["Re: Hello"] * 3, "You are over the limit of 3 messages a minute"]


async def test_a_budget_spent_in_one_worker_is_spent_in_the_next(cluster, slack, model):
    room, ann, bob = await slack.channel("general"), slack.person("Ann"), slack.person("Bob")
    cluster.configure(limits={"daily_tokens_per_person": 50_000})
    _, worker = await cluster.launch(INTAKE, WORKER)
    model.will(Say("That was costly.", prompt_tokens=60_000))
    await cluster.ask(room, ann, "Think hard")

    await worker.stop()
    await cluster.launch(WORKER)
    assert "daily budget" in await cluster.ask(room, ann, "Once more")
    assert await cluster.ask(room, bob, "And me?") == "Re: And me?"


async def test_reminders_fire_once_though_every_process_looks_for_them(cluster, discord, model):
    room, ann = await discord.channel("general"), discord.person("Ann")
    await cluster.launch(INTAKE, WORKER, WORKER)
    chores = [f"chore {number}" for number in range(5)]
    for chore in chores:
        model.will(Call("set_reminder", {"text": chore, "when": "2099-01-01T09:00"}), "It is set.")
        await cluster.ask(room, ann, "Remind me")

    cluster.set_time("reminder due", time.time())
    await until(lambda: not cluster.reminders())
    await cluster.settle()
    fired = [text.splitlines()[0].partition("Reminder: ")[2] for text in shown(discord, room)[len(chores) :]]
    assert sorted(fired) == chores


async def test_one_worker_asks_for_approval_and_another_runs_the_tool_once(cluster, slack, model, tmp_path):
    room, ann, notes = await slack.channel("general"), slack.person("Ann"), Notes(tmp_path)
    async with notes.over_http() as entry:
        cluster.configure(tools={"mcp_servers": {"notes": entry}})
        _, worker = await cluster.launch(INTAKE, WORKER)
        model.will(Call("notes__write_note", {"text": "Buy tea"}))
        assert "May I run" in await cluster.ask(room, ann, "Note that down")
        assert notes.written == []

        await worker.stop()
        await cluster.launch(WORKER)
        model.will("It is noted.")
        assert await cluster.ask(room, ann, "!approve") == "It is noted."
        assert "No request is waiting" in await cluster.ask(room, ann, "!approve")
    assert notes.written == ["Buy tea"]


async def test_stop_and_forget_reach_a_turn_that_runs_in_another_process(cluster, model):
    await cluster.launch(INTAKE, WORKER, WORKER)
    for platform in cluster.platforms:
        room, ann = await platform.channel("general"), platform.person("Ann")
        await cluster.ask(room, ann, "I keep axolotls")

        await cluster.begin_answer(platform, room, ann, "Once upon a time")
        assert "Stopped" in await cluster.ask(room, ann, "!stop")
        assert shown(platform, room)[1].split() == ["Once", "[…]"]
        await until(lambda: not model.at_once)

        await cluster.begin_answer(platform, room, ann, "Quokkas are next")
        await cluster.heard(await platform.say(room, ann, "What about wombats?"))
        assert b"axolotls" in cluster.stored()
        assert "cancelled 2 unanswered messages" in await cluster.ask(room, ann, "!forget")
        assert "Quokkas" not in " ".join(shown(platform, room))
        stored = cluster.stored()
        assert not [word for word in (b"axolotl", b"quokka", b"wombat") if word in stored]


async def test_a_slack_channel_that_never_falls_quiet_is_answered(tmp_path, model, slack, postgres_url):
    """On PostgreSQL each Slack message opens a gap, since another process may have lost the one before."""
    stage, room, ann = (
        Stage(tmp_path, model, [slack], postgres_url),
        await slack.channel("busy"),
        slack.person("Ann"),
    )
    try:
        await stage.start(conversation={"context_messages": 0})
        await stage.ask(room, ann, "First")
        stage.sql(  # as if a new message came during every read of the gap
            "CREATE FUNCTION keep_gap() RETURNS trigger LANGUAGE plpgsql AS "
            "'BEGIN NEW.gap_id = coalesce(NEW.gap_id, OLD.gap_id); RETURN NEW; END'"
        )
        stage.sql("CREATE TRIGGER busy BEFORE UPDATE ON threads FOR EACH ROW EXECUTE FUNCTION keep_gap()")
        assert await stage.ask(room, ann, "Second") == "Re: Second"
    finally:
        await stage.close()
