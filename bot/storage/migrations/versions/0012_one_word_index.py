"""One word index in place of three, documents' titles, and source numbers that last for a conversation."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    if op.get_bind().dialect.name == "sqlite":
        for shard in range(16):
            op.execute(f"DROP TABLE search_{shard}")
            op.execute(f"DROP TABLE IF EXISTS search_next_{shard}")
        op.drop_table("search_unscrubbed")
        op.drop_table("search_rebuilds")
    else:
        op.drop_table("search_postings")
    op.drop_index("search_conversations", "search_entries")
    op.rename_table("search_archive", "search_postings")
    # The indexer fills in the conversations' words. The archives' go on serving meanwhile.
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
