"""The school service's tables."""

from sqlalchemy import Boolean, Column, ForeignKeyConstraint, Integer, LargeBinary, MetaData, Table, Text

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
