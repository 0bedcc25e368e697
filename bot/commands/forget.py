"""`!forget`, `!forget me` and `!restore`."""

import time
from dataclasses import dataclass, replace

from adapters.base import Button
from agent.memory.facts import Facts
from agent.prompt.lines import answer_id
from bot.commands.call import Invocation, Misuse
from bot.jobs import FinishErasureJob
from bot.storage import Connection, archives, history, people, removals, resets, seen, threads, verified
from bot.storage.database import Database
from bot.storage.removals import Selection
from bot.threads import purging, rewrite
from bot.threads.erasure import Eraser
from bot.threads.retention import RESTORABLE_SECONDS
from bot.threads.rewrite import Rewriter
from bot.threads.summaries import void_summaries
from bot.wording import counted

CONFIRM_SECONDS = 600
WHAT_GOES = (
    "This erases, everywhere and for good: your facts, your messages as I keep them, my answers to them, "
    "and your reminders and tasks. Posts on the platform stay. For a copy first, send me `!export`. "
    "To go ahead, type `!forget me confirm` within ten minutes."
)


@dataclass(frozen=True)
class ForgetCommands:
    db: Database
    facts: Facts
    rewriter: Rewriter
    eraser: Eraser

    async def forget(self, call: Invocation) -> str | None:
        match call.words:
            case []:
                return await self._reset(call)
            case ["me"]:
                await self._ask_to_erase(call)
            case ["me", "confirm"]:
                await self._erase(call)
            case _:
                raise Misuse
        return None

    async def restore(self, call: Invocation) -> str:
        since = time.time() - RESTORABLE_SECONDS
        found = await self.db.read(removals.count_restorable, call.thread_id, since)
        if not (count := await call.attempt.once(_begin_restoring, call.thread_id, found)):
            return "There is nothing to restore here."
        seqs = await self.db.read(removals.hidden_since, call.thread_id, since)
        for start in range(0, len(seqs), history.BATCH):
            await self.db.bulk(removals.unhide, seqs[start : start + history.BATCH])
        await self.rewriter.rebuild(call.attempt, rewrite.EVERYTHING)
        return f"I have restored this conversation ({counted(count, 'message')})."

    async def _reset(self, call: Invocation) -> str:
        cancelled = call.job.cancelled
        await self.db.write(_drop_cancelled, call)
        hidden = await call.attempt.once(self._clear, call, *await self.db.read(_what_goes, call))
        for person in call.job.cancelled_people:
            await self.facts.erase(person, lambda fact: fact.source in cancelled)
        await purging.start_purge(self.db, call.thread_id)
        await purging.start_scrub(self.db)
        sentences = ["I have forgotten this conversation."]
        if cancelled:
            sentences.append(f"I also cancelled {counted(len(cancelled), 'unanswered message')}.")
        if hidden:
            sentences.append(
                "Others spoke in it, so an admin has a day to bring it back by sending me `!restore`."
            )
        if await self.db.read(history.has_archived, call.thread_id):
            sentences.append("Archived and imported messages stay; only an admin can erase those.")
        if await self.db.read(verified.newest_first, call.audience.rooms):
            sentences.append("Verified answers stay: `!answers` lists them.")
        if await self.facts.of(call.person):
            sentences.append(
                "Your personal facts remain: send me `!memory` to see them, or `!forget me` to erase them."
            )
        return " ".join(sentences)

    def _clear(self, conn: Connection, call: Invocation, selections: list[Selection], hide: bool) -> bool:
        for selection in selections:
            removals.add(conn, selection, hide_at=time.time() if hide else None)
        whose = resets.EVERYONE if call.admin else call.person
        resets.add(conn, resets.Reset(call.thread_id, whose, call.message.time))
        self.rewriter.reset(conn, call.thread_id, call.message.time, restorable=hide)
        return hide

    async def _ask_to_erase(self, call: Invocation) -> None:
        await self.db.write(people.update, call.person, erasure_asked_at=call.message.time)
        await call.attempt.say(WHAT_GOES, [[Button("Confirm", "!forget me confirm", destructive=True)]])

    async def _erase(self, call: Invocation) -> None:
        if not await call.attempt.once(
            self._begin_erasure, call, await self.eraser.latest_trace(call.person)
        ):
            await self._ask_to_erase(call)
            return
        await self.eraser.proceed(call.person)  # its last job replies
        await call.attempt.remove_clicked_buttons()

    def _begin_erasure(self, conn: Connection, call: Invocation, trace: float) -> bool:
        message = call.message
        warned = message.time - people.lock(conn, call.person).erasure_asked_at <= CONFIRM_SECONDS
        # In a DM the typed words are proof enough. A button counts once, and only while its warning is fresh.
        confirmed = warned or (call.in_dm and not message.address.clicked)
        if confirmed:
            job = FinishErasureJob(call.person, message.time, message.address, call.job.key)
            self.eraser.begin(conn, job, trace, call.attempt.claim.id)
        return confirmed


def _drop_cancelled(conn: Connection, call: Invocation) -> None:
    """Delete all that the turns which `!forget` overtook have stored, so that it cannot be restored."""
    cancelled = call.job.cancelled
    saved = history.with_ids(conn, call.thread_id, [*cancelled, *map(answer_id, cancelled)])
    channel = call.message.place.channel
    asked = [copy for copy in archives.copies(conn, channel, cancelled) if copy.kind == "asked"]
    staying = {copy.post_id for copy in asked if not (call.admin or copy.person == call.person)}
    history.delete(
        conn, [one.seq for one in saved] + [one.seq for one in asked if one.post_id not in staying]
    )
    seen.erase(conn, channel, set(cancelled) - staying, call.message.time)
    rewrite.undo_effects(conn, call.thread_id, cancelled)


def _what_goes(conn: Connection, call: Invocation) -> tuple[list[Selection], bool]:
    """The messages to remove, and whether to only hide them. Only an admin takes others' from the archive."""
    if call.admin or call.in_dm:
        return [Selection(call.thread_id, part="conversation")], False
    # What is already hidden stays so, or a second `!forget` would defeat `!restore`.
    if (first := history.first_in_conversation(conn, call.thread_id, call.person)) is None:
        return [], False
    spoken = Selection(call.thread_id, after_seq=first - 1, part="spoken")
    their_own = replace(spoken, person=call.person, part="conversation")
    return [spoken, their_own], history.has_others_than(conn, call.thread_id, call.person)


def _begin_restoring(conn: Connection, thread_id: str, count: int) -> int:
    if count and (thread := threads.get(conn, thread_id)):
        removals.cancel_hiding(conn, thread_id)
        void_summaries(conn, thread_id)
        threads.update(conn, thread_id, forgotten_at=thread.erased_at)
        resets.undo_after(conn, thread_id, thread.erased_at)
    return count
