"""Which files a turn reads. Their contents are not kept, so a later question downloads them again."""

import json
import sys
from collections.abc import AsyncIterator, Iterable, Sequence
from dataclasses import dataclass, replace

from adapters.base import Adapter, Attachment, PlatformError
from agent.files.attachments import File, Findings, Reading, Unreadable, read_files, shown_name
from agent.files.documents import BEGINNING, Position
from agent.files.kinds import kind_of
from agent.files.transcription import Transcriber
from agent.memory.citations import Citations
from agent.memory.provenance import PostRef
from agent.memory.recall import Excerpt
from agent.settings import FileSettings
from bot.privacy.audience import InPlace
from bot.queue.attempt import Attempt
from bot.search.sources import Sources, stored
from bot.storage import Connection, answer_sources, history
from bot.storage.database import Database
from bot.storage.history import Message
from bot.threads import attachments
from bot.turn.exchange import Exchange

FOLLOW_UP_MESSAGES = 6  # a document stays in view for three exchanges...
RECENT_MESSAGES = 40  # ...and this long for a model that cannot open it again
MOST_NAMES = 10

ANSWERS = 20  # of a conversation, whose sources are looked through


@dataclass(frozen=True)
class _ShownFiles:
    """Finds a file in the sources that a conversation has been shown."""

    db: Database
    adapter: Adapter
    sources: Sources
    audience: InPlace
    citations: Citations

    async def named(self, name: str) -> Attachment | None:
        """The last shown file of that name that the gate still allows. The answer then cites its message."""
        async for excerpt in self._excerpts(name):
            shown = [line.found for line in excerpt.lines if isinstance(line.found, Message)]
            for line in reversed(await self.audience.permit(shown)):
                for file in await self._files_in(line.found, name):
                    if _is_named(file, name):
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

    async def _files_in(self, message: Message, name: str) -> list[Attachment]:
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


@dataclass(frozen=True)
class TurnFiles:
    db: Database
    adapter: Adapter
    settings: FileSettings
    transcriber: Transcriber | None
    exchange: Exchange
    vision: bool

    async def read(self, recent: Sequence[history.Extra], *, can_open: bool) -> Reading | None:
        """Read the files of the question and of what it points at, or else the conversation's newest."""
        await self._recall_findings(recent)
        talk, own = self.exchange.side_talk, self.exchange.request.attachments
        asked: Sequence[Attachment] = [*self._unheard(own), *_all(talk.files.values())]
        nearby = list(reversed(list(talk.other_files.values())))
        if chosen := asked or ([] if own else next(filter(self._is_readable, nearby), [])):
            reading = await self.read_these(chosen)
            for problem in reading.problems:
                self.exchange.outcome.note(problem)
        else:
            chosen = self._in_view(recent[:FOLLOW_UP_MESSAGES] if can_open else recent)
            reading = await self.read_these(chosen)  # the person has been told of their problems
        earlier = _all([*nearby, *map(attachments.from_extra, recent)])
        others = [shown_name(file.name) for file in earlier if file not in chosen]
        reading = replace(reading, unread=tuple(dict.fromkeys(others))[:MOST_NAMES])
        return reading if reading != Reading() else None

    async def open(
        self, sources: Sources, audience: InPlace, name: str, at: Position, max_chars: int, seconds: float
    ) -> Reading:
        """Read the conversation's newest file of that name, or else one that a source has shown."""
        request, talk = self.exchange.request, self.exchange.side_talk
        with_files = await self.db.read(history.with_files, request.place.thread_id)
        stored = [line.found for line in await audience.permit(with_files)]
        self._learn(message.extra for message in stored)
        unsaved = [talk.all_files.get(line.id, ()) for line in reversed(talk.lines)]
        files = _all([request.attachments, *unsaved, *(attachments.from_extra(old.extra) for old in stored)])
        shown = _ShownFiles(self.db, self.adapter, sources, audience, self.exchange.outcome.citations)
        named = next((file for file in files if _is_named(file, name)), None) or await shown.named(name)
        if not named:
            wanted = shown_name(name).replace("`", "")
            return Reading(problems=(f"I found no file named `{wanted}` in this conversation.",))
        limits = {"max_chars": max_chars, "timeout": min(seconds, self.settings.timeout)}
        return await replace(self, settings=self.settings.model_copy(update=limits)).read_these([named], at)

    async def read_these(self, files: Iterable[Attachment], at: Position = BEGINNING) -> Reading:
        transcriber = self.transcriber and replace(self.transcriber, usage=self.exchange.outcome.usage)
        return await read_files(
            map(self._file, files), self.settings, vision=self.vision, transcriber=transcriber, at=at
        )

    def _in_view(self, recent: Sequence[history.Extra]) -> list[Attachment]:
        """The newest documents. Pictures and recordings are too costly to send unasked."""
        for files in map(attachments.from_extra, recent):
            if documents := attachments.documents(files):
                return documents
            if any(_kind(file) == "image" for file in files):  # the talk has moved on to a picture
                break
        return []

    def _is_readable(self, files: Sequence[Attachment]) -> bool:
        """Whether any of the files can be read. A video posted nearby must not bring a complaint."""
        out = {None, None if self.vision else "image", None if self.transcriber else "audio"}
        return bool(self.settings.max_count) and any(_kind(file) not in out for file in files)

    def _unheard(self, files: Sequence[Attachment]) -> list[Attachment]:
        """The files, without the recordings that have already become their message's text."""
        heard = self.exchange.heard | {ref for ref, found in self.exchange.findings.items() if found.words}
        return [file for file in files if file.ref not in heard]

    async def _recall_findings(self, recent: Sequence[history.Extra]) -> None:
        self._learn(recent)
        if posts := list(self.exchange.side_talk.all_files):  # another thread may have read them
            channel = self.exchange.request.place.channel
            copies = await self.db.read(history.posted_in, channel, posts, only_visible=True)
            self._learn(copy.extra for copy in copies)

    def _learn(self, extras: Iterable[history.Extra | None]) -> None:
        for extra in extras:
            for ref, found in attachments.findings_in(extra).items():
                self.exchange.findings.setdefault(ref, found)

    def _file(self, attachment: Attachment) -> File:
        async def fetch(limit: int) -> bytes:
            try:
                return await self.adapter.download(attachment, limit)
            except PlatformError as error:
                raise Unreadable(f"I couldn't fetch {shown_name(attachment.name)}: {error}") from None

        findings = self.exchange.findings.setdefault(attachment.ref, Findings())
        return File(
            attachment.name, attachment.media_type, attachment.size, fetch, attachment.seconds, findings
        )


