"""The actions that a script may hold. Prompts and checks both come from this one table."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from pydantic import TypeAdapter

from classmesh.script.reader import Command
from classmesh.v1.agent_pb2 import Agent
from classmesh.v1.cue_pb2 import Action, Pointer


class Skipped(Exception):
    """An action that cannot be played. `reason` is a fixed name, so it may go into a trace."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


@dataclass(frozen=True)
class Stage:
    """What an action can act on."""

    targets: Collection[str]


@dataclass(frozen=True)
class Definition:
    name: str
    # How a prompt shows the argument.
    argument: str
    # What a prompt says of its effect and use.
    meaning: str
    roles: frozenset[Agent.Role]
    # Reads the argument as it was written. Raises Skipped.
    build: Callable[[str, Stage], Action]


_STAFF = frozenset({Agent.ROLE_TEACHER, Agent.ROLE_ASSISTANT})
_EVERYONE = _STAFF | {Agent.ROLE_STUDENT}
_OBJECT = TypeAdapter(dict[str, object])


def _pointer(argument: str, stage: Stage) -> Pointer:
    if argument.startswith("{"):
        try:
            argument = str(_OBJECT.validate_json(argument)["target"])
        except (ValueError, KeyError):
            raise Skipped("BAD_ARGUMENT") from None
    written = argument.strip("\"'`<> ")
    block, _, part = written.lower().partition(".")
    # A model that miscounts a block's parts still meant that block.
    for target in (written, written.lower(), block if part.isdecimal() else ""):
        if target and target in stage.targets:
            return Pointer(target=target)
    raise Skipped("UNKNOWN_TARGET")


ACTIONS = {
    definition.name: definition
    for definition in [
        Definition(
            "spotlight",
            "TARGET",
            "dims all but the target until the next spotlight; put it before the sentence that explains it",
            _STAFF,
            lambda argument, stage: Action(spotlight=_pointer(argument, stage)),
        ),
        Definition(
            "laser",
            "TARGET",
            "points at the target for a moment; use it for a passing mention",
            _EVERYONE,
            lambda argument, stage: Action(laser=_pointer(argument, stage)),
        ),
    ]
}


def _allowed(definition: Definition, agent: Agent) -> bool:
    if agent.HasField("allowed_actions") and definition.name not in agent.allowed_actions.names:
        return False
    return (agent.role or Agent.ROLE_TEACHER) in definition.roles


def prompt_text(agent: Agent) -> str:
    """A line for each action that the agent may use."""
    return "\n".join(
        f"[[{each.name} {each.argument}]] {each.meaning}."
        for each in ACTIONS.values()
        if _allowed(each, agent)
    )


def checked_action(command: Command, agent: Agent, stage: Stage) -> Action:
    """The action that a command stands for. Raises Skipped."""
    definition = ACTIONS.get(command.name)
    if definition is None:
        raise Skipped("UNKNOWN_ACTION")
    if not _allowed(definition, agent):
        raise Skipped("NOT_ALLOWED")
    return definition.build(command.argument, stage)
