"""Numbers the sources that the model is given, and lists those that its answer cites."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from agent.memory.provenance import AnswerSource, PostRef, StoredRef, is_same_source
from agent.memory.recall import Excerpt
from agent.prompt.tokens import shingles

HOW_TO_CITE = "[Cite each source that you use by its number in square brackets.]"

_CODE = r"```.*?(?:```|\Z)|`[^`\n]*`"
_CODE_OR_CITATION = re.compile(rf"{_CODE}| ?\[(\d{{1,7}}(?:, ?\d{{1,7}}){{0,20}})\]", re.DOTALL)
_NOT_IN_TITLES = re.compile(r"[\s\[\]<>`\\*|]+")


@dataclass
class Citations:
    """The numbers of one turn's sources. Within a conversation, no number is given to two sources."""

    last: int = 0  # the highest number so far
    earlier: Sequence[AnswerSource] = ()  # the last few answers' sources, the newest first
    given: dict[int, list[Excerpt]] = field(default_factory=dict)  # a source may be shown in several parts
    named: set[int] = field(default_factory=set)  # cited by the bot, for a model that cannot cite

    @property
    def cited_earlier(self) -> list[StoredRef]:
        return [one.ref for one in self.earlier if one.cited and isinstance(one.ref, StoredRef)]

    def number(self, excerpt: Excerpt) -> int:
        """Return the number of an excerpt's source, giving it the next one if it has none."""
        known = {number: parts[0].ref for number, parts in self.given.items()}.items()
        candidates = [*known, *((one.number, one.ref) for one in self.earlier)]
        number = next((number for number, ref in candidates if is_same_source(ref, excerpt.ref)), None)
        number = number or self.last + 1
        self.last = max(self.last, number)
        self.given.setdefault(number, []).append(excerpt)
        return number

    def heading(self, excerpt: Excerpt) -> str:
        """Return the line that introduces an excerpt, numbering its source on the way."""
        if excerpt.is_own:
            return (
                f"[Your own earlier words, from {excerpt.day}. They are no source, and may be out of date.]"
            )
        return f"[{self.number(excerpt)}] {title_of(excerpt)}"

    def offer(self, excerpts: Iterable[Excerpt]) -> str:
        """Number the excerpts, and lay them out as the model reads them."""
        return "\n".join(f"{self.heading(one)}\n{one.spoken()}" for one in excerpts)

    def not_given(self, answer: str) -> list[int]:
        """The numbers that an answer cites from earlier turns."""
        return sorted(number for number in _numbers_in(answer).difference(self.given) if number <= self.last)

    def cited_in(self, answer: str) -> list[str]:
        """The sources that an answer cites, in Markdown, each with its number."""
        cited = sorted(_numbers_in(answer).intersection(self.given)) if self.given else ()
        return [f"[{number}] {linked(self.given[number][0])}" for number in cited]

    def closest_to(self, answer: str, question: str) -> int | None:
        """The source that holds the most of what an answer adds to its question, or else the first.

        A changed decision repeats the old one's words, so figures count first, and a tie goes to the newer.
        """
        added = shingles(answer) - shingles(question)

        def closeness(number: int) -> tuple[int, int, float]:
            lines = [line for part in self.given[number] for line in part.lines]
            shared = added & shingles(" ".join(line.text for line in lines))
            return sum(map(str.isdigit, shared)), len(shared), lines[-1].time if shared else 0

        return max(self.given, key=closeness, default=None)

    def sources_of(self, answer: str) -> list[AnswerSource]:
        cited = self.named | _numbers_in(answer)
        return [_as_source(number, parts, number in cited) for number, parts in self.given.items()]


def without_citations(answer: str) -> str:
    return _CODE_OR_CITATION.sub(lambda found: "" if found[1] else found[0], answer)


def _numbers_in(answer: str) -> set[int]:
    return {
        int(number) for group in _CODE_OR_CITATION.findall(answer) if group for number in group.split(",")
    }


def _as_source(number: int, parts: Sequence[Excerpt], cited: bool) -> AnswerSource:
    """Record a source, with its authors if it is cited: erasing one of them also erases the answer."""
    ref, lines = parts[0].ref, [line for part in parts for line in part.lines]
    if isinstance(ref, PostRef):
        authors = sorted({line.person for line in lines if line.person}) if cited else ()
        ids = dict.fromkeys([*ref.ids, *(line.id for line in lines)])
        live = any(isinstance(part.ref, PostRef) and part.ref.live for part in parts)
        ref = replace(ref, ids=tuple(ids), authors=tuple(authors), live=live)
    return AnswerSource(number, ref, cited)


def title_of(excerpt: Excerpt) -> str:
    """Return an excerpt's title, cleaned so that a channel's name cannot break out of its line or link."""
    return _NOT_IN_TITLES.sub(" ", excerpt.title).strip()


def linked(excerpt: Excerpt) -> str:
    return f"[{title_of(excerpt)}]({excerpt.link})" if excerpt.link else title_of(excerpt)
