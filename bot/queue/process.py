"""This process: its name in the inbox, and the platforms that it can reach."""

import uuid

from adapters.base import Adapter
from adapters.ids import platform_of
from adapters.registry import platform_for


class Process:
    def __init__(self, role: str) -> None:
        self.name = f"{role}{uuid.uuid4().hex[:12]}"
        self.provides = {self.name}  # a job can run here if its `needs` is among these
        self._adapters: dict[str, Adapter] = {}

    def opened(self, adapter: Adapter, only_thread: str | None = None) -> None:
        """Start taking a platform's jobs, or for a terminal those of `only_thread`, which it shows."""
        self.may_ask(adapter)
        self.provides.add(only_thread or adapter.platform)

    def may_ask(self, adapter: Adapter) -> None:
        """Use an adapter for look-ups only, and leave its platform's jobs to other processes."""
        self._adapters[adapter.platform] = adapter

    def reaches(self, identifier: str) -> bool:
        return platform_of(identifier) in self._adapters

    def adapter(self, identifier: str) -> Adapter:
        """The adapter for a thread id or a person's key."""
        return self._adapters[platform_of(identifier)]

    def needed_for_reply(self, thread_id: str) -> str:
        """The `needs` of a job that replies to a message which this process has taken in."""
        platform = platform_for(thread_id)
        return self.name if platform.local else platform.name
