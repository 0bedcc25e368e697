"""What an adapter and the application ask of each other."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Protocol, runtime_checkable

from adapters.base.values import (
    Address,
    Attachment,
    Author,
    Buttons,
    Event,
    Finding,
    Incoming,
    Manners,
    Ping,
    Place,
    Posted,
    Said,
    SlashCommand,
    Visibility,
)

MEMBER_SECONDS = 1.5
MEMBERS_A_MINUTE = 50  # half of what Slack allows, as live messages need the same look-up


class Sink(Protocol):
    """The application, as an adapter sees it."""

    @property
    def commands(self) -> Sequence[SlashCommand]: ...

    def manners(self, place: Place) -> Manners: ...

    def connected(self, platform: str) -> None:
        """Report that events may have been missed. Call this before passing on any of a new connection.

        When a channel is new, or the bot can read it or a space again, that id stands in for the platform.
        """

    async def archives(self, place: Place) -> bool:
        """Whether messages there that are not for the bot are wanted too, as `Posted`."""

    async def receive(self, event: Event) -> None:
        """Take an event, durably unless it is `Posted`. Keep each channel's order; repeats are fine."""


class Reply(Protocol):
    """One answer, from the sign of life to its final text."""

    def begin(self) -> None:
        """Show a sign of life, without waiting for it."""

    def update(self, text: str) -> None:
        """Offer the whole answer so far."""

    def status(self, line: str | None) -> None:
        """Show what is going on under the answer so far."""

    async def finish(self, text: str, buttons: Buttons = ()) -> tuple[str, ...]:
        """Leave exactly `text` visible, or nothing if it is empty. Return the ids of its parts.

        `buttons` go under the last part, where the platform has them.
        """


Guard = Callable[[], Awaitable[None]]
"""A check that is awaited before every send, and raises if this process no longer owns the reply."""


