"""Letting the operator search or ask as a person in a place would, and see why a channel is left out."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from adapters.base import Author, Place, PlatformError, Refused, Unavailable, Visibility
from adapters.ids import platform_of
from adapters.registry import is_person_key, platform_for
from bot.config.settings import Settings
from bot.errors import SetupError
from bot.privacy.audience import PATIENCE, AnyReader, Gate, InPlace
from bot.privacy.permit import Reason
from bot.queue.process import Process
from bot.storage import Connection, browsing, history, threads
from bot.storage.database import Database
from bot.threads.transcripts import place_named

MOST_LOOK_UPS = 30  # archived channels without a match that the platform is asked about, for one page


def check_ids(thread_id: str, person: str | None) -> None:
    """Raise `SetupError` unless these are a thread's id and a key on the same platform."""
    place_named(thread_id)
    if person and not (is_person_key(person) and platform_of(person) == platform_of(thread_id)):
        raise SetupError(
            f"{person!r} is no key there; keys look like discord:12, slack:T01:U02 or terminal:Ann."
        )


def owner_of_dm(conn: Connection, thread_id: str) -> str | None:
    """The key of the person whose DM it is, or None for any other place and for a DM without questions."""
    thread = threads.get(conn, thread_id)
    asked = history.last_question(conn, thread_id) if thread and thread.visibility == Visibility.DM else None
    return asked.person if asked else None


@dataclass(frozen=True)
class ViewAs:
    """Makes an audience from ids alone, with no message to take the place and the asker from."""

    db: Database
    process: Process
    gate: Gate
    settings: Callable[[], Settings]

    async def audience(
        self,
        thread_id: str,
        person: str | None,
        *,
        must_exist: bool = False,
        on_outage: Callable[[str], None] = lambda _: None,
    ) -> InPlace:
        """The audience of a person in a place, or without a person, of anyone who may read all of it.

        `on_outage` is given the cause if the platform does not describe the place.
        """
        place = await self._place(thread_id, must_exist, on_outage)
        if place.visibility is Visibility.DM:
            if not person:
                raise SetupError("What a DM may draw on depends on whose it is: name the person too (--as).")
            if await self.db.read(owner_of_dm, place.channel) not in (None, person):
                raise SetupError(f"That DM is someone else's, so {person} cannot ask there.")
        asker = await self._speaker(person, place) if person else AnyReader()
        return self.gate.in_place(self.settings(), place, asker)

    def unopened_dm(self, person: str) -> InPlace:
        """The audience of a DM that someone has not opened yet."""
        thread_id = ":dm:".join(person.rsplit(":", 1))
        place = Place(thread_id, Visibility.DM, space=platform_for(person).place_from_id(thread_id).space)
        return self.gate.in_place(self.settings(), place, Author(person, ""))

    async def channel_reasons(self, audience: InPlace, *, is_down: bool) -> dict[str, Reason | None]:
        """Why the gate keeps each of the platform's channels from an audience, or None if it does not."""
        archived = await self.db.read(audience.candidates)
        channels = await self.db.read(browsing.channels_of, platform_of(audience.place.thread_id))
        unasked = [one for one in channels if one in archived and one not in audience.refused][MOST_LOOK_UPS:]
        channels = [one for one in channels if one not in unasked]
        reasons = dict(
            zip(channels, await asyncio.gather(*map(audience.room_refusal, channels)), strict=True)
        )
        # An adapter also answers "not everyone can read it" when the platform is down.
        closed = [one for one, reason in reasons.items() if reason is Reason.CLOSED]
        if closed and not is_down:
            try:
                await self._look_up(closed[0])
            except PlatformError as error:
                is_down = isinstance(error, Unavailable)
        return reasons | dict.fromkeys(closed if is_down else (), Reason.UNKNOWN)

    async def _look_up(self, thread_id: str) -> Place:
        try:
            async with asyncio.timeout(PATIENCE):
                return await self.process.adapter(thread_id).place(thread_id)
        except TimeoutError:
            raise Unavailable(f"{platform_for(thread_id).title} did not answer in time.") from None

    async def _place(self, thread_id: str, must_exist: bool, on_outage: Callable[[str], None]) -> Place:
        """The place as the platform describes it now, or else as it was last seen."""
        thread, error = await self.db.read(threads.get, thread_id), None
        if self.process.reaches(thread_id):
            try:
                place = await self._look_up(thread_id)
                if thread or not (must_exist and place.parent) or await self._has_messages(place):
                    return place
            except PlatformError as caught:
                error = caught
        if isinstance(error, Unavailable):
            on_outage(str(error))
        if must_exist and (isinstance(error, Refused) or not thread or thread.deleted_at or thread.left_at):
            advice = error or "`threadkeep threads list` shows those that it knows."
            raise SetupError(f"{thread_id} is no place that the bot can see. {advice}")
        return thread.place if thread else place_named(thread_id)

    async def _has_messages(self, thread: Place) -> bool:
        """Slack describes a thread under any timestamp, so only its messages show that it exists."""
        adapter = self.process.adapter(thread.thread_id)
        with suppress(Refused):
            return await anext(adapter.history(thread, 0, time.time() + 60, paced=False), None) is not None
        return True

    async def _speaker(self, person: str, place: Place) -> Author:
        """The person with their roles. Without a platform they have none, and the gate refuses in doubt."""
        if not self.process.reaches(place.thread_id):
            return Author(person, "")
        try:
            speaker = await self.process.adapter(place.thread_id).speaker(person, place)
        except PlatformError as error:
            raise SetupError(f"The platform did not say what {person} may read. {error}") from None
        if speaker is None:
            raise SetupError(f"{person} cannot see that place, so nothing would be found for them there.")
        return speaker
