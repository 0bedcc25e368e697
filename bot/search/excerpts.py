"""Packs discussions into a budget of tokens. Pure."""

import re
from bisect import bisect
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, islice, pairwise
from operator import itemgetter

from agent.memory.citations import without_citations
from agent.prompt.lines import Permitted
from agent.prompt.tokens import CUT, clip, count
from bot.search.discussions import PAUSE, Discussion
from bot.search.question import PLEASANTRIES
from bot.search.sources import Piece
from bot.storage.history import Message
from bot.storage.index.words import words

HEADING_TOKENS, OWN_HEADING_TOKENS, GAP_TOKENS, PAUSE_TOKENS = 12, 23, 7, 5
SHORT = 150  # tokens of a discussion that comes whole
LINE_TOKENS, BEST_LINE_TOKENS = 140, 400  # of one message, and of the best in each of the first discussions
ONE_SUBJECT = 12  # messages; the ends of a longer sitting are often about something else
FIRST = 3  # the best discussions, which are shown more fully
WORTH_SHOWING = 0.04  # a message with a smaller share of the best one's value is left out
LONGEST_TEXT = 20_000  # characters in which the matching part is looked for

_CLAUSE = re.compile(r"[^\n]{1,160}?(?:[.!?]\s|[\n\u3002]|$)|[^\n]{1,160}\s|.{1,80}", re.DOTALL)
_SHORT_CLAUSE = re.compile(r".{1,32}(?:\W|$)|.{1,32}", re.DOTALL)  # where a character may be a token

Lines = Mapping[int, Permitted[Message]]  # by seq


