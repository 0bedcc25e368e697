"""What search costs: in a thread that grows, then with 100,000 messages in it and a million in the database.

python -m benchmarks.recall_speed LOCOMO.json [--url postgresql://...]
"""

import argparse
import random
import sys
from collections.abc import Callable
from itertools import count
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

from sqlalchemy import Connection, insert

from agent.memory.recall import Query
from benchmarks import locomo
from bot.search.pipeline import ranking_of
from bot.search.question import Question
from bot.search.retrieve import by_words
from bot.search.scope import Scope
from bot.storage import index
from bot.storage.engine import begin_writing, open_engine
from bot.storage.index.lookup import Vantage
from bot.storage.tables import history

BOUND_MS = 25
BATCH = 1000
TURNS = 10_000
INDEX_BYTES = {
    "sqlite": "SELECT sum(pgsize) FROM dbstat WHERE name LIKE 'search%'",
    "postgresql": """SELECT pg_total_relation_size('search_entries')
                          + pg_total_relation_size('search_postings')""",
}

serial = count()


def search(conn: Connection, thread: str, question: str) -> None:
    scope, asked = Scope(Vantage([thread], thread), [thread], {}), Question.of(Query(question, 0), "english")
    ranking_of(conn, scope, asked, by_words(conn, scope, asked), None, only_near=True)


def timed(action: Callable, *arguments) -> float:
    start = perf_counter()
    action(*arguments)
    return 1000 * (perf_counter() - start)


def store(conn: Connection, thread: str, lines: list[tuple[str, str]]) -> tuple[list[int], float]:
    """Append (author, text) lines, half a minute apart. Returns their seqs, and the time to index them."""
    place = {"thread_id": thread, "room": thread, "kind": "talk"}
    rows = [
        {"id": str(number), "time": 1.7e9 + 30 * number, "author": author, "text": text, **place}
        for (author, text), number in zip(lines, serial, strict=False)
    ]
    begin_writing(conn)
    seqs = conn.scalars(insert(history).returning(history.c.seq), rows).all()
    spent = timed(index.add, conn, seqs)
    conn.commit()
    return seqs, spent


def long_thread(conn: Connection, name: str, write: Callable[[int], str]) -> None:
    """Exchanges of 800 characters, each a search and two new rows."""
    size = INDEX_BYTES[conn.dialect.name]
    before, turns = conn.exec_driver_sql(size).scalar(), []
    for _ in range(TURNS):
        question = write(220)
        finding = timed(search, conn, name, question)
        _, adding = store(conn, name, [("Hannah", question), ("Threadkeep", write(580))])
        turns.append(finding + adding)
    growth = (conn.exec_driver_sql(size).scalar() - before) / TURNS
    at = ", ".join(f"{median(turns[max(0, n - 50) : n]):.1f} ms at turn {n:,}" for n in (10, 200, TURNS))
    print(f"{name}: find and add take {at}; the index grows {growth:,.0f} bytes an exchange")


def large_database(conn: Connection, lines: list[tuple[str, str]], questions: list[str]) -> float:
    for batch in range(1_000_000 // BATCH):
        thread = "large" if batch % 10 == 9 else f"other-{batch}"
        seqs, _ = store(conn, thread, random.choices(lines, k=BATCH))
    times = [timed(search, conn, "large", question) for question in questions]
    print(f"100,000 of a million: median {median(times):.1f} ms, p95 {quantiles(times, n=20)[-1]:.1f} ms")
    begin_writing(conn)
    erasing = timed(index.remove, conn, seqs) + timed(conn.commit)
    print(f"removing {BATCH:,} of them: {erasing:.0f} ms")
    return median(times)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="LoCoMo's JSON file, the source of text and questions")
    parser.add_argument("--url", help="an empty database; by default a temporary SQLite file")
    args = parser.parse_args()
    conversations = locomo.load(args.data)
    lines = [(said["author"], said["text"]) for each in conversations for said in each.messages]
    questions = [question.text for each in conversations for question in each.questions]
    random.seed(0)

    def natural(length: int) -> str:
        return " ".join(text for _, text in random.choices(lines, k=20))[:length]

    filler = natural(580)
    with TemporaryDirectory() as folder:
        engine = open_engine(args.url or f"sqlite:///{folder}/speed.db")
        with engine.connect() as conn:
            long_thread(conn, "filler", lambda length: f"{next(serial)} {filler}"[:length])
            long_thread(conn, "natural text", natural)
            typical = large_database(conn, lines, questions)
        engine.dispose()
    return int(typical > BOUND_MS)


if __name__ == "__main__":
    sys.exit(main())