class Adapter(Protocol):
    """One platform. Only `listen` uses its socket; the rest work over REST, in any process."""

    @property
    def platform(self) -> str: ...

    @property
    def ready(self) -> bool:
        """Whether `listen` has a live connection."""

    @property
    def me(self) -> str:
        """The bot's own key, once the adapter is open."""

    def open(self) -> AbstractAsyncContextManager[None]:
        """Check the tokens and hold the REST session."""

    async def listen(self, sink: Sink) -> None:
        """Pass on events until cancelled, reconnecting as needed. Raise `Refused` if that is hopeless."""

    def reply(
        self, address: Address, key: str, *, resumed: bool, guard: Guard
    ) -> AbstractAsyncContextManager[Reply]:
        """Open a reply. A `resumed` one takes over the parts that were posted under the same `key`."""

    async def recent(self, message: Incoming, after: str | None, limit: int) -> list[Said]:
        """The last `limit` messages between `after` and `message`, where it was written, oldest first.

        In a native thread with no `after`, the opening message comes first, whatever the limit.
        """

    def missed(
        self, place: Place, after: str, oldest: float, sink: Sink, awaited: asyncio.Event | None = None
    ) -> AsyncIterator[Incoming]:
        """What was addressed to the bot in `place` after that message and that time, oldest first.

        Given `awaited`, nobody is waiting until that is set, and each request is paced by a `ReadBudget`.
        Raises `Deleted` for a place that no longer exists.
        """

    async def active_places(self, since: float) -> list[Place]:
        """The places where `missed` may find something since then, as far as the platform lists them."""

    async def has_left(self, space: str) -> bool:
        """Whether the platform says that the bot is no longer in that server or workspace."""

    async def channels(self) -> list[Place]:
        """Every channel that the bot is in, forums included, and no DM of any kind."""

    async def place(self, thread_id: str) -> Place:
        """A channel, DM or thread as it is now. Raises `Refused` if the bot cannot see it."""

    def threads(
        self, channel: Place, since: float, *, paced: bool, slow: bool = False, any_age: bool = False
    ) -> AsyncIterator[Place]:
        """A channel's ordinary threads that were active since then, roughly the latest first.

        Without `any_age`, a platform that has no list of them may skip those that began long before.
        """

    def history(
        self, place: Place, since: float, until: float, *, paced: bool, slow: bool = False
    ) -> AsyncIterator[Posted]:
        """Every message of one channel or thread with `since <= time < until`, the newest first.

        A thread has its opening message, and a channel has none of its threads' replies. A missing intent,
        scope or permission must raise `Refused`, and be named. With `paced`, nobody is waiting, and each
        request takes its turn in the `ReadBudget`; with `slow` too, in a tenth of it.
        """

    def deleted(
        self, place: Place, post_ids: Sequence[str], *, paced: bool, slow: bool = False
    ) -> AsyncIterator[str]:
        """Ask the platform for each of these messages, and yield the ids that it says do not exist.

        One that may only be hidden from the bot is never among them.
        """

    async def roles(self, person: str, space: str) -> tuple[str, ...]:
        """The roles that someone holds now. Raises `PlatformError` if they are not known."""

    async def members(self, people: Sequence[str], space: str, *, paced: bool) -> dict[str, Author | None]:
        """People as they stand in a space, by key; None for one who has left it. Names may be empty.

        It takes `MEMBER_SECONDS` at most, and leaves out anyone whom the platform has not described by then.
        With `paced`, answers may be minutes old, and only `MEMBERS_A_MINUTE` are fetched, in order.
        """

    async def speaker(self, person: str, place: Place) -> Author | None:
        """Someone as they would be if they wrote there now; None if they can no longer see the place.

        Their name may be empty. Raises `PlatformError` if the platform does not say.
        """

    async def find_ping(self, who: str, place: Place) -> Ping:
        """Find how to notify a person, role or user group, by its key or the id that the platform shows."""

    async def can_read_past(self, speaker: Author, place: Place) -> bool:
        """Whether someone who can see a place may also read what was said there earlier.

        Raises `PlatformError` if the platform does not say.
        """

    def link(self, thread_id: str, post_id: str) -> str | None:
        """The web address of a message. None if it has none, as when its id is not the platform's."""

    def linked(self, url: str) -> tuple[str, str | None] | None:
        """The thread id that a link points to, and the message's id if it names one. Makes no request."""

    async def visibility(self, thread_id: str) -> Visibility:
        """Who can read a channel now: UNKNOWN if it is gone or the platform does not say."""

    async def can_all_read(self, audience: Place, source: str) -> bool:
        """Whether everyone who can read `audience` can now read the channel or thread `source`.

        The answer is at most a minute old. It is False when in doubt, and never raises `PlatformError`.
        """

    async def can_read(self, person: str, source: str) -> bool:
        """Whether one person can now read `source`, with the guarantees of `can_all_read`."""

    async def has_outsiders(self, place: Place) -> bool:
        """Whether a guest, or someone of another organisation, can now read a channel, thread or DM.

        The answer is at most a minute old. It is True when in doubt, and never raises `PlatformError`.
        """

    async def remove_buttons(self, address: Address) -> None:
        """Remove the row that holds the button which was clicked. One that is gone already is no error."""

    async def download(self, attachment: Attachment, limit: int) -> bytes:
        """Fetch a file of at most `limit` bytes."""

    async def send_file(self, person: str, name: str, content: bytes, note: str) -> None:
        """Give a person a file in private, or raise."""

    async def check(self) -> list[Finding]:
        """Check the set-up without `open`, and without posting anything."""


class Installs(Protocol):
    """The servers that the bot was added to. Answers are at most a minute old, or raise `PlatformError`."""

    async def spaces(self) -> list[str]:
        """The servers that the bot is in."""

    async def is_member(self, person: str, space: str) -> bool: ...

    async def is_approved(self, space: str) -> bool:
        """Whether the bot can be taken to be in that server with its operator's consent."""


@runtime_checkable
class Installable(Protocol):
    """An adapter whose bot anyone may be able to add to a server of their own. Its DMs are in no server."""

    def installs(self) -> Installs:
        """The look-ups about servers, which exist once the adapter is open."""


@runtime_checkable
class Joinable(Protocol):
    """An adapter whose bot must join a public channel to read it. Failures raise `PlatformError`."""

    @property
    def platform(self) -> str: ...

    async def public_channels(self) -> dict[Place, bool]:
        """The public channels that people can still write in, each with whether the bot is a member."""

    async def lacks_to_join(self) -> str | None:
        """What the operator must give the app before it can join, as a sentence. None if it can."""

    async def join(self, channel: Place) -> None: ...
