"""What an answer was given, as far as that still exists."""

from collections.abc import Sequence
from dataclasses import dataclass

from agent.memory import provenance
from agent.memory.facts import Fact, Facts
from agent.memory.provenance import PageRef
from agent.memory.recall import Excerpt
from bot.privacy.audience import Operator
from bot.privacy.permit import Audience
from bot.search.sources import Sources
from bot.storage import answer_sources, history


@dataclass(frozen=True)
class Given:
    number: int | None
    excerpt: Excerpt  # as it is now
    cited: bool
    has_changed: bool


@dataclass(frozen=True)
class Why:
    model: str
    input_tokens: int
    output_tokens: int
    tools: Sequence[str]
    facts: Sequence[Fact]
    excerpts: Sequence[Given]
    pages: Sequence[str]  # web addresses
    gone: int  # sources that have been deleted since


async def explain(
    sources: Sources, audience: Audience, answer: history.Message, facts: Sequence[Fact]
) -> Why | None:
    """`facts` are those of the asker's that may be shown."""
    if "why" not in (extra := answer.extra or {}):
        return None
    record, excerpts, pages, gone = provenance.AS_JSON.validate_python(extra["why"]), [], [], 0
    for source in await sources.db.read(answer_sources.of_answer, answer.seq):
        if isinstance(source.ref, PageRef):
            pages.append(source.ref.url)
        elif (now := await sources.revisit(audience, source.ref)).excerpt:
            excerpts.append(Given(source.number, now.excerpt, source.cited, now.has_changed))
        else:
            gone += now.has_changed
    given = [fact for fact in facts if (fact.number, fact.time) in record.facts]
    spent = (record.input_tokens, record.output_tokens)
    return Why(record.model, *spent, record.tools, given, excerpts, pages, gone)


async def for_operator(
    sources: Sources, operator: Operator, facts: Facts, messages: Sequence[history.Message]
) -> dict[str, Why]:
    """For those that are answers with a record, by their id."""
    answers = [one for one in messages if one.kind == "answer" and one.person]
    known = {person: await facts.of(person) for person in {str(one.person) for one in answers}}
    explained = {one.id: await explain(sources, operator, one, known[str(one.person)]) for one in answers}
    return {answer: why for answer, why in explained.items() if why}
