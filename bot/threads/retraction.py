"""Retracting the answers that cited a deleted or erased message, since they may repeat it.

A verified answer that confirms or cites the message goes too, and in turn every answer that cites that one.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence

from agent.memory.provenance import AnswerSource, PostRef, VerifiedRef
from bot.jobs import RetractJob
from bot.search.sources import is_intact, verified_ref
from bot.storage import Connection, answer_sources, history, inbox, threads, verified


def retract(conn: Connection, answers: Collection[int]) -> None:
    """Hide these answers now, and queue their deletion."""
    seqs, by_thread = sorted(answers), defaultdict[str, set[int]](set)
    while seqs:  # it ends, since an answer cites only what is older
        found = history.with_seqs(conn, seqs[: history.BATCH])
        seqs = sorted(citing_verified(conn, found).union(seqs[history.BATCH :]))
        copies = [copy for answer in found for copy in _copies(conn, answer)]
        history.hide_for_good(conn, [copy.seq for copy in copies])
        for copy in copies:
            by_thread[copy.thread_id].add(copy.seq)
    for thread_id, doomed in by_thread.items():
        inbox.add_in_front(conn, [thread_id], RetractJob(tuple(sorted(doomed))))


def citing_verified(conn: Connection, messages: Sequence[history.Message]) -> set[int]:
    """The answers that cite any verified answer among these."""
    refs = [verified_ref(one) for one in messages if one.is_verified]
    return {answer for ref in refs for answer in answer_sources.citing_verified(conn, ref)}


def change_questions(
    conn: Connection, rooms: Collection[str], post_ids: Sequence[str], text: str | None
) -> None:
    """Apply a message's edit or deletion to the questions of verified answers that were made from it."""
    for answer in verified.quoting_posts(conn, rooms, post_ids):
        if answer.details.get("question_post") in post_ids:
            verified.set_question(conn, answer, text)


def retract_if_stale(conn: Connection, answer: int, sources: Sequence[AnswerSource]) -> None:
    """Retract a new answer if what it cites was deleted while the model was writing."""
    cited = (one.ref for one in sources if one.cited)
    if any(isinstance(ref, PostRef | VerifiedRef) and not is_intact(conn, ref) for ref in cited):
        retract(conn, [answer])


def _copies(conn: Connection, answer: history.Message) -> list[history.Message]:
    """An answer and its copies: a thread that hangs from it keeps one, and so does a reply to it."""
    thread = threads.get(conn, answer.thread_id)
    if not (thread and answer.post_id):
        return [answer]
    return history.posted_in(conn, thread.place.channel, [answer.post_id])
