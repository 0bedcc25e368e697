"""Downloading attachments, and sending files by DM."""

from secrets import token_hex

import aiohttp

from adapters.base import Attachment, Refused, Unavailable
from adapters.discord.messages import files_of
from adapters.discord.parts import LIMIT, message_body
from adapters.discord.rest import MESSAGES, TIMEOUT, DiscordRefused, Rest, platform_errors

_CLOSED_DMS = {50007, 50278}
_TOO_LARGE = 40005


async def download(rest: Rest, attachment: Attachment, limit: int) -> bytes:
    too_large = Refused(f"{attachment.name} is larger than {limit:,} bytes.")
    if attachment.size > limit:
        raise too_large
    content = await _fetch(await _fresh_url(rest, attachment), limit)
    if len(content) > limit:
        raise too_large
    return content


async def _fresh_url(rest: Rest, attachment: Attachment) -> str:
    """A file's URL expires, and reading its message again gives a new one."""
    channel, message_id, file_id = attachment.ref.split(":")
    for file in files_of(await rest.message(channel, message_id)):
        if file["id"] == file_id:
            return str(file["url"])
    raise Refused(f"{attachment.name} has been removed from its message.")


async def _fetch(url: str, limit: int) -> bytes:
    """Stop soon after `limit` bytes. A new session keeps the bot's token from the file host."""
    content = bytearray()
    with platform_errors():
        async with aiohttp.ClientSession(timeout=TIMEOUT) as session, session.get(url) as response:
            if response.status != 200:
                error = Unavailable if response.status >= 500 or response.status == 429 else Refused
                raise error(f"Discord's file host answered {response.status}.")
            while len(content) <= limit and (chunk := await response.content.readany()):
                content += chunk
    return bytes(content)


async def send(rest: Rest, user: str, name: str, content: bytes, note: str) -> None:
    # The SDK retries after a 500, which without a nonce could post the file twice.
    body = message_body(note[:LIMIT]) | {"nonce": token_hex(12), "enforce_nonce": True}
    try:
        await rest.upload(MESSAGES, body, name, content, channel_id=await rest.open_dm(user))
    except DiscordRefused as error:
        if error.code in _CLOSED_DMS:
            raise Refused("Discord does not let me DM you: allow direct messages from this server.") from None
        if error.code == _TOO_LARGE:
            raise Refused("The file is larger than Discord allows: ask the operator for it.") from None
        raise
