"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "approvals",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("thread_id", sa.Text(), nullable=False),
        sa.Column("person", sa.Text(), nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("tool", sa.Text(), nullable=False),
        sa.Column("arguments", sa.JSON(), nullable=False),
        sa.Column("expires", sa.Double(), nullable=False),
        sa.Column("decided_by", sa.Text()),
        sa.Column("result", sa.Text()),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_approvals_thread_id", "approvals", ["thread_id"])
    op.create_table(
        "history",
        sa.Column("seq", SERIAL, nullable=False),
        sa.Column("thread_id", sa.Text(), nullable=False),
        sa.Column("room", sa.Text(), nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("post_id", sa.Text()),
        sa.Column("answers", sa.Text()),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("person", sa.Text()),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("time", sa.Double(), nullable=False),
        sa.Column("hidden_at", sa.Double()),
        sa.Column("extra", sa.JSON(none_as_null=True)),
        sa.PrimaryKeyConstraint("seq"),
        sqlite_autoincrement=True,
    )
    op.create_index(
        "history_hidden",
        "history",
        ["hidden_at"],
        sqlite_where=sa.text("hidden_at IS NOT NULL"),
        postgresql_where=sa.text("hidden_at IS NOT NULL"),
    )
    op.create_index("history_id", "history", ["thread_id", "id"], unique=True)
    op.create_index("history_order", "history", ["thread_id", "seq"])
    op.create_index("ix_history_person", "history", ["person"])
    op.create_index("ix_history_post_id", "history", ["post_id"])
    op.create_table(
        "inbox",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("lane", sa.Text(), nullable=False),
        sa.Column("rank", sa.Double(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("payload", sa.Text(), nullable=False),
        sa.Column("person", sa.Text()),
        sa.Column("needs", sa.Text()),
        sa.Column("owner", sa.Text()),
        sa.Column("lease", sa.Double(), server_default="0", nullable=False),
        sa.Column("attempts", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("crashes", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("strikes", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("not_before", sa.Double(), server_default="0", nullable=False),
        sa.Column("cancel", sa.Text()),
        sa.Column("memo", sa.Text()),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_inbox_lane", "inbox", ["lane"])
    op.create_index("ix_inbox_owner", "inbox", ["owner"])
    op.create_table(
        "people",
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("memory_off", sa.Boolean(), server_default=sa.text("false"), nullable=False),
        sa.Column("has_facts", sa.Boolean(), server_default=sa.text("false"), nullable=False),
        sa.Column("erasure_asked_at", sa.Double(), server_default="0", nullable=False),
        sa.Column("erased_at", sa.Double(), server_default="0", nullable=False),
        sa.Column("minute_start", sa.Double(), server_default="0", nullable=False),
        sa.Column("minute_count", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("told_until", sa.Double(), server_default="0", nullable=False),
        sa.Column("reminders_set", sa.BigInteger(), server_default="0", nullable=False),
        sa.PrimaryKeyConstraint("key"),
    )
    op.create_table(
        "reminders",
        sa.Column("person", sa.Text(), nullable=False),
        sa.Column("number", sa.BigInteger(), nullable=False),
        sa.Column("place", sa.JSON(), nullable=False),
        sa.Column("thread_id", sa.Text(), nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("due", sa.Double(), nullable=False),
        sa.Column("cron", sa.Text()),
        sa.Column("zone", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("person", "number"),
    )
    op.create_index("ix_reminders_due", "reminders", ["due"])
    op.create_table(
        "seen",
        sa.Column("channel", sa.Text(), nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("erased", sa.Boolean(), server_default=sa.text("false"), nullable=False),
        sa.Column("part_of", sa.Text()),
        sa.PrimaryKeyConstraint("channel", "id"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "threads",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("platform", sa.Text(), nullable=False),
        sa.Column("space", sa.Text()),
        sa.Column("parent", sa.Text()),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("visibility", sa.Text(), nullable=False),
        sa.Column("private_thread", sa.Boolean(), server_default=sa.text("false"), nullable=False),
        sa.Column("heard_id", sa.Text()),
        sa.Column("heard_at", sa.Double(), server_default="0", nullable=False),
        sa.Column("gap_id", sa.Text()),
        sa.Column("gaps", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("talk_id", sa.Text()),
        sa.Column("forgotten_at", sa.Double(), server_default="0", nullable=False),
        sa.Column("erased_at", sa.Double(), server_default="0", nullable=False),
        sa.Column("epoch", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("model", sa.Text()),
        sa.Column("persona", sa.Text()),
        sa.Column("persona_by", sa.Text()),
        sa.Column("deleted_at", sa.Double()),
        sa.Column("left_at", sa.Double()),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_threads_parent", "threads", ["parent"])
    op.create_table(
        "usage",
        sa.Column("day", sa.Text(), nullable=False),
        sa.Column("person", sa.Text(), nullable=False),
        sa.Column("thread_id", sa.Text(), nullable=False),
        sa.Column("model", sa.Text(), nullable=False),
        sa.Column("space", sa.Text()),
        sa.Column("input_tokens", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("output_tokens", sa.BigInteger(), server_default="0", nullable=False),
        sa.PrimaryKeyConstraint("day", "person", "thread_id", "model"),
        sqlite_with_rowid=False,
    )
