"""The line that stands before the new message. It sways a weak model more than the system prompt does."""

import re
from collections.abc import Collection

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


def lead_in(text: str, tools: Collection[str], *, has_sources: bool) -> str:
    if asks_for_reminder(text) and "set_reminder" in tools:
        return REMINDER
    if is_plain_question(text):
        return QUESTION_ON_SOURCES if has_sources else OTHER_QUESTION
    return ANY_MESSAGE


def asks_for_reminder(text: str) -> bool:
    return bool(_REMINDER.match(text))


def is_plain_question(text: str) -> bool:
    """Whether it only asks something, and is not about its writer. Only English is recognised."""
    return bool(_QUESTION.fullmatch(text.strip())) and not _PERSONAL.search(text)
