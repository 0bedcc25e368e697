"""Calling a place's `escalate` role or person to a post that the model could not answer."""

import json
import time
from dataclasses import replace

import structlog

from adapters.base import Incoming, Ping, Refused
from bot.config import access
from bot.config.settings import LimitSettings, Settings
from bot.jobs import NoticeJob, reply_key
from bot.queue.process import Process
from bot.storage import Connection, activity, inbox, meta
from bot.storage.engine import lock
from bot.turn.declining import EMPTY_ANSWER, NO_ANSWER
from bot.turn.exchange import Exchange

log = structlog.get_logger()

CALL = "I have no answer to this one. Could you take a look?"
HOUR = 3600


async def whom_to_call(process: Process, settings: Settings, exchange: Exchange) -> Ping | None:
    """The role or person to ping, if the model had no answer and the place names one."""
    place = exchange.request.place
    is_unanswerable = exchange.declined in (NO_ANSWER, EMPTY_ANSWER)
    if not (who := is_unanswerable and access.overrides(place, settings).escalate):
        return None
    try:
        return await process.adapter(place.thread_id).find_ping(who, place)
    except Refused as refusal:
        return Ping(None, str(refusal))


def queue(conn: Connection, message: Incoming, ping: Ping, limits: LimitSettings, needs: str) -> None:
    """Queue the notice that pings, unless the channel has had its share for this hour."""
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
