"""Getting a turn's prompt past a provider that will not take all of it, and finding out what is to blame."""

from dataclasses import replace

import structlog
from langchain_core.messages import AIMessage, ToolCall

from agent.context import Turn
from agent.models.call import Completion, GraphContext, Request
from agent.models.faults import ModelFault, Overflow, Rejected
from agent.prompt import slips
from agent.prompt.layout import REMINDER, TAGS, Prompt, asks_for_reminder, is_plain_question, lead_in
from agent.prompt.lines import quoted
from agent.tools import builtin, history
from agent.tools.builtin import set_reminder

log = structlog.get_logger()

HALVINGS = 3
CALL_PROPERLY = (
    "[Your last reply made no real tool call, so nothing was done. Make the call, or answer in words.]"
)
IN_WORDS = (
    "[No tool can be called now. Answer in words, from what you have. Claim nothing that was not done.]"
)
NO_ROOM = "The model's context is too small for my instructions and tools: raise it, or offer fewer tools."
BAD_RESULT = "The model's provider rejected what a tool returned (HTTP {}). Send me `!retry` to ask again."
BAD_SYSTEM = (
    "The model's provider rejects my instructions here (HTTP {}): check the system prompt and `!persona`."
)


async def reply_to(turn: Turn, prompt: Prompt) -> tuple[Prompt, Completion]:
    """Return the prompt as it was taken, and a reply that is fit to post or run, however weak the model."""
    outcome, tools = turn.outcome, turn.tools if turn.model.takes_tools else ()
    prompt = replace(prompt, lead_in=lead_in(turn.question.text, tools, has_sources=bool(prompt.sources)))
    prompt, completion = await _ask(turn, prompt)
    for is_last in (False, True):
        if not (tool := _miscalled(turn, completion) or _unasked_for(turn, completion)):
            break
        if (
            tool == set_reminder.name
            and prompt.lead_in == REMINDER
            and (arguments := slips.written_arguments(completion.text))
        ):
            call = ToolCall(name=tool, args=arguments, id="reminder1")  # the person has asked for just this
            message = AIMessage("", tool_calls=[call], response_metadata=completion.message.response_metadata)
            return prompt, replace(completion, message=message, text="", author=None)
        # It has its sources already. Any other call was wanted for its effect, and gets one more chance.
        outcome.words_only |= is_last or tool in builtin.LOOKING or is_plain_question(turn.question.text)
        advice = IN_WORDS if outcome.words_only else CALL_PROPERLY
        asked, completion = await _ask(turn, replace(prompt, notes=[*prompt.notes, advice]))
        prompt = replace(asked, notes=[note for note in asked.notes if note != advice])
    text = slips.before_call(completion.text) if _miscalled(turn, completion) else completion.text
    if completion.message.tool_calls and slips.mentions_finding_nothing(text):  # it has yet to look
        text = ""
    return prompt, replace(completion, text=slips.without_echoes(text, _echoes(prompt)))


def _miscalled(turn: Turn, completion: Completion) -> str | None:
    """The tool that a reply calls in its text, or whose effect it promises without a call."""
    if completion.message.tool_calls or turn.model.settings.graph:
        return None
    is_owed = asks_for_reminder(turn.question.text) and turn.model.takes_tools and not turn.outcome.tools_run
    if is_owed and slips.promises_reminder(completion.text):
        return set_reminder.name
    return slips.written_call(completion.text or str(completion.message.text), _tool_names(turn))


def _unasked_for(turn: Turn, completion: Completion) -> str | None:
    """Return a saving tool called for a plain question, which tells no fact and asks for no reminder."""
    saving = (call["name"] for call in completion.message.tool_calls if call["name"] in builtin.SAVING)
    return next(saving, None) if is_plain_question(turn.question.text) else None


def _tool_names(turn: Turn) -> set[str]:
    return {*turn.tools, *(tool.name for tool in builtin.TOOLS)}


def _echoes(prompt: Prompt) -> set[str]:
    """The lines of a prompt that a model may copy before it answers."""
    lines = (line for note in (*prompt.notes, prompt.sources) for line in note.splitlines())
    return {
        *(line for line in lines if line.startswith("[")),
        *TAGS,
        prompt.lead_in,
        IN_WORDS,
        CALL_PROPERLY,
        prompt.question.text,
    }


