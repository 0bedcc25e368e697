"""One turn, as the graph sees it. It travels in LangGraph's runtime context, and is never saved."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from langchain_core.tools import BaseTool
from langgraph.runtime import get_runtime

from agent.files.attachments import Image, Reading
from agent.files.documents import Position
from agent.memory.citations import Citations
from agent.memory.facts import Fact, Notebook
from agent.memory.provenance import AnswerSource, PageRef, Provenance
from agent.memory.recall import Digest, Excerpt, Query, Transcript
from agent.models.call import Completion, Usage
from agent.models.model import Model
from agent.prompt.lines import Line, Mark, Permitted
from agent.settings import ConversationSettings, MemorySettings, ToolSettings

MOST_SOURCES = 8


class AgentSettings(Protocol):
    """The sections of the settings that a turn reads, as they were when it began."""

    @property
    def conversation(self) -> ConversationSettings: ...

    @property
    def memory(self) -> MemorySettings: ...

    @property
    def tools(self) -> ToolSettings: ...


class ReplyProgress(Protocol):
    def update(self, text: str) -> None: ...

    def status(self, line: str | None) -> None: ...


class ToolHost(Protocol):
    """What the application does for one turn. It is bound to the speaker and the place already."""

    async def search(self, query: Query) -> list[Excerpt]:
        """Search all that may be used in this place, and return the best matches first."""

    async def marks(self, people: Sequence[str]) -> Mapping[str, Mark]:
        """Say which of these people are staff here, and which have left. The first are looked up first."""

    async def can_search(self, window_start: str | None) -> bool:
        """Whether there is anything to search, besides the message `window_start` and those after it."""

    async def read(self, where: str, since: float | None, until: float | None) -> Transcript | Digest | None:
        """Read a named channel, "all" channels, a link's target, or this place; None means not allowed."""

    async def source(self, number: int) -> Excerpt | None:
        """Return what an earlier turn showed under this number, if it may still be shown."""

    async def open_source(self, source: Excerpt, tokens: int) -> list[Excerpt]:
        """Return a source's whole discussion or section, as far as it fits in `tokens`."""

    async def open_file(self, name: str, at: Position, max_chars: int, seconds: float) -> Reading:
        """Read one document or picture of this conversation. A failure is in the result's `problems`."""

    async def schedule(self, kind: Literal["reminder", "task"], text: str, when: str, zone: str) -> str:
        """Set a reminder or task, and return the confirmation, with the time that was really set."""

    async def list_reminders(self) -> str: ...

    async def cancel_reminder(self, number: int) -> str:
        """Return the confirmation, or raise a `ToolException` if there is no such reminder or task."""

    async def ask_approval(self, tool: str, arguments: dict[str, Any]) -> str:
        """Record the request, and return it in words."""

    async def record_result(self, approval: int, result: str) -> None: ...


@dataclass(frozen=True)
class Offer:
    """A tool that a turn may call, with its JSON schema. A trusted one runs without approval."""

    tool: BaseTool
    schema: dict[str, Any]
    trusted: bool
    needs_admin: bool = False  # only an admin may approve a call


@dataclass(frozen=True)
class Approved:
    """A tool call that someone has allowed. It has a `result` if an earlier attempt has started it."""

    id: int
    tool: str
    arguments: dict[str, Any]
    result: str | None

    @property
    def call_id(self) -> str:
        return f"ok{self.id:07}"


