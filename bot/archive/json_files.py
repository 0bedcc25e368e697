"""Reading an export's JSON file as a stream, within limits on what is held at once."""

import codecs
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import IO, Any

import ijson  # type: ignore[import-untyped]

from adapters.platform import BadExport

MAX_ENTRY_BYTES = 5_000_000  # of a message with its reactions, a person, or a channel with its members
MAX_DEPTH = 100
LONGEST_KEY = 1000

_UNREADABLE = (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error)  # RuntimeError: a password
_NESTING = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}


@dataclass(eq=False)
class JsonFile:
    path: PurePosixPath
    size: int
    open: Callable[[], IO[bytes]]
    on_read: Callable[[int], None] = lambda _position: None

    def is_array(self) -> bool:
        with self._stream() as stream:
            return bool(next(ijson.basic_parse(stream, buf_size=64))[0] == "start_array")

    def items(self, prefix: str) -> Iterator[Any]:
        with self._stream() as stream:
            yield from ijson.items(ijson.parse(self._events(stream, prefix.split("."))), prefix)

    def _events(self, stream: "_Stream", wanted: list[str]) -> Iterator[tuple[str, Any]]:
        """ijson builds a wanted value whole, and for each token the path to it, so both need a limit."""
        depth, section = 0, "item"
        for event, value in ijson.basic_parse(stream, buf_size=8192):
            depth += _NESTING.get(event, 0)
            if depth > MAX_DEPTH or (event == "map_key" and len(value) > LONGEST_KEY):
                raise BadExport(self, f"is nested over {MAX_DEPTH} deep, or has an overlong key")
            if depth == 1 and event == "map_key":
                section = value
            if depth <= len(wanted) or section != wanted[0]:
                stream.held = 0
            yield event, value

    @contextmanager
    def _stream(self) -> Iterator["_Stream"]:
        try:
            with self.open() as raw:
                yield _Stream(self, raw)
        except UnicodeError:
            raise BadExport(self, "is not UTF-8") from None
        except ijson.JSONError as error:
            reason = str(error).partition("\n")[0].strip(" .")
            raise BadExport(self, f"is not valid JSON ({reason})") from None
        except _UNREADABLE as error:
            raise BadExport(self, f"cannot be read ({getattr(error, 'strerror', None) or error})") from None


class _Stream:
    """A file's bytes without a byte order mark, which ijson rejects."""

    def __init__(self, file: JsonFile, raw: IO[bytes]) -> None:
        self.held = 0  # bytes that were read for the current entry
        self._file, self._raw = file, raw
        self._recoded = codecs.EncodedFile(raw, "utf-8", "utf-8-sig")

    def read(self, size: int) -> bytes:
        if self.held > MAX_ENTRY_BYTES:
            limit = f"{MAX_ENTRY_BYTES // 10**6} MB"
            raise BadExport(self._file, f"has a message or entry of over {limit}, and was read only up to it")
        chunk = self._recoded.read(size)
        self.held += len(chunk)
        self._file.on_read(self._raw.tell())
        return chunk
