"""Tokens written to a provider's prompt cache, which cost more than other input."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.add_column(
        "usage", sa.Column("cache_write_tokens", sa.BigInteger(), server_default="0", nullable=False)
    )
