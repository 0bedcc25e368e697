"""The look-ups of a platform on which anyone may be able to add the bot to a server of their own."""

from typing import Protocol, runtime_checkable


class Installs(Protocol):
    """Each answer is at most a minute old. A look-up that fails raises `PlatformError`."""

    async def spaces(self) -> list[str]:
        """The servers that the bot is in."""

    async def is_member(self, person: str, space: str) -> bool: ...

    async def is_approved(self, space: str) -> bool:
        """Whether the bot can be taken to be in that server with its operator's consent."""


@runtime_checkable
class Installable(Protocol):
    """An adapter for such a platform. Its DMs belong to no server."""

    def installs(self) -> Installs:
        """Once the adapter is open."""
