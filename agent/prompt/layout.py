"""Lays out the prompt: a stable prefix that providers can cache, then one message with all that changes."""

import json
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, SystemMessage, ToolMessage

from agent.models.call import NEUTRAL, STABLE, Completion, TargetModel
from agent.prompt import window as windows
from agent.prompt.lines import pause_between, quoted, without_label
from agent.prompt.tokens import clip, count

# A weak model repeats any sentence that is quoted here, and any note that starts or ends its last message.
RULES = (
    "Reply to the last message in its language, in your own words. "
    "Answer general questions from your own knowledge.\n"
    "For questions about the team, use the numbered sources, and cite them by number in square brackets. "
    "Prefer verified, then staff, then newer statements. If the sources do not answer, search again in other "
    "words or in their language, and then say that you found nothing. Never guess about the team."
)
# The embedded model is too small for those rules, and slow to read them.
EMBEDDED_RULES = "Reply in the language of the message."
FORMAT = "A person's line starts with their name and an id; the same name with another id is another person."
TAGS = ("<context>", "</context>", "<sources>", "</sources>")

# A lead-in is the line before the new message. It sways a weak model more than the system prompt does.
ANY_MESSAGE = "Write your reply to this message:"
QUESTION_ON_SOURCES = "The team said the above. What is the answer to this message?"
OTHER_QUESTION = (
    "You have general knowledge, but none about our team or company beyond this chat. Answer this message:"
)
REMINDER = "Use set_reminder to do what this message asks:"

_QUESTION = re.compile(r"(?i)(?:and )?(?:what|who|where|when|why|which|how(?! about))\b[^.!?\n]{0,200}\?")
_PERSONAL = re.compile(r"(?i)\b(?:i|me|my|mine|us|you|remind\w*|remember|schedule|every|daily)\b")
_REMINDER = re.compile(
    r"\W*(?:(?:hi|hey|ok|okay|please|(?:can|could|would) you),? )*"
    r"(?:set (?:an?|my) (?:reminder|timer|alarm)"
    r"|remind (?:me|us) (?:to|in|at|on|every|each|next|this|later|today|tonight|tomorrow)\b(?! wh))",
    re.IGNORECASE,
)


def system_prompt(base: str, persona: str | None) -> str:
    """Join the operator's prompt, the rules that always hold, and the place's persona."""
    return "\n\n".join(filter(None, (base.strip(), RULES, FORMAT, persona)))


@dataclass(frozen=True)
class Prompt:
    system: str
    question: AnyMessage
    summary: str = ""
    window: Sequence[AnyMessage] = ()
    notes: Sequence[str] = ()  # the time, facts and files: sent, but never saved
    sources: str = ""  # what recall has found: also sent, but never saved
    images: Sequence[str] = ()
    steps: Sequence[AnyMessage] = ()  # this turn's tool calls and results
    originals: Mapping[str, Completion] = field(default_factory=dict)  # those calls as they came, by step
    toolless: str = ""  # is added to the system prompt for a model that gets no tools
    lead_in: str = ANY_MESSAGE  # if it is empty, the notes and sources get no tags either

    @property
    def window_start(self) -> str | None:
        """The id of the oldest message in the prompt."""
        return (self.window[0] if self.window else self.question).id

    def halved(self) -> "Prompt":
        """Return a copy with half of everything but the system prompt and the new message."""
        return replace(
            self,
            summary=_half(self.summary),
            window=windows.fit(self.window, windows.total(self.window) - 1),
            sources=_half(self.sources),
            notes=[_half(note) for note in self.notes],
            steps=[
                _with_text(step, _half(step.text) or "…") if step.type == "tool" else step
                for step in self.steps
            ],
        )

    def bare(self) -> "Prompt":
        """Keep only the system prompt, the new message, and this turn's tool steps with shortened results."""
        steps = [
            _with_text(step, clip(step.text, 100)) if step.type == "tool" else step for step in self.steps
        ]
        return Prompt(
            self.system, self.question, steps=steps, originals=self.originals, toolless=self.toolless
        )

    def neutral(self) -> "Prompt":
        """Put harmless words in place of the new message, to learn whether that is what is refused."""
        return replace(self, question=_with_text(self.question, NEUTRAL))

    def simplified(self) -> "Prompt":
        """Adapt the prompt to the embedded model: fewer rules, and no labels if only one person speaks.

        A small model takes the label for the person's name, even when they have told it another.
        """
        simple = replace(self, system=self.system.replace(RULES, EMBEDDED_RULES), lead_in="")
        lines = [message for message in (*self.window, self.question) if message.type == "human"]
        if len({line.additional_kwargs["person"] for line in lines}) > 1:
            return simple
        *window, question = (
            _with_text(message, without_label(message.text)) if message.type == "human" else message
            for message in (*self.window, self.question)
        )
        return replace(
            simple, system=simple.system.replace(f"\n\n{FORMAT}", ""), window=window, question=question
        )

    def messages(self, target: TargetModel) -> list[AnyMessage]:
        front = [HumanMessage(quoted("Summary of earlier talk", self.summary))] if self.summary else []
        *window, question = _with_pauses([*self.window, self.question])
        past = [part for step in _by_step(window) for part in _as_data(step)]
        unanswered: list[str] = []
        while past and isinstance(past[-1], HumanMessage):
            unanswered.insert(0, past.pop().text)
        if past and not front and not isinstance(past[0], HumanMessage):
            front = [HumanMessage("[Earlier messages are left out]")]
        if past:
            past[-1] = past[-1].model_copy(update={"additional_kwargs": {STABLE: True}})
        steps = [part for step in _by_step(self.steps) for part in self._step_for(target, step)]
        last = self._last_message(
            [*unanswered, *filter(None, [self.lead_in]), question.text],
            self.images if target.takes_images else (),
        )
        system = "\n\n".join(filter(None, [self.system, "" if target.takes_tools else self.toolless]))
        return [SystemMessage(system), *_alternating([*front, *past, last, *steps])]

    def _last_message(self, lines: list[str], images: Sequence[str]) -> HumanMessage:
        blocks = {"context": "\n\n".join(filter(None, self.notes)), "sources": self.sources}
        tagged = [
            f"<{tag}>\n{text}\n</{tag}>" if self.lead_in else text for tag, text in blocks.items() if text
        ]
        text = "\n\n".join([*tagged, "\n".join(lines)])
        if not images:
            return HumanMessage(text)
        pictures: list[Any] = [{"type": "image_url", "image_url": {"url": url}} for url in images]
        return HumanMessage([*pictures, {"type": "text", "text": text}])

    def _step_for(self, target: TargetModel, step: Sequence[AnyMessage]) -> list[AnyMessage]:
        """Lay out a tool step. Many providers take back only calls that they signed, so others go as data."""
        original, results = self.originals.get(str(step[0].id)), step[1:]
        if not (original and target.takes_tools and original.author is target.identity):
            words = [AIMessage(original.text)] if original and original.text else []
            return [*words, *_as_data(step)]
        calls = zip(original.message.tool_calls, results, strict=True)
        answers = [ToolMessage(result.text, tool_call_id=call["id"]) for call, result in calls]
        return [original.message, *answers]


