import json
import math
import re
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classmesh.bus.v1.scripts_pb2 import CompileRequest
from classmesh.room.board import Board
from classmesh.script.actions import ACTIONS, prompt_text
from classmesh.script.plots import sampled
from classmesh.script.stage import Stage
from classmesh.script.targets import describe_block
from classmesh.v1.agent_pb2 import Agent
from classmesh.v1.block_pb2 import Block, Code
from classmesh.v1.cue_pb2 import Action, BoardChange
from classmesh_action.cues import cues_of

CAST = [
    Agent(id="assistant", name="Omar Said", role=Agent.ROLE_ASSISTANT, skills=["algebra"]),
    Agent(id="nina", name="Nina", role=Agent.ROLE_STUDENT),
    Agent(id="theo", name="Theo", role=Agent.ROLE_STUDENT),
]
FULL = {
    "id": "t",
    "live": True,
    "targets": ["title", "b1", "b1.1", "video"],
    "hidden": ["b1.1"],
    "videos": ["video"],
    "board": [Block(id="d1", code=Code(source="a\nb\nc"))],
    "cast": CAST,
    "person_names": ["Ada Byron", "Sam Li", "Sam Roy"],
    "scene_count": 5,
}
VALID = dict.fromkeys(["spotlight", "laser", "highlight", "reveal"], "b1.1") | {
    "go_to_scene": "2",
    "play_video": "video",
    "draw": '{"text":"Hello"}',
    "edit_code": '{"id":"d1","line":2,"code":"x"}',
    "board_delete": "d1",
    "pop_question": '{"ask":"Which?","options":["this","that"],"answer":"that"}',
    "poll": '{"ask":"Which?","options":["this","that"]}',
    "call_on": "Ada",
    "discuss": "Is zero even?",
    "hand_over": "algebra",
    "note": '{"to":"students","text":"Wait."}',
}


def run(script, **changes):
    cues, skipped = cues_of(CompileRequest(script=script, **FULL | changes))
    return [cue.action for cue in cues if cue.HasField("action")], [reason for _, reason in skipped]


def offered(**changes):
    return set(re.findall(r"^\[\[(\w+)", prompt_text(Stage(CompileRequest(**FULL | changes))), re.MULTILINE))


def accepted(**changes):
    return {name for name in ACTIONS if run(f"[[{name} {VALID.get(name, '')}]]", **changes)[0]}


def test_the_registry_covers_every_kind_of_action_and_the_manual_names_each():
    actions = [run(f"[[{name} {VALID.get(name, '')}]]")[0][0] for name in ACTIONS]
    changes = [action.board for action in actions if action.HasField("board")]
    assert {action.WhichOneof("kind") for action in actions} == set(Action.DESCRIPTOR.fields_by_name)
    assert {change.WhichOneof("kind") for change in changes} == set(BoardChange.DESCRIPTOR.fields_by_name)
    assert {change.command for change in changes} == set(BoardChange.Command.values())
    manual = (Path(__file__).parents[2] / "docs" / "actions.md").read_text()
    assert [name for name in ACTIONS if not re.search(rf"`{name}\b", manual)] == []


@pytest.mark.parametrize("role", Agent.Role.values()[1:])
def test_a_prompt_offers_exactly_the_actions_that_are_accepted(role):
    names = offered(agent=Agent(role=role))
    assert names == accepted(agent=Agent(role=role))
    assert ("board_clear" in names) == (role not in (Agent.ROLE_STUDENT, Agent.ROLE_EXPERT))
    narrowed = Agent(role=role, allowed_actions=Agent.Actions(names=["laser", "go_to_scene"]))
    assert offered(agent=narrowed) == accepted(agent=narrowed) == names & {"laser", "go_to_scene"}


@pytest.mark.parametrize(
    ("change", "gone"),
    [
        ({"videos": []}, {"play_video"}),
        ({"cast": []}, {"discuss", "note", "hand_over"}),
        ({"discussing": True}, {"discuss"}),
        ({"board": [Block(id="d1", text={"text": "x"})]}, {"edit_code"}),
        ({"live": False}, {"go_to_scene", "call_on", "note", "hand_over"}),
    ],
)
def test_what_cannot_work_now_is_neither_offered_nor_played(change, gone):
    assert set(ACTIONS) - offered(**change) == set(ACTIONS) - accepted(**change) == gone


def test_a_drawing_can_be_pointed_at_edited_and_deleted_in_later_pieces_of_its_turn():
    earlier = '[[draw {"id":"Loop","code":"for x in y:\\n    f(x)"}]]'
    actions, skipped = run(
        '[[edit_code {"id":"loop","line":3,"remove":0,"code":"done()"}]] [[laser Loop.3]]'
        "[[board_delete loop]] [[laser loop]] [[board_undo]] [[laser loop.1]]",
        earlier=earlier,
    )
    assert [action.laser.target for action in actions if action.HasField("laser")] == ["loop.3", "loop.1"]
    assert skipped == ["UNKNOWN_TARGET"]
    board = Board()
    for action in run(earlier)[0] + actions:
        board.apply(action.board)
    assert board.blocks[0].code.source == "for x in y:\n    f(x)\ndone()"


def test_a_drawing_never_takes_the_id_of_something_else():
    script = '[[draw {"text":"a"}]][[draw {"id":"b1","text":"b"}]][[laser b1]][[draw {"id":"d3","text":"c"}]]'
    first, second, laser, third = run(script)[0]
    assert [each.board.draw.id for each in (first, second, third)] == ["d2", "d3", "d4"]
    assert laser.laser.target == "d3"
    over = '[[draw {"id":"d1","text":"mine"}]]'
    assert run(over)[0][0].board.draw.id == "d1"
    assert run(over, agent=Agent(role=Agent.ROLE_STUDENT))[0][0].board.draw.id == "d2"


