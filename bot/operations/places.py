"""How places are shown to the operator: their names, and which are DMs."""

from collections.abc import Collection
from dataclasses import dataclass

from adapters.base import Visibility
from adapters.registry import is_thread_id
from bot.privacy.records import Records
from bot.storage import Connection, history, threads
from bot.storage.threads import Thread


@dataclass(frozen=True)
class Label:
    id: str
    name: str
    kind: str
    is_dm: bool  # or a group DM, or it may be one
    is_known: bool = True  # it has a thread's page


def labels(conn: Connection, ids: Collection[str], *, dm_titles: bool) -> dict[str, Label]:
    """For each id. The title of a thread in a DM is a part of its text, so it needs `dm_titles`."""
    parents = {one.parent for one in threads.among(conn, ids).values() if one.parent}
    records = Records.load(conn, parents.union(ids))
    return {
        one: _label(conn, records.threads[one], records, dm_titles)
        if one in records.threads
        else Label(one, one, "", is_dm=is_thread_id(one), is_known=False)
        for one in ids
    }


def _label(conn: Connection, thread: Thread, records: Records, dm_titles: bool) -> Label:
    channel, may_be_dm = records.threads.get(thread.parent or ""), records.may_be_dm(thread.id)
    top = channel or thread
    is_dm = Visibility.DM in (thread.visibility, top.visibility) or thread.group_dm or top.group_dm
    name = _dm_name(conn, top) if is_dm else f"#{top.name or top.id.rpartition(':')[2]}"
    if channel:
        has_title = thread.name not in ("", channel.name) and (dm_titles or not may_be_dm)
        name += f" › {thread.name if has_title else 'a thread'}"
    kind = "group DM" if top.group_dm else "DM" if is_dm else "thread" if thread.parent else "channel"
    access = f"{thread.visibility} " if thread.visibility in (Visibility.PRIVATE, Visibility.SHARED) else ""
    return Label(thread.id, name, f"{thread.platform.title()} {'' if is_dm else access}{kind}", may_be_dm)


def _dm_name(conn: Connection, dm: Thread) -> str:
    person = history.opened_by(conn, dm.id)
    name = person and history.last_name(conn, person)
    return f"DM with {name}{' and others' * dm.group_dm}" if name else f"DM {dm.id.rpartition(':')[2]}"
