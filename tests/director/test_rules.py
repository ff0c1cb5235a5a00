import pytest

from classmesh.platform.errors import ClassmeshError
from classmesh.room.audience import as_seen_by
from classmesh.v1 import room_service_pb2 as rooms
from classmesh.v1.cue_pb2 import Action, CallOnLearner, HandOver
from classmesh.v1.room_pb2 import Called, Discussion, DiscussionEnded, Heard, Position, QuestionChanged
from classmesh.v1.room_pb2 import RoomSettings as Settings
from classmesh_director.likeness import same_question
from tests.director.simulation import CAST, PUPILS, Simulation
from tests.support.events import of

ANN, BO, _ = PUPILS


def discussing(cast=CAST, discussion=None, **settings):
    room = Simulation(cast, **settings)
    room.send(rooms.StartDiscussionRequest(discussion=Discussion(topic="Why?", **discussion or {})))
    return room


def whole_discussion(room, pick=""):
    spoke = room.play(pick)
    while room.state.discussion:
        assert room.state.waiting
        room.send(rooms.CallOnRequest())
        spoke += ["pass", *room.play(pick)]
    return " ".join(spoke)


@pytest.mark.parametrize(
    ("policy", "order"),
    [
        (Settings.POLICY_ROUND_ROBIN, "priya leo teacher sam pass priya leo teacher teacher"),
        (Settings.POLICY_PRIORITY, "priya leo teacher leo pass teacher priya sam teacher"),
    ],
)
def test_a_policy_orders_the_speakers_without_a_model(policy, order):
    room = discussing(policy=policy)
    assert whole_discussion(room) == order
    assert of(room.events, "discussion_ended")[0].reason == DiscussionEnded.REASON_TURN_LIMIT
    assert not room.choices


def test_the_random_policy_follows_its_seed():
    orders = [whole_discussion(discussing(policy=Settings.POLICY_RANDOM, seed=seed)) for seed in (1, 1, 2)]
    assert orders[0] == orders[1] != orders[2]


def test_under_the_manual_policy_only_those_called_on_speak():
    room = discussing(policy=Settings.POLICY_MANUAL)
    assert (room.play(), room.state.waiting) == (["priya"], True)
    room.send(rooms.CallOnRequest(called=Called(agent_id="sam")))
    assert (room.play(), room.state.waiting) == (["sam"], True)


def test_a_model_cannot_end_a_discussion_early_or_favour_one_agent():
    assert whole_discussion(discussing(), "the_end") == "priya leo teacher teacher"
    assert whole_discussion(discussing(), "leo").split().count("leo") <= 3


def test_a_lone_agent_and_a_named_agent_need_no_model():
    room = discussing(CAST[:1])
    assert room.play() == ["teacher"]
    named = Simulation()
    for text, speaker in [
        ("@priya why?", "priya"),
        ("请问@Leo为什么", "leo"),
        ("@maths?", "sam"),
        ("me@sam.org", "teacher"),
    ]:
        named.send(rooms.AskRequest(text=text))
        assert named.play() == [speaker]
    assert not room.choices + named.choices


def test_a_debate_alternates_between_its_sides_and_the_moderator_sums_up():
    sides = {"for_agent_ids": ["priya", "sam"], "against_agent_ids": ["leo"]}
    room = discussing(discussion={"kind": Discussion.KIND_DEBATE, "rounds": 2, **sides})
    assert whole_discussion(room) == "teacher priya leo sam leo teacher"
    assert not room.choices


def test_an_objection_goes_to_the_teacher_and_the_discussion_goes_on():
    room = discussing(discussion={"paced": True})
    assert len(room.play("the_end")) == 2
    on_air, prepared = room.state.unplayed
    text = "A building is 3D, so it isn't a plane figure"
    room.send(rooms.AskRequest(text=text, heard=Heard(turn_id=on_air.id, cue_count=1), paced=True))
    assert room.play("the_end")[0] == "teacher"
    assert room.state.discussion
    assert not prepared.text


def test_a_paced_discussion_keeps_one_turn_ready_and_ends_only_once_heard():
    room = discussing(discussion={"paced": True})
    spoke = room.play("the_end")
    while room.state.unplayed:
        assert room.state.discussion
        room.send(rooms.FinishTurnRequest(turn_id=room.state.unplayed[0].id))
        spoke += (more := room.play("the_end"))
        assert len(more) <= 1
    assert (len(spoke), room.state.discussion) == (4, None)


