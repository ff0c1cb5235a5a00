"""Lessons, their jobs, saved casts and rooms. Times are microseconds since 1970."""

import time

from sqlalchemy import JSON, BigInteger, Boolean, Column, Index, Integer, MetaData, String, Table, Text

from classmesh.bus.v1.lessons_pb2 import Wishes
from classmesh.platform.database import MessageJson
from classmesh.v1.agent_pb2 import Cast
from classmesh.v1.common_pb2 import Problem
from classmesh.v1.lesson_pb2 import Lesson, Scene
from classmesh.v1.room_pb2 import RoomEvent

metadata = MetaData()


def now() -> int:
    return time.time_ns() // 1000


lessons = Table(
    "lessons",
    metadata,
    Column("school_id", String(64), primary_key=True),
    Column("id", String(64), primary_key=True),
    Column("create_time", BigInteger, nullable=False),
    # Without scenes. Null once deleted: the row stays, so that the id is never used again.
    Column("lesson", MessageJson(Lesson)),
    Column("wishes", MessageJson(Wishes)),
    # Why writing has stopped.
    Column("halt", MessageJson(Problem)),
    # The title and the topic, folded for searching.
    Column("words", Text, nullable=False),
    Index("lessons_by_time", "school_id", "create_time", "id"),
)

scenes = Table(
    "scenes",
    metadata,
    Column("school_id", String(64), primary_key=True),
    Column("lesson_id", String(64), primary_key=True),
    Column("id", String(64), primary_key=True),
    Column("number", Integer, nullable=False),
    Column("kind", Integer, nullable=False),
    Column("state", Integer, nullable=False),
    Column("title", Text, nullable=False),
    Column("brief", Text, nullable=False),
    Column("revision", BigInteger, nullable=False),
    # The Job.Step that the scene waits for, or 0.
    Column("step", Integer, nullable=False),
    Column("problem", MessageJson(Problem)),
    Column("parts", JSON, nullable=False),
    Column("script", Text, nullable=False),
    # The content and the narration alone, so that an outline is read without them.
    Column("body", MessageJson(Scene)),
)

jobs = Table(
    "lesson_jobs",
    metadata,
    Column("school_id", String(64), primary_key=True),
    Column("lesson_id", String(64), primary_key=True),
    Column("step", Integer, primary_key=True),
    Column("scene_id", String(64), primary_key=True),
    Column("revision", BigInteger, nullable=False),
    Column("claim", String(64), nullable=False),
    # When the sweep queues it again.
    Column("due_time", BigInteger, nullable=False),
    # It waits for its school's earlier jobs, and is not on the bus yet.
    Column("held", Boolean, nullable=False),
    Column("lesson_time", BigInteger, nullable=False),
    Column("scene_number", Integer, nullable=False),
    Index("lesson_jobs_by_due_time", "held", "due_time"),
    Index("lesson_jobs_in_order", "school_id", "held", "lesson_time"),
)

# The changes that have been made, by an id derived from their caller and request_id.
changes = Table(
    "lesson_changes",
    metadata,
    Column("school_id", String(64), primary_key=True),
    Column("lesson_id", String(64), primary_key=True),
    Column("id", String(64), primary_key=True),
)

casts = Table(
    "casts",
    metadata,
    Column("school_id", String(64), primary_key=True),
    Column("id", String(64), primary_key=True),
    Column("create_time", BigInteger, nullable=False),
    # Null once deleted: the row stays, so that a repeated request neither fails nor brings it back.
    Column("body", MessageJson(Cast)),
    Index("casts_by_time", "school_id", "create_time", "id"),
)

rooms = Table(
    "rooms",
    metadata,
    Column("school_id", String(64), primary_key=True),
    Column("id", String(64), primary_key=True),
    Column("lesson_id", String(64), nullable=False),
    Column("host_id", String(64), nullable=False),
    Column("create_time", BigInteger, nullable=False),
    Index("rooms_by_host", "school_id", "host_id", "create_time", "id"),
)

# The logs of rooms at rest, private chats included.
room_events = Table(
    "room_events",
    metadata,
    Column("school_id", String(64), primary_key=True),
    Column("room_id", String(64), primary_key=True),
    Column("epoch", Integer, primary_key=True),
    Column("sequence", BigInteger, primary_key=True),
    Column("lesson_id", String(64), nullable=False),
    # The last event of its epoch.
    Column("seal", Boolean, nullable=False),
    Column("event", MessageJson(RoomEvent), nullable=False),
    Index("room_events_by_lesson", "school_id", "lesson_id"),
)
