"""Fills a database with a workspace of any size, made of a few real channels."""

import gzip
import json
import random
import time
from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate, pairwise

import numpy as np

from adapters import ids
from adapters.base import Author, Posted, Said
from adapters.terminal.platform import TERMINAL
from agent.models.embeddings.local import LocalEmbedder
from bot.archive import imports, keeping
from bot.search.discussions import PAUSE
from bot.search.indexer import Indexer
from bot.storage import archives
from bot.storage.database import Database
from bot.storage.index import passages

CHANNELS = 500
START, SPAN = 1.6e9, 4 * 365 * 86_400
EMBEDDED = 2000  # passages; the others reuse these vectors
NOISE = 0.02  # in each dimension, which leaves a cosine of about 0.93 with the original


@dataclass
class Spent:
    wall: float = 0
    cpu: float = 0  # of this process, so without PostgreSQL's

    def __enter__(self):
        self.wall -= time.perf_counter()
        self.cpu -= time.process_time()
        return self

    def __exit__(self, *error):
        self.wall += time.perf_counter()
        self.cpu += time.process_time()


class Unpaced(Database):
    """Nobody else is writing, so bulk work need not rest between batches."""

    bulk = Database.write


class ReusingEmbedder(LocalEmbedder):
    def __init__(self, model):
        super().__init__(model)
        self.real, self.asked, self.spent = [], 0, Spent()
        self._random = np.random.default_rng(0)

    async def passages(self, texts):
        self.asked += len(texts)
        if len(self.real) < EMBEDDED:
            with self.spent:
                vectors = await super().passages(texts)
            self.real.extend(vectors)
            return vectors
        reused = np.stack([self.real[n] for n in self._random.integers(len(self.real), size=len(texts))])
        return reused + self._random.normal(0, NOISE, reused.shape)


def channel(number):
    return TERMINAL.place_from_id(ids.terminal_thread("", f"channel-{number}"))


def _read(path):
    with gzip.open(path, "rt") as lines:
        return [
            (datetime.fromisoformat(row["time"]).timestamp(), row["author"], row["text"])
            for row in map(json.loads, lines)
        ]


def _history(place, source, size, chance):
    """A stretch of a real channel. Its sittings keep their pace, and the pauses grow to fill the years."""
    first = chance.randrange(len(source))
    rows = [source[(first + n) % len(source)] for n in range(size)]
    gaps = [PAUSE + 1, *(abs(later[0] - earlier[0]) for earlier, later in pairwise(rows))]
    pause = SPAN / sum(gap > PAUSE for gap in gaps)
    times = accumulate(chance.uniform(PAUSE, 2 * pause) if gap > PAUSE else gap for gap in gaps)
    return [
        Posted(place, Said(f"{place.name}-{n}", Author(ids.terminal_person(name), name), text, START + at))
        for n, (at, (_, name, text)) in enumerate(zip(times, rows, strict=True))
    ]


async def build(config, paths, messages):
    """Store the channels one by one, as an import does, and then run the indexer. Return what each took."""
    settings, sources, chance = config.settings, [_read(path) for path in paths], random.Random(0)
    db, embedder = Unpaced(config.storage_url), ReusingEmbedder(settings.search.embeddings.model)
    words, grouping, stored = Spent(), Spent(), 0
    for number in range(CHANNELS):
        history = _history(channel(number), sources[number % len(sources)], messages // CHANNELS, chance)
        with words:
            for start in range(0, len(history), imports.BATCH):
                batch = history[start : start + imports.BATCH]
                stored += await db.bulk(keeping.keep, settings, batch)
        await db.write(archives.update, channel(number).thread_id, choice=True, active=True, announced=True)
        if number % 50 == 49:
            print(f"{stored:,} messages stored in {words.wall:.0f} s", flush=True)

    indexer = Indexer(db, embedder, "benchmark")
    await indexer.adopt(settings)
    await embedder.question("Load the model.")
    with grouping:
        while await indexer.step():
            pass
    count = await db.read(passages.count)
    await db.empty_log()
    await embedder.aclose()
    db.close()

    real, scale = embedder.spent, embedder.asked / len(embedder.real)
    return {
        "messages": stored,
        "passages": count,
        "seconds": {
            "storing, with the word index": (words.wall, words.cpu),
            "grouping and storing passages": (grouping.wall - real.wall, grouping.cpu - real.cpu),
            f"embedding, extrapolated from {len(embedder.real):,}": (real.wall * scale, real.cpu * scale),
        },
    }
