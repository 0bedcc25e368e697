import pytest

from adapters.discord.ids import link, linked


@pytest.mark.parametrize(
    ("thread_id", "post_id", "url"),
    [
        ("discord:1:2", "3", "https://discord.com/channels/1/2/3"),
        ("discord:dm:2", "3", "https://discord.com/channels/@me/2/3"),
        ("discord:1:2", "import-3", None),
        ("discord:1:2", "", None),
        ("terminal:general", "3", None),
    ],
)
def test_a_link_needs_discords_own_ids(thread_id, post_id, url):
    assert link(thread_id, post_id) == url
    assert url is None or linked(url) == (thread_id, post_id)


@pytest.mark.parametrize(
    ("url", "target"),
    [
        ("https://ptb.discord.com/channels/1/2", ("discord:1:2", None)),
        ("<https://canary.discordapp.com/channels/1/2/3/?x=y>", ("discord:1:2", "3")),
        ("https://discord.com/channels/1", None),
        ("https://discord.com/channels/1/2/3x", None),
        ("https://discord.com.example.org/channels/1/2/3", None),
        ("https://example.org/discord.com/channels/1/2/3", None),
    ],
)
def test_what_a_link_points_to(url, target):
    assert linked(url) == target
