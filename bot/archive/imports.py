"""Reading a platform's export into the archive, as a stream. A zip is never unpacked to disk."""

import time
import zipfile
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath

from adapters.base import Place, Posted, Visibility
from adapters.platform import MAX_MESSAGE_CHARS, BadExport, Export, ExportFile, Platform
from adapters.registry import PLATFORMS
from bot.archive import keeping
from bot.archive.json_files import JsonFile
from bot.config import access
from bot.config.settings import Settings
from bot.errors import SetupError
from bot.storage import sweeps
from bot.storage.database import Database
from bot.wording import counted

BATCH = 300  # messages in a transaction: a running bot waits for each
MAX_ENTRIES = 200_000
MAX_UNPACKED = 20 * 10**9
MAX_RATIO = 200
RATIO_FROM = 10**7  # bytes unpacked; below this, any ratio is harmless


@dataclass
class Progress:
    """How far an import has come, in bytes of JSON."""

    show: Callable[[int], None]
    done: int = 0  # of the files that are finished

    def reach(self, position: int) -> None:
        self.show(self.done + position)


@dataclass(frozen=True)
class OpenedExport:
    platform: Platform
    export: Export
    files: Sequence[JsonFile]  # those of `export`


@dataclass
class Report:
    read: int = 0
    added: int = 0
    expired: int = 0  # older than `retention_days`
    blank: int = 0  # with no text, file or title
    channels: dict[str, Place] = field(default_factory=dict)  # one of its places, by channel id
    skipped: dict[str, str] = field(default_factory=dict)  # why, by thread id
    problems: list[str] = field(default_factory=list)


@contextmanager
def open_export(path: Path, team: str | None) -> Iterator[OpenedExport]:
    with _files(path) as found:
        # macOS adds a hidden twin of each file to a zip.
        files = [file for file in found if not file.path.name.startswith("._")]
        try:
            source = _recognise(path, sorted(files, key=lambda file: file.path), team)
        except BadExport as error:
            raise SetupError(f"Nothing was imported: {error}.") from None
        yield source


async def store(
    db: Database,
    settings: Settings,
    source: OpenedExport,
    *,
    bot: str | None,
    show_progress: Callable[[int], None],
) -> Report:
    """Import an export's messages. `show_progress` is given the number of bytes read so far."""
    report, days = Report(), settings.storage.retention_days
    cutoff = time.time() - days * 86_400 if days else 0
    with closing(_messages(source, settings, bot, report, Progress(show_progress))) as messages:
        while batch := list(islice(messages, BATCH)):
            current = [posted for posted in batch if posted.said.time >= cutoff]
            report.read += len(batch)
            report.expired += len(batch) - len(current)
            report.blank += sum(not keeping.message_of(posted).text for posted in current)
            report.channels |= {posted.place.channel: posted.place for posted in current}
            if current:
                report.added += await db.bulk(keeping.keep, settings, current)
    await db.write(sweeps.request, report.channels)  # for what has changed since the export was made
    return report


def _messages(
    source: OpenedExport, settings: Settings, bot: str | None, report: Report, progress: Progress
) -> Generator[Posted, None, None]:
    for file in source.files:
        file.on_read = progress.reach
        try:
            yield from _messages_of(source.export, file, settings, bot, report)
        except BadExport as error:
            report.problems.append(str(error))
        file.on_read = lambda _position: None  # an export may read it again, for a name
        progress.done += file.size
        progress.reach(0)


