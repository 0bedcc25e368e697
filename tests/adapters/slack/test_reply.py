import pytest
from structlog.testing import capture_logs

from adapters.base import Address, Refused
from adapters.slack.workspace import Pacing
from tests.adapters.slack.harness import adapter_for, address_of, answer, owned, shown
from tests.servers.platform import until


@pytest.fixture(params=["channel", "thread"])
async def question(request, slack, general, ann):
    post = await slack.say(general, ann, "hi")
    return post if request.param == "channel" else await slack.say(general, ann, "hi", reply_to=post)


async def test_an_answer_grows_under_a_reaction_and_splits_when_long(adapter, slack, question):
    text = "word " * 800 + "x"
    async with adapter.reply(address_of(question), "key", resumed=False, guard=owned) as reply:
        reply.begin()
        reply.update("word")
        await until(lambda: question.reactions and shown(slack, question.room) == ["word"])
        ids = await reply.finish(text)
    await until(lambda: not question.reactions)
    parts = slack.answers(question.room)
    assert tuple(part.id for part in parts) == ids
    assert [len(part.text) <= 4000 for part in parts] == [True, True]
    assert " ".join(part.text for part in parts) == text


async def test_no_version_of_an_answer_pings_or_unfurls(adapter, slack, question, bob):
    text = (
        f"Hey <!channel> @here <@{bob.id}> `<!everyone>` https://example.com/?q=secret [x](https://a.example)"
    )
    for end in [*range(4, len(text), 3), None]:
        await answer(adapter, address_of(question), text[:end], resumed=True)
    [post] = slack.answers(question.room)
    assert len(post.versions) > 20
    assert (post.pinged, post.unfurled) == (set(), False)


async def test_a_reminder_pings_its_owner_alone(adapter, slack, general, ann, bob):
    await answer(adapter, Address(general.thread_id, 0, ping=ann.key), f"Call <@{bob.id}>. " + "x" * 5000)
    posts = slack.answers(general)
    assert [post.pinged for post in posts] == [{ann.id}, set()]
    assert max(len(post.text) for post in posts) <= 4000


@pytest.mark.parametrize("fault", [429, 500, "drop", "drop after"])
async def test_a_failed_send_leaves_one_answer(adapter, slack, question, fault):
    slack.fail("post", fault)
    with capture_logs() as lines:
        await answer(adapter, address_of(question), "once")
    assert shown(slack, question.room) == ["once"]
    limits = [line["platform"] for line in lines if line["event"] == "rate_limited"]
    assert limits == (["slack"] if fault == 429 else [])


async def test_another_process_takes_over_only_its_own_parts(adapter, slack, question):
    slack.page_size = 2
    await answer(adapter, address_of(question), "word " * 2000)
    await answer(adapter, address_of(question), "unrelated", key="other")
    first = slack.answers(question.room)[0]
    question.reactions.add("eyes")

    worker = adapter_for(slack, SLACK_APP_TOKEN=None)
    async with worker.open():
        assert await answer(worker, address_of(question), "short", resumed=True) == (first.id,)
        await until(lambda: not question.reactions)
    assert shown(slack, question.room) == ["short", "unrelated"]


async def test_ownership_is_checked_again_after_waiting_out_a_limit(adapter, slack, question):
    async def lost_while_waiting():
        if "post" in slack.calls:
            raise LookupError

    slack.fail("post", 429)
    async with adapter.reply(address_of(question), "key", resumed=False, guard=lost_while_waiting) as reply:
        with pytest.raises(LookupError):
            await reply.finish("too late")
    assert shown(slack, question.room) == []


@pytest.mark.parametrize("loss", ["mute_bot", "delete_channel"])
async def test_a_lost_channel_is_refused_without_a_retry(adapter, slack, general, question, loss):
    await getattr(slack, loss)(general)
    with pytest.raises(Refused):
        await answer(adapter, address_of(question), "hello")
    assert slack.calls.count("post") == 1


async def test_an_answer_does_not_depend_on_its_reaction(adapter, slack, question):
    slack.scopes.remove("reactions:write")
    async with adapter.reply(address_of(question), "key", resumed=False, guard=owned) as reply:
        reply.begin()
        await until(lambda: "alive" in slack.calls)
        await reply.finish("hello")
    assert shown(slack, question.room) == ["hello"]


def test_streams_share_the_allowance_and_pause_when_it_is_spent():
    pacing = Pacing()
    assert pacing.pace == 2
    pacing.streams.update(range(10))
    assert pacing.pace == 20
    for _ in range(30):
        pacing.count_edit()
    assert pacing.pace > 60
