"""The graph's `chatbot` node: one model call, after which the thread is valid whatever happened."""

import uuid
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from langchain_core.messages import AIMessage, AnyMessage, ToolCall
from langgraph.runtime import Runtime
from langgraph.types import Overwrite

from adapters.text import storable, storable_json
from agent.context import MOST_SOURCES, Turn
from agent.graph import State
from agent.memory import provenance
from agent.memory.citations import linked
from agent.models.call import Completion, new_call_id
from agent.models.faults import CUT_OFF, EMPTY, ModelFault, Overflow, Rejected
from agent.prompt import notes, tokens, window
from agent.prompt.asking import reply_to
from agent.prompt.layout import Prompt
from agent.prompt.lines import answer_id, relabelled
from agent.tools import builtin
from agent.tools.toolbox import useful_tools

EMBEDDED_WINDOW = 1000
SMALLEST_WINDOW = 100


async def chatbot(state: State, runtime: Runtime[Turn]) -> dict[str, Any]:
    return await respond(state, runtime.context)


async def respond(state: State, turn: Turn) -> dict[str, Any]:
    """Ask the model once, and return the update to the thread's state."""
    messages, summary = await _with_marks(turn, state["messages"]), state.get("summary", "")
    at = next(index for index, message in enumerate(messages) if message.id == turn.question.id)
    before = window.repair(messages[:at], builtin.PRIVATE)
    question, steps = messages[at], window.repair(messages[at + 1 :])
    recent = window.fit(before, _window_limit(turn, summary), reserved=window.size(question))
    prompt = Prompt(turn.system, question, steps=steps, toolless=turn.toolless)
    if len(recent) == len(before):
        turn.outcome.offered.update(state.get("offered", ()))
    if turn.hears_past:
        prompt = replace(prompt, summary=summary, window=recent)
    try:
        prompt, message = await _next_message(turn, prompt)
    except (Rejected, Overflow) as fault:
        turn.outcome.failure = str(fault)
        turn.outcome.rejected.add(turn.question.id)
        return _final_state(state, turn, before) | {"rejected": isinstance(fault, Rejected)}
    except ModelFault as fault:
        turn.outcome.failure = str(fault)
        return _final_state(state, turn, [*before, question])
    past = prompt.window if turn.hears_past else recent
    thread = [*past, question, *steps, message]
    kept = sum(earlier.id not in turn.outcome.rejected for earlier in before)
    cut = {"behind": True} if len(past) < kept else {}
    if message.tool_calls:
        return {"messages": Overwrite(thread)} | cut
    return _final_state(state, turn, window.repair(thread, builtin.PRIVATE)) | cut


async def _with_marks(turn: Turn, messages: Sequence[AnyMessage]) -> list[AnyMessage]:
    """Give each line its author's current mark. Marks seldom change, so the prompt can still be cached."""
    people = (
        message.additional_kwargs.get("person") for message in reversed(messages) if message.type == "human"
    )
    marks = await turn.host.marks(list(filter(None, people)))
    return [relabelled(message, marks) for message in messages]


async def _next_message(turn: Turn, prompt: Prompt) -> tuple[Prompt, AIMessage]:
    """Return as much of the prompt as was used, and the next tool step or the answer."""
    outcome = turn.outcome
    if outcome.notes is None:  # before an approved call too, which may need the speaker's time zone
        outcome.notes = await notes.gather(turn)
        outcome.recalled = await notes.recall(turn, prompt)
    if turn.approved and not prompt.steps:
        call = ToolCall(name=turn.approved.tool, args=turn.approved.arguments, id=turn.approved.call_id)
        return prompt, _step(turn, [call])
    if outcome.requests:
        return prompt, _answer(turn, "\n\n".join(outcome.requests))
    images = [
        image.data_url
        for image in dict.fromkeys([*(turn.files.images if turn.files else ()), *outcome.images])
    ]
    prompt = replace(
        prompt, notes=outcome.notes, sources=outcome.recalled, images=images, originals=outcome.steps
    )
    outcome.offered = await useful_tools(turn, prompt)
    outcome.words_only |= _goes_in_circles(prompt.steps)
    prompt, completion = await reply_to(turn, prompt)
    # What the provider would not take is not offered again.
    outcome.notes, outcome.recalled = list(prompt.notes), prompt.sources
    for number in outcome.citations.not_given(outcome.with_earlier_words(completion.text))[:MOST_SOURCES]:
        if source := await turn.host.source(number):
            outcome.citations.given[number] = [source.dated_in(outcome.zone)]
    return prompt, _step_or_answer(turn, completion, prompt.steps)


