"""Background work on the index: making vectors, and following a change of language or model."""

import asyncio
import time
from collections.abc import Iterator, Sequence
from itertools import groupby

import structlog

from agent.models.embeddings import Embedder, EmbedderUnavailable
from bot.config.settings import Settings
from bot.search.discussions import PAUSE
from bot.storage import Connection, history, meta
from bot.storage.database import Database
from bot.storage.index import passages, postings, state
from bot.storage.index.passages import Member

log = structlog.get_logger()

PASSAGE_CHARACTERS = 400
SHORTEST = 15  # characters; "thanks!" is near to too much
AT_ONCE = 32  # passages
REACH = 100  # messages on each side of a waiting one that are read with it
RETRY_SECONDS = 30


def adopt_settings(conn: Connection, settings: Settings) -> None:
    """Index new messages in the language of the settings from now on. An `Indexer` redoes the older ones."""
    state.set_language(conn, settings.search.language)


class Indexer:
    def __init__(self, db: Database, embedder: Embedder | None, process: str) -> None:
        self._db = db
        self._embedder = embedder
        self._process = process
        self._failed_at: float | None = None

    async def adopt(self, settings: Settings) -> None:
        await self._db.write(adopt_settings, settings)
        if self._embedder:
            await self._db.write(state.set_model, self._embedder.name)

    async def keep_up(self) -> None:
        """Do all that waits, unless another process is at it, or the embedder has failed lately."""
        if self._failed_at and time.monotonic() < self._failed_at + RETRY_SECONDS:
            return
        try:
            while await self._db.read(self._has_work) and await self._is_my_turn() and await self.step():
                self._failed_at = None
        except EmbedderUnavailable as error:
            if not self._failed_at:
                log.warning("embedder_unavailable", cause=str(error))
            self._failed_at = time.monotonic()

    async def step(self, cores: int = 1) -> bool:
        """Do one batch, and return whether there was any to do."""
        made = await self._db.read(state.get)
        if made.reindex_from:
            await self._db.bulk(postings.reindex_batch)
            return True
        if not (self._embedder and self._embedder.name == made.model):
            return False
        if outdated := await self._db.read(passages.outdated, history.BATCH):
            await self._db.bulk(passages.dissolve, outdated)
            return True
        if runs := await self._db.read(_next_runs, AT_ONCE * cores):
            shares = await asyncio.gather(
                *(_embedded(self._embedder, runs[at::cores]) for at in range(cores))
            )
            await self._db.bulk(passages.save, made.model, [run for share in shares for run in share])
        return bool(runs)

    def backlog(self, conn: Connection) -> int:
        """Roughly how many messages are still to be worked on."""
        return state.get(conn).reindex_from + (passages.count_waiting(conn) if self._embedder else 0)

    def _has_work(self, conn: Connection) -> bool:
        if state.get(conn).reindex_from:
            return True
        return bool(self._embedder and (passages.waiting(conn, 1) or passages.outdated(conn, 1)))

    async def _is_my_turn(self) -> bool:
        return not self._db.shared or await self._db.write(meta.take_lease, "indexer", self._process)


async def _embedded(embedder: Embedder, runs: Sequence[list[Member]]) -> list[tuple[list[Member], bytes]]:
    from bot.search.vectors import quantised  # numpy is loaded only where it is used

    texts = list(map(_text_of, runs))
    wanted = list({text for text in texts if len(text) >= SHORTEST})
    vectors = (
        dict(zip(wanted, map(quantised, await embedder.passages(wanted)), strict=True)) if wanted else {}
    )
    return [(run, vectors.get(text, b"")) for run, text in zip(runs, texts, strict=True)]


def _text_of(run: Sequence[Member]) -> str:
    return "\n".join([run[0].title or "", *(member.text for member in run)]).strip()


def _next_runs(conn: Connection, count: int) -> list[list[Member]]:
    """The messages of the next few passages."""
    runs: list[list[Member]] = []
    taken: set[int] = set()
    for waiting in passages.waiting(conn, count):
        if waiting.seq not in taken and len(runs) < count:
            # A verified answer is a passage by itself.
            around = [waiting] if waiting.kind == "verified" else passages.around(conn, waiting, REACH)
            others = (one for one in around if one.kind != "verified" or one is waiting)
            nearby = [one for one in others if one.in_archive == waiting.in_archive]
            new = [run for run in split(nearby) if taken.isdisjoint(member.seq for member in run)]
            runs += new
            taken.update(member.seq for run in new for member in run)
    return runs


def split(messages: Sequence[Member]) -> Iterator[list[Member]]:
    """Group the messages that are in no passage yet. A short passage before them is made again, with them."""
    run: list[Member] = []
    for passage, members in groupby(messages, lambda member: member.passage):
        if passage:
            yield from _if_new(run)
            run = list(members)
            continue
        for message in members:
            if run and not _continues(run, message):
                yield from _if_new(run)
                run = []
            run.append(message)
    yield from _if_new(run)


def _continues(run: Sequence[Member], message: Member) -> bool:
    length = sum(len(member.text) for member in run)
    fits = length < SHORTEST or length + len(message.text) <= PASSAGE_CHARACTERS
    return fits and message.time <= run[-1].time + PAUSE


def _if_new(run: list[Member]) -> list[list[Member]]:
    return [run] if run and run[-1].passage is None else []
