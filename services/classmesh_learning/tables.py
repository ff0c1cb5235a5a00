"""The learning service's tables."""

from sqlalchemy import BigInteger, Column, ForeignKeyConstraint, Index, Integer, MetaData, Table, Text

from classmesh.platform.database import MessageJson
from classmesh.v1.learning_service_pb2 import Mark

metadata = MetaData()


def _of_an_attempt() -> ForeignKeyConstraint:
    return ForeignKeyConstraint(["school_id", "attempt_id"], ["attempts.school_id", "attempts.id"])


attempts = Table(
    "attempts",
    metadata,
    Column("school_id", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("room_id", Text, nullable=False),
    Column("scene_id", Text, nullable=False),
    Column("person_id", Text, nullable=False),
    # The lesson's, kept here so that marking does not need the lesson to exist still.
    Column("language", Text, nullable=False),
    Column("audience", Text, nullable=False),
    # Microseconds since 1970.
    Column("create_time", BigInteger, nullable=False),
    Index("attempts_by_room", "school_id", "room_id", "create_time", "id"),
)

marks = Table(
    "marks",
    metadata,
    Column("school_id", Text, primary_key=True),
    Column("attempt_id", Text, primary_key=True),
    Column("position", Integer, primary_key=True),
    # A copy of the mark's own, for queries.
    Column("state", Integer, nullable=False),
    Column("mark", MessageJson(Mark), nullable=False),
    _of_an_attempt(),
    Index("marks_by_state", "state"),
)

# The SetMark requests that have been applied, so that a late retry cannot undo a newer mark.
mark_changes = Table(
    "mark_changes",
    metadata,
    Column("school_id", Text, primary_key=True),
    Column("attempt_id", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    _of_an_attempt(),
)
