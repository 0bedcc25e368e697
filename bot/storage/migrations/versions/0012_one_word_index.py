"""One word index in place of three, documents' titles, and source numbers that last for a conversation."""

from struct import iter_unpack

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

AT_ONCE = 1000  # messages; a small database can be searched before any indexer has run


def upgrade() -> None:
    if op.get_bind().dialect.name == "sqlite":
        for shard in range(16):
            op.execute(f"DROP TABLE search_{shard}")
            op.execute(f"DROP TABLE IF EXISTS search_next_{shard}")
        op.drop_table("search_unscrubbed")
        op.drop_table("search_rebuilds")
    else:
        op.drop_table("search_postings")
    op.rename_table("search_archive", "search_postings")
    _index_newest_conversations()
    op.drop_index("search_conversations", "search_entries")
    # The indexer fills in the other conversations' words. The archives' go on serving meanwhile.
    op.execute("UPDATE search_state SET reindex_from = (SELECT coalesce(max(seq), 0) FROM search_entries)")

    op.add_column("history", sa.Column("title", sa.Text()))
    op.execute("UPDATE history SET title = author, author = '' WHERE kind = 'document'")

    op.add_column("threads", sa.Column("last_source", sa.BigInteger(), server_default="0", nullable=False))
    op.execute("""
        UPDATE threads SET last_source = given.highest
        FROM (
            SELECT thread_id, max(number) AS highest FROM answer_sources JOIN history ON seq = answer
            WHERE number IS NOT NULL GROUP BY thread_id
        ) AS given
        WHERE given.thread_id = threads.id
    """)


def _index_newest_conversations() -> None:
    """Their entries hold their terms already, and lack only a time."""
    conn = op.get_bind()
    newest = sa.text("""
        SELECT seq, room_key, terms, history.time FROM search_entries JOIN history USING (seq)
        WHERE search_entries.time IS NULL ORDER BY seq DESC LIMIT :most
    """)
    rows = conn.execute(newest, {"most": AT_ONCE}).all()
    postings = [
        {"term": term, "time": int(row.time), "seq": row.seq, "room_key": row.room_key - 2**31}
        for row in rows
        for (term,) in set(iter_unpack(">i", row.terms))
    ]
    if postings:
        conn.execute(sa.text("INSERT INTO search_postings VALUES (:term, :time, :seq, :room_key)"), postings)
        times = [{"time": int(row.time), "seq": row.seq} for row in rows]
        conn.execute(sa.text("UPDATE search_entries SET time = :time WHERE seq = :seq"), times)
