"""Slack's ids: taken apart, and written as web addresses. No SDK is imported."""

import re
from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

from adapters.base import Place
from adapters.ids import slack_thread

ANY_WORKSPACE = "https://slack.com"  # which sends a signed-in reader on to their own

_TS = re.compile(r"\d{1,12}\.\d{6}", re.ASCII)
_PATH = re.compile(r"/archives/([A-Z0-9]+)(?:/p(\d{1,12})(\d{6}))?/?", re.ASCII)


def locate(thread_id: str) -> tuple[str, str | None]:
    """A thread id's channel, and its `thread_ts` if it has one."""
    _, _, channel, *thread_ts = thread_id.split(":")
    return channel, thread_ts[0] if thread_ts else None


def user_of(person_key: str) -> str:
    return person_key.rpartition(":")[2]


def thread_in(channel: Place, ts: str) -> Place:
    thread_id = f"{channel.thread_id}:{ts}"
    return replace(channel, thread_id=thread_id, parent=channel.thread_id, channel_name=channel.name)


def link(workspace_url: str, thread_id: str, ts: str) -> str | None:
    channel, root = locate(thread_id)
    if not (workspace_url and _TS.fullmatch(ts)):
        return None
    url = f"{workspace_url.rstrip('/')}/archives/{channel}/p{ts.replace('.', '')}"
    return f"{url}?thread_ts={root}&cid={channel}" if root and root != ts else url


def linked(workspace_url: str, team: str, url: str) -> tuple[str, str | None] | None:
    """The thread id and the message's `ts`, if the link points into this workspace."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return None
    ours = parts.scheme in ("http", "https") and parts.netloc.lower() == urlsplit(workspace_url).netloc
    path = _PATH.fullmatch(parts.path)
    root = parse_qs(parts.query).get("thread_ts", [""])[0]
    if not (ours and path) or (root and not _TS.fullmatch(root)):
        return None
    channel, seconds, microseconds = path.groups()
    return slack_thread(team, channel, root), f"{seconds}.{microseconds}" if seconds else None
