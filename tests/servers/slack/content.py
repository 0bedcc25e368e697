"""What a message from the bot shows, and the content that Slack refuses."""

import json
import re

MAX_BLOCKS = 50
_FENCED = re.compile(r"^(```+|~~~+).*?^\1", re.DOTALL | re.MULTILINE)
_OWN_BLOCK = re.compile(r"^ {0,3}(?:#{1,6} .*|(?:[-*_] *){3,})$", re.MULTILINE)


class Failure(Exception):
    """Answered as `ok: false`."""

    def __init__(self, error, **more):
        self.body = {"ok": False, "error": error, **more}


def decoded(value):
    return json.loads(value) if isinstance(value, str) else value


def blocks_of(args):
    return decoded(args.get("blocks")) or []


def has_markdown(args):
    return "markdown_text" in args or any(block["type"] == "markdown" for block in blocks_of(args))


def text_of(args, *, editing=False):
    """What a message will show, within each field's limit."""
    text, blocks = args.get("text", ""), blocks_of(args)
    if markdown := args.get("markdown_text"):
        if text or blocks:
            raise Failure("markdown_text_conflict")
    else:
        markdown = "\n".join(block["text"] for block in blocks if block["type"] == "markdown")
    if len(markdown) > 12_000 or (editing and len(text.encode()) > 4_000):
        raise Failure("msg_too_long")
    others = [block for block in blocks if block["type"] != "markdown"]
    sections = [block["text"]["text"] for block in others if block["type"] == "section"]
    if _expanded(markdown) + len(others) > MAX_BLOCKS or any(len(each) > 3_000 for each in sections):
        raise Failure("invalid_blocks")
    if not (shown := markdown or "\n".join(sections) or text[:40_000]).strip():
        raise Failure("no_text")
    return shown


def _expanded(markdown):
    """Each heading, divider and run of text between them becomes a block."""
    runs = _OWN_BLOCK.split(_FENCED.sub("code", markdown))
    return len(runs) - 1 + sum(bool(run.strip()) for run in runs)
