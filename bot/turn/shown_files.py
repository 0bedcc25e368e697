"""Finding a file in the sources that a conversation has been shown, for `open_file`."""

from collections.abc import AsyncIterator
from dataclasses import dataclass

from adapters.base import Adapter, Attachment, PlatformError
from agent.files.attachments import shown_name
from agent.memory.citations import Citations
from agent.memory.provenance import PostRef
from agent.memory.recall import Excerpt
from bot.privacy.audience import InPlace
from bot.privacy.permit import Found
from bot.search.sources import Sources, stored
from bot.storage import answer_sources, history
from bot.storage.database import Database
from bot.threads import attachments

ANSWERS = 20  # of a conversation, whose sources are looked through


@dataclass(frozen=True)
class ShownFiles:
    db: Database
    adapter: Adapter
    sources: Sources
    audience: InPlace
    citations: Citations

    async def named(self, name: str) -> Attachment | None:
        """The one last shown that the gate still allows. The answer then counts as citing its message."""
        async for excerpt in self._excerpts(name):
            shown = [line.found for line in excerpt.lines if isinstance(line.found, Found)]
            for line in reversed(await self.audience.permit(shown)):
                for file in await self._files_in(line.found, name):
                    if is_named(file, name):
                        self.citations.named.add(self.citations.number(excerpt))
                        return file
        return None

    async def _excerpts(self, name: str) -> AsyncIterator[Excerpt]:
        """This turn's sources, and then those of earlier answers that mention the name."""
        for parts in reversed(list(self.citations.given.values())):
            for excerpt in list(parts):
                yield excerpt
        if not await self.audience.hears_past():
            return
        given = await self.db.read(answer_sources.of_last_answers, self.audience.place.thread_id, ANSWERS)
        for ref in dict.fromkeys(one.ref for one in given if isinstance(one.ref, PostRef)):
            found, _ = await self.db.read(stored, ref)
            if any(_mentions(one, name) for one in found) and (
                again := (await self.sources.revisit(self.audience, ref)).excerpt
            ):
                yield again

    async def _files_in(self, message: Found, name: str) -> list[Attachment]:
        if not _mentions(message, name):
            return []
        if message.part_of:
            parents = await self.db.read(history.with_seqs, [message.part_of])
            files = (file for one in parents for file in attachments.from_extra(one.extra))
            return [file for file in files if file.ref == message.details["file"]]
        if "files" in message.details:
            return attachments.from_extra(message.extra)
        try:  # an earlier release archived only the names
            place = await self.adapter.place(message.thread_id)
            around = self.adapter.history(place, message.time - 1, message.time + 1, paced=False)
            posts = [one.said async for one in around if one.said.id == message.post_id]
        except PlatformError:
            return []
        return [file for post in posts for file in post.attachments]


def is_named(file: Attachment, name: str) -> bool:
    return shown_name(file.name).casefold() == shown_name(name).casefold()


def _mentions(message: Found, name: str) -> bool:
    """Whether a message from the platform may carry a file of that name."""
    if message.kind == "imported" or not message.post:
        return False
    names = message.details["name"] if message.is_file else message.text.partition("[Attached: ")[2]
    return name.strip().casefold() in names.casefold()
