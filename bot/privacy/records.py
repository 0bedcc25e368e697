"""What the database knows of some places and people, read at once so that the gate's rules can be pure."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Self

from adapters.base import Visibility
from adapters.registry import platform_for
from bot.config.knowledge import Origin
from bot.storage import Connection, documents, moderation, people, threads


@dataclass(frozen=True)
class Records:
    threads: Mapping[str, threads.Thread]
    people: Mapping[str, people.Person]
    blocks: Collection[tuple[str, str]]  # a person, and the server or workspace that has blocked them
    documents: Mapping[str, Origin]

    @classmethod
    def load(
        cls,
        conn: Connection,
        thread_ids: Collection[str],
        keys: Collection[str] = (),
        posts: Collection[str] = (),
    ) -> Self:
        """Read the records of some threads, of people by their keys, and of documents by their post ids."""
        return cls(
            threads.among(conn, thread_ids),
            people.among(conn, keys) if keys else {},
            moderation.blocks_of(conn, keys) if keys else (),
            documents.origins(conn, posts),
        )

    def has_memory_off(self, key: str) -> bool:
        return key in self.people and self.people[key].memory_off

    def had_memory_off(self, key: str, time: float) -> bool:
        return key in self.people and self.people[key].had_memory_off(time)

    def is_deleted(self, thread_id: str) -> bool:
        return thread_id in self.threads and self.threads[thread_id].deleted_at is not None

    def is_gone(self, thread_id: str) -> bool:
        """Whether a place was deleted, or the bot was removed from its server or workspace."""
        thread = self.threads.get(thread_id)
        return bool(thread and (thread.deleted_at or thread.left_at))

    def may_be_dm(self, thread_id: str) -> bool:
        """Whether a place is, or may be, a DM or a group DM, or a thread in one."""
        if (thread := self.threads.get(thread_id)) is None:
            return True
        both = (thread, self.threads.get(thread.place.channel, thread))
        if all(one.visibility == Visibility.UNKNOWN for one in both):
            return thread.group_dm or not platform_for(thread_id).ids_tell_dms
        return any(one.visibility == Visibility.DM or one.group_dm for one in both)