def _goes_in_circles(steps: Sequence[AnyMessage]) -> bool:
    """Whether the last step has only repeated an earlier one, with the same result."""
    made: list[list[object]] = []
    for step in steps:
        if isinstance(step, AIMessage):
            made.append([(call["name"], call["args"]) for call in step.tool_calls])
        else:
            made[-1].append(step.text)
    return bool(made) and made[-1] in made[:-1]


def _step_or_answer(turn: Turn, completion: Completion, steps: Sequence[AnyMessage]) -> AIMessage:
    outcome, most = turn.outcome, turn.settings.conversation.max_steps
    if completion.finish_reason is None:
        raise ModelFault(CUT_OFF)
    if calls := completion.message.tool_calls:
        if 3 + 2 * sum(isinstance(step, AIMessage) for step in steps) > most:
            raise ModelFault(
                f"I reached my limit of {most} steps without an answer. Try asking for less at once."
            )
        # The thread holds a plain copy, with ids of our own. Reasoning and signatures end with the turn.
        step = _step(turn, [_plain_call(call) for call in calls])
        outcome.steps[str(step.id)] = completion
        return step
    if not outcome.with_earlier_words(completion.text):
        raise ModelFault(EMPTY)
    if completion.finish_reason == "length":
        outcome.note("The answer stops here because it reached the model's length limit.")
    elif completion.finish_reason == "content_filter":
        outcome.note("The answer stops here because the provider's filter ended it.")
    if turn.model.embedded:
        _name_best_match(turn, completion.text)
    return _answer(turn, completion.text)


def _name_best_match(turn: Turn, answer: str) -> None:
    """Cite for a model that is too small to, unless the source is this very conversation."""
    citations = turn.outcome.citations
    number = citations.closest_to(answer, turn.question.text)
    if number and (source := citations.given[number][0]).thread_id != turn.thread_id:
        turn.outcome.note(f"Best match: {linked(source)}")
        citations.named.add(number)


def _window_limit(turn: Turn, summary: str) -> int:
    limit = turn.settings.conversation.window_tokens
    if context := turn.model.limitations.context:
        schemas = str([offer.schema for offer in turn.tools.values()]) if turn.model.takes_tools else ""
        rest = tokens.count(turn.system + summary + schemas) + turn.settings.memory.recall_tokens
        limit = min(limit, max(context - rest, context // 4, SMALLEST_WINDOW))
    return min(limit, EMBEDDED_WINDOW) if turn.model.embedded else limit


def _final_state(state: State, turn: Turn, thread: list[AnyMessage]) -> dict[str, Any]:
    thread = [message for message in thread if message.id not in turn.outcome.rejected]
    kept = window.fit(thread, _window_limit(turn, state.get("summary", "")))
    behind = state.get("behind", False) or len(kept) < len(thread)
    given = turn.outcome.provenance
    record = provenance.AS_JSON.dump_json(given, exclude_defaults=True).decode() if given else ""
    offered = sorted(turn.outcome.offered) if len(kept) == len(thread) else []
    return {
        "messages": Overwrite(kept),
        "behind": behind,
        "rejected": False,
        "provenance": record,
        "offered": offered,
    }


def _plain_call(call: ToolCall) -> ToolCall:
    return ToolCall(
        name=storable(call["name"]) or "unnamed", args=storable_json(call["args"]), id=new_call_id()
    )


def _step(turn: Turn, calls: list[ToolCall]) -> AIMessage:
    return AIMessage(
        "", id=uuid.uuid4().hex, tool_calls=calls, additional_kwargs={"answers": turn.question.id}
    )


def _answer(turn: Turn, last_words: str) -> AIMessage:
    question, outcome = turn.question, turn.outcome
    text = outcome.conclude(last_words)
    marks = {"person": question.person, "answers": question.id, "footer": outcome.footer_lines()}
    return AIMessage(text, id=answer_id(question.id), additional_kwargs=marks)
