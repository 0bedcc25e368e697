import pytest

from adapters.base import Visibility
from tests.adapters.slack.harness import answer, heard, settled, shown

pytestmark = pytest.mark.usefixtures("bot")


async def test_slash_commands_arrive_as_text_commands(slack, sink, general, ann):
    for text in ["Forget me", "", "!help", "remember 1 < 2"]:
        await slack.slash(general, ann, text)
    await settled(slack)
    assert [(message.text, message.address.public) for message in sink.messages] == [
        ("!Forget me", True),
        ("!help", False),
        ("!help", False),
        ("!remember 1 < 2", False),
    ]
    place = sink.messages[0].place
    assert (place.thread_id, place.visibility) == (general.thread_id, Visibility.OPEN)


@pytest.mark.parametrize("expired", [False, True])
@pytest.mark.parametrize(("command", "ephemeral"), [("forget", False), ("help", True)])
async def test_a_long_reply_keeps_its_audience(bot, slack, sink, general, ann, command, ephemeral, expired):
    await slack.slash(general, ann, command)
    address = (await heard(slack, sink)).address
    if expired:
        slack.expire_response_urls()
    await answer(bot, address, "<!channel> " + "word " * 5000)
    assert [(post.ephemeral, post.pinged) for post in slack.answers(general)] == [(ephemeral, set())] * 7


async def test_a_private_reply_with_no_way_into_the_channel_goes_by_dm(bot, slack, sink, general, ann):
    await slack.slash(general, ann, "help")
    await slack.mute_bot(general)
    slack.expire_response_urls()
    await answer(bot, (await heard(slack, sink)).address, "for you")
    assert (shown(slack, general), shown(slack, slack.dm(ann))) == ([], ["for you"])


@pytest.mark.parametrize("fault", [429, 503, "drop after"])
async def test_a_public_reply_shows_once(bot, slack, sink, general, ann, fault):
    await slack.slash(general, ann, "forget")
    address = (await heard(slack, sink)).address
    slack.fail("post", fault)
    await answer(bot, address, "Forgotten.")
    await answer(bot, address, "Forgotten.", resumed=True)
    assert shown(slack, general) == ["Forgotten."]
