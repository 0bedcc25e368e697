"""Scores messages and discussions. Pure, and the same for both databases."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from bot.search.discussions import PAUSE, Discussion, addresses
from bot.search.question import FILLERS, Question, asks
from bot.search.retrieve import Matches, name_words
from bot.storage.index.lookup import Indexed
from bot.storage.index.terms import TERM_BYTES
from bot.storage.index.words import words

SATURATION, LENGTH_MATTERS, USUAL_LENGTH = 1.2, 0.3, 20  # BM25's k1 and b, and a message's terms
# The share of a message's words that counts for its neighbours, by how many places later they come.
ECHO = {-2: 0.3, -1: 0.5, 0: 1, 1: 0.5, 2: 0.4}
ECHO_OF_QUESTION = ECHO | {1: 0.75, 2: 0.25}  # an answer often names nothing that its question has named
OWN, WHOLE = 0.5, 0.5  # what is added to that for its own words alone, and for those of its whole discussion
MEANING = 2  # the worth of the nearest passage, where the best match by words has 1
NAMED_SPEAKER = 1.4  # the factor for a message whose author the question names
NAMED_CHANNEL = 0.5  # what that factor grows by, for each unit of weight in its channel's name
ASKING_THE_BOT = 0.6  # the factor for a question whose answer was the bot's own, and so is not shown
SHARPNESS = 3  # the power to which a match is raised to give its value
CARRY = 0.9  # the share of a value that each next message keeps, since the answer follows the question
BY_SAME_AUTHOR, TO_THAT_AUTHOR = 0.5, 2  # factors on that share, since it is others who answer
FLOOR = 0.1  # the share of its discussion's best value that every message has
ALIKE = 0.7  # of the best match; the newest discussion that reaches it is shown
WORTH_A_PLACE = 0.25  # the same, for a document and for another room or author
MOST_VERIFIED = 3  # verified answers that are put first

COVERED = 6  # of a long question, no message need hold more than so many words
SMALL_HISTORY = 1000  # messages; among fewer, a shared word is seldom chance
# The share of a question's words, by weight, that makes a message near: in a small history, in a large one,
# and there once its meaning is known not to be near.
NEAR_IN_SMALL, NEAR, NEAR_DESPITE_MEANING = 0.2, 0.5, 0.7
MANY, NEAR_BY_MANY = 3, 0.3  # less is enough in a large one, if so many words make it up

T = TypeVar("T")


@dataclass(frozen=True)
class Ranker:
    question: Question
    matches: Matches
    similarity: Mapping[int, float]  # by passage; 0 where a meaning is too far to count

    def is_near(self, *, meanings_are_far: bool) -> bool:
        """Whether the words alone show that something bears on the question."""
        matches, held = self.matches, self._held()
        if matches.vital or any(name <= found for found in held for name in self.question.names):
            return True
        if matches.size < SMALL_HISTORY:  # too few to tell how rare a word is
            # Text without spaces counts as keywords: most of its pairs of characters are no words.
            least = NEAR if meanings_are_far else NEAR_IN_SMALL
            least = NEAR_IN_SMALL / 2 if self.question.is_keywords else least
            return self._coverage(held, dict.fromkeys(matches.weights, 1)) >= least
        if not meanings_are_far or self.question.is_keywords:
            many = [found for found in held if len(found) >= MANY]
            enough = ((held, NEAR), (many, NEAR_BY_MANY))
            return any(self._coverage(found, matches.weights) >= least for found, least in enough)
        several = [found for found in held if len(found - FILLERS) > 1]  # one is often shared by chance
        return self._coverage(several, matches.weights) >= NEAR_DESPITE_MEANING

    def _coverage(self, held: Sequence[set[str]], weights: Mapping[str, float]) -> float:
        """The largest share of the question's words, by their weight, that one message holds."""
        shares = [0.0]
        for part in self.question.parts:
            # A number or an id that nobody has mentioned does not make the rest unrelated.
            known = {word for word in part if word.isalpha() or word in self.matches.lists}
            asked = known - FILLERS or set(part)
            total = sum(sorted(map(weights.__getitem__, asked), reverse=True)[:COVERED]) or 1
            shares += (sum(weights[word] for word in found & asked) / total for found in held)
        return max(shares)

    def _held(self) -> list[set[str]]:
        """The question's words that each hit holds, in itself or in its channel's name."""
        matches = self.matches
        return [{*matches.held_by(hit), *matches.channels.get(hit.room, ())} for hit in matches.hits]

    def seeds(self, count: int) -> list[Indexed]:
        """The hits whose discussions are worth reading: one for each thread and half hour."""
        hits = self.matches.hits
        scores = self._blend(hits, {hit.seq: self._bm25(self._counts(hit)) for hit in hits})
        ordered = sorted(hits, key=lambda hit: (scores[hit.seq], hit.time, hit.seq), reverse=True)
        first = self._leaders(ordered, lambda hit: hit, lambda hit: scores[hit.seq], lambda hit: [hit.seq])
        seeds = {(hit.thread_id, hit.time // PAUSE): hit for hit in reversed(first)}
        for hit in ordered:
            if len(seeds) < count:
                seeds.setdefault((hit.thread_id, hit.time // PAUSE), hit)
        chosen = {hit.seq for hit in (*first, *seeds.values())}
        return [hit for hit in ordered if hit.seq in chosen]

    def rank(self, discussions: Sequence[Discussion]) -> tuple[list[Discussion], list[Discussion]]:
        """Score their messages. Return them, the best first, and those that have a place in any case."""
        by_words = {seq: score for one in discussions for seq, score in self._in_context(one).items()}
        scores = self._blend([message for one in discussions for message in one.messages.values()], by_words)
        for one in discussions:
            one.match = {seq: scores[seq] for seq in one.messages}

        def score(one: Discussion) -> float:
            return max(one.match.values())

        ordered = sorted(discussions, key=lambda one: (score(one), one.best.time, one.best.seq), reverse=True)
        for held in self.matches.vital:
            for one in [one for one in ordered if not one.messages.keys().isdisjoint(held)][:1]:
                one.pinned.update(held)
        return ordered, self._leaders(ordered, lambda one: one.best, score, lambda one: one.messages)

    def verified_first(
        self, ordered: Sequence[Discussion], near_passages: Collection[int]
    ) -> tuple[list[Discussion], list[Discussion]]:
        """Return the ranking with the verified answers that are near in front, and those answers.

        Of several to one question only the newest stays, and of several that match alike it comes first.
        """
        scores = {one: max(one.match.values()) for one in ordered}
        answers = sorted((one for one in ordered if one.best.is_verified), key=lambda one: one.best.seq)
        asked = {one: frozenset(words(one.best.title or "", self.question.language)) for one in answers}
        newest = {question: one for one, question in asked.items() if len(question) > 1}
        current = {one: newest.get(asked[one], one) for one in answers}
        near = [
            one
            for one in ordered
            if one in current
            and (
                one.best.passage in near_passages
                or self._is_near_alone(one.best, scores[one] / (scores[ordered[0]] or 1))
            )
        ]
        alike = [one for one in reversed(answers) if one in near and scores[one] >= ALIKE * scores[near[0]]]
        first = list(dict.fromkeys(current[one] for one in (*alike, *near)))[:MOST_VERIFIED]
        return list(dict.fromkeys([*first, *(current.get(one, one) for one in ordered)])), first

    def _is_near_alone(self, hit: Indexed, share_of_best: float) -> bool:
        """It holds half of the question's words, or is near enough for recall and among the better hits."""
        alone = replace(self, matches=replace(self.matches, hits=[hit], vital=[]))
        is_small = self.matches.size < SMALL_HISTORY
        weights = dict.fromkeys(self.matches.weights, 1.0) if is_small else self.matches.weights
        if alone._coverage(alone._held(), weights) >= NEAR:
            return True
        return share_of_best >= WORTH_A_PLACE and alone.is_near(meanings_are_far=False)

    def _leaders(
        self,
        ordered: Sequence[T],
        message: Callable[[T], Indexed],
        score: Callable[[T], float],
        seqs: Callable[[T], Collection[int]],
    ) -> list[T]:
        """The best, and those that better ones must not crowd out."""
        if not ordered:
            return []
        top, best = message(ordered[0]), score(ordered[0])
        alike = [one for one in ordered if score(one) >= ALIKE * best]
        fair = [one for one in ordered if score(one) >= WORTH_A_PLACE * best]
        choices = [
            ordered,
            *([one for one in ordered if not set(held).isdisjoint(seqs(one))] for held in self.matches.vital),
            [one for one in fair if message(one).is_chunk],
            sorted(alike, key=lambda one: message(one).time, reverse=True),
            [one for one in fair if message(one).room != top.room],
            [one for one in fair if message(one).author != top.author],
        ]
        return [choice[0] for choice in choices if choice]

    def _in_context(self, discussion: Discussion) -> dict[int, float]:
        """Each message's score by its own words, by those with its neighbours', and by those of the whole."""
        outline, messages = discussion.outline, discussion.messages
        nearby: dict[int, dict[str, float]] = defaultdict(dict)
        own, whole = dict[int, float](), dict[str, float]()
        for at, seq in enumerate(outline):
            if seq in messages and (counts := self._counts(messages[seq])):
                own[seq] = self._bm25(counts)
                echo = ECHO_OF_QUESTION if asks(messages[seq].text) else ECHO
                for held, share in ((whole, 1), *((nearby[at + places], echo[places]) for places in echo)):
                    for word, count in counts.items():
                        held[word] = held.get(word, 0) + share * count
        context = WHOLE * self._bm25(whole)
        return {
            seq: OWN * own.get(seq, 0) + self._bm25(nearby[at]) + context
            for at, seq in enumerate(outline)
            if seq in messages
        }

    def _counts(self, message: Indexed) -> dict[str, float]:
        length = len(message.terms) / TERM_BYTES / USUAL_LENGTH
        return dict.fromkeys(
            self.matches.held_by(message), 1 / (1 - LENGTH_MATTERS + LENGTH_MATTERS * length)
        )

    def _bm25(self, counts: Mapping[str, float]) -> float:
        weights = self.matches.weights
        return sum([weights[word] * count / (count + SATURATION) for word, count in counts.items()])

    def _blend(self, messages: Sequence[Indexed], by_words: Mapping[int, float]) -> dict[int, float]:
        """Each kind of score counts by how close it comes to the best of its kind."""
        channels = {room: NAMED_CHANNEL * sum(held.values()) for room, held in self.matches.channels.items()}
        meanings = {one.seq: self.similarity.get(one.passage or 0, 0) for one in messages}
        best_words, best_meaning = (max(kind.values(), default=0) or 1 for kind in (by_words, meanings))
        # Meanings cannot tell one project from the next, so they count less once the question names one.
        worth = MEANING / best_meaning / (1 + 4 * max(channels.values(), default=0))
        speakers = {
            author
            for author in {one.author for one in messages}
            if not name_words(author, self.question.language).isdisjoint(self.question.shares)
        }

        def score(one: Indexed) -> float:
            channel = channels.get(one.room, 0)
            match = (by_words[one.seq] / best_words + worth * meanings[one.seq] + channel / 10) * (
                1 + channel
            )
            match *= ASKING_THE_BOT if one.kind in ("question", "asked") and asks(one.text) else 1
            return match * (NAMED_SPEAKER if one.author in speakers else 1)

        return {one.seq: score(one) for one in messages}


def values(discussion: Discussion) -> dict[int, float]:
    """How likely each message is to hold the answer: by its own match, and by what comes before it."""
    floor, found = FLOOR * max(discussion.match.values()) ** SHARPNESS, {}
    carried, source = 0.0, None
    for seq in discussion.outline:
        carried *= CARRY
        if message := discussion.messages.get(seq):
            own, share = discussion.match.get(seq, 0) ** SHARPNESS, 1.0
            if source and message.author == source.author:
                share = BY_SAME_AUTHOR
            elif source and addresses(message, source):
                share = TO_THAT_AUTHOR
            found[seq] = floor + own + share * carried
            if own > carried:
                carried, source = own, message
    return found
