"""What a turn starts from, and how its question and answer are stored in the history."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from adapters.base import Attachment, Author, Incoming
from agent.context import Approved, Outcome
from agent.files.attachments import Findings
from agent.memory import provenance
from agent.prompt.lines import ASSISTANT, Line, answer_id
from bot.jobs import TaskJob
from bot.privacy.audience import AnyReader
from bot.rooms import room_of
from bot.storage import Connection, answer_sources, history, seen, threads
from bot.threads import attachments
from bot.threads.context import message_of
from bot.threads.retraction import retract_if_stale
from bot.turn.declining import MAY_DECLINE
from bot.turn.side_talk import SideTalk
from bot.usage import costs

TASK = "task:"  # begins the id of a task's question
APPROVAL_LABEL = "(Approves running"  # begins the question that stands for an `!approve`


@dataclass(frozen=True)
class TurnRequest:
    message: Incoming  # who asks, and where: the question itself, or a `!retry` or `!approve`
    question: Line  # what the model is to answer
    attachments: Sequence[Attachment] = ()
    approved: Approved | None = None
    side_talk: SideTalk | None = None  # None: it is read from the platform
    instructions: Sequence[str] = ()  # for the model, in this turn alone
    task: TaskJob | None = None  # a scheduled run, which shows nothing until its final answer
    is_trial: bool = False  # `threadkeep ask`, which may change nothing
    model: str | None = None  # instead of the place's own, by its name in the settings

    @property
    def asker(self) -> Author | AnyReader:
        """A trial may be in nobody's name."""
        return self.message.author if self.message.author.key else AnyReader()

    @property
    def may_decline(self) -> bool:
        return MAY_DECLINE in self.instructions

    @property
    def is_from_task(self) -> bool:
        """A task's run, or a `!retry` or `!approve` of one."""
        return self.question.id.startswith(TASK)

    @property
    def is_by_asker(self) -> bool:
        """An admin's `!retry` does not speak for the person who asked."""
        return self.question.person == self.message.author.key


@dataclass
class Exchange:
    """A turn's question and outcome, filled in as it goes, so that an interrupted turn can save them."""

    request: TurnRequest
    side_talk: SideTalk = field(default_factory=SideTalk)
    outcome: Outcome = field(default_factory=Outcome)
    findings: dict[str, Findings] = field(default_factory=dict)  # by each file's `ref`
    heard: set[str] = field(default_factory=set)  # the question's recordings, transcribed or refused
    hears_past: bool = True  # False: the talk before it was not read, and waits for the next question
    declined: str | None = None  # why a post that did not address the bot gets no answer
    is_saved: bool = False

    def save(self, conn: Connection) -> None:
        """Store the side talk, the question, the answer and the usage. Saving twice changes nothing."""
        message, rejected = self.request.message, self.outcome.rejected
        place = message.place
        if rejected:
            history.delete(conn, [old.seq for old in history.with_ids(conn, place.thread_id, rejected)])
            seen.erase(conn, place.channel, rejected, message.time)
        kept = [new for new in self._messages() if new.id not in rejected]
        history.add(conn, place.thread_id, room_of(place).id, kept, searchable=False)
        attachments.save_findings(conn, place.thread_id, self.findings)
        self._save_sources(conn)
        if message.unasked or (self.outcome.answer and message.id != self.request.question.id):
            self._mark_declined(conn)
        if self.hears_past and message.address.message_id == self.request.question.id:
            threads.update(conn, place.thread_id, talk_id=self.request.question.id)
        self.save_usage(conn)
        self.is_saved = True

    def save_unanswered(self, conn: Connection) -> None:
        self.outcome.answer = None
        self.save(conn)
        answers = history.with_ids(
            conn, self.request.message.place.thread_id, [answer_id(self.request.question.id)]
        )
        history.delete(conn, [answer.seq for answer in answers])

    def save_usage(self, conn: Connection) -> None:
        if not self.is_saved:
            costs.record(
                conn, self.request.message.author.key, self.request.message.place, self.outcome.usage
            )

    def make_searchable(self, conn: Connection) -> None:
        """Index the exchange. This is apart from `save`, so that the answer does not wait for it."""
        history.index_latest(conn, self.request.message.place.thread_id, len(self._messages()) + 2)

    def _mark_declined(self, conn: Connection) -> None:
        """The mark goes again if a `!retry` or a replay answers the question."""
        question = history.get(conn, self.request.message.place.thread_id, self.request.question.id)
        if question and question.declined != self.declined:
            extra = {key: value for key, value in (question.extra or {}).items() if key != "declined"}
            history.set_extra(
                conn, question.seq, extra | ({"declined": self.declined} if self.declined else {})
            )

    def _save_sources(self, conn: Connection) -> None:
        given, thread_id = self.outcome.provenance, self.request.message.place.thread_id
        if given and given.sources:
            threads.note_source(conn, thread_id, max(source.number or 0 for source in given.sources))
            for answer in history.with_ids(conn, thread_id, [answer_id(self.request.question.id)]):
                answer_sources.add(conn, answer.seq, given.sources)
                retract_if_stale(conn, answer.seq, given.sources)

    def _messages(self) -> list[history.NewMessage]:
        question, talk = self.request.question, self.side_talk
        # A file is kept with the message that carried it, so that it goes when that message does.
        messages = [
            message_of(line, extra=attachments.to_extra(talk.all_files.get(line.id, ())))
            for line in talk.lines
        ]
        extra = attachments.to_extra(self.request.attachments)
        extra |= {"replies_to": talk.replies_to.id} if talk.replies_to else {}
        messages.append(replace(message_of(question, extra=extra), kind="question"))
        if text := self.outcome.answer:
            answer = Line(
                answer_id(question.id), question.person, ASSISTANT, text, time.time(), True, question.id
            )
            given = self.outcome.provenance
            why = given and provenance.AS_JSON.dump_python(given, exclude={"sources"}, exclude_defaults=True)
            messages.append(message_of(answer, posted=False, extra={"why": why} if why else None))
        return messages
