"""The logs of rooms at rest."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "room_events",
        sa.Column("school_id", sa.String(64), primary_key=True),
        sa.Column("room_id", sa.String(64), primary_key=True),
        sa.Column("epoch", sa.Integer, primary_key=True),
        sa.Column("sequence", sa.BigInteger, primary_key=True),
        sa.Column("lesson_id", sa.String(64), nullable=False),
        sa.Column("seal", sa.Boolean, nullable=False),
        sa.Column("event", sa.Text, nullable=False),
    )
    op.create_index("room_events_by_lesson", "room_events", ["school_id", "lesson_id"])