def _kind(file: Attachment) -> str | None:
    return kind_of(file.name, file.media_type)


def _all(groups: Iterable[Sequence[Attachment]]) -> list[Attachment]:
    return [file for files in groups for file in files]


async def transcribe_question(attempt: Attempt, files: TurnFiles) -> None:
    """Add the words of its recordings to the question. The job keeps them, so a replay does not pay again."""
    exchange = files.exchange
    request, message = exchange.request, exchange.request.message
    recordings = [file for file in message.attachments if _kind(file) == "audio"]
    if not (recordings and files.transcriber and request.question.id == message.id) or request.approved:
        return
    if attempt.claim.memo is None:
        whole = replace(files, settings=files.settings.model_copy(update={"max_chars": sys.maxsize}))
        reading = await whole.read_these(recordings)
        heard = await attempt.once(_keep_transcript, exchange, list(reading.problems))
        exchange.outcome.usage.clear()
    else:
        heard = json.loads(attempt.claim.memo)
    exchange.findings |= attachments.findings_in(heard)
    exchange.heard = {file.ref for file in recordings}
    for problem in heard["problems"]:
        exchange.outcome.note(problem)
    text = attachments.text_with(message.text, message.attachments, exchange.findings)
    exchange.request = replace(request, question=replace(request.question, text=text))


def _keep_transcript(conn: Connection, exchange: Exchange, problems: list[str]) -> history.Extra:
    exchange.save_usage(conn)
    return attachments.findings_to_extra(exchange.findings) | {"problems": problems}


def _is_named(file: Attachment, name: str) -> bool:
    return shown_name(file.name).casefold() == shown_name(name).casefold()


def _mentions(message: Message, name: str) -> bool:
    """Whether a message from the platform may carry a file of that name."""
    if message.kind == "imported" or not message.post:
        return False
    names = message.details["name"] if message.is_file else message.text.partition("[Attached: ")[2]
    return name.strip().casefold() in names.casefold()
