"""Saved casts."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "casts",
        sa.Column("school_id", sa.String(64), primary_key=True),
        sa.Column("id", sa.String(64), primary_key=True),
        sa.Column("create_time", sa.BigInteger, nullable=False),
        sa.Column("body", sa.Text),
    )
    op.create_index("casts_by_time", "casts", ["school_id", "create_time", "id"])
