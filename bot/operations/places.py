"""How places and people are named for the operator, and finding them by those names."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache, partial

from adapters.base import Visibility
from adapters.ids import platform_of
from adapters.registry import is_person_key, is_thread_id, platform_for
from bot.privacy.records import Records
from bot.storage import Connection, browsing, history, meta, moderation, threads
from bot.storage.threads import Thread

NAMELESS = "Someone whose name is not kept"
ID_END = 6  # the characters of an id that tell namesakes apart
_OUR_WORDS = re.compile(r"^(.* › )?(#|@|DM with |DM |a thread( by |$))?| and others$")


@dataclass(frozen=True)
class Label:
    """A place or a person, as the operator sees them."""

    id: str
    name: str
    where: str  # the platform and the server, and the id's end if that may not be enough
    kind: str = ""
    is_dm: bool = False  # true also for a group DM, and for a place that may be a DM
    is_known: bool = True  # it has a page
    is_blocked: bool = False  # in any server
    last_channel: str = ""  # where a person last wrote

    @property
    def is_named(self) -> bool:
        return self.is_known and self.name != NAMELESS

    def __str__(self) -> str:
        return f"{self.name} ({self.where})" if self.where else self.name


def labels(conn: Connection, ids: Collection[str], *, dm_titles: bool) -> dict[str, Label]:
    """Label each place. A thread's title in a DM counts as the DM's text, so it needs `dm_titles`."""
    parents = {one.parent for one in threads.among(conn, ids).values() if one.parent}
    records, server = Records.load(conn, parents.union(ids)), cache(partial(server_name, conn))
    rows = browsing.namesakes(conn, {one.name for one in records.threads.values() if one.name})
    uses = Counter((name, parent, space and server(space)) for name, parent, space in rows)

    def is_unique(one: Thread) -> bool:
        return uses[one.name, one.parent, one.space and server(one.space)] == 1

    def label(thread: Thread) -> Label:
        channel, may_be_dm = records.threads.get(thread.parent or ""), records.may_be_dm(thread.id)
        top = channel or thread
        is_dm = Visibility.DM in (thread.visibility, top.visibility) or thread.group_dm or top.group_dm
        name = _dm_name(conn, top) if is_dm else _channel_name(top)
        is_clear = not is_dm and is_unique(top)
        if channel:
            has_title = thread.name not in ("", channel.name) and (dm_titles or not may_be_dm)
            opener = not has_title and _opener(conn, thread)
            name += f" › {thread.name if has_title else f'a thread by {opener}' if opener else 'a thread'}"
            is_clear = is_clear and has_title and is_unique(thread)
        where = server(thread.space or thread.platform) + ("" if is_clear else _id_end(thread.id))
        kind = "group DM" if top.group_dm else "DM" if is_dm else "thread" if thread.parent else "channel"
        if not is_dm and thread.visibility in (Visibility.PRIVATE, Visibility.SHARED):
            kind = f"{thread.visibility} {kind}"
        return Label(thread.id, name, where, kind, may_be_dm)

    return {
        one: label(records.threads[one])
        if one in records.threads
        else Label(one, one, "", is_dm=is_thread_id(one), is_known=False)
        for one in ids
    }


def people(conn: Connection, keys: Iterable[str]) -> dict[str, Label]:
    """Label each person. Their server is the one where they last wrote."""

    def label(key: str) -> Label:
        channel = browsing.last_channel(conn, key)
        space = (channel and channel.space) or key.rpartition(":")[0]
        return Label(
            key,
            history.last_name(conn, key) or NAMELESS,
            server_name(conn, space) + _id_end(key),
            is_blocked=bool(moderation.spaces_blocking(conn, key)),
            last_channel=_channel_name(channel) if channel else "",
        )

    return {key: label(key) for key in keys}


def server_name(conn: Connection, space: str) -> str:
    """Name a server as "Discord · Beekeepers". Its id stands in until the bot has connected there."""
    platform, _, server_id = space.partition(":")
    return platform.title() + (f" · {meta.space_name(conn, space) or server_id}" if server_id else "")


def words_in(name: str) -> str:
    """What to look for in the database, given a name as it is shown: "Bob" for "DM with Bob"."""
    return _OUR_WORDS.sub("", name)


def places_called(conn: Connection, text: str, *, dm_titles: bool) -> list[Label]:
    """The places that an id, a name or a whole label may mean. Only its platform can deny an id."""
    if is_thread_id(text):
        known = labels(conn, [text], dm_titles=dm_titles)[text]
        return [known] if known.is_known or not platform_for(text).local else []
    ids = [
        one for words in _readings(text) for one in browsing.places_called(conn, words, dm_titles=dm_titles)
    ]
    return _called(text, labels(conn, ids, dm_titles=dm_titles).values())


def people_called(conn: Connection, text: str, thread_id: str) -> list[Label]:
    """The people that a key, a name or a whole label may mean: on a place's platform, if any are there."""
    if is_person_key(text):
        return list(people(conn, [text]).values())
    part = browsing.Slice(0, browsing.MOST_MATCHES)
    keys = [key for words in _readings(text) for key in browsing.named_people(conn, words, part)]
    found = _called(text, people(conn, keys).values())
    return [one for one in found if platform_of(one.id) == platform_of(thread_id)] or found


def _readings(text: str) -> set[str]:
    """What to look for, whether brackets at the end are a part of the name or hold its server."""
    return {words_in(name) for name in (text, text.partition(" (")[0], text.rpartition(" (")[0]) if name}


def _called(text: str, among: Collection[Label]) -> list[Label]:
    """The labels whose whole name is `text`, or else those named after it, as Bob's DM is after Bob."""

    def is_text(name: str) -> bool:
        return name.lstrip("#@").casefold() == text.lstrip("#@").casefold()

    whole = [one for one in among if is_text(one.name) or is_text(str(one))]
    return whole or [one for one in among if is_text(words_in(one.name))]


def _id_end(identifier: str) -> str:
    is_its_name = is_person_key(identifier) and platform_for(identifier).key_from_name
    return "" if is_its_name else f" · …{identifier.rpartition(':')[2][-ID_END:]}"


def _channel_name(channel: Thread) -> str:
    return f"#{channel.name or channel.id.rpartition(':')[2]}"


def _opener(conn: Connection, thread: Thread) -> str | None:
    person = history.opened_by(conn, thread.id)
    return person and history.last_name(conn, person)


def _dm_name(conn: Connection, dm: Thread) -> str:
    name = _opener(conn, dm)
    return f"DM with {name}{' and others' * dm.group_dm}" if name else f"DM {dm.id.rpartition(':')[2]}"
