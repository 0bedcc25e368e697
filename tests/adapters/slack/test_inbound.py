import pytest

from adapters.base import Address, Author, Changed, Incoming, Manners, Place, Presence, Visibility
from tests.adapters.slack.harness import address_of, answer, heard, settled
from tests.servers.platform import File

pytestmark = pytest.mark.usefixtures("bot")

EVENT_ORDERS = [("message", "app_mention"), ("app_mention", "message"), ("app_mention",), ("message",)]


@pytest.mark.parametrize("events", EVENT_ORDERS)
async def test_a_mention_is_one_message_whichever_events_bring_it(slack, sink, general, ann, events):
    slack.mention_events = events
    post = await slack.say(general, ann, "hello")
    await slack.redeliver(post)
    await settled(slack)

    place = Place(general.thread_id, Visibility.OPEN, "general", slack.space)
    address = Address(general.thread_id, post.time, post.id)
    expected = Incoming(post.id, place, Author(ann.key, "Ann"), "hello", post.time, address)
    assert {event for event in sink.log if isinstance(event, Incoming)} == {expected}


@pytest.mark.parametrize("events", EVENT_ORDERS)
async def test_each_kind_of_place_has_its_visibility(slack, sink, general, ann, events):
    slack.mention_events = events
    expected = {
        general: Visibility.OPEN,
        await slack.channel("secret", private=True): Visibility.PRIVATE,
        slack.group_dm(): Visibility.PRIVATE,
        slack.shared_channel("partners"): Visibility.SHARED,
        slack.dm(ann): Visibility.DM,
    }
    for room, visibility in expected.items():
        await slack.say(room, ann, "hi")
        place = (await heard(slack, sink)).place
        assert (place.thread_id, place.visibility) == (room.thread_id, visibility)


@pytest.mark.parametrize("events", EVENT_ORDERS)
async def test_a_channel_made_private_counts_at_once(bot, slack, sink, general, ann, events):
    slack.mention_events = events
    await slack.say(general, ann, "before")
    await settled(slack)
    assert await bot.visibility(general.thread_id) is Visibility.OPEN

    await slack.make_private(general)
    await slack.say(general, ann, "after")
    assert (await heard(slack, sink)).place.visibility is Visibility.PRIVATE
    assert await bot.visibility(general.thread_id) is Visibility.PRIVATE


async def test_a_channel_that_slack_will_not_describe_is_not_open(bot, slack, sink, general, ann):
    slack.mention_events, slack.retry_after = ("app_mention",), 60
    slack.fail("conversations.info", 429, times=3)
    await slack.say(general, ann, "hi")
    assert (await heard(slack, sink)).place.visibility is Visibility.UNKNOWN
    assert await bot.visibility(general.thread_id) is Visibility.UNKNOWN


async def test_what_is_not_for_the_bot_is_acknowledged_and_dropped(slack, sink, general, ann):
    await slack.say(general, ann, "<!everyone> lunch?", mention=False)
    await slack.say(general, ann, "!help", mention=False)
    await slack.say(general, slack.person("Other", bot=True), "hello, fellow bot")
    await slack.say(general, ann, "has joined", subtype="channel_join")
    await slack.emit({"type": "something_new"})
    await slack.emit({"type": "app_uninstalled"}, team="T0ELSEWHERE")
    await settled(slack)
    assert sink.log == [Presence(slack.space, present=True), "slack"]


async def test_commands_and_empty_mentions_arrive_bare(slack, sink, general, ann):
    root = await slack.say(general, ann, "!Forget ", mention=False)
    await slack.say(await slack.thread(root), ann, "!forget")
    await slack.say(general, ann, f"{slack.mention(slack.me)}: !status", mention=False)
    await slack.say(general, ann, "")
    await settled(slack)
    assert sink.texts == ["!Forget", "!forget", "!status", ""]


@pytest.mark.parametrize(("respond", "texts"), [("always", ["called", "plain"]), ("never", [])])
async def test_the_place_decides_when_to_respond(slack, sink, general, ann, bob, respond, texts):
    sink.behaviour = Manners(respond=respond)
    await slack.say(general, ann, "called")
    await slack.say(general, ann, "plain", mention=False)
    await slack.say(general, ann, f"{slack.mention(bob)} you?", mention=False)
    await settled(slack)
    assert sink.texts == texts


