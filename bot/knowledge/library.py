"""Keeping the index in step with the knowledge sources. Only what has changed is indexed again."""

import asyncio
import hashlib
import time
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from math import ceil, inf
from pathlib import Path

import structlog

from adapters.base import Place, Visibility
from agent.files.transcription import Transcriber
from agent.models.call import Usage
from bot.background import RetryIn
from bot.config.settings import KnowledgeSource, Settings
from bot.knowledge.folder import Folder
from bot.knowledge.formats import Page, TooMuchMarkup
from bot.knowledge.reading import Down, Listing, Loader, Postponed, Revision, Skipped
from bot.knowledge.sections import chunks_of
from bot.rooms import knowledge_room
from bot.storage import documents, history, meta, usage
from bot.storage.database import Database
from bot.storage.documents import PICTURE, Chunk, NewCopy, StoredDocument
from bot.usage import costs
from bot.wording import counted

log = structlog.get_logger()

RETRY_SECONDS = 900  # for a source that was down
COPY_KEPT = "Its last copy, if any, is kept."
STALE = "Its last copy is kept."  # ends a document's problem
EDITION = "2/"  # starts every stamp; raise it when reading or splitting changes, and all is read again
MOST_DOWN = 3  # documents in a row that cannot be reached, before the whole source counts as down

Track = Callable[[str, list[str]], Iterable[str]]
"""Is given a source's name and its addresses, and passes those on, as a progress bar does."""


