"""The headers that every bus message carries: who it is from, and its trace."""

import base64

from nats.aio.msg import Msg

from classmesh.platform.telemetry import traceparent
from classmesh.v1.common_pb2 import Person

_CALLER = "Classmesh-Caller"


def headers_for(caller: Person) -> dict[str, str]:
    # In base64, since a person's name is text and a header is not.
    return {_CALLER: base64.b64encode(caller.SerializeToString()).decode(), "traceparent": traceparent()}


def header(message: Msg, name: str) -> str:
    return (message.headers or {}).get(name, "")


def caller_of(message: Msg) -> Person:
    return Person.FromString(base64.b64decode(header(message, _CALLER)))
