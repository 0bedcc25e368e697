"""A platform on which the bot reads a public channel only once it has joined."""

from typing import Protocol, runtime_checkable

from adapters.base import Place


@runtime_checkable
class Joinable(Protocol):
    """An open adapter for such a platform. A request that fails raises `PlatformError`."""

    @property
    def platform(self) -> str: ...

    async def public_channels(self) -> dict[Place, bool]:
        """Those that people can still write in, each with whether the bot is a member."""

    async def lacks_to_join(self) -> str | None:
        """What the operator must give the app before it can join, as a sentence. None if it can."""

    async def join(self, channel: Place) -> None: ...
