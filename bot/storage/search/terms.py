"""What is stored for a message: its words as terms, which are checksums that differ from room to room.

So a room has its own posting lists and its own idea of a rare word, however large the database is, and no
typed character ever reaches a query language.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from zlib import crc32

from bot.storage.search.words import words

EVERY_MESSAGE = "*"  # not a word that text can hold; its postings measure the room

_MONTHS = "january february march april may june july august september october november december"
_EPOCH = date(1970, 1, 1).toordinal()


@dataclass(frozen=True, slots=True)
class Entry:
    """One indexed message."""

    seq: int
    room_key: int
    terms: str  # each once, with spaces between


def entry(seq: int, room: str, author: str, time: float, text: str) -> Entry:
    distinct = dict.fromkeys([EVERY_MESSAGE, *words(f"{author} {_month(time)} {text}")])
    return Entry(seq, room_key(room), " ".join(terms(room, distinct)))


def room_key(room: str) -> int:
    return crc32(room.encode())


def terms(room: str, stems: Iterable[str]) -> list[str]:
    key = room_key(room)
    return [crc32(stem.encode(), key).to_bytes(4).hex() for stem in stems]


def _month(time: float) -> str:
    """Such as "june 2024", in UTC and whatever the locale."""
    day = date.fromordinal(_EPOCH + int(time // 86400))
    return f"{_MONTHS.split()[day.month - 1]} {day.year}"
