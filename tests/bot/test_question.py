"""What is searched for a message: nothing, its own words, or those of what it follows too."""

import pytest

from agent.memory.provenance import PostRef
from agent.memory.recall import Query
from bot.search.question import EARLIER_SHARE, Question, asks, names_in, wants_nothing
from bot.storage.index.words import words

BEFORE = "How long is the trial for new customers?"
CITED = (PostRef("terminal:general", ("1",), None),)


def question(text, **conversation):
    return Question.of(Query(text, 0, **conversation), "english")


@pytest.mark.parametrize("follows", [(), (BEFORE,)])
@pytest.mark.parametrize(
    "text",
    [
        "Hello, good morning!",
        "hello?",
        "Thank you so much",
        "How's it going today?",
        "Hi, how are you?",
        "What's up?",
        "Hey, are you there?",
        "👍",
        "谢谢",
        "Remind me in 10 minutes to water the beans",
        "Hey, could you remind us tomorrow about the invoice?",
        "Please set a timer for the eggs",
    ],
)
def test_small_talk_and_errands_want_nothing(text, follows):
    assert wants_nothing(Query(text, 0, follows=follows))


@pytest.mark.parametrize(
    "text",
    [
        "What is going on today?",
        "How is it deployed?",
        "Thanks! And the price?",
        "Remind me what we decided on pricing",
        "Remind me on which day we ship",
        "Who set a reminder for the launch?",
    ],
)
def test_a_real_question_is_searched(text):
    assert not wants_nothing(Query(text, 0))


@pytest.mark.parametrize(
    "text",
    ["Why is that?", "why", "How much?", "Which day?", "Are you sure?", "Go on", "Keep going!", "?", ""],
)
def test_a_message_without_a_telling_word_is_searched_only_with_what_it_follows(text):
    assert wants_nothing(Query(text, 0))
    assert not wants_nothing(Query(text, 0, follows=[BEFORE]))
    assert question(text, follows=[BEFORE]).shares["trial"] == pytest.approx(EARLIER_SHARE, abs=0.1)


def test_a_new_post_is_searched_with_its_title_whatever_its_body():
    about = ["Segfault on Alpine", "ImportError: no zstd"]
    assert not wants_nothing(Query("hello, please", 0, about=about))
    asked = question("help please", about=about)
    assert [asked.shares[word] for word in words("help segfault alpine zstd")] == [1] * 4
    assert frozenset(words("ImportError")) in asked.names


@pytest.mark.parametrize(
    ("text", "is_reply", "is_searched_together", "keeps_sources"),
    [
        ("And who decided that?", False, True, True),
        ("What about enterprise plans?", False, True, True),
        ("Who decided?", False, True, True),
        ("那是谁决定的", False, True, True),
        ("Did legal agree?", False, False, True),
        ("Can a reseller in Norway extend a trial twice?", False, False, True),
        ("Where does Hooli ship from?", False, False, False),
        ("Write a short poem on autumn leaves falling", False, False, False),
        ("Write a short poem on autumn leaves falling", True, True, True),
    ],
)
def test_a_follow_up_is_told_from_a_new_subject(text, is_reply, is_searched_together, keeps_sources):
    asked = question(text, follows=[BEFORE], cited=CITED, is_reply=is_reply)
    assert (BEFORE in asked.text, asked.kept == CITED) == (is_searched_together, keeps_sources)


def test_a_chain_of_follow_ups_goes_back_to_the_message_that_stands_by_itself():
    asked = question("And when?", follows=["Who decided that?", BEFORE, "Where do we park the vans?"])
    assert asked.text.splitlines() == [BEFORE, "Who decided that?", "And when?"]


def test_a_long_earlier_message_does_not_push_the_question_out_of_its_embedding():
    asked = question("Who decided that?", follows=["The minutes of the meeting. " * 200])
    assert asked.text.index("Who decided that?") < 400


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Which one?", True),
        ("(really?) Yes", True),
        ("哪个\uff1f", True),
        ("是这个吗?我不确定", True),
        ("See https://example.org/map?zoom=3", False),
        ("See https://example.org/?print", False),
        ("Have you seen https://example.org/map?", True),
    ],
)
def test_the_question_mark_of_a_link_asks_nothing(text, expected):
    assert asks(text) == expected


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("What is the latest on project Bluebird?", ["Bluebird"]),
        ("Bluebird is late. Nobody knows why", []),
        ("ProposalForce went wrong", ["ProposalForce"]),
        ("is INC-4821 or e42 closed?", ["INC-4821", "e42"]),
        ("who wrote retry_count in `parse` of setup.py?", ["retry_count", "parse", "setup.py"]),
        ("Shall I come on Monday, 3 June 2024?", []),
    ],
)
def test_names_codes_and_identifiers_are_told_by_how_they_are_written(text, names):
    assert names_in(text, "english") == {frozenset(words(name)) for name in names}


def test_the_word_that_introduces_a_name_counts_only_when_asked_for():
    text, label = "We buy them, codename Bluebird", frozenset(words("codename"))
    assert label in names_in(text, "english", with_labels=True) - names_in(text, "english")
