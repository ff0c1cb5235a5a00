"""Ids, and the caller that services use on their own behalf."""

import hashlib
import re
import secrets

from classmesh.platform.errors import not_found
from classmesh.v1.common_pb2 import ACCESS_OWNER, Person

# Stands in a subject for the few calls that are made before a school is known.
NO_SCHOOL = "-"
GUEST_LIFE_S = 24 * 3600

_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")


def new_id() -> str:
    return secrets.token_hex(10)


def derived_id(*parts: object) -> str:
    return hashlib.sha256("\0".join(map(str, parts)).encode()).hexdigest()[:20]


# The same on every replica, so that two which start together cannot found two schools.
FIRST_SCHOOL = derived_id("first school")


def id_for_request(caller: Person, kind: str, request_id: str) -> str:
    """The id of the thing that a request creates. A retry gets the same one, and so creates nothing new."""
    return derived_id(caller.school_id, caller.id, kind, request_id) if request_id else new_id()


def checked_id(value: str, thing: str) -> str:
    """Returns an id that is safe in a subject or a path. No thing has any other kind."""
    if not _ID.fullmatch(value):
        raise not_found(thing)
    return value


def system(school_id: str) -> Person:
    return Person(school_id=school_id, access=ACCESS_OWNER)