@dataclass
class Outcome:
    """What a turn has found and done so far. It ends with an answer or a failure."""

    answer: str | None = None
    failure: str | None = None
    notes: list[str] | None = None
    recalled: str = ""
    zone: str = "UTC"
    facts: list[Fact] = field(default_factory=list)  # those that the model was given
    offered: set[str] = field(default_factory=set)  # the tools that the model is told of
    words_only: bool = False  # the model could not handle its tools, so it gets none any more
    tools_run: list[str] = field(default_factory=list)
    footer: dict[str, str] = field(default_factory=dict)  # the lines under the answer, each with its detail
    sources: dict[str, str] = field(default_factory=dict)  # the titles of web pages, by address
    citations: Citations = field(default_factory=Citations)
    addresses: set[str] = field(default_factory=set)  # web addresses in what a tool has read
    has_acted: bool = False  # the footer tells of a fetch or a change, so it must be shown
    requests: list[str] = field(default_factory=list)  # requests for approval, in words
    images: list[Image] = field(default_factory=list)  # pictures that a tool has opened
    usage: list[Usage] = field(default_factory=list)
    rejected: set[str] = field(default_factory=set)  # lines that must not reach the provider again
    steps: dict[str, Completion] = field(default_factory=dict)  # tool steps as they came, by their copy's id
    provenance: Provenance | None = None  # what the answer was given

    def conclude(self, last_words: str) -> str:
        """Settle the answer, and record what it was given."""
        self.answer = self.with_earlier_words(last_words)
        if calls := self.usage:
            pages = [AnswerSource(None, PageRef(url), cited=True) for url in self.sources]
            self.provenance = Provenance(
                calls[-1].model,
                sum(call.input_tokens for call in calls),
                sum(call.output_tokens for call in calls),
                tuple(self.tools_run),
                tuple((fact.number, fact.time) for fact in self.facts),
                (*self.citations.sources_of(self.answer), *pages),
            )
        return self.answer

    def with_earlier_words(self, text: str) -> str:
        """Put what the model wrote beside its tool calls in front of `text`, unless `text` repeats it."""
        earlier = dict.fromkeys(step.text for step in self.steps.values() if step.text not in text)
        return "\n\n".join(filter(None, [*earlier, text]))

    def note(self, line: str, detail: str = "") -> None:
        """Add a short line under the answer. A `detail` is shown after it, but not saved in the thread."""
        self.footer[line] = detail

    def note_action(self, line: str, detail: str = "") -> None:
        """Note a fetch, or a change to a fact, reminder or task. It is shown even if no answer is."""
        self.note(line, detail)
        self.has_acted = True

    def footer_lines(self) -> list[str]:
        links = self.citations.cited_in(self.answer or "")
        links += [f"[{title}]({url})" for url, title in list(self.sources.items())[-MOST_SOURCES:]]
        return [*self.footer, f"Sources: {', '.join(links)}"] if links else list(self.footer)

    def text(self, instead: str | None = None) -> str:
        """Return what the person is shown: the answer, or `instead` in its place, and then the footer."""
        lines = (
            f"{line}: {detail}" if (detail := self.footer.get(line)) else line for line in self.footer_lines()
        )
        footer = "  \n".join(f"> {line}" for line in lines)
        body = (self.answer or self.failure) if instead is None else instead
        return "\n\n".join(filter(None, (body, footer)))


@dataclass(frozen=True, repr=False)  # a library's warning may print it, and it holds people's words
class Turn:
    thread_id: str
    question: Line
    model: Model
    system: str
    settings: AgentSettings
    host: ToolHost
    progress: ReplyProgress
    notebook: Notebook | None  # None when the speaker has turned memory off
    has_facts: bool = True  # False if the speaker is known to have none, which spares a look-up
    zone: str | None = None  # from the speaker's profile on the platform
    place: Mapping[str, str] = field(default_factory=dict)  # its name, topic and title, by label
    title: str = ""  # of a thread that someone has named
    hears_past: bool = True  # False: the speaker may not have the window and the summary
    talk: Sequence[Permitted[object]] = ()
    talk_left_out: str = ""  # how many messages before `talk` are not shown
    replies_to: Permitted[object] | None = None
    files: Reading | None = None
    tools: Mapping[str, Offer] = field(default_factory=dict)
    idle: Collection[str] = ()  # tools that have nothing to work on, as far as the application knows
    offers_all: bool = False  # the operator has chosen the tools by name
    toolless: str = ""  # what the model is told if it turns out to take no tools
    instructions: Sequence[str] = ()  # for this turn alone
    approved: Approved | None = None
    outcome: Outcome = field(default_factory=Outcome)


def current_turn() -> Turn:
    """Return the turn in which a tool is running. No argument that the model writes can change it."""
    return get_runtime(Turn).context
