"""The text of shared files, as rows of history that belong to their message."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    announced = sa.Column("files_announced", sa.Boolean, nullable=False, server_default=sa.text("false"))
    op.add_column("archives", announced)
    op.add_column("history", sa.Column("part_of", sa.BigInteger))
    op.add_column("history", sa.Column("files_due", sa.Double))
    for index, column in (("history_parts", "part_of"), ("history_files_due", "files_due")):
        is_set = sa.text(f"{column} IS NOT NULL")
        op.create_index(index, "history", [column], sqlite_where=is_set, postgresql_where=is_set)
