"""An answer that cited a message may repeat it, so it goes when that message is deleted or erased."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from agent.memory.provenance import AnswerSource, PostRef
from bot.jobs import RetractJob
from bot.search.sources import is_intact
from bot.storage import Connection, history, inbox, threads


def retract(conn: Connection, answers: Collection[int]) -> list[str]:
    """Hide these answers now, and queue their deletion. Return the lanes that have new work."""
    seqs, by_thread = sorted(answers), defaultdict[str, set[int]](set)
    for start in range(0, len(seqs), history.BATCH):
        found = history.with_seqs(conn, seqs[start : start + history.BATCH])
        copies = [copy for answer in found for copy in _copies(conn, answer)]
        history.hide_for_good(conn, [copy.seq for copy in copies])
        for copy in copies:
            by_thread[copy.thread_id].add(copy.seq)
    for thread_id, doomed in by_thread.items():
        inbox.add_in_front(conn, [thread_id], RetractJob(tuple(sorted(doomed))))
    return list(by_thread)


def retract_if_stale(conn: Connection, answer: int, sources: Sequence[AnswerSource]) -> None:
    """For a new answer: what it cites may have been deleted while the model was writing."""
    if any(one.cited and isinstance(one.ref, PostRef) and not is_intact(conn, one.ref) for one in sources):
        retract(conn, [answer])


def _copies(conn: Connection, answer: history.Message) -> list[history.Message]:
    """A thread that hangs from an answer, or a reply to one, keeps a copy of it."""
    thread = threads.get(conn, answer.thread_id)
    if not (thread and answer.post_id):
        return [answer]
    return history.posted_in(conn, thread.place.channel, [answer.post_id])
