"""Measuring and comparing text without a tokenizer: none suits every model, and tiktoken downloads a file."""

import re

CUT = " […]"


def count(text: str) -> int:
    """Estimate a text's tokens: four ASCII characters make one, and so does one Chinese character."""
    extra_bytes = 0 if text.isascii() else len(text.encode(errors="replace")) - len(text)
    return (len(text) + extra_bytes * 3 // 2 + 3) // 4


def at_least(text: str) -> int:
    """A lower bound on the tokens that a real tokenizer makes of ordinary text."""
    words = text.split()
    return max(len(words), sum(map(len, words)) // 5)


def clip(text: str, tokens: int) -> str:
    """The start of `text`, within `tokens`, marked if it was cut."""
    if count(text) <= tokens:
        return text
    room = tokens - count(CUT)
    while text and (size := count(text)) > room:
        text = text[: max(0, len(text) * room // size)]
    return text + CUT if text else ""


def shingles(text: str) -> set[str]:
    """A text's numbers and character n-grams, which also match inflections and scripts without spaces."""
    return set(re.findall(r"\d+", text)) | {
        word[start : start + size]
        for word in text.casefold().split()
        for size in [4 if word.isascii() else 2]
        for start in range(len(word) - size + 1)
    }
