import pytest

from bot.turn.declining import FOUND_NOTHING, is_declined, only_says_nothing_was_found, without_word


@pytest.mark.parametrize(
    ("reply", "left"),
    [
        ("NOTHING_TO_POST", FOUND_NOTHING),
        ("**NOTHING\\_TO\\_POST**.", FOUND_NOTHING),
        ("```\nnothing_to_post\n```", FOUND_NOTHING),
        ("[NOTHING TO POST]", FOUND_NOTHING),
        ("There is nothing to post.", FOUND_NOTHING),
        ("All quiet. `NOTHING_TO_POST`", "All quiet."),
        ("NOTHING_TO_POST\n\nThe sources do not say.", "The sources do not say."),
        ("So NOTHING_TO_POST is my reply.", "So NOTHING_TO_POST is my reply."),
    ],
)
def test_the_word_declines_however_it_is_written(reply, left):
    assert is_declined(reply)
    assert without_word(reply) == left


@pytest.mark.parametrize(
    "reply",
    ["Bob had nothing to post.", "Nothing works.", f"Ann asked about NOTHING_TO_POST. {'More. ' * 40}"],
)
def test_a_reply_that_only_resembles_it_is_left_alone(reply):
    assert (is_declined(reply), without_word(reply)) == (False, reply)


@pytest.mark.parametrize(
    ("reply", "only"),
    [
        ("I found nothing about that", True),
        ("Let me search.\n\nI found nothing about refunds in v2.1. Sorry!", True),
        ("I'm sorry, but I couldn’t find anything on this. Let me know if I can help.", True),
        ("I don't know.", True),
        ("I found nothing about that. Restarting usually helps.", False),
        ("I found nothing about that, but port 80 needs root.", False),
        ("I found nothing wrong with your settings.", False),
        ("Sorry!", False),
    ],
)
def test_a_reply_that_only_says_that_nothing_was_found(reply, only):
    assert only_says_nothing_was_found(reply) is only
