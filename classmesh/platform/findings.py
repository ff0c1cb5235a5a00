"""One line of `classmesh doctor`."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    check: str
    state: Literal["ok", "warning", "fault"]
    detail: str
    # Empty if all is well, or if the detail says it.
    remedy: str = ""


def fine(check: str, detail: str) -> Finding:
    return Finding(check, "ok", detail)


def warning(check: str, detail: str, remedy: str) -> Finding:
    return Finding(check, "warning", detail, remedy)


def fault(check: str, detail: str, remedy: str) -> Finding:
    return Finding(check, "fault", detail, remedy)
