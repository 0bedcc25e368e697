"""All that a Slack message shows, as markup. Nothing here makes a request."""

import re

from adapters.addressing import is_typed_command, not_as_command
from adapters.slack import mrkdwn
from adapters.slack.api import Json
from adapters.slack.content_blocks import lines, link, markup, objects, string

LIMIT = 50_000  # characters beyond what was typed: a forward of the longest message, 40,000, fits
CUT = "[Cut here: the rest of this message is too long to read]"


def shown(message: Json) -> str:
    return _whole(*_body(message), message)


def request(message: Json, bot: str) -> str:
    """All that a message shows but the bot's mention, or just the command that was typed."""
    text = mrkdwn.without_mention(string(message.get("text")), bot)
    if is_typed_command(text):
        return text
    typed, blocks = (mrkdwn.without_mention(part, bot) for part in _body(message))
    return not_as_command(_whole(typed, blocks, message), typed)


def written(message: Json) -> str:
    """What its author wrote: all that it shows but the link previews, which Slack adds later."""
    own = [part for part in objects(message.get("attachments")) if not _is_preview(part)]
    return shown({**message, "attachments": own})


def quoted(message: Json) -> list[Json]:
    """The messages that it forwards or links to."""
    return [part for part in objects(message.get("attachments")) if _is_message(part)]


def _is_message(attachment: Json) -> bool:
    return bool(attachment.get("is_share") or attachment.get("is_msg_unfurl"))


def _is_preview(attachment: Json) -> bool:
    marks = ("from_url", "original_url", "is_msg_unfurl", "is_app_unfurl")
    return any(map(attachment.get, marks)) and not attachment.get("is_share")


def _body(message: Json) -> tuple[str, str]:
    """Pick the text or the blocks: where there are blocks, Slack shows the text in notifications only."""
    text, blocks = string(message.get("text")), objects(message.get("blocks"))
    # Slack's own editor writes everything into both.
    if text and not message.get("bot_id") and all(block.get("type") == "rich_text" for block in blocks):
        return text, ""
    drawn = markup(blocks)
    return ("", drawn) if drawn else (text, "")


def _whole(typed: str, blocks: str, message: Json) -> str:
    attachments = map(_attachment, objects(message.get("attachments")))
    rest = "\n\n".join(filter(None, [blocks, *_emails(message), *attachments]))
    if len(rest) > LIMIT:
        kept = re.sub(r"(<[^<>]*|&\w*)\Z", "", rest[:LIMIT])  # half a mention would show its label
        rest = f"{kept}\n{CUT}"
    return "\n\n".join(filter(None, (typed, rest)))


def _emails(message: Json) -> list[str]:
    """An e-mail that is sent to a channel comes as a message with no text, and a file that holds it all."""
    return [_email(file) for file in objects(message.get("files")) if file.get("mode") == "email"]


def _email(file: Json) -> str:
    senders = (
        link(one.get("address") or one.get("original"), one.get("name")) for one in objects(file.get("from"))
    )
    subject = string(file.get("subject") or file.get("title"))
    body = string(file.get("plain_text") or file.get("preview_plain_text")).replace("\r\n", "\n")
    return lines([f"E-mail from {', '.join(senders) or 'someone'}:", *map(mrkdwn.escape, (subject, body))])


def _attachment(part: Json) -> str:
    if _is_message(part):
        return _message(part)
    card = _card(part)
    return f"[Link preview]\n{card}" if card and (part.get("from_url") or part.get("original_url")) else card


def _message(part: Json) -> str:
    """A forwarded or linked message, without its footer: that names the channel, which may be private."""
    author = mrkdwn.escape(string(part.get("author_name")) or "someone")
    originals = objects([each.get("message") for each in objects(part.get("message_blocks"))])
    blocks = [block for each in (part, *originals) for block in objects(each.get("blocks"))]
    cards = [_card(card) for each in (part, *originals) for card in objects(each.get("attachments"))]
    body = "".join(_body({"text": part.get("text"), "blocks": blocks}))
    heading = "Forwarded from" if part.get("is_share") else "Linked message from"
    return lines([f"{heading} {author}:", body, *_emails(part), *cards])


def _card(part: Json) -> str:
    """A link preview, a pasted table, or the coloured box that many alerts come in."""

    def words(source: Json, key: str) -> str:
        return markup({"type": "mrkdwn", "text": source.get(key)})

    title = words(part, "title")
    if title and (url := link(part.get("title_link"), "")):
        title = f"{title} ({url})"
    fields = [
        ": ".join(filter(None, (words(field, "title"), words(field, "value"))))
        for field in objects(part.get("fields"))
    ]
    buttons = " ".join(f"[Button: {words(action, 'text')}]" for action in objects(part.get("actions")))
    body = lines([title, words(part, "text"), *fields, markup(objects(part.get("blocks")))])
    above = [words(part, key) for key in ("pretext", "service_name", "author_name")]
    return lines([*above, body or words(part, "fallback"), words(part, "footer"), buttons])
