"""Where a person's own facts and reminders may be used. Pure."""

from typing import Protocol

from agent.memory.facts import Room
from bot.rooms import within_earshot


class Personal(Protocol):
    """A fact or a reminder. It belongs to one person, and to the room where they said it."""

    @property
    def origin(self) -> Room: ...

    @property
    def shared(self) -> bool: ...


def may_use(origin: Room, here: Room, *, is_open_now: bool, shared: bool = False) -> bool:
    """Whether a fact or reminder that the asker gave in `origin` may be used here."""
    if shared or here.visibility == "dm" or origin.id in within_earshot(here):
        return True
    return (
        origin.visibility == "open"
        and is_open_now
        and origin.space == here.space
        and here.visibility in ("open", "private")  # outsiders may be listening anywhere else
    )
