"""Reading an action's argument. A ValueError here means that the action is skipped."""

from typing import Any

from classmesh.platform.models import json_objects
from classmesh.script.stage import Skipped, Stage


def fields(argument: str) -> dict[str, Any]:
    if not (found := next(json_objects(argument))):
        raise ValueError("Its JSON is empty, or a quote or a bracket is never closed.")
    return found


def word(argument: str) -> str:
    """A bare argument, which a model may have quoted, or put into an object under any key."""
    if argument.startswith("{"):
        argument = str(next(iter(fields(argument).values())))
    return argument.strip("\"'`<>() ")


def target(argument: str, stage: Stage, among: set[str]) -> str:
    block, _, part = word(argument).lower().partition(".")
    block = stage.aliases.get(block, block)
    # A model that miscounts a block's parts still meant that block.
    for each in (f"{block}.{part}", block if part.isdecimal() or not part else ""):
        if each in among:
            return each
    raise Skipped("UNKNOWN_TARGET")