@dataclass
class Packer:
    """Chooses which of the permitted messages are shown, and cuts long ones. It serves one search."""

    lines: Lines
    room: int  # the tokens that are left
    weights: Mapping[str, float]  # of the question's words
    language: str
    repeats: Mapping[int, int]
    line_tokens: int = LINE_TOKENS
    _document_tokens: int = 0  # a document's chunk is cut only if it must be: it would lose a header or fence
    _shown: dict[int, Permitted[Message]] = field(default_factory=dict)
    _costs: dict[int, int] = field(default_factory=dict)  # in tokens, by seq
    _taken: dict[Discussion, set[int]] = field(default_factory=dict)
    _framings: dict[Discussion, int] = field(default_factory=dict)  # in tokens, for what is taken

    def pack(self, ordered: Sequence[Discussion], leaders: Sequence[Discussion]) -> list[Piece]:
        """Give the leaders their place, and the rest to the messages most likely to hold the answer."""
        self.line_tokens = min(self.line_tokens, self.room // 2)
        self._document_tokens = self.room * 3 // 4
        for one in ordered[:FIRST]:
            if one.best.seq in self.lines:
                self._show(one.best.seq, max(self.line_tokens, min(BEST_LINE_TOKENS, self.room // 4)))
        for one in leaders:
            if not self._take(one, self._frame(one, is_among_best=True)):
                self._take(one, [one.best.seq])
        self._fill(ordered)
        for one in ordered[:FIRST]:  # what room is left makes the best ones whole, from their end
            for seq in reversed(one.outline) if one in self._taken else ():
                self._take(one, [seq])
        return [piece for one in ordered if one in self._taken for piece in self._pieces(one)]

    def _fill(self, ordered: Sequence[Discussion]) -> None:
        values = [(value, seq, one) for one in ordered for seq, value in one.value.items()]
        values.sort(key=itemgetter(0), reverse=True)
        too_large = set[Discussion]()
        for value, seq, one in values:
            if value < WORTH_SHOWING * values[0][0] or self.room < HEADING_TOKENS:
                break
            if one in self._taken:
                self._take(one, [seq])
            elif one not in too_large:
                frame = self._frame(one, is_among_best=one in ordered[:FIRST])
                if not self._take(one, [seq, *frame]):
                    too_large.add(one)

    def _frame(self, discussion: Discussion, *, is_among_best: bool) -> list[int]:
        """Choose the least to show: all of a short discussion, or its opening, best match and end."""
        seqs = [seq for seq in discussion.outline if seq in discussion.messages and seq in self.lines]
        if not seqs or all(total <= SHORT for total in accumulate(map(self._cost, seqs))):
            return seqs
        needed = [seq for seq in seqs if seq in self.repeats or seq in discussion.pinned]
        is_busy = len(discussion.outline) > ONE_SUBJECT and not discussion.is_thread
        if discussion.best.is_chunk or (is_busy and not is_among_best):
            return [discussion.best.seq, *needed]
        said = (
            seq for seq in reversed(seqs) if not PLEASANTRIES.issuperset(words(self.lines[seq].text[:60]))
        )
        ending = islice(said, 3 if discussion.is_thread else 1)
        return [seqs[0], discussion.best.seq, *needed, *ending]

    def _take(self, discussion: Discussion, seqs: Collection[int]) -> bool:
        """Add all of these messages or none, and return whether they fit."""
        taken = self._taken.get(discussion, set())
        new = {seq for seq in seqs if seq in self.lines} - taken
        cost = sum(map(self._cost, new))
        if not new or cost > self.room:
            return not new
        framing = self._framing(discussion, taken | new)
        cost += framing - self._framings.get(discussion, 0)
        if cost > self.room:
            return False
        self._taken[discussion], self._framings[discussion] = taken | new, framing
        self.room -= cost
        return True

    def _framing(self, discussion: Discussion, seqs: Collection[int]) -> int:
        """The tokens of the headings, and of the lines that mark gaps and pauses."""
        cost = GAP_TOKENS * len(_gaps(discussion, seqs))
        title = count(discussion.best.title or "") + 2 if discussion.best.is_chunk else 0
        for own, heading in ((False, max(HEADING_TOKENS, title)), (True, OWN_HEADING_TOKENS)):
            times = sorted(self.lines[seq].time for seq in seqs if self.lines[seq].own == own)
            pauses = sum(later - earlier >= PAUSE for earlier, later in pairwise(times))
            cost += heading * bool(times) + PAUSE_TOKENS * pauses
        return cost

    def _cost(self, seq: int) -> int:
        if seq not in self._costs:
            spoken = self._show(seq, self.line_tokens).spoken()
            self._costs[seq] = count(spoken) + 1 + 2 * GAP_TOKENS * (seq in self.repeats)
        return self._costs[seq]

    def _show(self, seq: int, tokens: int) -> Permitted[Message]:
        if seq not in self._shown:
            line = self.lines[seq]
            text = without_citations(line.text) if line.own else line.text
            tokens = max(tokens, self._document_tokens) if line.found.is_chunk else tokens
            text = matching_part(text, self.weights, self.language, tokens)
            self._shown[seq] = line if text == line.text else replace(line, text=text)
        return self._shown[seq]

    def _pieces(self, discussion: Discussion) -> Iterator[Piece]:
        """Yield what people said, and apart from it the bot's own answers, which are no source."""
        taken = [seq for seq in discussion.outline if seq in self._taken[discussion]]
        for own in (False, True):
            if seqs := [seq for seq in taken if self.lines[seq].own == own]:
                best = max(seqs, key=lambda seq: discussion.match.get(seq, 0))
                gaps = {} if own else _gaps(discussion, seqs, besides=taken)
                repeats = {at: self.repeats[seq] for at, seq in enumerate(seqs) if seq in self.repeats}
                yield Piece([self._shown[seq] for seq in seqs], seqs.index(best), gaps, repeats)


def matching_part(text: str, weights: Mapping[str, float], language: str, tokens: int) -> str:
    """Cut a long text to its beginning and the run of clauses with the most of the question's words."""
    if count(text) <= tokens:
        return text
    opening = clip(text, tokens * 2 // 5)
    begun, room = max(0, len(opening) - len(CUT)), tokens - count(opening) - 1
    clauses = [
        part
        for clause in _CLAUSE.findall(text[begun:LONGEST_TEXT])
        for part in ([clause] if count(clause) < room else _SHORT_CLAUSE.findall(clause))
    ]
    held = [weights.keys() & words(clause, language) for clause in clauses]
    ends = [0, *accumulate(map(count, clauses))]

    def worth(start: int) -> float:
        stop = bisect(ends, ends[start] + room * 0.7) - 1  # the rest of the room is for what follows a match
        return sum(weights[word] for word in held[start].union(*held[start:stop]))

    start = max((at for at in range(len(clauses)) if held[at]), key=worth, default=0)
    start = min(start, bisect(ends, ends[-1] - room))  # near the end, there is room for what leads up to it
    skipped = sum(map(len, clauses[:start]))
    return f"{opening} {clip(text[begun + skipped :], room)}" if skipped else clip(text, tokens)


def _gaps(discussion: Discussion, seqs: Collection[int], besides: Collection[int] = ()) -> dict[int, int]:
    """How many messages are left out before each of those that are shown, and after the last."""
    outline = [seq for seq in discussion.outline if seq in seqs or seq not in besides]
    places = [-1, *(at for at, seq in enumerate(outline) if seq in seqs), len(outline)]
    return {
        at: later - earlier - 1 for at, (earlier, later) in enumerate(pairwise(places)) if later > earlier + 1
    }
