"""The actions that change the whiteboard."""

import re
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from classmesh.script.arguments import fields, target
from classmesh.script.blocks import BlockDraft
from classmesh.script.fields import Draft, Label, printable
from classmesh.script.stage import Skipped, Stage
from classmesh.v1.agent_pb2 import Agent
from classmesh.v1.cue_pb2 import Action, BoardChange

_BLOCK: TypeAdapter[Any] = TypeAdapter(BlockDraft)
_ID = re.compile(r"[\w-]{1,32}")
_MOST_LINES = 60


def draw(argument: str, stage: Stage) -> Action:
    written = fields(argument)
    # A lone plot is often written without the figure round it.
    draft = _BLOCK.validate_python(written | {"figure": written} if "plot" in written else written)
    block = draft.block()
    chosen = str(written.get("id") or argument.partition("{")[0]).strip().lower()
    block.id, block.heading = stage.aliases.get(chosen, chosen), draft.heading
    # Drawing over a block takes it off, which a student may do only to its own.
    another = stage.setting.agent.role == Agent.ROLE_STUDENT and any(
        each.id == block.id for each in stage.setting.board
    )
    lent = chosen not in stage.aliases and block.id in stage.aliases.values()
    if another or lent or stage.on_slide(block.id) or not _ID.fullmatch(block.id):
        block.id = stage.free_id
    if chosen:
        stage.aliases[chosen] = block.id
    return Action(board=BoardChange(draw=block))


def delete(argument: str, stage: Stage) -> Action:
    block_id = target(argument, stage, stage.drawn)
    if "." in block_id or re.search(r"\.\d", argument):
        raise ValueError("Only a whole drawing can be deleted.")
    return Action(board=BoardChange(delete=block_id))


class _EditDraft(Draft):
    id: Label
    line: int = Field(ge=1)
    remove: int = Field(default=1, ge=0)
    code: str | Annotated[list[str], Field(max_length=_MOST_LINES)] = ""


def edit_code(argument: str, stage: Stage) -> Action:
    edit = _EditDraft.model_validate(fields(argument))
    listings = {block.id: block.code.source for block in stage.board.blocks if block.HasField("code")}
    block_id = target(edit.id, stage, set(listings))
    length = listings[block_id].count("\n") + 1
    source = printable(edit.code if isinstance(edit.code, str) else "\n".join(edit.code))
    lines = source.removesuffix("\n").split("\n") if source else []
    removed = min(edit.remove, length + 1 - edit.line)
    if edit.line > length + 1 or not (lines or removed):
        raise Skipped("UNKNOWN_LINE")
    if length - removed + len(lines) > _MOST_LINES or len(source) > 1200:
        raise ValueError(f"Code on the board has at most {_MOST_LINES} lines.")
    change = BoardChange.CodeEdit(block_id=block_id, first_line=edit.line, line_count=removed, lines=lines)
    return Action(board=BoardChange(edit_code=change))
