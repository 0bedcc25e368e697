"""Where the bot fails: questions that it declined, and answers that were voted down or cited nothing."""

import asyncio
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from adapters.base import Author, Visibility
from agent.memory.recall import Query
from agent.tools import builtin
from bot.config import access
from bot.config.settings import Settings
from bot.privacy.audience import AnyReader, Gate, InPlace, Operator
from bot.search.question import FILLERS, PLEASANTRIES, wants_nothing
from bot.storage import Connection, browsing, history, moderation, threads, votes
from bot.storage.database import Database
from bot.storage.history import Message
from bot.storage.index.terms import question_words
from bot.turn.exchange import APPROVAL_LABEL, TASK

LATEST = 5000  # questions that are looked through; votes on older answers are found too
MOST = 300  # that are listed for each of the three reasons


@dataclass
class Tally:
    up: int = 0
    down: int = 0


@dataclass(frozen=True)
class Miss:
    """A question that got no good answer."""

    question: Message  # or its answer, if the question has been deleted
    answer: Message | None = None
    is_uncited: bool = False
    votes: Tally = field(default_factory=Tally)


async def grouped(db: Database, gate: Gate, operator: Operator, settings: Settings) -> list[list[Miss]]:
    """Group the misses whose questions are similar: the largest group first, and then the latest."""
    misses = await db.read(_misses, gate, settings)
    found = [message for miss in misses for message in (miss.question, miss.answer) if message]
    permitted = {line.found.seq for line in await operator.permit(found)}
    shown = [
        one
        for one in misses
        if one.question.seq in permitted and (one.answer or one.question).seq in permitted
    ]
    reasons = (
        (one for one in shown if one.question.declined),
        (one for one in shown if one.votes.down),
        (one for one in shown if one.is_uncited),
    )
    listed = {one.question.seq for reason in reasons for one in islice(reason, MOST)}
    kept = [one for one in shown if one.question.seq in listed]
    return await asyncio.to_thread(_by_likeness, kept, settings.search.language)


def tallies(conn: Connection, settings: Settings, answers: Collection[int]) -> dict[int, Tally]:
    """Count each answer's votes, by its seq, without those of people who are now blocked or denied."""
    cast, counted = votes.on_answers(conn, answers), defaultdict[int, Tally](Tally)
    places = threads.among(conn, {vote.thread_id for vote in cast})
    blocks = moderation.blocks_of(conn, {vote.person for vote in cast})
    for vote in cast:
        is_blocked = vote.thread_id in places and (vote.person, places[vote.thread_id].space) in blocks
        if not (is_blocked or access.is_denied(Author(vote.person, ""), settings.access)):
            counted[vote.answer].up += vote.is_up
            counted[vote.answer].down += not vote.is_up
    return dict(counted)


def _misses(conn: Connection, gate: Gate, settings: Settings) -> list[Miss]:
    """Find the declined questions, and the answers that are uncited or voted down, the newest first."""
    latest = browsing.latest_questions(conn, LATEST)
    uncited = {answer.seq: (question, answer) for question, answer in _uncited(conn, gate, settings, latest)}
    counted = tallies(conn, settings, {*uncited, *votes.thumbed_down(conn, LATEST)})
    voted_down = [seq for seq, tally in counted.items() if tally.down and seq not in uncited]
    misses = [Miss(question) for question in latest if question.declined]
    misses += (Miss(*exchange, True, counted.get(seq, Tally())) for seq, exchange in uncited.items())
    for answer in browsing.visible_answers(conn, voted_down):
        question = history.get(conn, answer.thread_id, answer.answers or "")
        misses.append(Miss(question or answer, answer, votes=counted[answer.seq]))
    return sorted(misses, key=lambda miss: -miss.question.time)


def _uncited(
    conn: Connection, gate: Gate, settings: Settings, latest: Sequence[Message]
) -> Iterator[tuple[Message, Message]]:
    """Each question with its answer, where that might have cited something and did not."""
    asked = {(one.thread_id, one.id): one for one in latest}
    places, by_room = threads.among(conn, {one.thread_id for one in latest}), dict[str, bool]()
    for answer in browsing.uncited_answers(conn, LATEST):
        question, thread = asked.get((answer.thread_id, answer.answers or "")), places.get(answer.thread_id)
        if question and thread and _needs_source(question, answer):
            audience = gate.in_place(settings, thread.place, AnyReader())
            if answer.room not in by_room:
                by_room[answer.room] = _has_sources(conn, audience)
            if by_room[answer.room] or audience.knowledge_rooms:
                yield question, answer


def _has_sources(conn: Connection, audience: InPlace) -> bool:
    """Whether a place, or an open channel beside it, has an archive or a verified answer.

    To be exact would take the platform's word on every pair of channels.
    """
    homes = [one.place for one in audience.candidates(conn).values()]
    homes += (one.place for one in audience.verified_homes(conn).values())
    return any(one.thread_id in audience.rooms or one.visibility is Visibility.OPEN for one in homes)


def _needs_source(question: Message, answer: Message) -> bool:
    """Small talk, tasks, commands, and requests about reminders or one's facts need no source."""
    why = answer.details.get("why")
    if not why or question.id.startswith(TASK) or question.text.startswith(APPROVAL_LABEL):
        return False
    return builtin.ERRANDS.isdisjoint(why.get("tools", ())) and not wants_nothing(Query(question.text, 0))


def _by_likeness(misses: Sequence[Miss], language: str) -> list[list[Miss]]:
    """A question joins the first group with whose first question it shares over half of their words."""
    groups: list[tuple[set[str], list[Miss]]] = []
    for miss in misses:
        words = set(question_words(miss.question.text, language)) - FILLERS - PLEASANTRIES
        for first, group in groups:
            if len(words & first) > (len(words) + len(first)) / 4:
                group.append(miss)
                break
        else:
            groups.append((words, [miss]))
    return sorted((group for _, group in groups), key=len, reverse=True)
