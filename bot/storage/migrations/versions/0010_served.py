"""Every Discord server that is known so far goes on being served."""

from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.execute(
        "INSERT INTO meta (name, value) SELECT DISTINCT 'served:' || space, '' FROM threads "
        "WHERE platform = 'discord' AND space IS NOT NULL"
    )
