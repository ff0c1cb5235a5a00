import json
from pathlib import Path

import pytest
from google.protobuf.json_format import ParseDict

from classmesh.room.fold import RoomState
from classmesh.v1.room_pb2 import RoomEvent

VECTORS = json.loads((Path(__file__).parent / "fold_vectors.json").read_text())


@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: vector["name"])
def test_the_fold_gives_the_state_that_the_browser_must_also_reach(vector):
    state = RoomState()
    for event in vector["events"]:
        state.apply(ParseDict(event, RoomEvent()))
    assert vector["state"] == {
        "position": [state.position.scene_number, state.position.cue_index],
        "questions": {question.id: question.status for question in state.questions.values()},
        "turns": {turn.id: turn.text for turn in state.turns.values()},
        "floor": state.floor and state.floor.id,
        "returned": state.returned,
    }
