"""Looking inside a conversation: its LangGraph checkpoints, and what each answer was given."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from langchain_core.messages import AnyMessage
from langgraph.types import StateSnapshot

from agent.conversation import Conversations, config_for
from agent.memory import provenance
from agent.memory.facts import Fact, Facts
from agent.memory.provenance import PageRef
from agent.memory.recall import Excerpt
from bot.privacy.audience import Operator
from bot.privacy.permit import Audience
from bot.search.sources import Sources
from bot.storage import answer_sources, history
from bot.storage.database import Database

Record = dict[str, Any]


async def checkpoints_of(conversations: Conversations, thread_id: str) -> list[Record]:
    """A conversation's checkpoints as plain JSON, the newest first. Pruning leaves only a few."""
    snapshots = conversations.graph.aget_state_history(config_for(thread_id))
    return [_checkpoint(thread_id, snapshot) async for snapshot in snapshots]


def empty_checkpoint(thread_id: str) -> Record:
    checkpoint = dict.fromkeys(("checkpoint_id", "parent_id", "time"))
    return {"thread_id": thread_id, **checkpoint, "next": [], "metadata": {}, "summary": "", "messages": []}


def _checkpoint(thread_id: str, snapshot: StateSnapshot) -> Record:
    return empty_checkpoint(thread_id) | {
        "checkpoint_id": snapshot.config["configurable"]["checkpoint_id"],
        "parent_id": snapshot.parent_config and snapshot.parent_config["configurable"]["checkpoint_id"],
        "time": snapshot.created_at,
        "next": snapshot.next,
        "metadata": snapshot.metadata,
        **snapshot.values,
        "messages": [_message(message) for message in snapshot.values.get("messages", ())],
    }


def _message(message: AnyMessage) -> Record:
    calls = [{"name": call["name"], "args": call["args"]} for call in getattr(message, "tool_calls", ())]
    record = {"id": message.id, "type": message.type, "text": str(message.text), "tool_calls": calls}
    return record | {key: message.additional_kwargs.get(key) for key in ("person", "answers")}


@dataclass(frozen=True)
class GivenSource:
    number: int | None
    excerpt: Excerpt  # as it is now
    cited: bool
    has_changed: bool


@dataclass(frozen=True)
class Why:
    """What one answer was given. `threads show --json` prints these fields by name."""

    model: str
    input_tokens: int
    output_tokens: int
    tools: Sequence[str]
    facts: Sequence[Fact]
    excerpts: Sequence[GivenSource]
    pages: Sequence[str]  # web addresses
    gone: int  # sources that have been deleted since


@dataclass(frozen=True)
class Explainer:
    """Finds what an answer was given, as far as that still exists."""

    db: Database
    sources: Sources
    facts: Facts

    async def explain(self, audience: Audience, answer: history.Message, facts: Sequence[Fact]) -> Why | None:
        """Return None for an answer without a record. Of the asker's facts, only `facts` may be shown."""
        if "why" not in answer.details:
            return None
        record, excerpts, pages, gone = provenance.AS_JSON.validate_python(answer.details["why"]), [], [], 0
        for source in await self.db.read(answer_sources.of_answer, answer.seq):
            if isinstance(source.ref, PageRef):
                pages.append(source.ref.url)
            elif (now := await self.sources.revisit(audience, source.ref)).excerpt:
                excerpts.append(GivenSource(source.number, now.excerpt, source.cited, now.has_changed))
            else:
                gone += now.has_changed
        given = [fact for fact in facts if (fact.number, fact.time) in record.facts]
        spent = (record.input_tokens, record.output_tokens)
        return Why(record.model, *spent, record.tools, given, excerpts, pages, gone)

    async def for_operator(self, operator: Operator, messages: Sequence[history.Message]) -> dict[str, Why]:
        """Explain each of the messages that is an answer with a record, by its id."""
        answers = [one for one in messages if one.kind == "answer" and one.person]
        known = {person: await self.facts.of(person) for person in {str(one.person) for one in answers}}
        explained = {one.id: await self.explain(operator, one, known[str(one.person)]) for one in answers}
        return {answer: why for answer, why in explained.items() if why}
