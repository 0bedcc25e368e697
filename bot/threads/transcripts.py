"""A thread's history as JSON Lines of `{id, time, author, text}`."""

import io
import json
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from itertools import chain
from typing import Any

from adapters.base import Author, Place, Posted, Said
from adapters.platform import MAX_MESSAGE_CHARS
from adapters.registry import is_person_key, is_thread_id, platform_for
from adapters.text import storable
from bot.config.settings import Settings
from bot.errors import SetupError
from bot.privacy.keep import ForImport, keepable
from bot.rooms import room_of
from bot.storage import Connection, archives, history, threads

MAX_LINE = 20_000_000  # bytes of one line, and characters of a file that is one array


def record_of(message: history.Message) -> dict[str, Any]:
    words = {"author": message.author, "text": message.text}
    if message.kind == "imported":
        return message.details | words  # the rest comes back as it was given
    time = datetime.fromtimestamp(message.time, UTC).isoformat()
    own_id = message.post if message.in_archive or message.is_file else message.id
    record: dict[str, Any] = {"id": own_id, "time": time, **words, "person": message.person}
    record |= {"declined": message.declined} if message.declined else {}
    if message.is_file:
        return record | {"file": message.details["name"], "section": message.title}
    if message.is_verified:
        number = message.details["number"]
        return record | {"verified": number, "question": message.title, "link": message.link}
    return record | ({"bot": True, "answers": message.answers} if message.kind == "answer" else {})


def encode(json_text: str) -> bytes:
    """Encode JSON as UTF-8. A lone surrogate in an imported record becomes an escape."""
    return json_text.encode(errors="backslashreplace")


def parse(lines: Iterable[bytes], thread_id: str) -> list[history.NewMessage]:
    """Parse JSON Lines, or one JSON array. Every record is checked before any is stored."""
    entries: dict[str, history.NewMessage] = {}
    for unit, number, record in _records(_decoded(lines)):
        try:
            entry = _entry(record, thread_id)
            if entries.setdefault(entry.id, entry) != entry:
                raise ValueError(f"the id {entry.id} belongs to an earlier, different {unit}")
        except (ValueError, RecursionError) as error:
            raise SetupError(f"Nothing was imported: on {unit} {number}, {error}.") from None
    return list(entries.values())


def _decoded(lines: Iterable[bytes]) -> Iterator[str]:
    for number, line in enumerate(lines, start=1):
        if len(line) > MAX_LINE:
            raise _too_long(f"line {number}")
        try:
            yield line.decode("utf-8-sig")
        except UnicodeError:
            raise SetupError(
                f"Nothing was imported: line {number} is not UTF-8, so save the file as that."
            ) from None


def _records(lines: Iterator[str]) -> Iterator[tuple[str, int, Any]]:
    """A transcript's records, each with where it is: a line of the file, or an item of the array."""
    filled = ((number, line) for number, line in enumerate(lines, start=1) if line.strip())
    for index, (number, line) in enumerate(filled):
        if index == 0 and line.lstrip().startswith("["):
            array = _loaded(_joined(line, lines), number, "the file must be one whole array")
            yield from (("item", position, record) for position, record in enumerate(array, start=1))
        else:
            yield "line", number, _loaded(line.strip(), number, "each line must be one whole object")


def _joined(first: str, rest: Iterator[str]) -> str:
    whole = io.StringIO()
    for line in chain([first], rest):
        whole.write(line)
        if whole.tell() > MAX_LINE:
            raise _too_long("the array")
    return whole.getvalue()


def _too_long(what: str) -> SetupError:
    return SetupError(
        f"Nothing was imported: {what} is over {MAX_LINE // 10**6} MB, so put each message on its own line."
    )


def _loaded(text: str, first_line: int, rule: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        number = first_line + error.lineno - 1
        raise SetupError(f"Nothing was imported: line {number} is not JSON ({error.msg}); {rule}.") from None
    except (ValueError, RecursionError) as error:
        raise SetupError(f"Nothing was imported: on line {first_line}, {error}.") from None


def _entry(record: Any, thread_id: str) -> history.NewMessage:
    if not isinstance(record, dict):
        raise ValueError("there must be an object with id, time, author and text")
    for key in ("id", "time", "author", "text"):
        if key not in record:
            raise ValueError(f'the key "{key}" is missing')
        if type(record[key]) not in ((str, int) if key == "id" else (str,)):
            raise ValueError(f'"{key}" must be a string')
    if len(json.dumps(record, ensure_ascii=False)) > MAX_MESSAGE_CHARS:
        raise ValueError(f"the message has more than {MAX_MESSAGE_CHARS:,} characters: shorten or split it")
    try:
        moment = datetime.fromisoformat(record["time"].strip().upper())
        time = moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC).timestamp()
        datetime.fromtimestamp(time, UTC)  # it must turn back into a date
    except (ValueError, OverflowError):
        raise ValueError('"time" must be an ISO time, like 2030-01-31T09:00:00Z') from None
    message_id, author = storable(str(record["id"])), storable(record["author"])
    if not 0 < len(message_id) <= 200:
        raise ValueError('"id" must have 1 to 200 characters')
    extra = {key: value for key, value in record.items() if key not in ("author", "text")}
    person = _person(record.get("person"), author, thread_id)
    return history.NewMessage(
        message_id, "imported", person, author, storable(record["text"]), time, message_id, None, extra
    )


def _person(given: object, author: str, thread_id: str) -> str | None:
    """The key of the person whose erasure takes an imported message, if one can be told."""
    for key in (given, author):
        if isinstance(key, str) and is_person_key(key):
            return storable(key)
    key_from_name = platform_for(thread_id).key_from_name
    return key_from_name(author) if key_from_name else None


def place_named(thread_id: str) -> Place:
    """A place, as far as its id tells. The platform says the rest with the first message there."""
    if not is_thread_id(thread_id):
        raise SetupError(
            f"{thread_id!r} is no thread id; those look like terminal:general or discord:123:456."
        )
    return platform_for(thread_id).place_from_id(thread_id)


def store(
    conn: Connection, settings: Settings, thread_id: str, messages: Sequence[history.NewMessage]
) -> int:
    """Import messages into a thread, and return how many were new and could be kept."""
    place = threads.ensure(conn, place_named(thread_id)).place
    threads.ensure(conn, place_named(place.channel))
    room = room_of(place).id
    archives.lock(conn, room)
    archives.ensure(conn, room)
    copies = archives.copies(conn, room, [message.id for message in messages])
    archived = {copy.post_id for copy in copies if copy.kind != "imported"}
    posted = [Posted(place, Said(one.id, Author(one.person or "", ""), "", one.time)) for one in messages]
    wanted = {one.said.id for one in keepable(conn, settings, posted, ForImport())} - archived
    return history.add(conn, thread_id, room, [message for message in messages if message.id in wanted])
