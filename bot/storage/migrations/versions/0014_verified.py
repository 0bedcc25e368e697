"""An index of the verified answers in history."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    verified = sa.text("kind = 'verified'")
    op.create_index("history_verified", "history", ["room"], sqlite_where=verified, postgresql_where=verified)
