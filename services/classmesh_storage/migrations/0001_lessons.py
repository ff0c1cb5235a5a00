"""Lessons, their jobs, and rooms."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _keys(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.String(64), primary_key=True) for name in names]


def upgrade() -> None:
    op.create_table(
        "lessons",
        *_keys("school_id", "id"),
        sa.Column("create_time", sa.BigInteger, nullable=False),
        sa.Column("lesson", sa.Text),
        sa.Column("wishes", sa.Text),
        sa.Column("halt", sa.Text),
        sa.Column("words", sa.Text, nullable=False),
    )
    op.create_index("lessons_by_time", "lessons", ["school_id", "create_time", "id"])
    op.create_table(
        "scenes",
        *_keys("school_id", "lesson_id", "id"),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("kind", sa.Integer, nullable=False),
        sa.Column("state", sa.Integer, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("brief", sa.Text, nullable=False),
        sa.Column("revision", sa.BigInteger, nullable=False),
        sa.Column("step", sa.Integer, nullable=False),
        sa.Column("problem", sa.Text),
        sa.Column("parts", sa.JSON, nullable=False),
        sa.Column("script", sa.Text, nullable=False),
        sa.Column("body", sa.Text),
    )
    op.create_table(
        "lesson_jobs",
        *_keys("school_id", "lesson_id"),
        sa.Column("step", sa.Integer, primary_key=True),
        *_keys("scene_id"),
        sa.Column("revision", sa.BigInteger, nullable=False),
        sa.Column("claim", sa.String(64), nullable=False),
        sa.Column("due_time", sa.BigInteger, nullable=False),
        sa.Column("held", sa.Boolean, nullable=False),
        sa.Column("lesson_time", sa.BigInteger, nullable=False),
        sa.Column("scene_number", sa.Integer, nullable=False),
    )
    op.create_index("lesson_jobs_by_due_time", "lesson_jobs", ["held", "due_time"])
    op.create_index("lesson_jobs_in_order", "lesson_jobs", ["school_id", "held", "lesson_time"])
    op.create_table("lesson_changes", *_keys("school_id", "lesson_id", "id"))
    op.create_table(
        "rooms",
        *_keys("school_id", "id"),
        sa.Column("lesson_id", sa.String(64), nullable=False),
        sa.Column("host_id", sa.String(64), nullable=False),
        sa.Column("create_time", sa.BigInteger, nullable=False),
    )
    op.create_index("rooms_by_host", "rooms", ["school_id", "host_id", "create_time", "id"])
