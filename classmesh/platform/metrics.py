"""Every Prometheus metric. No label names a school, a room or a person, so there are few series."""

from prometheus_client import Counter, Gauge, Histogram

from classmesh.platform.errors import ClassmeshError

_QUICK = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30)
_SLOW = (0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 5, 10, 20, 60, 180)

CALL_SECONDS = Histogram("classmesh_call_seconds", "Time to answer a request.", ["method"], buckets=_QUICK)
JOB_SECONDS = Histogram(
    "classmesh_job_seconds", "Time to handle a queued message.", ["consumer"], buckets=_SLOW
)
FIRST_TEXT_SECONDS = Histogram(
    "classmesh_first_text_seconds", "From a grant to its first words.", buckets=_SLOW
)
FIRST_AUDIO_SECONDS = Histogram(
    "classmesh_first_audio_seconds", "From a grant to its first voiced sentence.", buckets=_SLOW
)
# Each replica reports the whole consumer, so take the max over replicas.
BACKLOG = Gauge("classmesh_backlog", "Messages that no replica has taken yet.", ["consumer"])
HELD_JOBS = Gauge("classmesh_held_jobs", "Lesson jobs that wait behind their school's earlier ones.")
SLOT_WAIT_SECONDS = Histogram(
    "classmesh_slot_wait_seconds", "Wait for a provider's slot.", ["priority"], buckets=_QUICK
)
IN_HAND = Gauge("classmesh_in_hand", "Queued messages that this replica is handling.", ["consumer"])
OPEN_STREAMS = Gauge("classmesh_open_streams", "Streams that this gateway is serving.")
ROOMS_IN_MEMORY = Gauge("classmesh_rooms_in_memory", "Logs that this replica has used lately.")
TOKENS = Counter("classmesh_tokens", "Tokens that models report.", ["model", "use", "direction"])
COST = Counter("classmesh_cost_dollars", "Cost of those tokens at litellm's list prices.", ["model", "use"])
UNPRICED_TOKENS = Counter("classmesh_unpriced_tokens", "Tokens of models with no known price.", ["model"])
# `source` is call, job, model or turn. `code` is the gRPC name, which tells faults from refusals.
ERRORS = Counter("classmesh_errors", "Failures and refusals.", ["source", "code", "reason"])
DEAD_LETTERS = Counter("classmesh_dead_letters", "Messages that were given up on.", ["consumer"])


def count_error(source: str, error: ClassmeshError) -> None:
    ERRORS.labels(source, error.code.name, error.reason).inc()
