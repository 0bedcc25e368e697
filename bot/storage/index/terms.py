"""What is looked up for a question and stored for a message: words as salted checksums.

A room's conversations have a salt of their own, and with it their own posting lists. The archives of a server
or workspace share one, so that a question reads as much for 500 channels as for one. No typed character ever
reaches a query language.
"""

import re
import struct
from collections.abc import Iterable
from functools import lru_cache
from time import gmtime
from typing import NamedTuple
from zlib import crc32

from adapters.registry import platform_for
from bot.rooms import KNOWLEDGE, VERIFIED
from bot.storage.index.words import ENGLISH, words

EVERY_MESSAGE = "*"  # not a word that text can hold; its posting list counts the messages
TERM_BYTES = 4

MONTHS = "january|february|march|april|may|june|july|august|september|october|november|december"
_DAY = "([0-9]{1,2})(?:st|nd|rd|th)?"
_DATE = re.compile(rf"\b(?:{_DAY} (?:of )?({MONTHS})|({MONTHS}) {_DAY})\b")

_END_CHARACTERS = 1000
_END_WORDS = 32


class IndexEntry(NamedTuple):
    """What the index holds of one message."""

    seq: int
    room_key: int
    terms: bytes
    time: int


def message_words(label: str, text: str, time: float | None, language: str = ENGLISH) -> list[str]:
    """The words to index: a message's text, speaker and date in UTC, or a document's text and title."""
    if time is None:
        return [EVERY_MESSAGE, *words(f"{label} {text}", language)]
    date = gmtime(time)
    month = MONTHS.split("|")[date.tm_mon - 1]
    said = words(f"{label} {month} {date.tm_year} {text}", language)
    return [EVERY_MESSAGE, f"{date.tm_mday} {month}", *said]


def question_words(question: str, language: str = ENGLISH) -> list[str]:
    """The words to look up, each once. Of a long paste only the two ends count: the question is in one."""
    if len(question) > 2 * _END_CHARACTERS:
        question = f"{question[:_END_CHARACTERS]} {question[-_END_CHARACTERS:]}"
    every = words(question, language)
    first, last = list(dict.fromkeys(every)), list(dict.fromkeys(reversed(every)))
    if len(first) > 2 * _END_WORDS:
        first = first[:_END_WORDS] + last[:_END_WORDS]
    return list(dict.fromkeys(first + _days(question)[:_END_WORDS]))


@lru_cache(maxsize=4096)
def salt_of(room: str, *, spoken: bool) -> int:
    if spoken:
        return room_key(room)
    if room.startswith(KNOWLEDGE):
        return room_key(KNOWLEDGE)
    home = room.removeprefix(VERIFIED)  # verified answers have lists of their own, so no talk buries them
    return room_key(
        f"{'archive:' if home == room else VERIFIED}{platform_for(home).place_from_id(home).space or home}"
    )


def room_key(room: str) -> int:
    return crc32(room.encode())


def packed(salt: int, stems: Iterable[str]) -> bytes:
    """Turn words into their stored form: the checksum of each, once."""
    return b"".join(dict.fromkeys(crc32(stem.encode(), salt).to_bytes(TERM_BYTES) for stem in stems))


def term_of(salt: int, stem: str) -> int:
    return int.from_bytes(packed(salt, [stem]), signed=True)


def unpacked(terms: bytes) -> set[int]:
    return set(struct.unpack(f">{len(terms) // TERM_BYTES}i", terms))


def _days(question: str) -> list[str]:
    """The dates in a question. Each is one word, or any small number would match a day in every month."""
    dates = _DATE.findall(question.lower())
    return [f"{int(before or after)} {month or leading}" for before, month, leading, after in dates]
