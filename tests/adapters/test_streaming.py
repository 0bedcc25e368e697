import asyncio
from collections import Counter, defaultdict
from contextlib import asynccontextmanager

import pytest

from adapters import streaming
from adapters.base import Refused, Unavailable
from adapters.markdown import split
from adapters.streaming import StreamedReply

FOREVER = 3600
TWO_PARTS = "The first part of this answer.\n\nThe second part of it."


class Lost(Exception):
    pass


class Channel:
    """An outlet whose calls can be held, or made to fail before or after they take effect."""

    def __init__(self):
        self.pace = 0.001
        self.posts = {}
        self.calls = Counter()
        self.fail_before = defaultdict(list)
        self.fail_after = defaultdict(list)
        self.held = {}
        self.reacting = False
        self.owned = True

    @property
    def shown(self):
        return list(self.posts.values())

    def reply(self, resumed=False):
        return StreamedReply(self, resumed=resumed, guard=self.guard)

    def hold(self, call):
        self.held[call] = asyncio.Event()
        return self.held[call].set

    async def guard(self):
        self.calls["guard"] += 1
        if not self.owned:
            raise Lost

    @asynccontextmanager
    async def call(self, name):
        self.calls[name] += 1
        if self.fail_before[name]:
            raise self.fail_before[name].pop()
        yield
        if name in self.held:
            await self.held[name].wait()
        if self.fail_after[name]:
            raise self.fail_after[name].pop()

    def render(self, markdown):
        return split(markdown, 40)

    @asynccontextmanager
    async def alive(self):
        async with self.call("react"):
            self.reacting = True
        yield
        await asyncio.sleep(0)
        self.reacting = False

    async def find(self):
        async with self.call("find"):
            return list(self.posts)

    async def post(self, number, part):
        async with self.call("post"):
            post_id = f"post{self.calls['post']}"
            self.posts[post_id] = part
        return post_id

    async def edit(self, post_id, part):
        async with self.call("edit"):
            if post_id not in self.posts:
                raise Refused("Unknown message.")
            self.posts[post_id] = part

    async def delete(self, post_id):
        async with self.call("delete"):
            self.posts.pop(post_id, None)


async def until(condition):
    async with asyncio.timeout(10):
        while not condition():
            await asyncio.sleep(0.001)


async def idle():
    """Give a draft that must not be sent every chance to be."""
    for _ in range(10):
        await asyncio.sleep(0.002)


@pytest.fixture
async def channel(monkeypatch):
    monkeypatch.setattr(streaming, "HOLD", 0)
    monkeypatch.setattr(streaming, "BACKOFF", (0,) * len(streaming.BACKOFF))
    yield Channel()
    assert asyncio.all_tasks() == {asyncio.current_task()}


async def draft(channel, reply, text):
    reply.update(text)
    await until(lambda: channel.shown == channel.render(text))


async def test_an_answer_finished_within_the_hold_is_one_send(channel, monkeypatch):
    monkeypatch.setattr(streaming, "HOLD", FOREVER)
    async with channel.reply() as reply:
        reply.update("Hel")
        await idle()
        assert await reply.finish("Hello") == ("post1",)
    assert channel.shown == ["Hello"]
    assert channel.calls == {"guard": 1, "post": 1}


async def test_an_answer_grows_by_edits_and_settled_parts_are_left_alone(channel):
    async with channel.reply() as reply:
        await draft(channel, reply, "The first")
        await draft(channel, reply, TWO_PARTS)
        assert await reply.finish(TWO_PARTS + " Bye.") == ("post1", "post2")
    assert channel.shown == ["The first part of this answer.", "The second part of it. Bye."]
    assert channel.calls == {"guard": 4, "post": 2, "edit": 2}


async def test_drafts_are_paced_and_the_final_text_is_not(channel):
    channel.pace = FOREVER
    async with channel.reply() as reply:
        await draft(channel, reply, "One")
        reply.update("One two")
        await idle()
        assert channel.shown == ["One"]
        await reply.finish("One two three")
    assert channel.shown == ["One two three"]


async def test_a_send_in_flight_is_neither_overtaken_nor_cancelled(channel):
    release = channel.hold("post")
    async with channel.reply() as reply:
        await draft(channel, reply, "One")
        reply.update("One two")
        finishing = asyncio.create_task(reply.finish("One two three"))
        await idle()
        assert channel.calls == {"guard": 1, "post": 1}
        release()
        assert await finishing == ("post1",)
    assert channel.shown == ["One two three"]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("", "*Reading a\\*b*"),
        ("So:\n", "So:\n\n*Reading a\\*b*"),
        ("```\nls", "```\nls\n```\n\n*Reading a\\*b*"),
    ],
)
async def test_the_status_shows_in_italics_under_the_text(channel, text, shown):
    async with channel.reply() as reply:
        reply.update(text)
        reply.status("Reading\na*b")
        await until(lambda: channel.shown == [shown])
        await reply.finish("Done")
    assert channel.shown == ["Done"]


