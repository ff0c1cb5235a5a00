"""The cache of clips."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "clips",
        sa.Column("school_id", sa.String(64), primary_key=True),
        sa.Column("content_key", sa.String(64), primary_key=True),
        sa.Column("media_id", sa.String(80), nullable=False),
        sa.Column("milliseconds", sa.Integer, nullable=False),
    )
