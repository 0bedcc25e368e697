"""Votes on answers, and an index that finds the latest questions."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.create_table(
        "votes",
        sa.Column("channel", sa.Text(), primary_key=True),
        sa.Column("post_id", sa.Text(), primary_key=True),
        sa.Column("person", sa.Text(), primary_key=True, index=True),
        sa.Column("emoji", sa.Text(), primary_key=True),
        sa.Column("answer", sa.BigInteger(), index=True),
        sa.Column("time", sa.Double(), server_default="0", nullable=False),
    )
    questions = sa.text("kind = 'question'")
    op.create_index(
        "history_questions", "history", ["seq"], sqlite_where=questions, postgresql_where=questions
    )
