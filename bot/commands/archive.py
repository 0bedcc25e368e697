"""`!archive` and `!search`."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import pairwise

from adapters.base import Button, Place
from agent.memory.citations import linked
from agent.memory.recall import Excerpt
from agent.prompt.lines import pause_between
from bot.archive import switch
from bot.commands.call import Invocation, Misuse
from bot.config import access
from bot.operations import source_status
from bot.operations.search import TypedSearch
from bot.operations.search_filters import BadFilter
from bot.search.excerpts import matching_part
from bot.storage import Connection, archives, sweeps, threads
from bot.storage.database import Database
from bot.storage.index.words import words
from bot.threads import purging, rewrite
from bot.wording import as_text, counted

SHOWN, SHOWN_LINES, ENDING, LINE_TOKENS = 5, 7, 4, 80
CONFIRM_SECONDS = 600
HEARD = "It can be heard here, and wherever else everyone who is listening could read this channel."


@dataclass(frozen=True)
class ArchiveCommands:
    db: Database
    typed_search: TypedSearch

    async def archive(self, call: Invocation) -> str | None:
        if call.words not in ([], ["on"], ["off"], ["erase"], ["erase", "confirm"]):
            raise Misuse
        if never := access.why_never_archived(call.message.place, call.settings):
            return never
        if call.words and not call.admin:
            return "Only an admin can change this channel's archive."
        match call.words:
            case ["on"]:
                return await call.attempt.once(_turn_on, call)
            case ["off"]:
                await self.db.write(_turn_off, call.message.place)
                return (
                    "This channel's archive is off: it has stopped growing, and is searched only from here. "
                    "`!archive erase` erases it."
                )
            case ["erase", "confirm"] if await call.attempt.once(_erase, call):
                await purging.start_purge(self.db, call.message.place.channel)
                await purging.start_scrub(self.db)
                await call.attempt.remove_clicked_buttons()
                return "I have erased this channel's archive, and turned it off."
            case []:
                return _in_words(
                    await self.db.read(source_status.of_archive, call.settings, call.message.place)
                )
        await self._ask_to_erase(call)
        return None

    async def search(self, call: Invocation) -> str:
        if not call.argument:
            raise Misuse
        try:
            found = await self.typed_search.run(
                call.audience, call.argument, is_recall=False, mentions=call.message.mentions
            )
        except BadFilter as problem:
            return str(problem)
        asked = dict.fromkeys(words(call.argument, language := call.settings.search.language), 1.0)
        more = [f"Also: {', '.join(map(linked, found[SHOWN:]))}"] if found[SHOWN:] else []
        listed = [_listed(one, asked, language) for one in found[:SHOWN]]
        return "\n\n".join(listed + more) or "I found nothing. Try other words."

    async def _ask_to_erase(self, call: Invocation) -> None:
        size = await self.db.read(archives.size, call.message.place.channel)
        await self.db.write(archives.update, call.message.place.channel, erasure_asked_at=call.message.time)
        await call.attempt.say(
            "This erases the archive of this channel and its threads for good "
            f"({counted(size.messages, 'message')}), and turns it off. "
            "Posts on the platform stay, but I will never read them back. "
            "To go ahead, send me `!archive erase confirm` within ten minutes.",
            [[Button("Confirm", "!archive erase confirm", destructive=True)]],
        )


def _turn_on(conn: Connection, call: Invocation) -> str:
    """Turn the archive on, and return the reply, which also serves as its announcement."""
    place = call.message.place
    archives.update(conn, place.channel, choice=True)
    archive = switch.activate(conn, call.settings, place)
    sweeps.retry_now(conn, place.channel)
    if archive and archive.announced:
        return "This channel's archive is on already. `!archive` shows its progress."
    archives.update(conn, place.channel, announced=True)
    return switch.ANNOUNCEMENT


def _turn_off(conn: Connection, place: Place) -> None:
    threads.note_place(conn, place)
    switch.deactivate(conn, place.channel)
    archives.update(conn, place.channel, choice=False)


def _erase(conn: Connection, call: Invocation) -> bool:
    """Erase the archive, unless nobody has been warned lately. Return whether it was erased."""
    channel = call.message.place.channel
    if call.message.time - archives.erasure_asked_at(conn, channel) > CONFIRM_SECONDS:
        return False
    _turn_off(conn, call.message.place)
    archives.update(conn, channel, erasure_asked_at=0)
    rewrite.erase_archive(conn, channel, max(call.message.time, time.time()))
    return True


def _in_words(archive: source_status.ArchiveStatus) -> str:
    reach = f", back to {datetime.fromtimestamp(archive.oldest, UTC).date()}" if archive.oldest else ""
    held = f"It holds {counted(archive.messages, 'message')}{reach}."
    if not archive.is_on:
        kept = f" {held} They are searched only from here." if archive.messages else ""
        return f"This channel's archive is off.{kept} An admin can turn it on with `!archive on`."
    return "\n".join(
        f"- {line}" for line in [f"This channel's archive is on. {held}", *archive.progress, HEARD]
    )


def _listed(excerpt: Excerpt, asked: Mapping[str, float], language: str) -> str:
    """A search result in short: the opening, the best match with what follows, and the end."""
    last = len(excerpt.lines) - 1
    ending = range(last, max(0, last - ENDING), -1)
    wanted = [0, excerpt.best, *excerpt.repeats, *ending, *range(excerpt.best, last), *range(excerpt.best)]
    shown, said = sorted(list(dict.fromkeys(wanted))[:SHOWN_LINES]), list[str | None]()
    for before, at in pairwise([-1, *shown]):
        line = excerpt.lines[at]
        left_out = at - before - 1 + sum(excerpt.gaps.get(index, 0) for index in range(before + 1, at + 1))
        said += [excerpt.left_out(left_out), pause_between(excerpt.lines[max(0, before)].time, line.time)]
        speaker = "" if excerpt.is_document else f"{line.author}: "
        said += [
            as_text(speaker + matching_part(line.text, asked, language, LINE_TOKENS)),
            excerpt.repeated(at),
        ]
    said.append(excerpt.left_out(excerpt.gaps.get(last + 1, 0)))
    return "  \n".join([linked(excerpt), *(f"> {text}" for text in said if text)])
