"""What a search looks for: the words of a message, with those of what it follows. No model is asked."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from agent.memory.provenance import StoredRef
from agent.memory.recall import Query
from agent.prompt.layout import asks_for_reminder
from bot.storage.index.terms import MONTHS, question_words
from bot.storage.index.words import words

EARLIER_SHARE = 0.6  # what a word counts for if only the message before a follow-up has it
EARLIER_WORDS = 2  # such words together count for at most so many, or as many as the follow-up has
SHORT, BRIEF = 3, 6  # the words of a question that keeps sources, and of one that points back
LONGEST_TEXT = 1000  # characters in which names and pointers are looked for
EMBEDDED_EARLIER = 200  # characters of each earlier message, since an embedder drops the end of a long text

_PLEASANTRIES = """
    hi hello hey hiya howdy yo greetings good morning afternoon evening night day everyone everybody folks
    guys bot threadkeep sup thanks thank thx ty cheers lot much many appreciate please sorry
    ok okay k yes yeah yep nope sure cool nice great awesome perfect fine well got see later bye goodbye
    lol haha welcome hallo guten morgen tag abend danke tschüss bonjour salut merci hola buenos días gracias
    ciao grazie olá obrigado привет спасибо 你好 谢谢 こんにちは ありがとう
"""
_WAYS_TO_ASK = "tell know remember remind recall say mention ask anyone someone anybody explain latest"
PLEASANTRIES = frozenset(words(_PLEASANTRIES))
FILLERS = frozenset(words(_WAYS_TO_ASK))

_HOW_ARE_YOU = re.compile(
    r"\b(?:how(?:\W?s| is| are) (?:you|things|it(?= going))(?: going| doing)?(?: today)?"
    r"|what\W?s up|(?:are )?you there)\b\??",
    re.IGNORECASE,
)
_GO_ON = re.compile(r"\W*(?:go on|carry on|keep going|continue|tell me more)(?:,? please)?\W*", re.IGNORECASE)
_POINTS_BACK = re.compile(
    r"^\W*(?:and|but|so|what about|how about|und|et|y|а|и)\b|[那这這它]|それ|その"
    r"|\b(?:that|this|it|its|those|these|they|them|their|he|she|him|her|his|else|instead|above"
    r"|das|dazu|davon|ça|cela|eso|esto|isso|questo|это|этом)\b",
    re.IGNORECASE,
)
_DEFINITION = re.compile(r"\W*(?:(?:what|who)(?:\W?s| is| are)|explain|define|tell me)\b", re.IGNORECASE)
_QUESTION_MARK = re.compile(r"\?(?![\w=&%/-])|[\uff1f\u061f]", re.ASCII)  # not that of a link
_TOKEN = re.compile(r"(`|: |[.!?\n][^\w`]{0,8})?(\w+(?:[-./]\w+)*)")
# The same tokens, less those inside a run of plain words, which are neither names nor their labels.
_POSSIBLE_NAME = re.compile(rf"{_TOKEN.pattern}(?: [a-z]+(?= [a-z]+ ))*")
_CODE = re.compile(r"\d{4}|[^\W\d]-?\d|_|.[A-Z]|\w\w\.\w\w")
_CALENDAR = re.compile(rf"{MONTHS}|(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:19|20)\d\d", re.IGNORECASE)

Name = frozenset[str]
"""The words of a name, code or identifier."""


@dataclass(frozen=True)
class Question:
    """A query, analysed for searching."""

    text: str  # for its embedding
    parts: Sequence[Sequence[str]]  # the words of the message, and of each text that is searched with it
    shares: dict[str, float]  # what each word counts for
    names: set[Name]
    kept: Sequence[StoredRef]  # sources of the last answers, which a follow-up keeps
    language: str
    is_keywords: bool  # it is no sentence, but a few words to look up

    @classmethod
    def of(cls, query: Query, language: str) -> Self:
        earlier = _followed(query, language)
        own = [question_words(_subject(text), language) for text in (query.text, *query.about)]
        before = [question_words(_subject(text), language) for text in earlier]
        added = {word for part in before for word in part}
        shares = {word: min(EARLIER_SHARE, max(EARLIER_WORDS, len(own[0])) / len(added)) for word in added}
        shares |= {word: 1.0 for part in own for word in part}
        names = names_in("\n".join([query.text, *query.about]), language)
        goes_on = (
            bool(earlier)
            or (asks(query.text) and len(own[0]) <= SHORT and not names)
            or not set(own[0]).isdisjoint(words(" ".join(query.follows)[:LONGEST_TEXT], language))
        )
        is_keywords = len(own[0]) >= len(query.text.split())
        text = "\n".join([*query.about, *(one[:EMBEDDED_EARLIER] for one in reversed(earlier)), query.text])
        return cls(
            text, [*own, *before], shares, names, query.cited if goes_on else (), language, is_keywords
        )


def wants_nothing(query: Query) -> bool:
    """Whether a message is small talk, or an errand that needs no memory."""
    if query.about:
        return False
    text = _HOW_ARE_YOU.sub("hello", _subject(query.text)[:LONGEST_TEXT])
    if not PLEASANTRIES.issuperset(said := words(text)):
        return asks_for_reminder(text)
    # "Why is that", "How much?" and a bare mention have no telling word either, but they follow up.
    written = _TOKEN.findall(text)
    goes_on = len(said) < len(written) and (asks(text) or not said)
    return not (query.follows and (goes_on or not text.strip(" ?")))


def asks(text: str) -> bool:
    return bool(_QUESTION_MARK.search(text))


def names_in(text: str, language: str, *, with_labels: bool = False) -> set[Name]:
    """Find what is written as a name, a code or an identifier. A sentence's first capital tells nothing.

    A label is the word that introduces one, as in "codename Bluebird".
    """
    written, previous = [], ""
    for before, word in _POSSIBLE_NAME.findall(f". {text[:LONGEST_TEXT]}"):
        is_plain = word.isalpha() and word.islower()
        is_name = before == "`" or (
            not is_plain and (_CODE.search(word) or (word[0].isupper() and not before))
        )
        if is_name and not _CALENDAR.fullmatch(word) and word != "I":
            written += [word, previous] if with_labels and before in ("", ": ") else [word]
        previous = word
    return {frozenset(words(word, language)) for word in written} - {frozenset()}


def _subject(text: str) -> str:
    """The text, or nothing if it only asks the bot to go on."""
    return "" if _GO_ON.fullmatch(text) else text


def _followed(query: Query, language: str) -> list[str]:
    """The messages that a query continues, the newest first, back to one that stands by itself."""
    followed: list[str] = []
    for text, earlier in zip([query.text, *query.follows], query.follows, strict=False):
        # Chinese is split into characters and their pairs, so it would count twice.
        size = sum(len(word) > 1 for word in words(_subject(text)[:LONGEST_TEXT], language))
        is_fragment = size == 0 or (size == 1 and not _DEFINITION.match(text))
        points_back = is_fragment or (size <= BRIEF and _POINTS_BACK.search(text[:LONGEST_TEXT]))
        if not (points_back or (query.is_reply and not followed)):
            break
        followed.append(earlier)
    return followed
