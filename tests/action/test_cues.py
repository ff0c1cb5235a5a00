import pytest

from classmesh.bus.v1.scripts_pb2 import CompileRequest
from classmesh.v1.agent_pb2 import Agent
from classmesh_action.cues import cues_of


def compiled(script, role=Agent.ROLE_TEACHER):
    agent = Agent(id="someone", role=role)
    return cues_of(CompileRequest(script=script, agent=agent, targets=["title", "b1", "b1.1", "b1.2"]))


@pytest.mark.parametrize(
    ("argument", "target"),
    [("b1.2", "b1.2"), ("b1.7", "b1"), ("B1", "b1"), ('"title"', "title"), ('{"target": "b1.1"}', "b1.1")],
)
def test_targets(argument, target):
    (action, speech), skipped = compiled(f"[[spotlight {argument}]] Look **here**.")
    assert action.action.spotlight.target == target
    assert (speech.speech.text, speech.speech.spoken) == ("Look **here**.", "Look here.")
    assert speech.speech.agent_id == "someone"
    assert not skipped


@pytest.mark.parametrize(
    ("command", "fault"),
    [
        ("[[laser b9]]", ("laser", "UNKNOWN_TARGET")),
        ("[[laser b9.1]]", ("laser", "UNKNOWN_TARGET")),
        ("[[laser]]", ("laser", "UNKNOWN_TARGET")),
        ("[[laser {oops}]]", ("laser", "BAD_ARGUMENT")),
        ("[[dance b1]]", ("unknown", "UNKNOWN_ACTION")),
    ],
)
def test_an_invalid_action_is_skipped_and_the_speech_goes_on(command, fault):
    cues, skipped = compiled(f"Before. {command} After.")
    assert [cue.speech.text for cue in cues] == ["Before.", "After."]
    assert skipped == [fault]
