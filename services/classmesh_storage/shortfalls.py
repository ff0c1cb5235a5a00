"""A lesson can play, and still be less than was asked for. It says so until a retry makes it good."""

from classmesh.v1.common_pb2 import Problem

PARTS_LEFT_OUT = "PARTS_LEFT_OUT"
RECASTING = Problem(reason="RECASTING", message="The cast and the objectives are being written again.")


def left_out(problem: Problem | None) -> Problem | None:
    """The problem, if it calls for writing the scene again. That outranks any trouble with its voice."""
    return problem if problem and problem.reason == PARTS_LEFT_OUT else None