async def test_a_status_line_does_not_hold_up_the_first_words(channel):
    channel.pace = FOREVER
    async with channel.reply() as reply:
        reply.status("Searching")
        await until(lambda: channel.shown)
        reply.status(None)
        await draft(channel, reply, "Found it")
    assert channel.calls["edit"] == 1


@pytest.mark.parametrize(("text", "ids"), [("Short", ("post1",)), ("", ())])
async def test_surplus_parts_are_deleted(channel, text, ids):
    async with channel.reply() as reply:
        await draft(channel, reply, TWO_PARTS)
        assert await reply.finish(text) == ids
    assert channel.shown == channel.render(text)


async def test_a_resumed_reply_takes_over_what_was_posted(channel):
    channel.posts = {"old1": "Half an", "old2": "answer"}
    async with channel.reply(resumed=True) as reply:
        assert await reply.finish("Afresh") == ("old1",)
    assert channel.shown == ["Afresh"]


@pytest.mark.parametrize("landed", [True, False])
@pytest.mark.parametrize("drafted", [True, False])
async def test_a_dropped_post_shows_once(channel, landed, drafted):
    (channel.fail_after if landed else channel.fail_before)["post"] = [Unavailable()]
    async with channel.reply() as reply:
        if drafted:
            await draft(channel, reply, "The first")
        assert await reply.finish(TWO_PARTS) == tuple(channel.posts)
    assert channel.shown == channel.render(TWO_PARTS)


async def test_an_edit_that_failed_but_landed_is_put_right(channel):
    async with channel.reply() as reply:
        await draft(channel, reply, "One")
        channel.pace = FOREVER
        channel.fail_after["edit"] = [Unavailable()]
        await draft(channel, reply, "One two")
        await reply.finish("One")
    assert channel.shown == ["One"]


@pytest.mark.parametrize(("error", "tries"), [(Unavailable, 6), (Refused, 1)])
async def test_tries_at_the_final_text_are_bounded(channel, error, tries):
    channel.fail_before["post"] = [error()] * 20
    async with channel.reply() as reply:
        with pytest.raises(error):
            await reply.finish("Hello")
    assert channel.calls["post"] == tries


async def test_a_refusal_ends_the_drafts_but_not_the_answer(channel):
    channel.fail_before["post"] = [Refused()]
    async with channel.reply() as reply:
        reply.update("One")
        await until(lambda: channel.calls["post"])
        reply.update("One two")
        await idle()
        assert channel.shown == []
        await reply.finish("One two three")
    assert channel.shown == ["One two three"]


async def test_the_answer_is_posted_again_in_order_if_someone_deleted_a_part(channel):
    async with channel.reply() as reply:
        await draft(channel, reply, TWO_PARTS)
        del channel.posts["post1"]
        assert await reply.finish(TWO_PARTS.upper()) == ("post3", "post4")
    assert channel.shown == channel.render(TWO_PARTS.upper())


async def test_a_draft_that_can_be_neither_edited_nor_deleted_does_not_block_the_answer(channel):
    async with channel.reply() as reply:
        await draft(channel, reply, "One")
        channel.fail_before.update(edit=[Refused()], delete=[Refused()], post=[Unavailable()])
        assert await reply.finish("One two") == ("post3",)
    assert channel.shown == ["One", "One two"]


@pytest.mark.parametrize("final", ["One", "One two", TWO_PARTS, ""])
async def test_a_reply_that_is_no_longer_ours_sends_nothing(channel, final):
    async with channel.reply() as reply:
        await draft(channel, reply, "One")
        channel.owned = False
        reply.update("One two")
        await until(lambda: channel.calls["guard"] == 2)
        with pytest.raises(Lost):
            await reply.finish(final)
    assert channel.shown == ["One"]


async def test_a_slow_sign_of_life_does_not_delay_the_answer_and_is_removed(channel):
    release = channel.hold("react")
    async with channel.reply() as reply:
        reply.begin()
        await until(lambda: channel.reacting)
        await reply.finish("Hello")
        assert channel.shown == ["Hello"]
        asyncio.get_running_loop().call_soon(release)
    assert not channel.reacting


async def test_a_failed_sign_of_life_is_harmless(channel):
    channel.fail_before["react"] = [Refused()]
    async with channel.reply() as reply:
        reply.begin()
        await until(lambda: channel.calls["react"])
        assert await reply.finish("Hello") == ("post1",)


@pytest.mark.parametrize("stuck", [True, False])
async def test_cancelling_leaves_no_task_and_no_sign_of_life(channel, monkeypatch, stuck):
    if stuck:
        monkeypatch.setattr(streaming, "GRACE", 0.01)
        channel.hold("post")

    async def answer():
        async with channel.reply() as reply:
            reply.begin()
            reply.update("One")
            await asyncio.sleep(FOREVER)

    turn = asyncio.create_task(answer())
    await until(lambda: channel.shown and channel.reacting)
    turn.cancel()
    with pytest.raises(asyncio.CancelledError):
        await turn
    assert not channel.reacting
    assert asyncio.all_tasks() == {asyncio.current_task()}
