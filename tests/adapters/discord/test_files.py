from dataclasses import replace

import pytest

from adapters.base import Refused, Unavailable
from tests.servers.platform import File


@pytest.fixture
async def attachment(server, bot, general, ann):
    files = [File("first.png", b"png", "image/png"), File("notes.txt", b"12345", "text/plain; charset=utf-8")]
    return (await bot.hears(await server.say(general, ann, "read this", files=files))).attachments[1]


async def test_any_process_can_download_by_ids_alone(worker, attachment):
    assert (attachment.name, attachment.media_type, attachment.size) == ("notes.txt", "text/plain", 5)
    assert "http" not in attachment.ref
    assert await worker.adapter.download(attachment, 5) == b"12345"


@pytest.mark.parametrize(("stated_size", "downloads"), [(5, 0), (1, 1)])
async def test_a_file_over_the_limit_is_refused(server, worker, attachment, stated_size, downloads):
    with pytest.raises(Refused, match="larger than 4 bytes"):
        await worker.adapter.download(replace(attachment, size=stated_size), 4)
    assert server.calls.count("download") == downloads


async def test_a_failing_host_may_recover_and_a_deleted_file_will_not(server, worker, general, attachment):
    server.fail("download", 503)
    with pytest.raises(Unavailable):
        await worker.adapter.download(attachment, 5)
    await server.delete(general.posts[0])
    with pytest.raises(Refused):
        await worker.adapter.download(attachment, 5)


async def test_a_file_is_sent_by_dm(server, worker, ann):
    await worker.adapter.send_file(ann.key, "export.json", b"{}", "Your data.")
    [post] = server.dm(ann).posts
    assert (post.text, post.files[0].name, post.files[0].content) == ("Your data.", "export.json", b"{}")


async def test_closed_dms_get_their_fix(worker, ann):
    ann.dms_open = False
    with pytest.raises(Refused, match="allow direct messages"):
        await worker.adapter.send_file(ann.key, "export.json", b"{}", "Your data.")
