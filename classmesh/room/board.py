"""A scene's whiteboard, from the cues that changed it. The browser's shares tests/room/board_vectors.json."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from classmesh.v1.block_pb2 import Block
from classmesh.v1.cue_pb2 import BoardChange, Cue

# Past this, the oldest block leaves.
MOST_BLOCKS = 24


@dataclass
class Board:
    blocks: list[Block] = field(default_factory=list)
    open: bool = False
    # What the board held before each change that can be undone.
    before: list[list[Block]] = field(default_factory=list)

    def play(self, cues: Iterable[Cue]) -> None:
        for cue in cues:
            if cue.action.HasField("board"):
                self.apply(cue.action.board)

    def apply(self, change: BoardChange) -> None:
        """A change that names no block of the board does nothing."""
        match change.WhichOneof("kind"), change.command:
            case "draw", _:
                self._put(change.draw)
            case "edit_code", _:
                self._edit(change.edit_code)
            case "delete", _:
                self._become([block for block in self.blocks if block.id != change.delete])
            case _, BoardChange.COMMAND_CLEAR:
                self._become([])
            case _, BoardChange.COMMAND_UNDO if self.before:
                self.blocks = self.before.pop()
            case _, BoardChange.COMMAND_OPEN | BoardChange.COMMAND_CLOSE:
                self.open = change.command == BoardChange.COMMAND_OPEN

    def _put(self, new: Block) -> None:
        blocks = [new if block.id == new.id else block for block in self.blocks]
        self._become(blocks if new in blocks else [*blocks, new][-MOST_BLOCKS:])
        self.open = True

    def _edit(self, edit: BoardChange.CodeEdit) -> None:
        for block in self.blocks:
            if block.id == edit.block_id and block.HasField("code"):
                lines, start = block.code.source.split("\n"), max(edit.first_line - 1, 0)
                lines[start : start + edit.line_count] = edit.lines
                edited = Block()
                edited.CopyFrom(block)
                edited.code.source = "\n".join(lines)
                self._put(edited)

    def _become(self, blocks: list[Block]) -> None:
        if blocks != self.blocks:
            self.before.append(self.blocks)
            self.blocks = blocks


def board_at(narration: list[Cue], cue_index: int, turns: Iterable[tuple[int, list[Cue]]]) -> Board:
    """The board once a scene's lecture has reached `cue_index`.

    `turns` are the scene's live turns, oldest first, each with the cue at which it stopped the lecture.
    """
    board, played = Board(), 0
    for stopped_at, cues in turns:
        reached = max(played, min(stopped_at, cue_index))
        board.play(narration[played:reached])
        board.play(cues)
        played = reached
    board.play(narration[played:cue_index])
    return board
