"""Which files a turn reads. Only their ids are kept, so a follow-up question downloads them again."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from adapters.base import Adapter, Attachment, PlatformError
from agent.attachments import File, Reading, Unreadable, read_files
from agent.tools.settings import FileSettings

FOLLOW_UP_MESSAGES = 6  # a document stays in view for three exchanges


def mention(attachments: Sequence[Attachment]) -> str:
    """What follows a message's text, in the window and the history."""
    return f"\n[Attached: {', '.join(file.name for file in attachments)}]" if attachments else ""


def to_extra(attachments: Sequence[Attachment], suffix: str) -> dict[str, Any] | None:
    return {"files": [asdict(file) for file in attachments], "suffix": suffix} if attachments else None


def from_extras(extras: Sequence[dict[str, Any]]) -> list[Attachment]:
    """The files of the newest message that had any."""
    return [Attachment(**file) for file in extras[0].get("files", ())] if extras else []


async def read(
    adapter: Adapter,
    new: Sequence[Attachment],
    earlier: Sequence[Attachment],
    settings: FileSettings,
    *,
    vision: bool,
) -> Reading | None:
    if new:
        return await read_files([_file(adapter, file) for file in new], settings, vision=vision)
    if earlier:  # their problems have been told, and images are too costly to send unasked
        reading = await read_files([_file(adapter, file) for file in earlier], settings, vision=False)
        return replace(reading, problems=())
    return None


def _file(adapter: Adapter, attachment: Attachment) -> File:
    async def fetch(limit: int) -> bytes:
        try:
            return await adapter.download(attachment, limit)
        except PlatformError as error:
            raise Unreadable(str(error)) from None

    return File(attachment.name, attachment.media_type, attachment.size, fetch)
