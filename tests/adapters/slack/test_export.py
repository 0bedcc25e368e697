"""Reading Slack's export."""

import pytest

from adapters.base import Attachment, Author, Visibility
from adapters.platform import BadExport
from adapters.slack.platform import SLACK
from tests.exports import EMAIL, EMAIL_TEXT, TS, USERS, read, slack_export, slack_message

BOT = "slack:T1:UBOT"


def test_a_root_is_in_the_channel_and_its_replies_in_the_thread():
    root, reply = read(
        SLACK,
        slack_export(
            slack_message("Lunch?", thread_ts=TS),
            slack_message("Yes", 1, "U2", thread_ts=TS, subtype="thread_broadcast", edited={"ts": TS}),
        ),
    )
    assert (root.place.thread_id, root.place.name, root.place.space) == ("slack:T1:C1", "general", "slack:T1")
    assert (root.said.id, root.said.time, root.said.author) == (TS, float(TS), Author("slack:T1:U1", "Ann"))
    assert (reply.place.thread_id, reply.place.parent) == (f"slack:T1:C1:{TS}", "slack:T1:C1")
    assert (reply.said.author.name, reply.edited) == ("Bob", True)


@pytest.mark.parametrize(
    ("folder", "visibility", "group_dm"),
    [
        ("café", Visibility.OPEN, False),
        ("cafe\u0301", Visibility.OPEN, False),
        ("board", Visibility.PRIVATE, False),
        ("mpdm-ann--bob-1", Visibility.PRIVATE, True),
        ("D5", Visibility.DM, False),
    ],
)
def test_the_list_that_names_a_folder_tells_its_kind(folder, visibility, group_dm):
    (posted,) = read(SLACK, slack_export(**{folder: [slack_message("hi")]}))
    assert (posted.place.visibility, posted.place.group_dm) == (visibility, group_dm)


def test_people_and_public_channels_are_named():
    files = slack_export(slack_message("<@U2> see <#C2> &amp; <#C3|board> from <#C1>"))
    assert read(SLACK, files)[0].said.text == "@Bob see #café & #private-channel from #general"

    files["users.json"] = [*USERS, {"id": "U9", "is_restricted": True}]
    files["channels.json"][0]["members"] = ["U1", "U9"]
    assert read(SLACK, files)[0].said.text == "@Bob see #private-channel & #private-channel from #general"


def test_alerts_and_files_are_kept_and_notices_are_not():
    alert = {
        "subtype": "bot_message",
        "bot_id": "B7",
        "username": "Pager",
        "attachments": [{"title": "Down"}],
    }
    files = [
        {"id": "F1", "name": "a.txt", "mimetype": "text/plain", "size": 3},
        {"id": "F2", "mode": "tombstone"},
    ]
    first, second = read(
        SLACK,
        slack_export(
            slack_message("joined", subtype="channel_join"),
            slack_message("", 1, None, **alert),
            slack_message("", 2, files=files),
        ),
        BOT,
    )
    assert (first.said.author, first.said.text, first.said.own) == (
        Author("slack:T1:B7", "Pager"),
        "Down",
        False,
    )
    assert second.said.attachments == (Attachment("a.txt", "text/plain", 3, "F1"),)


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        (slack_message("hi", user="UBOT"), ("hi", True, False)),
        (slack_message("hi", user=None, bot_id="BBOT"), ("hi", True, False)),
        (slack_message("<@UBOT> !forget"), ("!forget", False, True)),
        (slack_message("why?", 1, thread_ts=TS, parent_user_id="UBOT"), ("why?", False, True)),
        (slack_message("<@U2> look", 1, thread_ts=TS, parent_user_id="UBOT"), ("@Bob look", False, False)),
    ],
)
def test_what_is_by_the_bot_or_to_it_is_marked(message, expected):
    (posted,) = read(SLACK, slack_export(message), BOT)
    assert (posted.said.text, posted.said.own, posted.to_bot) == expected


def test_the_workspace_is_that_of_most_people_or_of_the_messages_or_as_given():
    files = slack_export(slack_message("hi", team="T2"))
    files["users.json"] = [{"id": "U9", "team_id": "T9"}, *USERS]
    assert read(SLACK, files)[0].place.space == "slack:T1"
    assert read(SLACK, files, team="T3")[0].said.author.key == "slack:T3:U1"
    assert read(SLACK, files | {"users.json": []})[0].place.space == "slack:T2"
    with pytest.raises(BadExport, match="--team"):
        read(SLACK, slack_export(slack_message("hi")) | {"users.json": []})


@pytest.mark.parametrize(
    "bad",
    [
        None,
        "text",
        {},
        slack_message("x", ts=5),
        slack_message("x", ts="nan"),
        slack_message("x", thread_ts="a:b"),
    ],
)
def test_a_malformed_message_does_not_stop_the_rest(bad):
    first, second = read(SLACK, slack_export(bad, slack_message("hi")))
    assert (first, second.said.text) == (None, "hi")


def test_an_email_has_its_sender_and_words_also_when_forwarded_or_in_the_old_shape():
    sent, old, forwarded = read(
        SLACK,
        slack_export(
            slack_message("", 0, "USLACKBOT", bot_id="B1", files=[EMAIL]),
            slack_message("", 1, subtype="file_share", file=EMAIL),
            slack_message("", 2, attachments=[{"is_share": True, "author_name": "Email", "files": [EMAIL]}]),
        ),
    )
    assert (sent.said.author.name, sent.said.text, old.said.text) == ("Slackbot", EMAIL_TEXT, EMAIL_TEXT)
    assert old.said.attachments == sent.said.attachments != ()
    assert forwarded.said.text == f"Forwarded from Email:\n{EMAIL_TEXT}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<@U2> commented on <@U1>'s file: Too blue", "@Bob commented on @Ann's file: Too blue"),
        ("A file was commented on", "A file was commented on\nToo blue"),
    ],
)
def test_a_comment_on_a_file_is_its_authors_message(text, expected):
    comment = {"user": "U2", "comment": "Too blue"}
    (posted,) = read(
        SLACK, slack_export(slack_message(text, 0, None, subtype="file_comment", comment=comment))
    )
    assert (posted.said.author, posted.said.text) == (Author("slack:T1:U2", "Bob"), expected)