async def _ask(turn: Turn, whole: Prompt) -> tuple[Prompt, Completion]:
    """Return as much of the prompt as the model took, and its reply.

    `Rejected` and `Overflow` are raised only once a neutral request has shown that the question is the cause.
    """
    prompt, overflows = whole, 0
    while True:
        try:
            completion = await _complete(turn, prompt, shown=True)
            break
        except Overflow:
            overflows += 1
            if prompt == prompt.bare():
                if await _accepts(turn, prompt.neutral()):
                    raise
                raise ModelFault(NO_ROOM) from None
            prompt = prompt.halved() if overflows <= HALVINGS else prompt.bare()
        except Rejected as rejection:
            prompt = await _after_rejection(turn, prompt, rejection)
    _learn(turn, whole, prompt, completion, overflowed=overflows > 0)
    return prompt, completion


async def _after_rejection(turn: Turn, prompt: Prompt, rejection: Rejected) -> Prompt:
    """The next prompt to try, with one more suspect left out."""
    if prompt.images:
        return replace(prompt, images=())
    if prompt.originals:
        return replace(prompt, originals={})
    if prompt.steps and not turn.approved:  # the rest was accepted a moment ago
        raise ModelFault(BAD_RESULT.format(rejection.status))
    if await _accepts(turn, prompt.neutral()):
        raise rejection
    talk = {line.id for line in turn.talk}
    without_talk = replace(prompt, window=[message for message in prompt.window if message.id not in talk])
    for smaller in (without_talk, replace(prompt, notes=prompt.notes[:1], sources=""), prompt.bare()):
        if smaller != prompt:
            return smaller
    raise ModelFault((BAD_RESULT if prompt.steps else BAD_SYSTEM).format(rejection.status))


def _learn(turn: Turn, whole: Prompt, sent: Prompt, completion: Completion, *, overflowed: bool) -> None:
    outcome = turn.outcome
    if whole.images and not completion.saw_images:
        outcome.note("The model would not take the image, so I answered without it.")
    if not overflowed and sent != whole:
        outcome.rejected |= {line.id for line in turn.talk} - {message.id for message in sent.window}
        if turn.files and turn.files.documents and len(sent.notes) < len(whole.notes):
            outcome.note("The model's provider rejected my first request, so I answered without the file.")
    if overflowed and not whole.images and len(sent.window) < len(whole.window) and sent != sent.bare():
        log.warning("window_shrunk", thread=turn.thread_id, cause="the prompt overflowed the model")
        completion.limitations.learn_context(completion.prompt_size)
    if completion.cut_to:
        log.warning(
            "window_shrunk",
            thread=turn.thread_id,
            cause=f"the server silently cut the prompt to {completion.cut_to} tokens",
            fix="raise the server's context length, or lower conversation.window_tokens",
        )
        completion.limitations.learn_context(min(completion.cut_to, completion.prompt_size) * 7 // 8)


async def _accepts(turn: Turn, prompt: Prompt) -> bool:
    try:
        await _complete(turn, prompt, shown=False)
    except (Rejected, Overflow):
        return False
    return True


async def _complete(turn: Turn, prompt: Prompt, *, shown: bool) -> Completion:
    def show(text: str) -> None:
        if shown:
            turn.progress.update(turn.outcome.with_earlier_words(slips.draft(text, names, echoes)))

    names, echoes = _tool_names(turn), _echoes(prompt)
    tools = [offer.schema for name, offer in turn.tools.items() if name in turn.outcome.offered]
    if turn.outcome.words_only:
        tools, prompt = [], replace(prompt, toolless="")
    sent = prompt.simplified() if turn.model.embedded else prompt
    return await turn.model.complete(
        Request(
            sent, turn.outcome.usage, tools, show, conversation=turn.thread_id, context=_graph_context(turn)
        )
    )


def _graph_context(turn: Turn) -> GraphContext:
    async def search(query: str) -> str:
        return quoted("Search results", await history.search(turn, query))

    return GraphContext(turn.thread_id, turn.question.person or "", turn.place, turn.question.text, search)
