"""Finds the JSON objects in a reply, among fences and prose, and forgives the slips that models make."""

import json
import re
from collections.abc import Iterator
from typing import Any

from classmesh.platform.models.escapes import read_string

_MOST_NESTING = 64
_START = re.compile(r'\{\s*["}]')
_TOKEN = re.compile(
    r'"(?P<string>(?:[^"\\]++|\\.)*+)"(?P<colon>\s*+:)?|(?P<spare>,\s*+(?=[}\]])|//[^\n]*+)|[^"{}\[\],/]++|.',
    re.DOTALL,
)


def json_objects(text: str) -> Iterator[dict[str, Any]]:
    """Each outermost object, in order. Raises ValueError, naming the fault, if there is none."""
    position, found, fault = 0, False, "The reply holds no JSON object."
    while start := _START.search(text, position):
        source, position = _strict(text, start.start())
        if source is None:
            fault = "The JSON is incomplete: a quote or a bracket is never closed."
            break
        try:
            value = json.loads(source, parse_constant=_no_constant)
        except json.JSONDecodeError as error:
            fault = (
                f"The JSON is invalid: {error.msg} near {source[max(0, error.pos - 30) : error.pos + 20]!r}."
            )
        else:
            found = True
            yield value
    if not found:
        raise ValueError(fault)


def _strict(text: str, start: int) -> tuple[str | None, int]:
    """The object at `start` as strict JSON, if it closes, and where it ends."""
    parts, depth, key = [], 0, ""
    for token in _TOKEN.finditer(text, start):
        part = token[0]
        if token["colon"]:
            key = read_string(token["string"])
            part = json.dumps(key, ensure_ascii=False) + ":"
        elif token["string"] is not None:
            part = json.dumps(read_string(token["string"], key), ensure_ascii=False)
        elif token["spare"]:
            continue
        elif part == '"':
            break
        parts.append(part)
        depth += (part in ("{", "[")) - (part in ("}", "]"))
        if depth > _MOST_NESTING:
            raise ValueError(f"The JSON is nested more than {_MOST_NESTING} deep.")
        if depth == 0:
            return "".join(parts), token.end()
    return None, len(text)


def _no_constant(name: str) -> float:
    raise ValueError(f"The JSON is invalid: {name} is not a number.")
