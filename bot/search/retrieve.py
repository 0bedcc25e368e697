"""Finds the messages that match a question, reading a bounded number of postings however much was said."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from math import log

from bot.rooms import KNOWLEDGE
from bot.search.question import Name, Question, names_in
from bot.search.scope import Scope
from bot.storage import Connection
from bot.storage.index import postings
from bot.storage.index.lookup import Indexed
from bot.storage.index.terms import EVERY_MESSAGE, packed, salt_of, term_of
from bot.storage.index.words import words

ARCHIVE_POSTINGS, SPOKEN_POSTINGS = 9000, 3000  # read for a space's archives, and for a room's conversations
DEEPEST = 2000  # postings of one word, and messages that are passed over to get through a flood
MAX_QUERY_TERMS = 16  # only so many of the rarest words are scored
HITS, FEW = 50, 6  # messages that are read of the best, and of a part of the scope that those leave out
RARE = 10  # a name in no more messages always surfaces
LONGEST_SCAN = 20_000  # postings of a word, up to which they are searched for a few rooms' own
CROWDED = 0.7  # the share of the hits from which one room or author may be hiding the others
REPEATS, ALIKE = 5, 0.7  # so many messages that share this much of their words are one flood
COMPARED_CHARACTERS, COMPARED_GROUPS = 300, 12  # a flood shows in its first words, and soon comes up again

_WORD = re.compile(r"\b[^\W\d]+\b")

Lists = dict[str, list[int]]  # seqs by word


@dataclass
class Matches:
    """What the word index holds for a question."""

    size: float  # how many messages were searched
    weights: dict[str, float]  # by word; one that nobody has said weighs the most
    lists: Lists  # of the rarest words that were found
    channels: dict[str, dict[str, float]]  # by room, the weights of the words that its name has
    hits: list[Indexed] = field(default_factory=list)
    pinned: list[list[int]] = field(default_factory=list)  # for each rare name or kept source, its messages
    repeats: dict[int, int] = field(default_factory=dict)  # how many more are like a hit, by its seq
    _terms: dict[int, dict[bytes, str]] = field(default_factory=dict)  # by salt, the words by stored form
    _held: dict[int, list[str]] = field(default_factory=dict)  # by seq

    def held_by(self, message: Indexed) -> list[str]:
        """The question's words that a message holds."""
        if message.seq not in self._held:
            salt = salt_of(message.room, spoken=message.is_spoken)
            if salt not in self._terms:
                self._terms[salt] = {packed(salt, [word]): word for word in self.lists}
            terms = self._terms[salt].items()
            self._held[message.seq] = [word for term, word in terms if term in message.terms]
        return self._held[message.seq]