async def test_markup_is_resolved(slack, sink, general, ann, bob):
    links = "<https://example.com/?a=1&amp;b=2|docs> <http://example.org|example.org>"
    await slack.say(
        general, ann, f"ask {slack.mention(bob)} in <#{general.id}|> <!here>: a < b && c, {links}"
    )
    assert (await heard(slack, sink)).text == (
        "ask @Bob in #general @here: a < b && c, docs (https://example.com/?a=1&b=2) example.org"
    )


async def test_a_forwarded_message_brings_its_text_and_files(slack, sink, general, ann, bob):
    original = await slack.say(general, bob, "the plan", mention=False, files=[File("plan.txt", b"1. win")])
    await slack.forward(original, slack.dm(ann), ann)
    message = await heard(slack, sink)
    assert message.text == "Forwarded from Bob:\nthe plan"
    assert [(file.name, file.size) for file in message.attachments] == [("plan.txt", 6)]


async def test_only_the_workspaces_own_admins_are_admins(slack, sink):
    room = slack.shared_channel("partners")
    await slack.say(room, slack.person("Ours", admin=True), "hi")
    await slack.say(room, slack.person("Theirs", admin=True, outsider=True), "hi")
    await settled(slack)
    assert [message.author.admin for message in sink.messages] == [True, False]


async def test_people_are_looked_up_once_until_they_change(slack, sink, general):
    eve = slack.person("Eve", admin=True, roles=["staff"])
    await slack.say(general, eve, "one")
    await slack.say(general, eve, "two")
    assert (await heard(slack, sink)).author == Author(eve.key, "Eve", eve.roles, admin=True)
    assert (slack.calls.count("users.info"), slack.calls.count("usergroups.list")) == (1, 1)

    eve.name, eve.admin, eve.roles = "이브 🌱", False, ()
    await slack.say(general, eve, "three")
    assert (await heard(slack, sink)).author == Author(eve.key, "이브 🌱")


async def test_an_edit_is_a_change_and_never_a_question(slack, sink, general, ann):
    post = await slack.say(general, ann, "helo", mention=False)
    await slack.edit(post, f"{slack.mention(slack.me)} hello & bye")
    await slack.delete(post)
    await settled(slack)
    assert sink.changes == [Changed(general.thread_id, (post.id,), text) for text in ("hello & bye", None)]
    assert not sink.messages


async def test_unfurls_reply_counts_and_own_edits_change_nothing(bot, slack, sink, general, ann):
    post = await slack.say(general, ann, "see https://example.com")
    await slack.unfurl(post)
    await slack.say(general, ann, "more", mention=False, reply_to=post)
    await answer(bot, address_of(post), "draft")
    await answer(bot, address_of(post), "final", resumed=True)
    await settled(slack)
    assert slack.answers(general)[0].versions == ["draft", "final"]
    assert (sink.changes, len(sink.messages)) == ([], 1)


async def test_deleting_an_answer_or_a_threads_root_is_reported(bot, slack, sink, general, ann):
    root = await slack.say(general, ann, "hi")
    reply = await slack.say(general, ann, "more", reply_to=root)
    await answer(bot, address_of(reply), "hello")
    [own] = slack.answers(reply.room)
    await slack.delete(own)
    await slack.delete(root)
    await settled(slack)
    assert sink.changes == [Changed(general.thread_id, (post.id,), None) for post in (own, root)]


async def test_removals_are_reported(slack, sink, general):
    secret = await slack.channel("secret", private=True)
    await slack.emit({"type": "tokens_revoked", "tokens": {"oauth": ["U0SOMEONE"]}})
    await slack.delete_channel(general)
    await slack.delete_channel(secret)
    await settled(slack)
    await slack.remove_bot()
    await settled(slack)
    gone = [event.where for event in sink.presence if not event.present]
    assert gone == [general.thread_id, secret.thread_id, slack.space, slack.space]
