"""When each person turned their memory off or on."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("people", sa.Column("memory_switched", sa.JSON(), server_default="[]", nullable=False))
