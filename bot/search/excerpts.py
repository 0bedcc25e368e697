"""Makes pieces of conversation of the best messages, since an answer usually follows its question."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from agent.memory.recall import HEADING_TOKENS, LINE_TOKENS, line_tokens
from agent.prompt.lines import Line
from agent.prompt.tokens import count
from bot.search.find import distinct
from bot.search.scope import Scope
from bot.storage import Connection
from bot.storage.index import lookup
from bot.storage.index.lookup import Indexed

STARTS = 20  # the best messages, whose followers are considered
CARRY = (0.8, 0.7, 0.6, 0.5, 0.4, 0.3)  # the share of a message's score that each of the next ones gets
PAUSE = 30 * 60  # seconds of silence that end a sitting
CARRY_OVER_PAUSE = 0.8  # what is left of that share after each pause
BY_ANOTHER = 2  # the factor on that share for someone else's message, since that is who answers
ASKING = 0.6  # the factor for a message that holds a question, and so seldom the answer
BREVITY = 0.15  # scores are divided by this power of the room that a message takes
WORTH_SHOWING = 0.2  # of the best score
LONGEST_TEXT = 2000  # more of one message is never shown

Piece = list[Indexed]


def choose(
    conn: Connection, scope: Scope, scored: Sequence[tuple[Indexed, float]], budget: int
) -> list[tuple[Indexed, Piece]]:
    """Within a budget of tokens, the best piece first. Each comes with the message that matches best."""
    runs = lookup.around(conn, [message.seq for message, _ in scored[:STARTS]], 0, len(CARRY))
    found = {message.seq: message for message, _ in scored}
    missing = {seq for run in runs for seq in run if seq and seq not in found}
    found |= {one.seq: one for one in scope.load(conn, list(missing))}
    chains = [distinct([found[seq] for seq in run if seq in found]) for run in runs]
    own = {message.identity: score for message, score in scored}
    carried = _carried(own, chains)
    scores = {one.identity: carried.get(one.identity, 0) * _appeal(one) for one in found.values()}

    def score(message: Indexed) -> float:
        return scores[message.identity]

    follows = {later.identity: earlier.identity for chain in chains for earlier, later in pairwise(chain)}
    best_first = sorted(distinct(list(found.values())), key=score, reverse=True)
    least = WORTH_SHOWING * max(scores.values(), default=0)
    worthy = [one for one in best_first if score(one) >= least]
    pieces = _pieces(list(_within(budget, worthy, follows)), follows)
    pieces.sort(key=lambda piece: (max(map(score, piece)), piece[-1].time), reverse=True)
    return [(max(piece, key=lambda one: own.get(one.identity, 0)), piece) for piece in pieces]


def _tokens(message: Indexed, budget: int) -> int:
    line = Line("", message.person, message.author, message.text[:LONGEST_TEXT], message.time, message.is_own)
    return line_tokens(line, budget)


def _appeal(message: Indexed) -> float:
    """What a message's score is multiplied by, whatever was asked."""
    brevity: float = (min(count(message.text[:LONGEST_TEXT]), LINE_TOKENS) + HEADING_TOKENS) ** -BREVITY
    return brevity * (ASKING if "?" in message.text else 1)


def _carried(own: Mapping[object, float], chains: Sequence[Piece]) -> dict[object, float]:
    """Each message's own score, and the most that an earlier message passes on to it."""
    passed_on: dict[object, float] = {}
    for chain in filter(None, chains):
        carried = own.get(chain[0].identity, 0)
        for (earlier, later), share in zip(pairwise(chain), CARRY, strict=False):
            carried *= CARRY_OVER_PAUSE if later.time > earlier.time + PAUSE else 1
            gain = carried * share * (BY_ANOTHER if later.author != chain[0].author else 1)
            passed_on[later.identity] = max(passed_on.get(later.identity, 0), gain)
    return {key: own.get(key, 0) + passed_on.get(key, 0) for key in {*own, *passed_on}}


def _within(
    budget: int, best_first: Sequence[Indexed], follows: Mapping[object, object]
) -> Iterator[Indexed]:
    taken, room = set[object](), budget
    for message in best_first:
        heading = 0 if follows.get(message.identity) in taken else HEADING_TOKENS
        if (cost := heading + _tokens(message, budget)) <= room:
            taken.add(message.identity)
            room -= cost
            yield message


def _pieces(messages: Sequence[Indexed], follows: Mapping[object, object]) -> list[Piece]:
    pieces: list[Piece] = []
    for message in sorted(messages, key=lambda one: (one.thread_id, one.time, one.seq)):
        last = pieces[-1][-1] if pieces else None
        same_sitting = last and last.thread_id == message.thread_id and message.time <= last.time + PAUSE
        if same_sitting or (last and follows.get(message.identity) == last.identity):
            pieces[-1].append(message)
        else:
            pieces.append([message])
    return pieces