def _messages_of(
    export: Export, file: ExportFile, settings: Settings, bot: str | None, report: Report
) -> Iterator[Posted]:
    place, malformed, too_long = export.place(file), 0, 0
    if reason := _why_skipped(place, settings):
        report.skipped[place.thread_id] = reason
        return
    for posted in export.messages(file, place, bot):
        if posted is None:
            malformed += 1
        elif _length(posted) > MAX_MESSAGE_CHARS:
            too_long += 1
        elif posted.place.thread_id != place.thread_id and (reason := _why_skipped(posted.place, settings)):
            report.skipped[posted.place.thread_id] = reason
        else:
            yield posted
    faults = [counted(malformed, "malformed message")] if malformed else []
    faults += [f"{counted(too_long, 'message')} of over {MAX_MESSAGE_CHARS:,} characters"] if too_long else []
    if faults:
        raise BadExport(file, f"has {' and '.join(faults)}")


def _length(posted: Posted) -> int:
    """The length of all the text that would be stored of a message."""
    said = posted.said
    files = (one.name + one.media_type + one.ref for one in said.attachments)
    return sum(map(len, (said.text, said.author.key, said.author.name, *said.author.roles, *files)))


def _why_skipped(place: Place, settings: Settings) -> str | None:
    if place.visibility is Visibility.DM:
        return "DM"
    if place.group_dm:
        return "group DM"
    if place.private_thread:
        return "private thread"
    if access.is_denied_place(place, settings):
        return "denied thread" if place.parent else "denied channel"
    return None


def _recognise(path: Path, files: Sequence[JsonFile], team: str | None) -> OpenedExport:
    for platform in PLATFORMS.values():
        if export := platform.export and platform.export(files, team):
            by_path = {file.path: file for file in files}
            return OpenedExport(platform, export, [by_path[file.path] for file in export.files])
    for file in files[:1]:
        list(file.items("no key"))  # if it is damaged, that says more
    raise SetupError(
        f"{path} is neither a Slack export, with its channels.json, nor DiscordChatExporter's JSON. "
        "For a plain list of messages, use `threadkeep threads import`."
    )


@contextmanager
def _files(path: Path) -> Iterator[list[JsonFile]]:
    if not path.exists():
        raise SetupError(f"There is no {path}: check the path.")
    if path.is_dir():
        yield [_on_disk(file, path) for file in path.rglob("*.json") if file.is_file()]
    elif path.suffix.lower() == ".zip":
        with _open_zip(path) as archive:
            if excess := _excess(archive.infolist(), path.stat().st_size):
                raise SetupError(f"{path} {excess}. If you trust it, unpack it and import the folder.")
            yield [
                JsonFile(PurePosixPath(entry.filename), entry.file_size, partial(archive.open, entry))
                for entry in archive.infolist()
                if entry.filename.endswith(".json")
            ]
    else:
        yield [_on_disk(path, path.parent)]


def _on_disk(file: Path, top: Path) -> JsonFile:
    name = PurePosixPath(file.relative_to(top).as_posix())
    return JsonFile(name, file.stat().st_size, lambda: file.open("rb"))


def _open_zip(path: Path) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(path, metadata_encoding="utf-8")  # Slack does not flag its names as UTF-8
    except (zipfile.BadZipFile, UnicodeError, NotImplementedError) as error:
        raise SetupError(
            f"{path} cannot be read as a zip ({error}): download it again, or import it unpacked."
        ) from None


def _excess(entries: Sequence[zipfile.ZipInfo], packed: int) -> str | None:
    """Which limit a zip passes, by the sizes that it states: `zipfile` reads no entry past its own."""
    unpacked = sum(entry.file_size for entry in entries)
    if len(entries) > MAX_ENTRIES:
        return f"has more than {MAX_ENTRIES:,} entries"
    if unpacked > MAX_UNPACKED:
        return f"unpacks to more than {MAX_UNPACKED // 10**9} GB"
    if any(entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for entry in entries):
        return "is not packed with Deflate"  # `zipfile` unpacks the other methods without a bound
    sizes = [(unpacked, packed), *((entry.file_size, entry.compress_size) for entry in entries)]
    if any(whole > max(RATIO_FROM, small * MAX_RATIO) for whole, small in sizes):
        return f"is compressed more than {MAX_RATIO} to 1"
    return None
