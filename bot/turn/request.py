"""What a turn starts from."""

from collections.abc import Sequence
from dataclasses import dataclass

from adapters.base import Attachment, Author, Incoming
from agent.context import Approved
from agent.prompt.lines import Line
from bot.jobs import TaskJob
from bot.privacy.audience import AnyReader
from bot.turn.declining import MAY_DECLINE
from bot.turn.side_talk import SideTalk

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
