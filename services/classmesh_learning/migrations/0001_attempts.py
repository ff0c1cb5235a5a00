"""Attempts and their marks."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "attempts",
        sa.Column("school_id", sa.Text, primary_key=True),
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("room_id", sa.Text, nullable=False),
        sa.Column("scene_id", sa.Text, nullable=False),
        sa.Column("person_id", sa.Text, nullable=False),
        sa.Column("language", sa.Text, nullable=False),
        sa.Column("audience", sa.Text, nullable=False),
        sa.Column("create_time", sa.BigInteger, nullable=False),
    )
    op.create_index("attempts_by_room", "attempts", ["school_id", "room_id", "create_time", "id"])
    op.create_table(
        "marks",
        sa.Column("school_id", sa.Text, primary_key=True),
        sa.Column("attempt_id", sa.Text, primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("state", sa.Integer, nullable=False),
        sa.Column("mark", sa.Text, nullable=False),
        sa.ForeignKeyConstraint(["school_id", "attempt_id"], ["attempts.school_id", "attempts.id"]),
    )
    op.create_index("marks_by_state", "marks", ["state"])
    op.create_table(
        "mark_changes",
        sa.Column("school_id", sa.Text, primary_key=True),
        sa.Column("attempt_id", sa.Text, primary_key=True),
        sa.Column("id", sa.Text, primary_key=True),
        sa.ForeignKeyConstraint(["school_id", "attempt_id"], ["attempts.school_id", "attempts.id"]),
    )