def test_latex_with_single_backslashes_survives():
    (action,), _ = run(r'[[draw {"formula":["\frac{1}{2} \times \beta \neq \theta"]}]]')
    assert action.board.draw.formula.steps[0].latex == r"\frac{1}{2} \times \beta \neq \theta"


@pytest.mark.parametrize(
    ("options", "key", "choice"),
    [
        (["(2,6)", "(6,2)"], "（6，2）", 1),
        (["red", "blue"], 0, 0),
        (["red", "blue"], "1", 1),
        (["A. red", "B. blue"], "B", 1),
        (["1", "2", "3"], "2", 1),
        ([10, 20], 20, 1),
        (["1", "2", "3"], 2, None),
        (["red", "blue"], 2, None),
        (["red", "blue"], "A, B", None),
        (["red", "blue"], "green", None),
    ],
)
def test_a_pop_questions_key_names_exactly_one_option(options, key, choice):
    actions, skipped = run(
        f"[[pop_question {json.dumps({'ask': 'Which?', 'options': options, 'answer': key})}]]"
    )
    assert [action.poll.key.choice for action in actions] == ([] if choice is None else [choice])
    assert skipped == ["BAD_KEY"] * (choice is None)


def test_people_and_agents_are_found_by_name_role_or_skill():
    actions, skipped = run(
        "[[call_on ada]][[call_on Sam]][[call_on Nina]][[hand_over algebra]][[hand_over Zed]]"
        '[[note {"to":["Omar","student"],"text":"Hush."}]][[discuss Why?]][[go_to_scene 6]]'
    )
    assert [each.call_on.person_name for each in actions[:2]] == ["Ada Byron", ""]
    assert actions[2].hand_over.agent_id == "assistant"
    assert actions[3].note.agent_ids == ["assistant", "nina", "theo"]
    assert actions[4].discuss.agent_id in ("nina", "theo")
    assert skipped == ["UNKNOWN_PERSON", "UNKNOWN_AGENT", "UNKNOWN_SCENE"]


def test_a_figure_is_described_by_its_shapes():
    (action,), _ = run('[[draw {"figure":[{"plot":"y = 2*x","x":[0,3]},{"circle":[0,1,2],"label":"C"}]}]]')
    assert dict(describe_block(action.board.draw)) == {
        "d2": "(figure) with axes",
        "d2.1": "curve y = 2·x for x from 0 to 3",
        "d2.2": "circle C (0, 1) radius 2",
    }


@pytest.mark.parametrize(
    ("expression", "function"),
    [
        ("2x^2 - 3x + 1", lambda x: 2 * x**2 - 3 * x + 1),
        ("f(x) = (x+1)(x−1)", lambda x: x * x - 1),
        ("-x² + |x|", lambda x: -(x**2) + abs(x)),
        ("e^{-x}sin(2πx)", lambda x: math.exp(-x) * math.sin(2 * math.pi * x)),
        ("exp(5x)", lambda x: math.exp(5 * x)),
        ("3", lambda _: 3),
    ],
)
def test_a_plot_is_read_as_people_write_it(expression, function):
    points = sampled(expression, -3, 3)
    assert len(points) > 200
    assert [y for _, y in points] == pytest.approx([function(x) for x, _ in points], rel=1e-6, abs=1e-6)


@pytest.mark.parametrize(
    ("expression", "breaks"),
    [
        ("1/x", [0]),
        ("1/(x-0.333)", [0.333]),
        ("1/(x-1.0125)^2", [1.0125]),
        ("tan(x)", [-math.pi / 2, math.pi / 2]),
        ("sign(x-0.51)", [0.51]),
    ],
)
def test_no_line_crosses_a_pole_or_a_jump(expression, breaks):
    points = sampled(expression, -3, 3)
    joined = [(a[0], b[0]) for a, b in pairwise(points) if not math.isnan(a[1] + b[1])]
    assert len(joined) > 180
    assert not any(left <= at <= right for left, right in joined for at in breaks)
    assert max(abs(y) for _, y in points if not math.isnan(y)) < 30


@pytest.mark.parametrize(
    "expression", ["9^9^9^9", "x.real", "open(x)", "[x]*9", "x if x else 1", "sqrt(-1)", "(" * 110, "x+" * 99]
)
def test_anything_but_a_short_real_function_is_refused(expression):
    assert run(f"[[draw {json.dumps({'plot': expression})}]]") == ([], ["BAD_ARGUMENT"])


KEYS = "id text points formula table chart diagram figure plot x circle line code ask options answer to topic"
VALUES = st.recursive(
    st.sampled_from([None, True, 0, 2, -1, 10**400, 1e308, "", "d1", "x", "bar", "all", "²", "٣"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=4)
    ),
    max_leaves=8,
)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.sampled_from(list(VALID)), st.sampled_from(KEYS.split()), VALUES)
def test_whatever_an_argument_holds_the_speech_goes_on(name, key, value):
    valid = json.loads(VALID[name]) if VALID[name].startswith("{") else {}
    script = f"Before. [[{name} {json.dumps(valid | {key: value})}]] After."
    cues, skipped = cues_of(CompileRequest(script=script, **FULL))
    assert [cue.speech.text for cue in cues if cue.HasField("speech")] == ["Before.", "After."]
    assert len(cues) + len(skipped) == 3
