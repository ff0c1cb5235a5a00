"""Join codes, and the guests who have used them."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "shares",
        sa.Column("school_id", sa.Text, sa.ForeignKey("schools.school_id"), primary_key=True),
        sa.Column("room_id", sa.Text, primary_key=True),
        sa.Column("code", sa.Text, nullable=False, unique=True),
        sa.Column("salt", sa.LargeBinary, nullable=False),
        sa.Column("expire_time", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "guests",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("school_id", sa.Text, sa.ForeignKey("schools.school_id"), nullable=False),
        sa.Column("room_id", sa.Text, nullable=False),
        sa.Column("lesson_id", sa.Text, nullable=False),
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("expire_time", sa.BigInteger, nullable=False),
    )
    op.create_index("guests_by_room", "guests", ["school_id", "room_id"])
