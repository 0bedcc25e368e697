"""What the archive reads over the Web API, with no socket."""

import asyncio
import math
import time

import pytest

from adapters.base import Place, PlatformError, Refused, Visibility
from adapters.slack.platform import SLACK
from tests.adapters.slack.harness import adapter_for, settled
from tests.exports import EMAIL, EMAIL_TEXT
from tests.servers.slack.model import WORKSPACE_URL

DAY = 24 * 60 * 60
THEN = 1_700_000_000


async def read(adapter, room, since=0, until=math.inf, *, paced=False):
    place = await adapter.place(room.thread_id)
    return [post async for post in adapter.history(place, since, until, paced=paced)]


def texts(posts):
    return [post.said.text for post in posts]


async def count(slack, room, person, times):
    return [await slack.past(room, person, str(n), at=THEN + n, mention=False) for n in times]


async def test_history_is_newest_first_lazy_and_resumable(adapter, slack, general, ann):
    slack.page_size = 2
    await count(slack, general, ann, [3, 0, 5, 1, 4, 2])
    newest = await anext(adapter.history(await adapter.place(general.thread_id), 0, math.inf, paced=False))
    assert (newest.said.text, slack.calls.count("history")) == ("5", 1)
    assert texts(await read(adapter, general, THEN + 1, newest.said.time)) == ["4", "3", "2", "1"]


async def test_a_deletion_between_two_pages_skips_no_other_message(adapter, slack, general, ann):
    slack.page_size = 2
    *_, newest = await count(slack, general, ann, range(4))
    posts = adapter.history(await adapter.place(general.thread_id), 0, math.inf, paced=False)
    assert (await anext(posts)).said.text == "3"
    await slack.delete(newest)
    assert texts([post async for post in posts]) == ["2", "1", "0"]


async def test_history_marks_own_edited_and_addressed_messages(adapter, slack, general, ann):
    await slack.say(general, ann, "hello")
    await slack.say(general, slack.me, "hi", mention=False)
    await slack.say(general, ann, "has joined", mention=False, subtype="channel_join")
    await slack.edit(await slack.say(general, ann, "lnch?", mention=False), "lunch?")
    posts = await read(adapter, general, paced=True)
    assert [(post.said.text, post.said.own, post.to_bot, post.edited) for post in posts] == [
        ("lunch?", False, False, True),
        ("hi", True, False, False),
        ("hello", False, True, False),
    ]
    assert posts[1].said.author.key == adapter.me == slack.me.key


async def test_replies_belong_to_their_thread_which_has_its_root(adapter, slack, general, ann):
    slack.page_size = 2
    [root] = await count(slack, general, ann, [0])
    thread = await slack.thread(root)
    await count(slack, thread, ann, [1, 2, 3])
    await slack.past(thread, ann, "4", at=THEN + 4, mention=False, subtype="thread_broadcast")
    assert texts(await read(adapter, general)) == ["0"]
    posts = await read(adapter, thread)
    assert [(post.said.text, post.said.opening) for post in posts] == [(n, n == "0") for n in "43210"]
    assert {post.place.thread_id for post in posts} == {thread.thread_id}
    assert texts(await read(adapter, thread, THEN + 1, THEN + 3)) == ["2", "1"]


async def test_a_dialogue_is_said_to_the_bot_until_someone_joins_it(adapter, slack, general, ann, bob):
    thread = await slack.thread(await slack.say(general, ann, "question"))
    for person, text in [(slack.me, "answer"), (ann, "and then?"), (bob, "it is wrong"), (ann, "thanks")]:
        await slack.say(thread, person, text, mention=False)
    assert texts(post for post in await read(adapter, thread) if post.to_bot) == ["and then?", "question"]


async def test_threads_are_those_with_recent_replies(adapter, slack, general, ann):
    now, threads = time.time(), {}
    for name, began, replied in [("old", 9, 0), ("quiet", 4, 3), ("active", 5, 0), ("headless", 2, 0)]:
        root = await slack.past(general, ann, name, at=now - began * DAY, mention=False)
        threads[name] = (await slack.past(general, ann, "re", at=now - replied * DAY, reply_to=root)).room
    await slack.delete(root)
    await slack.say(general, ann, "no replies")
    channel = await adapter.place(general.thread_id)
    found = [thread async for thread in adapter.threads(channel, now - DAY, paced=True)]
    assert found == [await adapter.place(threads[name].thread_id) for name in ("headless", "active")]
    assert texts(await read(adapter, threads["headless"])) == ["re"]
    assert SLACK.posts.thread_under(general.thread_id, root.id) == found[0].thread_id


