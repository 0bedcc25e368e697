"""Between a stored message and a line of the prompt."""

from agent.prompt.lines import Line
from bot.storage import history


def line_of(message: history.Message) -> Line:
    said = (message.person, message.author, message.text, message.time)
    return Line(message.id, *said, message.is_own, message.answers)


def message_of(line: Line, *, posted: bool = True, extra: history.Extra | None = None) -> history.NewMessage:
    """Side talk, or something that the bot said."""
    kind: history.Kind = "answer" if line.own else "talk"
    post_id = line.id if posted else None
    return history.NewMessage(
        line.id, kind, line.person, line.author, line.text, line.time, post_id, line.answers, extra or None
    )
