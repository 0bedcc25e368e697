"""What is too large in an export is refused and named, and the rest is taken."""

import json
import random
import zipfile

import pytest

from bot.errors import SetupError
from tests.bot.cli.test_import import BEES, GENERAL, read, run, texts
from tests.exports import discord_export, discord_message, slack_export, slack_message, write

__all__ = ["run"]


def noise(size):
    """Text that a zip cannot pack past its limit on compression."""
    return random.Random(0).randbytes(size // 2).hex()


@pytest.mark.slow
async def test_a_zip_with_a_message_of_20_mb(run, threadkeep):
    next_day = {"general/2024-06-08.json": [slack_message("Still do", 2)]}
    result = await run(slack_export(BEES, slack_message(noise(20_000_000), 1)) | next_day)
    assert (result.status, "2024-06-07.json has a message or entry of over 5 MB" in result.err) == (1, True)
    assert await texts(threadkeep, GENERAL) == ["I keep bees", "Still do"]


async def test_a_message_longer_than_a_platform_allows_is_left_out(run, threadkeep):
    longest = noise(40_000)
    result = await run(slack_export(slack_message(noise(300_000), 1), slack_message(longest, 2)))
    assert (result.status, "has 1 message of over 250,000 characters" in result.err) == (1, True)
    assert await texts(threadkeep, GENERAL) == [longest]


@pytest.mark.parametrize(
    ("users", "problem"),
    [
        (lambda: [{"id": "U1", "name": noise(6_000_000)}], "over 5 MB"),
        (lambda: [{"id": "U1", "notes": ["x" * 100] * 60_000}], "over 5 MB"),
        (lambda: b"[" * 1_000_000, "nested over 100 deep"),
    ],
)
def test_so_is_an_oversized_list_of_people(tmp_path, users, problem):
    with pytest.raises(SetupError, match=f"users.json .*{problem}"):
        read(write(tmp_path / "export", slack_export(BEES) | {"users.json": users()}))


def test_a_file_may_be_larger_than_an_entry_whatever_the_order_of_its_keys(tmp_path):
    export = discord_export(*(discord_message("x" * 20_000, number) for number in range(100, 400)))
    content = json.dumps(dict(reversed(export.items()))).encode()
    assert len(read(write(tmp_path / "export", {"general.json": content}))) == 300


def test_a_zip_that_cannot_be_unpacked_piece_by_piece_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "export.zip", "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("channels.json", "[]")
    with pytest.raises(SetupError, match="not packed with Deflate"):
        read(tmp_path / "export.zip")
