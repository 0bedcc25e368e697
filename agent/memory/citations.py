"""Numbers the passages that the model is given, and lists those that its answer cites."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from agent.memory.provenance import AnswerSource, PostRef
from agent.memory.recall import Excerpt

HOW_TO_CITE = "[If you use a numbered passage, cite it by its number, as in [1].]"

_CODE = re.compile(r"```.*?(?:```|\Z)|`[^`\n]*`", re.DOTALL)
_CITATION = re.compile(r"\[(\d{1,3}(?:, ?\d{1,3}){0,20})\]")
_NOT_IN_TITLES = re.compile(r"[\s\[\]<>`\\*|]+")


@dataclass
class Citations:
    """Of one turn. Numbers go on from one search to the next."""

    given: list[Excerpt] = field(default_factory=list)
    named: set[int] = field(default_factory=set)  # cited by the bot, for a model that cannot cite

    def heading(self, excerpt: Excerpt) -> str:
        """Give a passage its number, and return the line that introduces it."""
        if excerpt not in self.given:
            self.given.append(excerpt)
        return f"[{self.given.index(excerpt) + 1}] {title_of(excerpt)}"

    def offer(self, excerpts: Iterable[Excerpt], budget: int) -> str:
        """The passages as the model reads them."""
        return "\n".join(f"{self.heading(one)}\n{one.spoken(budget)}" for one in excerpts)

    def cited_in(self, answer: str) -> list[str]:
        """In Markdown, each with its number."""
        cited = _numbers_in(answer) if self.given else ()
        return [f"[{number}] {linked(one)}" for number, one in enumerate(self.given, 1) if number in cited]

    def sources_of(self, answer: str) -> list[AnswerSource]:
        cited = self.named | _numbers_in(answer)
        return [_as_source(number, one, number in cited) for number, one in enumerate(self.given, 1)]


def _numbers_in(answer: str) -> set[int]:
    return {int(number) for group in _CITATION.findall(_CODE.sub("", answer)) for number in group.split(",")}


def _as_source(number: int, excerpt: Excerpt, cited: bool) -> AnswerSource:
    """An answer goes with the erasure of anyone whom it cites, so their keys are kept with it."""
    ref = excerpt.ref
    if cited and isinstance(ref, PostRef):
        ref = replace(ref, authors=tuple(sorted({line.person for line in excerpt.lines if line.person})))
    return AnswerSource(number, ref, cited)


def title_of(excerpt: Excerpt) -> str:
    """People name channels, so a name may not break out of its line or its link."""
    return _NOT_IN_TITLES.sub(" ", excerpt.title).strip()


def linked(excerpt: Excerpt) -> str:
    return f"[{title_of(excerpt)}]({excerpt.link})" if excerpt.link else title_of(excerpt)
