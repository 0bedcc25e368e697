"""How a model says that it has nothing to post, in a task or to a post that did not address the bot."""

import re

from agent.context import Outcome
from agent.models.faults import EMPTY, without_retry_hint

NOTHING = "NOTHING_TO_POST"
MAY_DECLINE = (
    "[The new message was not addressed to you. Reply only if you can answer it. If you found nothing, "
    f"are unsure, or it needs no answer from you, reply with just {NOTHING}.]"
)
FOUND_NOTHING = "I found nothing about that."

# Reasons, as they are stored with the question and shown to the operator.
NO_ANSWER = "The model had no answer."
EMPTY_ANSWER = without_retry_hint(EMPTY)
UNREADABLE = "The post has no text, and no file that could be read."

SHORT = 200  # characters; in a longer reply, the word counts only at the start or the end

_WORD = r"(?:(?i:nothing(?:\\?_|-)?to(?:\\?_|-)?post)|NOTHING TO POST)"
_AT_AN_END = re.compile(
    rf"\A[\W_]*{_WORD}(?![`*\"']* [a-z])[\W_]*"
    rf"|[*_`\"'“\[<({{]{{0,6}}{_WORD}[\W_]*\Z"
    r"|(?i:\A[\W_]*(?:there is |there['’]s |I have )?nothing to post(?: here)?[\W_]*\Z)"
)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n+")
_FOUND_NOTHING = re.compile(
    r"\W*(?:(?:(?:I['’]m |I am )?sorry|unfortunately),? (?:but )?)?I(?:['’]ve| have)? "
    r"(?:found no(?:thing)?|(?:could|did|can) ?(?:not|n?['’]t) find|do(?: not|n['’]t) know)\b"
    r"(?!.*(?:[;:]|\b(?:but|however|so|try|wrong)\b))",
    re.IGNORECASE,
)
_COURTESY = re.compile(
    r"\W*(?:(?:I['’]m |I am )?sorry\W*$|let me (?:know|search|check|look)\b(?!.*:))", re.IGNORECASE
)


def is_declined(answer: str) -> bool:
    """Whether a reply is the word for nothing to post, however it is spelt, marked up or explained."""
    return bool(_AT_AN_END.search(answer) or (len(answer) <= SHORT and re.search(_WORD, answer)))


def may_become_word(draft: str) -> bool:
    """Whether a draft may yet turn out to be `NOTHING`, and so must not be shown."""
    return len(draft) <= SHORT and (NOTHING.startswith(draft.strip("*`[ \n")) or is_declined(draft))


def without_word(answer: str) -> str:
    """Remove `NOTHING` from a reply to someone who addressed the bot, and so must get an answer."""
    return _AT_AN_END.sub("", answer).strip() or FOUND_NOTHING if _AT_AN_END.search(answer) else answer


def reason_for_silence(outcome: Outcome, *, may_decline: bool) -> str | None:
    """Return why a post that did not address the bot gets no answer, or None if it gets one."""
    if outcome.answer is None:
        return without_retry_hint(str(outcome.failure))
    cites = outcome.provenance and any(source.cited for source in outcome.provenance.sources)
    found_nothing = may_decline and not cites and only_says_nothing_was_found(outcome.answer)
    return NO_ANSWER if found_nothing or is_declined(outcome.answer) else None


def as_outcome(reason: str) -> Outcome:
    """Turn a stored reason for silence into an outcome, so that a replay does not ask the model again."""
    return Outcome(answer=NOTHING) if reason == NO_ANSWER else Outcome(failure=reason)


def only_says_nothing_was_found(answer: str) -> bool:
    """Whether a reply only says, in English, that nothing was found. Other languages rely on `NOTHING`."""
    said = [one for one in _SENTENCE_END.split(answer.strip()) if not _COURTESY.match(one)]
    return bool(said) and all(map(_FOUND_NOTHING.match, said))
