"""Calling a place's `escalate` role or person to a post that the model could not answer."""

import json
import time
from dataclasses import replace

import structlog

from adapters.base import Incoming, Ping
from bot.config.settings import LimitSettings
from bot.jobs import NoticeJob, reply_key
from bot.storage import Connection, activity, inbox, meta
from bot.storage.engine import lock

log = structlog.get_logger()

CALL = "I have no answer to this one. Could you take a look?"
HOUR = 3600


def queue(conn: Connection, message: Incoming, ping: Ping, limits: LimitSettings, needs: str) -> None:
    """Call it in the transaction that finishes the question's job, so that no replay calls anyone twice."""
    place = message.place
    if ping.problem:
        activity.add_failure(conn, place.thread_id, f"`escalate` notifies nobody. {ping.problem}")
    if not ping.key:
        return
    if _take_slot(conn, place.channel, limits.escalations_per_hour):
        notice = NoticeJob(replace(message.address, ping=ping.key), f"{reply_key(message)}:escalated", CALL)
        inbox.add(conn, place.thread_id, notice, rank=message.time, needs=needs)
    else:
        log.warning("escalation_skipped", thread=place.thread_id, cause="limits.escalations_per_hour")


def _take_slot(conn: Connection, channel: str, most: int) -> bool:
    name, now = f"escalations:{channel}", time.time()
    lock(conn, name)
    recent = [moment for moment in json.loads(meta.get(conn, name) or "[]") if abs(now - moment) < HOUR]
    if len(recent) >= most:
        return False
    meta.put(conn, name, json.dumps([*recent, now]))
    return True
