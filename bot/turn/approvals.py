"""Asking for a tool call's approval, and deciding on it. It waits in a table, so the thread goes on."""

import json
import re
import time
from collections.abc import Callable
from typing import Any

from adapters.base import Button, Buttons, Incoming
from agent.prompt.lines import Line
from agent.tools.builtin import set_task
from bot.storage import Connection, approvals
from bot.storage.approvals import Approval, NewApproval
from bot.wording import counted

MOST_ROWS = 5
NONE_WAITING = "No request is waiting here."


class Undecidable(Exception):
    """Why `!approve` or `!deny` did nothing."""


class NotWaiting(Undecidable):
    """The request has expired or was decided, so nobody can decide it any more."""


def request(
    conn: Connection, thread_id: str, question: Line, tool: str, arguments: dict[str, Any], minutes: float
) -> str:
    """Store a request for approval, and return the text that asks for it."""
    expires = time.time() + minutes * 60
    number = approvals.add(
        conn, NewApproval(thread_id, question.person, question.id, tool, arguments, expires)
    )
    shown = json.dumps(arguments, indent=2, ensure_ascii=False)
    shown = re.sub("`(?=`)", r"\\u0060", shown)  # the same JSON, but it cannot close the code block
    return (
        f"May I run `{tool}` with these arguments?\n```json\n{shown}\n```\n"
        f"Send me `!approve {number}` or `!deny {number}` within {counted(minutes, 'minute')}."
    )


def buttons(conn: Connection, thread_id: str, question_id: str) -> Buttons:
    """A row of buttons for each undecided request that a question has led to."""
    waiting = [
        one
        for one in approvals.in_thread(conn, thread_id)
        if one.source == question_id and not one.decided_by
    ]
    return [_row(one.id, numbered=len(waiting) > 1) for one in waiting[:MOST_ROWS]]


def decide(
    conn: Connection,
    message: Incoming,
    number: int | None,
    *,
    admin: bool,
    approves: bool,
    needs_admin: Callable[[str], bool],
) -> Approval:
    """Mark a request as decided by this message. A replay of the message gets the same request."""
    place = message.place
    requests = approvals.in_thread(conn, place.thread_id)
    if place.parent and not place.private_thread:  # people answer in a thread under the request
        requests += approvals.in_thread(conn, place.parent)
    if again := next((one for one in requests if one.decided_by == message.id), None):
        return again
    undecided = [one for one in requests if one.decided_by is None and number in (None, one.id)]
    waiting = [one for one in undecided if one.expires > time.time()]
    if not waiting:
        raise NotWaiting("That request has expired: ask again." if undecided else NONE_WAITING)
    theirs = [one for one in waiting if one.person == message.author.key] or (waiting if admin else [])
    if not theirs:
        raise Undecidable("Only the person who asked, or an admin, can decide that.")
    if len(theirs) > 1:
        choices = ", ".join(f"{one.id} for `{one.tool}`" for one in theirs)
        raise Undecidable(f"Several requests are waiting, so add a number: {choices}.")
    (chosen,) = theirs
    if approves and needs_admin(chosen.tool):
        if not admin:
            raise Undecidable(f"Only an admin can approve `{chosen.tool}`.")
    elif approves and chosen.tool == set_task.name and chosen.person != message.author.key:
        raise Undecidable("Only the person who asked can approve a task, since it runs in their name.")
    if not approvals.set_decided(conn, chosen.id, message.id):
        raise NotWaiting(NONE_WAITING)
    return chosen


def _row(number: int, *, numbered: bool) -> list[Button]:
    which = f" {number}" if numbered else ""
    return [Button(f"Approve{which}", f"!approve {number}"), Button(f"Deny{which}", f"!deny {number}", True)]
