"""The one error type that crosses the bus and reaches callers."""

from enum import IntEnum

from classmesh.v1.common_pb2 import Problem


class Code(IntEnum):
    """The gRPC status codes that we use, with their standard numbers."""

    CANCELLED = 1
    UNKNOWN = 2
    INVALID_ARGUMENT = 3
    DEADLINE_EXCEEDED = 4
    NOT_FOUND = 5
    ALREADY_EXISTS = 6
    PERMISSION_DENIED = 7
    RESOURCE_EXHAUSTED = 8
    FAILED_PRECONDITION = 9
    ABORTED = 10
    OUT_OF_RANGE = 11
    UNIMPLEMENTED = 12
    INTERNAL = 13
    UNAVAILABLE = 14
    DATA_LOSS = 15
    UNAUTHENTICATED = 16


# For operators only: a failed download's own message may be projected to a class.
DOWNLOAD_ADVICE = "HF_ENDPOINT can name a mirror, and HF_HUB_OFFLINE forbids downloads."

_PASSING = {Code.DEADLINE_EXCEEDED, Code.ABORTED, Code.INTERNAL, Code.UNAVAILABLE}
_OUTAGES = {
    "SERVER_UNREACHABLE",
    "SERVER_STOPPING",
    "BUS_UNAVAILABLE",
    "SERVICE_UNAVAILABLE",
    "DATABASE_UNAVAILABLE",
    "OBJECTS_UNAVAILABLE",
}


class ClassmeshError(Exception):
    """A failure with a stable reason for programs and a sentence for people."""

    def __init__(self, code: Code, reason: str, message: str, *, retryable: bool | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.reason = reason
        self.message = message
        self.retryable = code in _PASSING if retryable is None else retryable

    @property
    def outage(self) -> bool:
        """A part of Classmesh itself is away, and the work is sound. A provider's failure is not this."""
        return self.reason in _OUTAGES

    @property
    def problem(self) -> Problem:
        return Problem(reason=self.reason, message=self.message, retryable=self.retryable)

    @classmethod
    def from_problem(cls, code: Code, problem: Problem) -> "ClassmeshError":
        return cls(code, problem.reason, problem.message, retryable=problem.retryable)


def invalid(reason: str, message: str) -> ClassmeshError:
    return ClassmeshError(Code.INVALID_ARGUMENT, reason, message)


def not_found(thing: str) -> ClassmeshError:
    """Also the answer for another school's things, so that their ids reveal nothing."""
    return ClassmeshError(Code.NOT_FOUND, f"{thing.upper()}_NOT_FOUND", f"There is no {thing} with that id.")


def internal() -> ClassmeshError:
    return ClassmeshError(
        Code.INTERNAL, "INTERNAL", "Something went wrong on the server. Its log has the details."
    )
