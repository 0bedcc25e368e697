"""Scores messages and discussions. Pure, and the same for both databases."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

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
SEMANTIC_WEIGHT = 2  # the worth of the nearest passage, where the best match by words has 1
NAMED_SPEAKER = 1.4  # the factor for a message whose author the question names
NAMED_CHANNEL = 0.5  # what that factor grows by, for each unit of weight in its channel's name
ASKING_THE_BOT = 0.6  # the factor for a question whose answer was the bot's own, and so is not shown
SHARPNESS = 3  # the power to which a match is raised to give its value
CARRY = 0.9  # the share of a value that each next message keeps, since the answer follows the question
BY_SAME_AUTHOR, TO_THAT_AUTHOR = 0.5, 2  # factors on that share, since it is others who answer
FLOOR = 0.1  # the share of its discussion's best value that every message has
ALIKE = 0.7  # the newest discussion that has this share of the best score is always shown
WORTH_A_PLACE = 0.25  # with this share, so is the best document, and the best of another room or author
MOST_VERIFIED = 3  # verified answers that are put first

COVERED = 6  # of a long question, no message need hold more than so many words
SMALL_HISTORY = 1000  # messages; among fewer, a shared word is seldom chance
# The share of a question's words, by weight, that makes a message near: in a small history, in a large one,
# and in a large one when the embeddings have found nothing near.
NEAR_IN_SMALL, NEAR, NEAR_DESPITE_EMBEDDINGS = 0.2, 0.5, 0.7
MANY, NEAR_BY_MANY = 3, 0.3  # less is enough in a large one, if so many words make it up


@dataclass(frozen=True)
class Ranker:
    """Scores what was found for one question."""

    question: Question
    matches: Matches
    similarity: Mapping[int, float]  # by passage; one that is too far to count is absent

    def is_near(self, hits: Sequence[Indexed], *, embeddings_are_far: bool = False) -> bool:
        """Whether the words alone show that one of the hits bears on the question."""
        held = list(map(self._held_by, hits))
        if any(name <= found for found in held for name in self.question.names):
            return True
        if self.matches.size < SMALL_HISTORY:
            # Text without spaces counts as keywords: most of its pairs of characters are no words.
            least = NEAR if embeddings_are_far else NEAR_IN_SMALL
            return self._coverage(held) >= (NEAR_IN_SMALL / 2 if self.question.is_keywords else least)
        if not embeddings_are_far or self.question.is_keywords:
            many = [found for found in held if len(found) >= MANY]
            return self._coverage(held) >= NEAR or self._coverage(many) >= NEAR_BY_MANY
        several = [found for found in held if len(found - FILLERS) > 1]  # one is often shared by chance
        return self._coverage(several) >= NEAR_DESPITE_EMBEDDINGS

    def _coverage(self, held: Sequence[set[str]]) -> float:
        """The largest share of the question's words, by their weight, that one message holds."""
        shares, weights = [0.0], self.matches.weights
        if self.matches.size < SMALL_HISTORY:  # too few messages to tell how rare a word is
            weights = dict.fromkeys(weights, 1)
        for part in self.question.parts:
            # A number or an id that nobody has mentioned does not make the rest unrelated.
            known = {word for word in part if word.isalpha() or word in self.matches.lists}
            asked = known - FILLERS or set(part)
            total = sum(sorted(map(weights.__getitem__, asked), reverse=True)[:COVERED]) or 1
            shares += (sum(weights[word] for word in found & asked) / total for found in held)
        return max(shares)

    def _held_by(self, hit: Indexed) -> set[str]:
        """The question's words that a hit holds, in itself or in its channel's name."""
        return {*self.matches.held_by(hit), *self.matches.channels.get(hit.room, ())}

    def seeds(self, count: int) -> list[Indexed]:
        """The hits whose discussions are worth reading: one for each thread and half hour."""
        hits = self.matches.hits
        scores = self._blend(hits, {hit.seq: self._bm25(self._counts(hit)) for hit in hits})
        ordered = _best_first(Discussion.of_one(hit, scores[hit.seq]) for hit in hits)
        leaders = self._leaders(ordered)
        seeds = {(one.best.thread_id, one.best.time // PAUSE): one for one in reversed(leaders)}
        for one in ordered:
            if len(seeds) < count:
                seeds.setdefault((one.best.thread_id, one.best.time // PAUSE), one)
        chosen = {*leaders, *seeds.values()}
        return [one.best for one in ordered if one in chosen]

    def rank(self, discussions: Sequence[Discussion]) -> tuple[list[Discussion], list[Discussion]]:
        """Score the discussions' messages. Return the discussions, the best first, and their leaders."""
        by_words = {seq: score for one in discussions for seq, score in self._in_context(one).items()}
        scores = self._blend([message for one in discussions for message in one.messages.values()], by_words)
        for one in discussions:
            one.match = {seq: scores[seq] for seq in one.messages}
        ordered = _best_first(discussions)
        for seqs in self.matches.pinned:
            for one in _holding(seqs, ordered)[:1]:
                one.pinned.update(seqs)
        return ordered, self._leaders(ordered)

    def verified_first(
        self, ordered: Sequence[Discussion], near_passages: Collection[int]
    ) -> tuple[list[Discussion], list[Discussion]]:
        """Return the ranking with the verified answers that are near in front, and those answers.

        Of several to one question only the newest stays, and of several that match alike it comes first.
        """
        answers = sorted((one for one in ordered if one.best.is_verified), key=lambda one: one.best.seq)
        asked = {one: frozenset(words(one.best.title or "", self.question.language)) for one in answers}
        newest = {question: one for one, question in asked.items() if len(question) > 1}
        current = {one: newest.get(asked[one], one) for one in answers}

        def is_near(answer: Discussion) -> bool:
            hit, is_among_better = answer.best, answer.score / (ordered[0].score or 1) >= WORTH_A_PLACE
            if hit.passage in near_passages or self._coverage([self._held_by(hit)]) >= NEAR:
                return True
            return is_among_better and self.is_near([hit])

        near = [one for one in ordered if one in current and is_near(one)]
        alike = [one for one in reversed(answers) if one in near and one.score >= ALIKE * near[0].score]
        first = list(dict.fromkeys(current[one] for one in (*alike, *near)))[:MOST_VERIFIED]
        return list(dict.fromkeys([*first, *(current.get(one, one) for one in ordered)])), first

    def _leaders(self, ordered: Sequence[Discussion]) -> list[Discussion]:
        """The discussions that have a place in any case: the best, and those that it must not crowd out."""
        if not ordered:
            return []
        top = ordered[0]
        alike = [one for one in ordered if one.score >= ALIKE * top.score]
        fair = [one for one in ordered if one.score >= WORTH_A_PLACE * top.score]
        choices = [
            ordered,
            *(_holding(seqs, ordered) for seqs in self.matches.pinned),
            [one for one in fair if one.best.is_chunk],
            sorted(alike, key=lambda one: one.best.time, reverse=True),
            [one for one in fair if one.best.room != top.best.room],
            [one for one in fair if one.best.author != top.best.author],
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
        """Combine each message's scores by words and by embedding, each relative to the best of its kind."""
        channels = {room: NAMED_CHANNEL * sum(held.values()) for room, held in self.matches.channels.items()}
        semantic = {one.seq: self.similarity.get(one.passage or 0, 0) for one in messages}
        best_words, best_semantic = (max(kind.values(), default=0) or 1 for kind in (by_words, semantic))
        # Embeddings cannot tell one project from the next, so they count less once the question names one.
        worth = SEMANTIC_WEIGHT / best_semantic / (1 + 4 * max(channels.values(), default=0))
        speakers = {
            author
            for author in {one.author for one in messages}
            if not name_words(author, self.question.language).isdisjoint(self.question.shares)
        }

        def score(one: Indexed) -> float:
            channel = channels.get(one.room, 0)
            match = by_words[one.seq] / best_words + worth * semantic[one.seq] + channel / 10
            match *= 1 + channel
            match *= ASKING_THE_BOT if one.kind in ("question", "asked") and asks(one.text) else 1
            return match * (NAMED_SPEAKER if one.author in speakers else 1)

        return {one.seq: score(one) for one in messages}


def _best_first(discussions: Iterable[Discussion]) -> list[Discussion]:
    return sorted(discussions, key=lambda one: (one.score, one.best.time, one.best.seq), reverse=True)


def _holding(seqs: Collection[int], discussions: Sequence[Discussion]) -> list[Discussion]:
    return [one for one in discussions if not one.messages.keys().isdisjoint(seqs)]


def values(discussion: Discussion) -> dict[int, float]:
    """How likely each message is to hold the answer: by its own match, and by what comes before it."""
    floor, found = FLOOR * discussion.score**SHARPNESS, {}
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