def test_a_failed_turn_is_handed_on_and_three_end_the_discussion_visibly():
    room, failed = discussing(), []
    for _ in range(3):
        room.direct()
        failed.append(room.state.floor.agent_id)
        room.fail()
    room.direct()
    assert len(set(failed)) == 3
    assert of(room.events, "problem")[0].reason == "DOWN"
    assert of(room.events, "discussion_ended")[0].reason == DiscussionEnded.REASON_FAILED


@pytest.mark.parametrize(
    ("mode", "speakers"),
    [(Settings.MODE_LECTURE, 1), (Settings.MODE_QUESTIONS, 2), (Settings.MODE_TEACHER_ONLY, 1)],
)
def test_others_add_to_an_answer_only_in_free_questions(mode, speakers):
    room = Simulation(mode=mode)
    room.send(rooms.AskRequest(text="Why?"))
    assert len(set(room.play())) == speakers
    assert (room.state.returned, room.state.waiting, room.state.discussion) == (True, False, None)


def test_agents_cannot_pass_the_floor_round_by_themselves():
    room, spoke = Simulation(), []
    room.send(rooms.AskRequest(text="Why?"))
    room.direct()
    while turn := room.state.floor:
        spoke.append(turn.agent_id)
        room.say()
        room.say(Action(hand_over=HandOver(agent_id="sam" if turn.agent_id == "teacher" else "teacher")))
        room.end_turn()
        room.direct()
    assert spoke == ["teacher", "sam"]


def test_pupils_questions_queue_merge_and_reopen():
    room = Simulation()
    first = room.send(rooms.AskRequest(text="Why are leaves green?"), ANN).asked
    second = room.send(rooms.AskRequest(text="why are the leaves green"), BO).asked
    assert (first.queued, second.same_as, room.play()) == (True, first.question_id, [])
    with pytest.raises(ClassmeshError, match="still waiting"):
        room.send(rooms.EndClassRequest())
    room.send(rooms.UpdateQuestionRequest(question_id=first.question_id, status=QuestionChanged.STATUS_OPEN))
    assert room.play() == ["teacher"]
    reopen = rooms.UpdateQuestionRequest(question_id=second.question_id, status=QuestionChanged.STATUS_OPEN)
    with pytest.raises(ClassmeshError, match="your own"):
        room.send(reopen, ANN)
    room.send(reopen, BO)
    assert room.state.questions[second.question_id].status == "queued"


def test_a_pupil_who_is_called_on_skips_the_queue():
    room = Simulation()
    room.send(rooms.AskRequest(text="Ask us something"))
    room.direct()
    room.say()
    room.say(Action(call_on=CallOnLearner(person_name="Bo")))
    room.end_turn()
    room.direct()
    assert room.state.waiting
    assert [room.send(rooms.AskRequest(text=pupil.name), pupil).asked.queued for pupil in (ANN, BO)] == [
        True,
        False,
    ]


def test_the_host_moving_on_or_taking_the_floor_loses_no_pupils_question():
    room = Simulation(auto_answer=True)
    room.send(rooms.AskRequest(text="Why?"), ANN)
    room.direct()
    room.send(rooms.MoveRequest(position=Position(scene_number=2), heard=Heard(turn_id=room.state.floor.id)))
    room.direct()
    room.send(rooms.HoldFloorRequest(held=True))
    assert room.play() == []
    room.send(rooms.HoldFloorRequest(held=False))
    assert room.play() == ["teacher"]


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("What's a stoma?", "Miss, what is a stoma", True),
        ("Why do plants need light?", "Can you explain why plants need light please", True),
        ("为什么叶子是绿色的？", "老师，叶子为什么是绿色的呢", True),
        ("Why are leaves green?", "Why aren't leaves green?", False),
        ("Why are leaves green?", "When are leaves green?", False),
        ("What is 12 + 3?", "What is 12 - 3?", False),
        ("Is mass bigger than weight?", "Is weight bigger than mass?", False),
        ("What is a?", "What is b?", False),
        ("???", "!!!", False),
    ],
)
def test_only_questions_that_say_the_same_are_merged(first, second, same):
    assert same_question(first, second) == same


def test_other_pupils_get_a_queued_questions_words_only_once_it_is_let_through():
    room = Simulation()
    asked = room.send(rooms.AskRequest(text="Something rude"), ANN)
    assert [as_seen_by(person, room.state, asked).asked.text for person in (ANN, BO)] == [
        "Something rude",
        "",
    ]
    for status, text in [
        (QuestionChanged.STATUS_DISMISSED, ""),
        (QuestionChanged.STATUS_OPEN, "Something rude"),
    ]:
        changed = room.send(rooms.UpdateQuestionRequest(question_id=asked.asked.question_id, status=status))
        assert as_seen_by(BO, room.state, changed).question_changed.text == text
