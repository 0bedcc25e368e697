"""Answers that cannot be sent as ordinary Markdown."""

import pytest

from adapters.base import Address
from adapters.slack.forms import to_mrkdwn
from adapters.slack.rendering import render
from tests.adapters.slack.harness import address_of, answer, heard, shown

RISKY = "**Hey** <!channel> @here <@U00000002> https://example.com/?q=1&r=2 [x](https://a.example)"
LONG = "word " * 15_000


@pytest.mark.parametrize(
    ("markdown", "mrkdwn"),
    [
        ("# Title\n**bold** *slanted* ~~gone~~ 2 * 3 * 4", "*Title*\n*bold* _slanted_ ~gone~ 2 * 3 * 4"),
        ("```py\na **b** < c\n```", "```\na **b** &lt; c\n```"),
        ("[Docs](https://example.com/a)", "Docs (<https://example.com/a|example.com>)"),
    ],
)
def test_markdown_becomes_mrkdwn(markdown, mrkdwn):
    assert [to_mrkdwn(part) for part in render(markdown)] == [mrkdwn]


@pytest.mark.parametrize("code", ["invalid_blocks", "msg_too_long", "something_new"])
@pytest.mark.parametrize("kind", ["post", "edit"])
async def test_refused_content_is_sent_as_plain_text(adapter, slack, general, ann, kind, code):
    address = Address(general.thread_id, 0, ping=ann.key)
    if kind == "edit":
        await answer(adapter, address, "draft")
    slack.fail(kind, {"error": code})
    await answer(adapter, address, RISKY, resumed=True)
    [post] = slack.answers(general)
    assert "*Hey* &lt;" in post.text
    assert (post.pinged, post.unfurled) == ({ann.id}, False)


@pytest.mark.parametrize("text", [RISKY, "& " * 1900])
async def test_a_response_url_takes_mrkdwn(bot, slack, sink, general, ann, text):
    await slack.slash(general, ann, "help")
    await answer(bot, (await heard(slack, sink)).address, text)
    [post] = slack.answers(general)
    assert slack.calls.count("post") == 1
    assert post.text.count("&amp;") == text.count("&")
    assert (post.pinged, post.unfurled) == (set(), False)


@pytest.mark.parametrize("threaded", [False, True])
async def test_a_long_answer_comes_with_one_file(adapter, slack, general, ann, threaded):
    root = await slack.say(general, ann, "hi")
    question = await slack.say(general, ann, "hi", reply_to=root) if threaded else root
    for resumed in (False, True):
        await answer(adapter, address_of(question), LONG, resumed=resumed)
    files = [file for post in slack.answers(question.room) for file in post.files]
    assert [file.content for file in files] == [LONG.encode()]


async def test_an_answer_is_cut_where_files_are_forbidden(adapter, slack, general, ann):
    slack.forbid_files(general)
    await answer(adapter, address_of(await slack.say(general, ann, "hi")), LONG)
    assert "is cut" in shown(slack, general)[-1]


async def test_a_private_reply_sends_its_file_by_dm(bot, slack, sink, general, ann):
    await slack.slash(general, ann, "help")
    await answer(bot, (await heard(slack, sink)).address, LONG)
    posts = slack.answers(general)
    assert all(post.ephemeral and not post.files for post in posts)
    assert [post.files[0].content for post in slack.answers(slack.dm(ann))] == [LONG.encode()]


@pytest.mark.parametrize("text", ["长" * 1610, "&" * 900], ids=["three bytes each", "escaped"])
async def test_a_plain_edit_of_over_4000_bytes_loses_nothing(adapter, slack, general, text):
    address = Address(general.thread_id, 0)
    await answer(adapter, address, "draft")
    slack.fail("edit", {"error": "invalid_blocks"})
    await answer(adapter, address, text, resumed=True)
    [post] = slack.answers(general)
    assert post.text.count(text[0]) == len(text)
