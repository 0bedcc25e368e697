"""What a turn starts from, and how its question and answer are stored in the history."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from adapters.base import Attachment, Author, Incoming, Place
from agent.context import Approved, Outcome
from agent.files.attachments import Findings
from agent.memory import provenance
from agent.models.faults import without_retry_hint
from agent.prompt.lines import ASSISTANT, Line, answer_id
from bot.jobs import TaskJob
from bot.privacy.audience import AnyReader
from bot.rooms import room_of
from bot.storage import Connection, activity, answer_sources, history, reminders, seen, threads
from bot.threads import attachments, delivery
from bot.threads.context import message_of
from bot.threads.retraction import retract_if_stale
from bot.turn.declining import MAY_DECLINE
from bot.turn.side_talk import SideTalk
from bot.usage import costs

TASK = "task:"  # begins the id of a task's question
APPROVAL_LABEL = "(Approves running"  # begins the question that stands for an `!approve`
NOT_POSTED = "The platform refused the answer: check that the bot may post there."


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
    def place(self) -> Place:
        return self.message.place

    @property
    def asker(self) -> Author | AnyReader:
        """The person whose access the gate checks. A trial may be in nobody's name."""
        return self.message.author if self.message.author.key else AnyReader()

    @property
    def may_decline(self) -> bool:
        return MAY_DECLINE in self.instructions

    @property
    def is_from_task(self) -> bool:
        """Whether this is a task's run, or a `!retry` or `!approve` of one."""
        return self.question.id.startswith(TASK)

    @property
    def is_by_asker(self) -> bool:
        """Whether the speaker wrote the question. An admin's `!retry` does not speak for its author."""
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
    posts: Sequence[str] = ()  # the platform's ids of the answer's parts
    seconds: float | None = None  # that the turn took; None if it never ran, or was interrupted

    @property
    def thread_id(self) -> str:
        return self.request.place.thread_id

    @property
    def answer_id(self) -> str:
        return answer_id(self.request.question.id)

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
        answers = history.with_ids(conn, self.thread_id, [self.answer_id])
        history.delete(conn, [answer.seq for answer in answers])

    def save_usage(self, conn: Connection) -> None:
        if not self.is_saved:
            costs.record(conn, self.request.message.author.key, self.request.place, self.outcome.usage)

    def record_delivery(self, conn: Connection) -> None:
        """Store what the answer need not wait for: its posts, its index entries, and how the turn went."""
        delivery.note_posts(conn, self.request.place, self.answer_id, self.posts)
        history.index_latest(conn, self.thread_id, len(self._messages()) + 2)
        if task := self.request.task:
            reminders.set_failures(conn, task.owner.key, task.number, 0)
        was_refused = self.seconds is not None and not (self.posts or self.declined)
        if cause := without_retry_hint(self.outcome.failure or (NOT_POSTED if was_refused else "")):
            activity.add_failure(conn, self.thread_id, cause, self.request.question.id)
        if self.seconds is not None:
            activity.add_turn(conn, self.seconds, cause)

    def _mark_declined(self, conn: Connection) -> None:
        """Store why the question was declined, or clear that once a `!retry` or a replay answers it."""
        question = history.get(conn, self.thread_id, self.request.question.id)
        if question and question.declined != self.declined:
            extra = {key: value for key, value in question.details.items() if key != "declined"}
            history.set_extra(
                conn, question.seq, extra | ({"declined": self.declined} if self.declined else {})
            )

    def _save_sources(self, conn: Connection) -> None:
        given, thread_id = self.outcome.provenance, self.thread_id
        if given and given.sources:
            threads.note_source(conn, thread_id, max(source.number or 0 for source in given.sources))
            for answer in history.with_ids(conn, thread_id, [self.answer_id]):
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