@dataclass
class Library:
    db: Database
    process: str
    folder: Path  # where relative paths start
    make_transcriber: Callable[[], Transcriber | None]
    _checked: dict[str, KnowledgeSource] | None = None  # the settings at the last check

    async def keep_up(self, settings: Settings) -> None:
        """Refresh the sources that are due, unless another process does.

        A start or reload makes folders due, and sites that an older release has read.
        """
        is_new = settings.knowledge is not self._checked
        known = await self.db.read(documents.all_sources)
        if (known or settings.knowledge) and not await self._is_my_turn():
            raise RetryIn(1)
        self._checked = settings.knowledge
        sources = settings.knowledge.items()
        due = {name for name, one in sources if (is_new and one.path) or _is_due(one, known.get(name))}
        outdated = await self.db.read(documents.sources_stamped_otherwise, EDITION) if is_new else set()
        await self.refresh(settings, [name for name in settings.knowledge if name in due | outdated])

    async def refresh(
        self, settings: Settings, names: Collection[str], track: Track = lambda _, addresses: addresses
    ) -> None:
        """Read these sources, folders first, and drop those that the settings no longer have."""
        before = await self.db.read(documents.all_sources)
        for name, known in before.items():
            if name not in settings.knowledge or settings.knowledge[name].location != known.location:
                await self._drop((await self.db.read(documents.of_source, name)).values())
                await self.db.write(documents.delete_source, name)
        for name in sorted(names, key=lambda name: bool(settings.knowledge[name].url)):
            source, calls = settings.knowledge[name], list[Usage]()
            state = documents.SourceState(
                name, source.location, 0, before[name].problem if name in before else None
            )
            await self.db.write(documents.save_source, state)
            try:
                problem = await self._read_all(name, self._open(source, settings, calls), track)
            except Down as down:
                problem = f"{down} {COPY_KEPT}"
            if problem:
                log.warning("knowledge_incomplete", source=name, cause=problem)
            await self.db.write(
                costs.record, usage.NOBODY, Place(knowledge_room(name), Visibility.UNKNOWN), calls
            )
            await self.db.write(documents.save_source, replace(state, read_at=time.time(), problem=problem))

    def _open(self, source: KnowledgeSource, settings: Settings, calls: list[Usage]) -> Loader:
        if source.path:
            transcriber = self.make_transcriber()
            path = self.folder / Path(source.path).expanduser()
            return Folder(path, transcriber and replace(transcriber, usage=calls), source.link)
        from bot.knowledge.site import Site  # its parsers are loaded only where they are used

        return Site(source, settings.tools)

    async def _read_all(self, name: str, source: Loader, track: Track) -> str | None:
        """Read a source, and return what was wrong with it as a whole. A document keeps its own problem."""
        known = await self.db.read(documents.of_source, name)
        copies = {address for address, document in known.items() if document.digest}
        listing = await source.listing(copies)
        there = await self._visit(name, source, known, track(name, listing.addresses), listing)
        unlisted = sorted(copies.difference(listing.addresses))
        doubt = listing.doubt or (
            "It lists far less than before." if 2 * len(unlisted) > len(copies) else None
        )
        if doubt:  # then only a document's own word counts
            there |= await self._visit(name, source, known, unlisted, listing)
        if (listing.addresses or unlisted) and not there:  # as when a broken site answers 404 to everything
            await self._drop(known[address] for address in listing.addresses if address in known)
            raise Down("Nothing could be read there.")
        await self._drop(document for address, document in known.items() if address not in there)
        problems = list(listing.problems)
        if doubt and (kept := there.intersection(unlisted)):
            problems.append(f"{doubt} So it keeps {counted(len(kept), 'document')} that it did not list.")
        now = (await self.db.read(documents.of_source, name)).values()
        if stale := sum((one.problem or "").endswith(STALE) for one in now):
            problems.append(f"{counted(stale, 'document')} could not be read again, and may be out of date.")
        if now and not any(one.digest for one in now):
            problems.append("None of its documents could be read.")
        return " ".join(problems) or None

    async def _visit(
        self,
        name: str,
        source: Loader,
        known: dict[str, StoredDocument],
        addresses: Iterable[str],
        listing: Listing,
    ) -> set[str]:
        """Read each document, and return the addresses of those that are not known to be gone."""
        there, failures = set(), 0
        waiting: list[NewCopy] = []
        for address in addresses:
            await self._is_my_turn()  # renews the lease
            found: Revision | None = None
            try:
                found = await source.find(address)
                if found:
                    if copy := await self._read(await self._document(name, address, known), found):
                        waiting.append(copy)
                    there.add(address)
                failures = 0
            except (Down, Skipped) as error:
                document = await self._document(name, address, known)
                # With no stamp it is read again next time, which clears its problem.
                stamp = EDITION + found.stamp if found and not isinstance(error, Postponed) else ""
                if stamp != document.stamp:
                    await self.db.write(documents.update, document, stamp=stamp)
                await self._note(document, f"{error} {STALE}" if document.digest else str(error))
                there.add(address)
                failures = failures + 1 if isinstance(error, Down) else 0
                if failures and failures >= min(MOST_DOWN, len(listing.addresses)):
                    raise
            if not _may_wait(source, waiting):
                await self._store(waiting)
        await self._store(waiting)
        return there

    async def _document(self, name: str, address: str, known: dict[str, StoredDocument]) -> StoredDocument:
        return known.get(address) or await self.db.write(documents.ensure, name, address)

    async def _read(self, document: StoredDocument, found: Revision) -> NewCopy | None:
        """Read a document that may have changed, and return its new copy if the text has."""
        if (stamp := EDITION + found.stamp) == document.stamp:
            return None
        page, problem = await found.read()
        if page.is_draft:
            await self._empty(document)
            await self.db.write(documents.update, document, stamp=stamp)
            await self._note(document, f"{page.name} is a draft, so it is left out.")
            return None
        chunks = await asyncio.to_thread(_chunks, page)
        digest = hashlib.sha256(repr(chunks).encode()).hexdigest()
        await self._note(document, problem)
        if digest == document.digest:
            await self.db.write(documents.update, document, stamp=stamp)
            return None
        return NewCopy(document, chunks, stamp, digest)

    async def _store(self, copies: list[NewCopy]) -> None:
        """Add the new copies in batches, remove the old ones, and empty the list."""
        if not copies:
            return
        last_old = await self.db.write(documents.begin_replacing, copies)
        chunks = [
            (copy.document, number, chunk)
            for copy, first in zip(copies, last_old, strict=True)
            for number, chunk in enumerate(copy.chunks, first)  # so that no id is one of the old copy's
        ]
        size = ceil(len(chunks) / max(1, len(chunks) // history.BATCH))  # no small batch is left over
        for start in range(0, len(chunks), size):
            await self.db.bulk(documents.add_chunks, chunks[start : start + size])
        replaced, up_to = [copy.document for copy in copies], max(last_old)
        while up_to and await self.db.bulk(documents.remove_chunks, replaced, up_to):
            pass
        await self.db.write(documents.finish_replacing, copies)
        copies.clear()

    async def _note(self, document: StoredDocument, problem: str | None) -> None:
        if problem != document.problem:
            await self.db.write(documents.update, document, problem=problem)
            if problem and not problem.endswith(PICTURE):
                log.warning("document_unread", source=document.source, cause=problem)

    async def _drop(self, gone: Iterable[StoredDocument]) -> None:
        for document in gone:
            await self._empty(document)
            await self.db.write(documents.delete, document)

    async def _empty(self, document: StoredDocument) -> None:
        while await self.db.bulk(documents.remove_chunks, [document]):
            pass

    async def _is_my_turn(self) -> bool:
        return not self.db.shared or await self.db.write(meta.take_lease, "knowledge", self.process)


def _may_wait(source: Loader, copies: list[NewCopy]) -> bool:
    """A folder's new documents are stored together, since each alone would rewrite much of the word index."""
    are_new = not any(copy.document.digest for copy in copies)
    return isinstance(source, Folder) and are_new and sum(len(copy.chunks) for copy in copies) < history.BATCH


def _chunks(page: Page) -> list[Chunk]:
    try:
        chunks = chunks_of(page)
    except TooMuchMarkup as error:
        raise Skipped(f"{page.name} {error}, so split it into smaller files.") from None
    if not chunks:
        raise Skipped(f"{page.name} has no text in it.")
    return chunks


def _is_due(source: KnowledgeSource, known: documents.SourceState | None) -> bool:
    if known is None or known.location != source.location:
        return True
    was_down = (known.problem or "").endswith(COPY_KEPT)
    return abs(time.time() - known.read_at) >= min(source.refresh_seconds, RETRY_SECONDS if was_down else inf)
