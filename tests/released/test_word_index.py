"""The conversations that a07c1a9 kept in word indexes of their own move into the one index, in batches."""

from pathlib import Path

import pytest
from sqlalchemy import column, make_url, select, table

from bot.storage import history, tables
from bot.storage.engine import begin_writing
from bot.storage.index import passages, postings
from bot.storage.index import tables as index
from bot.storage.index.terms import message_words, packed, question_words, room_key, salt_of, unpacked
from tests.bot.test_search import GENERAL, NOON, opened
from tests.released.cast import TERMINAL_CHANNEL
from tests.released.databases import KINDS, released_database

SAID = 1400  # the migration itself moves a thousand, and a batch 250
LAB = "slack:T0HOME:C00000022"


@pytest.fixture(params=KINDS)
def url(request, tmp_path, monkeypatch):
    """The released database with a long conversation added, one migration short of the one index."""
    with released_database("a07c1a9", request.param, tmp_path) as url:
        with monkeypatch.context() as older:
            older.setattr("bot.storage.engine.REVISION", "0011")
            with opened(url) as chat:
                converse(chat.conn)
                chat.conn.commit()
        yield url


def converse(conn):
    place = {"thread_id": GENERAL, "room": GENERAL, "kind": "talk", "author": "Ann"}
    rows = [{"id": str(n), "text": f"xylo{n}x", "time": NOON + 3600 * n, **place} for n in range(SAID)]
    stored = conn.execute(tables.history.insert().returning(*tables.history.c["seq", "text", "time"]), rows)
    salt = salt_of(GENERAL, spoken=True)
    made = [
        {"seq": seq, "room_key": room_key(GENERAL), "terms": packed(salt, message_words("Ann", text, time))}
        for seq, text, time in stored
    ]
    conn.execute(index.entries.insert(), made)


def test_conversations_come_back_newest_first_while_archives_and_vectors_stay(url):
    def found():
        return [n for n in (0, 300, SAID - 1) if f"xylo{n}x" in chat.find(f"xylo{n}x")]

    def vectors():
        members = chat.conn.execute(select(index.entries.c.seq, index.entries.c.passage)).all()
        return sorted(members), passages.after(chat.conn, 0, 1000)

    with opened(url) as chat:
        before = vectors()
        assert any(passage.vector for passage in before[1])
        assert found() == [SAID - 1]
        for _ in range(5):
            postings.reindex_batch(chat.conn)
            assert "The microscope is in the cupboard" in chat.find("microscope", LAB)
        assert found() == [300, SAID - 1]
        assert chat.find("quinces", TERMINAL_CHANNEL) == []

        chat.rebuild()
        assert found() == [0, 300, SAID - 1]
        assert chat.find("quinces", TERMINAL_CHANNEL)[0].startswith("I planted quinces")
        assert "The microscope is in the cupboard" in chat.find("microscope", LAB)
        assert vectors() == before
        held = chat.conn.scalars(select(index.entries.c.terms))
        assert chat.rows("search_postings") == sum(len(unpacked(terms)) for terms in held)


def test_what_is_erased_during_the_rebuild_leaves_no_trace(url):
    """The migration has moved one, and a batch another. The release itself indexed the last."""
    secrets = [*((GENERAL, f"xylo{n}x") for n in (SAID - 1, 300, 0)), (TERMINAL_CHANNEL, "plums")]
    terms = [packed(salt_of(room, spoken=True), question_words(word)) for room, word in secrets]

    def traces():
        """The terms that a row holds, or SQLite's files, where FTS5 had them in hexadecimal."""
        raw = b"".join(chat.conn.scalars(select(index.entries.c.terms)))
        listed = set(chat.conn.scalars(select(table("search_postings", column("term")))))
        if url.startswith("sqlite"):
            chat.conn.commit()
            chat.conn.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").all()
            file = Path(make_url(url).database)
            raw = b"".join(path.read_bytes() for path in file.parent.glob(f"{file.name}*"))
            begin_writing(chat.conn)
        return [
            one for one in terms if one in raw or one[1:].hex().encode() in raw or unpacked(one) <= listed
        ]

    with opened(url) as chat:
        seqs = [
            one.seq
            for room, word in secrets
            for one in history.of_thread(chat.conn, room)
            if word in one.text
        ]
        for _ in range(5):
            postings.reindex_batch(chat.conn)
        assert traces() == terms
        chat.erase(seqs)
        assert traces() == []
        chat.rebuild()
        assert traces() == []
        assert chat.find("xylo1x") == ["xylo1x"]