async def test_a_missing_scope_or_invitation_is_named(adapter, slack, general, ann):
    thread = await slack.thread(await slack.say(general, ann, "hi"))
    await slack.hide_history(general)
    for room in (general, thread):
        with pytest.raises(Refused, match="add the channels:history scope"):
            await read(adapter, room)
    for private in (False, True):
        room = await slack.channel("closed", private=private)
        room.has_bot = False
        with pytest.raises(Refused, match="invite"):
            await adapter.place(room.thread_id)
        with pytest.raises(Refused, match="invite the bot"):
            await anext(adapter.history(Place(room.thread_id, Visibility.UNKNOWN), 0, THEN, paced=False))


async def test_only_a_paced_read_waits_for_the_budget(slack, general, ann, monkeypatch):
    monkeypatch.setattr("adapters.slack.workspace._BACKGROUND_READS_A_MINUTE", 2)
    slack.page_size = 1
    await count(slack, general, ann, range(3))
    adapter = adapter_for(slack)
    async with adapter.open():
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(read(adapter, general, paced=True), 1)
        assert slack.calls.count("history") == 2
        assert len(await read(adapter, general)) == 3


async def test_a_paced_read_waits_for_a_name(adapter, slack, general, ann):
    await count(slack, general, ann, [0])
    slack.retry_after = 1.2
    slack.fail("users.info", 429)
    assert [post.said.author.name for post in await read(adapter, general, paced=True)] == ["Ann"]


async def test_channels_are_those_that_the_bot_is_in(adapter, slack, general, ann):
    slack.page_size = 1
    secret, group, dm = await slack.channel("secret", private=True), slack.group_dm(), slack.dm(ann)
    (await slack.channel("elsewhere")).has_bot = False
    await slack.set_topic(general, "Q&A")
    assert await adapter.channels() == [
        Place(general.thread_id, Visibility.OPEN, "general", slack.space, topic="Q&A"),
        Place(secret.thread_id, Visibility.PRIVATE, "secret", slack.space),
    ]
    assert (await adapter.place(f"{group.thread_id}:{THEN}.000000")).group_dm
    assert (await adapter.place(dm.thread_id)).visibility is Visibility.DM
    slack.scopes.remove("groups:read")
    with pytest.raises(Refused, match="groups:read"):
        await adapter.channels()


async def test_roles_are_current_or_an_error(bot, slack, ann):
    eve = slack.person("Eve", roles=["staff"])
    assert [await bot.roles(person.key, slack.space) for person in (eve, ann)] == [eve.roles, ()]
    await slack.leave(eve)
    await settled(slack)
    slack.fail("usergroups.list", 503)
    with pytest.raises(PlatformError):
        await bot.roles(eve.key, slack.space)


async def test_a_free_workspace_has_no_roles(adapter, slack, ann):
    slack.fail("usergroups.list", {"error": "plan_upgrade_required"})
    assert await adapter.roles(ann.key, slack.space) == ()


async def test_links_go_both_ways_with_no_request(adapter, slack, general, ann):
    [root] = await count(slack, general, ann, [0])
    [reply] = await count(slack, await slack.thread(root), ann, [1])
    slack.calls.clear()
    base = f"{WORKSPACE_URL}archives/{general.id}"
    for post, url in [
        (root, f"{base}/p1700000000000000"),
        (reply, f"{base}/p1700000001000000?thread_ts=1700000000.000000&cid={general.id}"),
    ]:
        assert adapter.link(post.room.thread_id, post.id) == url
        assert adapter.linked(url) == (post.room.thread_id, post.id)
    assert adapter.link(reply.room.thread_id, root.id) == f"{base}/p1700000000000000"
    assert adapter.linked(base) == (general.thread_id, None)
    assert adapter.link(general.thread_id, "imported-7") is None
    assert adapter.link(f"slack:T0OTHER:{general.id}", root.id) is None
    for url in (base.replace("home", "other"), f"{base}/p12", f"{base}?thread_ts=a:b", "https://[", "words"):
        assert adapter.linked(url) is None
    assert not slack.calls


async def test_history_has_emails_and_old_comments_on_files(adapter, slack, general, ann):
    await slack.say(general, ann, "", mention=False, attachments=[{"is_share": True, "files": [EMAIL]}])
    await slack.say(general, ann, "", mention=False, subtype="file_comment", comment={"comment": "Too blue"})
    assert texts(await read(adapter, general)) == ["Too blue", f"Forwarded from someone:\n{EMAIL_TEXT}"]
