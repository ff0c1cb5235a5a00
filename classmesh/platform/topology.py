"""Every subject, stream and consumer on the bus. The second token of each subject is a school.

Only features of NATS 2.9 are used, so that Debian's server works.
"""

from dataclasses import dataclass

from google.protobuf.message import Message
from nats.js.api import RePublish, RetentionPolicy, StreamConfig

from classmesh.bus.v1.rooms_pb2 import TurnDeadline

ANY = "*"

ROOMS = "ROOMS"
TURNS = "TURNS"
JOBS = "JOBS"
DEAD = "DEAD"
LIMITS = "LIMITS"

_DAY = 86400.0


def streams(replicas: int) -> list[StreamConfig]:
    declared = [
        # The copy on stored.* tells followers that there is more to read, so following needs no consumer.
        StreamConfig(
            name=ROOMS,
            subjects=["room.>"],
            republish=RePublish(src="room.>", dest="stored.>", headers_only=True),
        ),
        StreamConfig(name=TURNS, subjects=["agent.>"], retention=RetentionPolicy.WORK_QUEUE),
        StreamConfig(name=JOBS, subjects=["job.>"], retention=RetentionPolicy.WORK_QUEUE),
        StreamConfig(name=DEAD, subjects=["dead.>"], max_age=14 * _DAY, max_bytes=256 << 20),
        # One message for each provider: who holds its slots, and who waits.
        StreamConfig(
            name=LIMITS,
            subjects=["limit.>"],
            max_msgs_per_subject=1,
            max_age=_DAY,
            republish=RePublish(src="limit.>", dest="limited.>"),
        ),
    ]
    return [stream.evolve(num_replicas=replicas) for stream in declared]


def _token(kind: type[Message]) -> str:
    return str(kind.DESCRIPTOR.full_name).removeprefix("classmesh.").replace(".", "_")


def call_subject(school_id: str, kind: type[Message]) -> str:
    return f"call.{school_id}.{_token(kind)}"


def ready_subject(service: str) -> str:
    return f"ready.-.{service}"


def notice_subject(school_id: str, kind: type[Message], about: str) -> str:
    return f"notice.{school_id}.{_token(kind)}.{about}"


def job_subject(school_id: str, kind: type[Message]) -> str:
    return f"job.{school_id}.{_token(kind)}"


def dead_subject(school_id: str, consumer: str) -> str:
    return f"dead.{school_id}.{consumer}"


def limit_subject(pool: str) -> str:
    return f"limit.-.{pool}"


def limit_changed_subject(pool: str) -> str:
    return f"limited.-.{pool}"


def inbox_subject(school_id: str, room_id: str, agent_id: str) -> str:
    return f"agent.{school_id}.{room_id}.{agent_id}"


def room_subject(school_id: str, room_id: str, epoch: int | str, lane: str) -> str:
    """`lane` is "control" for inputs, decisions and endings, or "cue" for what agents say and do."""
    return f"room.{school_id}.{room_id}.{epoch}.{lane}"


def stored_subject(school_id: str, room_id: str) -> str:
    return f"stored.{school_id}.{room_id}.>"


@dataclass(frozen=True)
class Consumer:
    """A durable consumer, shared by every replica of a service."""

    name: str
    stream: str
    subject: str
    # Seconds without a heartbeat after which another replica gets the message.
    ack_wait: float
    # Deliveries before a message that keeps failing becomes a dead letter.
    attempts: int
    # Seconds before the second delivery. The pause doubles each time, up to a minute.
    backoff: float
    traced: bool = True


DIRECTOR = Consumer("director", ROOMS, room_subject(ANY, ANY, ANY, "control"), 2, attempts=12, backoff=0.2)
AGENTS = Consumer("agents", TURNS, inbox_subject(ANY, ANY, ANY), 2, attempts=12, backoff=0.2)
# Each waits as a delayed redelivery. Tracing that wait would stretch a question's trace past its answer.
DEADLINES = Consumer(
    "deadlines", JOBS, job_subject(ANY, TurnDeadline), 5, attempts=1000, backoff=1, traced=False
)


def job_consumer(kind: type[Message], attempts: int = 5) -> Consumer:
    return Consumer(_token(kind), JOBS, job_subject(ANY, kind), 5, attempts, backoff=1)
