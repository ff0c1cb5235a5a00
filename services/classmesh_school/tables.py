"""The school service's tables."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKeyConstraint,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

from classmesh.platform.database import MessageJson
from classmesh.v1.school_service_pb2 import Connection

metadata = MetaData()

schools = Table("schools", metadata, Column("school_id", Text, primary_key=True))

people = Table(
    "people",
    metadata,
    Column("school_id", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("access", Integer, nullable=False),
    ForeignKeyConstraint(["school_id"], ["schools.school_id"]),
)

tokens = Table(
    "tokens",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("school_id", Text, nullable=False),
    Column("person_id", Text, nullable=False),
    # The operator's owner_token, which the next one replaces.
    Column("from_operator", Boolean, nullable=False),
    ForeignKeyConstraint(["school_id", "person_id"], ["people.school_id", "people.id"]),
)

connections = Table(
    "connections",
    metadata,
    Column("school_id", Text, primary_key=True),
    # "model", "voice" or "recognition".
    Column("service", Text, primary_key=True),
    # Without its key.
    Column("connection", MessageJson(Connection), nullable=False),
    Column("sealed_key", LargeBinary),
    ForeignKeyConstraint(["school_id"], ["schools.school_id"]),
)

# The requests that have changed settings, so that a late retry cannot undo a newer change.
settings_changes = Table(
    "settings_changes",
    metadata,
    Column("school_id", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    ForeignKeyConstraint(["school_id"], ["schools.school_id"]),
)

shares = Table(
    "shares",
    metadata,
    Column("school_id", Text, primary_key=True),
    Column("room_id", Text, primary_key=True),
    # Unique among all schools, since a pupil types nothing else.
    Column("code", Text, nullable=False, unique=True),
    # With a join's request id it gives the guest's token, so a retry gets the same one though none is stored.
    Column("salt", LargeBinary, nullable=False),
    # Seconds since 1970.
    Column("expire_time", BigInteger, nullable=False),
    ForeignKeyConstraint(["school_id"], ["schools.school_id"]),
)

guests = Table(
    "guests",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("school_id", Text, nullable=False),
    Column("room_id", Text, nullable=False),
    Column("lesson_id", Text, nullable=False),
    Column("id", Text, nullable=False),
    Column("name", Text, nullable=False),
    # Seconds since 1970.
    Column("expire_time", BigInteger, nullable=False),
    ForeignKeyConstraint(["school_id"], ["schools.school_id"]),
    Index("guests_by_room", "school_id", "room_id"),
)
