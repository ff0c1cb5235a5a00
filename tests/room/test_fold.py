import json
from pathlib import Path

import pytest
from google.protobuf.json_format import ParseDict

from classmesh.room.board import Board, board_at
from classmesh.room.fold import fold
from classmesh.room.state import RoomState
from classmesh.v1.block_pb2 import Block
from classmesh.v1.cue_pb2 import Action, BoardChange, Cue
from classmesh.v1.room_pb2 import RoomEvent


def each_of(file):
    vectors = json.loads((Path(__file__).parent / file).read_text())
    return pytest.mark.parametrize("vector", vectors, ids=lambda vector: vector["name"])


@each_of("fold_vectors.json")
def test_the_fold_gives_the_state_that_the_browser_must_also_reach(vector):
    state = RoomState()
    for event in vector["events"]:
        fold(state, ParseDict(event, RoomEvent()))
    reached = {
        "position": [state.position.scene_number, state.position.cue_index],
        "questions": {question.id: question.status for question in state.questions.values()},
        "turns": {turn.id: turn.text for turn in state.turns.values()},
        "floor": state.floor and state.floor.id,
        "returned": state.returned,
        "waiting": state.waiting,
        "held": state.held,
        "discussion": state.discussion and state.discussion.id,
        "unplayed": [turn.id for turn in state.unplayed],
    }
    assert {key: reached[key] for key in vector["state"]} == vector["state"]


@each_of("board_vectors.json")
def test_the_board_holds_what_the_browser_must_also_show(vector):
    board = Board()
    for change in vector["changes"]:
        board.apply(ParseDict(change, BoardChange()))
    blocks = [[block.id, block.text.text or block.code.source] for block in board.blocks]
    assert {"open": board.open, "blocks": blocks} == vector["state"]


def test_live_drawings_fall_between_the_lectures_own():
    first, live, second = (Cue(action=Action(board=BoardChange(draw=Block(id=name)))) for name in "abc")
    boards = [board_at([first, second], index, [(1, [live])]) for index in range(3)]
    assert ["".join(block.id for block in board.blocks) for board in boards] == ["b", "ab", "abc"]