def _with_pauses(messages: Sequence[AnyMessage]) -> Iterator[AnyMessage]:
    """Mark long pauses. Each mark depends only on the line before, so the prompt's front stays the same."""
    earlier = None
    for message in messages:
        time = message.additional_kwargs.get("time")
        pause = pause_between(earlier, time) if earlier and time else None
        yield _with_text(message, f"{pause}\n{message.text}") if pause else message
        earlier = time or earlier


def _by_step(messages: Sequence[AnyMessage]) -> list[list[AnyMessage]]:
    """Group each message with the tool results that follow it."""
    steps: list[list[AnyMessage]] = []
    for message in messages:
        if steps and message.type == "tool":
            steps[-1].append(message)
        else:
            steps.append([message])
    return steps


def _as_data(step: Sequence[AnyMessage]) -> list[AnyMessage]:
    """Turn a tool step into one quoted user message. Any other message stays as it is."""
    first, *results = step
    if not (results and isinstance(first, AIMessage)):
        return [first]
    parts = [
        quoted(f"You called {call['name']!r} with", json.dumps(call["args"], ensure_ascii=False))
        + f"\n{result.text}"
        for call, result in zip(first.tool_calls, results, strict=True)
    ]
    return [HumanMessage("\n".join(parts))]


def _half(text: str) -> str:
    return clip(text, count(text) // 2)


def _with_text(message: AnyMessage, text: str) -> AnyMessage:
    return message.model_copy(update={"content": text})


def _alternating(messages: Sequence[AnyMessage]) -> list[AnyMessage]:
    """Join messages in a row from one role, which many chat templates reject."""
    merged: list[AnyMessage] = []
    for message in messages:
        if merged and merged[-1].type == message.type != "tool":
            merged[-1] = _joined(merged[-1], message)
        else:
            merged.append(message)
    return merged


def _joined(first: AnyMessage, second: AnyMessage) -> AnyMessage:
    if isinstance(first.content, str) and isinstance(second.content, str):
        return _with_text(second, f"{first.content}\n{second.content}")
    return second.model_copy(update={"content": [*_parts(first), *_parts(second)]})


def _parts(message: AnyMessage) -> list[Any]:
    return (
        [{"type": "text", "text": message.content}] if isinstance(message.content, str) else message.content
    )


def lead_in(text: str, tools: Collection[str], *, has_sources: bool) -> str:
    if asks_for_reminder(text) and "set_reminder" in tools:
        return REMINDER
    if is_plain_question(text):
        return QUESTION_ON_SOURCES if has_sources else OTHER_QUESTION
    return ANY_MESSAGE


def asks_for_reminder(text: str) -> bool:
    return bool(_REMINDER.match(text))


def is_plain_question(text: str) -> bool:
    """Whether a text only asks something, and is not about its writer. Only English is recognised."""
    return bool(_QUESTION.fullmatch(text.strip())) and not _PERSONAL.search(text)
