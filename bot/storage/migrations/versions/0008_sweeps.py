"""Sweeps take the place of backfills. Those under way go on, and every archive is then read through."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "sweeps",
        sa.Column("id", SERIAL, primary_key=True),
        sa.Column("channel", sa.Text(), nullable=False, index=True),
        sa.Column("thread_id", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("since", sa.Double(), server_default="0", nullable=False),
        sa.Column("until", sa.Double(), server_default="0", nullable=False),
        sa.Column("failures", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("not_before", sa.Double(), server_default="0", nullable=False),
        sa.Column("problem", sa.Text()),
        sqlite_autoincrement=True,
    )
    op.execute(
        "INSERT INTO sweeps (channel, thread_id, kind, since, until)"
        " SELECT channel, thread_id, CASE WHEN is_gap THEN 'gap' ELSE 'first' END, since, until"
        " FROM backfills ORDER BY id"
    )
    op.drop_table("backfills")
    op.add_column("archives", sa.Column("sweep_due", sa.Double(), server_default="0", nullable=False))
    op.add_column("archives", sa.Column("swept_at", sa.Double(), server_default="0", nullable=False))
    op.add_column("archives", sa.Column("sweep_problem", sa.Text()))
    op.add_column("threads", sa.Column("unchecked", sa.BigInteger(), server_default="0", nullable=False))
