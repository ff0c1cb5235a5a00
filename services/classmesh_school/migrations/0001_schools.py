"""Schools, people, tokens and connections."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table("schools", sa.Column("school_id", sa.Text, primary_key=True))
    op.create_table(
        "people",
        sa.Column("school_id", sa.Text, sa.ForeignKey("schools.school_id"), primary_key=True),
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("access", sa.Integer, nullable=False),
    )
    op.create_table(
        "tokens",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("school_id", sa.Text, nullable=False),
        sa.Column("person_id", sa.Text, nullable=False),
        sa.Column("from_operator", sa.Boolean, nullable=False),
        sa.ForeignKeyConstraint(["school_id", "person_id"], ["people.school_id", "people.id"]),
    )
    op.create_table(
        "connections",
        sa.Column("school_id", sa.Text, sa.ForeignKey("schools.school_id"), primary_key=True),
        sa.Column("service", sa.Text, primary_key=True),
        sa.Column("connection", sa.Text, nullable=False),
        sa.Column("sealed_key", sa.LargeBinary),
    )
    op.create_table(
        "settings_changes",
        sa.Column("school_id", sa.Text, sa.ForeignKey("schools.school_id"), primary_key=True),
        sa.Column("id", sa.Text, primary_key=True),
    )
