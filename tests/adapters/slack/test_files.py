import pytest
from yarl import URL

from adapters.base import Refused, Unavailable
from adapters.slack.files import may_see_token
from tests.adapters.slack.harness import heard
from tests.servers.platform import File
from tests.servers.slack import SlackServer


@pytest.fixture
async def image(bot, slack, sink, ann):
    await slack.say(slack.dm(ann), ann, "look", files=[File("cat.png", b"pixels", "image/png")])
    return (await heard(slack, sink)).attachments[0]


async def test_a_file_is_fetched_by_its_id_within_the_limit(bot, slack, image):
    assert await bot.download(image, 6) == b"pixels"
    with pytest.raises(Refused, match="larger than"):
        await bot.download(image, 5)
    assert slack.calls.count("download") == 1


async def test_a_real_html_file_described_only_by_its_id(bot, slack, sink, ann):
    stub = {"id": slack.add_file(File("page.html", b"<p>hi", "text/html")), "file_access": "check_file_info"}
    post = await slack.say(
        slack.shared_channel("partners"), ann, "", attachments=[{"is_share": True, "files": [stub]}]
    )
    [page] = (await heard(slack, sink)).attachments
    assert (sink.messages[0].id, page.name, page.media_type) == (post.id, "page.html", "text/html")
    assert await bot.download(page, 100) == b"<p>hi"


async def test_the_missing_scope_is_named(bot, slack, image):
    slack.sign_in_page = True
    with pytest.raises(Refused, match="files:read"):
        await bot.download(image, 10_000)
    slack.scopes.remove("files:read")
    with pytest.raises(Refused, match="files:read"):
        await bot.download(image, 10_000)


@pytest.mark.parametrize("fault", [429, 503])
async def test_a_passing_fault_is_not_a_refusal(bot, slack, image, fault):
    slack.fail("download", fault)
    with pytest.raises(Unavailable):
        await bot.download(image, 100)


async def test_the_token_does_not_follow_a_redirect_elsewhere(bot, slack, image):
    async with SlackServer() as elsewhere:
        slack.redirect_files_to = elsewhere.url
        with pytest.raises(Refused):
            await bot.download(image, 10_000)
    assert elsewhere.download_tokens == [None]


@pytest.mark.parametrize(
    ("url", "trusted"),
    [
        ("https://files.slack.com/f", True),
        ("https://slack.example/f", True),
        ("http://files.slack.com/f", False),
        ("https://files.slack.com.evil.example/f", False),
        ("https://files.slack.com@evil.example/f", False),
        ("", False),
    ],
)
def test_who_may_see_the_token(url, trusted):
    assert may_see_token(URL(url), URL("https://slack.example/api/")) is trusted


async def test_a_file_goes_to_the_persons_dm_or_nowhere(adapter, slack, ann, bob):
    await adapter.send_file(ann.key, "export.json", b"{}", "Your data")
    [post] = slack.answers(slack.dm(ann))
    assert (post.text, post.files[0].name, post.files[0].content) == ("Your data", "export.json", b"{}")

    bob.dms_open = False
    for person in (bob.key, f"slack:T0ELSEWHERE:{ann.id}"):
        with pytest.raises(Refused):
            await adapter.send_file(person, "export.json", b"{}", "Your data")
    assert len(slack.files) == 1
