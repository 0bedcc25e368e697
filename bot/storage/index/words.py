"""Splits text into the words that are searched. A change here leaves older messages indexed the old way."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from Stemmer import Stemmer  # type: ignore[import-not-found]

ENGLISH = "english"

# Words too common to say what a message is about. Rarity within a room discounts those not listed.
_IN_ENGLISH = """
a about above after again all also am an and any are aren as at be because been before being below between
both but by can could couldn d did didn do does doesn doing don down during each few for from further had
hadn has hasn have haven having he her here hers herself him himself his how i if in into is isn it its
itself just ll m me might more most must my myself no nor not now of off on once only or other our ours
ourselves out over own re s same shall she should shouldn so some such t than that the their theirs them
themselves then there these they this those through to too under until up us ve very was wasn we were weren
what when where which while who whom whose why will with would wouldn you your yours yourself yourselves
"""
_IN_RUSSIAN = """
а бы был была были было в вы где да для до его ее её если есть же за и из или их к как когда кто ли меня мне
мы на не нет но ну о он она они от по с так то ты у уже что это я
"""
_IN_CHINESE = "的 了 吗 嗎 呢 吧 啊 是 在 有 和 也 都 就 不 我 你 他 她 它 们 們 这 這 那 个 個 一 什 么 麼"
_IN_JAPANESE = "私 何 です ます した まし でし すか から ない って てい いま"
_STOPWORDS = frozenset(f"{_IN_ENGLISH} {_IN_RUSSIAN} {_IN_CHINESE} {_IN_JAPANESE}".split())

# English forms that no stemmer undoes. A question asks "did you buy", and its answer says "I bought".
_FORMS = """
eat/ate/eaten become/became begin/began/begun bend/bent bite/bitten blow/blew/blown break/broke/broken
bring/brought build/built burn/burnt buy/bought catch/caught choose/chose/chosen come/came deal/dealt
dig/dug draw/drew/drawn dream/dreamt drink/drank/drunk drive/drove/driven fall/fell/fallen feed/fed
feel/felt fight/fought find/found fly/flew/flown forget/forgot/forgotten freeze/froze/frozen get/got/gotten
give/gave/given go/went/gone/goes grow/grew/grown hang/hung hear/heard hide/hid/hidden hold/held keep/kept
know/knew/known lead/led learn/learnt leave/left lend/lent lose/lost make/made mean/meant meet/met pay/paid
ride/rode/ridden ring/rang run/ran say/said see/saw/seen seek/sought sell/sold send/sent shake/shook
shoot/shot show/shown sing/sang/sung sit/sat sleep/slept speak/spoke/spoken spend/spent stand/stood
steal/stole/stolen swim/swam take/took/taken teach/taught tell/told think/thought throw/threw/thrown
understand/understood wake/woke wear/wore/worn win/won write/wrote/written child/children man/men
woman/women person/people foot/feet tooth/teeth mouse/mice
"""
_BASE_FORM = {form: base for base, *forms in (word.split("/") for word in _FORMS.split()) for form in forms}

_HAN = "\u3005\u3400-\u4dbf\u4e00-\u9fff\U00020000-\U000323af"
_KANA = "\u3041-\u3096\u30a1-\u30fa\u30fc"
_HANGUL = "\uac00-\ud7a3"
_THAI = "\u0e01-\u0eff\u1000-\u109f\u1780-\u17d3"  # with Lao, Burmese and Khmer
_UNSPACED = _HAN + _KANA + _HANGUL + _THAI
_INDIC = "\u0900-\u0963\u0966-\u0dff"  # `\w` would break a word at each vowel sign
_ACCENTS = "\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u064b-\u065f"  # with Hebrew and Arabic vowel points

_ASCII_RUN = re.compile("[a-z0-9]{1,64}")
_RUN = re.compile(rf"[{_UNSPACED}]+|(?:[^\W_{_UNSPACED}]|[{_INDIC}{_ACCENTS}]){{1,64}}")
_IS_UNSPACED = re.compile(f"[{_UNSPACED}]")
_IS_CYRILLIC = re.compile("[\u0400-\u04ff]")
_STANDS_ALONE = re.compile(f"[{_HAN}]|^[{_HANGUL}]")
_ACCENT = re.compile(f"[{_ACCENTS}]")
_WONT = re.compile("won['\u2019]t")  # or it would be a form of "win"
_STROKES = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def words(text: str, language: str = ENGLISH) -> list[str]:
    """The meaningful words of a text, in order, without case, accents or endings."""
    folded = _WONT.sub("will not", unicodedata.normalize("NFKC", text).casefold())
    if folded.isascii():  # the usual case, and twice as fast
        return [_stem(run, language) for run in _ASCII_RUN.findall(folded) if run not in _STOPWORDS]
    return [word for run in _RUN.findall(folded) for word in _split(run, language) if word]


def _split(run: str, language: str) -> Iterator[str]:
    if _IS_UNSPACED.match(run):
        yield from (piece for piece in _pieces(run) if piece not in _STOPWORDS)
    elif run not in _STOPWORDS:
        yield _stem(run, language)


def _pieces(run: str) -> list[str]:
    """Split text that has no spaces. With no dictionary, every two neighbouring characters stand for a word.

    So does one Han character, and the first syllable of a Korean word, whose second may be a particle.
    """
    pairs = [one + other for one, other in pairwise(run) if one not in _STOPWORDS or other not in _STOPWORDS]
    return _STANDS_ALONE.findall(run) + pairs


@lru_cache(maxsize=8192)
def _stem(word: str, language: str) -> str:
    # A stemmer is cheap to make and unsafe to share between threads.
    if _IS_CYRILLIC.match(word) and language != "serbian":
        language = "russian"
    if language != ENGLISH:
        return _unaccented(Stemmer(language, 0).stemWord(word))
    # Porter's algorithm is frozen, whereas "english" changes between releases.
    return str(Stemmer("porter", 0).stemWord(_unaccented(_BASE_FORM.get(word, word))))


def _unaccented(word: str) -> str:
    return _ACCENT.sub("", unicodedata.normalize("NFD", word)).translate(_STROKES)
