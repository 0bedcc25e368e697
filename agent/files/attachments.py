"""Reads the files that come with a message. One that cannot be read becomes a sentence for the person."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace

import structlog

from agent.files import documents
from agent.files.documents import BEGINNING, BadContent, Extract, Position, one_line, size_in_words
from agent.files.kinds import audio_ending, kind_of
from agent.files.transcription import NotTranscribed, Transcriber
from agent.settings import FileSettings

log = structlog.get_logger()

SPEECH_BYTES_PER_SECOND = 4000  # well compressed, so a guess from the size errs on the long side
TOO_SLOW = "took too long to read, so try a smaller or simpler file"


class Unreadable(Exception):
    """A file could not be fetched. The message is a sentence for the person."""


@dataclass
class Findings:
    """Remembers what was slow or costly to learn about a file, so that it is never worked out twice."""

    words: str | None = None  # a recording's transcript
    problem: str | None = None  # why its bytes cannot be read, as in `BadContent`


@dataclass(frozen=True)
class File:
    name: str
    media_type: str | None
    size: int
    fetch: Callable[[int], Awaitable[bytes]]  # takes a limit in bytes; raises Unreadable
    seconds: float | None = None
    findings: Findings = field(default_factory=Findings)


@dataclass(frozen=True)
class Document:
    name: str
    text: str
    rest: Position | None = None  # where what was not read begins
    pages: Mapping[int, str] = field(default_factory=dict, compare=False)  # of a PDF: `text`, by page number


@dataclass(frozen=True)
class Image:
    name: str
    data_url: str


@dataclass(frozen=True)
class Reading:
    documents: tuple[Document, ...] = ()
    images: tuple[Image, ...] = ()
    problems: tuple[str, ...] = ()
    unread: tuple[str, ...] = ()  # the names of the conversation's other recent files


async def read_files(
    files: Iterable[File],
    settings: FileSettings,
    *,
    vision: bool,
    transcriber: Transcriber | None = None,
    at: Position = BEGINNING,
) -> Reading:
    named = [replace(file, name=shown_name(file.name)) for file in files]
    wanted, refusals = _choose(named, settings, vision, transcriber)
    readings = await asyncio.gather(*(_read_or_explain(file, settings, transcriber, at) for file in wanted))
    return Reading(
        documents=tuple(document for reading in readings for document in reading.documents),
        images=tuple(image for reading in readings for image in reading.images),
        problems=(*(problem for reading in readings for problem in reading.problems), *refusals),
    )


def shown_name(name: str) -> str:
    return one_line(name, 100) or "the file"


def _choose(
    files: list[File], settings: FileSettings, vision: bool, transcriber: Transcriber | None
) -> tuple[list[File], list[str]]:
    """The files that are worth downloading, and a sentence about each of the others."""
    if files and not settings.max_count:
        return [], ["Reading files is turned off here, so paste the text instead."]
    wanted, refusals = [], []
    for file in files:
        if sentence := _refusal(file, settings, vision, transcriber):
            refusals.append(sentence)
        else:
            wanted.append(file)
    if extra := ", ".join(file.name for file in wanted[settings.max_count :]):
        refusals.append(f"My limit on files in one message is {settings.max_count}, so I skipped {extra}.")
    return wanted[: settings.max_count], refusals


def _refusal(file: File, settings: FileSettings, vision: bool, transcriber: Transcriber | None) -> str | None:
    kind = kind_of(file.name, file.media_type)
    if file.findings.problem:
        return f"{file.name} {file.findings.problem}."
    if kind is None or (kind == "audio" and not (transcriber or file.findings.words)):
        readable = ["text", "code", "PDFs", "Office files"]
        readable += ["audio"] if transcriber else []
        readable += ["PNG, JPEG, GIF or WebP images"] if vision else []
        return f"I can't read {file.name}: I only read {', '.join(readable[:-1])} and {readable[-1]}."
    if kind == "old office":
        return f"{file.name} is in an old Office format, so I need a copy saved as .docx, .xlsx or .pptx."
    if kind == "audio" and transcriber and (file.seconds or 0) > transcriber.settings.max_seconds:
        return f"{file.name} {_too_long(transcriber)}."
    if kind == "image" and not vision:
        return f"I can't see {file.name}: this model doesn't take images, so describe it or paste its text."
    return _too_large(file, settings) if file.size > settings.max_bytes else None


def _too_large(file: File, settings: FileSettings) -> str:
    return f"{file.name} is over my limit of {size_in_words(settings.max_bytes)}, so I need a smaller file."


def _too_long(transcriber: Transcriber) -> str:
    return f"is over my limit of {transcriber.settings.max_seconds:g} seconds, so I need a shorter recording"


async def _read_or_explain(
    file: File, settings: FileSettings, transcriber: Transcriber | None, at: Position
) -> Reading:
    try:
        if kind_of(file.name, file.media_type) != "audio":
            return await _read(file, settings, at)
        if transcriber and not file.findings.words:
            file.findings.words = await _transcribe(file, settings, transcriber)
        return _reading(file, documents.part_of(file.findings.words or "", at.start, settings.max_chars))
    except NotTranscribed as error:
        problem = f"I couldn't transcribe {file.name}: {error}."
    except Unreadable as error:
        problem = str(error)
    except BadContent as error:
        problem = f"{file.name} {error}."
        if at == BEGINNING:  # a later part can fail in a file that is fine
            file.findings.problem = str(error)
    except TimeoutError:
        problem = f"{file.name} {TOO_SLOW}."
    except Exception as error:  # the rest of the message is still answered
        log.warning("file_read_failed", error=type(error).__name__)
        problem = f"I couldn't read {file.name}, so try sending it again."
    return Reading(problems=(problem,))


async def _download(file: File, settings: FileSettings) -> bytes:
    async with asyncio.timeout(settings.timeout):
        data = await file.fetch(settings.max_bytes)
    if len(data) > settings.max_bytes:  # the size that the platform gave was wrong
        raise Unreadable(_too_large(file, settings))
    return data


async def _read(file: File, settings: FileSettings, at: Position) -> Reading:
    clock = asyncio.get_running_loop().time
    deadline = clock() + settings.timeout
    data = await _download(file, settings)
    seconds = deadline - clock()
    try:
        return await _parse(file, data, settings, seconds, at)
    except TimeoutError:
        if seconds > settings.timeout / 2:  # else a slow download is to blame, and not the file
            raise BadContent(TOO_SLOW) from None
        raise


async def _parse(file: File, data: bytes, settings: FileSettings, seconds: float, at: Position) -> Reading:
    most = settings.max_chars
    match kind := kind_of(file.name, file.media_type):
        case "image":
            return Reading(images=(Image(file.name, await documents.read_image(data, seconds=seconds)),))
        case "pdf":
            extract = await documents.read_pdf(
                data, max_pages=settings.max_pages, max_chars=most, seconds=seconds, at=at
            )
        case "word" | "excel" | "powerpoint":
            extract = await documents.read_office(data, kind, max_chars=most, seconds=seconds, start=at.start)
        case "html":
            extract = await _read_html(data, most, seconds, at.start)
        case _:
            extract = await asyncio.to_thread(documents.read_text, data, max_chars=most, start=at.start)
    return _reading(file, extract)


async def _read_html(data: bytes, most: int, seconds: float, start: int) -> Extract:
    try:
        page = await documents.read_html(data, charset=None, max_chars=most, seconds=seconds, start=start)
    except BadContent:  # with nothing to show, it was sent for its code
        return await asyncio.to_thread(documents.read_text, data, max_chars=most, start=start)
    return replace(page, left_out=("its code (send it as .txt for that)",)) if page.has_code else page


async def _transcribe(file: File, settings: FileSettings, transcriber: Transcriber) -> str:
    data = await _download(file, settings)
    measured = await documents.length_of_audio(data, seconds=settings.timeout)
    seconds = measured or file.seconds or len(data) / SPEECH_BYTES_PER_SECOND
    if seconds > transcriber.settings.max_seconds:
        raise BadContent(_too_long(transcriber))
    if words := await transcriber.words(data, audio_ending(file.name, file.media_type), seconds):
        return words
    raise BadContent("has no words in it that I could hear")


def _reading(file: File, extract: Extract) -> Reading:
    problems = (f"{file.name} is long, so I only read {extract.cut_to}.",) if extract.cut_to else ()
    skipped = (f"In {file.name} I left out {'; '.join(extract.left_out)}.",) if extract.left_out else ()
    document = Document(file.name, extract.text, extract.rest, extract.pages)
    return Reading(documents=(document,), problems=problems + skipped)
