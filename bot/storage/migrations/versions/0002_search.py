"""The search index."""

from alembic import op
from sqlalchemy import BigInteger, Column, Integer, LargeBinary

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "search_entries",
        Column("seq", BigInteger().with_variant(Integer, "sqlite"), primary_key=True, autoincrement=False),
        Column("room_key", BigInteger, nullable=False),
        Column("terms", LargeBinary, nullable=False),
    )
    if op.get_bind().dialect.name == "sqlite":
        _create_fts5_tables()
    else:
        op.create_table(
            "search_postings",
            Column("term", Integer, primary_key=True),
            Column("seq", BigInteger, primary_key=True),
        )


def _create_fts5_tables() -> None:
    op.create_table("search_unscrubbed", Column("shard", Integer, primary_key=True))
    for name in (f"search_{shard}" for shard in range(16)):
        op.execute(
            f"CREATE VIRTUAL TABLE {name}"
            " USING fts5(terms, content='', detail=none, columnsize=0, tokenize=ascii)"
        )
        # Reading a list from its newest end decodes a page of each segment, so: small pages, few segments.
        op.execute(f"INSERT INTO {name} ({name}, rank) VALUES ('pgsz', 500), ('automerge', 2)")  # noqa: S608