def by_words(conn: Connection, scope: Scope, question: Question, wanted: int = 0) -> Matches:
    """Find the best messages overall, and the best of each part of the scope that those could crowd out."""
    wanted = wanted or (HITS if scope.shared else HITS // 2)  # a conversation's messages are fewer and longer
    lists, counts = _read(conn, scope, [EVERY_MESSAGE, *question.shares], wanted)
    size = counts[EVERY_MESSAGE]
    weights = {word: share * _rarity(counts[word], size) for word, share in question.shares.items()}
    rarest = sorted(lists.keys() & weights, key=lambda word: (-weights[word], word))[:MAX_QUERY_TERMS]
    matches = Matches(size, weights, {word: lists[word] for word in rarest}, _channels(scope, question))

    def best_in(rooms: Collection[str], count: int) -> list[Indexed]:
        part, asked = scope.only(rooms), [word for word in rarest if counts[word] <= LONGEST_SCAN]
        return _best(conn, part, _read(conn, part, asked, count)[0], weights, count)

    hits = _best(conn, scope, matches.lists, weights, wanted)
    for busiest, count in Counter(hit.room for hit in hits).most_common(1):
        if count >= CROWDED * wanted:
            hits += best_in({*scope.rooms, *scope.shared} - {busiest}, FEW)
    if len(hits) >= wanted and not any(hit.is_document for hit in hits):
        hits += best_in({room for room in scope.shared if room.startswith(KNOWLEDGE)}, FEW)
    if scope.verified:
        hits += best_in(scope.verified, FEW)
    if named := {room: sum(found.values()) for room, found in matches.channels.items()}:
        rooms = {room for room in named if named[room] >= max(named.values()) / 2}
        hits += best_in(rooms, wanted) or _newest(conn, scope.only(rooms), wanted)
    if not question.shares:  # only filters were given
        hits += _newest(conn, scope, wanted)
    for holders in _rare_names(conn, scope, question, matches, hits):
        hits += holders
        matches.pinned.append([one.seq for one in holders])
    matches.hits = hits
    return matches


def collapse(
    messages: Sequence[Indexed], pinned: Sequence[list[int]] = ()
) -> tuple[dict[int, int], set[int]]:
    """Thin out floods of near-identical messages to the first given, the newest, and one of each pinned list.

    Return how many others the newest stands for, by its seq, and the seqs of those others.
    """
    repeats, repeated = {}, set[int]()
    for flood in _floods(messages):
        newest = max(flood, key=lambda one: (one.time, one.seq))
        others = {one.seq for one in flood[1:]} - {newest.seq, *(max(seqs) for seqs in pinned if seqs)}
        repeats[newest.seq] = len(others)
        repeated |= others
    return repeats, repeated


def _floods(messages: Sequence[Indexed]) -> list[list[Indexed]]:
    by_room: dict[str, list[tuple[set[str], list[Indexed]]]] = defaultdict(list)
    sizes = Counter(message.room for message in messages)
    for message in messages:
        if sizes[message.room] < REPEATS or message.is_chunk or message.is_verified:
            continue
        said = set(_WORD.findall(message.text[:COMPARED_CHARACTERS].lower()) or [message.text])
        groups = by_room[message.room]  # each with its first message's words, the last matched at the end
        for at in reversed(range(len(groups))[-COMPARED_GROUPS:]):
            first, group = groups[at]
            if len(said & first) >= ALIKE * max(len(said), len(first)):
                group.append(message)
                groups.append(groups.pop(at))
                break
        else:
            groups.append((said, [message]))
    return [group for groups in by_room.values() for _, group in groups if len(group) >= REPEATS]


def _read(
    conn: Connection, scope: Scope, asked: Sequence[str], least: int, deepest: int = DEEPEST
) -> tuple[Lists, dict[str, float]]:
    """Read each word's newest messages, and estimate how many hold it in all."""
    by_salt: dict[tuple[int, bool], list[str]] = defaultdict(list)
    for rooms, spoken in ((scope.rooms, True), (scope.shared, False)):
        for room in rooms:
            by_salt[salt_of(room, spoken=spoken), spoken].append(room)
    lists: Lists = defaultdict(list)
    counts: dict[str, float] = defaultdict(float)
    for (salt, spoken), rooms in by_salt.items() if asked else ():
        terms = {term_of(salt, word): word for word in asked}
        budget = SPOKEN_POSTINGS if spoken else ARCHIVE_POSTINGS
        depth = max(min(budget // len(asked), deepest), least + len(scope.skip))
        newest = postings.newest(conn, list(terms), rooms, (scope.since, scope.until), depth)
        for term, found in newest.items():
            lists[terms[term]] += found.seqs
            counts[terms[term]] += found.length
    return lists, counts


def _newest(conn: Connection, scope: Scope, wanted: int) -> list[Indexed]:
    return _best(conn, scope, _read(conn, scope, [EVERY_MESSAGE], wanted, deepest=4 * wanted)[0], {}, wanted)


def _rarity(count: float, size: float) -> float:
    """BM25's inverse document frequency."""
    return log(1 + (max(0, size - count) + 0.5) / (count + 0.5))


def _best(
    conn: Connection, scope: Scope, lists: Lists, weights: Mapping[str, float], wanted: int
) -> list[Indexed]:
    """Load the best hits by the weight of their words, the newest among equals. Read on through a flood."""
    totals: dict[int, float] = {}
    for word, seqs in lists.items():
        weight = weights.get(word, 0)
        for seq in seqs:
            totals[seq] = totals.get(seq, 0) + weight
    seqs = [seq for seq in sorted(totals, key=totals.__getitem__, reverse=True) if seq not in scope.skip]
    found, start, end = list[Indexed](), 0, wanted
    while page := seqs[start : min(end, max(DEEPEST, wanted))]:
        found += scope.admit(conn, page)
        if len(found) >= wanted * CROWDED and not (scope.shared and _is_flooded(found[-wanted:], scope)):
            break
        start, end = end, 3 * end
    return found


def _is_flooded(hits: Sequence[Indexed], scope: Scope) -> bool:
    authors = Counter(hit.author for hit in hits if not hit.is_document)
    is_crowded = max(authors.values(), default=0) >= CROWDED * HITS and not scope.author
    return is_crowded or len(collapse(hits)[1]) >= len(hits) / 3


@lru_cache(maxsize=4096)
def name_words(name: str, language: str) -> frozenset[str]:
    return frozenset(word for word in words(name, language) if len(word) > 2 or not word.isdigit())


def _channels(scope: Scope, question: Question) -> dict[str, dict[str, float]]:
    """Weigh the question's words in each channel's name. The fewer names have one, the more it counts."""
    names = {room: name_words(name, question.language) for room, name in scope.shared.items()}
    held = {
        room: name & question.shares.keys()
        for room, name in names.items()
        if not name.isdisjoint(question.shares)
    }
    counts = Counter(word for found in held.values() for word in found)
    return {
        room: {word: question.shares[word] * _rarity(counts[word], len(names)) for word in found}
        for room, found in held.items()
    }


def _rare_names(
    conn: Connection, scope: Scope, question: Question, matches: Matches, hits: Sequence[Indexed]
) -> Iterable[list[Indexed]]:
    """The messages with each rare name, whether the question writes it as one or only the hits do."""
    lists, known = matches.lists, {hit.seq: hit for hit in hits}
    named = [
        set.intersection(*(set(lists[word]) for word in name))
        for name in question.names
        if name <= lists.keys()
    ]
    rare = [held for held in named if len(held) <= RARE]
    known |= {one.seq: one for one in scope.admit(conn, set().union(*rare).difference(known))}
    yield from filter(None, ([known[seq] for seq in held if seq in known] for held in rare))

    @cache
    def names(seq: int) -> set[Name]:
        return names_in(known[seq].text, question.language, with_labels=True)

    for word, held in lists.items():
        if len(held) <= RARE and (name := frozenset([word])) not in question.names:
            holders = [seq for seq in held if seq in known]
            if sum(name in names(seq) for seq in holders) > len(holders) / 2:
                yield [known[seq] for seq in holders]
